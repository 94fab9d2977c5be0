// Checks the keys and references that the files in schemas/ declare, since DuckDB is not told of them.
import type { Database } from './database.js';
import type { Reference, TableDefinition } from './table-definitions.js';

/** A query of each value that a reference holds, as `value`. A list of references gives a row for each item. */
export const referredBy = (table: string, { column, isList }: Reference): string =>
  `select ${isList ? `unnest(${column})` : column} as value from ${table}`;

async function repeatedKeyIn(database: Database, { name, key }: TableDefinition): Promise<string | undefined> {
  const columns = key.join(', ');
  // Hashes find the suspects, in a fraction of the memory that grouping by long ids would take.
  const suspects = `select hash(${columns}) from ${name} group by all having count(*) > 1`;
  const [found] = await database.texts(`
    select concat(concat_ws(', ', ${columns}), ' in ', count(*), ' rows') from ${name}
    where hash(${columns}) in (${suspects})
    group by ${columns} having count(*) > 1 order by all limit 1`);
  return found === undefined ? undefined : `${name} has ${columns} = ${found}, and that is its key`;
}

async function danglingIn(database: Database, table: string, reference: Reference): Promise<string | undefined> {
  const [found] = await database.texts(`
    select value::varchar from (${referredBy(table, reference)}) as referring
    anti join ${reference.table} as referred on referred.${reference.key} = referring.value
    where value is not null order by all limit 1`);
  return found === undefined
    ? undefined
    : `${table} has ${reference.column} = ${found}, which is not in ${reference.table}`;
}

/** Says how a table first breaks its key or one of its references, if it does. */
export async function faultIn(database: Database, table: TableDefinition): Promise<string | undefined> {
  let fault = table.key.length > 0 ? await repeatedKeyIn(database, table) : undefined;
  for (const reference of table.references) fault ??= await danglingIn(database, table.name, reference);
  return fault;
}
