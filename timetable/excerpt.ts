import type { Database } from '../base/database.js';
import { readSql } from '../base/package.js';
import { referredBy } from '../base/table-checks.js';
import { readSchema, type Schema, type TableDefinition } from '../base/table-definitions.js';
import { type Filter, isChosenDate } from './filter.js';

const bare = (table: string): string => table.replace('target.', '');

/** Works from the declared references, so a new table needs no code here. */
async function cutDown(
  database: Database,
  store: string,
  schema: Schema,
  tests: Record<string, string>,
): Promise<void> {
  const [done, whole] = [new Set<string>(), new Set<string>()];
  async function cut(table: TableDefinition): Promise<void> {
    const name = bare(table.name);
    if (done.has(name)) return;
    done.add(name);
    const owners = table.references.filter(({ isOwner }) => isOwner);
    const uses = schema.tables.flatMap((user) =>
      user.references
        .filter((reference) => reference.table === table.name && !reference.isOwner && owners.length === 0)
        .map((reference) => ({ user, test: `${reference.key} in (${referredBy(bare(user.name), reference)})` })),
    );
    const byOthers = name === 'journeys' ? [] : uses.filter(({ user }) => user !== table);
    for (const other of schema.tables)
      if (owners.some((owner) => owner.table === other.name) || byOthers.some(({ user }) => user === other))
        await cut(other);

    const conditions = [
      tests[name],
      ...owners
        .filter(({ table }) => !whole.has(bare(table)))
        .map(({ column, key, table }) => `${column} is null or ${column} in (select ${key} from ${bare(table)})`),
      byOthers.map(({ test }) => test).join(' or '),
    ].filter(Boolean);
    // The parts of the journeys are many, so they are not copied if all are kept. An export may add to the stop places.
    const isAll = conditions.length === 0 && owners.length > 0 && name !== 'stop_places';
    await database.run(
      `create temp ${isAll ? 'view' : 'table'} ${name} as from ${store}.${name} where (${conditions.join(') and (') || 'true'})`,
    );
    if ((await database.count(name)) === (await database.count(`${store}.${name}`))) whole.add(name);
    for (const { test } of uses.filter(({ user }) => user === table)) {
      const missing = `(from ${store}.${name} where ${test} except from ${name})`;
      while ((await database.count(missing)) > 0) await database.run(`insert into ${name} from ${missing}`);
    }
  }
  for (const table of schema.tables) await cut(table);
}

/**
 * Hides a store's timetable, on this connection, behind temporary tables of the same names. They have the chosen
 * journeys on the chosen dates, their parts, all that they refer to, and nothing else.
 */
export async function takeExcerpt(
  database: Database,
  store: string,
  isChosenJourney: string,
  filter: Filter,
  schema: Schema = readSchema('schemas/timetable.sql'),
): Promise<void> {
  const hasDates = `day_type_id in (select day_type_id from ${store}.day_type_dates where ${isChosenDate(filter, 'date')})`;
  await database.run(`
    create temp table chosen_journeys as
    select id from line_journeys where ${isChosenJourney} and id in (select journey_id from journey_day_types where ${hasDates})`);
  await cutDown(database, store, schema, {
    journeys: 'id in (from chosen_journeys)',
    journey_day_types: hasDates,
    day_type_dates: isChosenDate(filter, 'date'),
    dated_journey_ids: isChosenDate(filter, 'date'),
  });
  const views = schema.rest.replace(/^comment on [^']*'(?:[^']|'')*';/gm, '').replaceAll('view target.', 'temp view ');
  await database.run(`${views} ${readSql('timetable/views.sql')}`);
}
