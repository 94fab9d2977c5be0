// Fixes to GTFS or NeTEx input. Unlike fixes to flights, they may also add rows.
// A fix is a SQL file of the user's. It runs on a copy of the source store, which has the input as it was read.
import type { Database } from '../../base/database.js';
import { counted, listed } from '../../base/wording.js';
import type { StageContext } from '../../pipeline/stage.js';
import { type FixRules, type WatchedTable, withFixedSource } from './engine.js';
import { type FixNotes, firstOf, fixNotes } from './notes.js';

/** The columns that tell rows apart. A row that a fix adds need not give them. */
const NUMBER_COLUMNS = ['row_number', 'row_id'];

/** Numbers the rows that a fix added, going on from the table's highest number. */
async function numberAddedRows(copy: Database, { name, columns }: WatchedTable): Promise<void> {
  for (const column of NUMBER_COLUMNS.filter((each) => columns.includes(each))) {
    const offset = `select coalesce(max(${column}), 0) + 1 - min(rowid) filter (${column} is null) from source.${name}`;
    await copy.run(`update source.${name} set ${column} = rowid + (${offset}) where ${column} is null`);
  }
}

const RULES: FixRules = { rowKey: () => 'rowid', afterFix: numberAddedRows };

/** Does `work` on the source as the settings' fixes leave it, and stores what they changed in `source_fixes`. */
export async function withFixedTimetable(
  database: Database,
  context: StageContext,
  work: () => Promise<void>,
): Promise<void> {
  if (!context.settings.fixes?.length) return work();
  await withFixedSource(database, context, RULES, async () => {
    await database.run('insert into target.source_fixes by name from source.fix_changes');
    await work();
  });
}

/** What each fix did to the input. */
export const timetableFixNotes = (database: Database, paths: string[]): Promise<FixNotes> =>
  fixNotes(paths, async (position) => {
    const { rows, tables, examples } = await database.rowOf('stages/fixes/timetable_effect.sql', { position });
    return { rows, text: `${counted(rows, 'row')} of ${listed(tables)}: ${firstOf(rows, examples)}.` };
  });
