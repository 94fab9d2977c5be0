// Runs one job of the service: it fetches Avinor's flights, builds a delivery and publishes it. A job has a process of
// its own, so that the health checks answer while it works, and its crash is not the service's. The service sends it
// one order as a message, and gets its progress and its result back the same way.

import { once } from 'node:events';
import { asFailure } from '../base/failure.js';
import type { Observer } from '../base/progress.js';
import { registerSecrets } from '../base/secrets/registry.js';
import { Workspace } from '../pipeline/workspace.js';
import { secretsInSettings } from '../settings/secrets.js';
import { nightly } from '../stages/nightly.js';
import { NightFailed } from '../stages/publish-refused.js';
import { RunFailed, type RunResult } from '../stages/run-result.js';
import type { RunSummary } from '../stages/summary.js';
import { type JobEvent, type JobOrder, type JobResult, resultOf } from './jobs.js';

const send = (event: JobEvent): Promise<unknown> => new Promise((resolve) => process.send?.(event, resolve));

const observer: Observer = {
  finished: (stage, milliseconds) => send({ stage, milliseconds: Math.round(milliseconds) }),
  warn: (warning) => send({ warning }),
};

let isPublishing = false;
// A run can be dropped at any moment. An upload is given the time to be followed by its notification.
for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => isPublishing || process.exit(1));
process.on('disconnect', () => isPublishing || process.exit(1));

function onBuilt({ warnings }: RunSummary): void {
  for (const { message } of warnings) observer.warn?.(message);
  isPublishing = true;
}

function success(correlationId: string, result: RunResult): JobResult {
  const { night, published, dump, rows, legs, datedJourneys, journeys, lines, borrowed } = result;
  const summary = { dump, rows, legs, datedJourneys, journeys, lines, borrowed };
  return { ...resultOf(correlationId, night), summary, isNotified: published?.didNotify };
}

async function runJob({ work, given, correlationId, ...choices }: JobOrder): Promise<JobResult> {
  const request = { workspace: new Workspace(work), given, fetch: true, observer };
  try {
    return success(correlationId, await nightly(request, { ...choices, kind: 'service', id: correlationId, onBuilt }));
  } catch (error) {
    const { message } = asFailure(error);
    if (error instanceof RunFailed) return resultOf(correlationId, error.result.night, message);
    return resultOf(correlationId, error instanceof NightFailed ? error.night : undefined, message);
  }
}

const [order] = (await once(process, 'message')) as [JobOrder];
registerSecrets(secretsInSettings(order.given.settings));
await send({ result: await runJob(order) });
process.exit(0);
