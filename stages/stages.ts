import { readLedger } from '../pipeline/ledger.js';
import { factsOf, type Stage } from '../pipeline/stage.js';
import type { Workspace } from '../pipeline/workspace.js';
import { chains } from './chains/stage.js';
import { importTimetable } from './import/stage.js';
import { journeys } from './journeys/stage.js';
import { legs } from './legs/stage.js';
import { formatOf } from './load/format.js';
import { load } from './load/stage.js';
import { patterns } from './patterns/stage.js';
import { validate, validateImported } from './validate/stage.js';
import { write } from './write/stage.js';

/** The pipeline for Avinor's flights, in order. */
export const STAGES: readonly Stage[] = [load, legs, chains, patterns, journeys, write, validate];

/** The pipeline for input that is a timetable already. */
export const IMPORT_STAGES: readonly Stage[] = [load, importTimetable, write, validateImported];

/** The pipeline for an input or, without one, for what the workspace holds. Input that cannot be read is left for `load` to fail on. */
export async function stagesOf(workspace: Workspace, dump?: string): Promise<readonly Stage[]> {
  const format = dump
    ? await formatOf(dump).catch(() => 'avinor')
    : await readLedger(workspace.ledger, (ledger) => factsOf(load, ledger?.contents.stages ?? {})?.format);
  return format === 'gtfs' || format === 'netex' ? IMPORT_STAGES : STAGES;
}
