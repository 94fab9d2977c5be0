import { DAY, utcDate, weekdayOf } from '../base/dates.js';
import { digestText } from '../base/digest.js';
import type { DayType, Journey } from './model.js';

/** Dates as a weekly pattern with exceptions. */
export interface WeeklyCalendar {
  first: string;
  last: string;
  /** From Monday on. */
  weekdays: boolean[];
  added: string[];
  removed: string[];
}

/** Every date from the first of some sorted dates to the last. */
export function daysSpanned(dates: readonly string[]): string[] {
  const first = Date.parse(dates[0] ?? '');
  return Array.from({ length: (Date.parse(dates.at(-1) ?? '') - first) / DAY + 1 }, (_, day) =>
    utcDate(first + day * DAY),
  );
}

/** A weekday is in the pattern if most of its dates run, which gives the fewest exceptions. */
export function weeklyCalendar(dates: readonly string[]): WeeklyCalendar {
  const running = new Set(dates);
  const days = daysSpanned(dates).map((date) => ({ date, weekday: weekdayOf(date), runs: running.has(date) }));
  const weekdays = Array.from(
    { length: 7 },
    (_, day) => days.reduce((votes, { weekday, runs }) => votes + (weekday === day ? (runs ? 1 : -1) : 0), 0) > 0,
  );
  const exceptions = (isRunning: boolean): string[] =>
    days.filter(({ weekday, runs }) => runs === isRunning && weekdays[weekday] !== runs).map(({ date }) => date);
  return {
    first: dates[0] ?? '',
    last: dates.at(-1) ?? '',
    weekdays,
    added: exceptions(true),
    removed: exceptions(false),
  };
}

/** A journey's whole set of dates, named by a hash of them. */
export interface Service {
  key: string;
  dates: string[];
}

/** For the formats that give a journey one calendar, where it may have many day types. */
export function serviceFinder(dayTypes: readonly DayType[]): (journey: Journey) => Service {
  const datesOf = new Map(dayTypes.map(({ id, dates }) => [id, dates]));
  const found = new Map<string, Service>();
  return ({ day_type_ids }) => {
    const known = found.get(day_type_ids.join());
    if (known) return known;
    const dates = [...new Set(day_type_ids.flatMap((id) => datesOf.get(id) ?? []))].sort();
    const service = { key: `${dates[0]}-${digestText(dates.join()).slice(0, 16)}`, dates };
    found.set(day_type_ids.join(), service);
    return service;
  };
}
