// A hold stops all publishing from a workspace until a person releases it. It is written without a claim on the
// workspace, so it takes effect while a run or the service is at work.
import { osloMinute } from '../../../formats/avinor/flights.js';
import type { Ledger } from '../../../pipeline/ledger.js';

export interface Hold {
  reason: string;
  by: string;
  since: string;
  /** The command that releases it. */
  release: string;
}

export const holdIn = (ledger?: Ledger): Hold | null => ledger?.get<Hold>('hold') ?? null;

export const saveHold = (ledger: Ledger, hold: Hold | null): void =>
  ledger.exclusively(() => (hold ? ledger.put('hold', hold) : ledger.remove('hold')));

export const holdLine = ({ reason, by, since }: Hold): string =>
  `${by} put publishing on hold at ${osloMinute(since)} Oslo time: ${reason}`;

/** A held night's record stays as it was, so it is told with this once the hold is gone. */
export const releasedLine = (night: { outcome: string } | null, hold: Hold | null): string | undefined =>
  night?.outcome === 'held' && !hold ? 'The hold has since been released.' : undefined;

/** Stops a delivery that is on its way out. */
export class Held extends Error {
  constructor(readonly hold: Hold) {
    super(holdLine(hold));
  }
}

export function stopIfHeld(ledger: Ledger): void {
  const hold = holdIn(ledger);
  if (hold) throw new Held(hold);
}
