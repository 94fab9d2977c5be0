// Reads the option `out` of the library's `query` and `punctuality`.
import { extname } from 'node:path';
import { badInput } from '../base/failure.js';

/** A file to write, or a function that takes the text in pieces and is awaited. */
export type Output<Format> =
  { format: Format; file: string } | { format: Exclude<Format, 'parquet'>; write(text: string): unknown };

/** A file's name can say the format. */
export type GivenOutput<Format> = Output<Format> | string | { file: string };

export const formatInName = (file: string): string => extname(file).slice(1).toLowerCase();

export function outputOf<Format extends string>(out: GivenOutput<Format>, formats: readonly Format[]): Output<Format> {
  const given: { format?: unknown; file?: unknown; write?: unknown } = typeof out === 'string' ? { file: out } : out;
  const { file, write } = given;
  const isFile = typeof file === 'string' && file !== '' && write === undefined;
  if (!isFile && !(typeof write === 'function' && file === undefined))
    throw badInput('The option out takes a path, or an object with a format and either file or write.');
  const asked = given.format ?? (isFile && formatInName(file));
  const possible = formats.filter((name) => isFile || name !== 'parquet');
  const format = possible.find((name) => name === asked);
  if (!format)
    throw badInput(
      `The option out needs one of the formats ${possible.join(', ')}, as its format or its file's ending.`,
    );
  return (isFile ? { format, file } : { format, write: (write as () => unknown).bind(out) }) as Output<Format>;
}
