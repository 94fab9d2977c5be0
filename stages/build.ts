import { MERGED_FORMAT } from '../formats/formats.js';
import { refreshRegister } from '../formats/reference/register.js';
import { ownSqlFor } from '../pipeline/own-sql.js';
import { type RunOutcome, type RunRequest, runPipeline } from '../pipeline/runner.js';
import { inputToReread } from './load/reread.js';
import { checkSqlFolder, formatIn, stagesOf } from './stages.js';

export interface BuildRequest extends RunRequest {
  /** Whether to get a new dump from Avinor. */
  fetch?: boolean;
  /** Several inputs to merge, in place of `dump`. */
  inputs?: string[];
}

async function fetched({ given: { settings }, workspace, observer, signal }: BuildRequest): Promise<string> {
  if (settings['fetch.replay']) return settings['fetch.replay'];
  const { fetchDump } = await import('./fetch/fetch.js');
  return (await fetchDump(settings['fetch.folder'] ?? workspace.dumps, settings, observer, signal)).dump;
}

/** Gets what a run needs from outside, then runs the pipeline. */
export async function build(request: BuildRequest): Promise<RunOutcome> {
  const { workspace, given, observer, signal } = request;
  checkSqlFolder(given.settings);
  await refreshRegister(given.settings, observer, signal);
  const own = request.fetch ? await fetched(request) : request.dump;
  const isMerge = request.inputs !== undefined || (!own && (await formatIn(workspace)) === MERGED_FORMAT);
  const merger = isMerge ? await import('./merge.js') : undefined;
  const dump = merger ? await merger.prepareMerge(request, request.inputs) : (own ?? (await inputToReread(request)));
  const stages = await stagesOf(workspace, dump);
  const { sqlFolder } = given.settings;
  if (sqlFolder && stages.every(({ sql = [] }) => ownSqlFor(sql, sqlFolder).size === 0))
    observer?.warn?.(`${sqlFolder} has no .sql file for any of this input's stages, so it changes nothing.`);
  const outcome = await runPipeline(stages, { ...request, dump });
  if (dump && !outcome.failure) merger?.forgetOtherMerges(dump);
  return outcome;
}
