// Chooses the stages to run. That depends on the input's format, since it must be known before anything is loaded.
import { existsSync } from 'node:fs';
import { DEFAULT_FORMAT, formatNamed, formatOf, INPUT_FORMATS, type InputFormat } from '../formats/formats.js';
import { readLedger } from '../pipeline/ledger.js';
import { refuseIdleSql } from '../pipeline/own-sql.js';
import { factsOf, type Stage } from '../pipeline/stage.js';
import { FILES, type Workspace } from '../pipeline/workspace.js';
import type { Settings } from '../settings/definitions.js';
import { chains } from './chains/stage.js';
import { importStage } from './import/stage.js';
import { journeys } from './journeys/stage.js';
import { legs } from './legs/stage.js';
import { load, loadStage } from './load/stage.js';
import { own } from './own/stage.js';
import { patterns } from './patterns/stage.js';
import { validateStage } from './validate/stage.js';
import { write } from './write/stage.js';

/** The pipeline for an input format, in order. `isMergeInput` is set for one input of a merge. */
export const stagesFor = (format: InputFormat, isMergeInput = false): Stage[] => [
  loadStage(format),
  ...(format.holds === 'flights' ? [legs, chains, patterns, journeys] : [importStage(format, isMergeInput)]),
  own,
  write,
  validateStage(format.holds === 'flights'),
];

/** The pipeline for Avinor's flights. */
export const STAGES: readonly Stage[] = stagesFor(DEFAULT_FORMAT);

/** The format whose tables a source store has. */
async function formatOfStore(path: string): Promise<InputFormat> {
  const [{ withDatabase }, { attachAsItIs }] = await Promise.all([
    import('../base/database.js'),
    import('../pipeline/stores.js'),
  ]);
  const tables = await withDatabase({}, async (database) => {
    await attachAsItIs(database, 'source', path, 'read_only');
    return database.texts("select table_name from duckdb_tables where database_name = 'source'");
  }).catch((): string[] => []);
  return INPUT_FORMATS.find(({ name }) => tables.some((table) => table.startsWith(`${name}_`))) ?? DEFAULT_FORMAT;
}

/**
 * The format of what a workspace was made from, as its ledger (the record of its runs) has it. The folder that a failed
 * run leaves has no ledger, so there the source store's tables tell.
 */
export function formatIn(workspace: Workspace): Promise<InputFormat> {
  const source = workspace.path(FILES.source);
  if (!existsSync(workspace.ledger) && existsSync(source)) return formatOfStore(source);
  return readLedger(workspace.ledger, (ledger) => formatNamed(factsOf(load, ledger?.contents.stages ?? {})?.format));
}

/** The format of an input or, without one, of the workspace's own. If the input cannot be read, `load` will say why. */
export const formatFor = (workspace: Workspace, dump?: string): Promise<InputFormat> =>
  dump ? formatOf(dump).catch(() => DEFAULT_FORMAT) : formatIn(workspace);

export const stagesOf = async (workspace: Workspace, dump?: string): Promise<readonly Stage[]> =>
  stagesFor(await formatFor(workspace, dump));

/** Refuses a file in the user's SQL folder that replaces no SQL file of any stage, for any format. */
export const checkSqlFolder = ({ sqlFolder }: Settings): void =>
  refuseIdleSql(
    INPUT_FORMATS.flatMap((format) => stagesFor(format)).flatMap(({ sql = [] }) => sql),
    sqlFolder,
  );
