import { HOUR } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { KINDS, keyOf, type LiveCall, type LiveJourney } from '../../formats/live/live-journey.js';

/** A flight as another timetable has it: retimed, or without some of its stops, and so under another id. */
export interface Part {
  whole: LiveJourney;
  part: LiveJourney;
  /** For each call of the part, the index of that of the whole; -1 for a stop that the whole lacks. */
  places: number[];
}

/** Half the time to the next day's flight of that number. */
const SAME_FLIGHT_WITHIN = 12 * HOUR;

function gapBetween(a: LiveCall, b: LiveCall): number {
  const gaps = KINDS.flatMap((kind) => (a[kind] && b[kind] ? Math.abs(a[kind].aimed - b[kind].aimed) : []));
  return a.stopId === b.stopId ? Math.min(...gaps) : Infinity;
}

function fitted(whole: LiveJourney, part: LiveJourney): Part & { cost: number } {
  let [last, cost] = [-1, 0];
  const places = part.calls.map((call) => {
    const place = whole.calls.findIndex((own, index) => index > last && gapBetween(own, call) < SAME_FLIGHT_WITHIN);
    cost += place < 0 ? SAME_FLIGHT_WITHIN : gapBetween(whole.calls[place] as LiveCall, call);
    last = Math.max(last, place);
    return place;
  });
  return { whole, part, places, cost: cost / places.length };
}

/** Finds, for each of `others` that `flights` lack, the one that it shares a departure with. No departure is shared twice. */
export function partsOf(flights: readonly LiveJourney[], others: readonly LiveJourney[]): Part[] {
  const [known, again] = [new Set(flights.map(keyOf)), new Set(others.map(keyOf))];
  const byCode = groupBy(
    flights.filter((flight) => !again.has(keyOf(flight))),
    ({ code }) => code,
  );
  const fits = others
    .filter((other) => !known.has(keyOf(other)))
    .flatMap((other) => byCode.get(other.code)?.map((whole) => fitted(whole, other)) ?? []);
  const taken = new Set<LiveJourney | LiveCall>();
  return fits
    .sort((a, b) => a.cost - b.cost)
    .filter(({ whole, part, places }) => {
      const shared = [part, ...places.slice(0, -1).flatMap((place) => whole.calls[place] ?? [])];
      if (shared.length === 1 || shared.some((each) => taken.has(each))) return false;
      for (const each of shared) taken.add(each);
      return true;
    });
}

export const isWithin = ({ places }: Part): boolean => !places.includes(-1);

/** A part with the events of its whole, which may have had news since. */
export const withEventsOf = (whole: LiveJourney, { part, places }: Part): LiveJourney => ({
  ...part,
  recordedAt: whole.recordedAt,
  calls: part.calls.map((call, index) => {
    const own = whole.calls[places[index] ?? -1];
    return {
      ...call,
      arrival: call.arrival && (own?.arrival ?? null),
      departure: call.departure && (own?.departure ?? null),
    };
  }),
});
