// What the rows of one update, from SIRI or GTFS-realtime, do to a journey.
// An update is the rows of the real-time log that one response has of one journey. Each is about the journey as a whole
// or about one event, which is an arrival or a departure.
import { MINUTE } from '../../base/dates.js';
import { eventsOf, type LiveCall, type LiveEvent, type LiveJourney, timeOf } from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';

/** A call that a feed drops was passed if it was expected within this time. Otherwise its estimate is withdrawn. */
const PASSED_WITHIN = 3 * MINUTE;

export const SKIPPED_BY_JOURNEY = { isSkipped: true, isSkippedByJourney: true } as const satisfies Partial<LiveEvent>;

/** The rows that one response has of one journey. */
export type Update = [LogRow, ...LogRow[]];

/** Whether an update takes back the calls that it lacks, going by its row about the journey. */
export const replacesLastUpdate = ({ is_complete, source }: LogRow): boolean => is_complete || source === 'gtfs-rt';

/** A time that a row names, by which its journey and call can be told from others. */
export const timeIn = (row: LogRow): number | undefined => row.aimed_at ?? row.actual_at ?? row.expected_at;

/** The scheduled time that a row gives, or else the one that follows from its time and its delay. */
export function scheduleIn(row?: LogRow): number | undefined {
  const time = row?.actual_at ?? row?.expected_at;
  return row?.aimed_at ?? (time && time - 1000 * (row?.delay ?? 0));
}

/** Tells whether an event of a journey was over at an instant, so that a source has reason to drop it. */
export function pastAt(journey: LiveJourney, at: number): (event: LiveEvent) => boolean {
  const hadStarted = eventsOf(journey).some((event) => timeOf(event) <= at);
  return (event) => event.isPassed || timeOf(event) <= at + (hadStarted ? PASSED_WITHIN : 0);
}

/**
 * A trip update replaces the last one, so the old estimates are dropped. Those of the calls that are past, and that the
 * new update no longer lists, stay: no more will be known of them. `firstListed` is the position that it starts at.
 */
function forgetLastUpdate(journey: LiveJourney, at: number, firstListed: number, inDoubt: LiveCall[]): void {
  const events = eventsOf(journey);
  const hadStarted = events.some((event) => timeOf(event) <= at);
  const isOverAndOff = hadStarted && firstListed === Infinity && events.every(({ isCancelled }) => isCancelled);
  const isOver = pastAt(journey, at);
  for (const call of journey.calls)
    for (const event of eventsOf({ calls: [call] })) {
      // A visit that the update may still list has not been passed just because its old estimate has.
      const isPast = call.position < firstListed && (inDoubt.includes(call) ? event.isPassed : isOver(event));
      event.isPassed = isPast && event.expected !== null;
      event.predicted = isPast ? event.expected : null;
      event.isSkipped &&= isPast || isOverAndOff;
      event.hasNoData &&= isPast;
      if (!isPast) Object.assign(call, { assignedStop: null, isMovedByJourney: null, boarding: null, alighting: null });
    }
}

/** Applies the row that is about the journey as a whole. `inDoubt` has the visits that its update may or may not list. */
export function applyToJourney(
  journey: LiveJourney,
  row: LogRow,
  firstListed = Infinity,
  inDoubt: LiveCall[] = [],
): void {
  const events = eventsOf(journey);
  const isGone = row.status === 'gone';
  const isWithdrawn = isGone && journey.isExtra && events.every((event) => timeOf(event) > row.observed_at);
  if (row.is_cancelled || isWithdrawn) {
    for (const event of events)
      Object.assign(event, SKIPPED_BY_JOURNEY, { predicted: event.expected ?? event.predicted });
    return;
  }
  const isReinstated = !isGone && events.every(({ isSkipped }) => isSkipped);
  if (isReinstated) for (const event of events) Object.assign(event, { isSkipped: false, isCancelled: false });
  // The source may have changed such a visit's estimate, so the old one cannot stand.
  for (const event of eventsOf({ calls: inDoubt })) if (!event.isPassed) event.predicted = null;
  if (row.source !== 'gtfs-rt') return;
  forgetLastUpdate(journey, row.observed_at, firstListed, inDoubt);
  // The trip's own delay holds from where it is, up to the first call that has an update of its own.
  // Without one, nothing is known there: the delay of a call that is past is not carried on.
  const unlisted = eventsOf({ calls: journey.calls.filter(({ position }) => position < firstListed) });
  const next = unlisted[unlisted.findLastIndex(({ isPassed, actual }) => isPassed || actual !== null) + 1];
  if (!next) return;
  next.hasNoData = row.delay === undefined;
  next.predicted = row.delay === undefined ? null : next.aimed + 1000 * row.delay;
}

/** A row's estimate for an event, which it gives as a time or as a delay. */
function estimateIn({ expected_at, delay }: LogRow, { aimed }: LiveEvent): number | undefined {
  return expected_at ?? (delay === undefined ? undefined : aimed + 1000 * delay);
}

/** SIRI's delay of a vehicle is put on its monitored call. It does not say whether that call is served, or where. */
export const isOnlyDelay = ({ source, is_cancelled }: LogRow): boolean =>
  source === 'siri' && is_cancelled === undefined;

export function applyToEvent(event: LiveEvent, row: LogRow, speaksForJourney: boolean): void {
  const hasNoData = row.status === 'no_data';
  const predicted = hasNoData ? undefined : estimateIn(row, event);
  // A feed may let an estimate pass and then give a later one. What was taken for the actual time was then not.
  const isStillThere = !row.actual_at && (predicted ?? 0) > row.observed_at;
  Object.assign(event, {
    scheduled: hasNoData || row.aimed_at === event.aimed ? null : (row.aimed_at ?? null),
    predicted: predicted ?? (row.is_cancelled ? (event.expected ?? event.predicted) : null),
    actual: row.actual_at ?? (isStillThere ? null : event.actual),
    hasNoData,
    isPassed: row.status === 'passed',
    observedAt: row.observed_at,
  } satisfies Partial<LiveEvent>);
  if (isOnlyDelay(row)) return;
  const isCancelled = row.is_cancelled === true;
  // A stop's or a vehicle's report takes back only a cancellation that such a report has made.
  event.isSkippedByJourney = speaksForJourney ? isCancelled : event.isSkipped && event.isSkippedByJourney;
  event.isSkipped = isCancelled || event.isSkippedByJourney === true;
}

/** A vehicle that is late to its first stop leaves it late, unless the source says when it leaves. */
export function applyToFirstStop({ departure }: LiveCall, row: LogRow): void {
  if (!departure || departure.observedAt !== null || row.status === 'no_data') return;
  const time = estimateIn(row, departure);
  departure.predicted = time === undefined ? null : Math.max(departure.aimed, time);
}
