// `publish`: judges the workspace's delivery, sends it if nothing stands against it, and reports the verdict.
// The delivery is the NeTEx zip, and a refusal is a reason not to send it, which the user may be able to allow.
// `Kept` is the folder published/, with copies of what went out. The ledger has the record of each publication, and one
// is standing if no rollback has taken it back. To claim the workspace is to lock it against other runs.
import type { Database } from '../../base/database.js';
import { asFailure, badInput } from '../../base/failure.js';
import { asStage } from '../../base/progress.js';
import { osloDate } from '../../formats/avinor/flights.js';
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
import { RULE_TESTS } from './checks/test-files.js';
import { Kept, secondOf } from './kept.js';
import { lastDateIn } from './last-date.js';
import { adviceAfter, concludeSent, concludeStopped, noteVerdict } from './night/ending.js';
import { Held, type Hold, holdIn } from './night/hold.js';
import { Tonight } from './night/tonight.js';
import type { Night } from './night/wording.js';
import { LAST_FROM_ZIP } from './past.js';
import {
  destinationOf,
  lastPublications,
  type Publication,
  type Published,
  standingPublications,
  withdrawalsIn,
} from './publications.js';
import { rewriteReports } from './report.js';
import { keepAsOut, saveOutlook } from './report-lead.js';
import { OFFERED, type Review } from './review.js';
import { type Sending, send } from './send.js';
import { isSettled, type PublishRequest, type Verdict, verdictOn } from './verdict.js';

/** So many of the last publications stay in published/, whatever their age. */
const ALWAYS_KEPT = 7;

const WORDS = ['publish'];

/** Remembers how a refused delivery differed, so that the next one is asked to have that mended. */
async function rememberRefused(database: Database, kept: Kept, ledger: Ledger, review: Review): Promise<void> {
  // Those that the user allowed are kept too, since an allowance counts only if the delivery goes out.
  const refusals = review.refusals.filter(({ kind }) => kind in RULE_TESTS);
  if (refusals.length === 0) return;
  await kept.keepRefused(database, `from ${OFFERED}`);
  ledger.put('refused', { refusals });
}

/** The publications that pruning leaves: the last few, and those by which a withdrawn timetable is known. */
function sparedIn(ledger: Ledger): number[] {
  const today = osloDate(Date.now());
  const withdrawals = withdrawalsIn(ledger).filter(({ withdrawn }) => (withdrawn.lastDate ?? '') >= today);
  return [
    ...standingPublications(ledger).slice(0, ALWAYS_KEPT),
    ...withdrawals.flatMap(({ withdrawn, rollback }) => [withdrawn, rollback]),
  ].map(secondOf);
}

/** Sends a delivery that has passed the checks. */
async function sendReviewed(
  database: Database,
  sending: Sending,
  { overruled }: Verdict,
  review: Review,
): Promise<Published> {
  const { workspace, ledger, given } = sending;
  const kept = new Kept(workspace);
  const [last] = standingPublications(ledger);
  // If the review had to read the last delivery's legs from its zip, they are saved for the next time.
  const lastZip = last && review.isLastFromZip && kept.zipOf(last);
  if (lastZip) await kept.keep(database, secondOf(last), lastZip, `from ${LAST_FROM_ZIP}`);
  const zip = workspace.path(FILES.delivery);
  const published = await send(sending, {
    zip,
    digest: ledger.contents.files[FILES.delivery] ?? '',
    feedTime: review.feedTime,
    lastDate: await lastDateIn(database, `from ${OFFERED}`, given.settings),
    dump: factsOf(load, ledger.contents.stages)?.dump,
    overruled,
    keep: (publication) => kept.keep(database, secondOf(publication), zip, `from ${OFFERED}`),
  });
  ledger.remove('refused');
  kept.prune(Date.now(), given.settings['publish.keep'], sparedIn(ledger));
  return published;
}

