import type { Failure } from '../base/failure.js';

/** What `--json` prints of a failure, beside any result that the command has. */
export const failureJson = ({ message, kind, reason, status }: Failure): object => ({
  error: message,
  kind,
  reason,
  exitStatus: status,
});
