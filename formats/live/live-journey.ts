// A journey on one date, with all that the real-time sources have said of it. A journey has a call at each stop, and a
// call has up to two events: its arrival and its departure.
// An event has several times, all in epoch milliseconds. `aimed` is the timetable's, `scheduled` is the source's own if
// that differs, and `predicted` is the source's last estimate. `expected` is the estimate that we work out from those,
// and `actual` is when it happened. schemas/live-state.sql explains the other fields.
import { HOUR } from '../../base/dates.js';
import type { TableRow } from '../../base/sql-files.js';

/** An arrival or a departure. */
export type LiveEvent = TableRow<'live_event'>;

export interface LiveCall extends Omit<TableRow<'live_call'>, 'arrival' | 'departure'> {
  arrival: LiveEvent | null;
  departure: LiveEvent | null;
}

export interface LiveJourney extends Omit<TableRow<'state_rows'>, 'calls'> {
  calls: LiveCall[];
}

/** The fields of a call that describe its stop. */
export type LiveStop = TableRow<'live_stop'>;

/** The fields of a journey that describe its line. */
export type LiveLine = Pick<
  LiveJourney,
  'lineId' | 'lineName' | 'lineCode' | 'operatorId' | 'operator' | 'mode' | 'gtfsRoute'
>;

export const KINDS = ['arrival', 'departure'] as const;

/** An event together with its call. A call has two sides: its arrival and its departure. */
export interface Side {
  call: LiveCall;
  kind: (typeof KINDS)[number];
  event: LiveEvent;
}

/** An event of which only the aimed time is known. */
export const eventAt = (aimed: number): LiveEvent => ({
  aimed,
  scheduled: null,
  predicted: null,
  actual: null,
  isSkipped: false,
  isSkippedByJourney: null,
  hasNoData: false,
  isPassed: false,
  platform: null,
  observedAt: null,
  expected: null,
  isCancelled: false,
  isContradictory: false,
});

export const cancelledEvent = (event: LiveEvent | null): LiveEvent | null =>
  event && { ...event, isSkipped: true, isCancelled: true, expected: null, actual: null, isPassed: false };

/** The fields of a call that no source has changed. */
export const UNCHANGED = {
  boarding: null,
  alighting: null,
  assignedStop: null,
  isMovedByJourney: null,
  isAdded: null,
  plannedPosition: null,
} as const satisfies Partial<LiveCall>;

/** What a source has said of a call's quay, and of who may get on and off. */
export const changesTo = ({ assignedStop, isMovedByJourney, boarding, alighting }: LiveCall): Partial<LiveCall> => ({
  assignedStop,
  isMovedByJourney,
  boarding,
  alighting,
});

/** The stop at which the vehicle really calls. */
export const servedStop = (call: LiveCall): LiveStop => call.assignedStop ?? call;

export const hasExtraCall = ({ calls }: LiveJourney): boolean => calls.some(({ isAdded }) => isAdded);

/** Whether a call's aimed times are a schedule, from which a delay can be told. An added call was never planned. */
export const isScheduled = ({ hasSchedule }: LiveJourney, { isAdded }: LiveCall): boolean => hasSchedule && !isAdded;

/** A call's stop_sequence in our GTFS-realtime. An added call has none in the timetable, so all are then counted anew. */
export const streamedSequence = (journey: LiveJourney, call: LiveCall): number =>
  hasExtraCall(journey) ? call.position : call.gtfsSequence;

/** Some of a journey's calls as a journey of their own: counted from 1, with no first arrival and no last departure. */
export const withOwnEnds = (calls: readonly LiveCall[]): LiveCall[] =>
  calls.map((call, index) => ({
    ...call,
    position: index + 1,
    arrival: index > 0 ? call.arrival : null,
    departure: index < calls.length - 1 ? call.departure : null,
  }));

/** A journey's arrivals and departures, in the order of travel. */
export function sidesOf({ calls }: Pick<LiveJourney, 'calls'>): Side[] {
  const sides: Side[] = [];
  for (const call of calls) for (const kind of KINDS) if (call[kind]) sides.push({ call, kind, event: call[kind] });
  return sides;
}

