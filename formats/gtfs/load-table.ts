// Loads one file of a GTFS feed into its table in the source store. The SQL is made here, since it depends on which
// columns the file has.
import { type LargeSheet, withLargeSheet } from '../../base/csv/large-sheet.js';
import type { Database } from '../../base/database.js';
import type { Member } from '../../base/files/member.js';
import { refuseMisspeltColumn } from './misspelt.js';

/** What a file of GTFS must have. schemas/gtfs.sql has all the columns that are read. */
export interface GtfsFile {
  /** Without ".txt". */
  name: string;
  required: string[];
  /** The columns that should tell its rows apart. */
  key: string[];
}

export interface LoadedTable {
  rows: number;
  /** How many rows were dropped, because each was the same as an earlier one. */
  repeats: number;
  /** For each column that we do not read, how many rows fill it. */
  unreadColumns: Map<string, number>;
}

/**
 * A row may have up to this many values more than the header. The first extra value is stored in the column `surplus`,
 * and the import then leaves out only the trips that depend on that row.
 */
const SPARE_VALUES = 4;

/**
 * Deletes each row that is the same as an earlier one, and gives how many it deleted.
 * Rows that have the same key and differ otherwise are kept, for the import stage to judge.
 */
async function dropRepeats(database: Database, table: string, key: string[], columns: string[]): Promise<number> {
  const repeatedKeys = `select hash(${key}) from ${table} group by all having count(*) > 1`;
  const repeats = `
    select row_number from ${table} where hash(${key}) in (${repeatedKeys})
    qualify row_number > min(row_number) over (partition by ${columns})`;
  const [deleted] = await database.texts(`delete from ${table} where row_number in (${repeats})`);
  return Number(deleted);
}

/**
 * Stores the `known` columns, and gives how many rows fill each of the others. So that the file is read only once, each
 * row is stored with a text such as "010", which says that it fills the second of three unknown columns.
 * `sheet.query` is SQL that reads the CSV file, and a column's `field` is the SQL for its value there.
 */
async function storeRows(
  database: Database,
  table: string,
  known: string[],
  sheet: LargeSheet,
): Promise<Map<string, number>> {
  const unknown = sheet.columns.filter(({ name }) => !known.includes(name));
  const marks = unknown.map(({ field }) => `if(${field} is null, '0', '1')`);
  const selected = [
    ...sheet.columns.filter(({ name }) => known.includes(name)).map(({ name, field }) => `${field} as ${name}`),
    ...(sheet.surplusFields.length > 0 ? [`coalesce(${sheet.surplusFields}) as surplus`] : []),
    `concat(${["''", ...marks]}) as marks`,
  ];
  await database.run(`alter table ${table} add column if not exists marks varchar`);
  await database.run(`insert into ${table} by name select ${selected} from (${sheet.query})`);
  // To number the rows as they come would keep the insert to one thread. `alter` goes through them in order, and takes
  // a fraction of the memory that `update` would.
  await database.run(`
    create or replace temp sequence row_numbers;
    alter table ${table} alter row_number type integer using nextval('row_numbers')`);
  const counts = await database.texts(`select concat(marks, ' ', count(*)) from ${table} group by marks`);
  await database.run(`alter table ${table} drop column marks`);

  const totals = new Map<string, number>();
  for (const [position, { name }] of unknown.entries()) {
    for (const count of counts.filter((text) => text[position] === '1'))
      totals.set(name, (totals.get(name) ?? 0) + Number(count.slice(unknown.length)));
  }
  return totals;
}

export async function loadTable(
  database: Database,
  member: Member,
  { name, required, key }: GtfsFile,
  progress: (text: string) => void,
): Promise<LoadedTable> {
  const table = `source.gtfs_${name}`;
  const stored = (await database.columnsOf(table)).filter((column) => column !== 'row_number');
  const known = stored.filter((column) => column !== 'surplus');
  const options = {
    required,
    optional: known.filter((column) => !required.includes(column)),
    spare: stored.includes('surplus') ? SPARE_VALUES : 0,
  };
  const onShareRead = (share: number): void => progress(`${name}.txt ${Math.min(100, Math.round(100 * share))}%`);
  const unreadColumns = await withLargeSheet(database, member, options, onShareRead, async (sheet) => {
    progress(`${name}.txt, storing its rows`);
    const unread = await storeRows(database, table, known, sheet);
    const present = sheet.columns.map((column) => column.name);
    if (name === 'stop_times') refuseMisspeltColumn(member, [...unread.keys()], present);
    return unread;
  });
  const repeats = await dropRepeats(database, table, key, stored);
  return { rows: await database.count(table), repeats, unreadColumns };
}

/** Call this if `loadTable` failed and the feed is used without that file. */
export const undoLoadTable = (database: Database, { name }: GtfsFile): Promise<void> =>
  database.run(`alter table source.gtfs_${name} drop column if exists marks`);
