import { packagePath } from '../pipeline/package.js';
import { runPipeline } from '../pipeline/runner.js';
import { Workspace } from '../pipeline/workspace.js';
import { STAGES } from '../stages/stages.js';
import { summarise } from '../stages/summary.js';
import type { WorkspaceArguments } from './options.js';
import { settingsOf } from './settings.js';
import { ProgressLine, stageProgress } from './text/progress.js';
import { runSummary } from './text/run-summary.js';
import { print, printJson } from './text/terminal.js';

interface RunArguments extends WorkspaceArguments {
  dump?: string;
  sample?: boolean;
  from?: string;
  to?: string;
  only?: string;
  force?: boolean;
}

export async function run(args: RunArguments): Promise<void> {
  const { settings } = await settingsOf(args);
  const workspace = new Workspace(args.work);
  const line = new ProgressLine();
  const outcome = await runPipeline(STAGES, {
    workspace,
    settings,
    dump: args.sample ? packagePath('data', 'sample.xml') : args.dump,
    from: args.only ?? args.from,
    to: args.only ?? args.to,
    force: args.force,
    observer: stageProgress(line),
  }).finally(() => line.clear());

  const summary = summarise(workspace, outcome);
  if (args.json) printJson(summary);
  else if (!outcome.failure || summary.validation) print(...runSummary(summary));
  if (outcome.failure) throw outcome.failure;
}
