import { readSchema, type TableDefinition } from '../../base/table-definitions.js';

/** The source table that has a timetable table's rows from all inputs. */
export const copyOf = (table: string): string => table.replace('target.', 'source.merged_');

const FILE = { name: 'file', type: 'varchar', about: 'The input that it is from' };

/** The source tables of a merge: its own, and a copy of each table of the timetable. */
export const mergedTables = (): TableDefinition[] => [
  ...readSchema('schemas/merged.sql').tables,
  ...readSchema('schemas/timetable.sql').tables.map((table) => ({
    ...table,
    name: copyOf(table.name),
    about: `The rows of ${table.name} in each input.`,
    columns: [...table.columns, FILE],
    references: table.references.map((reference) => ({ ...reference, table: copyOf(reference.table), isOwner: false })),
    create: copyOf(table.create).replace(/\);$/, `, ${FILE.name} ${FILE.type});`),
  })),
];
