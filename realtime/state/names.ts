// A source may name a journey by an id, by a GTFS trip with frequencies and the start of one run of it, or by its line
// and its start. This file looks such names up in the plan, which is real time's copy of the timetable.
import type { Database } from '../../base/database.js';
import { addDays, HOUR } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { queryOver } from '../../base/query-over.js';
import { RecentMap } from '../../base/recent-map.js';
import type { RowOf } from '../../base/sql-files.js';
import { keyOf } from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';

/** A dated journey of the plan, with one of its names. */
export type Named = RowOf<'realtime/state/named_journeys.sql'>;

/** The name of one run of a trip with frequencies, which has its start in it: `trip-070000`. */
export const runName = ({ journey_ref, start_time }: LogRow): string =>
  `${journey_ref}-${start_time?.replaceAll(':', '')}`;

/** A line with a start, as in "31 at 07:00:00". A start on the clock is used only by a row that names no trip. */
const lineName = ({ journey_ref, line_ref, origin_at, start_time }: LogRow): string =>
  `${line_ref} at ${origin_at ?? (journey_ref ? undefined : start_time)}`;

const namesIn = (row: LogRow): string[] =>
  [row.journey_ref, row.start_time && runName(row), row.line_ref && lineName(row), row.original_ref].filter(
    (name) => name !== undefined,
  );

/** A row with a start in the morning as the day before would have it: 00:17 on the 7th is 24:17 on the 6th. */
export function asOfDayBefore(row: LogRow): LogRow | undefined {
  const { service_date, start_time = '' } = row;
  const hour = Number.parseInt(start_time, 10);
  if (!service_date || !(hour < 12)) return undefined;
  return { ...row, service_date: addDays(service_date, -1), start_time: `${hour + 24}${start_time.slice(2)}` };
}

/** How long before a journey's start, or after its end, an instant is. */
export const gapBetween = ({ startsAt, endsAt }: Named, instant: number): number =>
  Math.max(startsAt - instant, instant - endsAt, 0);

/** Finds the planned journey that SIRI or GTFS-realtime speaks of. */
export class Names {
  private readonly found = new RecentMap<string, Named[]>(HOUR);
  private isIndexed = false;

  constructor(
    private readonly database: Database,
    /** SQL for the calls of the plan. */
    private readonly plan: string,
  ) {}

  /** Fetches the journeys that have the names in some rows. Only those rows can then be looked up. */
  async learn(rows: readonly LogRow[]): Promise<void> {
    const readings = [...rows, ...rows.flatMap((row) => asOfDayBefore(row) ?? [])];
    const names = [...new Set(readings.flatMap(namesIn))].filter((name) => !this.found.get(name));
    if (names.length === 0) return;
    if (!this.isIndexed) {
      const allNames = queryOver('realtime/state/names.sql', { plan: this.plan });
      await this.database.run(`create or replace temp table names as from ${allNames}`);
      this.isIndexed = true;
    }
    const named = await this.database.rowsOf('realtime/state/named_journeys.sql', { names: JSON.stringify(names) });
    const byName = groupBy(named, ({ name }) => name);
    for (const name of names) this.found.set(name, byName.get(name) ?? []);
  }

  /** A day has hundreds of thousands of names in a large network, and each is in use for an hour or so. */
  forgetUnused = (now: number): void => this.found.forgetUnused(now);

  /** The journeys that have a name, on any date. */
  all = (name?: string): Named[] => this.found.get(name ?? '') ?? [];

  /** Keeps the journeys on a date. Without one, it is the date of the journey nearest to `around`, within 12 hours. */
  private onItsDate(named: Named[], date: string | undefined, around: number): Named[] {
    const gap = (each: Named): number => gapBetween(each, around);
    const chosen = date ?? named.filter((each) => gap(each) < 12 * HOUR).sort((a, b) => gap(a) - gap(b))[0]?.date;
    return named.filter((each) => each.date === chosen);
  }

  /**
   * Tries a row's id, then its run, then its line.
   * A name that fits two journeys, as in two directions, finds neither. An added journey may have the line and start of
   * a planned one that it replaces or relieves, so those do not name it.
   */
  journeyOf(row: LogRow, around: number): Named | undefined {
    const { journey_ref, service_date, start_time, origin_at, direction, relationship } = row;
    const isItsRun = ({ template, startTime, startsAt }: Named): boolean =>
      template !== journey_ref || startTime === start_time || startsAt === origin_at;
    const isItsWay = (each: Named): boolean => direction === undefined || (each.direction ?? direction) === direction;
    const choices = [
      this.onItsDate(this.all(journey_ref).filter(isItsRun), service_date, around),
      this.onItsDate(this.all(runName(row)), service_date, around),
      this.onItsDate(
        relationship === 'added' ? [] : this.all(lineName(row)).filter(isItsWay),
        origin_at ? undefined : service_date,
        origin_at ?? around,
      ),
    ];
    return choices.find((named) => new Set(named.map(keyOf)).size === 1)?.[0];
  }
}
