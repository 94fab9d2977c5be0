// Reads times of day as people type them in English or Norwegian: 7:05, 07.05, 0705, 7:05 pm, kl. 7, 24:00, 00:20+1.
import { SECONDS_PER_DAY } from '../../base/dates.js';
import { badInput } from '../../base/failure.js';
import type { Column } from './column.js';

const NEXT_DAY = / ?\(?(\+ ?1( ?(d|day|dag))?|next day|neste dag|dagen etter)\)?$/;
const O_CLOCK = /^(kl|klokk(a|en))\.? ?/;
const HALF_OF_DAY = / ?([ap])\.? ?m\.?$/;
/** A spreadsheet keeps a time as a moment of its own first day, and may save that date too. */
const SPREADSHEET_DAY = /^(1899-12-3[01]|3[01]\.12\.1899)[ t]/;

const CLOCK_FORMS = [
  /^(?<hours>\d\d?)[:.,h]?(?<minutes>[0-5]\d)$/,
  /^(?<hours>\d\d?):(?<minutes>[0-5]\d):(?<seconds>[0-5]\d)([.,]0+)?$/,
  // With other seconds than 00, this would be a date such as 07.05.26.
  /^(?<hours>\d\d?)\.(?<minutes>[0-5]\d)\.00$/,
];

/** Only with "kl." or "pm" is a lone number an hour. Otherwise 20 may be what a spreadsheet has left of 0020. */
const HOUR_ALONE = /^(?<hours>\d\d?)$/;

/** This is 00:25, but also a quarter of a day, which is how a spreadsheet keeps 06:00. */
const QUARTER_OF_DAY = /^0[.,]25$/;

/** Seconds from the start of the row's date. So 24:00, and any time marked +1, is a day or more. */
function parse(cell: string): number | undefined {
  const text = cell.toLowerCase().replace(/^'/, '').replace(SPREADSHEET_DAY, '');
  if (QUARTER_OF_DAY.test(text)) return undefined;
  const unmarked = text.replace(NEXT_DAY, '');
  const half = HALF_OF_DAY.exec(unmarked)?.[1];
  const clock = unmarked.replace(O_CLOCK, '').replace(HALF_OF_DAY, '');
  const forms = half || O_CLOCK.test(text) ? [...CLOCK_FORMS, HOUR_ALONE] : CLOCK_FORMS;
  const parts = forms.map((form) => form.exec(clock)?.groups).find(Boolean);
  if (!parts) return undefined;

  let hours = Number(parts.hours);
  if (half) {
    if (hours > 12 || (hours === 0 && half === 'p')) return undefined;
    hours = (hours % 12) + (half === 'p' ? 12 : 0);
  }
  const seconds = hours * 3600 + Number(parts.minutes ?? 0) * 60 + Number(parts.seconds ?? 0);
  if (!NEXT_DAY.test(text)) return seconds <= SECONDS_PER_DAY ? seconds : undefined;
  return seconds < SECONDS_PER_DAY ? seconds + SECONDS_PER_DAY : undefined;
}

function advice(cell: string): string | undefined {
  if (/^2[4-9][:.]?\d\d/.test(cell)) return 'Type ten past midnight on the next day as 00:10+1.';
  if (/^\d\d?([.,]\d+)?$/.test(cell))
    return 'A spreadsheet may have taken it for a number, and dropped zeros. Type it with a colon.';
  if (/\d ?(z|utc|gmt|cet|cest|lt|local)$/i.test(cell)) return "Type the time on Norway's clocks, without a zone.";
  return undefined;
}

export const clockTime: Column<number> = { parse, advice, expects: 'a time of day such as 07:05' };

/** Seconds after midnight. `option` names the value in the message, if it is no time. */
export function parseClockTime(text: string, option: string): number {
  const seconds = parse(text.trim());
  if (seconds === undefined) throw badInput(`${option} must be ${clockTime.expects}, without a zone, not "${text}".`);
  return seconds;
}

/** What the clock shows, as HH:MM:SS, so many seconds after a midnight. */
export const clockText = (seconds: number): string => new Date(seconds * 1000).toISOString().slice(11, 19);