/**
 * Whether no later fetch may borrow from the dump. A refusal that can be allowed is about the data, and of the others only
 * an invalid delivery is. A hold says that a person doubts the data, whatever the checks say.
 */
const isDumpInDoubt = ({ refusals, isOut }: Verdict, hold: Hold | null): boolean =>
  refusals.some(({ allow, kind }) => allow || kind === 'invalid') || (hold !== null && !isOut);

/** Acts on the verdict, and gives what went out, if anything did. The caller must have claimed the workspace. */
async function actOn(
  database: Database,
  sending: Sending & PublishRequest & { tonight: Tonight },
  { review, ...verdict }: Verdict & { review?: Review },
): Promise<Published | undefined> {
  const { workspace, ledger, tonight, force } = sending;
  const hold = holdIn(ledger);
  // A delivery that is not current gets no review. It has been refused as stale.
  if (!review) return concludeStopped(tonight, sending, WORDS, verdict, hold);
  const dump = factsOf(load, ledger.contents.stages)?.dump;
  if (dump && isDumpInDoubt(verdict, hold)) markDump(dump, true);
  if (verdict.refusals.length > 0) await rememberRefused(database, new Kept(workspace), ledger, review);
  if (verdict.refusals.length > 0 || hold) return concludeStopped(tonight, sending, WORDS, verdict, hold);
  // Only here has the delivery passed every check, or been allowed.
  if (dump && !isSettled(verdict.isOut, sending)) markDump(dump, false);
  const [latest] = lastPublications(ledger, 1);
  if (latest && verdict.isOut && !force)
    return concludeSent(tonight, { ...latest, didUpload: false, didNotify: false });
  try {
    // If the sending is killed, the page must not go on saying what an earlier `publish` did.
    await warnOnFailure(sending, () => rewriteReports(workspace, ledger));
    return concludeSent(tonight, await sendReviewed(database, sending, verdict, review));
  } catch (error) {
    if (!(error instanceof Held)) throw error;
    if (dump) markDump(dump, true);
    return concludeStopped(tonight, sending, WORDS, verdict, error.hold);
  }
}

/** A failure to write the report only warns, lest it fail a publication or hide a refusal. */
async function warnOnFailure({ observer }: Invocation, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    observer?.warn?.(`The result of the publish checks could not be added to the report. ${asFailure(error).message}`);
  }
}

/** Keeps a verdict for the report, with what the delivery changes since `last`. */
function keepVerdict(
  request: PublishRequest,
  ledger: Ledger,
  verdict: Verdict,
  last?: Publication,
  nightId?: string,
): Promise<void> {
  return warnOnFailure(request, async () => {
    const isStale = verdict.refusals.some(({ kind }) => kind === 'stale');
    const outlook = await outlookOf({ ...request, signal: undefined }, verdict, isStale ? undefined : last);
    const advice = adviceAfter(request, WORDS, verdict, null);
    saveOutlook(ledger, { digest: ledger.contents.files[FILES.delivery], nightId, outlook: { ...outlook, ...advice } });
  });
}

export function refuseWithoutDestination(settings: Settings): void {
  if (!destinationOf(settings))
    throw badInput(
      'There is nowhere to publish to.\nName your settings file with --config, or set publish.folder or publish.bucket.',
    );
}

/** Publishing judges a workspace by the stages for flights, so any other is refused before it is claimed or opened. */
async function refuseOtherInput({ workspace }: Invocation): Promise<void> {
  if ((await formatIn(workspace)).holds !== 'flights')
    throw badInput(
      `${workspace.folder} was made from GTFS or NeTEx, and publish sends only Avinor's flights. Upload its out/netex.zip yourself.`,
    );
}

