// Makes a test of each key and reference that the files in schemas/ declare, since DuckDB is not told of them.
import { type Reference, referredBy, type TableDefinition, withoutStore } from '../base/table-definitions.js';
import type { DataTest } from './data-tests.js';

function keyTest({ name, key }: TableDefinition): DataTest {
  const columns = key.join(', ');
  // Hashes find the suspects, in a fraction of the memory that grouping by long ids would take.
  const suspects = `select hash(${columns}) from ${name} group by all having count(*) > 1`;
  const found = `concat_ws(', ', ${columns}), ' in ', count(*), ' rows'`;
  return {
    name: `${withoutStore(name)}_key`,
    about: `No two rows of ${name} have the same ${columns}.`,
    severity: 'error',
    query: `select ${columns}, concat('${name} has ${columns} = ', ${found}, ', and that is its key.') as message
from ${name}
where hash(${columns}) in (${suspects})
group by ${columns} having count(*) > 1`,
  };
}

function referenceTest(table: string, reference: Reference): DataTest {
  const { column } = reference;
  return {
    name: `${withoutStore(table)}_${column}_reference`,
    about: `Each ${column} of ${table} is in ${reference.table}.`,
    severity: 'error',
    query: `select value, concat('${table} has ${column} = ', value, ', which is not in ${reference.table}.') as message
from (${referredBy(table, reference)}) as referring
anti join ${reference.table} as referred on referred.${reference.key} = referring.value
where value is not null`,
  };
}

/** The tests of a table. If its number of `rows` is given, those that could not fail on so few are left out. */
export const keyTestsOf = (table: TableDefinition, rows = Infinity): DataTest[] => [
  ...(table.key.length > 0 && rows > 1 ? [keyTest(table)] : []),
  ...(rows > 0 ? table.references.map((reference) => referenceTest(table.name, reference)) : []),
];
