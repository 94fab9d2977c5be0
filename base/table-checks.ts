import { type Database, sqlString } from './database.js';
import type { Reference, TableDefinition } from './table-definitions.js';

/** A query of each value that a reference holds, as `value`. */
export const referredBy = (table: string, { column, isList }: Reference): string =>
  `select ${isList ? `unnest(${column})` : column} as value from ${table}`;

/** Hashes find the suspects, in a fraction of the memory that long ids take. */
const repeatedKey = ({ name, key }: TableDefinition): string => `
  select concat(${sqlString(`${name} has ${key.join(', ')} = `)}, concat_ws(', ', ${key}), ' in ', count(*), ' rows, and that is its key')
  from ${name} where hash(${key}) in (select hash(${key}) from ${name} group by all having count(*) > 1)
  group by ${key} having count(*) > 1 order by all limit 1`;

const danglingReference = ({ name }: TableDefinition, reference: Reference): string => `
  select concat(${sqlString(`${name} has ${reference.column} = `)}, value, ${sqlString(`, which is not in ${reference.table}`)})
  from (${referredBy(name, reference)}) as referring
  anti join ${reference.table} as referred on referred.${reference.key} = referring.value
  where value is not null order by all limit 1`;

/** Says how a table first breaks its key or one of its references, if it does. */
export async function faultIn(database: Database, table: TableDefinition): Promise<string | undefined> {
  const checks = [
    ...(table.key.length > 0 ? [repeatedKey(table)] : []),
    ...table.references.map((reference) => danglingReference(table, reference)),
  ];
  for (const check of checks) {
    const [fault] = await database.texts(check);
    if (fault) return fault;
  }
  return undefined;
}
