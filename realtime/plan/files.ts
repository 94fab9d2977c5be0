import type { Database, Parameters } from '../../base/database.js';
import { clockTime } from '../../base/dates.js';
import { noRows } from '../../base/json-rows.js';
import { readSql } from '../../base/package.js';
import { eventAt, type LiveCall, type LiveEvent, type LiveJourney } from '../../formats/live/live-journey.js';
import type { DayFile, LogFiles } from '../log-files.js';

export const NO_PLAN = noRows(`
  journey_id varchar, date date, position integer, arrives_at timestamptz, departs_at timestamptz, start integer, time_zone varchar,
  public_code varchar, mode varchar, line_id varchar, line_name varchar, operator_id varchar, operator_name varchar,
  stop_id varchar, stop_code varchar, stop_name varchar, quay_id varchar, source_journey varchar, source_line varchar, source_stop varchar,
  source_sequence bigint, line_code varchar, direction varchar, platform_code varchar, sign varchar, can_board boolean, dated_id varchar,
  template_trip varchar, is_headway boolean, gtfs_trip varchar, gtfs_has_start boolean, gtfs_route varchar, gtfs_stop varchar, gtfs_sequence bigint,
  is_arrival_cancelled boolean, is_departure_cancelled boolean, cancelled_at timestamptz`);

export const planFile = (date: string): string => `plan/day=${date}/plan.parquet`;

/** SQL for the calls in some of the plan's files. */
export const planIn = (files: LogFiles, some: readonly DayFile[]): string =>
  `(select columns(name -> name != 'day') from ${files.rowsOf(some, NO_PLAN)})`;

export const IS_FLIGHT = "(mode = 'air' and public_code is not null)";

type Row = Omit<LiveJourney, 'calls' | 'gtfsStart'> & {
  gtfsStart: number | null;
  calls: (LiveCall & { times: (number | null)[]; cancelled: boolean[] })[];
};

/** The journeys of some calls of a plan, as they stand before a source has spoken. */
export async function plannedJourneys(
  database: Database,
  calls: string,
  parameters?: Parameters,
): Promise<LiveJourney[]> {
  const rows = await database.rows<Row>(
    `with chosen as (${calls}) from (${readSql('realtime/plan/journeys.sql')}\n)`,
    parameters,
  );
  return rows.map((row) => ({
    ...row,
    gtfsStart: row.gtfsStart === null ? null : clockTime(row.gtfsStart),
    ...{ isExtra: false, isAbroad: false, hasSchedule: true, beyond: [], source: null, isListed: false },
    calls: row.calls.map(({ times, cancelled, ...call }) => {
      const [arrival = null, departure = null] = times.map((time, at): LiveEvent | null =>
        time === null
          ? null
          : { ...eventAt(time), isSkipped: cancelled[at] === true, isCancelled: cancelled[at] === true },
      );
      return { ...call, arrival, departure };
    }),
  }));
}
