import type { TableDefinition } from '../../base/table-definitions.js';
import { TABLES } from './describe.js';
import { nullableIn } from './header.js';

export const nullableColumnsOf = ({ columns }: TableDefinition): string[] =>
  columns.filter(({ type }) => !type.includes(' not null')).map(({ name }) => name);

/** The names of a query's fields that can be null, with each table in its header replaced by that table's columns. */
export function nullableFieldsOf(path: string): Set<string> {
  const fields = (nullableIn(path) ?? []).flatMap((item) => {
    const table = TABLES.find(({ name }) => name === item);
    return table ? nullableColumnsOf(table) : item;
  });
  return new Set(fields);
}
