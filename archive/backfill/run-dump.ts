// Runs the pipeline on one dump of a backfill, and lets the caller read its stores at the end, also after a failure.
import type { UseOfStores } from '../../pipeline/run.js';
import { type RunOutcome, type RunRequest, runPipeline } from '../../pipeline/runner.js';
import { attachAnyStores, withWorkDatabase } from '../../pipeline/stores.js';
import { Workspace } from '../../pipeline/workspace.js';
import { STAGES } from '../../stages/stages.js';

/** The workspace must be new, so that every stage runs. */
export const runInMemory = (request: RunRequest, use: UseOfStores): Promise<RunOutcome> =>
  runPipeline(STAGES, { ...request, lastUseOfStores: use });

export async function runOnDisk(request: RunRequest, use: UseOfStores): Promise<RunOutcome> {
  const outcome = await runPipeline(STAGES, request);
  const { failure, tests, records } = outcome;
  // A failed run's stores may be half made, and are of use only for the rows of its tests.
  if (failure && !tests.some(({ rows }) => rows > 0)) return outcome;
  await withWorkDatabase(request, async (database) => {
    const holder = failure ? new Workspace(request.workspace.failed) : request.workspace;
    await attachAnyStores(database, holder, ['source', 'target', 'own']);
    await database.aside((aside) => use(aside, records));
  });
  return outcome;
}
