// Runs the pipeline on one dump of a backfill, and lets the caller read its stores at the end, also after a failure.
import type { Database } from '../../base/database.js';
import { type RunOutcome, type RunRequest, runPipeline } from '../../pipeline/runner.js';
import type { Stage, StageRecord, StageRecords } from '../../pipeline/stage.js';
import { attachAnyStores, withWorkDatabase } from '../../pipeline/stores.js';
import { Workspace } from '../../pipeline/workspace.js';
import { STAGES } from '../../stages/stages.js';

/** `records` has the results of the stages that came to their end. */
export type UseOfStores = (database: Database, records: StageRecords) => Promise<void>;

/** The stage, followed by `use` if the run ends with it: when it is the last, or when it throws. */
const followedBy = (stage: Stage, use: UseOfStores): Stage => ({
  ...stage,
  async run(context) {
    const useWith = async (records: StageRecords): Promise<void> =>
      (await context.stores()).aside((database) => use(database, records));
    const result = await stage.run(context).catch(async (error: unknown) => {
      // What broke the stage may have broken the database, and it is the first failure that the user must see.
      await useWith(context.records).catch(() => {});
      throw error;
    });
    if (stage === STAGES.at(-1)) await useWith({ ...context.records, [stage.name]: result as StageRecord });
    return result;
  },
});

/** The workspace must be new, so that every stage runs. */
export const runInMemory = (request: RunRequest, use: UseOfStores): Promise<RunOutcome> =>
  runPipeline(
    STAGES.map((stage) => followedBy(stage, use)),
    // This keeps the stores in memory. It would be called only after a success.
    { ...request, lastUseOfStores: async () => {} },
  );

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
