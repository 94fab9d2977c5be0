// A whole night, as `run --publish` and the service do it: builds a delivery and publishes it, under one record.
import { resolve } from 'node:path';
import { asFailure } from '../base/failure.js';
import { Ledger } from '../pipeline/ledger.js';
import { type BuildRequest, build } from './build.js';
import { markDump } from './fetch/dumps.js';
import { type NightStart, Tonight } from './publish/night/tonight.js';
import { destinationOf } from './publish/publications.js';
import { offerDelivery } from './publish/publish.js';
import type { PublishChoices } from './publish/verdict.js';
import { NightFailed } from './publish-refused.js';
import { RunFailed, type RunResult } from './run-result.js';
import { type RunSummary, summarise } from './summary.js';

export interface NightlyChoices extends PublishChoices, Pick<NightStart, 'kind' | 'id'> {
  /** Is called when the stages have run, with any failure of theirs yet to be thrown. */
  onBuilt?(summary: RunSummary): void;
}

function wordsOf({ fetch, dump, inputs = dump ? [dump] : [] }: BuildRequest): string[] {
  return ['run', ...(fetch ? ['--fetch'] : inputs.map((input) => resolve(input))), '--publish'];
}

/** A failure before the stages start is a `NightFailed`, and any later one a `RunFailed`. */
export async function nightly(request: BuildRequest, choices: NightlyChoices): Promise<RunResult> {
  const { workspace, given, observer, signal } = request;
  const { kind, id, by, allow, force } = choices;
  const tonight = new Tonight(request, { kind, id, by, allow, words: wordsOf(request) });
  const publishes = destinationOf(given.settings) !== null;
  let summary: RunSummary | undefined;
  let isBuilt = false;

  function onFetched(dump: string): void {
    // The dump lends no rows until it has passed the checks, however the night ends.
    if (publishes && !given.settings['fetch.replay']) markDump(dump, true);
    tonight.note({ step: 'build', dump: resolve(dump) });
  }

  async function work(): Promise<RunResult> {
    tonight.note({ step: request.fetch ? 'fetch' : 'build' });
    const outcome = await build({ ...request, onFetched });
    summary = summarise(workspace, outcome);
    choices.onBuilt?.(summary);
    if (outcome.failure) {
      tonight.note({ step: Ledger.read(workspace.ledger)?.lastRun?.stage?.name ?? 'build' });
      throw outcome.failure;
    }
    isBuilt = true;
    if (!publishes) {
      tonight.conclude({ outcome: 'built' });
      return summary;
    }
    const publishing = { workspace, given, observer, signal, allow, force, isNightly: true };
    const published = await offerDelivery(publishing, tonight);
    return { ...summary, published };
  }

  try {
    const { night, result } = await tonight.attend(work);
    return { night, ...result };
  } catch (error) {
    if (!summary || !(error instanceof NightFailed)) throw error;
    const { night } = error;
    const unsent = isBuilt ? { published: null, refusals: night.refusals } : {};
    throw new RunFailed(asFailure(error), { night, ...summary, ...unsent });
  }
}