export const eventsOf = (journey: Pick<LiveJourney, 'calls'>): LiveEvent[] =>
  sidesOf(journey).map(({ event }) => event);

export const keyOf = ({ id, date }: { id: string; date: string }): string => `${date} ${id}`;

/** An event that is retimed by more than this counts as moved: its delay is then measured from its new time. */
export const MOVED_BY = 3 * HOUR;

/** The time that a board shows for an event, and that its delay is measured from. */
export const plannedTime = ({ aimed, scheduled }: LiveEvent): number =>
  scheduled !== null && Math.abs(scheduled - aimed) > MOVED_BY ? scheduled : aimed;

export const knownTime = ({ actual, expected }: LiveEvent): number | null => actual ?? expected;

/** When an event happens or, if it is cancelled, when it was last expected to. */
export const timeOf = (event: LiveEvent): number =>
  knownTime(event) ?? event.predicted ?? event.scheduled ?? event.aimed;

export const isCancelled = (journey: LiveJourney): boolean => eventsOf(journey).every((event) => event.isCancelled);

/** Where a flight's departure leads, as long as Avinor is the last source to have spoken of it. */
export const onwardOf = ({ source }: LiveJourney, { onward }: LiveCall): string[] =>
  (source === 'avinor' ? onward : null) ?? [];

/** Whether the vehicle neither arrives at a call's stop nor leaves from it. */
export const isSkipped = ({ arrival, departure }: LiveCall): boolean =>
  (arrival ?? departure) !== null && (arrival?.isCancelled ?? true) && (departure?.isCancelled ?? true);

/**
 * The runs of calls that can be travelled without a break. A-B-C-D with its leg B-C cancelled has A-B and C-D.
 * A single call is no stretch, unless the vehicle has been there.
 */
export function stretchesOf({ calls }: LiveJourney): LiveCall[][] {
  const stretches: LiveCall[][] = [];
  for (const call of calls.filter((each) => !isSkipped(each))) {
    const last = stretches.at(-1);
    const isCutOff = last?.at(-1)?.departure?.isCancelled || call.arrival?.isCancelled;
    if (last && !isCutOff) last.push(call);
    else stretches.push([call]);
  }
  return stretches.filter(
    (stretch) => stretch.length > 1 || eventsOf({ calls: stretch }).some(({ actual }) => actual !== null),
  );
}

/** The last call that can be reached from a call. From one that is cancelled, it is where the journey would have gone. */
export const endFrom = (journey: LiveJourney, call: LiveCall): LiveCall | undefined =>
  (stretchesOf(journey).find((stretch) => stretch.length > 1 && stretch.includes(call)) ?? journey.calls).at(-1);

/** The destination that is shown at a call: its sign, unless the vehicle ends before the journey's last stop. */
export function signAt(journey: LiveJourney, call: LiveCall): string | undefined {
  const last = journey.calls.at(-1);
  const end = endFrom(journey, call);
  if (end !== last) return end?.name;
  // The last call has no sign of its own.
  return (call === last ? journey.calls.at(-2) : call)?.sign ?? last?.name;
}

/**
 * A time for each event, with none running backwards, since a journey planner refuses such an update.
 * An event whose time is not known gets the time nearest to its aimed one that fits between its neighbours.
 */
export function timesInOrder(journey: LiveJourney): Map<LiveEvent, number> {
  const events = eventsOf(journey);
  const nextKnown: number[] = [];
  for (let index = events.length - 1; index >= 0; index--)
    nextKnown[index] = knownTime(events[index] as LiveEvent) ?? nextKnown[index + 1] ?? Infinity;
  let earliest = 0;
  return new Map(
    events.map((event, index) => {
      earliest = Math.max(earliest, knownTime(event) ?? Math.min(event.aimed, nextKnown[index] ?? Infinity));
      return [event, earliest];
    }),
  );
}
