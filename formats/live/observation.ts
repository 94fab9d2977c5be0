// What every real-time source is read into: a response, which is a list of observations.
// The observations that say something new are appended to the log, which is the workspace's record of real time.
import type { TableRow } from '../../base/sql-files.js';

type StoredRow = Omit<TableRow<'observations.log'>, 'day'>;

/** The log's columns that hold an instant. */
type Instant = `${string}_at` | 'replaces';

/**
 * The columns of the log, which schemas/observations.sql explains.
 * An instant is milliseconds, and a null is absent.
 */
export type LogFields = {
  [Column in keyof StoredRow]?: Column extends Instant ? number : NonNullable<StoredRow[Column]>;
};

/** The columns that the recorder fills, and not the reader of a response. */
type AddedByRecorder = 'number' | 'observed_at' | 'received_at' | 'source' | 'feed' | 'digest' | 'replaces';

/** Whether travellers may get on or off, in the order of GTFS's pickup_type 0 to 3. */
export const ACCESS = ['open', 'closed', 'by_phone', 'on_request'] as const;

export type Access = (typeof ACCESS)[number];

/** What a source says of one thing at one moment. */
export interface Observation extends Omit<LogFields, AddedByRecorder> {
  /** Names that thing, in the same way in every response. */
  subject: string;
  kind: 'arrival' | 'departure' | 'journey' | 'position' | 'flight_plan';
  status?: 'no_data' | 'passed' | 'new_information' | 'gone';
  relationship?: 'added' | 'duplicated' | 'unscheduled';
  boarding?: Access;
  alighting?: Access;
  /** This is not stored, but a change in it makes the observation count as changed. */
  revision?: string;
  /** The subject of its journey, which is not stored either. When a journey has changed, all its parts are recorded. */
  partOf?: string;
}

/** How long a source stands by a position, and the names by which it may take that back. */
export interface Validity {
  until?: number;
  /** The id of this one report. */
  item?: string;
  /** The id of the vehicle, or of a group of vehicles. */
  monitored?: string;
}

/** Takes back the positions that it names, unless they were taken after the instant `at`. */
export interface Withdrawal extends Omit<Validity, 'until'> {
  journey?: string;
  at?: number;
}

export interface RealTimeResponse {
  source: 'avinor' | 'siri' | 'gtfs-rt' | 'vatsim';
  /** Its own timestamp. */
  at?: number;
  /** Which airport it is about, if it is Avinor's. */
  airport?: string;
  observations: Observation[];
  /** How many entities could not be read, and were passed. */
  bad: number;
  /** How many are of a kind that is not read, such as alerts. */
  unread: number;
  /** Set if it lists all that its feed has, so that what it lacks is gone. */
  isWhole?: boolean;
  /** The same, for vehicles. */
  hasAllVehicles?: boolean;
  /** By the subjects of its positions. These and the withdrawals say what is current, and are not logged. */
  validities?: Map<string, Validity>;
  withdrawals?: Withdrawal[];
}

export interface TimedResponse extends RealTimeResponse {
  at: number;
  /** Tells apart sources that each list their own journeys. */
  feed: string;
  /** By our clock. A saved response has none. */
  receivedAt?: number;
}

/**
 * The subject of one of Avinor's rows, such as "BOO departure WF810 123 at 2026-01-12T07:00:00.000Z". It has the
 * scheduled time, since a flight that leaves an airport twice in a day has the same id both times.
 */
export const timed = (row: string, aimed: number): string => `${row} at ${new Date(aimed).toISOString()}`;

/** Such a subject without its time. This part stays the same when the flight is retimed. */
export const untimed = (subject: string): string => subject.slice(0, subject.lastIndexOf(' at '));

/** The flight in such a subject (WF810 above), with any suffix. */
export const flightIdIn = (subject: string): string => subject.split(' ')[2] ?? '';

/** Avinor's id in such a subject (123 above), which a leg's departure and arrival share. */
export const legIdIn = (subject: string): string => subject.split(' ')[3] ?? '';

const MONITORED_AT = ' monitored at ';

/** The subject of a monitored call's event. It ends with a name for the call, which replaces any that it has. */
export const atCall = (subject: string, call = ''): string => `${subject.split(MONITORED_AT)[0]}${MONITORED_AT}${call}`;

/**
 * A loop's two visits to a stop have the same subject if neither has a number. Gives a function that is called with
 * each observation of a response in turn, and tells the later visit from the first, so that neither hides the other.
 */
export function visitCounter(): (observation: Observation) => Observation {
  const counts = new Map<string, number>();
  return (observation) => {
    const { subject, stop_sequence } = observation;
    if (stop_sequence !== undefined) return observation;
    const count = (counts.get(subject) ?? 0) + 1;
    counts.set(subject, count);
    return count === 1 ? observation : { ...observation, subject: `${subject} (${count})` };
  };
}

/**
 * A journey's observation (`whole`), followed by those of its calls. The journey counts as changed if its list of calls
 * has changed, or if `revision` has.
 */
export function withParts(whole: Observation, ofCalls: Observation[], revision?: unknown): Observation[] {
  const parts = ofCalls.map(visitCounter());
  return [
    { ...whole, revision: [revision, ...parts.map(({ subject }) => subject.slice(whole.subject.length))].join() },
    ...parts.map((part) => ({ ...part, partOf: whole.subject })),
  ];
}

const LATEST = Date.parse('2100-01-01');

/** Throws on a time that is unreadable or absurd, as when a source sends milliseconds for seconds. */
export function checkedInstant(instant: number): number {
  if (!(instant > 0 && instant < LATEST)) throw new Error('a time cannot be read');
  return instant;
}

/** A time without a zone is taken for UTC, never for the machine's. */
export function instantOf(text?: string | null): number | undefined {
  if (!text) return undefined;
  const isIso = /^\d{4}-\d\d-\d\dT/i.test(text);
  const hasZone = /(Z|[+-]\d\d:?\d\d)$/i.test(text);
  const withZone = hasZone ? text : `${text}Z`;
  return checkedInstant(isIso ? Date.parse(withZone) : Number.NaN);
}

/** 0,0 is what a vehicle without a fix sends. */
export function positionOf(latitude: number, longitude: number): Pick<Observation, 'latitude' | 'longitude'> {
  if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180)) throw new Error('a position cannot be read');
  return latitude === 0 && longitude === 0 ? {} : { latitude, longitude };
}

/** Adds the observations of one entity, such as a trip update or a pilot. If `read` throws, it is counted as bad. */
export function addEntity(response: RealTimeResponse, read: () => Observation[]): void {
  try {
    for (const observation of read()) response.observations.push(observation);
  } catch {
    response.bad += 1;
  }
}
