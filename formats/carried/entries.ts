// columns.ts has an entry for each column of the timetable, which says what each output format does with it. This file
// makes one flat list of them. A bookkeeping column only says how the timetable was made, and is left out.
import type { TimetableTable } from '../../generated/sql-types.js';
import type { Field } from '../../timetable/compare/difference.js';
import { BOOKKEEPING, COLUMNS, type Entry } from './columns.js';

/** Under which kind of thing `diff` reports a change to each table. The tables that are not here have no fields. */
const FIELD_KINDS: Partial<Record<TimetableTable, Field['kind']>> = {
  dataset: 'timetable',
  authorities: 'authority',
  operators: 'operator',
  networks: 'line',
  lines: 'line',
  stops: 'stop',
  stop_places: 'stop',
  zones: 'stop',
  transfers: 'stop',
  patterns: 'journey',
  journeys: 'journey',
  pattern_stops: 'call',
  destinations: 'call',
  links: 'call',
};

export interface ColumnEntry {
  table: TimetableTable;
  column: string;
  entry: Entry;
  /** Where `diff` reports a change to the column. */
  field?: Field;
}

function fieldOf(table: TimetableTable, column: string, entry: Entry): Field | undefined {
  const kind = FIELD_KINDS[table];
  if (kind === undefined || entry.field === null) return undefined;
  const prefix = table === 'stop_places' ? 'station ' : '';
  return { kind, name: entry.field ?? prefix + column.replaceAll('_', ' ') };
}

function entriesOf(table: TimetableTable): ColumnEntry[] {
  const entries: Record<string, Entry | typeof BOOKKEEPING> = COLUMNS[table];
  return Object.entries(entries).flatMap(([column, entry]) =>
    entry === BOOKKEEPING ? [] : { table, column, entry, field: fieldOf(table, column, entry) },
  );
}

/** One for each column of the timetable that is not bookkeeping. */
export const COLUMN_ENTRIES = (Object.keys(COLUMNS) as TimetableTable[]).flatMap(entriesOf);
