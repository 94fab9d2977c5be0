// `backfill`: makes a delivery of each dump in an archive, and one history of them all.
// A dump is one night's download of flights. The history records how flights changed from one dump to the next.
// Several backfills can each do a share of the archive, called a shard. A note is a warning from one dump's run.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from '../../base/database.js';
import { badInput, type ExitStatus } from '../../base/failure.js';
import { groupBy } from '../../base/grouping.js';
import { counted } from '../../base/wording.js';
import { optionalDate } from '../../formats/reference/typed-dates.js';
import { claimWhenFree } from '../../pipeline/claim.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import { coresOf } from '../../settings/resources.js';
import type { WrittenSettings } from '../history/remembered.js';
import { type ArchivedDump, findDumps, isInShard, type Shard } from './archive.js';
import { gather, withHistoryLock } from './gather.js';
import { sortNotes } from './new-notes.js';
import { removePartialFiles } from './partial-files.js';
import { type PlannedDump, type PlanRequest, plan } from './plan.js';
import { runTasks, type Task } from './pool.js';
import { type Prepared, prepare } from './prepare.js';
import { type DumpResult, type DumpTest, readResult, saveResult } from './results.js';
import { type BackfilledTest, testsAcross } from './test-outcomes.js';

export interface BackfillChoices {
  /** A folder of dumps. */
  archive: string;
  since?: string;
  until?: string;
  /** How many dumps at once; without it, one for each core, up to 8. */
  jobs?: number | string;
  /** This machine's share, as `I/N`. */
  shard?: string;
  dryRun?: boolean;
  keepStores?: boolean;
  /** Goes ahead although other settings, or another dump of the same name, would change what the history has stored. */
  redo?: boolean;
  /** The names of dumps to remove from the history and the deliveries, for good. They must not be in the archive. */
  forget?: string | string[];
  /** Called before the first dump, and after each. */
  onDump?(done: number, total: number, dump?: BackfilledDump): void;
}

export interface BackfilledDump
  extends Omit<PlannedDump, 'result' | 'task'>,
    Partial<NonNullable<DumpResult['summary']>> {
  /** Its notes that the dump before it does not have. */
  newNotes?: string[];
  /** Set if it differs too much to be trusted, so that the legs that it lacks are in doubt. It says how. */
  refusedFor?: string;
  /** The results of the user's tests, and of those of rutefly's that returned rows. */
  tests?: DumpTest[];
  error?: string;
  exitStatus?: ExitStatus;
}

export interface BackfillResult {
  counts: Partial<Record<BackfilledDump['state'], number>>;
  dumps: BackfilledDump[];
  /** The dumps that `since` and `until` leave out, each with the date in its name. */
  leftOut: Pick<PlannedDump, 'name' | 'date'>[];
  /** The deliveries whose dumps are not in this archive. They may be all that is left of them, so they stay. */
  strays: string[];
  /** The notes that every dump has, as the last one words them. */
  commonNotes: string[];
  /** Each test that a dump has a result of, with the dumps on which it failed or warned. */
  tests: BackfilledTest[];
  /** The settings that were not given, and were taken from the last backfill. */
  remembered: WrittenSettings;
  /** The page about all dumps. */
  overview?: string;
}

