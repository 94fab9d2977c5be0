// The command `rutefly run`: builds and validates a delivery, and prints a summary of the run.
import { EXIT } from '../base/failure.js';
import { NightFailed, RunFailed, type RunOptions, type RunResult, run as runPipeline } from '../index.js';
import { failureJson } from './failure-json.js';
import { invoke } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { nightHeadline, publishedLines } from './text/published.js';
import { runSummary } from './text/run-summary.js';
import { print, printJson } from './text/terminal.js';

type RunArguments = WorkspaceArguments & RunOptions & { dump?: string[] };

const show = (result: RunResult): void =>
  print(
    ...(result.night ? [nightHeadline(result.night), ''] : []),
    ...runSummary(result),
    ...(result.published && result.night ? publishedLines(result.published, result.night) : []),
  );

export async function run(args: RunArguments): Promise<void> {
  try {
    const input = args.dump?.length ? args.dump : undefined;
    const { sample, fetch, publish, allow, by, from, to, only, force } = args;
    const result = await invoke(args, (options) =>
      runPipeline({ ...options, input, sample, fetch, publish, allow, by, from, to, only, force }),
    );
    if (args.json) printJson(result);
    else show(result);
  } catch (error) {
    if (error instanceof RunFailed) {
      if (args.json) printJson({ ...error.result, ...failureJson(error) });
      // The summary is shown if the run got as far as validation or the user's tests. If the machine broke, it is shown only when the
      // failure was in publishing (`published` is null), since the run's work is otherwise dropped.
      else if (
        (error.result.validation || error.result.ownTables) &&
        (error.status !== EXIT.broken || error.result.published === null)
      )
        show(error.result);
      else if (error.result.night) print(nightHeadline(error.result.night));
    } else if (error instanceof NightFailed) {
      if (args.json) printJson({ night: error.night, ...failureJson(error) });
      else print(nightHeadline(error.night));
    }
    throw error;
  }
}
