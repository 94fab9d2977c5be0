import { existsSync } from 'node:fs';
import { digestBundle } from '../base/files/bundle.js';
import { formatNamed, isInputName } from '../formats/formats.js';
import { refreshRegister } from '../formats/reference/register.js';
import { readLedger } from '../pipeline/ledger.js';
import { ownSqlFor } from '../pipeline/own-sql.js';
import { type RunOutcome, type RunRequest, runPipeline } from '../pipeline/runner.js';
import { factsOf } from '../pipeline/stage.js';
import { hasOlderRows, load } from './load/stage.js';
import { checkSqlFolder, stagesOf } from './stages.js';

export interface BuildRequest extends RunRequest {
  /** Whether to get a new dump from Avinor. */
  fetch?: boolean;
}

async function fetched({ given: { settings }, workspace, observer, signal }: BuildRequest): Promise<string> {
  if (settings['fetch.replay']) return settings['fetch.replay'];
  const { fetchDump } = await import('./fetch/fetch.js');
  return (await fetchDump(settings['fetch.folder'] ?? workspace.dumps, settings, observer, signal)).dump;
}

/** The workspace's own input, if the code that reads it has changed and it is still where and as it was. */
async function inputToReread({ workspace, from = 'load' }: BuildRequest): Promise<string | undefined> {
  const records = await readLedger(workspace.ledger, (ledger) => ledger?.contents.stages ?? {});
  const { dump, format } = factsOf(load, records) ?? {};
  if (from !== 'load' || !dump || !hasOlderRows(formatNamed(format), records.load) || !existsSync(dump))
    return undefined;
  return digestBundle(dump, isInputName) === records.load?.fingerprint['the dump'] ? dump : undefined;
}

/** Gets what a run needs from outside, then runs the pipeline. */
export async function build(request: BuildRequest): Promise<RunOutcome> {
  const { workspace, given, observer, signal } = request;
  checkSqlFolder(given.settings);
  await refreshRegister(given.settings, observer, signal);
  const dump = request.fetch ? await fetched(request) : (request.dump ?? (await inputToReread(request)));
  const stages = await stagesOf(workspace, dump);
  const { sqlFolder } = given.settings;
  if (sqlFolder && stages.every(({ sql = [] }) => ownSqlFor(sql, sqlFolder).size === 0))
    observer?.warn?.(`${sqlFolder} has no .sql file for any of this input's stages, so it changes nothing.`);
  return runPipeline(stages, { ...request, dump });
}
