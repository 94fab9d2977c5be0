// What a backfill does after its dumps: it folds them into the history, and writes the overview.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '../../base/database.js';
import { tryLock } from '../../base/files/lock.js';
import { writeWhole } from '../../base/files/whole-file.js';
import { counted } from '../../base/wording.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import { commit } from '../history/commit.js';
import { examine } from '../history/examine.js';
import { fold } from '../history/fold/fold.js';
import { type HistoryFolder, historyIn } from '../history/folder.js';
import { allLosses, lacksLegs } from '../history/losses.js';
import { loadDumps, loadRecords } from '../history/records.js';
import { overviewPage } from '../overview/page.js';
import { cannotRestore } from './prepare.js';
import { folderOf, readResults } from './results.js';

/** Does `work` while no other process changes the history. Backfills that share a workspace take turns. */
export async function withHistoryLock<Result>(
  invocation: Invocation,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  for (;;) {
    const release = tryLock(join(invocation.workspace.folder, '.backfill', 'history.lock'));
    if (release) return withWorkDatabase(invocation, work).finally(release);
    await sleep(100, undefined, { signal: invocation.signal });
  }
}

/** Makes lost steps again as they were, so that the steps which build on them can be read. */
const refoldAsItWas = (invocation: Invocation, history: HistoryFolder): Promise<unknown> =>
  withWorkDatabase(invocation, async (database) => {
    await loadRecords(database, history);
    const dumps = await loadDumps(database, { asLastFolded: true });
    return fold(database, history, { dumps, settings: invocation.given.settings });
  });

/** Works out what each new dump changes, and makes that the history. The `forgotten` dumps leave it. */
export async function settleHistory(database: Database, invocation: Invocation, forgotten: string[]): Promise<void> {
  const { workspace, given, observer } = invocation;
  const { settings } = given;
  const history = historyIn(workspace.folder);
  const results = readResults(workspace.folder);
  const found = await examine(database, history);
  if (lacksLegs(history, await loadDumps(database, { forgotten }))) await refoldAsItWas(invocation, history);
  const choices = { settings, forgotten, isAtHand: (): boolean => false };
  const losses = await allLosses(database, history, { found, results }, choices);
  if (losses.needed.length > 0) throw cannotRestore(history, losses, losses.needed);
  if (found.records.length + found.lists.length === 0) return;

  const dumps = await loadDumps(database, { forgotten });
  const progress = (done: number, total: number): void =>
    observer?.progress?.(`updating the history, ${done} of ${counted(total, 'dump')}`);
  const steps = await fold(database, history, { dumps, settings, progress });
  await commit(history, found, steps, forgotten);
}

/** Settles the history, and writes the overview page. Gives, by name, the dumps that are doubted, each with the reason. */
export const gather = (invocation: Invocation, forgotten: string[]): Promise<Map<string, string>> =>
  withHistoryLock(invocation, async (database) => {
    const { workspace } = invocation;
    await settleHistory(database, invocation, forgotten);
    for (const dump of forgotten) rmSync(folderOf(workspace.folder, dump), { recursive: true, force: true });
    await writeWhole(workspace.overview, await overviewPage(database, invocation));
    const refused = new Map<string, string>();
    for (const { dump, refused_for } of await database.tableRows('backfill.dumps'))
      if (refused_for) refused.set(dump, refused_for);
    return refused;
  });
