import type { Database } from '../../base/database.js';
import { HOUR } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { readSql } from '../../base/package.js';
import { keyOf } from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';
import type { Key } from './journeys.js';

/** A dated journey of the plan that has some name. */
export interface Named extends Key {
  name: string;
  startsAt: number;
  endsAt: number;
  startTime: string;
  direction: number | null;
  /** The trip whose frequencies it is a run of. */
  template: string | null;
  isHeadway: boolean;
}

/** A run of frequencies has its start in its id. */
export const runName = ({ journey_ref, start_time }: LogRow): string =>
  `${journey_ref}-${start_time?.replaceAll(':', '')}`;

/** A line with a start names a journey only if nothing surer does. */
const lineName = ({ journey_ref, line_ref, origin_at, start_time }: LogRow): string =>
  `${line_ref} at ${origin_at ?? (journey_ref ? undefined : start_time)}`;

const namesIn = (row: LogRow): string[] =>
  [row.journey_ref, row.start_time && runName(row), row.line_ref && lineName(row), row.original_ref].filter(
    (name) => name !== undefined,
  );

/** Finds the planned journey that SIRI or GTFS-realtime speaks of. */
export class Names {
  private readonly found = new Map<string, Named[]>();
  private isIndexed = false;

  constructor(
    private readonly database: Database,
    private readonly plan: string,
  ) {}

  /** Must be called with any row before it is looked up. */
  async learn(rows: readonly LogRow[]): Promise<void> {
    const names = [...new Set(rows.flatMap(namesIn))].filter((name) => !this.found.has(name));
    if (names.length === 0) return;
    if (!this.isIndexed)
      await this.database.run(
        `create or replace temp table names as with plan as not materialized (from ${this.plan}) from (${readSql('realtime/state/names.sql')}\n)`,
      );
    this.isIndexed = true;
    const named = await this.database.rows<Named>(
      'from names where name in (select unnest($names::json::varchar[])) order by date, startsAt, id',
      {
        names: JSON.stringify(names),
      },
    );
    const byName = groupBy(named, ({ name }) => name);
    for (const name of names) this.found.set(name, byName.get(name) ?? []);
  }

  all = (name?: string): Named[] => this.found.get(name ?? '') ?? [];

  /** Of some journeys, those on the row's date or, without one, on that of the nearest within 12 hours. */
  private onItsDate(named: Named[], date: string | undefined, around: number): Named[] {
    const gap = ({ startsAt, endsAt }: Named): number => Math.max(startsAt - around, around - endsAt, 0);
    const chosen = date ?? named.filter((each) => gap(each) < 12 * HOUR).sort((a, b) => gap(a) - gap(b))[0]?.date;
    return named.filter((each) => each.date === chosen);
  }

  /** A name that fits two journeys, as a line and a start may in two directions, names neither. */
  journeyOf(row: LogRow, around: number): Named | undefined {
    const { journey_ref, service_date, start_time, origin_at, direction } = row;
    const isItsRun = ({ template, startTime, startsAt }: Named): boolean =>
      template !== journey_ref || startTime === start_time || startsAt === origin_at;
    const isItsWay = (each: Named): boolean => direction === undefined || (each.direction ?? direction) === direction;
    const choices = [
      this.onItsDate(this.all(journey_ref).filter(isItsRun), service_date, around),
      this.onItsDate(this.all(runName(row)), service_date, around),
      this.onItsDate(
        this.all(lineName(row)).filter(isItsWay),
        origin_at ? undefined : service_date,
        origin_at ?? around,
      ),
    ];
    return choices.find((named) => new Set(named.map(keyOf)).size === 1)?.[0];
  }
}
