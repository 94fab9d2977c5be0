// A merge copies the timetables of all its inputs into one set of source tables. This file names and describes those.
import { readSchema, type TableDefinition } from '../../base/table-definitions.js';

/** The source table that has a timetable table's rows from all inputs: `source.merged_lines` for `target.lines`. */
export const copyOf = (table: string): string => table.replace('target.', 'source.merged_');

/** The source tables of a merge. The copies of the timetable's tables refer to each other as their originals do. */
export function mergedTables(): TableDefinition[] {
  const originals = readSchema('schemas/timetable.sql').tables;
  return readSchema('schemas/merged.sql').tables.map((table) => {
    const original = originals.find(({ name }) => copyOf(name) === table.name);
    if (!original) return table;
    // `isOwner` marks a row as part of what it refers to, as a passing time is of its journey. When an object gets a
    // new id, such rows of other files are copied for it. A merge needs no copies, since each input has all its own.
    const references = original.references.map((reference) => ({
      ...reference,
      table: copyOf(reference.table),
      isOwner: false,
    }));
    return { ...table, references };
  });
}
