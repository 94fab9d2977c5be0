// Opens a workspace's history for reading, as SQL views. A history that is not whole is refused.
// The views read steps: one file for each dump, with what it changed. To fold a history is to work out the missing
// steps from the dumps' legs.
import { cpSync, existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Database, withDatabase } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import type { Invocation } from '../../pipeline/invocation.js';
import type { Settings } from '../../settings/definitions.js';
import { resourcesOf } from '../../settings/resources.js';
import { readResults } from '../backfill/results.js';
import { type Examined, examine } from './examine.js';
import { LIMIT_KEYS } from './fold/planned-steps.js';
import { HistoryFolder, historyIn } from './folder.js';
import { hasFormat1, migrateFormat1 } from './format-1.js';
import { allLosses, describeLosses, faultLine, type Losses } from './losses.js';
import { loadDumps, loadRecords } from './records.js';
import { readRemembered, type WrittenSettings, withRemembered } from './remembered.js';
import { Series, type Step } from './steps.js';

/** The invocation's settings, with the limits that the history was folded with. */
export async function foldSettings(history: HistoryFolder, { given }: Invocation): Promise<Settings> {
  const all = readRemembered(history)?.settings ?? {};
  const limits: WrittenSettings = {};
  for (const key of LIMIT_KEYS) if (all[key]) limits[key] = all[key];
  return (await withRemembered(given, limits)).settings;
}

/** Loads the dumps and gives the step of each, if the history is whole and nothing has been added since its fold. */
async function foldedSteps(database: Database, history: HistoryFolder, found: Examined): Promise<Step[] | undefined> {
  const { faults, lists, records } = found;
  const [list] = lists;
  if (faults.length > 0 || lists.length > 1 || !list?.isFolded) return undefined;
  if (!records.every(({ file }) => file in list.files)) return undefined;
  const last = (await loadDumps(database)).at(-1);
  return last ? new Series(history.steps.filter(({ file }) => file in list.files)).upTo(last.listing) : [];
}

export type Opened = { history: HistoryFolder; found: Examined } & ({ steps: Step[] } | { losses: Losses });

/** A reader changes nothing, so what a backfill has not yet migrated or folded is done in a copy. */
async function foldedCopy(database: Database, original: HistoryFolder, invocation: Invocation): Promise<Opened> {
  const { fold } = await import('./fold/fold.js');
  const { observer, signal } = invocation;
  const settings = await foldSettings(original, invocation);
  // Only the dumps' results can tell of a lost record that is in no list. They are read first, as in a backfill.
  const results = readResults(invocation.workspace.folder);
  const path = mkdtempSync(join(database.scratch, 'history-'));
  cpSync(original.folder, path, { recursive: true, filter: (file) => !file.endsWith('.partial') && existsSync(file) });
  const history = new HistoryFolder(path);
  return withDatabase(resourcesOf(settings, database.scratch, signal), async (own) => {
    await migrateFormat1(own, history);
    const found = await examine(own, history);
    const losses = await allLosses(own, history, { found, results }, { settings });
    if (losses.faults.length > 0) return { history, found, losses };
    const progress = (done: number, total: number): void =>
      observer?.progress?.(`the history, ${done} of ${total} dumps`);
    const steps = await fold(own, history, { dumps: await loadDumps(own), settings, progress });
    await loadRecords(database, history);
    await loadDumps(database);
    return { history, found, steps };
  });
}

async function openOnce(database: Database, invocation: Invocation): Promise<Opened> {
  const history = historyIn(invocation.workspace.folder);
  if (hasFormat1(history)) return foldedCopy(database, history, invocation);
  const found = await examine(database, history);
  const steps = await foldedSteps(database, history, found);
  return steps ? { history, found, steps } : foldedCopy(database, history, invocation);
}

/** Makes the table `history_dumps`, and gives the step of each of its dumps, or else what the history has lost. */
export async function openHistory(database: Database, invocation: Invocation): Promise<Opened> {
  const opened = await openOnce(database, invocation);
  if ('steps' in opened) return opened;
  // A backfill may have been moving its files into place just then.
  await sleep(200, undefined, { signal: invocation.signal });
  return openOnce(database, invocation);
}

/** Shows a workspace's history as `history.*`, in place of any other. */
export async function attachHistory(database: Database, invocation: Invocation): Promise<void> {
  const { folder } = historyIn(invocation.workspace.folder);
  const opened = await openHistory(database, invocation);
  if ('losses' in opened) throw badInput(describeLosses(folder, opened.losses));
  const { history, found, steps } = opened;
  for (const fault of found.listFaults)
    invocation.observer?.warn?.(
      `In ${folder}, ${faultLine(fault)} It lists the history's files, so a lost dump may go unnoticed. ` +
        'Restore it from a backup, or run the backfill again.',
    );
  const changeFiles = steps.map(({ file }) => file);
  await history.showFiles(database, 'changes', changeFiles, true);
  await history.showFiles(database, 'verdicts', history.verdictFilesOf(steps), true);
  await database.runFile('archive/history/mark_dumps.sql', { steps: steps.map(({ id }) => id) });
  await database.runFile('archive/history/views.sql');
  await database.runFile('archive/history/coverage.sql');
}
