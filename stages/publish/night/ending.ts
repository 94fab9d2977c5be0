// Puts what the checks and the sending came to in the record of the night.
import { osloMinute } from '../../../formats/avinor/flights.js';
import type { Ledger } from '../../../pipeline/ledger.js';
import { type Published, unconfirmed } from '../publications.js';
import { parseAllowed, type Refusal } from '../refusals.js';
import type { PublishRequest, Verdict } from '../verdict.js';
import { type Advice, adviceOn, commandFor } from './advice.js';
import { type Hold, holdLine } from './hold.js';
import { endedNights, type Overruling } from './record.js';
import type { Tonight } from './tonight.js';

/** The refusals that this very command overruled. The others were allowed on an earlier night. */
function allowedNow({ allow, force }: PublishRequest, overruled: Refusal[]): string[] {
  const typed = parseAllowed(allow);
  return overruled.flatMap((each) => each.allow ?? []).filter((name) => force || typed.includes(name.toLowerCase()));
}

export const adviceAfter = (request: PublishRequest, words: string[], verdict: Verdict, hold: Hold | null): Advice =>
  adviceOn(request, words, {
    refusals: verdict.refusals,
    allowed: allowedNow(request, verdict.overruled),
    isHeld: hold !== null,
  });

/** Records who overruled what, and the command that sends the delivery if this attempt fails. */
export function noteVerdict(
  tonight: Tonight,
  request: PublishRequest,
  words: string[],
  { overruled }: Verdict,
  ledger: Ledger,
): void {
  const allowed = allowedNow(request, overruled);
  const earlier = endedNights(ledger).flatMap((night) => night.overruled);
  const overrulings = overruled.map(({ kind, allow = kind, message }): Overruling => {
    if (allowed.includes(allow)) return { allow, message, by: tonight.by };
    return { allow, message, by: earlier.findLast((each) => each.allow === allow)?.by ?? 'unknown', isEarlier: true };
  });
  tonight.note({ step: 'checks', overruled: overrulings, command: commandFor(request, words, allowed) });
}

/** A night that is both held and refused counts as held, and has the refusals among its reasons. */
export function concludeStopped(
  tonight: Tonight,
  request: PublishRequest,
  words: string[],
  verdict: Verdict,
  hold: Hold | null,
): undefined {
  const { refusals } = verdict;
  tonight.conclude({
    outcome: hold ? 'held' : 'refused',
    reasons: [...(hold ? [holdLine(hold)] : []), ...refusals.map(({ message }) => message)],
    refusals,
    ...adviceAfter(request, words, verdict, hold),
  });
}

export function concludeSent(tonight: Tonight, published: Published, remarks: string[] = []): Published {
  const { didUpload, didNotify, isUnconfirmed, withdraws, alsoWithdraws = [] } = published;
  const isSent = didUpload || didNotify;
  const takenBack = isSent && withdraws ? [withdraws, ...alsoWithdraws] : [];
  tonight.conclude({
    outcome: isSent ? 'published' : 'unchanged',
    reasons: [
      ...remarks,
      ...takenBack.map((time) => `It took back the delivery of ${osloMinute(time)} Oslo time.`),
      ...(isUnconfirmed ? [unconfirmed(published)] : []),
    ],
  });
  return published;
}
