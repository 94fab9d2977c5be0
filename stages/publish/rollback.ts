// `publish --rollback`: takes back the last delivery by sending an earlier one again. A hold does not stop it, since
// whoever holds publishing because of a wrong delivery must be able to take that back.
// `Kept` is the folder published/, which has a copy of each recent delivery and a table of its legs. A publication is
// standing if no rollback has taken it back. A refusal is a reason not to send, and an allowance overrules one.
import { basename } from 'node:path';
import type { Database } from '../../base/database.js';
import { stampOf } from '../../base/dates.js';
import { badInput } from '../../base/failure.js';
import { asStage } from '../../base/progress.js';
import { FLIGHT_TIME_ZONE, osloMinute } from '../../formats/avinor/flights.js';
import { Ledger } from '../../pipeline/ledger.js';
import { withWorkspace } from '../../pipeline/runner.js';
import { factsOf } from '../../pipeline/stage.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import { FILES } from '../../pipeline/workspace.js';
import { markDump } from '../fetch/dumps.js';
import { load } from '../load/stage.js';
import { STAGES } from '../stages.js';
import { type Outlook, outlookOf } from './changes.js';
import { alreadyPast, lastDepartureIn } from './checks/alone.js';
import { Kept, secondOf } from './kept.js';
import { lastDateIn } from './last-date.js';
import { tableLegsOfZip } from './leg-tables.js';
import { adviceAfter, concludeSent, concludeStopped, noteVerdict } from './night/ending.js';
import { nightsIn } from './night/record.js';
import { Tonight } from './night/tonight.js';
import type { Night } from './night/wording.js';
import {
  hasGoneOut,
  lastPublications,
  type Publication,
  type Published,
  refuseToMixRehearsals,
  standingPublications,
} from './publications.js';
import { keepOutlook, refuseWithoutDestination } from './publish.js';
import type { Refusal } from './refusals.js';
import { send } from './send.js';
import { overrule, type PublishRequest, type Verdict } from './verdict.js';

export interface RollbackRequest extends PublishRequest {
  /** The delivery to go back to. Without it, the one before the last. */
  to?: string;
}

interface Plan extends Verdict, Pick<Publication, 'withdraws' | 'alsoWithdraws'> {
  /** The publication that is out, and the one to send again. */
  last: Publication;
  before: Publication;
  zip: string;
  /** A query of its legs. */
  legs: string;
}

/** The ledger has this document from before a rollback is sent until the command is about to answer. */
const UNANSWERED = 'unanswered-rollback';

const nameOf = ({ handle }: Publication): string => basename(handle);

const wordsOf = ({ to }: RollbackRequest): string[] => ['publish', '--rollback', ...(to ? ['--to', to] : [])];

function namesOf(publication: Publication): string[] {
  const { location, uploadedAt, correlationId } = publication;
  const minute = osloMinute(uploadedAt);
  const copy = `${stampOf(1000 * secondOf(publication))}.zip`;
  return [nameOf(publication), location, uploadedAt, correlationId, minute, minute.slice(0, 10), copy];
}

/** Lists those that can still be sent again, if any can. */
function choicesAmong(publications: Publication[], kept: Kept): string[] {
  const choices = publications
    .filter((each) => kept.zipOf(each))
    .map((each) => `  ${nameOf(each)}${each.lastDate ? `, until ${each.lastDate}` : ''}`);
  return choices.length > 0 ? [['You can go back to these with --to, newest first:', ...choices].join('\n')] : [];
}

/** A date or a minute may name several. It then means the last of them that stands. */
function named(to: string, kept: Kept, ledger?: Ledger): Publication {
  const out = lastPublications(ledger).filter(hasGoneOut);
  const found = [...standingPublications(ledger), ...out].find((each) => namesOf(each).includes(to.trim()));
  if (found) return found;
  throw badInput([`--to: no published delivery matches "${to}".`, ...choicesAmong(out, kept)].join('\n'));
}

/** Whether the last publication is a rollback whose command was killed, so that nobody saw it go out. */
function isUnanswered(last: Publication, ledger?: Ledger): boolean {
  if (!last.withdraws) return false;
  return last.isUnconfirmed === true || ledger?.get<Pick<Plan, 'withdraws'>>(UNANSWERED)?.withdraws === last.withdraws;
}

