// Turns the attached timetable into calls with the plan's columns, for the dates in the table `plan_dates`.
// The plan is real time's own copy of the timetable, with a row for each call. A timetable of flights leaves out the
// cancelled legs, but real time must show them as cancelled, so they are put back here.

import { defineSchema } from '../../base/create-tables.js';
import type { Database } from '../../base/database.js';
import { noRows } from '../../base/json-rows.js';
import { readSql } from '../../base/package.js';
import { readSchema } from '../../base/table-definitions.js';
import { nameForGtfs } from '../../formats/gtfs/write/ids.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { timetableFromLegs } from '../../stages/from-legs.js';
import { inTimetable } from '../../timetable/timetable.js';
import { storedTypesOf } from '../tables.js';
import { Catalog } from './catalog.js';

const NO_CALLS = noRows(storedTypesOf('plan'));

async function storeCalls(timetable: Database, table: string): Promise<void> {
  await nameForGtfs(timetable);
  await timetable.run(`create table memory.${table} as ${readSql('realtime/plan/plan.sql')}`);
}

/**
 * Makes the table `whole_calls` of the flights that have a cancelled leg, and tells whether there are any. The stages
 * are run on those flights as if nothing were cancelled, which gives them the ids that they had before.
 */
async function storeWholeFlights(database: Database, invocation: Invocation): Promise<boolean> {
  // The stages write to `target`, so the workspace's store must make way.
  await database.run('alter database target set alias to published');
  await database.run(`create table flight_legs as ${readSql('realtime/plan/cancelled_legs.sql')}`);
  if ((await database.count('flight_legs')) === 0) return false;
  const [seconds] = await database.texts('select max_layover_seconds::varchar from published.chain_settings');
  await database.run("attach ':memory:' as target");
  await defineSchema(database, readSchema('schemas/legs.sql'));
  await database.run(
    'insert into target.legs by name select * exclude (is_cancelled), leg_id as arrival_row_id from flight_legs',
  );
  await timetableFromLegs(database, { ...invocation.given.settings, maxLayover: 1000 * Number(seconds) });
  await inTimetable(database, 'target', (timetable) => storeCalls(timetable, 'whole_calls'));
  return true;
}

/**
 * Makes `published_calls`, which are the timetable's, and `fresh_calls`, which also have the flights that its dump has
 * as cancelled. Gives the timetable's catalog.
 */
export async function storeTimetableCalls(database: Database, invocation: Invocation): Promise<Catalog> {
  const catalog = await inTimetable(database, 'target', async (timetable) => {
    await storeCalls(timetable, 'timetable_calls');
    return Catalog.of(timetable);
  });
  await database.run(`create view published_calls as (${NO_CALLS}) union all by name from timetable_calls`);
  const { dataset } = catalog;
  if (dataset?.isFlights && (await storeWholeFlights(database, invocation))) {
    await database.run(`create table fresh_calls as ${NO_CALLS}`);
    const calls = readSql('realtime/plan/whole_flights.sql');
    await database.run(`insert into fresh_calls by name ${calls}`, { at: dataset.publishedAt });
  } else {
    await database.run('create view fresh_calls as from published_calls');
  }
  return catalog;
}
