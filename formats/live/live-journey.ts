/** An arrival or a departure. Instants are milliseconds. */
export interface LiveEvent {
  aimed: number;
  expected: number | null;
  actual: number | null;
  isCancelled: boolean;
  platform: string | null;
}

export interface LiveCall {
  position: number;
  stopId: string;
  quayId: string | null;
  code: string | null;
  name: string;
  /** Absent at the first stop. */
  arrival: LiveEvent | null;
  /** Absent at the last. */
  departure: LiveEvent | null;
}

/** A dated journey as it stands. */
export interface LiveJourney {
  id: string;
  date: string;
  code: string | null;
  lineId: string;
  lineName: string;
  operatorId: string;
  operator: string;
  mode: string;
  /** When a source last said something new of it; null if none ever has. */
  recordedAt: number | null;
  calls: LiveCall[];
}

export const eventsOf = ({ calls }: LiveJourney): LiveEvent[] =>
  calls.flatMap(({ arrival, departure }) => [arrival ?? [], departure ?? []].flat());
export const timeOf = ({ actual, expected, aimed }: LiveEvent): number => actual ?? expected ?? aimed;
export const isCancelled = (journey: LiveJourney): boolean => eventsOf(journey).every((event) => event.isCancelled);
export const isSkipped = ({ arrival, departure }: LiveCall): boolean =>
  (arrival?.isCancelled ?? true) && (departure?.isCancelled ?? true);

/**
 * Gives every event of a monitored journey a time, with none running backwards: a journey planner refuses an update otherwise.
 * A delay is carried on to the events that have no news of their own. Nothing is assumed to leave early.
 */
export function withEstimates(journey: LiveJourney): LiveJourney {
  if (journey.recordedAt === null) return journey;
  const estimated = structuredClone(journey);
  const events = eventsOf(estimated);
  let [delay, earliest] = [0, 0];
  for (const [index, event] of events.entries()) {
    // An estimate that leaves no time since the event before is older than that event's news.
    const isOvertaken = event.expected !== null && event.expected <= earliest && index % 2 === 1;
    const own = event.actual ?? (isOvertaken ? null : event.expected);
    const latest = events.slice(index + 1).find(({ actual }) => actual !== null)?.actual ?? Number.POSITIVE_INFINITY;
    const time = Math.max(earliest, Math.min(own ?? event.aimed + delay, event.actual ?? latest));
    event[event.actual === null ? 'expected' : 'actual'] = time;
    [delay, earliest] = [Math.max(0, time - event.aimed), time];
  }
  return estimated;
}
