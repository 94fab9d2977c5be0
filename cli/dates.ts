import { isDate } from '../pipeline/dates.js';
import { badInput } from '../pipeline/failure.js';

/** A date as YYYY-MM-DD, from that, YYYYMMDD or the Norwegian DD.MM.YYYY. Other orders are ambiguous. */
export function parseDate(text: string, option: string): string {
  const spelt = text.trim();
  const parts =
    (/^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(spelt) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(spelt))?.slice(1) ??
    /^(\d\d?)\.(\d\d?)\.(\d{4})$/.exec(spelt)?.slice(1).reverse();
  const date = parts?.map((part) => part.padStart(2, '0')).join('-') ?? '';
  if (!isDate(date)) throw badInput(`${option} must be a date such as 2026-01-31, not "${text}".`);
  return date;
}

export const optionalDate = (text: string | undefined, option: string): string | undefined =>
  text === undefined ? undefined : parseDate(text, option);
