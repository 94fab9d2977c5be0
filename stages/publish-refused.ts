// What the library throws when a night does not reach travellers. It stands apart from the checks, which take time to
// load.
import { checkFailed, Failure } from '../base/failure.js';
import type { Night } from './publish/night/wording.js';
import type { Refusal } from './publish/refusals.js';

/** A night that was recorded as refused, held or failed. */
export class NightFailed extends Failure {
  constructor(
    failure: Failure,
    readonly night: Night,
  ) {
    super(failure.status, failure.message);
    this.cause = failure.cause;
    this.reason = failure.reason;
  }
}

/** A delivery that the checks or a hold kept back. */
export class PublishRefused extends NightFailed {
  readonly refusals: Refusal[];

  constructor(message: string, night: Night) {
    super(checkFailed(message), night);
    this.refusals = night.refusals;
  }
}
