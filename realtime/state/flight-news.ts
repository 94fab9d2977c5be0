// Copies the news in Avinor's rows to a planned or extra flight. `claims` has the rows that are about each of its events (its
// arrivals and departures). A `Side` is an event together with its call. A row's `route` is the airports after that
// departure or before that arrival. The dump is the download from Avinor that the timetable was made from.
import {
  eventsOf,
  type LiveCall,
  type LiveEvent,
  type LiveJourney,
  type Side,
  sidesOf,
} from '../../formats/live/live-journey.js';
import { legIdIn } from '../../formats/live/observation.js';
import { type Claims, isGone, standingRows } from './claims.js';
import type { FlightRow } from './flight-rows.js';

/** Gives the standing rows of an event. */
type RowsOf = (event: LiveEvent | null) => FlightRow[];

/**
 * The calls that a flight flies past. In A-B-C, the call at B is skipped if the departure from A and the arrival at C
 * have the same leg id, or if B is only on the route of a cancelled arrival at C. It is skipped too if its arrival
 * is cancelled and the route from A lacks it, which is all that shows if C is Torp or abroad. A call that the flight
 * has made is never skipped.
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
  for (const [index, { departure }] of calls.entries()) {
    const route = flyingRow(departure)?.route;
    for (const call of route ? calls.slice(index + 1) : []) {
      if (route?.includes(call.code ?? '') || !rowsOf(call.arrival)[0]?.is_cancelled) break;
      skipped.push(call);
    }
  }
  return new Set(skipped.filter((call) => eventsOf({ calls: [call] }).every((event) => !flyingRow(event)?.actual_at)));
}

function takeNews(event: LiveEvent, row: FlightRow): void {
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
function markOffRoute(sides: Side[], rowsOf: RowsOf): void {
  let route: string[] | undefined;
  const isOffRoute = (call: LiveCall): boolean => route !== undefined && !route.includes(call.code ?? '');
  for (const [index, { call, kind, event }] of sides.entries()) {
    if (kind === 'arrival') {
      event.hasNoData = isOffRoute(call);
    } else {
      route = rowsOf(event)[0]?.route ?? route;
      const next = sides[index + 1];
      event.hasNoData ||= next !== undefined && isOffRoute(next.call);
    }
  }
}

/**
 * Either of a leg's two rows cancels it. So does the feed if it takes the leg off the flight's route and stops listing
 * it. A leg that the dump has as cancelled stays so, until a later row lists it.
 */
function markCancelledLegs({ recordedAt }: LiveJourney, sides: Side[], claims: Claims): void {
  for (let index = 0; index < sides.length; index += 2) {
    const leg = sides.slice(index, index + 2);
    const rows = leg.flatMap(({ event }) => standingRows(event, claims).slice(0, 1));
    const isDropped = leg.some(({ event }) => event.hasNoData && isGone(event, claims));
    const isCancelled = isDropped || rows.some(({ is_cancelled }) => is_cancelled);
    const isListedSinceDump = rows.some(({ observed_at }) => observed_at >= (recordedAt ?? 0));
    for (const { event } of leg) event.isSkipped = isCancelled || (event.isSkipped && !isListedSinceDump);
  }
}

/** Changes the journey, so it must not be the plan's own. */
export function applyClaims(journey: LiveJourney, claims: Claims): void {
  const rowsOf: RowsOf = (event) => standingRows(event, claims);
  const skipped = skippedCalls(journey, rowsOf);
  const sides = sidesOf(journey);
  const flown = sides.filter(({ call }) => !skipped.has(call));
  takeTimes(sides, rowsOf);
  markOffRoute(flown, rowsOf);
  markCancelledLegs(journey, flown, claims);
  for (const event of eventsOf({ calls: [...skipped] })) event.isSkipped = true;
  const rows = sides.flatMap(({ event }) => claims.get(event) ?? []);
  journey.isListed = rows.some(({ status }) => status !== 'gone');
  if (rows.length === 0) return;
  journey.source = 'avinor';
  journey.recordedAt = Math.max(journey.recordedAt ?? 0, ...rows.map(({ observed_at }) => observed_at));
}
