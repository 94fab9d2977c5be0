// Finds the same flight in the plan, which is real time's kept copy of the timetable, and in a later timetable. For
// example, the plan has a flight A-B-C. Its leg B-C is cancelled, so the later timetable has only A-B, under another
// id.
import { HOUR } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { changesTo, KINDS, keyOf, type LiveCall, type LiveJourney } from '../../formats/live/live-journey.js';

/**
 * A flight as two timetables have it. The `whole` is the plan's. The `part` is the same flight in a later timetable,
 * where it is retimed or lacks some of its stops, and so has another id.
 */
export interface Part {
  whole: LiveJourney;
  part: LiveJourney;
  /** For each call of the part, the index of the same call in the whole; -1 if the whole lacks that stop. */
  places: number[];
}

/** Half the time to the next day's flight of that number. */
const SAME_FLIGHT_WITHIN = 12 * HOUR;

/** How far apart the times of two calls at the same stop are. At different stops they are infinitely far apart. */
function gapBetween(a: LiveCall, b: LiveCall): number {
  const gaps = KINDS.flatMap((kind) => (a[kind] && b[kind] ? Math.abs(a[kind].aimed - b[kind].aimed) : []));
  return a.stopId === b.stopId ? Math.min(...gaps) : Infinity;
}

/** Pairs each call of a part with a call of the whole. The cost is the mean gap in time between the pairs. */
function fitted(whole: LiveJourney, part: LiveJourney): Part & { cost: number } {
  let last = -1;
  let cost = 0;
  const places = part.calls.map((call) => {
    const place = whole.calls.findIndex((own, index) => index > last && gapBetween(own, call) < SAME_FLIGHT_WITHIN);
    cost += place < 0 ? SAME_FLIGHT_WITHIN : gapBetween(whole.calls[place] as LiveCall, call);
    last = Math.max(last, place);
    return place;
  });
  return { whole, part, places, cost: cost / places.length };
}

/**
 * Pairs the flights that only `others` have with those that only `flights` have. A pair has the same flight number and
 * shares a departure. The nearest in time are paired first, and no departure is in two pairs.
 */
export function partsOf(flights: readonly LiveJourney[], others: readonly LiveJourney[]): Part[] {
  const flightKeys = new Set(flights.map(keyOf));
  const otherKeys = new Set(others.map(keyOf));
  const wholes = flights.filter((flight) => !otherKeys.has(keyOf(flight)));
  const wholesByNumber = groupBy(wholes, ({ code }) => code);
  const candidates = others
    .filter((other) => !flightKeys.has(keyOf(other)))
    .flatMap((other) => wholesByNumber.get(other.code)?.map((whole) => fitted(whole, other)) ?? []);
  const pairedParts = new Set<LiveJourney>();
  const pairedDepartures = new Set<LiveCall>();
  const pairs: Part[] = [];
  for (const candidate of candidates.sort((a, b) => a.cost - b.cost)) {
    const { whole, part, places } = candidate;
    const departures = places.slice(0, -1).flatMap((place) => whole.calls[place] ?? []);
    if (departures.length === 0 || pairedParts.has(part)) continue;
    if (departures.some((call) => pairedDepartures.has(call))) continue;
    pairedParts.add(part);
    for (const call of departures) pairedDepartures.add(call);
    pairs.push(candidate);
  }
  return pairs;
}

export const hasNoNewStop = ({ places }: Part): boolean => !places.includes(-1);

/** A part with the events of its whole, which may have had news since. */
export const withEventsOf = (whole: LiveJourney, { part, places }: Part): LiveJourney => ({
  ...part,
  recordedAt: whole.recordedAt,
  calls: part.calls.map((call, index) => {
    const own = whole.calls[places[index] ?? -1];
    return {
      ...call,
      ...(own && changesTo(own)),
      arrival: call.arrival && (own?.arrival ?? null),
      departure: call.departure && (own?.departure ?? null),
    };
  }),
});
