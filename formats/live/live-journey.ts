import { HOUR } from '../../base/dates.js';

/** An arrival or a departure, and all that is known of it. Instants are milliseconds. */
export interface LiveEvent {
  /** The timetable's time or, for an extra journey, the source's. */
  aimed: number;

  // What a source says.
  /** Its own scheduled time, if that is another. */
  scheduled: number | null;
  /** Its last estimate, which a cancellation leaves. */
  predicted: number | null;
  actual: number | null;
  isSkipped: boolean;
  /** Set where it says that it knows nothing, from here on. */
  hasNoData: boolean;
  /** Set if the vehicle has gone on, so that the estimate was the last. */
  isPassed: boolean;
  platform: string | null;
  observedAt: number | null;

  // What follows from that.
  /** Null if it is unknown, cancelled or has happened. */
  expected: number | null;
  isCancelled: boolean;
  /** Set if the source's time cannot be squared with its other times. */
  isContradictory: boolean;
}

export interface LiveStop {
  stopId: string;
  quayId: string | null;
  code: string | null;
  name: string;
  platformCode: string | null;
  /** Its id in GTFS or NeTEx input, and in our GTFS. */
  sourceStop: string | null;
  gtfsStop: string;
}

export interface LiveCall extends LiveStop {
  position: number;
  /** Its stop_sequence in GTFS input, and in our GTFS. */
  sourceSequence: number;
  gtfsSequence: number;
  sign: string | null;
  canBoard: boolean;
  /** Absent at the first stop, and where an extra flight has no time. */
  arrival: LiveEvent | null;
  /** Absent at the last, likewise. */
  departure: LiveEvent | null;
}

export interface LiveLine {
  lineId: string;
  lineName: string;
  lineCode: string | null;
  operatorId: string;
  operator: string;
  mode: string;
  gtfsRoute: string;
}

/** A dated journey as it stands. */
export interface LiveJourney extends LiveLine {
  id: string;
  date: string;
  code: string | null;
  timeZone: string;
  /** Its trip in our GTFS, with its start if that has frequencies. */
  gtfsTrip: string;
  gtfsStart: string | null;
  /** Whether those are only headways, and no exact times. */
  isHeadway: boolean;
  /** Whether the timetable lacks it. */
  isExtra: boolean;
  /** Whether it is an extra flight to or from an airport that is not listed. */
  isAbroad: boolean;
  /** False for an extra journey whose aimed times are only its first estimates. */
  hasSchedule: boolean;
  /** The names of the airports that a flight goes on to after its last call. */
  beyond: string[];
  source: string | null;
  /** False before a source lists it, and once that has stopped. */
  isListed: boolean;
  /** When something new was last known of it; null if nothing is. */
  recordedAt: number | null;
  calls: LiveCall[];
}

export const KINDS = ['arrival', 'departure'] as const;

export interface Side {
  call: LiveCall;
  kind: (typeof KINDS)[number];
  event: LiveEvent;
}

export const eventAt = (aimed: number): LiveEvent => ({
  aimed,
  scheduled: null,
  predicted: null,
  actual: null,
  isSkipped: false,
  hasNoData: false,
  isPassed: false,
  platform: null,
  observedAt: null,
  expected: null,
  isCancelled: false,
  isContradictory: false,
});

export function sidesOf({ calls }: Pick<LiveJourney, 'calls'>): Side[] {
  const sides: Side[] = [];
  for (const call of calls) for (const kind of KINDS) if (call[kind]) sides.push({ call, kind, event: call[kind] });
  return sides;
}

export const eventsOf = (journey: Pick<LiveJourney, 'calls'>): LiveEvent[] =>
  sidesOf(journey).map(({ event }) => event);

export const keyOf = ({ id, date }: { id: string; date: string }): string => `${date} ${id}`;

/** An event that is retimed by more than this has been moved, and is no longer held to its first time. */
export const MOVED_BY = 3 * HOUR;

/** The time that it is shown at, and that its delay is counted from. */
export const plannedTime = ({ aimed, scheduled }: LiveEvent): number =>
  scheduled !== null && Math.abs(scheduled - aimed) > MOVED_BY ? scheduled : aimed;

export const knownTime = ({ actual, expected }: LiveEvent): number | null => actual ?? expected;

/** When it happens or, if it is cancelled, last would have. */
export const timeOf = (event: LiveEvent): number =>
  knownTime(event) ?? event.predicted ?? event.scheduled ?? event.aimed;

export const isCancelled = (journey: LiveJourney): boolean => eventsOf(journey).every((event) => event.isCancelled);

export const isSkipped = ({ arrival, departure }: LiveCall): boolean =>
  (arrival ?? departure) !== null && (arrival?.isCancelled ?? true) && (departure?.isCancelled ?? true);

/** The runs of calls that can be travelled without a break. There are several if a leg in the middle is cancelled. One call is none, unless it has been made. */
export function stretchesOf({ calls }: LiveJourney): LiveCall[][] {
  const stretches: LiveCall[][] = [];
  for (const call of calls.filter((each) => !isSkipped(each))) {
    const last = stretches.at(-1);
    if (last && !last.at(-1)?.departure?.isCancelled && !call.arrival?.isCancelled) last.push(call);
    else stretches.push([call]);
  }
  return stretches.filter(
    (stretch) => stretch.length > 1 || eventsOf({ calls: stretch }).some(({ actual }) => actual !== null),
  );
}

/** A time for each event, with none running backwards, since a planner refuses an update otherwise. One that is not known is as near its aimed time as it can be. */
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