/** An earlier delivery passed its checks in its time, so it need only have something left to fly. */
async function plan(database: Database, request: RollbackRequest, ledger?: Ledger): Promise<Plan> {
  const { workspace, to } = request;
  refuseToMixRehearsals(ledger, request.given.settings);
  const kept = new Kept(workspace);
  const standing = standingPublications(ledger);
  const [last] = standing;
  const previous = last && isUnanswered(last, ledger) ? last : standing.find(({ digest }) => digest !== last?.digest);
  const before = to === undefined ? previous : named(to, kept, ledger);
  if (!last || !before) throw badInput(`${workspace.folder} has no earlier published delivery to go back to.`);
  const zip = kept.zipOf(before);
  if (!zip) throw badInput(`The delivery to go back to, ${before.location}, is no longer in ${workspace.folder}.`);
  const keptLegs = kept.legsOf(secondOf(before));
  if (!keptLegs) await tableLegsOfZip(database, 'memory.legs', zip);
  const legs = keptLegs ?? 'from memory.legs';
  // Only the delivery's legs are at hand, and not its timetable.
  const lastDeparture = await lastDepartureIn(database, legs, FLIGHT_TIME_ZONE);
  const refusals: Refusal[] = alreadyPast(lastDeparture, Date.now(), FLIGHT_TIME_ZONE);
  if (!standing.some(({ digest }) => digest === before.digest))
    refusals.push({ kind: 'withdrawn', message: `${nameOf(before)} is a delivery that a rollback took back.` });

  const isOut = before.digest === last.digest;
  const between = standing
    .slice(1)
    .filter(({ uploadedAt, digest }) => uploadedAt > before.uploadedAt && digest !== before.digest);
  const { withdraws, alsoWithdraws } = isOut
    ? last
    : { withdraws: last.uploadedAt, alsoWithdraws: between.map(({ uploadedAt }) => uploadedAt) };
  return { last, before, zip, legs, isOut, withdraws, alsoWithdraws, ...overrule(refusals, request) };
}

/** No later fetch may borrow rows from a dump that gave a delivery which is taken back. */
function markWithdrawnDumps(ledger: Ledger, { withdraws, alsoWithdraws = [] }: Plan): void {
  const publications = lastPublications(ledger);
  const withdrawn = publications.filter(({ uploadedAt }) => [withdraws, ...alsoWithdraws].includes(uploadedAt));
  const { files, stages } = ledger.contents;
  const inWorkspace = { digest: files[FILES.delivery], dump: factsOf(load, stages)?.dump };
  const nights = nightsIn(ledger).filter(({ outcome }) => outcome === 'unchanged');
  for (const { digest, dump } of [...publications, ...nights, inWorkspace])
    if (dump && withdrawn.some((each) => each.digest === digest)) markDump(dump, true);
}

async function sendEarlier(
  database: Database,
  request: RollbackRequest,
  ledger: Ledger,
  tonight: Tonight,
): Promise<Published | undefined> {
  const planned = await plan(database, request, ledger);
  const { last, before, zip, legs, withdraws, alsoWithdraws } = planned;
  noteVerdict(tonight, request, wordsOf(request), planned, ledger);
  const kept = new Kept(request.workspace);
  const standing = standingPublications(ledger);
  if (planned.isOut && !request.force) {
    const others = standing.filter(({ digest }) => digest !== last.digest);
    return concludeSent(tonight, { ...last, didUpload: false, didNotify: false }, choicesAmong(others, kept));
  }
  if (planned.refusals.length > 0) return concludeStopped(tonight, request, wordsOf(request), planned, null);

  ledger.put(UNANSWERED, { withdraws });
  markWithdrawnDumps(ledger, planned);
  // The next night looks for allowances in the last publication alone, so they are carried over to this one.
  const usual = before.overruled.map((allowed) => ({ ...allowed, isCarried: true }));
  const published = await send(
    { ...request, ledger, tonight, passesHold: true },
    {
      zip,
      digest: before.digest,
      feedTime: before.feedTime,
      lastDate: await lastDateIn(database, legs, request.given.settings),
      dump: before.dump,
      overruled: [...usual, ...planned.overruled],
      withdraws,
      alsoWithdraws,
      keep: (publication) => kept.keep(database, secondOf(publication), zip, legs),
    },
  );
  const { uploadedAt } = standing.find(({ digest, withdraws }) => digest === before.digest && !withdraws) ?? before;
  return concludeSent(tonight, published, [`It sent the delivery of ${osloMinute(uploadedAt)} Oslo time again.`]);
}

/**
 * Sends an earlier delivery again. The checks then no longer compare with those after it. A second rollback goes further
 * back, unless the first was killed: then it finishes the first.
 */
export async function rollBack(request: RollbackRequest): Promise<{ night: Night; published: Published }> {
  refuseWithoutDestination(request.given.settings);
  const tonight = new Tonight(request, { kind: 'rollback', by: request.by, words: wordsOf(request) });
  const { night, result } = await tonight.attend(() =>
    asStage(request.observer, 'publish', () =>
      withWorkspace(STAGES, request, async (ledger) => {
        const published = await withWorkDatabase({ ...request, signal: undefined }, (database) =>
          sendEarlier(database, request, ledger, tonight),
        );
        if (published) await keepOutlook(request, ledger);
        return published;
      }),
    ),
  );
  Ledger.open(request.workspace.ledger).remove(UNANSWERED);
  return { night, published: result as Published };
}

/** What `rollBack` would do. It changes nothing. */
export async function dryRollBack(request: RollbackRequest): Promise<Outlook> {
  const ledger = Ledger.read(request.workspace.ledger);
  const { last, zip, ...verdict } = await withWorkDatabase(request, (database) => plan(database, request, ledger));
  const outlook = await outlookOf(request, verdict, last, zip);
  return { ...outlook, ...adviceAfter(request, wordsOf(request), verdict, null) };
}
