// Runs one job of the service: it fetches Avinor's flights, builds a delivery and publishes it. A job has a process of
// its own, so that the health checks answer while it works, and its crash is not the service's. The service sends it
// one order as a message, and gets its progress and its result back the same way.
import { once } from 'node:events';
import { asFailure } from '../base/failure.js';
import type { Observer } from '../base/progress.js';
import { Ledger } from '../pipeline/ledger.js';
import { Workspace } from '../pipeline/workspace.js';
import { build } from '../stages/build.js';
import { destinationOf } from '../stages/publish/publications.js';
import { publishDelivery } from '../stages/publish/publish.js';
import { Refused } from '../stages/publish/refusals.js';
import { summarise } from '../stages/summary.js';
import { type JobEvent, type JobOrder, type JobResult, saveJob } from './jobs.js';

const send = (event: JobEvent): Promise<unknown> => new Promise((resolve) => process.send?.(event, resolve));

const observer: Observer = {
  finished: (stage, milliseconds) => send({ stage, milliseconds: Math.round(milliseconds) }),
  warn: (warning) => send({ warning }),
};

let isPublishing = false;
// A run can be dropped at any moment. An upload is given the time to be followed by its notification.
for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => isPublishing || process.exit(1));
process.on('disconnect', () => isPublishing || process.exit(1));

async function runJob(
  workspace: Workspace,
  { given, force, allow, correlationId }: JobOrder,
): Promise<Partial<JobResult>> {
  const outcome = await build({ workspace, given, fetch: true, observer });
  const { warnings, rows, legs, datedJourneys, journeys, lines, dump, borrowed } = summarise(workspace, outcome);
  for (const { message } of warnings) observer.warn?.(message);
  if (outcome.failure) throw outcome.failure;
  const summary = { dump, rows, legs, datedJourneys, journeys, lines, borrowed };
  if (!destinationOf(given.settings)) return { outcome: 'built', summary };
  isPublishing = true;
  const { location, didUpload, didNotify } = await publishDelivery({
    workspace,
    given,
    force,
    allow,
    correlationId,
    observer,
  });
  return { outcome: didUpload || didNotify ? 'published' : 'unchanged', summary, location, isNotified: didNotify };
}

const [order] = (await once(process, 'message')) as [JobOrder];
const workspace = new Workspace(order.work);
const ending = await runJob(workspace, order).catch(
  (error: unknown): Partial<JobResult> => ({
    ...(error instanceof Refused && { outcome: 'refused', refusals: error.refusals }),
    error: asFailure(error).message,
  }),
);
const result: JobResult = {
  correlationId: order.correlationId,
  outcome: 'failed',
  finishedAt: new Date().toISOString(),
  ...ending,
};
await send({ result });
saveJob(Ledger.open(workspace.ledger), result);
process.exit(0);
