// The command `rutefly publish`: sends the workspace's delivery, or with --rollback the one before the last.
// With --dry-run it only prints an outlook: what would change, and the refusals, which are reasons not to publish.
import { asFailure, EXIT } from '../base/failure.js';
import type { Outlook } from '../stages/publish/changes.js';
import { dryRun, publishDelivery } from '../stages/publish/publish.js';
import { Refused } from '../stages/publish/refusals.js';
import { dryRollBack, rollBack } from '../stages/publish/rollback.js';
import type { PublishChoices } from '../stages/publish/verdict.js';
import { failureJson } from './failure-json.js';
import { withInvocation } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { outlookLines, publishedLines } from './text/published.js';
import { print, printJson } from './text/terminal.js';

type PublishArguments = WorkspaceArguments & PublishChoices & { dryRun?: boolean; rollback?: boolean };

function show(outlook: Outlook, { json }: PublishArguments): void {
  if (outlook.refusals.length > 0) process.exitCode = EXIT.checkFailed;
  if (json) printJson({ published: null, ...outlook });
  else print(...outlookLines(outlook));
}

export async function publish(args: PublishArguments): Promise<void> {
  const { allow, force, rollback } = args;
  if (args.dryRun) {
    const judge = rollback ? dryRollBack : dryRun;
    return show(await withInvocation(args, (invocation) => judge({ ...invocation, allow, force })), args);
  }
  try {
    const send = rollback ? rollBack : publishDelivery;
    const published = await withInvocation(args, (invocation) => send({ ...invocation, allow, force }));
    if (args.json) printJson({ published });
    else print(...publishedLines(published));
  } catch (error) {
    const refusals = error instanceof Refused ? error.refusals : [];
    if (args.json) printJson({ published: null, refusals, ...failureJson(asFailure(error)) });
    throw error;
  }
}
