import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { HOUR } from '../../base/dates.js';
import { badInput, type ExitStatus } from '../../base/failure.js';
import { groupBy } from '../../base/grouping.js';
import { optionalDate } from '../../base/typed-dates.js';
import { counted } from '../../base/wording.js';
import { refreshRegister } from '../../formats/reference/register.js';
import { claimWhenFree } from '../../pipeline/claim.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { readReference } from '../../stages/load/reference.js';
import { checkSqlFolder } from '../../stages/stages.js';
import { historyIn } from '../history/folder.js';
import { findDumps, isInShard, type Shard } from './archive.js';
import { gather, prepareHistory } from './gather.js';
import { sortNotes } from './new-notes.js';
import { type PlannedDump, type PlanRequest, plan } from './plan.js';
import { runTasks, type Task } from './pool.js';
import { type DumpResult, folderOf, readResult, saveResult } from './results.js';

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
  /** Called before the first dump, and after each. */
  onDump?(done: number, total: number, dump?: BackfilledDump): void;
}

export interface BackfilledDump extends Omit<PlannedDump, 'result'>, Partial<NonNullable<DumpResult['summary']>> {
  /** Its notes that the dump before it does not have. */
  newNotes?: string[];
  /** The loss for which it withdraws nothing in the history. */
  refusedFor?: string;
  error?: string;
  exitStatus?: ExitStatus;
}

export interface BackfillResult {
  counts: Partial<Record<BackfilledDump['state'], number>>;
  dumps: BackfilledDump[];
  /** The deliveries whose dumps are not in this archive. They may be all that is left of them, so they stay. */
  strays: string[];
  /** The notes that every dump has, as the last one words them. */
  commonNotes: string[];
  /** The page about all dumps. */
  overview?: string;
}

/** I may count from 0 or from 1: shard N is shard 0. */
function parseShard(text: string): Shard {
  const [index = -1, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (count === 0 || index > count) throw badInput(`--shard must be I/N, such as 0/4, not "${text}".`);
  return { index: index % count, count };
}

function requestOf({ workspace, given }: Invocation, choices: BackfillChoices): PlanRequest {
  const { jobs = Math.min(8, availableParallelism()), keepStores = false } = choices;
  const [since, until] = [optionalDate(choices.since, '--since'), optionalDate(choices.until, '--until')];
  if (since && until && until < since) throw badInput('--until is before --since.');
  if (!/^[1-9]\d?$/.test(String(jobs))) throw badInput(`--jobs must be a number from 1 to 99, not "${jobs}".`);
  return { work: workspace.folder, given, since, until, jobs: Number(jobs), keepsStores: keepStores };
}

const outcomeOf = ({ result, ...dump }: PlannedDump): BackfilledDump => ({
  ...dump,
  ...result?.summary,
  error: result?.failure?.message,
  exitStatus: result?.failure?.status,
});

/** Removes the partial files that a killed backfill was writing for these dumps. */
function removePartials(work: string, tasks: Task[]): void {
  const names = new Set(tasks.map(({ dump }) => dump.name));
  for (const file of readdirSync(work, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.partial'),
  )) {
    const isOurs = (name: string): boolean =>
      join(work, file).startsWith(`${folderOf(work, name)}/`) || file.includes(`/.${name}.parquet.`);
    const isAbandoned =
      file.startsWith('history/') &&
      (statSync(join(work, file), { throwIfNoEntry: false })?.mtimeMs ?? 0) < Date.now() - HOUR;
    if (isAbandoned || [...names].some(isOurs)) rmSync(join(work, file), { force: true });
  }
}

async function runPlan(
  { workspace, observer, signal }: Invocation,
  planned: Map<PlannedDump, Task | undefined>,
  jobs: number,
  onDump: BackfillChoices['onDump'],
): Promise<void> {
  const byName = new Map([...planned.keys()].map((dump) => [dump.name, dump]));
  const tasks = [...planned.values()].filter((task) => task !== undefined);
  if (tasks.length > 0) removePartials(workspace.folder, tasks);
  let done = 0;
  const unsaved: [string, DumpResult][] = [];
  observer?.started?.('backfill');
  onDump?.(done, tasks.length);
  function report({ dump: { name } }: Task, result: DumpResult): void {
    const dump = Object.assign(byName.get(name) as PlannedDump, { state: result.failure ? 'failed' : 'built', result });
    if (!result.findings) unsaved.push([name, result]);
    done += 1;
    onDump?.(done, tasks.length, outcomeOf(dump));
    observer?.progress?.(`${done} of ${counted(tasks.length, 'dump')}`);
  }
  await runTasks(tasks, jobs, report, signal);
  // A process that has died could not say so itself.
  for (const [name, result] of unsaved)
    await saveResult(workspace.folder, name, { ...result, files: readResult(workspace.folder, name)?.files ?? {} });
}

/** Brings each dump of an archive up to date. It never publishes. */
export async function backfill(invocation: Invocation, choices: BackfillChoices): Promise<BackfillResult> {
  const {
    workspace,
    given: { settings },
  } = invocation;
  const request = requestOf(invocation, choices);
  const shard = choices.shard === undefined ? undefined : parseShard(choices.shard);
  const all = findDumps(choices.archive, workspace.folder);
  await refreshRegister(settings, invocation.observer, invocation.signal);
  // A fault in any of these would otherwise be met once for each dump.
  await readReference(settings);
  checkSqlFolder(settings);
  historyIn(workspace.folder);

  const own = join(workspace.folder, '.backfill', shard ? `${shard.index}-of-${shard.count}` : 'all');
  const release = choices.dryRun ? undefined : await claimWhenFree(own, 'backfill', workspace.folder, invocation);
  try {
    // All but the lock is left over from an earlier backfill.
    for (const name of release ? readdirSync(own).filter((each) => !each.endsWith('.lock')) : [])
      rmSync(join(own, name), { recursive: true, force: true, maxRetries: 5 });
    const names = new Set(all.map(({ name }) => name));
    const strays = (): string[] =>
      existsSync(workspace.deliveries) ? readdirSync(workspace.deliveries).filter((name) => !names.has(name)) : [];
    if (release) await prepareHistory(invocation);
    const planned = plan(
      request,
      all.filter((dump) => !shard || isInShard(dump, shard)),
      strays(),
      join(own, 'scratch'),
    );
    if (release) await runPlan(invocation, planned, request.jobs, choices.onDump);
    const refused = release && (await gather(invocation));
    const { common, news } = sortNotes([...planned.keys()]);
    const dumps = [...planned.keys()].map((dump) => ({
      ...outcomeOf(dump),
      newNotes: news.get(dump),
      refusedFor: refused?.get(dump.name),
    }));
    const renamed = [...planned.values()].map((task) => task?.renamedFrom);
    return {
      counts: Object.fromEntries(
        [...groupBy(dumps, ({ state }) => state)].map(([state, { length }]) => [state, length]),
      ),
      dumps,
      strays: strays().filter((name) => !renamed.includes(name)),
      commonNotes: common,
      overview: release && workspace.overview,
    };
  } finally {
    release?.();
  }
}
