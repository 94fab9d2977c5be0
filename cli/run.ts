import { packagePath } from '../base/package.js';
import { Workspace } from '../pipeline/workspace.js';
import { build } from '../stages/build.js';
import { summarise } from '../stages/summary.js';
import type { WorkspaceArguments } from './options.js';
import { settingsOf } from './settings.js';
import { ProgressLine, stageProgress } from './text/progress.js';
import { runSummary } from './text/run-summary.js';
import { print, printJson, warn } from './text/terminal.js';
import { unrepeatedSettings } from './unrepeated.js';

interface RunArguments extends WorkspaceArguments {
  dump?: string;
  sample?: boolean;
  fetch?: boolean;
  publish?: boolean;
  from?: string;
  to?: string;
  only?: string;
  force?: boolean;
}

export async function run(args: RunArguments): Promise<void> {
  const given = await settingsOf(args);
  const publisher = args.publish ? await import('./publish.js') : undefined;
  publisher?.refuseWithoutDestination(given.settings);

  const workspace = new Workspace(args.work);
  const left = await unrepeatedSettings(workspace, given);
  if (left) warn(`The last run had ${left}. This one does not, and uses the default.`);
  const line = new ProgressLine();
  const outcome = await build({
    workspace,
    settings: given.settings,
    dump: args.sample ? packagePath('data', 'sample.xml') : args.dump,
    fetch: args.fetch,
    from: args.only ?? args.from,
    to: args.only ?? args.to,
    force: args.force,
    observer: stageProgress(line),
  }).finally(() => line.clear());

  const summary = summarise(workspace, outcome);
  if (!args.json && (!outcome.failure || summary.validation?.valid === false)) print(...runSummary(summary));
  // `--force` reruns stages here. Overruling the publish checks takes a `publish --force` of its own.
  if (publisher && !outcome.failure)
    return publisher.publishAndTell({ workspace, given }, args.json ? summary : undefined);
  if (args.json) printJson(summary);
  if (outcome.failure) throw outcome.failure;
}
