// Decides which dumps of a backfill must run: those that are new, or whose content, settings or code have changed.
// It compares fingerprints. A fingerprint names each thing that a result depends on, with its digest or value.
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { digestFile, digestText } from '../../base/digest.js';
import { messageOf } from '../../base/failure.js';
import { digestBundle } from '../../base/files/bundle.js';
import { isInputName } from '../../formats/formats.js';
import { digestCode } from '../../pipeline/code.js';
import { fingerprintOf } from '../../pipeline/fingerprint.js';
import type { Fingerprint, Stage } from '../../pipeline/stage.js';
import { type Settings, showSetting } from '../../settings/definitions.js';
import type { GivenSettings } from '../../settings/load.js';
import { coresOf } from '../../settings/resources.js';
import { own } from '../../stages/own/stage.js';
import { STAGES } from '../../stages/stages.js';
import type { Recorded } from '../history/records.js';
import type { ArchivedDump } from './archive.js';
import type { Task } from './pool.js';
import { type DumpResult, folderOf, readResult, reasonToRun } from './results.js';

export interface PlanRequest {
  work: string;
  history: InHistory;
  given: GivenSettings;
  jobs: number;
  since?: string;
  until?: string;
  /** Whether to keep each dump's databases beside its delivery, as `--keep-stores` asks. */
  keepsStores: boolean;
  /** Whether a dump may replace one of another time that has its name, as `--redo` allows. */
  mayRedo: boolean;
}

/** What the history has of the dumps, by their names. */
export interface InHistory {
  records: ReadonlyMap<string, Recorded>;
  /** Those that must be read again, since a file of the history is missing or damaged. */
  lost: ReadonlySet<string>;
}

export interface PlannedDump extends ArchivedDump {
  state: 'to run' | 'built' | 'up to date' | 'failed' | 'undated';
  /** Why it ran, or would. */
  reason?: string;
  result?: DumpResult;
  /** What to give a worker, if it must run. */
  task?: Task;
}

/** All that the results of these stages depend on, besides the dump. */
export function commonFingerprint(stages: readonly Stage[], settings: Settings): Fingerprint {
  const inputs = { settings, files: {}, isIntact: () => false };
  const parts = stages
    .filter((stage) => !stage.isIdle?.(settings))
    .flatMap((stage) =>
      Object.entries(fingerprintOf(stage, inputs)).map(([part, digest]) => [
        part === 'its code' ? `the code of ${stage.name}` : part,
        digest,
      ]),
    );
  return {
    ...Object.fromEntries(parts),
    'the setting publish.maxFileAge': showSetting('publish.maxFileAge', settings),
    'the code of the history': digestCode([new URL('../history/write.js', import.meta.url)]),
  };
}

/** A digest of the names, sizes and times of a dump's files, which is quick to take. */
function signatureOf(path: string): string {
  const names = statSync(path).isDirectory() ? readdirSync(path, { recursive: true, encoding: 'utf8' }).sort() : [''];
  const files = names.map((name) => {
    const { size, mtimeMs, ctimeMs } = statSync(join(path, name));
    return [name, size, mtimeMs, ctimeMs];
  });
  return digestText(files.join());
}

/** A digest that does not change with the dump's name. */
const contentOf = (path: string): string =>
  statSync(path).isFile() ? digestFile(path) : digestBundle(path, isInputName);

/** A dump is read only if its signature has changed. */
function identify(path: string, last?: DumpResult): { signature: string; digest: string } {
  try {
    const signature = signatureOf(path);
    const knownDigest = signature === last?.signature ? last.fingerprint['the dump'] : undefined;
    return { signature, digest: knownDigest || contentOf(path) };
  } catch (error) {
    // The error stands in for the digest. The dump's own run will meet it again, and tell the user.
    return { signature: '', digest: messageOf(error) };
  }
}

/**
 * The state of each dump in the dates that were asked for, with a task for those that must run. `strays` names the
 * deliveries whose dumps are not in the archive. A new dump with the same content as one of those takes it over.
 */
export function plan(request: PlanRequest, dumps: ArchivedDump[], strays: string[], scratch: string): PlannedDump[] {
  const { work, history, given, since, until, keepsStores, mayRedo } = request;
  const cores = Math.max(1, Math.floor(coresOf(given.settings) / request.jobs));
  const common = commonFingerprint(STAGES, given.settings);
  const ofHistory = commonFingerprint(
    STAGES.filter((stage) => stage !== own),
    given.settings,
  );
  const straysByDigest = new Map(strays.map((name) => [readResult(work, name)?.fingerprint['the dump'], name]));

  function planDump(dump: ArchivedDump): PlannedDump {
    if ((since || until) && !dump.date) return { ...dump, state: 'undated' };
    const result = readResult(work, dump.name);
    const { signature, digest } = identify(dump.path, result);
    const fingerprint = { ...common, 'the dump': digest };
    const renamedFrom = existsSync(folderOf(work, dump.name)) ? undefined : straysByDigest.get(digest);
    if (renamedFrom) straysByDigest.delete(digest);
    const entry = result?.history;
    const record = history.records.get(dump.name);
    const isLost = history.lost.has(dump.name) || (entry && entry.listing !== record?.listing);
    const isSameDump = !result?.failure && result?.fingerprint['the dump'] === digest;
    const reason = renamedFrom
      ? `it was renamed from ${renamedFrom}`
      : (reasonToRun(work, dump.name, result, fingerprint, keepsStores) ?? (isLost && 'the history has lost it'));
    if (!reason) return { ...dump, state: result?.failure ? 'failed' : 'up to date', result };
    const ownScratch = join(scratch, randomUUID());
    const historyDigest = digestText(JSON.stringify([dump.name, digest, ofHistory]));
    const task = {
      work,
      dump,
      given: { ...given, settings: { ...given.settings, cores } },
      keepsStores,
      fingerprint,
      signature,
      historyDigest,
      isInHistory: !isLost && entry?.madeFrom === historyDigest,
      storedTime: mayRedo || isSameDump ? undefined : record?.dump_time,
      renamedFrom,
      scratch: ownScratch,
    };
    return { ...dump, state: 'to run', reason, task };
  }

  const isAskedFor = ({ date }: ArchivedDump): boolean => !date || (date >= (since ?? date) && date <= (until ?? date));
  return dumps.filter(isAskedFor).map(planDump);
}
