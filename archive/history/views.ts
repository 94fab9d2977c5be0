// Opens a workspace's history for reading, as SQL views.
// The views read steps: one file for each dump, with what it changed. To fold a history is to work out the missing
// steps from the dumps' legs.
import { cpSync, existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { type Database, withDatabase } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { listed } from '../../base/wording.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { resourcesOf } from '../../settings/resources.js';
import { HistoryFolder, historyIn } from './folder.js';
import { hasFormat1, migrateFormat1 } from './format-1.js';
import { foldedSteps, type Step } from './steps.js';

/** A reader changes nothing, so what a backfill has not yet migrated or folded is done in a copy. */
async function foldedCopy(
  database: Database,
  { folder }: HistoryFolder,
  { given: { settings }, observer, signal }: Invocation,
): Promise<HistoryFolder> {
  const { fold } = await import('./fold/fold.js');
  const { dropLostDumps } = await import('./fold/lost-dumps.js');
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

/** Loads the history's dumps, and gives the step of each. Nothing if the history must first be migrated or folded. */
async function loadSteps(database: Database, history: HistoryFolder): Promise<Step[] | undefined> {
  if (hasFormat1(history)) return undefined;
  return foldedSteps(await history.loadDumps(database), history.steps);
}

/** Shows a workspace's history as `history.*`, in place of any other. */
export async function attachHistory(database: Database, invocation: Invocation): Promise<void> {
  let history = historyIn(invocation.workspace.folder);
  let steps = await loadSteps(database, history);
  if (!steps) {
    history = await foldedCopy(database, history, invocation);
    steps = await loadSteps(database, history);
  }
  if (!steps) throw new Error(`The copy of the history in ${history.folder} was not folded.`);
  const changeFiles = steps.map(({ file }) => file);
  await history.showFiles(database, 'changes', changeFiles);
  await history.showFiles(database, 'verdicts', history.verdictFilesOf(steps));
  await database.runFile('archive/history/mark_dumps.sql', { steps: steps.map(({ id }) => id) });
  await database.runFile('archive/history/views.sql');
}
