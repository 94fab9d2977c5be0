// Avinor's rows name a flight number, an airport and a time, and no journey. This file finds the planned event (an
// arrival or a departure) that each row is about. The row is then said to claim that event.
// A row whose status is `gone` is one that Avinor has stopped listing.
import { HOUR } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { type LiveEvent, type LiveJourney, MOVED_BY, sidesOf } from '../../formats/live/live-journey.js';
import { legIdIn } from '../../formats/live/observation.js';
import type { Catalog } from '../plan/catalog.js';
import type { FlightRow } from './flight-rows.js';

/** The rows that are about each event. */
export type Claims = Map<LiveEvent, FlightRow[]>;

/**
 * Of an event's rows, the latest of each leg that is still listed. There are two where a flight skips a stop: first the
 * leg that flies, and then the cancelled leg that it replaces.
 */
export function standingRows(event: LiveEvent | null, claims: Claims): FlightRow[] {
  const rows = (event && claims.get(event)) ?? [];
  const listed = rows.filter(({ status }) => status !== 'gone').sort((a, b) => b.number - a.number);
  return [...groupBy(listed, ({ subject }) => legIdIn(subject)).values()]
    .map(([latest]) => latest as FlightRow)
    .sort((a, b) => Number(a.is_cancelled ?? 0) - Number(b.is_cancelled ?? 0));
}

/** Whether Avinor has listed an event, and no longer does. */
export function isGone(event: LiveEvent, claims: Claims): boolean {
  const rows = claims.get(event) ?? [];
  return rows.length > 0 && rows.every(({ status }) => status === 'gone');
}

/** A row, and an event at its airport that it may be about. */
interface Candidate {
  row: FlightRow;
  event: LiveEvent;
  /** How far apart their times are. It is -1, and so best of all, if the row had the event's time when first listed. */
  gap: number;
  /** Whether both are cancelled, or neither is. */
  isAlike: boolean;
}

/** The candidates within a day, best first. */
function candidatesOf(planned: readonly LiveJourney[], rows: readonly FlightRow[]): Candidate[] {
  const sides = groupBy(planned.flatMap(sidesOf), ({ call, kind }) => `${call.code} ${kind}`);
  const candidates: Candidate[] = [];
  for (const row of rows)
    for (const { event } of sides.get(`${row.stop_ref} ${row.kind}`) ?? []) {
      const gap = event.aimed === row.firstAimed ? -1 : Math.abs(event.aimed - row.aimed_at);
      if (gap < 24 * HOUR) candidates.push({ row, event, gap, isAlike: event.isSkipped === Boolean(row.is_cancelled) });
    }
  return candidates.sort((a, b) => a.gap - b.gap || Number(b.isAlike) - Number(a.isAlike));
}

/** Whether a row may claim an event, which `others` have already claimed. */
type Rule = (candidate: Candidate, others: FlightRow[]) => boolean;

/** Finds the planned event of each row of one flight number. Each rule gets the rows that the ones before it left. */
export function claimsOf(planned: readonly LiveJourney[], rows: readonly FlightRow[], catalog: Catalog): Claims {
  // The exact time tells apart the two ends of a round trip, and the days around midnight.
  const hasExactTime: Rule = ({ gap }) => gap <= 0;
  // A retimed row takes the nearest event that is free, on its own day or within 12 hours.
  const isNearAndFree: Rule = ({ row, event, gap }, others) =>
    row.status !== 'gone' &&
    others.every(({ aimed_at, status }) => aimed_at === row.aimed_at || status === 'gone') &&
    (gap <= 12 * HOUR || catalog.dateAt(event.aimed) === catalog.dateAt(row.aimed_at));
  // Or else it shares an event within three hours, unless that had already happened.
  const canShare: Rule = ({ row, gap }, others) =>
    gap <= MOVED_BY && others.every(({ actual_at = Infinity }) => row.aimed_at <= actual_at);

  const candidates = candidatesOf(planned, rows);
  const claims: Claims = new Map();
  const placed = new Set<FlightRow>();
  for (const mayClaim of [hasExactTime, isNearAndFree, canShare])
    for (const candidate of candidates) {
      const others = claims.get(candidate.event) ?? [];
      if (placed.has(candidate.row) || !mayClaim(candidate, others)) continue;
      claims.set(candidate.event, [...others, candidate.row]);
      placed.add(candidate.row);
    }
  return claims;
}

const asCancelled = (row: FlightRow): FlightRow => ({
  ...row,
  is_cancelled: true,
  expected_at: undefined,
  actual_at: undefined,
});

/**
 * A leg that is planned from BOO to LKN may fly to SVJ instead. Its departure row has then claimed the planned
 * departure, while its arrival row has claimed nothing. Such a claim is replaced by a cancellation, which frees the row
 * to become part of an extra flight.
 */
export function releaseRerouted(planned: readonly LiveJourney[], claims: Claims, rows: readonly FlightRow[]): void {
  const claimed = new Set([...claims.values()].flat());
  const flying = rows.filter(
    ({ is_cancelled, status, subject }) => !is_cancelled && status !== 'gone' && legIdIn(subject),
  );
  for (const journey of planned)
    for (const { call, kind, event } of sidesOf(journey)) {
      /** The leg's other end is the next call after a departure, and the one before an arrival. */
      const step = kind === 'departure' ? 1 : -1;
      const plannedOtherEnd = journey.calls[call.position - 1 + step]?.code;
      const isRerouted = (row: FlightRow): boolean => {
        const otherEnds = flying.filter((other) => {
          const flown = step * (other.aimed_at - row.aimed_at);
          const isSameLeg = legIdIn(other.subject) === legIdIn(row.subject);
          return other.kind !== kind && isSameLeg && flown > 0 && flown < 12 * HOUR;
        });
        return (
          flying.includes(row) &&
          otherEnds.length > 0 &&
          otherEnds.every((other) => !claimed.has(other) && other.stop_ref !== plannedOtherEnd)
        );
      };
      const remaining = (claims.get(event) ?? []).map((row) => (isRerouted(row) ? asCancelled(row) : row));
      claims.set(event, remaining);
    }
}
