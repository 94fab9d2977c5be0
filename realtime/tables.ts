// The tables that real time keeps, with their columns as the files in schemas/ declare them.
import type { TableName } from '../base/sql-files.js';
import { namesAndTypes, readSchema, type TableDefinition } from '../base/table-definitions.js';

const DECLARED = ['schemas/observations.sql', 'schemas/live-state.sql'].flatMap((path) => readSchema(path).tables);

function declared(name: TableName): TableDefinition {
  const table = DECLARED.find((each) => each.name === name);
  if (!table) throw new Error(`${name} is no table of real time.`);
  return table;
}

/** The tables that are Parquet files, each by the name of its folder in observations/. */
export const FILED_TABLES = {
  log: declared('observations.log'),
  plan: declared('observations.plan'),
  state: declared('state_rows'),
  flights: declared('flight_rows'),
  matches: declared('match_rows'),
  paths: declared('path_rows'),
  trails: declared('trail_rows'),
};

export type FiledTable = keyof typeof FILED_TABLES;

/** The columns that a table's files have. `day` is not among them, since it is read from the name of their folder. */
export const storedColumnsOf = (table: FiledTable): TableDefinition['columns'] =>
  FILED_TABLES[table].columns.filter(({ name }) => name !== 'day');

/** The same, written as "name type, name type". */
export const storedTypesOf = (table: FiledTable): string => namesAndTypes(storedColumnsOf(table));

export const POLL_TYPES = namesAndTypes(declared('observations.polls').columns);
