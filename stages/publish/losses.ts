import { addDays, clockTime, foldDates, SECONDS_PER_DAY } from '../../base/dates.js';
import { figure, listed } from '../../base/wording.js';
import type { Settings } from '../../settings/definitions.js';
import { compareTimetables } from '../../timetable/compare.js';
import type { DatedTimetable, Trip } from '../../timetable/dated.js';
import type { Refusal } from './refusals.js';

/** A take-off that the feed marks as cancelled, on its Oslo date. */
export interface Cancellation {
  code: string;
  airport: string;
  date: string;
}

/** How many departures there were of something, and how many more have gone than have come. */
class Tally {
  private readonly before = new Map<string, number>();
  private readonly lost = new Map<string, number>();

  had(key: string): void {
    this.before.set(key, (this.before.get(key) ?? 0) + 1);
  }

  lose(key: string, count: number): void {
    this.lost.set(key, (this.lost.get(key) ?? 0) + count);
  }

  shrunk(settings: Settings): { key: string; lost: number; before: number }[] {
    return [...this.lost]
      .map(([key, lost]) => ({ key, lost, before: this.before.get(key) ?? 0 }))
      .filter(
        ({ lost, before }) => lost > settings['publish.handful'] && lost * 100 > before * settings['publish.maxLoss'],
      )
      .sort((a, b) => (a.key < b.key ? -1 : 1));
  }
}

const takeOffs = (date: string, trip?: Trip): (Cancellation & { time: string })[] =>
  trip?.stops.slice(0, -1).map((airport, index) => ({
    code: trip.code ?? '',
    airport,
    date: addDays(date, Math.floor((trip.times[2 * index] ?? 0) / SECONDS_PER_DAY)),
    time: clockTime((trip.times[2 * index] ?? 0) % SECONDS_PER_DAY),
  })) ?? [];

/** What has shrunk since the last delivery, after `now` on Oslo's clock. A flight is one take-off, and one that is marked as cancelled is no loss. */
export function losses(
  old: DatedTimetable,
  current: DatedTimetable,
  cancellations: Cancellation[],
  now: string,
  settings: Settings,
): Refusal[] {
  const keyOf = ({ code, airport, date }: Cancellation): string => `${code} ${airport} ${date}`;
  const cancelled = new Set(cancellations.map(keyOf));
  const future = (date: string, trip?: Trip): Cancellation[] =>
    takeOffs(date, trip).filter((takeOff) => `${takeOff.date} ${takeOff.time}` > now);
  const [dates, airports] = [new Tally(), new Tally()];

  for (const [day, trips] of old.trips) {
    for (const { date, airport } of trips.flatMap((trip) => future(day, trip))) {
      dates.had(date);
      airports.had(airport);
    }
  }
  for (const change of compareTimetables(old, current)) {
    // New days at the far end must not make up for what has gone from the others.
    if (change.kind === 'added' && !change.isCovered) continue;
    for (const [trip, count] of [
      [change.before, 1],
      [change.after, -1],
    ] as const) {
      for (const { date, airport } of future(change.date, trip).filter((takeOff) => !cancelled.has(keyOf(takeOff)))) {
        dates.lose(date, count);
        airports.lose(airport, count);
      }
    }
  }

  const [days, places] = [dates.shrunk(settings), airports.shrunk(settings)];
  const total = (field: 'lost' | 'before'): string => figure(days.reduce((sum, day) => sum + day[field], 0));
  const messages = [
    days.length > 0 &&
      `Since the last delivery, ${total('lost')} of ${total('before')} flights are gone on ${listed(foldDates(days.map(({ key }) => key)))}.`,
    places.length > 0 &&
      `Since the last delivery, future departures are gone from ${listed(places.toSorted((a, b) => b.lost - a.lost).map(({ key, lost, before }) => `${key} (${figure(lost)} of ${figure(before)})`))}.`,
  ];
  return messages.flatMap((message) => (message ? [{ kind: 'shrunk', message }] : []));
}
