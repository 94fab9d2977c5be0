import type { Database } from '../../base/database.js';
import { HOUR } from '../../base/dates.js';
import { eventsOf, keyOf, type LiveJourney, timeOf } from '../../formats/live/live-journey.js';
import { IS_FLIGHT, planIn, plannedJourneys } from '../plan/files.js';
import type { Span } from '../plan/keep.js';
import type { Changed, StateFiles } from './files.js';

export type Key = Pick<LiveJourney, 'id' | 'date'>;

/** A journey stays in memory this long after it has ended. */
const HELD_AFTER = 3 * HOUR;

const amongKeys = (id: string): string => `concat(date, ' ', ${id}) in (select unnest($keys::json::varchar[]))`;

const LAST_TIME = `list_max([
  greatest(each.actual, each.expected, each.predicted, each.scheduled, each.aimed) for each in flatten([[call.arrival, call.departure] for call in calls])
])`;

/** The journeys of some dates. All flights are in memory, and the others that are current or have been asked for. The rest are on disk. */
export class Journeys {
  private readonly held = new Map<string, LiveJourney>();
  private readonly changed = new Map<string, Key>();
  /** SQL for the calls of the plan. */
  readonly plan: string;

  private constructor(
    private readonly database: Database,
    private readonly state: StateFiles,
    readonly span: Span,
  ) {
    const files = state.files.dayFiles('plan').filter(({ day }) => day >= span.first && day <= span.last);
    this.plan = planIn(state.files, files);
  }

  static async open(database: Database, state: StateFiles, span: Span, now: number): Promise<Journeys> {
    const journeys = new Journeys(database, state, span);
    const current = `from ${state.rows('state', span)} where mode = 'air' or ${LAST_TIME} >= ${now - HELD_AFTER}`;
    for (const journey of await database.rows<LiveJourney>(current)) journeys.held.set(keyOf(journey), journey);
    return journeys;
  }

  plannedFlights = (): Promise<LiveJourney[]> => plannedJourneys(this.database, `from ${this.plan} where ${IS_FLIGHT}`);

  /** Those that leave or reach some stops between two instants, by the plan. */
  plannedAt(stops: string[], first: number, last: number): Promise<LiveJourney[]> {
    const calling = `from ${this.plan} where stop_id in (select unnest($stops::json::varchar[])) and epoch_ms(coalesce(departs_at, arrives_at)) between ${first} and ${last}`;
    return plannedJourneys(this.database, `from ${this.plan} semi join (${calling}) using (journey_id, date)`, {
      stops: JSON.stringify(stops),
    });
  }

  /** Brings some into memory, from the state or else from the plan. */
  async load(wanted: readonly Key[]): Promise<void> {
    const missing = (): string[] =>
      [...new Set(wanted.map(keyOf))].filter((key) => !this.held.has(key) && !this.changed.has(key));
    if (missing().length === 0) return;
    const stored = await this.database.rows<LiveJourney>(
      `from ${this.state.rows('state', this.span)} where ${amongKeys('id')}`,
      { keys: JSON.stringify(missing()) },
    );
    for (const journey of stored) this.held.set(keyOf(journey), journey);
    const planned = await plannedJourneys(this.database, `from ${this.plan} where ${amongKeys('journey_id')}`, {
      keys: JSON.stringify(missing()),
    });
    for (const journey of planned) this.held.set(keyOf(journey), journey);
  }

  get = (key: Key): LiveJourney | undefined => this.held.get(keyOf(key));

  /** Those in memory of which something is known. */
  get known(): LiveJourney[] {
    return [...this.held.values()].filter(({ recordedAt }) => recordedAt !== null);
  }

  has = ({ date }: Key): boolean => date >= this.span.first && date <= this.span.last;

  put(journey: LiveJourney): void {
    this.held.set(keyOf(journey), journey);
    this.changed.set(keyOf(journey), journey);
  }

  remove(key: Key): void {
    this.held.delete(keyOf(key));
    this.changed.set(keyOf(key), key);
  }

  get changes(): Changed {
    return [...this.changed].map(([key, { id, date }]) => ({ id, date, row: this.held.get(key) }));
  }

  /** Once the changes are on disk, the journeys that are over need not be in memory. */
  saved(now: number): void {
    this.changed.clear();
    for (const [key, journey] of this.held)
      if (journey.mode !== 'air' && eventsOf(journey).every((event) => timeOf(event) < now - HELD_AFTER))
        this.held.delete(key);
  }
}
