import { isDate } from './dates.js';
import { badInput } from './failure.js';

const MONTHS = 'jan,feb,mar,apr,may mai,jun,jul,aug,sep,oct okt,nov,dec des'.split(',');
const NAMED_MONTH = /^(\d\d?)[ .-]*([a-z]{3})[a-z]*[ .-]*(\d{4})$/i;

/** A date as YYYY-MM-DD, from that, YYYYMMDD, 31 Jan 2026 or the Norwegian DD.MM.YYYY. Other orders are ambiguous. */
export function typedDate(text: string): string | undefined {
  const spelt = text.trim().replace(NAMED_MONTH, (all, day, name, year) => {
    const month = MONTHS.findIndex((names) => names.split(' ').includes(name.toLowerCase())) + 1;
    return month ? `${year}-${month}-${day}` : all;
  });
  const parts =
    (/^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(spelt) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(spelt))?.slice(1) ??
    /^(\d\d?)\.(\d\d?)\.(\d{4})$/.exec(spelt)?.slice(1).reverse();
  const date = parts?.map((part) => part.padStart(2, '0')).join('-') ?? '';
  return isDate(date) ? date : undefined;
}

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
  const [from, to] = [ends[0], ends.at(-1)].map((end) => optionalDate(end || undefined, 'Each end of --dates'));
  if (from && to && to < from) throw badInput('--dates ends before it starts.');
  return { from, to };
}
