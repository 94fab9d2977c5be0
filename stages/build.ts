import { refreshRegister } from '../formats/reference/register.js';
import type { RunObserver } from '../pipeline/run.js';
import { type RunOutcome, type RunRequest, runPipeline } from '../pipeline/runner.js';
import { stagesOf } from './stages.js';

export interface Observer extends RunObserver {
  /** Something went wrong, and is being tried again. */
  warn?(text: string): void;
}

export interface BuildRequest extends RunRequest {
  /** Whether to get a new dump from Avinor. */
  fetch?: boolean;
  observer?: Observer;
  signal?: AbortSignal;
}

async function fetched({ settings, workspace, observer, signal }: BuildRequest): Promise<string> {
  if (settings['fetch.replay']) return settings['fetch.replay'];
  const { fetchDump } = await import('./fetch/fetch.js');
  return (await fetchDump(settings['fetch.folder'] ?? workspace.dumps, settings, observer, signal)).dump;
}

/** Gets what a run needs from outside, then runs the pipeline. */
export async function build(request: BuildRequest): Promise<RunOutcome> {
  await refreshRegister(request.settings, request.observer, request.signal);
  const dump = request.fetch ? await fetched(request) : request.dump;
  return runPipeline(await stagesOf(request.workspace, dump), { ...request, dump });
}
