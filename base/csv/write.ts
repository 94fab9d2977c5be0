import { stringify } from 'csv-stringify/sync';

export type Cell = string | number | boolean | null | undefined;

const STARTS_A_FORMULA = /^[=+\-@\t\r＝＋－＠]/;
const NEGATIVE_NUMBER_OR_TIME = /^-[\d.:]+(e[-+]?\d+)?$/;

/**
 * The library's `escape_formulas` is not used, since it would also guard a negative number or time that comes as text.
 */
function guarded(text: string): string {
  const isFormula = STARTS_A_FORMULA.test(text) && !NEGATIVE_NUMBER_OR_TIME.test(text);
  return isFormula ? `'${text}` : text;
}

/** A cell that `spreadsheetLines` wrote, without any apostrophe that it added. */
export const unguarded = (cell: string): string =>
  cell.startsWith("'") && STARTS_A_FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell;

/** Lines of CSV that a person may open: text that a spreadsheet would run as a formula gets a leading apostrophe. */
export const spreadsheetLines = (rows: (readonly Cell[])[]): string =>
  stringify(rows, { cast: { boolean: String, string: guarded } });
