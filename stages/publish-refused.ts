import { Failure } from '../base/failure.js';
import type { Refusal } from './publish/refusals.js';

/** What the library throws when a delivery is not sent. It stands apart from the checks, which take time to load. */
export class PublishRefused extends Failure {
  constructor(
    { status, message }: Failure,
    readonly refusals: Refusal[],
  ) {
    super(status, message);
  }
}
