// Prints to the terminal, with colours and aligned columns, in such a way that text from the data cannot control it.

import { styleText } from 'node:util';
import { withoutSecrets } from '../../base/secrets/registry.js';

type Colour = 'red' | 'green' | 'yellow' | 'dim';

// `paint` does not write escape codes. It puts random marks around the text, and they become colours only as the text
// is printed. So every escape code that is in the text by then came from the data, and can be replaced.
const MARK = `\ue000${Math.random().toString().slice(2)}\ue001`;
const PAINTED = new RegExp(`${MARK}(\\w+):(.*?)${MARK}`, 'gs');

const unpainted = (text: string): string => text.replace(PAINTED, '$2');

export const paint = (colour: Colour, text: string): string => `${MARK}${colour}:${unpainted(text)}${MARK}`;

const width = (text: string): number => unpainted(text).length;

/** Text as it may go to a terminal: control characters from the data are replaced, and colours shown or left out. */
export function printable(text: string, hasColour = false): string {
  const safe = text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
  if (!hasColour) return unpainted(safe);
  return safe.replace(PAINTED, (_, colour: Colour, part: string) => styleText(colour, part, { validateStream: false }));
}

export const forOutput = (...lines: string[]): string =>
  `${printable(lines.join('\n'), process.stdout.isTTY && process.stdout.hasColors())}\n`;

let hasWritten = false;

/** Whether the command has begun its result. */
export const hasOutput = (): boolean => hasWritten;

/** Writes to standard output. Whoever writes much awaits it, so that a slow reader does not fill the memory. */
export async function write(text: string): Promise<void> {
  hasWritten = true;
  if (!process.stdout.write(text)) await new Promise((drained) => process.stdout.once('drain', drained));
}

export const print = (...lines: string[]): void => void write(forOutput(...lines));

export const printJson = (value: unknown): void => void write(`${JSON.stringify(value, null, 2)}\n`);

/** Lines of aligned cells. `alignment` has an `r` for each column that is set to the right. */
export function columns(rows: readonly (readonly string[])[], alignment = ''): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, width(cell));
  const pad = (cell: string, index: number): string => {
    const space = ' '.repeat((widths[index] ?? 0) - width(cell));
    return alignment[index] === 'r' ? space + cell : cell + space;
  };
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

/** Joins paragraphs of lines with an empty line between them. An empty paragraph is left out. */
export const inParagraphs = (paragraphs: readonly string[][]): string[] =>
  paragraphs.filter((lines) => lines.length > 0).flatMap((lines, index) => (index === 0 ? lines : ['', ...lines]));

export const noteLine = (message: string): string => `${paint('yellow', 'Note:')} ${message}`;

export const warn = (text: string): void => console.error(printable(withoutSecrets(text)));
