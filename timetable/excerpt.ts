// Cuts a timetable down to some of its journeys and dates. It works from the references that schemas/timetable.sql
// declares, so a new table needs no code here. There are two rules:
// - A part of something (a reference with `on delete cascade`) is kept if its owner is, as a passing time of a journey.
// - Any other row is kept if a row that is kept refers to it, as a stop of a pattern.
import type { Database } from '../base/database.js';
import { readSql } from '../base/package.js';
import {
  type Reference,
  readSchema,
  referredBy,
  type Schema,
  type TableDefinition,
  withoutStore,
} from '../base/table-definitions.js';
import { type Filter, isChosenDate } from './filter.js';

/** A table that refers to another, with SQL that tells whether a row of the other is referred to. */
interface Use {
  user: TableDefinition;
  isReferredTo: string;
}

const ownersOf = (table: TableDefinition): Reference[] => table.references.filter(({ isOwner }) => isOwner);

/** The references to a table. A part has none that count, since only its owner decides whether it is kept. */
function usesOf(table: TableDefinition, schema: Schema): Use[] {
  if (ownersOf(table).length > 0) return [];
  return schema.tables.flatMap((user) =>
    user.references
      .filter((reference) => reference.table === table.name && !reference.isOwner)
      .map((reference) => ({
        user,
        isReferredTo: `${reference.key} in (${referredBy(withoutStore(user.name), reference)})`,
      })),
  );
}

/** Makes a temporary table or view for each table of a store, with the rows that are kept. */
class Cutter {
  private readonly started = new Set<string>();
  /** The tables of which every row is kept. */
  private readonly whole = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly store: string,
    private readonly schema: Schema,
    /** By a table's name, SQL that its rows must also pass. */
    private readonly ownConditions: Record<string, string>,
  ) {}

  /** First cuts the tables that decide which of this one's rows are kept. */
  async cut(table: TableDefinition): Promise<void> {
    const name = withoutStore(table.name);
    if (this.started.has(name)) return;
    this.started.add(name);
    const uses = usesOf(table, this.schema);
    const usesByItself = uses.filter(({ user }) => user === table);
    // The filter alone chooses the journeys.
    const usesByOthers = name === 'journeys' ? [] : uses.filter(({ user }) => user !== table);

    const deciding = [...ownersOf(table).map((owner) => owner.table), ...usesByOthers.map(({ user }) => user.name)];
    for (const other of this.schema.tables) if (deciding.includes(other.name)) await this.cut(other);

    await this.keep(table, this.conditionsOf(table, usesByOthers));
    for (const { isReferredTo } of usesByItself) await this.addReferredRows(name, isReferredTo);
  }

  private conditionsOf(table: TableDefinition, usesByOthers: Use[]): string[] {
    const conditions: string[] = [];
    const ownCondition = this.ownConditions[withoutStore(table.name)];
    if (ownCondition) conditions.push(ownCondition);
    for (const { column, key, table: ownerTable } of ownersOf(table)) {
      const owners = withoutStore(ownerTable);
      if (!this.whole.has(owners)) conditions.push(`${column} is null or ${column} in (select ${key} from ${owners})`);
    }
    if (usesByOthers.length > 0) conditions.push(usesByOthers.map(({ isReferredTo }) => isReferredTo).join(' or '));
    return conditions;
  }

  private async keep(table: TableDefinition, conditions: string[]): Promise<void> {
    const name = withoutStore(table.name);
    const original = `${this.store}.${name}`;
    // Parts are many, so they are not copied if all are kept. But an export may add to the stop places.
    const isView = conditions.length === 0 && ownersOf(table).length > 0 && name !== 'stop_places';
    const isKept = conditions.map((condition) => `(${condition})`).join(' and ') || 'true';
    await this.database.run(`create temp ${isView ? 'view' : 'table'} ${name} as from ${original} where ${isKept}`);
    if ((await this.database.count(name)) === (await this.database.count(original))) this.whole.add(name);
  }

  /** A table may refer to itself, as a sign does to its vias. Those rows may in turn refer to more. */
  private async addReferredRows(name: string, isReferredTo: string): Promise<void> {
    const missing = `(from ${this.store}.${name} where ${isReferredTo} except from ${name})`;
    while ((await this.database.count(missing)) > 0) await this.database.run(`insert into ${name} from ${missing}`);
  }
}

const COMMENT_STATEMENT = /^comment on [^']*'(?:[^']|'')*';/gm;

/**
 * Hides a store's timetable, on this connection, behind temporary tables of the same names. They have the chosen
 * journeys on the filter's dates, their parts, all that they refer to, and nothing else.
 * `isChosenJourney` is SQL that tests a row of `line_journeys`.
 */
export async function takeExcerpt(
  database: Database,
  store: string,
  isChosenJourney: string,
  filter: Filter,
  schema: Schema = readSchema('schemas/timetable.sql'),
): Promise<void> {
  const isOnChosenDate = isChosenDate(filter, 'date');
  const hasChosenDate = `day_type_id in (select day_type_id from ${store}.day_type_dates where ${isOnChosenDate})`;
  await database.run(`
    create temp table chosen_journeys as select id from line_journeys
    where ${isChosenJourney} and id in (select journey_id from journey_day_types where ${hasChosenDate})`);
  const cutter = new Cutter(database, store, schema, {
    journeys: 'id in (from chosen_journeys)',
    journey_day_types: hasChosenDate,
    day_type_dates: isOnChosenDate,
    dated_journey_ids: isOnChosenDate,
  });
  for (const table of schema.tables) await cutter.cut(table);

  // The views are made again, so that they read the temporary tables.
  const views = schema.rest.replace(COMMENT_STATEMENT, '').replaceAll('view target.', 'temp view ');
  await database.run(`${views} ${readSql('timetable/views.sql')}`);
}
