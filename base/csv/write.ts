import { type Options, stringify } from 'csv-stringify/sync';

export type Cell = string | number | boolean | null | undefined;

/** One line of CSV for a program to read. */
export const csvLine = (cells: readonly Cell[]): string => stringify([cells], { cast: { boolean: String } });

/** A negative number or time that comes as text. */
const NEGATIVE = /^-[\d.:]+(e[-+]?\d+)?$/;

const FOR_SPREADSHEETS: Options = {
  escape_formulas: true,
  cast: { boolean: String, string: (value) => (NEGATIVE.test(value) ? { value, escape_formulas: false } : value) },
};

/** One line of CSV that a person may open: text that a spreadsheet would run as a formula gets a leading apostrophe. */
export const spreadsheetLine = (cells: readonly Cell[]): string => stringify([cells], FOR_SPREADSHEETS);
