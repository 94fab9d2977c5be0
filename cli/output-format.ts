import { badInput } from '../base/failure.js';
import { formatInName } from '../inspect/output.js';

/** The format that is asked for, else the one that the file's name says, else a table. */
export function outputFormat<Format extends string>(
  { format, json, out }: { format?: string; json?: boolean; out?: string },
  formats: Format[],
): Format {
  const chosen = format ?? (json ? 'json' : out ? formatInName(out) : 'table');
  const known = formats.find((name) => name === chosen);
  if (!known)
    throw badInput(
      `The name ${out} does not say which format to write. Add --format with one of ${formats.join(', ')}.`,
    );
  return known;
}
