// Holds the journeys that real time is following. A journey comes from the saved state if something is known of it, and
// otherwise from the plan, which is real time's copy of the timetable.
import type { Database } from '../../base/database.js';
import { HOUR, MINUTE } from '../../base/dates.js';
import { groupBy, slicesOf } from '../../base/grouping.js';
import { queryOver } from '../../base/query-over.js';
import { RecentMap } from '../../base/recent-map.js';
import { eventsOf, keyOf, type LiveJourney, timeOf } from '../../formats/live/live-journey.js';
import { plannedCallsOn, plannedFlights, plannedJourneys } from '../plan/files.js';
import { isInSpan, type Span } from '../span.js';
import type { Changed, StateFiles } from './files.js';

export type Key = Pick<LiveJourney, 'id' | 'date'>;

/** A journey stays in memory this long after it has ended. */
const HELD_AFTER = 3 * HOUR;

/** A journey without news is as the plan has it, so it stays only while it is asked for. A large fleet has very many. */
const HELD_WITHOUT_NEWS = 3 * MINUTE;

/** DuckDB cannot spill the lists of calls that it builds, so a large fleet's journeys are read in batches. */
const JOURNEYS_PER_BATCH = 1000;

/** The last call is tried first, which settles it for most journeys. */
const isOverAt = ({ calls }: LiveJourney, at: number): boolean =>
  [calls.slice(-1), calls].every((some) => eventsOf({ calls: some }).every((event) => timeOf(event) < at));

/**
 * The journeys of some dates, as they stand. All flights are in memory, and so are the other journeys that are current
 * or have been asked for. The rest are on disk.
 */
export class Journeys {
  private readonly held = new Map<string, LiveJourney>();
  private readonly changed = new Map<string, Key>();
  private readonly askedFor = new RecentMap<string, true>(HELD_WITHOUT_NEWS);
  /** SQL for the calls of the plan. */
  readonly plan: string;

  private constructor(
    private readonly database: Database,
    private readonly state: StateFiles,
    readonly span: Span,
  ) {
    this.plan = plannedCallsOn(state.files, span);
  }

  static async open(database: Database, state: StateFiles, span: Span, now: number): Promise<Journeys> {
    const journeys = new Journeys(database, state, span);
    await database.runFile('realtime/plan/macros.sql');
    const inputs = { state_rows: state.rows('state', span) };
    journeys.hold(await database.rowsOver('realtime/state/current_journeys.sql', inputs, { since: now - HELD_AFTER }));
    return journeys;
  }

  private hold(journeys: readonly LiveJourney[]): void {
    for (const journey of journeys) this.held.set(keyOf(journey), journey);
  }

  plannedFlights = (): Promise<LiveJourney[]> => plannedFlights(this.database, this.plan);

  /** The journeys that are planned to leave or reach some stops between two instants, without any news. */
  plannedAt(stops: string[], first: number, last: number): Promise<LiveJourney[]> {
    const calls = queryOver('realtime/state/calls_by_stop.sql', { plan: this.plan });
    return plannedJourneys(this.database, calls, { stops, first, last });
  }

  /** Brings some journeys into memory, from the state or else from the plan. */
  async load(wanted: readonly Key[]): Promise<void> {
    const { database } = this;
    const wantedKeys = new Set(wanted.map(keyOf));
    for (const key of wantedKeys) this.askedFor.set(key, true);
    const missing = [...wantedKeys].filter((key) => !this.held.has(key) && !this.changed.has(key));
    if (missing.length === 0) return;
    const inputs = { state_rows: this.state.rows('state', this.span) };
    const keys = JSON.stringify(missing);
    this.hold(await database.rowsOver('realtime/state/stored_journeys.sql', inputs, { keys }));
    const unspoken = wanted.filter(
      (key) => this.covers(key) && !this.held.has(keyOf(key)) && !this.changed.has(keyOf(key)),
    );
    // Each poll of a large fleet has some new journeys, so only the plan of their own date is read.
    for (const [date, ofDate] of groupBy(unspoken, (key) => key.date)) {
      const plan = plannedCallsOn(this.state.files, { first: date, last: date });
      const calls = queryOver('realtime/state/calls_by_id.sql', { plan });
      for (const batch of slicesOf(ofDate, JOURNEYS_PER_BATCH))
        this.hold(await plannedJourneys(database, calls, { ids: JSON.stringify(batch.map(({ id }) => id)) }));
    }
  }

  get = (key: Key): LiveJourney | undefined => this.held.get(keyOf(key));

  /** The journeys in memory of which something is known. */
  get known(): LiveJourney[] {
    return [...this.held.values()].filter(({ recordedAt }) => recordedAt !== null);
  }

  /** Whether a journey's date is among those that are kept here. */
  covers = ({ date }: Key): boolean => isInSpan(date, this.span);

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
    this.askedFor.forgetUnused(now);
    for (const [key, journey] of this.held) {
      const isNeeded = journey.recordedAt === null ? this.askedFor.has(key) : !isOverAt(journey, now - HELD_AFTER);
      if (journey.mode !== 'air' && !isNeeded) this.held.delete(key);
    }
  }
}
