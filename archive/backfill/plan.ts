import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { digestFile, digestText } from '../../base/digest.js';
import { messageOf } from '../../base/failure.js';
import { digestBundle } from '../../base/files/bundle.js';
import { isInputName } from '../../formats/formats.js';
import { digestCode } from '../../pipeline/code.js';
import { fingerprintOf } from '../../pipeline/fingerprint.js';
import type { Fingerprint } from '../../pipeline/stage.js';
import type { Settings } from '../../settings/definitions.js';
import type { GivenSettings } from '../../settings/load.js';
import { STAGES } from '../../stages/stages.js';
import type { ArchivedDump } from './archive.js';
import type { Task } from './pool.js';
import { type DumpResult, folderOf, readResult, reasonToRun } from './results.js';

export interface PlanRequest {
  work: string;
  given: GivenSettings;
  jobs: number;
  since?: string;
  until?: string;
  keepsStores: boolean;
}

export interface PlannedDump extends ArchivedDump {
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
    'the setting publish.maxFileAge': String(settings['publish.maxFileAge']),
    'the code of the history': digestCode([new URL('../history/write.js', import.meta.url)]),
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

/** A digest that does not change with the dump's name. */
const contentOf = (path: string): string =>
  statSync(path).isFile() ? digestFile(path) : digestBundle(path, isInputName);

/** A dump that cannot be read gets the error for a digest, and its run tells the user. */
function identify(path: string, last?: DumpResult): { signature: string; digest: string } {
  try {
    const signature = signatureOf(path);
    return {
      signature,
      digest: (signature === last?.signature && last.fingerprint['the dump']) || contentOf(path),
    };
  } catch (error) {
    return { signature: '', digest: messageOf(error) };
  }
}

/** Each dump's state, with a task for those that must run. */
export function plan(
  request: PlanRequest,
  dumps: ArchivedDump[],
  strays: string[],
  scratch: string,
): Map<PlannedDump, Task | undefined> {
  const { work, given, since, until, keepsStores } = request;
  const cores = Math.ceil(availableParallelism() / request.jobs);
  const common = commonFingerprint(given.settings);
  const strayNames = new Map(strays.map((name) => [readResult(work, name)?.fingerprint['the dump'], name]));
  const entries = dumps.flatMap((dump): [PlannedDump, Task | undefined][] => {
    if ((since || until) && !dump.date) return [[{ ...dump, state: 'undated' }, undefined]];
    if (dump.date && (dump.date < (since ?? '') || dump.date > (until ?? '9999'))) return [];
    const result = readResult(work, dump.name);
    const { signature, digest } = identify(dump.path, result);
    const fingerprint = { ...common, 'the dump': digest };
    const renamedFrom = existsSync(folderOf(work, dump.name)) ? undefined : strayNames.get(digest);
    if (renamedFrom) strayNames.delete(digest);
    const reason = renamedFrom
      ? `it was renamed from ${renamedFrom}`
      : reasonToRun(work, dump.name, result, fingerprint, keepsStores);
    if (!reason) return [[{ ...dump, state: result?.failure ? 'failed' : 'up to date', result }, undefined]];
    return [
      [
        { ...dump, state: 'to run', reason },
        {
          work,
          dump,
          given,
          keepsStores,
          cores,
          fingerprint,
          signature,
          renamedFrom,
          scratch: join(scratch, randomUUID()),
        },
      ],
    ];
  });
  return new Map(entries);
}
