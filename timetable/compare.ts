import { addDays } from '../base/dates.js';
import { groupBy } from '../base/grouping.js';
import type { DatedTimetable, Trip } from './dated.js';

export const KINDS = ['added', 'removed', 'retimed', 'rerouted'] as const;
export type Kind = (typeof KINDS)[number];

export interface Change {
  kind: Kind;
  date: string;
  before?: Trip;
  after?: Trip;
  /** Whether both timetables cover the date. If not, the window has moved and nothing has really changed. */
  isCovered: boolean;
}

const startOf = (trip: Trip): number => trip.times[0] ?? 0;

/** Ways to tell that two trips are one journey, surest first. Without a public code, one of its ends must have stayed. */
const LIKENESSES: [Kind | 'same', (trip: Trip) => string][] = [
  ['same', ({ key }) => key],
  ['retimed', ({ code, stops }) => `${code} ${stops}`],
  ['rerouted', (trip) => trip.code ?? `${trip.stops[0]} ${startOf(trip)}`],
  ['rerouted', (trip) => trip.code ?? `${trip.stops.at(-1)} ${trip.times.at(-1)}`],
];

/** Takes pairs out of two lists until one is empty: in turn if they are equally long, else each with its nearest. */
function takePairs(before: Trip[], after: Trip[]): [Trip, Trip][] {
  const [few, many] = before.length <= after.length ? [before, after] : [after, before];
  const isInTurn = few.length === many.length;
  for (const trips of [few, many]) trips.sort((a, b) => startOf(a) - startOf(b));
  return few.splice(0).map((trip) => {
    const gap = (index: number): number => Math.abs(startOf(many[index] as Trip) - startOf(trip));
    const nearest = isInTurn ? 0 : many.reduce((best, _, index) => (gap(index) < gap(best) ? index : best), 0);
    const [other] = many.splice(nearest, 1) as [Trip];
    return few === before ? [trip, other] : [other, trip];
  });
}

function changesOnOneDate(old: readonly Trip[], current: readonly Trip[]): Pick<Change, 'kind' | 'before' | 'after'>[] {
  const changes: Pick<Change, 'kind' | 'before' | 'after'>[] = [];
  let [gone, come] = [old, current];
  for (const [kind, keyOf] of LIKENESSES) {
    const [befores, afters] = [groupBy(gone, keyOf), groupBy(come, keyOf)];
    for (const [key, trips] of befores) {
      for (const [before, after] of takePairs(trips, afters.get(key) ?? []))
        if (kind !== 'same') changes.push({ kind, before, after });
    }
    [gone, come] = [[...befores.values()].flat(), [...afters.values()].flat()];
  }
  return [
    ...changes,
    ...gone.map((before) => ({ kind: 'removed' as const, before })),
    ...come.map((after) => ({ kind: 'added' as const, after })),
  ];
}

function covers({ span }: DatedTimetable, date: string, trip?: Trip): boolean {
  const operatingDate = addDays(date, -(trip?.daysLater ?? 0));
  return span !== undefined && span[0] <= operatingDate && operatingDate <= span[1];
}

/** What became of each dated journey, in date order. Ids and names play no part. */
export function compareTimetables(old: DatedTimetable, current: DatedTimetable): Change[] {
  return [...new Set([...old.trips.keys(), ...current.trips.keys()])].sort().flatMap((date) =>
    changesOnOneDate(old.trips.get(date) ?? [], current.trips.get(date) ?? []).map(({ kind, before, after }) => {
      const isCovered =
        (before !== undefined || covers(old, date, after)) && (after !== undefined || covers(current, date, before));
      return { kind, date, before, after, isCovered };
    }),
  );
}
