import { readSchema, type TableDefinition } from '../../base/table-definitions.js';

/** The source table that has a timetable table's rows from all inputs: `source.merged_lines` for `target.lines`. */
export const copyOf = (table: string): string => table.replace('target.', 'source.merged_');

/** The source tables of a merge. The copies of the timetable's tables refer to each other as their originals do. */
export function mergedTables(): TableDefinition[] {
  const originals = readSchema('schemas/timetable.sql').tables;
  return readSchema('schemas/merged.sql').tables.map((table) => {
    const original = originals.find(({ name }) => copyOf(name) === table.name);
    if (!original) return table;
    // Each input has all the parts of its own objects, so no row is shared out as part of another input's object.
    const references = original.references.map((reference) => ({
      ...reference,
      table: copyOf(reference.table),
      isOwner: false,
    }));
    return { ...table, references };
  });
}
