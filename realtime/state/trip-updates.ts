// What the rows of one update, from SIRI or GTFS-realtime, do to a journey.
import { MINUTE } from '../../base/dates.js';
import { eventsOf, type LiveCall, type LiveEvent, type LiveJourney, timeOf } from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';
import type { Catalog } from '../plan/catalog.js';

/** A call that a feed drops was passed if it was expected within this time. Otherwise its estimate is withdrawn. */
const PASSED_WITHIN = 3 * MINUTE;

export const timeIn = (row: LogRow): number | undefined => row.aimed_at ?? row.actual_at ?? row.expected_at;

export interface Found {
  call?: LiveCall;
  isContradictory: boolean;
}

/** A row's call. Where its stop and its sequence number disagree, the stop decides; another quay of the station is the same stop. */
export function callOf(journey: LiveJourney, row: LogRow, catalog: Catalog): Found {
  const { stop_ref, stop_sequence, kind } = row;
  const isNumbered = (call: LiveCall): boolean =>
    stop_sequence ===
    (row.source === 'siri'
      ? call.position
      : row.journey_ref === journey.gtfsTrip
        ? call.gtfsSequence
        : call.sourceSequence);
  const eventIn = (call: LiveCall): LiveEvent | null => (kind === 'arrival' ? call.arrival : call.departure);
  if (stop_ref === undefined) return { call: journey.calls.find(isNumbered), isContradictory: false };

  const place = catalog.stop(stop_ref);
  const named = journey.calls.filter(
    (call) =>
      [call.stopId, call.quayId, call.sourceStop, call.gtfsStop, call.code].includes(stop_ref) ||
      call.stopId === place?.stopId,
  );
  const there =
    named.length > 0
      ? named
      : journey.calls.filter((call) => place && catalog.stop(call.stopId)?.stationId === place.stationId);
  if (there.length === 0) {
    // SIRI's number may count the visits at a stop, so it needs the aimed time beside it.
    const call = journey.calls.find(
      (each) => isNumbered(each) && (row.source !== 'siri' || eventIn(each)?.aimed === row.aimed_at),
    );
    return place ? { isContradictory: true } : { call, isContradictory: false };
  }
  const gap = (call: LiveCall): number =>
    Math.abs((eventIn(call)?.aimed ?? Infinity) - (timeIn(row) ?? row.observed_at));
  const call = there.find(isNumbered) ?? there.reduce((best, other) => (gap(other) < gap(best) ? other : best));
  return {
    call,
    isContradictory: row.source === 'gtfs-rt' && stop_sequence !== undefined && !journey.isExtra && !isNumbered(call),
  };
}

/** A trip update replaces the last. What that said of the calls before `firstListed` stays if they are past, as all that will be known of them. */
function forgetLastUpdate(journey: LiveJourney, at: number, firstListed: number): void {
  const events = eventsOf(journey);
  const hadStarted = events.some((event) => timeOf(event) <= at);
  const isOverAndOff = hadStarted && firstListed === Infinity && events.every(({ isCancelled }) => isCancelled);
  for (const call of journey.calls)
    for (const event of eventsOf({ calls: [call] })) {
      const isPast =
        call.position < firstListed && (event.isPassed || timeOf(event) <= at + (hadStarted ? PASSED_WITHIN : 0));
      event.isPassed = isPast && event.expected !== null;
      event.predicted = isPast ? event.expected : null;
      event.isSkipped &&= isPast || isOverAndOff;
      event.hasNoData &&= isPast;
    }
}

/** Applies the row that is about the journey as a whole. */
export function applyToJourney(journey: LiveJourney, row: LogRow, firstListed = Infinity): void {
  const events = eventsOf(journey);
  const isGone = row.status === 'gone';
  if (row.is_cancelled || (isGone && journey.isExtra && events.every((event) => timeOf(event) > row.observed_at))) {
    for (const event of events) Object.assign(event, { isSkipped: true, predicted: event.expected ?? event.predicted });
    return;
  }
  if (!isGone && events.every(({ isSkipped }) => isSkipped))
    for (const event of events) Object.assign(event, { isSkipped: false, isCancelled: false });
  if (row.source !== 'gtfs-rt') return;
  forgetLastUpdate(journey, row.observed_at, firstListed);
  // The trip's own delay holds from where it is, up to the first call that has an update of its own.
  // Without one, nothing is known there: the delay of a call that is past is not carried on.
  const unlisted = eventsOf({ calls: journey.calls.filter(({ position }) => position < firstListed) });
  const next = unlisted[unlisted.findLastIndex(({ isPassed, actual }) => isPassed || actual !== null) + 1];
  if (!next) return;
  next.hasNoData = row.delay === undefined;
  next.predicted = row.delay === undefined ? null : next.aimed + 1000 * row.delay;
}

export function applyToEvent(event: LiveEvent, row: LogRow): void {
  const hasNoData = row.status === 'no_data';
  const predicted = hasNoData
    ? undefined
    : (row.expected_at ?? (row.delay === undefined ? undefined : event.aimed + 1000 * row.delay));
  // A feed may let an estimate pass, and then put it later.
  const isStillThere = !row.actual_at && (predicted ?? 0) > row.observed_at;
  Object.assign(event, {
    scheduled: hasNoData || row.aimed_at === event.aimed ? null : (row.aimed_at ?? null),
    predicted: predicted ?? (row.is_cancelled ? (event.expected ?? event.predicted) : null),
    actual: row.actual_at ?? (isStillThere ? null : event.actual),
    isSkipped: row.is_cancelled === true,
    hasNoData,
    isPassed: row.status === 'passed',
    platform: row.platform ?? null,
    observedAt: row.observed_at,
  } satisfies Partial<LiveEvent>);
}

/** A vehicle that is late to its first stop leaves it late, unless the source says when it leaves. */
export function applyToFirstStop({ departure }: LiveCall, row: LogRow): void {
  if (!departure || departure.observedAt !== null || row.status === 'no_data') return;
  const time = row.expected_at ?? (row.delay === undefined ? undefined : departure.aimed + 1000 * row.delay);
  departure.predicted = time === undefined ? null : Math.max(departure.aimed, time);
}
