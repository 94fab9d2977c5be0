// Holds the trails of the journeys that are under way. A trail is the positions that were reported for one dated
// journey. A poll only adds positions to the trails. A trail closes two hours after its journey's planned end, and only
// then are its times worked out and saved. After a restart, the open trails are filled again from the log.
import { inBatches } from '../../base/batches.js';
import type { Database } from '../../base/database.js';
import { addDays, HOUR, MINUTE, utcDate } from '../../base/dates.js';
import { queryOver } from '../../base/query-over.js';
import { RecentMap } from '../../base/recent-map.js';
import type { RowOf } from '../../base/sql-files.js';
import { keyOf } from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';
import { isInSpan, type Span } from '../span.js';
import type { StateFiles, TrailsToSave } from '../state/files.js';
import type { Key } from '../state/journeys.js';
import type { Match } from '../state/matches.js';
import { Courses } from './courses.js';
import type { Position } from './moves.js';
import { Trail } from './trail.js';

/** A position from the log, with the journey that it was found to be about. */
type Report = RowOf<'realtime/inference/logged_positions.sql'>;

/** If a position's timestamp is more than this after its response's, the vehicle's clock is wrong. */
const CLOCKS_DIFFER_BY = MINUTE;

/** What is remembered of a vehicle or of a closed trail is forgotten if no position has named it for this long. */
const FORGOTTEN_AFTER = HOUR;

/** The last position of each vehicle, with the key of its journey. */
type LastPositions = RecentMap<string, { position: Position; key?: string }>;

const journeyIn = ({ journey_id: id, date }: Report): Key | undefined => (id && date ? { id, date } : undefined);

const timeIn = ({ recorded_at, observed_at }: Report): number => recorded_at ?? observed_at;

function reportsIn(rows: readonly LogRow[], matches: readonly Match[]): Report[] {
  const byNumber = new Map(matches.map((match) => [match.number, match]));
  return rows.flatMap((row) => {
    const { kind, number, latitude, longitude, observed_at } = row;
    if (kind !== 'position' || latitude === undefined || longitude === undefined) return [];
    const { feed = null, vehicle = null, recorded_at = null } = row;
    const { journey_id = null, date = null } = byNumber.get(number) ?? {};
    return { number, feed, vehicle, observed_at, recorded_at, latitude, longitude, journey_id, date };
  });
}

/**
 * Adds a position to its journey's trail, if that is among `trails`.
 * When a vehicle changes from trip A to trip B at a terminus, its last position under A may be the only one at B's first
 * stop, and its first position under B the only one at A's last stop. So both positions are added to both trails.
 */
function addReport(report: Report, trails: Map<string, Trail>, lastPositions: LastPositions): void {
  const at = timeIn(report);
  if (at > report.observed_at + CLOCKS_DIFFER_BY) return;
  const position: Position = {
    at,
    point: [report.latitude, report.longitude],
    hasOwnTime: report.recorded_at !== null,
  };
  const journey = journeyIn(report);
  const key = journey && keyOf(journey);
  const trail = trails.get(key ?? '');
  const { vehicle, feed } = report;
  trail?.add(vehicle ?? '', position);
  if (vehicle === null) return;
  const name = `${feed} ${vehicle}`;
  const last = lastPositions.get(name);
  if (last && last.position.at > at) return;
  lastPositions.set(name, { position, key });
  if (!last || last.key === key) return;
  trail?.add(vehicle, last.position);
  trails.get(last.key ?? '')?.add(vehicle, { ...position, isOnNextJourney: key !== undefined });
}

export class Trails {
  /** The open trails, by the keys of their journeys. */
  private readonly open = new Map<string, Trail>();
  /** When each saved trail closed. A parked bus may go on naming its last trip, which must not open that trail again. */
  private readonly closed = new RecentMap<string, number>(FORGOTTEN_AFTER);
  private readonly lastPositions: LastPositions = new RecentMap(FORGOTTEN_AFTER);
  private readonly courses: Courses;
  /** The latest closing time of any saved trail. A trail that closes by then may have earlier positions in the log. */
  private closedThrough = 0;

  private constructor(
    private readonly database: Database,
    private readonly state: StateFiles,
  ) {
    this.courses = new Courses(database, state.files);
  }