/** Reads `I/N`. The user may count I from 0 or from 1, since shard N is taken for shard 0. */
function parseShard(text: string): Shard {
  const [index = -1, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (count === 0 || index > count) throw badInput(`--shard must be I/N, such as 0/4, not "${text}".`);
  return { index: index % count, count };
}

function requestOf({ workspace, given }: Invocation, choices: BackfillChoices): Omit<PlanRequest, 'given' | 'history'> {
  const { jobs = Math.min(8, coresOf(given.settings)), keepStores = false, redo = false } = choices;
  const since = optionalDate(choices.since, '--since');
  const until = optionalDate(choices.until, '--until');
  if (since && until && until < since) throw badInput('--until is before --since. Give the earlier date to --since.');
  if (!/^[1-9]\d?$/.test(String(jobs))) throw badInput(`--jobs must be a number from 1 to 99, not "${jobs}".`);
  return { work: workspace.folder, since, until, jobs: Number(jobs), keepsStores: keepStores, mayRedo: redo };
}

const outcomeOf = ({ result, task: _, ...dump }: PlannedDump): BackfilledDump => ({
  ...dump,
  ...result?.summary,
  tests: result?.findings?.tests,
  error: result?.failure?.message,
  exitStatus: result?.failure?.status,
});

/** Runs the dumps that have a task, and gives each its new state and result. */
async function runPlan(
  { workspace, observer, signal }: Invocation,
  planned: PlannedDump[],
  jobs: number,
  onDump: BackfillChoices['onDump'],
): Promise<void> {
  const tasks = planned.flatMap(({ task }) => task ?? []);
  const names = tasks.map(({ dump }) => dump.name);
  if (tasks.length > 0) removePartialFiles(workspace.folder, names);
  let done = 0;
  const unsaved = new Map<string, DumpResult>();
  observer?.started?.('backfill');
  onDump?.(done, tasks.length);
  function report(task: Task, result: DumpResult): void {
    const dump = planned.find((each) => each.task === task) as PlannedDump;
    dump.state = result.failure ? 'failed' : 'built';
    dump.result = result;
    // A worker saves its own result, which always has findings. One that has died could not.
    if (!result.findings) unsaved.set(dump.name, result);
    done += 1;
    onDump?.(done, tasks.length, outcomeOf(dump));
    observer?.progress?.(`${done} of ${counted(tasks.length, 'dump')}`);
  }
  await runTasks(tasks, jobs, report, signal);
  for (const [name, result] of unsaved) {
    const { files = {}, history } = readResult(workspace.folder, name) ?? {};
    await saveResult(workspace.folder, name, { ...result, files, history });
  }
}

/** Empties a shard's own folder of all but its lock. The rest was left by an earlier backfill. */
function clearLeftovers(folder: string): void {
  for (const name of readdirSync(folder))
    if (!name.endsWith('.lock')) rmSync(join(folder, name), { recursive: true, force: true, maxRetries: 5 });
}

function resultOf(
  { planned, remembered }: Prepared,
  found: ArchivedDump[],
  strays: string[],
  refused?: Map<string, string>,
): BackfillResult {
  const { commonNotes, newNotes } = sortNotes(planned);
  const dumps = planned.map((dump) => ({
    ...outcomeOf(dump),
    newNotes: newNotes.get(dump),
    refusedFor: refused?.get(dump.name),
  }));
  const byState = groupBy(dumps, ({ state }) => state);
  const oldNames = planned.map(({ task }) => task?.renamedFrom);
  const names = new Set(planned.map(({ name }) => name));
  return {
    counts: Object.fromEntries([...byState].map(([state, { length }]) => [state, length])),
    dumps,
    leftOut: found.filter(({ name }) => !names.has(name)).map(({ name, date }) => ({ name, date })),
    strays: strays.filter((name) => !oldNames.includes(name)),
    commonNotes,
    tests: testsAcross(dumps),
    remembered,
  };
}

/** Brings each dump of an archive up to date. It never publishes. */
export async function backfill(invocation: Invocation, choices: BackfillChoices): Promise<BackfillResult> {
  const { workspace } = invocation;
  const request = requestOf(invocation, choices);
  const shard = choices.shard === undefined ? undefined : parseShard(choices.shard);
  const forgotten = [choices.forget ?? []].flat();
  const all = findDumps(choices.archive, workspace.folder, forgotten.length > 0);
  const archived = new Set(all.map(({ name }) => name));
  const strays = (): string[] =>
    (existsSync(workspace.deliveries) ? readdirSync(workspace.deliveries) : []).filter(
      (name) => !archived.has(name) && !forgotten.includes(name),
    );
  const ownDumps = all.filter((dump) => !shard || isInShard(dump, shard));
  const ownFolder = join(workspace.folder, '.backfill', shard ? `${shard.index}-of-${shard.count}` : 'all');
  const preparing = (database: Database): Promise<Prepared> =>
    prepare(database, invocation, {
      archived,
      forgotten,
      mayRedo: request.mayRedo,
      isDryRun: choices.dryRun ?? false,
      plan: ({ given }, history) =>
        plan({ ...request, given, history }, ownDumps, strays(), join(ownFolder, 'scratch')),
    });
  if (choices.dryRun) return resultOf(await withWorkDatabase(invocation, preparing), ownDumps, strays());

  const release = await claimWhenFree(ownFolder, 'backfill', workspace.folder, invocation);
  try {
    clearLeftovers(ownFolder);
    const prepared = await withHistoryLock(invocation, preparing);
    await runPlan(prepared.invocation, prepared.planned, request.jobs, choices.onDump);
    const refused = await gather(prepared.invocation, forgotten);
    return { ...resultOf(prepared, ownDumps, strays(), refused), overview: workspace.overview };
  } finally {
    release();
  }
}
