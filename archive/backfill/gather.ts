// What a backfill does to the workspace as a whole, before and after its dumps.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '../../base/database.js';
import { tryLock } from '../../base/files/lock.js';
import { writeWhole } from '../../base/files/whole-file.js';
import { counted, listed } from '../../base/wording.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import { fold } from '../history/fold/fold.js';
import { dropLostDumps } from '../history/fold/lost-dumps.js';
import { historyIn } from '../history/folder.js';
import { migrateFormat1 } from '../history/format-1.js';
import { overviewPage } from '../overview/page.js';

/** Does `work` while no other process changes the history. Backfills that share a workspace take turns. */
async function withHistoryLock<Result>(
  invocation: Invocation,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  for (;;) {
    const release = tryLock(join(invocation.workspace.folder, '.backfill', 'history.lock'));
    if (release) return withWorkDatabase(invocation, work).finally(release);
    await sleep(100, undefined, { signal: invocation.signal });
  }
}

/** Migrates an old history, and forgets the dumps whose legs it has lost, so that those run again. */
export async function prepareHistory(invocation: Invocation): Promise<void> {
  const history = historyIn(invocation.workspace.folder);
  if (!history.exists) return;
  await withHistoryLock(invocation, async (database) => {
    await migrateFormat1(database, history);
    const lost = await dropLostDumps(database, history);
    if (lost.length > 0)
      invocation.observer?.warn?.(
        `The history has lost the legs of ${listed(lost, 3)}. Those that the archive has are done again.`,
      );
  });
}

/**
 * Works out what each new dump changes in the history, and writes the overview page. Gives, by name, the dumps that
 * lack too many flights to be trusted, each with what it lacks in words.
 */
export const gather = (invocation: Invocation): Promise<Map<string, string>> =>
  withHistoryLock(invocation, async (database) => {
    const { workspace, given, observer } = invocation;
    await fold(database, historyIn(workspace.folder), given.settings, (done, total) =>
      observer?.progress?.(`the history, ${done} of ${counted(total, 'dump')}`),
    );
    await writeWhole(workspace.overview, await overviewPage(database, invocation));
    const refused = new Map<string, string>();
    for (const { dump, refused_for } of await database.tableRows('backfill.dumps'))
      if (refused_for) refused.set(dump, refused_for);
    return refused;
  });