  /** Reads the trails of some dates that were open when the state was last saved. */
  static async open(database: Database, state: StateFiles, span: Span): Promise<Trails> {
    const trails = new Trails(database, state);
    if (state.files.dayFiles('paths').length === 0) return trails;
    const trail_rows = state.trails(span);
    const [closedAt] = await database.texts(`select coalesce(max(closedAt), 0)::varchar from ${trail_rows}`);
    trails.closedThrough = Number(closedAt);
    const inputs = { trail_rows, match_rows: state.matches(span) };
    const unfinished = await database.rowsOver('realtime/inference/unfinished.sql', inputs, span);
    await trails.fillFromLog(await trails.start(unfinished), trails.lastPositions);
    return trails;
  }

  /** Opens an empty trail for each of some journeys that has a path. */
  private async start(journeys: readonly Key[]): Promise<Map<string, Trail>> {
    const courses = await this.courses.of(journeys);
    const started = new Map<string, Trail>();
    for (const journey of journeys) {
      const course = courses.get(keyOf(journey));
      if (course) started.set(keyOf(journey), new Trail(journey, course));
      else this.closed.set(keyOf(journey), -Infinity);
    }
    for (const [key, trail] of started) this.open.set(key, trail);
    return started;
  }

  /** Fills some trails with the positions that were logged before the state was last saved. */
  private async fillFromLog(trails: Map<string, Trail>, lastPositions: LastPositions): Promise<void> {
    if (trails.size === 0) return;
    const { files } = this.state;
    const wanted = [...trails.values()].map(({ journey, opensAt, closesAt }) => ({ ...journey, opensAt, closesAt }));
    const since = wanted.reduce((first, { opensAt }) => Math.min(first, opensAt), Infinity) - CLOCKS_DIFFER_BY;
    const until = wanted.reduce((last, { closesAt }) => Math.max(last, closesAt), 0);
    // A match is filed under the day on which it was saved, which can be the next.
    const days = { first: utcDate(since), last: addDays(utcDate(until), 1) };
    const logged = files.current('log').filter(({ day }) => isInSpan(day, days));
    const inputs = { log: files.rowsIn('log', logged), match_rows: this.state.matches(days) };
    const query = `from ${queryOver('realtime/inference/logged_positions.sql', inputs)}`;
    for await (const batch of inBatches(this.database, query, { wanted: JSON.stringify(wanted), since }))
      for (const text of batch) addReport(JSON.parse(text), trails, lastPositions);
  }

  /** Adds the positions among some new rows of the log to their trails. `matches` has the journey of each row. */
  async apply(rows: readonly LogRow[], matches: readonly Match[]): Promise<void> {
    const reports = reportsIn(rows, matches);
    const lacking = new Map<string, Key>();
    for (const report of reports) {
      const journey = journeyIn(report);
      if (!journey) continue;
      const key = keyOf(journey);
      if (!this.open.has(key) && timeIn(report) <= (this.closed.get(key) ?? Infinity)) lacking.set(key, journey);
    }
    const started = await this.start([...lacking.values()]);
    const reopened = [...started].filter(([, trail]) => trail.closesAt <= this.closedThrough);
    await this.fillFromLog(new Map(reopened), new RecentMap(FORGOTTEN_AFTER));
    for (const report of reports) addReport(report, this.open, this.lastPositions);
  }

  /** How many seconds late a vehicle is on a journey, by its latest position. Nothing if that cannot be told. */
  delayOf(journey: Key, vehicle = ''): number | undefined {
    return this.open.get(keyOf(journey))?.delayOf(vehicle);
  }

  /** What to save at the instant `now`: the trails that have closed, and the open ones too if they are asked for. */
  toSave(now: number, withOpen: boolean): TrailsToSave {
    const all = [...this.open.values()];
    const rows = all
      .filter(({ closesAt }) => withOpen || closesAt < now)
      .map((trail) => ({
        ...trail.journey,
        closedAt: trail.closesAt < now ? trail.closesAt : null,
        ...trail.find(),
      }));
    return { rows, hasMore: rows.length < all.length };
  }

  /** Lets go of the trails that had closed when they were saved at the instant `now`. */
  saved(now: number): void {
    for (const [key, { closesAt }] of this.open) {
      if (closesAt >= now) continue;
      this.open.delete(key);
      this.closed.set(key, closesAt);
      this.closedThrough = Math.max(this.closedThrough, closesAt);
    }
    for (const cache of [this.closed, this.lastPositions, this.courses]) cache.forgetUnused(now);
  }
}
