// The command `rutefly publish`: sends the workspace's delivery, or with --rollback the one before the last.
// With --dry-run it only prints an outlook: what would change, and the refusals, which are reasons not to publish.
import { asFailure, EXIT } from '../base/failure.js';
import { type PublishOptions, PublishRefused, publish as publishDelivery } from '../index.js';
import { failureJson } from './failure-json.js';
import { invoke } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { outlookLines, publishedLines } from './text/published.js';
import { print, printJson } from './text/terminal.js';

export async function publish(args: WorkspaceArguments & PublishOptions): Promise<void> {
  const { allow, force, rollback, dryRun } = args;
  try {
    const result = await invoke(args, (options) => publishDelivery({ ...options, allow, force, rollback, dryRun }));
    if (!result.published && result.refusals.length > 0) process.exitCode = EXIT.checkFailed;
    if (args.json) printJson(result);
    else print(...(result.published ? publishedLines(result.published) : outlookLines(result)));
  } catch (error) {
    const refusals = error instanceof PublishRefused ? error.refusals : [];
    if (args.json && !dryRun) printJson({ published: null, refusals, ...failureJson(asFailure(error)) });
    throw error;
  }
}
