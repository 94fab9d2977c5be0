import { writeWhole } from '../base/files/whole-file.js';
import type { RunObserver } from '../pipeline/run.js';
import { type RunOutcome, type RunRequest, runPipeline } from '../pipeline/runner.js';
import type { Settings } from '../settings/definitions.js';
import { registerPath } from '../settings/paths.js';
import { stagesOf } from './stages.js';

export interface ExportObserver extends RunObserver {
  /** Something went wrong, and is being tried again. */
  warn?(text: string): void;
}

export interface BuildRequest extends RunRequest {
  /** Whether to get a new dump from Avinor. */
  fetch?: boolean;
  observer?: ExportObserver;
}

/** Gets today's copy of a stop register that is in a bucket. */
export async function refreshRegister(settings: Settings, observer?: ExportObserver): Promise<void> {
  const path = registerPath(settings);
  if (!path || !settings.stopRegister?.startsWith('gs://')) return;
  const { download } = await import('../base/google/storage.js');
  await writeWhole(path, await download(settings.stopRegister, settings, observer?.warn));
}

async function fetched({ settings, workspace, observer }: BuildRequest): Promise<string> {
  if (settings['fetch.replay']) return settings['fetch.replay'];
  const { fetchDump } = await import('./fetch/fetch.js');
  return (await fetchDump(settings['fetch.folder'] ?? workspace.dumps, settings, observer)).dump;
}

/** Gets what a run needs from outside, then runs the pipeline. */
export async function build(request: BuildRequest): Promise<RunOutcome> {
  await refreshRegister(request.settings, request.observer);
  const dump = request.fetch ? await fetched(request) : request.dump;
  return runPipeline(await stagesOf(request.workspace, dump), { ...request, dump });
}
