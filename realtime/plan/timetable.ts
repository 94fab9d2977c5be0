import type { Database } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import { defineSchema, readSchema } from '../../base/table-definitions.js';
import { nameForGtfs } from '../../formats/gtfs/write/ids.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { timetableFromLegs } from '../../stages/from-legs.js';
import { inTimetable } from '../../timetable/timetable.js';
import { Catalog, type Dataset } from './catalog.js';
import { NO_PLAN } from './files.js';

async function storeCalls(timetable: Database, table: string): Promise<void> {
  await nameForGtfs(timetable);
  await timetable.run(`create table memory.${table} as ${readSql('realtime/plan/plan.sql')}`);
}

/** Makes `whole_calls` of the flights that have a cancelled leg, as they would be published if none were. That gives them the ids that they had before. */
async function storeWholeFlights(database: Database, invocation: Invocation): Promise<boolean> {
  await database.run(
    `alter database target set alias to published; create table flight_legs as ${readSql('realtime/plan/cancelled_legs.sql')}`,
  );
  if ((await database.count('flight_legs')) === 0) return false;
  const { seconds } = await database.row<{ seconds: number }>(
    'select max_layover_seconds as seconds from published.chain_settings',
  );
  await database.run("attach ':memory:' as target");
  await defineSchema(database, readSchema('schemas/legs.sql'));
  await database.run(
    'insert into target.legs by name select * exclude (is_cancelled), leg_id as arrival_row_id from flight_legs',
  );
  await timetableFromLegs(database, { ...invocation.given.settings, maxLayover: 1000 * seconds });
  await inTimetable(database, 'target', (timetable) => storeCalls(timetable, 'whole_calls'));
  return true;
}

/** Makes two tables of the attached timetable's calls on the dates in `plan_dates`: `published_calls`, and `fresh_calls` with the cancelled flights too. */
export async function storeTimetableCalls(database: Database, invocation: Invocation): Promise<Catalog> {
  const catalog = await inTimetable(database, 'target', async (timetable) => {
    await storeCalls(timetable, 'published_calls');
    return Catalog.of(timetable);
  });
  const { hasFlights, publishedAt } = catalog.dataset as Dataset;
  if (hasFlights && (await storeWholeFlights(database, invocation))) {
    await database.run(`create table fresh_calls as ${NO_PLAN}`);
    await database.run(`insert into fresh_calls by name ${readSql('realtime/plan/whole_flights.sql')}`, {
      at: publishedAt,
    });
  } else await database.run(`create view fresh_calls as (${NO_PLAN}) union all by name from published_calls`);
  return catalog;
}
