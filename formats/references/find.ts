// Finds the references of an input that name no object. The SQL is made here, from the columns that refer.
import { type Database, sqlString } from '../../base/database.js';
import { withoutStore } from '../../base/table-definitions.js';
import { fullName, type ReferenceRules, type ReferringColumn, referringColumns } from './rules.js';

const idsOf = ({ table, key }: ReferringColumn, rules: ReferenceRules): string =>
  rules.idsOf?.[table] ?? `select ${key} from ${table}`;

/** A query of the ids in one column that find nothing. */
function unknownIn(column: ReferringColumn, rules: ReferenceRules): string {
  const { from, table, isList } = column;
  const isKnown = rules.isKnown?.[fullName(column)] ?? rules.isKnown?.[table];
  const isUnused = rules.isUnused?.[fullName(column)] ?? 'false';
  const id = rules.required?.includes(fullName(column)) ? `coalesce(${column.column}, '')` : column.column;
  return `
    select
      ${sqlString(rules.titleOf(from, column.column))} as referrer,
      '${withoutStore(table)}' as referent,
      ${rules.changes.includes(fullName(column))} as is_change,
      id,
      count(*) as total,
      bool_and(is_unused) as is_unused,
      '${rules.placePrefix ?? ''}' || min(place) as place
    from (
      select *, (${isUnused}) is true as is_unused
      from (select ${isList ? `unnest(${id})` : id} as id, ${rules.placeIn(from)} as place from ${from}))
    where id is not null
      and (is_unused or (id in (${idsOf(column, rules)}) ${isKnown ? `or (${isKnown})` : ''}) is not true)
    group by id`;
}

/** The tables that have rows. Most inputs leave many empty, and DuckDB takes longer to plan a join than to run it. */
function filledTables(database: Database, columns: ReferringColumn[]): Promise<string[]> {
  const tables = [...new Set(columns.map(({ from }) => from))];
  return database.texts(tables.map((table) => `(select '${table}' from ${table} limit 1)`).join(' union all '));
}

/**
 * Tells whether any reference in the source store finds nothing. If so, the temporary table `unknown_ids` has them,
 * with the ids that each could stand for.
 */
export async function findUnknownIds(database: Database, rules: ReferenceRules): Promise<boolean> {
  const all = referringColumns(rules);
  const filled = await filledTables(database, all);
  const columns = all.filter(({ from }) => filled.includes(from));
  if (columns.length === 0) return false;
  const queries = columns.map((column) => unknownIn(column, rules));
  await database.run(`create or replace temp table missed_ids as ${queries.join(' union all ')}`);
  const referents = await database.texts('select distinct referent from missed_ids');
  if (referents.length === 0) return false;

  const defined = referents.map((referent) => {
    const column = columns.find(({ table }) => withoutStore(table) === referent) as ReferringColumn;
    return `select '${referent}' as referent, id from (${idsOf(column, rules)}) as defined (id)`;
  });
  const unread = rules.unreadObjects ?? "select '' as id, '' as element where false";
  await database.run(`
    create or replace temp table defined_ids as ${defined.join(' union ')};
    create or replace temp table unread_ids as ${unread}`);
  await database.fillTemporary('formats/references/unknown_ids.sql');
  return true;
}

/** Fills target.unknown_references. The import does this itself, since a user's fix may have changed the source. */
export async function storeUnknownReferences(database: Database, rules: ReferenceRules): Promise<void> {
  if (await findUnknownIds(database, rules))
    await database.run('insert into target.unknown_references by name select * exclude (meant_id) from unknown_ids');
}
