type Colour = 'red' | 'green' | 'yellow' | 'dim';

const CODES: Record<Colour, number> = { red: 31, green: 32, yellow: 33, dim: 2 };
// Private-use characters stand for colours until the text is printed, so that data can never carry an escape code.
const MARKS = /\ue000(\d+)\ue001/g;

export const paint = (colour: Colour, text: string): string => `\ue000${CODES[colour]}\ue001${text}\ue0000\ue001`;

const width = (text: string): number => text.replace(MARKS, '').length;

/** Text as it may go to a terminal: control characters from the data are replaced, and colours shown or left out. */
export const printable = (text: string, hasColour = false): string =>
  text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd').replace(MARKS, hasColour ? '\x1b[$1m' : '');

export function print(...lines: string[]): void {
  console.log(printable(lines.join('\n'), process.stdout.isTTY && process.stdout.hasColors()));
}

export const printJson = (value: unknown): void => console.log(JSON.stringify(value, null, 2));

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

export const warn = (text: string): void => console.error(printable(text));
