import { stringify } from 'csv-stringify/sync';

export type Cell = string | number | boolean | null | undefined;

/** One line of CSV for a program to read. */
export const csvLine = (cells: readonly Cell[]): string => stringify([cells], { cast: { boolean: String } });

const isFormula = (text: string): boolean => /^[=+\-@\t\r＝＋－＠]/.test(text) && !/^-[\d.:]+(e[-+]?\d+)?$/.test(text);

/** The library's `escape_formulas` would also guard a negative number or time that comes as text. */
const guarded = (text: string): string => (isFormula(text) ? `'${text}` : text);

/** Lines of CSV that a person may open: text that a spreadsheet would run as a formula gets a leading apostrophe. */
export const spreadsheetLines = (rows: (readonly Cell[])[]): string =>
  stringify(rows, { cast: { boolean: String, string: guarded } });
