import { basename } from 'node:path';
import type { Database } from '../../base/database.js';
import { formatNamed } from '../../formats/formats.js';
import { factsOf, type StageRecords } from '../../pipeline/stage.js';
import type { Overview } from '../../validation/report/overview.js';
import { legs } from '../legs/stage.js';
import { load } from '../load/stage.js';
import type { Origin } from './origins.js';

const WITH_RUNS = `
  with pattern_runs as (
    select pattern_id, count(*) as journeys, sum(days) as datedJourneys, min(first_date) as first_date, max(last_date) as last_date
    from target.journeys join target.journey_calendars on id = journey_id
    join (select calendar_key, count(*) as days, min(date) as first_date, max(date) as last_date from target.calendar_dates group by all) using (calendar_key)
    group by all
  )`;

const HOPS = `${WITH_RUNS}
  select least(here.stop_id, next.stop_id) as a, greatest(here.stop_id, next.stop_id) as b, sum(datedJourneys) as datedJourneys
  from target.pattern_stops as here
  join target.pattern_stops as next on next.pattern_id = here.pattern_id and next.position = here.position + 1
  join pattern_runs on pattern_runs.pattern_id = here.pattern_id
  group by all order by all`;

const DAYS = `
  select date, sum(journeys) as datedJourneys from target.calendar_dates
  join (select calendar_key, count(*) as journeys from target.journey_calendars group by all) using (calendar_key)
  group by all order by date`;

const LINES = `${WITH_RUNS}
  select lines.id, lines.name, operators.name as operator, sum(journeys) as journeys, sum(datedJourneys) as datedJourneys,
    min(first_date) as firstDate, max(last_date) as lastDate
  from pattern_runs
  join target.patterns on patterns.id = pattern_id
  join target.lines on lines.id = line_id
  join target.operators on operators.id = operator_id
  group by all order by datedJourneys desc, lines.id`;

const FIXED_ROWS = `
  select fix, concat(file, ':', line) as place, flight, date, change, count(*) over (partition by position) as total
  from target.row_fixes join source.row_places using (row_id)
  qualify row_number() over (partition by position order by row_id) <= 200 order by position, row_id`;

/** What the report shows of our own run. It plays no part in the verdict. */
export async function overviewOf(database: Database, records: StageRecords, origin: Origin): Promise<Overview> {
  const { dump, feed, format, isSynthetic = false } = factsOf(load, records) ?? {};
  const { time } = await database.row<{ time: string | null }>(
    `select strftime((${origin.time}), '%Y-%m-%d %H:%M') as time`,
  );
  return {
    ...origin.account(records),
    input: { name: dump && basename(dump), format: feed ? `Avinor's ${feed} feed` : formatNamed(format).title, time },
    isSynthetic,
    notes: Object.values(records).flatMap((record) => record?.warnings?.map(({ message }) => message) ?? []),
    ownSql: Object.values(records).flatMap((record) => record?.ownSql?.map((path) => basename(path)) ?? []),
    fixedRows: factsOf(legs, records)?.fixes ? await database.rows(FIXED_ROWS) : [],
    days: await database.rows(DAYS),
    stops: await database.rows('from target.stops where latitude is not null order by id'),
    hops: await database.rows(HOPS),
    lines: await database.rows(LINES),
  };
}
