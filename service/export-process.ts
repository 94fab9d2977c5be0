// One export, in a process of its own: the probes answer while it works, and its crash is not the service's.
import { once } from 'node:events';
import { asFailure } from '../base/failure.js';
import { Ledger } from '../pipeline/ledger.js';
import { Workspace } from '../pipeline/workspace.js';
import { build, type ExportObserver } from '../stages/build.js';
import { destinationOf } from '../stages/publish/publications.js';
import { publishDelivery } from '../stages/publish/publish.js';
import { Refused } from '../stages/publish/refusals.js';
import { summarise } from '../stages/summary.js';
import { type ExportEvent, type ExportOrder, type ExportResult, saveExport } from './exports.js';

const send = (event: ExportEvent): Promise<unknown> => new Promise((resolve) => process.send?.(event, resolve));

const observer: ExportObserver = {
  finished: (stage, milliseconds) => send({ stage, milliseconds: Math.round(milliseconds) }),
  warn: (warning) => send({ warning }),
};

let isPublishing = false;
// A run can be dropped at any moment. An upload is given the time to be followed by its notification.
for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => isPublishing || process.exit(1));
process.on('disconnect', () => isPublishing || process.exit(1));

async function runExport(
  workspace: Workspace,
  { given, force, correlationId }: ExportOrder,
): Promise<Partial<ExportResult>> {
  const outcome = await build({ workspace, settings: given.settings, fetch: true, observer });
  const { warnings, rows, legs, datedJourneys, journeys, lines, dump } = summarise(workspace, outcome);
  for (const { message } of warnings) observer.warn?.(message);
  if (outcome.failure) throw outcome.failure;
  const summary = { dump, rows, legs, datedJourneys, journeys, lines };
  if (!destinationOf(given.settings)) return { outcome: 'built', summary };
  isPublishing = true;
  const { location, didUpload, didNotify } = await publishDelivery({
    workspace,
    given,
    force,
    correlationId,
    observer,
  });
  return { outcome: didUpload || didNotify ? 'published' : 'unchanged', summary, location, isNotified: didNotify };
}

const [order] = (await once(process, 'message')) as [ExportOrder];
const workspace = new Workspace(order.work);
const ending = await runExport(workspace, order).catch(
  (error: unknown): Partial<ExportResult> => ({
    ...(error instanceof Refused && { outcome: 'refused', refusals: error.refusals }),
    error: asFailure(error).message,
  }),
);
const result: ExportResult = {
  correlationId: order.correlationId,
  outcome: 'failed',
  finishedAt: new Date().toISOString(),
  ...ending,
};
await send({ result });
saveExport(Ledger.open(workspace.ledger), result);
process.exit(0);
