import type { Failure } from '../base/failure.js';

/** What `--json` prints of a failure, beside any result that the command has. */
export const failureJson = ({ message, kind, status }: Failure): object => ({
  error: message,
  kind,
  exitStatus: status,
});
