// Reads dates as people type them, in options and in tables.
import { isDate } from '../../base/dates.js';
import { badInput } from '../../base/failure.js';
import type { Column } from './column.js';

/** In English, and in Norwegian where that differs. */
const MONTHS = [
  ['january', 'januar'],
  ['february', 'februar'],
  ['march', 'mars'],
  ['april'],
  ['may', 'mai'],
  ['june', 'juni'],
  ['july', 'juli'],
  ['august'],
  ['september'],
  ['october', 'oktober'],
  ['november'],
  ['december', 'desember'],
];

/** 01/02/2026 is not among these, since it is 1 February to some and 2 January to others. */
const DATE_FORMS = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)$/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)$/,
  /^(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4})$/,
  /^(?<day>\d\d?)[ .-]*(?<month>[a-z]{3,})[ .,-]*(?<year>\d{4})$/,
  /^(?<month>[a-z]{3,})[ .]+(?<day>\d\d?),? +(?<year>\d{4})$/,
];

/** From 1 for January. Gives 0 for a word that does not start the name of a month. */
const monthNumber = (month: string): number =>
  Number(month) || MONTHS.findIndex((names) => names.some((name) => name.startsWith(month))) + 1;

/** A date as YYYY-MM-DD, from that, 20260131, 31.01.2026, 31 Jan 2026 or Jan 31, 2026. */
export function typedDate(text: string): string | undefined {
  const typed = text.trim().toLowerCase();
  const parts = DATE_FORMS.map((form) => form.exec(typed)?.groups).find(Boolean);
  if (!parts) return undefined;
  const { year, month = '', day = '' } = parts;
  const date = `${year}-${String(monthNumber(month)).padStart(2, '0')}-${day.padStart(2, '0')}`;
  return isDate(date) ? date : undefined;
}

/** The same for a cell of a table, where a spreadsheet may have added midnight: 2026-01-31 00:00:00. */
export const dateInCell = (text: string): string | undefined =>
  typedDate(text.replace(/[ T](0?0[:.]00([:.]00)?|12:00(:00)? AM)$/i, ''));

export const dateColumn: Column<string> = { parse: dateInCell, expects: 'a date such as 2026-01-31 or 31.01.2026' };

/** `option` names the value in the message, if it is no date. */
export function parseDate(text: string, option: string): string {
  const date = typedDate(text);
  if (!date) throw badInput(`${option} must be a date such as 2026-01-31, not "${text}".`);
  return date;
}

export const optionalDate = (text: string | undefined, option: string): string | undefined =>
  text === undefined ? undefined : parseDate(text, option);

/** `FROM..TO`, where either end may be left out, or one date. */
export function parseDateRange(text?: string): { from?: string; to?: string } {
  const ends = (text ?? '..').split('..');
  if (ends.length > 2) throw badInput(`--dates must be FROM..TO, not "${text}".`);
  const from = optionalDate(ends[0] || undefined, 'Each end of --dates');
  const to = optionalDate(ends.at(-1) || undefined, 'Each end of --dates');
  if (from && to && to < from) throw badInput('--dates ends before it starts. Put the earlier date first.');
  return { from, to };
}
