import { cpSync, existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { type Database, sqlString, withDatabase } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { readSql } from '../../base/package.js';
import { listed } from '../../base/wording.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { resourcesOf } from '../../settings/resources.js';
import { foldedSteps, HistoryFolder, historyIn, type Step } from './folder.js';
import { hasFormat1, migrateFormat1 } from './format-1.js';

/** A reader changes nothing, so what a backfill has not yet migrated or folded is done in a copy. */
async function foldedCopy(
  database: Database,
  { folder }: HistoryFolder,
  { given: { settings }, observer, signal }: Invocation,
): Promise<HistoryFolder> {
  const { dropLostDumps, fold } = await import('./fold/fold.js');
  const path = mkdtempSync(join(database.scratch, 'history-'));
  cpSync(folder, path, { recursive: true, filter: (file) => !file.endsWith('.partial') && existsSync(file) });
  const copy = new HistoryFolder(path);
  await withDatabase(resourcesOf(settings, database.scratch, signal), async (own) => {
    await migrateFormat1(own, copy);
    const lost = await dropLostDumps(own, copy);
    if (lost.length > 0) throw badInput(`${folder} has lost the legs of ${listed(lost, 3)}.\nRun the backfill again.`);
    await fold(own, copy, settings, (done, total) => observer?.progress?.(`the history, ${done} of ${total} dumps`));
  });
  return copy;
}

const stepsIn = async (database: Database, history: HistoryFolder): Promise<Step[] | undefined> =>
  hasFormat1(history) ? undefined : foldedSteps(await history.loadDumps(database, 'history_dumps'), history.steps);

/** Shows a workspace's history as `history.*`, in place of any other. */
export async function attachHistory(database: Database, invocation: Invocation): Promise<void> {
  let history = historyIn(invocation.workspace.folder);
  let steps = await stepsIn(database, history);
  if (!steps) {
    history = await foldedCopy(database, history, invocation);
    steps = (await stepsIn(database, history)) ?? [];
  }
  const judged = new Set(history.files('verdicts'));
  const verdicts = steps.map(history.verdictFile).filter((file) => judged.has(file));
  await database.run(`
    alter table history_dumps add refused_for varchar;
    alter table history_dumps add step varchar;
    update history_dumps set step = [${steps.map(({ id }) => sqlString(id))}][position];
    ${verdicts.length > 0 ? `update history_dumps set refused_for = loss from ${history.scan(verdicts)} as verdicts where is_refused and verdicts.listing = history_dumps.listing;` : ''}
    create or replace macro history_length() as ${steps.length};
    create or replace view history_events as
    select * exclude (listing, dump_date) from ${history.scan(steps.map(({ file }) => file))} join (select listing, position from history_dumps) using (listing);
    create schema if not exists history;
    ${readSql('archive/history/views.sql')}`);
}
