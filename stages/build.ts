// The part of `rutefly run` that makes the delivery: it finds the input, and runs the stages for that input's format.
// `dump` is the path of the input, whether that is Avinor's flights, GTFS or NeTEx.
import { MERGED_FORMAT } from '../formats/formats.js';
import { refreshRegister } from '../formats/reference/register.js';
import { ownFilesIn, ownSqlFor } from '../pipeline/own-sql.js';
import { type RunOutcome, type RunRequest, runPipeline } from '../pipeline/runner.js';
import { markDump } from './fetch/dumps.js';
import { inputToReread } from './load/reread.js';
import { checkSqlFolder, formatIn, stagesOf } from './stages.js';

export interface BuildRequest extends RunRequest {
  /** Whether to get a new dump from Avinor. */
  fetch?: boolean;
  /** Several inputs to merge, in place of `dump`. */
  inputs?: string[];
  /** Is given the new dump, before any stage reads it. */
  onFetched?(dump: string): void;
}

/** Fetches a dump and gives its path. The setting fetch.replay names a dump to take in place of a new one. */
async function fetched({ given: { settings }, workspace, observer, signal }: BuildRequest): Promise<string> {
  if (settings['fetch.replay']) return settings['fetch.replay'];
  const { fetchDump } = await import('./fetch/fetch.js');
  return (await fetchDump(settings['fetch.folder'] ?? workspace.dumps, settings, observer, signal)).dump;
}

/** Runs the pipeline on a dump or, without one, on what the workspace has. */
async function runStages(request: BuildRequest, dump?: string): Promise<RunOutcome> {
  const stages = await stagesOf(request.workspace, dump);
  const { sqlFolder } = request.given.settings;
  const replacesNone = stages.every(({ sql = [] }) => ownSqlFor(sql, sqlFolder).size === 0);
  if (sqlFolder && replacesNone && ownFilesIn(sqlFolder).length === 0)
    request.observer?.warn?.(`${sqlFolder} has no .sql file for any of this input's stages, so it changes nothing.`);
  return runPipeline(stages, { ...request, dump });
}

/** Each input is first made a timetable by itself. The list of those is what the merge's own stages load. */
async function runMerge(request: BuildRequest): Promise<RunOutcome> {
  const { forgetOtherMerges, prepareMerge } = await import('./merge.js');
  const list = await prepareMerge(request, request.inputs);
  const outcome = await runStages(request, list);
  if (list && !outcome.failure) forgetOtherMerges(list);
  return outcome;
}

/** Gets what a run needs from outside, such as the stop register and a new dump, and then runs the pipeline. */
export async function build(request: BuildRequest): Promise<RunOutcome> {
  const { workspace, given, observer, signal } = request;
  checkSqlFolder(given.settings);
  await refreshRegister(given.settings, observer, signal);
  const dump = request.fetch ? await fetched(request) : request.dump;
  if (request.fetch && dump) request.onFetched?.(dump);
  const isMerge = request.inputs !== undefined || (!dump && (await formatIn(workspace)) === MERGED_FORMAT);
  if (isMerge) return runMerge(request);
  const outcome = await runStages(
    { ...request, inputs: dump ? [dump] : undefined },
    dump ?? (await inputToReread(request)),
  );
  // A new dump that fails validation or a test must lend no rows to a later fetch.
  const isNewDump = request.fetch && !given.settings['fetch.replay'];
  if (isNewDump && dump && outcome.failure?.kind === 'checkFailed') markDump(dump, true);
  return outcome;
}
