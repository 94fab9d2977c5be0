// The columns of the history's Parquet files, as schemas/history.sql declares them.
import { readSchema, type TableDefinition } from '../../base/table-definitions.js';

export type StoredTable = 'dumps' | 'listings' | 'changes' | 'verdicts';

type Column = TableDefinition['columns'][number];

const { tables } = readSchema('schemas/history.sql');

/** Each column has its bare type, without `not null`. */
export function storedColumns(table: StoredTable): Column[] {
  const columns = tables.find(({ name }) => name === `history_files.${table}`)?.columns ?? [];
  return columns.map((column) => ({ ...column, type: column.type.replace(' not null', '') }));
}

/** A query that takes these columns from `source`, in their order and cast to their types. */
export function selectColumns(columns: readonly Column[], source: string): string {
  const items = columns.map(({ name, type }) => `${name}::${type} as ${name}`);
  return `select ${items} from ${source}`;
}
