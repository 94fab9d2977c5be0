import type { Database } from '../../base/database.js';
import { asFailure, badInput } from '../../base/failure.js';
import { asStage } from '../../base/progress.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { Ledger } from '../../pipeline/ledger.js';
import { withWorkspace } from '../../pipeline/runner.js';
import { factsOf } from '../../pipeline/stage.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import { FILES } from '../../pipeline/workspace.js';
import type { Settings } from '../../settings/definitions.js';
import { markDump } from '../fetch/dumps.js';
import { load } from '../load/stage.js';
import { formatIn, STAGES } from '../stages.js';
import { type Outlook, outlookOf } from './changes.js';
import { Kept, secondOf } from './kept.js';
import { LAST_FROM_ZIP } from './past.js';
import {
  destinationOf,
  lastPublications,
  type Publication,
  type Published,
  standingPublications,
} from './publications.js';
import { Refused } from './refusals.js';
import { addToReport } from './report.js';
import { OFFERED } from './review.js';
import { send } from './send.js';
import { type PublishRequest, type Verdict, verdictOn } from './verdict.js';

/** Judges the delivery and, if nothing stands against it, sends it. The caller has the claim. */
async function judgeAndSend(
  database: Database,
  request: PublishRequest,
  ledger: Ledger,
): Promise<Verdict & { published?: Published }> {
  const { workspace, force } = request;
  const { review, ...verdict } = await verdictOn(database, request, ledger);
  const kept = new Kept(workspace);
  const [last] = standingPublications(ledger);
  const dump = factsOf(load, ledger.contents.stages)?.dump;
  if (review && dump)
    markDump(
      dump,
      verdict.refusals.some(({ allow, kind }) => allow || kind === 'invalid'),
    );
  if (!review || verdict.refusals.length > 0) {
    // An allowance counts only if the delivery goes out, so these stand too.
    const refusals = review?.refusals.filter(({ kind }) => kind === 'shrunk' || kind === 'retimed') ?? [];
    if (refusals.length > 0) {
      await kept.keepRefused(database, `from ${OFFERED}`);
      ledger.put('refused', { refusals });
    }
    return verdict;
  }
  if (verdict.isOut && !force)
    return {
      ...verdict,
      published: { ...(lastPublications(ledger, 1)[0] as Publication), didUpload: false, didNotify: false },
    };

  if (last && review.isLastFromZip)
    await kept.keep(database, secondOf(last), kept.zipOf(last) as string, `from ${LAST_FROM_ZIP}`);
  const zip = workspace.path(FILES.delivery);
  const published = await send(
    { ...request, ledger },
    {
      zip,
      digest: ledger.contents.files[FILES.delivery] ?? '',
      feedTime: review.feedTime,
      overruled: verdict.overruled,
      keep: (publication) => kept.keep(database, secondOf(publication), zip, `from ${OFFERED}`),
    },
  );
  ledger.remove('refused');
  kept.prune(
    Date.now(),
    request.given.settings['publish.keep'],
    standingPublications(ledger).slice(0, 7).map(secondOf),
  );
  return { ...verdict, isOut: true, published };
}

/** The report is no reason to fail a publication, or to hide a refusal. */
async function report(invocation: Invocation, ledger: Ledger, verdict: Verdict, last?: Publication): Promise<void> {
  if (verdict.refusals.some(({ kind }) => kind === 'stale')) return;
  try {
    addToReport(invocation.workspace, ledger, await outlookOf(invocation, verdict, last));
  } catch (error) {
    invocation.observer?.warn?.(`The report could not be given the verdict on publishing. ${asFailure(error).message}`);
  }
}

export function refuseWithoutDestination(settings: Settings): void {
  if (!destinationOf(settings))
    throw badInput('There is nowhere to publish to.\nSet publish.folder or publish.bucket.');
}

async function refuseOtherInput({ workspace }: Invocation): Promise<void> {
  if ((await formatIn(workspace)).holds !== 'flights')
    throw badInput(`${workspace.folder} was made from GTFS or NeTEx, and publish sends only Avinor's flights.`);
}

/** Uploads the workspace's delivery, and only then notifies Marduk. */
export async function publishDelivery(request: PublishRequest): Promise<Published> {
  refuseWithoutDestination(request.given.settings);
  await refuseOtherInput(request);
  return asStage(request.observer, 'publish', () =>
    withWorkspace(STAGES, request, async (ledger) => {
      const [last] = standingPublications(ledger);
      // Without the signal, since an upload must be followed by its record.
      const { published, ...verdict } = await withWorkDatabase({ ...request, signal: undefined }, (database) =>
        judgeAndSend(database, request, ledger),
      );
      if (!published || published.didUpload || published.didNotify) await report(request, ledger, verdict, last);
      if (!published) throw new Refused(verdict.refusals);
      return published;
    }),
  );
}

const verdictIn = (request: PublishRequest, ledger?: Ledger): Promise<Verdict> =>
  withWorkDatabase(request, (database) => verdictOn(database, request, ledger));

/** What `publishDelivery` would do. It changes nothing. */
export async function dryRun(request: PublishRequest): Promise<Outlook> {
  await refuseOtherInput(request);
  const ledger = Ledger.read(request.workspace.ledger);
  return asStage(request.observer, 'check', async () =>
    outlookOf(request, await verdictIn(request, ledger), standingPublications(ledger)[0]),
  );
}

/** Puts the same in the report, if the workspace has a current delivery. The caller has the claim. */
export async function reportVerdict({ workspace, given, observer, signal }: Invocation, ledger: Ledger): Promise<void> {
  const invocation = { workspace, given, observer, signal };
  // Stores that cannot be judged have no current report to put it in.
  const verdict = await verdictIn(invocation, ledger).catch(() => undefined);
  if (verdict) await report(invocation, ledger, verdict, standingPublications(ledger)[0]);
}

/** For a run that does not publish. */
export const reportOutlook = (invocation: Invocation): Promise<void> =>
  withWorkspace(STAGES, invocation, (ledger) => reportVerdict(invocation, ledger));
