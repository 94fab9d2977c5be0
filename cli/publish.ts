// The command `rutefly publish`: sends the workspace's delivery, or with --rollback an earlier one, or holds publishing.
// With --dry-run it only prints an outlook: what would change, and the refusals, which are reasons not to publish.
import { asFailure, EXIT } from '../base/failure.js';
import { NightFailed, type PublishOptions, type PublishResult, publish as publishDelivery } from '../index.js';
import { failureJson } from './failure-json.js';
import { invoke } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { holdLines, nightHeadline, outlookLines, publishedLines } from './text/published.js';
import { print, printJson } from './text/terminal.js';

function linesOf(result: PublishResult, { release, rollback }: PublishOptions): string[] {
  const { night, hold } = result;
  if (result.published)
    return [nightHeadline(result.night), ...publishedLines(result.published, result.night), ...holdLines(hold)];
  if ('refusals' in result) return outlookLines(result, rollback ? null : hold);
  const last = night ? [nightHeadline(night)] : [];
  if (!release) return [...holdLines(hold), ...last];
  if (!result.released) return ['Publishing was not on hold.', ...last];
  const sending = night?.outcome === 'held' && night.command ? ['To send it now:', `  ${night.command}`] : [];
  return ['The hold is released, and the next night is published as usual.', ...last, ...sending];
}

export async function publish(args: WorkspaceArguments & PublishOptions): Promise<void> {
  const { allow, force, rollback, to, hold, release, by, dryRun } = args;
  try {
    const choices = { allow, force, rollback, to, hold, release, by, dryRun };
    const result = await invoke(args, (options) => publishDelivery({ ...options, ...choices }));
    const wouldStop = 'refusals' in result && (result.refusals.length > 0 || (result.hold && !rollback));
    if (wouldStop) process.exitCode = EXIT.checkFailed;
    if (args.json) printJson(result);
    else print(...linesOf(result, choices));
  } catch (error) {
    const night = error instanceof NightFailed ? error.night : null;
    if (args.json && !dryRun)
      printJson({ night, published: null, refusals: night?.refusals ?? [], ...failureJson(asFailure(error)) });
    else if (night) print(nightHeadline(night));
    throw error;
  }
}
