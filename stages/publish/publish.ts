// `publish`: judges the workspace's delivery, sends it if nothing stands against it, and reports the verdict.
// The delivery is the NeTEx zip, and a refusal is a reason not to send it, which the user may be able to allow.
// `Kept` is the folder published/, with copies of what went out. The ledger has the record of each publication, and one
// is standing if no rollback has taken it back. To claim the workspace is to lock it against other runs.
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
import { OFFERED, type Review } from './review.js';
import { send } from './send.js';
import { type PublishRequest, type Verdict, verdictOn } from './verdict.js';

/** So many of the last publications stay in published/, whatever their age. */
const ALWAYS_KEPT = 7;

/** Remembers the lost and retimed flights of a refused delivery, so that the next one is asked to have them back. */
async function rememberRefused(database: Database, kept: Kept, ledger: Ledger, review: Review): Promise<void> {
  // Those that the user allowed are kept too, since an allowance counts only if the delivery goes out.
  const refusals = review.refusals.filter(({ kind }) => kind === 'shrunk' || kind === 'retimed');
  if (refusals.length === 0) return;
  await kept.keepRefused(database, `from ${OFFERED}`);
  ledger.put('refused', { refusals });
}

/** Judges the delivery and, if nothing stands against it, sends it. The caller must have claimed the workspace. */
async function judgeAndSend(
  database: Database,
  request: PublishRequest,
  ledger: Ledger,
): Promise<Verdict & { published?: Published }> {
  const { workspace, force } = request;
  const { review, ...verdict } = await verdictOn(database, request, ledger);
  const kept = new Kept(workspace);
  // A delivery that is not current gets no review. It has been refused as stale.
  if (!review) return verdict;
  const dump = factsOf(load, ledger.contents.stages)?.dump;
  // A refusal that can be allowed is about the data. Of the others, only an invalid delivery is the dump's fault.
  const isDumpAtFault = verdict.refusals.some(({ allow, kind }) => allow || kind === 'invalid');
  // No later fetch borrows files from a dump that is marked as at fault.
  if (dump) markDump(dump, isDumpAtFault);
  if (verdict.refusals.length > 0) {
    await rememberRefused(database, kept, ledger, review);
    return verdict;
  }
  const [latest] = lastPublications(ledger, 1);
  if (latest && verdict.isOut && !force)
    return { ...verdict, published: { ...latest, didUpload: false, didNotify: false } };

  const [last] = standingPublications(ledger);
  // If the review had to read the last delivery's legs from its zip, they are saved for the next time.
  const lastZip = last && review.isLastFromZip && kept.zipOf(last);
  if (lastZip) await kept.keep(database, secondOf(last), lastZip, `from ${LAST_FROM_ZIP}`);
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
  const spared = standingPublications(ledger).slice(0, ALWAYS_KEPT).map(secondOf);
  kept.prune(Date.now(), request.given.settings['publish.keep'], spared);
  return { ...verdict, isOut: true, published };
}

/** Adds the verdict to the report. A failure to do so only warns, lest it fail a publication or hide a refusal. */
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

/** Publishing judges a workspace by the stages for flights, so any other is refused before it is claimed or opened. */
async function refuseOtherInput({ workspace }: Invocation): Promise<void> {
  if ((await formatIn(workspace)).holds !== 'flights')
    throw badInput(`${workspace.folder} was made from GTFS or NeTEx, and publish sends only Avinor's flights.`);
}

/** Uploads the workspace's delivery, and only then notifies Marduk, which is Entur's service for imports. */
export async function publishDelivery(request: PublishRequest): Promise<Published> {
  refuseWithoutDestination(request.given.settings);
  await refuseOtherInput(request);
  return asStage(request.observer, 'publish', () =>
    withWorkspace(STAGES, request, async (ledger) => {
      const [last] = standingPublications(ledger);
      // The database is not given the signal to stop, since an upload must be followed by its record.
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

/** Puts what a dry run would say in the report, if the delivery is current. The workspace must be claimed. */
export async function reportVerdict({ workspace, given, observer, signal }: Invocation, ledger: Ledger): Promise<void> {
  const invocation = { workspace, given, observer, signal };
  // Stores that cannot be judged have no current report to put it in.
  const verdict = await verdictIn(invocation, ledger).catch(() => undefined);
  if (verdict) await report(invocation, ledger, verdict, standingPublications(ledger)[0]);
}

/** Claims the workspace and does the same, for a run that does not publish. */
export const reportOutlook = (invocation: Invocation): Promise<void> =>
  withWorkspace(STAGES, invocation, (ledger) => reportVerdict(invocation, ledger));
