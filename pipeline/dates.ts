export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const SECONDS_PER_DAY = 86_400;

/** The UTC date of an instant, as YYYY-MM-DD. */
export const utcDate = (instant: number): string => new Date(instant).toISOString().slice(0, 10);

export const addDays = (date: string, days: number): string =>
  days === 0 ? date : utcDate(Date.parse(date) + days * DAY);

export const isDate = (text: string): boolean => new Date(text).toJSON()?.slice(0, 10) === text;

const clocks = new Map<string, Intl.DateTimeFormat>();

/** What the clocks show at an instant, as "YYYY-MM-DD HH:MM:SS". */
export function wallClock(instant: number, timeZone = 'Europe/Oslo'): string {
  const clock =
    clocks.get(timeZone) ?? new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  clocks.set(timeZone, clock);
  return clock.format(instant);
}

/** Seconds after midnight as HH:MM:SS, going on past 24:00. */
export const clockTime = (seconds: number): string =>
  [seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => String(Math.floor(part)).padStart(2, '0'))
    .join(':');

/** Sorted dates as runs: "2026-01-01..2026-01-05", or "2026-01-05..2026-03-30 weekly". */
export function foldDates(dates: readonly string[]): string[] {
  const left = new Set(dates);
  const run = (first: string, step: number): string[] => {
    const found: string[] = [];
    for (let date = first; left.has(date); date = addDays(date, step)) found.push(date);
    return found;
  };
  const runs: string[] = [];
  for (const first of left) {
    const [daily, weekly] = [run(first, 1), run(first, 7)];
    const taken = weekly.length > Math.max(2, daily.length) ? weekly : daily;
    for (const date of taken) left.delete(date);
    runs.push(taken.length === 1 ? first : `${first}..${taken.at(-1)}${taken === weekly ? ' weekly' : ''}`);
  }
  return runs;
}
