// Decides whether a delivery may go out: the checks give refusals, and the user may overrule most of them.
// A refusal is a reason not to publish. An allowance is a refusal that was overruled for an earlier publication, which
// can cover the same refusal now.
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import type { Invocation } from '../../pipeline/invocation.js';
import type { Ledger } from '../../pipeline/ledger.js';
import { statusIn } from '../../pipeline/status.js';
import { FILES } from '../../pipeline/workspace.js';
import { STAGES } from '../stages.js';
import { refuseToMixRehearsals, standingPublications } from './publications.js';
import { hardRefusals, isAsAllowed, parseAllowed, type Refusal, splitAllowed, withOption } from './refusals.js';
import { type Review, review } from './review.js';
import { progressOf } from './send.js';

export interface PublishChoices {
  /** The refusals to overrule, each as its message names it, such as `shrunk:DY`. */
  allow?: string[];
  /** Overrules every refusal that can be overruled, and sends again a delivery that has gone out. */
  force?: boolean;
  /** Who is doing this, for the record of the night. Without it, the account and the machine. */
  by?: string;
}

export interface PublishRequest extends Invocation, PublishChoices {
  /** Set if the same night has made the delivery. It is then judged even if it is out, since the feed may be stuck. */
  isNightly?: boolean;
}

export interface Verdict {
  /** The reasons that stand against the delivery. */
  refusals: Refusal[];
  overruled: Refusal[];
  /** Whether these very bytes are what last went out. */
  isOut: boolean;
}

/**
 * Sorts refusals into those that stand and those that are overruled, by `--allow`, `--force` or an earlier allowance.
 * `allowedEarlier` gives a refusal as it is to be recorded, if an earlier allowance covers it.
 */
export function overrule(
  found: Refusal[],
  { allow, force, observer }: PublishRequest,
  allowedEarlier: (refusal: Refusal) => Refusal | undefined = () => undefined,
): Omit<Verdict, 'isOut'> {
  const all = found.map(withOption);
  const allowed = parseAllowed(allow);
  // The checks may not have run on a stale delivery, so nothing is known of its other refusals.
  const isStale = all.some(({ kind }) => kind === 'stale');
  for (const [index, typed] of splitAllowed(allow).entries())
    if (!isStale && !all.some((refusal) => refusal.allow?.toLowerCase() === allowed[index]))
      observer?.warn?.(`--allow ${typed.trim()} has no effect, since there is no such refusal.`);

  function asOverruled(refusal: Refusal): Refusal | undefined {
    if (!refusal.allow) return undefined;
    return force || allowed.includes(refusal.allow.toLowerCase()) ? refusal : allowedEarlier(refusal);
  }
  const refusals: Refusal[] = [];
  const overruled: Refusal[] = [];
  for (const refusal of all) {
    const passed = asOverruled(refusal);
    if (passed) overruled.push(passed);
    else refusals.push(refusal);
  }
  return { refusals, overruled };
}

/** Whether the checks are waived. Travellers have this delivery already, so there is nothing to keep from them. */
export const isSettled = (isOut: boolean, { force, isNightly }: PublishRequest): boolean =>
  isOut && !force && !isNightly;

/** Judges the workspace's delivery. One that is not current is refused without a review. */
export async function verdictOn(
  database: Database,
  request: PublishRequest,
  ledger?: Ledger,
): Promise<Verdict & { review?: Review }> {
  const { workspace, given } = request;
  if (!ledger?.contents.stages.write)
    throw badInput(`${workspace.folder} has no delivery to publish.\nMake one with: rutefly run DUMP`);
  refuseToMixRehearsals(ledger, given.settings);
  const status = statusIn(ledger, STAGES, workspace, given);
  const { records } = status;
  const allowed = parseAllowed(request.allow);
  const reviewed = records.write && (await review(database, { ...request, ledger, records, allowed, now: Date.now() }));
  // `uploaded` is the last publication, if it was of these very bytes and to the same destination.
  const { uploaded, isOut } = progressOf(ledger, ledger.contents.files[FILES.delivery] ?? '', given.settings);
  const [last] = standingPublications(ledger);

  function allowedEarlier(refusal: Refusal): Refusal | undefined {
    if (refusal.isCarried) return refusal;
    // What was overruled for an upload stays overruled for the notification that it still lacks.
    const isSame = ({ kind, subject }: Refusal): boolean => kind === refusal.kind && subject === refusal.subject;
    if (!isOut && uploaded?.overruled.some(isSame)) return refusal;
    // A refusal keeps the `level` that was first allowed, so that a delivery cannot shrink a little more each night.
    const usual = last?.overruled.find((earlier) => isAsAllowed(refusal, earlier));
    return usual && { ...refusal, level: usual.level };
  }
  const found = [
    ...hardRefusals(status, given.settings['publish.rehearsal']),
    ...(isSettled(isOut, request) ? [] : (reviewed?.refusals ?? [])),
  ];
  return { ...overrule(found, request, allowedEarlier), isOut, review: reviewed };
}
