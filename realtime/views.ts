import type { Database } from '../base/database.js';
import { readSql } from '../base/package.js';
import type { Call } from '../pipeline/call.js';
import { readLedger } from '../pipeline/ledger.js';
import { attachAnyStores, withWorkDatabase } from '../pipeline/stores.js';
import type { Workspace } from '../pipeline/workspace.js';
import { LogFiles } from './log-files.js';
import { lastPolls } from './polls.js';

export const PLAN = 'realtime/plan.sql';

/** Stands for the plan where there is no timetable, so that every observation is unmatched. */
export const NO_PLAN = `
  select ''::varchar as journey_id, null::date as date, 0 as position, null::timestamptz as arrives_at, null::timestamptz as departs_at, 0 as start, 0::bigint as source_sequence,
    ${'time_zone public_code mode line_id line_name operator_id operator_name stop_id stop_code stop_name quay_id source_journey source_line source_stop'.replace(/\w+/g, "'' as $&,")}
  where false`;

export const hasTimetable = async (database: Database): Promise<boolean> =>
  (await database.count("duckdb_tables where database_name = 'target' and table_name = 'dataset'")) > 0;

const POLLS = `
  create table observations.polls (polled_at timestamptz, outcome varchar, responses integer, changes integer, bad integer, errors varchar[]);
  -- The usual time between polls is taken from the polls themselves, since a replay does not say it.
  create view observations.gaps as
  with answered as (select distinct polled_at from observations.polls where outcome in ('ok', 'partial')),
  steps as (select lag(polled_at) over (order by polled_at) as from_time, polled_at as to_time, epoch(to_time - from_time) as seconds from answered)
  select from_time, to_time, round(seconds / 60) as minutes from steps where seconds > greatest(450, 2.5 * (select median(seconds) from steps));`;

/** Shows the log as `observations.*`, and says whether there is one. A day is held to the plan that was kept for it, else to the timetable. */
export async function attachObservations(database: Database, workspace: Workspace): Promise<boolean> {
  const files = new LogFiles(workspace);
  if (!files.exists) return false;
  const [log, kept] = [files.log, files.files('plan')];
  await database.run(`create schema observations; ${POLLS}`);
  await database.run(
    log.length > 0 ? `create view observations.log as from ${files.scan(log)}` : readSql('schemas/observations.sql'),
  );
  const polls = await readLedger(workspace.ledger, lastPolls);
  await database.insert(
    'memory.observations.polls',
    polls.reverse().map((poll) => ({ ...poll, polled_at: poll.at })),
  );

  const keptPlan = kept.length > 0 ? `select * exclude (day) from ${files.scan(kept)}` : NO_PLAN;
  await database.run(`
    create view plan_dates as
    select unnest(generate_series(min(at_time)::date - 2, max(at_time)::date + 8, interval 1 day))::date as date
    from (select polled_at as at_time from observations.polls union all select observed_at from observations.log)
    except select date from (${keptPlan});
    create view observations.plan as (${keptPlan}) union all by name (${(await hasTimetable(database)) ? readSql(PLAN) : NO_PLAN});
    ${readSql('realtime/views.sql')}`);
  return true;
}

/** Does `work` with a workspace's log and stores to query. */
export const withObservations = <Result>(call: Call, work: (database: Database) => Promise<Result>): Promise<Result> =>
  withWorkDatabase(call, async (database) => {
    await attachAnyStores(database, call.workspace);
    await attachObservations(database, call.workspace);
    return work(database);
  });
