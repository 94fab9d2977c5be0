// Copies the news in Avinor's rows to a planned flight. `claims` has the rows that are about each of its events (its
// arrivals and departures). A `Side` is an event together with its call. A row's `route` is the airports after that
// departure or before that arrival. The dump is the download from Avinor that the timetable was made from.
import { groupBy } from '../../base/grouping.js';
import {
  eventsOf,
  type LiveCall,
  type LiveEvent,
  type LiveJourney,
  type Side,
  sidesOf,
} from '../../formats/live/live-journey.js';
import { legIdIn } from '../../formats/live/observation.js';
import type { Claims } from './claims.js';
import type { FlightRow } from './flight-rows.js';

/**
 * Of an event's rows, the latest of each leg that is still listed. There are two where a flight skips a stop: first the
 * leg that flies, and then the cancelled leg that it replaces.
 */
function standing(rows: readonly FlightRow[] = []): FlightRow[] {
  const listed = rows.filter(({ status }) => status !== 'gone').sort((a, b) => b.number - a.number);
  return [...groupBy(listed, ({ subject }) => legIdIn(subject)).values()]
    .map(([latest]) => latest as FlightRow)
    .sort((a, b) => Number(a.is_cancelled ?? 0) - Number(b.is_cancelled ?? 0));
}

/** Gives the standing rows of an event. */
type RowsOf = (event: LiveEvent | null) => FlightRow[];

/**
 * The calls that a flight flies past. In A-B-C, the call at B is skipped if the departure from A and the arrival at C
 * have the same leg id, or if B is only on the route of a cancelled arrival at C. A call that the flight has
 * made is never skipped.
 */
function skippedCalls({ calls }: LiveJourney, rowsOf: RowsOf): Set<LiveCall> {
  const flyingRow = (event: LiveEvent | null): FlightRow | undefined =>
    rowsOf(event).find(({ is_cancelled }) => !is_cancelled);
  const skipped = calls.flatMap((call, index) => {
    const arrival = flyingRow(call.arrival);
    if (!arrival) return [];
    const earlier = calls.slice(0, index);
    const id = legIdIn(arrival.subject);
    const start = earlier.findLastIndex(({ departure }) => id && legIdIn(flyingRow(departure)?.subject ?? '') === id);
    const cancelledArrival = rowsOf(call.arrival).find(({ is_cancelled }) => is_cancelled);
    const dropped = cancelledArrival?.route?.filter((code) => arrival.route?.includes(code) === false) ?? [];
    return earlier.filter(
      ({ code }, place) => place > 0 && ((start >= 0 && place > start) || dropped.includes(code ?? '')),
    );
  });
  return new Set(skipped.filter((call) => eventsOf({ calls: [call] }).every((event) => !flyingRow(event)?.actual_at)));
}

export function takeNews(event: LiveEvent, row: FlightRow): void {
  event.predicted = row.expected_at ?? null;
  event.actual = row.actual_at ?? null;
  event.platform = row.platform ?? null;
  event.observedAt = row.observed_at;
}

/** When a row is retimed, the later events that have no row of their own move with it. */
function takeTimes(sides: Side[], rowsOf: RowsOf): void {
  let shift = 0;
  for (const { event } of sides) {
    const [row] = rowsOf(event);
    if (row) {
      takeNews(event, row);
      shift = row.aimed_at - event.aimed;
    }
    event.scheduled = shift === 0 ? null : event.aimed + shift;
  }
}

/** No delay is carried to a leg whose destination is not on the route that the flight's last departure gave. */
function markOffRoute({ calls }: LiveJourney, sides: Side[], rowsOf: RowsOf): void {
  let route: string[] | undefined;
  const isOffRoute = (call?: LiveCall): boolean => route !== undefined && !route.includes(call?.code ?? '');
  for (const { call, kind, event } of sides) {
    if (kind === 'arrival') {
      event.hasNoData = isOffRoute(call);
    } else {
      route = rowsOf(event)[0]?.route ?? route;
      // Positions count from 1, so this is the next call.
      event.hasNoData ||= isOffRoute(calls[call.position]);
    }
  }
}

/** Either of a leg's two rows cancels it. A leg that the dump has as cancelled stays so, until a later row lists it. */
function markCancelledLegs({ recordedAt }: LiveJourney, sides: Side[], rowsOf: RowsOf): void {
  for (let index = 0; index < sides.length; index += 2) {
    const leg = sides.slice(index, index + 2);
    const rows = leg.flatMap(({ event }) => rowsOf(event).slice(0, 1));
    const isCancelled = rows.some(({ is_cancelled }) => is_cancelled);
    const isListedSinceDump = rows.some(({ observed_at }) => observed_at >= (recordedAt ?? 0));
    for (const { event } of leg) event.isSkipped = isCancelled || (event.isSkipped && !isListedSinceDump);
  }
}

/** Changes the journey, so it must be a copy of the planned one. */
export function applyClaims(journey: LiveJourney, claims: Claims): void {
  const rowsOf: RowsOf = (event) => standing(event ? claims.get(event) : []);
  const skipped = skippedCalls(journey, rowsOf);
  const sides = sidesOf(journey);
  const flown = sides.filter(({ call }) => !skipped.has(call));
  takeTimes(sides, rowsOf);
  markOffRoute(journey, flown, rowsOf);
  markCancelledLegs(journey, flown, rowsOf);
  for (const event of eventsOf({ calls: [...skipped] })) event.isSkipped = true;
  const rows = sides.flatMap(({ event }) => claims.get(event) ?? []);
  journey.isListed = rows.some(({ status }) => status !== 'gone');
  if (rows.length === 0) return;
  journey.source = 'avinor';
  journey.recordedAt = Math.max(journey.recordedAt ?? 0, ...rows.map(({ observed_at }) => observed_at));
}
