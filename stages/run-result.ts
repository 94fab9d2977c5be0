// What the `run` command gives when it succeeds, and what it throws when it fails.
import { Failure } from '../base/failure.js';
import type { Night } from './publish/night/wording.js';
import type { Published } from './publish/publications.js';
import type { Refusal } from './publish/refusals.js';
import type { RunSummary } from './summary.js';

export interface RunResult extends RunSummary {
  /** With `publish`: the record of the night. */
  night?: Night;
  /** With `publish`: what went out, or null if nothing did. */
  published?: Published | null;
  /** With `publish`: the reasons why the delivery was not published. */
  refusals?: Refusal[];
}

/** A run that got under way and failed, or whose delivery was not published. */
export class RunFailed extends Failure {
  constructor(
    { status, message, cause, reason }: Failure,
    /** How far it got, with any verdict and refusals. */
    readonly result: RunResult,
  ) {
    super(status, message);
    this.cause = cause;
    this.reason = reason;
  }
}
