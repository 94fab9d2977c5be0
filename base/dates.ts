export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const SECONDS_PER_DAY = 86_400;

/** The UTC date of an instant, as YYYY-MM-DD. */
export const utcDate = (instant: number): string => new Date(instant).toISOString().slice(0, 10);

/** An instant to the second: 2026-01-12T07:00:00Z. */
export const utcTime = (instant: number): string => `${new Date(instant).toISOString().slice(0, 19)}Z`;

/** An instant in a form that can be a file's name: 2026-01-12T070000Z. */
export const stampOf = (instant: number): string => utcTime(instant).replaceAll(':', '');

const STAMP = /^(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)Z$/;

export const instantOfStamp = (name: string): number | undefined =>
  STAMP.test(name) ? Date.parse(name.replace(STAMP, '$1:$2:$3Z')) : undefined;

export const addDays = (date: string, days: number): string =>
  days === 0 ? date : utcDate(Date.parse(date) + days * DAY);

export const isDate = (text: string): boolean => new Date(text).toJSON()?.slice(0, 10) === text;

const clocks = new Map<string, Intl.DateTimeFormat>();

/** What a zone's clocks show at an instant, as "YYYY-MM-DD HH:MM:SS". */
export function wallClock(instant: number, timeZone: string): string {
  const clock =
    clocks.get(timeZone) ?? new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  clocks.set(timeZone, clock);
  return clock.format(instant);
}

/** The date that a zone's clocks show at an instant. */
export const localDate = (instant: number, timeZone: string): string => wallClock(instant, timeZone).slice(0, 10);

const twoDigits = (part: number): string => String(Math.floor(part)).padStart(2, '0');

/** Seconds after midnight as HH:MM:SS, going on past 24:00. */
export const clockTime = (seconds: number): string =>
  `${twoDigits(seconds / 3600)}:${twoDigits((seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;

export const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'] as const;

/** 0 for Monday. */
export const weekdayOf = (date: string): number => (new Date(date).getUTCDay() + 6) % 7;

/**
 * How many dates from the index `start` on repeat the weekdays of their first week; 0 if too few to be worth saying.
 */
function weeklyRun(days: readonly number[], start: number): number {
  const perWeek = days.slice(start, start + 7).filter((day) => day < (days[start] ?? 0) + 7).length;
  let length = perWeek;
  while (days[start + length] === (days[start + length - perWeek] ?? 0) + 7) length += 1;
  return length > perWeek + 1 ? length : 0;
}

/** Sorted dates as runs: "2026-01-01..2026-01-05", or "2026-01-05..2026-03-30 Mon Fri". */
export function foldDates(dates: readonly string[]): string[] {
  const days = dates.map((date) => Date.parse(date) / DAY);
  const runs: string[] = [];
  for (let start = 0; start < dates.length; ) {
    let daily = 1;
    while (days[start + daily] === (days[start] ?? 0) + daily) daily += 1;
    const run = dates.slice(start, start + Math.max(daily, weeklyRun(days, start)));
    const weekdays = run.length > daily ? WEEKDAYS.filter((_, day) => run.some((date) => weekdayOf(date) === day)) : [];
    runs.push([[...new Set([run[0], run.at(-1)])].join('..'), ...weekdays.map((name) => name.slice(0, 3))].join(' '));
    start += run.length;
  }
  return runs;
}

/** An instant on a zone's clocks, with its offset: 2026-01-12T08:00:00+01:00. */
export function withOffset(instant: number, timeZone: string): string {
  const local = wallClock(instant, timeZone).replace(' ', 'T');
  const seconds = Math.round((Date.parse(`${local}Z`) - instant) / MINUTE) * 60;
  return `${local}${seconds < 0 ? '-' : '+'}${clockTime(Math.abs(seconds)).slice(0, 5)}`;
}

/** A zone's offset, such as +01:00, when its clocks show a time. Empty if that is no time. */
export function offsetOn(time: string, timeZone: string): string {
  const offsetAt = (instant: number): string => (Number.isNaN(instant) ? '' : withOffset(instant, timeZone).slice(19));
  return offsetAt(Date.parse(time + offsetAt(Date.parse(`${time}Z`))));
}

/** The instant from which a service date's passing times are counted. It is the twin of the macro in macros.sql. */
export function serviceDayStart(date: string, timeZone: string): number {
  const noon = `${date}T12:00:00`;
  return Date.parse(noon + offsetOn(noon, timeZone)) - 12 * HOUR;
}

/**
 * The first instant at which a zone's clocks show `seconds` after a date's midnight, or a later time. So a time that
 * comes twice when the clocks go back is the first of the two, and one that they skip is the instant of the change.
 */
export function firstInstantAt(date: string, seconds: number, timeZone: string): number {
  const asked = Date.parse(date) + seconds * 1000;
  const shownAt = (instant: number): number => Date.parse(`${wallClock(instant, timeZone).replace(' ', 'T')}Z`);
  const offsets = [asked - DAY, asked + DAY].map((instant) => shownAt(instant) - instant);
  let instant = asked - Math.max(...offsets);
  while (shownAt(instant) < asked) instant += MINUTE;
  return instant;
}
