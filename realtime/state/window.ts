import type { Database } from '../../base/database.js';
import { addDays, DAY, utcDate } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { type LogRow, logIn, readLogRows } from '../log-rows.js';
import { keepPlans, type Plan } from '../plan/keep.js';
import type { StateFiles } from './files.js';
import { Flights } from './flights.js';
import { Journeys } from './journeys.js';
import type { Match } from './matches.js';
import { Names } from './names.js';
import { type TrackedFlight, Tracks } from './tracks.js';
import { Trips } from './trips.js';

/** Avinor is asked 36 hours back, and SIRI may speak of a week ahead. */
export const [DAYS_BACK, DAYS_AHEAD] = [3, 8];

/** How long before or after its time a flight may be recorded. */
const DAYS_OF_LOG = 15;

/** The plan and the state of the dates around one day. A new day or timetable gets a new window, from what is on disk, just as a restart does. */
export class Window {
  private constructor(
    readonly day: string,
    readonly plan: Plan,
    readonly journeys: Journeys,
    readonly tracks: Tracks,
    private readonly flights: Flights,
    private readonly trips: Trips,
  ) {}

  /** `latest` is the latest time that has been recorded, up to which the plans are settled. */
  static async open(
    database: Database,
    invocation: Invocation,
    state: StateFiles,
    now: number,
    latest: number,
  ): Promise<Window> {
    const [day, { files }] = [utcDate(now), state];
    const span = { first: addDays(day, -DAYS_BACK), last: addDays(day, DAYS_AHEAD) };
    const plan = await keepPlans(invocation, files, span, Math.max(now, latest), state.rows('state', span));
    const journeys = await Journeys.open(database, state, span, now);
    const near = files.current('log').filter((file) => Math.abs(Date.parse(file.day) - now) <= DAYS_OF_LOG * DAY);
    const rows = await readLogRows(
      database,
      `from ${logIn(files, near)} where flight is not null and number <= ${state.through} and aimed_at between date '${span.first}' - 1 and date '${span.last}' + 2`,
    );
    const flights = new Flights(journeys, plan.catalog, await journeys.plannedFlights(), rows);
    const tracks = new Tracks(
      await database.rows<TrackedFlight>(`from ${state.rows('flights', { ...span, last: day })} order by lastAt`),
    );
    return new Window(
      day,
      plan,
      journeys,
      tracks,
      flights,
      new Trips(journeys, new Names(database, journeys.plan), plan),
    );
  }

  async apply(rows: readonly LogRow[]): Promise<Match[]> {
    const kinds = groupBy(rows, ({ source }) => (source === 'avinor' || source === 'vatsim' ? source : 'trips'));
    return [
      ...this.flights.apply(kinds.get('avinor') ?? []),
      ...this.tracks.apply(kinds.get('vatsim') ?? []),
      ...(await this.trips.apply(kinds.get('trips') ?? [])),
    ];
  }
}
