import { HOUR } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { osloDate } from '../../formats/avinor/flights.js';
import {
  eventsOf,
  type LiveCall,
  type LiveEvent,
  type LiveJourney,
  MOVED_BY,
  type Side,
  sidesOf,
} from '../../formats/live/live-journey.js';
import { legIdIn } from '../../formats/live/observation.js';
import type { FlightRow } from './flight-rows.js';

/** The rows that are about each event. */
export type Claims = Map<LiveEvent, FlightRow[]>;

/**
 * Finds the planned event of each row of a flight. An exact time comes first, which tells apart the ends of a round trip and the days around midnight.
 * Then a row takes the nearest event that none has, on its day or within 12 hours, or else shares one within three.
 */
export function claimsOf(planned: readonly LiveJourney[], rows: readonly FlightRow[]): Claims {
  const claims: Claims = new Map();
  const sides = groupBy(planned.flatMap(sidesOf), ({ call, kind }) => `${call.code} ${kind}`);
  const pairs = rows.flatMap((row) =>
    (sides.get(`${row.stop_ref} ${row.kind}`) ?? []).flatMap(({ event }) => {
      const gap = event.aimed === row.firstAimed ? -1 : Math.abs(event.aimed - row.aimed_at);
      return gap < 24 * HOUR ? { row, event, gap, isAlike: event.isSkipped === Boolean(row.is_cancelled) } : [];
    }),
  );
  pairs.sort((a, b) => a.gap - b.gap || Number(b.isAlike) - Number(a.isAlike));
  const placed = new Set<FlightRow>();
  const tests: ((pair: (typeof pairs)[number], others: FlightRow[]) => boolean)[] = [
    ({ gap }) => gap <= 0,
    ({ row, event, gap }, others) =>
      row.status !== 'gone' &&
      others.every(({ aimed_at, status }) => aimed_at === row.aimed_at || status === 'gone') &&
      (gap <= 12 * HOUR || osloDate(event.aimed) === osloDate(row.aimed_at)),
    ({ row, gap }, others) => gap <= MOVED_BY && others.every(({ actual_at = Infinity }) => row.aimed_at <= actual_at),
  ];
  for (const fits of tests)
    for (const pair of pairs) {
      const others = claims.get(pair.event) ?? [];
      if (placed.has(pair.row) || !fits(pair, others)) continue;
      claims.set(pair.event, [...others, pair.row]);
      placed.add(pair.row);
    }
  return claims;
}

/**
 * A row whose leg has its other end at an airport off the plan is not of the planned leg. Such rows are let go, to become an extra flight,
 * and each stands for a cancellation of its event.
 */
export function releaseRerouted(planned: readonly LiveJourney[], claims: Claims, rows: readonly FlightRow[]): void {
  const claimed = new Set([...claims.values()].flat());
  const flying = rows.filter(
    ({ is_cancelled, status, subject }) => !is_cancelled && status !== 'gone' && legIdIn(subject),
  );
  for (const journey of planned)
    for (const { call, kind, event } of sidesOf(journey)) {
      const way = kind === 'departure' ? 1 : -1;
      const isRerouted = (row: FlightRow): boolean => {
        const partners = flying.filter((other) => {
          const flown = way * (other.aimed_at - row.aimed_at);
          return (
            other.kind !== kind && legIdIn(other.subject) === legIdIn(row.subject) && flown > 0 && flown < 12 * HOUR
          );
        });
        const next = journey.calls[call.position - 1 + way]?.code;
        return (
          flying.includes(row) &&
          partners.length > 0 &&
          partners.every((other) => !claimed.has(other) && other.stop_ref !== next)
        );
      };
      const asCancelled = (row: FlightRow): FlightRow => ({
        ...row,
        is_cancelled: true,
        expected_at: undefined,
        actual_at: undefined,
      });
      claims.set(
        event,
        (claims.get(event) ?? []).map((row) => (isRerouted(row) ? asCancelled(row) : row)),
      );
    }
}

