// `publish --rollback`: takes back the last delivery by sending the one before it again.
// `Kept` is the folder published/, which has a copy of each recent delivery and a table of its legs. A publication is
// standing if no rollback has taken it back. A refusal is a reason not to send, and an allowance overrules one.
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { asStage } from '../../base/progress.js';
import { FLIGHT_TIME_ZONE } from '../../formats/avinor/flights.js';
import { Ledger } from '../../pipeline/ledger.js';
import { withWorkspace } from '../../pipeline/runner.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import { STAGES } from '../stages.js';
import { type Outlook, outlookOf } from './changes.js';
import { alreadyPast, lastDepartureIn } from './checks/alone.js';
import { Kept, secondOf } from './kept.js';
import { tableLegsOfZip } from './leg-tables.js';
import { type Publication, type Published, standingPublications } from './publications.js';
import { refuseWithoutDestination, reportVerdict } from './publish.js';
import { Refused } from './refusals.js';
import { send } from './send.js';
import { overrule, type PublishRequest, type Verdict } from './verdict.js';

interface Plan extends Verdict {
  /** The publication to take back, and the one to send again. */
  last: Publication;
  before: Publication;
  zip: string;
  /** A query of its legs. */
  legs: string;
}

/** The delivery before the last passed its checks in its time, so it need only have something left to fly. */
async function plan(database: Database, request: PublishRequest, ledger?: Ledger): Promise<Plan> {
  const kept = new Kept(request.workspace);
  const [last, ...earlier] = standingPublications(ledger);
  const before = earlier.find(({ digest }) => digest !== last?.digest);
  if (!last || !before) throw badInput(`${request.workspace.folder} has published no delivery before the last.`);
  const zip = kept.zipOf(before);
  if (!zip)
    throw badInput(`The delivery before the last, ${before.location}, is no longer in ${request.workspace.folder}.`);
  const keptLegs = kept.legsOf(secondOf(before));
  if (!keptLegs) await tableLegsOfZip(database, 'memory.legs', zip);
  const legs = keptLegs ?? 'from memory.legs';
  // Only the delivery's legs are at hand, and not its timetable.
  const lastDeparture = await lastDepartureIn(database, legs, FLIGHT_TIME_ZONE);
  const refusals = alreadyPast(lastDeparture, Date.now(), FLIGHT_TIME_ZONE);
  return { last, before, zip, legs, isOut: false, ...overrule(refusals, request) };
}

/**
 * Sends the delivery before the last again. The checks then no longer compare with the last, and a second rollback goes
 * further back.
 */
export function rollBack(request: PublishRequest): Promise<Published> {
  refuseWithoutDestination(request.given.settings);
  const work = (ledger: Ledger): Promise<Published> =>
    withWorkDatabase({ ...request, signal: undefined }, async (database) => {
      const { last, before, zip, legs, refusals, overruled } = await plan(database, request, ledger);
      if (refusals.length > 0) throw new Refused(refusals);
      // The next night looks for most allowances in the last publication alone, so they are copied to this one.
      // Those for lost and retimed flights are read from all publications, and must not count twice.
      const usual = before.overruled.filter(({ kind }) => kind !== 'shrunk' && kind !== 'retimed');
      return send(
        { ...request, ledger },
        {
          zip,
          digest: before.digest,
          feedTime: before.feedTime,
          overruled: [...usual, ...overruled],
          withdraws: last.uploadedAt,
          keep: (publication) => new Kept(request.workspace).keep(database, secondOf(publication), zip, legs),
        },
      );
    });
  return asStage(request.observer, 'publish', () =>
    withWorkspace(STAGES, request, async (ledger) => {
      const published = await work(ledger);
      await reportVerdict(request, ledger);
      return published;
    }),
  );
}

/** What `rollBack` would do. It changes nothing. */
export async function dryRollBack(request: PublishRequest): Promise<Outlook> {
  const ledger = Ledger.read(request.workspace.ledger);
  const { last, zip, ...verdict } = await withWorkDatabase(request, (database) => plan(database, request, ledger));
  return outlookOf(request, verdict, last, zip);
}