async function judgeAndSend(request: PublishRequest, ledger: Ledger, tonight: Tonight): Promise<Published | undefined> {
  const [last] = standingPublications(ledger);
  const { stages, files } = ledger.contents;
  // To publish where nothing was ever built is a slip of the hand, and no night.
  if (stages.write) tonight.note({ step: 'checks', dump: factsOf(load, stages)?.dump, digest: files[FILES.delivery] });
  let verdict: Verdict | undefined;
  let published: Published | undefined;
  try {
    // The database is not given the signal to stop, since an upload must be followed by its record.
    published = await withWorkDatabase({ ...request, signal: undefined }, async (database) => {
      const judged = await verdictOn(database, request, ledger);
      verdict = judged;
      noteVerdict(tonight, request, WORDS, judged, ledger);
      return actOn(database, { ...request, ledger, tonight }, judged);
    });
    return published;
  } finally {
    // A delivery that had already gone out changes nothing, so the report goes on showing what it changed then.
    if (verdict) {
      const isOut = verdict.isOut || published !== undefined;
      if (verdict.isOut && published) keepAsOut(ledger, tonight.id);
      else await keepVerdict(request, ledger, { ...verdict, isOut }, last, tonight.id);
    }
    // Without this copy, the next comparison reads the zip, so a failure to keep it costs only time.
    if (published) await new Kept(request.workspace).keepStore(published.digest).catch(() => {});
  }
}

/**
 * Uploads the workspace's delivery, and only then notifies Marduk, which is Entur's service for imports. It gives
 * nothing if the delivery is refused or held, which `tonight` then has.
 */
export async function offerDelivery(request: PublishRequest, tonight: Tonight): Promise<Published | undefined> {
  await refuseOtherInput(request);
  return asStage(request.observer, 'publish', () =>
    withWorkspace(STAGES, request, (ledger) => judgeAndSend(request, ledger, tonight)),
  );
}

/** Publishes the workspace's delivery as a night of its own. */
export async function publishDelivery(request: PublishRequest): Promise<{ night: Night; published: Published }> {
  refuseWithoutDestination(request.given.settings);
  const tonight = new Tonight(request, { kind: 'publish', by: request.by, words: WORDS, allow: request.allow });
  const { night, result } = await tonight.attend(() => offerDelivery(request, tonight));
  return { night, published: result as Published };
}

const verdictIn = (request: PublishRequest, ledger?: Ledger): Promise<Verdict> =>
  withWorkDatabase(request, (database) => verdictOn(database, request, ledger));

/** What `publishDelivery` would do. It changes nothing. */
export async function dryRun(request: PublishRequest): Promise<Outlook> {
  await refuseOtherInput(request);
  const ledger = Ledger.read(request.workspace.ledger);
  return asStage(request.observer, 'check', async () => {
    const verdict = await verdictIn(request, ledger);
    const outlook = await outlookOf(request, verdict, standingPublications(ledger)[0]);
    return { ...outlook, ...adviceAfter(request, WORDS, verdict, holdIn(ledger)) };
  });
}

/** Keeps what a dry run would say for the report, if the delivery is current. The workspace must be claimed. */
export async function keepOutlook(
  { workspace, given, observer, signal }: Invocation,
  ledger: Ledger,
): Promise<Verdict | undefined> {
  const invocation = { workspace, given, observer, signal };
  // Stores that cannot be judged have no current report to put it in.
  const verdict = await verdictIn(invocation, ledger).catch(() => undefined);
  if (!verdict || verdict.refusals.some(({ kind }) => kind === 'stale')) return undefined;
  await keepVerdict(invocation, ledger, verdict, standingPublications(ledger)[0]);
  return verdict;
}

/**
 * Claims the workspace and puts that in the report, for a run that does not publish. If the run has fetched a dump, as
 * one does to see whether a feed is mended, that lends no rows while it is in doubt.
 */
export const reportOutlook = (invocation: Invocation, fetchedDump?: string): Promise<void> =>
  withWorkspace(STAGES, invocation, async (ledger) => {
    const verdict = await keepOutlook(invocation, ledger);
    if (fetchedDump && verdict && isDumpInDoubt(verdict, holdIn(ledger))) markDump(fetchedDump, true);
    await warnOnFailure(invocation, () => rewriteReports(invocation.workspace, ledger));
  });
