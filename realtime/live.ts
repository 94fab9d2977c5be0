import { existsSync, statSync } from 'node:fs';
import { addDays, DAY, HOUR, localDate, MINUTE, utcDate } from '../base/dates.js';
import { readSql } from '../base/package.js';
import type { GtfsIds } from '../formats/gtfs/realtime-write.js';
import { gtfsIdsOf } from '../formats/gtfs/write/ids.js';
import { eventsOf, type LiveJourney, timeOf, withEstimates } from '../formats/live/live-journey.js';
import type { Producer } from '../formats/siri/parts.js';
import type { Visit } from '../formats/siri/stop-monitoring.js';
import { attachStore } from '../pipeline/stores.js';
import { FILES, type Workspace } from '../pipeline/workspace.js';
import type { Dataset, Stop } from '../timetable/model.js';
import { inTimetable } from '../timetable/timetable.js';
import type { Recorder } from './recorder.js';
import { hasTimetable, NO_PLAN, PLAN } from './views.js';

/** Entur's hub objects to data later than this after a journey's last call, and to delays of more than a day. */
const KEPT_AFTER = 20 * MINUTE;
const LOOK_AHEAD = 36 * HOUR;

/** A flight keeps its number when a new time gives it a new id. */
const DATED_JOURNEY = "(if(mode = 'air', coalesce(public_code, journey_id), journey_id), date)";

/** The calls of the journeys that are in one plan and not in another. */
const journeysOf = (plan: string, without: string): string =>
  `from ${plan} where ${DATED_JOURNEY} not in (select ${DATED_JOURNEY} from ${without})`;

/** The timetable of the days around now, with the recent log matched to it. */
export class Live {
  stops: Stop[] = [];
  dataset?: Dataset & { is_synthetic: boolean };
  /** The journeys that a source has spoken of, and that are not long over. */
  journeys: LiveJourney[] = [];
  /** Set with the first timetable, before which there are no journeys. */
  gtfsIds?: GtfsIds;
  private loaded = '';

  private constructor(
    private readonly workspace: Workspace,
    private readonly recorder: Recorder,
  ) {}

  static async open(workspace: Workspace, recorder: Recorder): Promise<Live> {
    await recorder.database.run(`
      create table observations.plan as ${NO_PLAN};
      ${readSql('realtime/views.sql')}
      create table state as from observations.events limit 0`);
    return new Live(workspace, recorder);
  }

  /** Takes up a new timetable or a new day. The store is let go at once, so that a run can replace it. */
  async followPlan(now: number): Promise<void> {
    const path = this.workspace.path(FILES.target);
    const { ino, mtimeMs } = statSync(path, { throwIfNoEntry: false }) ?? {};
    const version = (): string => [ino, mtimeMs, localDate(now, this.dataset?.time_zone)].join();
    if (version() === this.loaded || !existsSync(path)) return;
    const { database } = this.recorder;
    try {
      await attachStore(database, 'target', path);
      if (await hasTimetable(database)) await this.loadPlan(now);
      this.loaded = version();
    } finally {
      await database.run('detach database if exists target');
    }
  }

  private async loadPlan(now: number): Promise<void> {
    const { database } = this.recorder;
    this.dataset = await database.row('from target.dataset');
    await inTimetable(database, 'target', async (timetable) => {
      this.stops = await timetable.rows('from placed_stops order by name, id');
      this.gtfsIds = await gtfsIdsOf(timetable);
    });
    await database.run(`
      create or replace table plan_dates as select date '${utcDate(now)}' + range::integer as date from range(-2, 4);
      create or replace table earlier as from observations.plan semi join plan_dates using (date);
      create or replace table observations.plan as ${readSql(PLAN)}`);
    const today = localDate(now, this.dataset?.time_zone);
    for (const date of [addDays(today, -1), today]) await this.keepPlan(date);
    // A new timetable lacks the flights that are cancelled, and those who have the old one must still hear of them.
    await database.run(`
      insert into observations.plan by name
      from (${journeysOf('earlier', 'observations.plan')})
      where (public_code, date) in (
        select (public_code, date) from earlier
        join observations.log on flight = public_code and aimed_at in (departs_at, arrives_at) and is_cancelled
      )`);
  }

  /** A day's plan is kept as it stood when the day began, and gains only new journeys: later timetables lack the past. */
  private async keepPlan(date: string): Promise<void> {
    const { database, files } = this.recorder;
    const [file, calls] = [`plan/day=${date}/plan.parquet`, `(from observations.plan where date = '${date}')`];
    const kept = existsSync(`${files.folder}/${file}`)
      ? `(select * exclude (day) from ${files.scan([file])})`
      : `(from ${calls} limit 0)`;
    await database.run(`insert into earlier by name ${journeysOf(kept, 'earlier')}`);
    const added = `(${journeysOf(calls, kept)})`;
    if ((await database.count(added)) > 0)
      await files.write(
        database,
        file,
        `from (from ${kept} union all by name from ${added}) order by journey_id, position`,
      );
  }

  /** How many of the log's last rows were matched, and how many name a journey but were not. */
  matches(rows: number): Promise<{ matched: number; unmatched: number }> {
    return this.recorder.database.row(
      `select count(*) filter (is_matched) as matched, count(*) filter (not is_matched and coalesce(flight, journey_ref, line_ref) is not null) as unmatched
      from observations.matched where number > (select max(number) from observations.log) - $rows`,
      { rows },
    );
  }

  /** Brings `journeys`, and what `visits` answers from, up to date with the log. */
  async refresh(now: number): Promise<void> {
    await this.followPlan(now);
    await this.recorder.database.run('create or replace table state as from observations.events');
    const isOfUse = (journey: LiveJourney): boolean => {
      const events = eventsOf(journey);
      return (
        events.some((event) => timeOf(event) >= now - KEPT_AFTER) &&
        events.every((event) => timeOf(event) - event.aimed <= DAY)
      );
    };
    this.journeys = (await this.query(null, now - KEPT_AFTER, now + LOOK_AHEAD)).filter(isOfUse);
  }

  private async query(stop: string | null, first: number, last: number): Promise<LiveJourney[]> {
    const journeys = await this.recorder.database.rows<LiveJourney>(readSql('realtime/journeys.sql'), {
      stop,
      first,
      last,
    });
    return journeys.map(withEstimates);
  }

  /** By code, id, the last part of its id, or quay. */
  findStop(name: string): Stop | undefined {
    return this.stops.find(({ id, code, quay_id }) =>
      [code, id, id.split(':')[2], quay_id].some((other) => other?.toLowerCase() === name.toLowerCase()),
    );
  }

  /** The calls at a stop that are just over or to come within a day, in planned order. */
  async visits({ id }: Stop, now: number): Promise<Visit[]> {
    const aimedAt = ({ call }: Visit): number => (call.departure ?? call.arrival)?.aimed ?? 0;
    const isShown = (visit: Visit): boolean =>
      visit.call.stopId === id &&
      aimedAt(visit) <= now + DAY &&
      [visit.call.arrival, visit.call.departure].some((event) => event && timeOf(event) >= now - KEPT_AFTER);
    const journeys = await this.query(id, now - 6 * HOUR, now + DAY);
    return journeys
      .flatMap((journey) => journey.calls.map((call) => ({ journey, call })))
      .filter(isShown)
      .sort((a, b) => aimedAt(a) - aimedAt(b));
  }

  producer(now: number): Producer {
    return { codespace: this.dataset?.codespace ?? 'AVI', timeZone: this.dataset?.time_zone ?? 'Europe/Oslo', now };
  }
}
