/** What a source says of one thing at one moment. schemas/observations.sql explains each field. Instants are milliseconds. */
export interface Observation {
  /** Tells what it is about from one response to the next. */
  subject: string;
  kind: 'arrival' | 'departure' | 'journey' | 'position' | 'flight_plan';
  journey_ref?: string;
  flight?: string;
  line_ref?: string;
  service_date?: string;
  start_time?: string;
  origin_at?: number;
  stop_ref?: string;
  stop_sequence?: number;
  aimed_at?: number;
  expected_at?: number;
  actual_at?: number;
  delay?: number;
  is_cancelled?: boolean;
  platform?: string;
  vehicle?: string;
  latitude?: number;
  longitude?: number;
  status?: 'no_data' | 'passed' | 'new_information' | 'gone';
  relationship?: 'added' | 'duplicated' | 'unscheduled';
  original_ref?: string;
  direction?: number;
  route?: string[];
  altitude?: number;
  speed?: number;
  heading?: number;
  flight_plan?: string;
  /** Is not stored, but a change in it makes the observation news. */
  revision?: string;
  /** Nor is this: the subject of its journey. When that is news, so are all its parts. */
  partOf?: string;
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
}

export interface TimedResponse extends RealTimeResponse {
  at: number;
  /** Tells apart sources that each list their own journeys. */
  feed: string;
  /** By our clock. A saved response has none. */
  receivedAt?: number;
}

/** Avinor's subjects have the time, since a flight that leaves an airport twice in a day reuses its id. */
export const timed = (row: string, aimed: number): string => `${row} at ${new Date(aimed).toISOString()}`;

/** The rest of such a subject: what a retiming leaves as it was. */
export const untimed = (subject: string): string => subject.slice(0, subject.lastIndexOf(' at '));

/** The id in it, which a leg's departure and arrival share. */
export const legIdIn = (subject: string): string => subject.split(' ')[3] ?? '';

/** A journey's observation and those of its calls. It is news whenever the list of its calls changes. */
export function withParts(whole: Observation, parts: Observation[], revision?: unknown): Observation[] {
  return [
    { ...whole, revision: [revision, ...parts.map(({ subject }) => subject.slice(whole.subject.length))].join() },
    ...parts.map((part) => ({ ...part, partOf: whole.subject })),
  ];
}

const LATEST = Date.parse('2100-01-01');

/** Throws on a time that is none, or absurd, as when milliseconds are sent for seconds. */
export function checkedInstant(instant: number): number {
  if (!(instant > 0 && instant < LATEST)) throw new Error('a time cannot be read');
  return instant;
}

/** A time without a zone is taken for UTC, never for the machine's. */
export const instantOf = (text?: string | null): number | undefined =>
  text
    ? checkedInstant(
        /^\d{4}-\d\d-\d\dT/i.test(text) ? Date.parse(/(Z|[+-]\d\d:?\d\d)$/i.test(text) ? text : `${text}Z`) : 0,
      )
    : undefined;

/** 0,0 is what a vehicle without a fix sends. */
export function positionOf(latitude: number, longitude: number): Pick<Observation, 'latitude' | 'longitude'> {
  if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180)) throw new Error('a position cannot be read');
  return latitude === 0 && longitude === 0 ? {} : { latitude, longitude };
}

/** Adds the observations of one entity, or counts it as bad. */
export function addEntity(response: RealTimeResponse, read: () => Observation[]): void {
  try {
    for (const observation of read()) response.observations.push(observation);
  } catch {
    response.bad += 1;
  }
}
