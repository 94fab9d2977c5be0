import { DEFAULT_FORMAT, formatNamed, formatOf, INPUT_FORMATS, type InputFormat } from '../formats/formats.js';
import { readLedger } from '../pipeline/ledger.js';
import { refuseIdleSql } from '../pipeline/own-sql.js';
import { factsOf, type Stage } from '../pipeline/stage.js';
import type { Workspace } from '../pipeline/workspace.js';
import type { Settings } from '../settings/definitions.js';
import { chains } from './chains/stage.js';
import { importStage } from './import/stage.js';
import { journeys } from './journeys/stage.js';
import { legs } from './legs/stage.js';
import { load, loadStage } from './load/stage.js';
import { patterns } from './patterns/stage.js';
import { validateStage } from './validate/stage.js';
import { write } from './write/stage.js';

/** The pipeline for an input format, in order. `isPart` is set for one input of a merge. */
export const stagesFor = (format: InputFormat, isPart = false): Stage[] => [
  loadStage(format),
  ...{ flights: [legs, chains, patterns, journeys], timetable: [importStage(format, isPart)] }[format.holds],
  write,
  validateStage(format.holds),
];

/** The pipeline for Avinor's flights. */
export const STAGES: readonly Stage[] = stagesFor(DEFAULT_FORMAT);

/** The format of what a workspace was made from. */
export const formatIn = (workspace: Workspace): Promise<InputFormat> =>
  readLedger(workspace.ledger, (ledger) => formatNamed(factsOf(load, ledger?.contents.stages ?? {})?.format));

/** That of an input or, without one, of what the workspace holds. Input that cannot be read is left for `load` to fail on. */
export const formatFor = (workspace: Workspace, dump?: string): Promise<InputFormat> =>
  dump ? formatOf(dump).catch(() => DEFAULT_FORMAT) : formatIn(workspace);

export const stagesOf = async (workspace: Workspace, dump?: string): Promise<readonly Stage[]> =>
  stagesFor(await formatFor(workspace, dump));

/** Refuses a file in the user's SQL folder that no pipeline has one of. */
export const checkSqlFolder = ({ sqlFolder }: Settings): void =>
  refuseIdleSql(
    INPUT_FORMATS.flatMap((format) => stagesFor(format)).flatMap(({ sql = [] }) => sql),
    sqlFolder,
  );
