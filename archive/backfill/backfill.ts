import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { digestFolder, digestText } from '../../base/digest.js';
import { messageOf } from '../../base/failure.js';
import { digestBundle } from '../../base/files/bundle.js';
import { packagePath } from '../../base/package.js';
import { refreshRegister } from '../../formats/reference/register.js';
import { claim } from '../../pipeline/claim.js';
import type { Fingerprint } from '../../pipeline/stage.js';
import { fingerprintOf } from '../../pipeline/stage-states.js';
import { Workspace } from '../../pipeline/workspace.js';
import type { Settings } from '../../settings/definitions.js';
import { isInputName } from '../../stages/load/format.js';
import { readReference } from '../../stages/load/reference.js';
import { readerDigest } from '../../stages/load/stage.js';
import { STAGES } from '../../stages/stages.js';
import { historyIn } from '../history/history.js';
import { type ArchivedDump, findDumps, isInShard, type Shard } from './archive.js';
import { runTasks, type Task } from './pool.js';
import { type DumpResult, folderOf, readResult, reasonToRun } from './results.js';

export interface BackfillRequest {
  archive: string;
  work: string;
  settings: Settings;
  /** How many dumps are processed at a time. */
  jobs: number;
  since?: string;
  until?: string;
  shard?: Shard;
  isDryRun?: boolean;
  keepsStores?: boolean;
  /** Stops the backfill, which then rejects with the signal's reason. The dumps that were finished are kept. */
  signal?: AbortSignal;
  progress?(done: number, total: number, dump?: BackfilledDump): void;
}

export interface BackfilledDump extends ArchivedDump {
  state: 'to run' | 'built' | 'up to date' | 'failed' | 'undated';
  /** Why it ran, or would. */
  reason?: string;
  result?: DumpResult;
}

/** All that the results depend on, besides the dump. */
function commonFingerprint(settings: Settings): Fingerprint {
  const inputs = { settings, files: {}, isIntact: () => false };
  const parts = STAGES.flatMap((stage) =>
    Object.entries(fingerprintOf(stage, inputs)).map(([part, digest]) => [
      part === 'its code' ? `the code of ${stage.name}` : part,
      digest,
    ]),
  );
  return {
    ...Object.fromEntries(parts),
    'its reader': readerDigest(),
    'the code of the history': digestFolder(packagePath('archive/history'), '.sql'),
  };
}

function signatureOf(path: string): string {
  const names = statSync(path).isDirectory() ? readdirSync(path, { recursive: true, encoding: 'utf8' }).sort() : [''];
  return digestText(
    names
      .map((name) => [statSync(join(path, name))].map(({ size, mtimeMs, ctimeMs }) => [name, size, mtimeMs, ctimeMs]))
      .join(),
  );
}

/** A dump that cannot be read gets the error for a digest, and its run tells the user. */
function identify(path: string, last?: DumpResult): { signature: string; digest: string } {
  try {
    const signature = signatureOf(path);
    return {
      signature,
      digest: (signature === last?.signature && last.fingerprint['the dump']) || digestBundle(path, isInputName),
    };
  } catch (error) {
    return { signature: '', digest: messageOf(error) };
  }
}

function plan(request: BackfillRequest, dumps: ArchivedDump[], scratch: string): Map<BackfilledDump, Task | undefined> {
  const { work, settings, since, until, keepsStores = false } = request;
  const cores = Math.ceil(availableParallelism() / request.jobs);
  const common = commonFingerprint(settings);
  const entries = dumps.flatMap((dump): [BackfilledDump, Task | undefined][] => {
    if ((since || until) && !dump.date) return [[{ ...dump, state: 'undated' }, undefined]];
    if (dump.date && (dump.date < (since ?? '') || dump.date > (until ?? '9999'))) return [];
    const result = readResult(work, dump.name);
    const { signature, digest } = identify(dump.path, result);
    const fingerprint = { ...common, 'the dump': digest };
    const reason = reasonToRun(work, dump.name, result, fingerprint, keepsStores);
    if (!reason) return [[{ ...dump, state: result?.failure ? 'failed' : 'up to date', result }, undefined]];
    return [
      [
        { ...dump, state: 'to run', reason },
        { work, dump, settings, keepsStores, cores, fingerprint, signature, scratch: join(scratch, randomUUID()) },
      ],
    ];
  });
  return new Map(entries);
}

/** Removes the partial files that a killed backfill was writing for these dumps. */
function removePartials(work: string, tasks: Task[]): void {
  const names = new Set(tasks.map(({ dump }) => dump.name));
  for (const file of readdirSync(work, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.partial'),
  )) {
    const isOurs = (name: string): boolean =>
      join(work, file).startsWith(`${folderOf(work, name)}/`) || file.includes(`/.${name}.parquet.`);
    if ([...names].some(isOurs)) rmSync(join(work, file), { force: true });
  }
}

async function runPlan(
  request: BackfillRequest,
  planned: Map<BackfilledDump, Task | undefined>,
): Promise<BackfilledDump[]> {
  const byName = new Map([...planned.keys()].map((dump) => [dump.name, dump]));
  const tasks = [...planned.values()].filter((task) => task !== undefined);
  if (tasks.length > 0) removePartials(request.work, tasks);
  let done = 0;
  request.progress?.(done, tasks.length);
  function report({ dump: { name } }: Task, result: DumpResult): void {
    const dump = Object.assign(byName.get(name) as BackfilledDump, {
      state: result.failure ? 'failed' : 'built',
      result,
    });
    request.progress?.(++done, tasks.length, dump);
  }
  await runTasks(tasks, request.jobs, report, request.signal);
  return [...byName.values()];
}

/** The deliveries whose dumps are not in this archive, as after a rename. They may be all that is left of them, so they stay. */
export function strayDeliveries(archive: string, work: string): string[] {
  const { deliveries } = new Workspace(work);
  const names = new Set(findDumps(archive, work).map(({ name }) => name));
  return existsSync(deliveries) ? readdirSync(deliveries).filter((name) => !names.has(name)) : [];
}

/** Brings each dump of an archive up to date. It never publishes. */
export async function runBackfill(request: BackfillRequest): Promise<BackfilledDump[]> {
  const { work, shard, settings, signal } = request;
  signal?.throwIfAborted();
  const dumps = findDumps(request.archive, work).filter((dump) => !shard || isInShard(dump, shard));
  await refreshRegister(settings, undefined, signal);
  // A fault in either would otherwise be met once for each dump.
  await readReference(settings);
  historyIn(work);
  const own = join(work, '.backfill', shard ? `${shard.index}-of-${shard.count}` : 'all');
  const scratch = join(own, 'scratch');
  if (request.isDryRun) return [...plan(request, dumps, scratch).keys()];

  const release = claim(own, 'backfill', work);
  try {
    // All but the lock is left over from an earlier backfill.
    for (const name of readdirSync(own).filter((name) => !name.endsWith('.lock')))
      rmSync(join(own, name), { recursive: true, force: true, maxRetries: 5 });
    return await runPlan(request, plan(request, dumps, scratch));
  } finally {
    release();
  }
}
