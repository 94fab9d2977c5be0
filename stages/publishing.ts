// The `publish` command: sends the workspace's delivery or an earlier one, says what that would do, or holds publishing.
import { resolve } from 'node:path';
import { badInput } from '../base/failure.js';
import { refuseConflicts } from '../base/options.js';
import type { Invocation } from '../pipeline/invocation.js';
import { Ledger } from '../pipeline/ledger.js';
import { commandOn } from '../settings/command.js';
import type { Outlook } from './publish/changes.js';
import { type Hold, holdIn, saveHold } from './publish/night/hold.js';
import { endedNights } from './publish/night/record.js';
import { whoIsHere } from './publish/night/tonight.js';
import { described, type Night } from './publish/night/wording.js';
import { destinationOf, type Published } from './publish/publications.js';
import { dryRun, publishDelivery } from './publish/publish.js';
import { parseAllowed } from './publish/refusals.js';
import { rewriteReportsIfFree } from './publish/report.js';
import { dryRollBack, rollBack } from './publish/rollback.js';
import type { PublishChoices } from './publish/verdict.js';

export interface PublishingChoices extends PublishChoices {
  /** Gives the verdict and what would change, and sends nothing. */
  dryRun?: boolean;
  /** Sends the delivery before the last again. */
  rollback?: boolean;
  /** With `rollback`, the delivery to go back to: its file's name, its correlation id, or the date that it went out. */
  to?: string;
  /** Stops all publishing from the workspace, for this reason. With `rollback`, the hold comes first. */
  hold?: string;
  /** Ends the hold. It sends nothing. */
  release?: boolean;
}

/** The last night that has ended, and the hold if there is one. */
interface Standing {
  night: Night | null;
  hold: Hold | null;
}

/** Where the settings would send a delivery. */
export interface Destination {
  /** The bucket or folder. */
  destination: string | null;
  topic: string | null;
  topicProject: string | null;
}

export type SentResult = Standing & { night: Night; published: Published };
export type DryRunResult = Standing & { published: null } & Outlook & Destination;
export type HoldResult = Standing & { published: null; released: Hold | null };

/** What went out, what would come of sending it, or how the hold stands. */
export type PublishResult = SentResult | DryRunResult | HoldResult;

/** In each list, the first choice cannot be given together with any of the others. */
const CONFLICTS: [keyof PublishingChoices, ...(keyof PublishingChoices)[]][] = [
  ['release', 'hold', 'rollback', 'dryRun', 'allow', 'force'],
  ['hold', 'dryRun'],
];

function refuseMistakes(choices: PublishingChoices): void {
  const { hold, rollback, to, allow, force } = choices;
  refuseConflicts(choices, CONFLICTS);
  if (hold?.trim() === '') throw badInput('A hold needs a reason, as in: rutefly publish --hold "Wrong times at BGO"');
  if (hold && !rollback && (force || allow))
    throw badInput('--hold takes neither --force nor --allow, unless it comes with --rollback. Leave them out.');
  if (to !== undefined && !rollback) throw badInput('--to names the delivery to go back to, so it needs --rollback.');
  parseAllowed(allow);
}

function standingOf({ workspace }: Invocation): Standing {
  const ledger = Ledger.read(workspace.ledger);
  const last = endedNights(ledger).at(-1);
  return { night: last ? described(last) : null, hold: holdIn(ledger) };
}

const destinationIn = ({ given: { settings } }: Invocation): Destination => ({
  destination: destinationOf(settings),
  topic: settings['publish.topic'],
  topicProject: settings['publish.topicProject'],
});

async function putOnHold(invocation: Invocation, reason: string, by = whoIsHere()): Promise<Hold> {
  const { workspace, observer } = invocation;
  const folder = resolve(workspace.folder);
  if (!Ledger.read(workspace.ledger))
    observer?.warn?.(`Nothing has run in ${folder}. If the nightly job has another workspace, name it with --work.`);
  const release = commandOn(folder, 'publish', '--release');
  const hold = { reason: reason.trim(), by, since: new Date().toISOString(), release };
  saveHold(Ledger.open(workspace.ledger), hold);
  await rewriteReportsIfFree(invocation);
  return hold;
}

async function releaseHold(invocation: Invocation): Promise<Hold | null> {
  const hold = holdIn(Ledger.read(invocation.workspace.ledger));
  if (!hold) return null;
  saveHold(Ledger.open(invocation.workspace.ledger), null);
  await rewriteReportsIfFree(invocation);
  return hold;
}

export async function publish(invocation: Invocation, choices: PublishingChoices): Promise<PublishResult> {
  refuseMistakes(choices);
  const { allow, force, by, to, hold, release, rollback } = choices;
  const newHold = hold ? await putOnHold(invocation, hold, by) : null;
  if (release || (hold && !rollback)) {
    const released = release ? await releaseHold(invocation) : null;
    return { ...standingOf(invocation), published: null, released };
  }
  const request = { ...invocation, allow, force, by, to };
  const [judge, send] = rollback ? [dryRollBack, rollBack] : [dryRun, publishDelivery];
  if (choices.dryRun)
    return { ...standingOf(invocation), published: null, ...(await judge(request)), ...destinationIn(invocation) };
  const { night, published } = await send(request).catch((error: Error) => {
    if (newHold)
      error.message += `\nPublishing is now on hold, but the rollback was not completed. To release the hold:\n  ${newHold.release}`;
    throw error;
  });
  return { night, hold: holdIn(Ledger.read(invocation.workspace.ledger)), published };
}
