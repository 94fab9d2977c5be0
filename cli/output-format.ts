import { extname } from 'node:path';
import { badInput } from '../base/failure.js';

/** The format that is asked for, else the one that the file's name says, else a table. */
export function outputFormat<Format extends string>(
  { format, json, out }: { format?: string; json?: boolean; out?: string },
  formats: Format[],
): Format {
  const chosen = format ?? (json ? 'json' : out ? extname(out).slice(1).toLowerCase() : 'table');
  const known = formats.find((name) => name === chosen);
  if (!known)
    throw badInput(
      `The name ${out} does not say which format to write. Add --format with one of ${formats.join(', ')}.`,
    );
  return known;
}
