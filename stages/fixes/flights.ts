// Fixes to Avinor's flights. Every row keeps its place in the dump, so that `explain` can show where it stands.
// A fix is a SQL file of the user's. It runs on a copy of the source store, and `before` names a table that has a
// source table's rows as they were before the fix, each as the struct `fields`.
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { counted, listed } from '../../base/wording.js';
import type { Feed } from '../../formats/avinor/fields.js';
import type { StageContext } from '../../pipeline/stage.js';
import { type FixRules, type WatchedTable, withFixedSource } from './engine.js';
import { type FixNotes, firstOf, fixNotes } from './notes.js';

const FEED_TABLES = ['scheduled_rows', 'status_rows'];

async function requireSamePlaces(copy: Database, { name, before }: WatchedTable, path: string): Promise<void> {
  const placesNow = `select row_id, file, line from source.${name}`;
  const placesBefore = `select fields.row_id, fields.file, fields.line from ${before}`;
  if ((await copy.count(`(${placesNow} except all ${placesBefore})`)) > 0)
    throw badInput(`${path}: a fix may update and delete rows, but not add any, nor change row_id, file or line.`);
}

/** The legs are made from the other tables as they were loaded, so a change to one would be lost. */
async function requireUnchanged(copy: Database, { name, before }: WatchedTable, path: string): Promise<void> {
  const rowsNow = `select ${name} from source.${name}`;
  const rowsBefore = `select fields from ${before}`;
  if ((await copy.count(`((${rowsNow} except all ${rowsBefore}) union all (${rowsBefore} except all ${rowsNow}))`)) > 0)
    throw badInput(`${path}: a fix may read ${name}, but may change only ${FEED_TABLES.join(' and ')}.`);
}

const RULES: FixRules = {
  rowKey: (table) => (FEED_TABLES.includes(table) ? 'row_id' : 'rowid'),
  afterFix: (copy, table, path) =>
    FEED_TABLES.includes(table.name) ? requireSamePlaces(copy, table, path) : requireUnchanged(copy, table, path),
};

/**
 * Runs the settings' fixes. It stores what they changed in `row_fixes`, and the rows as they became in `fixed_rows`.
 */
export async function fixFlights(database: Database, context: StageContext, feed: Feed): Promise<void> {
  if (!context.settings.fixes?.length) return;
  await withFixedSource(database, context, RULES, async () => {
    await database.runFile('stages/fixes/store_row_fixes.sql');
    const feedColumns = await database.columnsOf(`source.${feed}_rows`);
    const columns = (await database.columnsOf('target.fixed_rows')).filter((column) => feedColumns.includes(column));
    await database.run(`
      insert into target.fixed_rows by name
      select ${columns.join()} from source.${feed}_rows semi join target.row_fixes using (row_id) order by row_id`);
  });
}

/** What each fix did to the flights. Its query reads `target.listings`, so that must be filled first. */
export const flightFixNotes = (database: Database, paths: string[]): Promise<FixNotes> =>
  fixNotes(paths, async (position) => {
    const { rows, fields, revived, examples } = await database.rowOf('stages/fixes/flight_effect.sql', { position });
    const revival = revived > 0 ? ` It revives ${counted(revived, 'row')} that the feed marks as cancelled.` : '';
    return { rows, text: `${counted(rows, 'row')} (${listed(fields)}): ${firstOf(rows, examples)}.${revival}` };
  });
