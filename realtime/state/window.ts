// Brings together what real time needs in memory. The plan is its copy of the timetable, and the state is what is known
// of each journey. `Flights` applies Avinor's rows of the log, `Trips` those of SIRI and GTFS-realtime, and `Tracks`
// those of VATSIM. `Trails` follows the vehicles of the trips.
import type { Database } from '../../base/database.js';
import { addDays, DAY, utcDate } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { queryOver } from '../../base/query-over.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { Trails } from '../inference/trails.js';
import { type LogRow, readLogRows } from '../log-rows.js';
import { keepPlans, type Plan } from '../plan/keep.js';
import type { Span } from '../span.js';
import type { StateFiles } from './files.js';
import { Flights } from './flights.js';
import { Journeys } from './journeys.js';
import type { Match } from './matches.js';
import { Names } from './names.js';
import { Tracks } from './tracks.js';
import { Trips } from './trips.js';

/** Avinor is asked for the last 36 hours. */
export const DAYS_BACK = 3;

/** SIRI may speak of a week ahead. */
const DAYS_AHEAD = 8;

/** How long before or after its time a flight may be recorded. */
const DAYS_OF_LOG = 15;

/** The rows of the log that the state already has, and that may be about the flights of some dates. */
function flightNews(database: Database, { files, through }: StateFiles, span: Span, now: number): Promise<LogRow[]> {
  const near = files.current('log').filter((file) => Math.abs(Date.parse(file.day) - now) <= DAYS_OF_LOG * DAY);
  const rows = queryOver('realtime/state/flight_news.sql', { log: files.rowsIn('log', near) });
  return readLogRows(database, rows, { ...span, through });
}

/**
 * The plan and the state of the dates around one day, in memory. Each new day or timetable gets a new window, which is
 * read from disk just as after a restart.
 */
export class Window {
  private constructor(
    readonly day: string,
    readonly plan: Plan,
    readonly journeys: Journeys,
    readonly tracks: Tracks,
    readonly trails: Trails,
    private readonly flights: Flights,
    readonly trips: Trips,
    private readonly names: Names,
  ) {}

  /** `latest` is the time of the log's last row. A journey that had started by then is not taken out of the plan. */
  static async open(
    database: Database,
    invocation: Invocation,
    state: StateFiles,
    now: number,
    latest: number,
  ): Promise<Window> {
    const day = utcDate(now);
    const span = { first: addDays(day, -DAYS_BACK), last: addDays(day, DAYS_AHEAD) };
    const plan = await keepPlans(invocation, state.files, span, Math.max(now, latest), state.rows('state', span));
    const journeys = await Journeys.open(database, state, span, now);
    const news = await flightNews(database, state, span, now);
    const flights = await Flights.open(journeys, plan, day, invocation, news);
    const flight_rows = state.rows('flights', { first: span.first, last: day });
    const tracks = new Tracks(await database.rowsOver('realtime/state/vatsim_flights.sql', { flight_rows }));
    const names = new Names(database, journeys.plan);
    const trips = new Trips(journeys, names, plan);
    const trails = await Trails.open(database, state, span);
    return new Window(day, plan, journeys, tracks, trails, flights, trips, names);
  }

  /** Lets go of what need not be in memory, once the state has been saved at the instant `now`. */
  saved(now: number): void {
    this.journeys.saved(now);
    this.tracks.saved();
    this.trails.saved(now);
    this.names.forgetUnused(now);
  }

  /** Hands each new row of the log to the part of the state that follows its source. */
  async apply(rows: readonly LogRow[]): Promise<Match[]> {
    const kinds = groupBy(rows, ({ source }) => (source === 'avinor' || source === 'vatsim' ? source : 'trips'));
    const ofTrips = await this.trips.apply(kinds.get('trips') ?? []);
    await this.trails.apply(kinds.get('trips') ?? [], ofTrips);
    return [
      ...(await this.flights.apply(kinds.get('avinor') ?? [])),
      ...this.tracks.apply(kinds.get('vatsim') ?? []),
      ...ofTrips,
    ];
  }
}
