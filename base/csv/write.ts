export type Cell = string | number | boolean | null | undefined;

const quoted = (cell: Cell): string =>
  typeof cell === 'string' && /[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : String(cell ?? '');

/** One line of CSV for a program to read. */
export const csvLine = (cells: readonly Cell[]): string => `${cells.map(quoted).join(',')}\n`;

const isFormula = (cell: Cell): boolean =>
  typeof cell === 'string' && /^[=+\-@\t\r]/.test(cell) && !/^-[\d.:]+(e[-+]?\d+)?$/.test(cell);

/** One line of CSV that a person may open: text that a spreadsheet would run as a formula gets a leading apostrophe. */
export const spreadsheetLine = (cells: readonly Cell[]): string =>
  csvLine(cells.map((cell) => (isFormula(cell) ? `'${cell}` : cell)));