/** The latest row of each leg that is listed for an event. There are two where a flight skips a stop: the leg that flies, which comes first, and the one that does not. */
function standing(rows: readonly FlightRow[] = []): FlightRow[] {
  const listed = rows.filter(({ status }) => status !== 'gone').sort((a, b) => b.number - a.number);
  return [...groupBy(listed, ({ subject }) => legIdIn(subject)).values()]
    .map(([latest]) => latest as FlightRow)
    .sort((a, b) => Number(a.is_cancelled ?? 0) - Number(b.is_cancelled ?? 0));
}

type RowsOf = (event: LiveEvent | null) => FlightRow[];

/** A leg that flies goes past them, as its id shows, or the stops that only its cancelled twin has. */
function skippedStops({ calls }: LiveJourney, rowsOf: RowsOf): Set<LiveCall> {
  const flying = (event: LiveEvent | null): FlightRow | undefined =>
    rowsOf(event).find(({ is_cancelled }) => !is_cancelled);
  const skipped = calls.flatMap((call, index) => {
    const [row, twin] = [flying(call.arrival), rowsOf(call.arrival).find(({ is_cancelled }) => is_cancelled)];
    if (!row) return [];
    const earlier = calls.slice(0, index);
    const id = legIdIn(row.subject);
    const start = earlier.findLastIndex(({ departure }) => id && legIdIn(flying(departure)?.subject ?? '') === id);
    const dropped = twin?.route?.filter((code) => row.route?.includes(code) === false) ?? [];
    return earlier.filter(
      ({ code }, place) => place > 0 && ((start >= 0 && place > start) || dropped.includes(code ?? '')),
    );
  });
  return new Set(skipped.filter((call) => eventsOf({ calls: [call] }).every((event) => !flying(event)?.actual_at)));
}

export function takeNews(event: LiveEvent, row: FlightRow): void {
  event.predicted = row.expected_at ?? null;
  event.actual = row.actual_at ?? null;
  event.platform = row.platform ?? null;
  event.observedAt = row.observed_at;
}

/** Gives a copy of a planned flight the news of its rows. Either of a leg's two rows cancels it, and so does the plan until a later row says otherwise. */
export function applyClaims(journey: LiveJourney, claims: Claims): void {
  const rowsOf: RowsOf = (event) => standing(event ? claims.get(event) : []);
  const skipped = skippedStops(journey, rowsOf);
  const sides = sidesOf(journey);
  let shift = 0;
  for (const { event } of sides) {
    const [row] = rowsOf(event);
    if (row) takeNews(event, row);
    shift = row ? row.aimed_at - event.aimed : shift;
    event.scheduled = shift === 0 ? null : event.aimed + shift;
  }
  // No delay is carried to a stop that the flight's last departure does not name.
  let route: string[] | undefined;
  for (const { call, kind, event } of sides.filter((side) => !skipped.has(side.call))) {
    const [row] = rowsOf(event);
    if (kind === 'departure') route = row?.route ?? route;
    else event.hasNoData = route?.includes(call.code ?? '') === false;
    event.hasNoData ||= kind === 'departure' && route?.includes(journey.calls[call.position]?.code ?? '') === false;
  }
  const ends = sides.filter(({ call }) => !skipped.has(call));
  for (let index = 0; index < ends.length; index += 2) {
    const leg: Side[] = ends.slice(index, index + 2);
    const rows = leg.flatMap(({ event }) => rowsOf(event).slice(0, 1));
    const isRevived = rows.some(({ observed_at }) => observed_at >= (journey.recordedAt ?? 0));
    for (const { event } of leg)
      event.isSkipped = rows.some(({ is_cancelled }) => is_cancelled) || (event.isSkipped && !isRevived);
  }
  for (const event of eventsOf({ calls: [...skipped] })) event.isSkipped = true;
  const rows = sides.flatMap(({ event }) => claims.get(event) ?? []);
  journey.isListed = rows.some(({ status }) => status !== 'gone');
  if (rows.length === 0) return;
  journey.source = 'avinor';
  journey.recordedAt = Math.max(journey.recordedAt ?? 0, ...rows.map(({ observed_at }) => observed_at));
}
