// A merge is a run whose input is a list of finished timetables. This writes that list; formats/merged/ reads it.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { digestFile, digestText } from '../base/digest.js';
import { badInput } from '../base/failure.js';
import { readTextFile } from '../base/files/text-file.js';
import { writeWhole } from '../base/files/whole-file.js';
import { type InputFormat, MERGE_LIST } from '../formats/formats.js';
import type { ListedInput, MergeList } from '../formats/merged/load.js';
import type { RunRequest } from '../pipeline/runner.js';
import { factsOf, type StageRecords, type Warning } from '../pipeline/stage.js';
import { FILES, type Workspace } from '../pipeline/workspace.js';
import { idleFix } from './fixes/notes.js';
import { importFacts } from './import/stage.js';
import { journeys } from './journeys/stage.js';
import { legs } from './legs/stage.js';
import { inputsAt, isMadeByMerge, lastInputs, type MergeInput, namesTableOf, prepareInput } from './merge-inputs.js';
import { formatFor } from './stages.js';

interface BuiltInput extends MergeInput {
  format: InputFormat;
  records: StageRecords;
}

/** The kinds of an input's warnings that the merge does not pass on. */
const UNTOLD_WARNINGS = [
  // A fix, or a row of the table of quays, that is of no use to one input may be meant for another.
  'idle_fix',
  'unknown_stop_in_quays',
  // The merge's own stages give these, for all the inputs together.
  'left_out',
  'proposed_quays',
  'unknown_column',
  'unused_table',
];

/** What an input lost on the way to its own timetable. For flights, that is the rows that were dropped. */
function notCarriedIn(records: StageRecords): Record<string, number> {
  const imported = importFacts(records);
  if (imported) return imported.notCarried;
  const dropped = Object.entries(factsOf(legs, records)?.dropped ?? {});
  return Object.fromEntries(dropped.map(([reason, rows]) => [`rows of flights dropped as ${reason}`, rows]));
}

function listEntryOf(merge: Workspace, input: BuiltInput): ListedInput {
  const { name, workspace, format, records } = input;
  const store = workspace.path(FILES.target);
  return {
    name,
    format: format.name,
    // A relative path lets the merge's folder be moved with its inputs.
    work: isMadeByMerge(merge, input) ? join(basename(merge.inputs), name) : workspace.folder,
    datedJourneys: (importFacts(records) ?? factsOf(journeys, records))?.datedJourneys ?? 0,
    store,
    digest: digestFile(store),
    rows: records.load?.rowsOut ?? 0,
    notCarried: notCarriedIn(records),
  };
}

/**
 * The inputs' warnings, each with its input's name, and one for each fix that changed nothing in any input. A fix is a
 * SQL file of the user's that corrects an input.
 */
function warningsOf(inputs: BuiltInput[], fixPaths: string[]): Warning[] {
  const warnings = inputs.flatMap(({ name, records }) =>
    Object.values(records)
      .flatMap((record) => record?.warnings ?? [])
      .map((warning) => ({ ...warning, message: `${name}: ${warning.message}` })),
  );
  const usedFixes = warnings.filter(({ kind }) => kind === 'fix').map(({ subject }) => subject);
  const idleFixes = fixPaths.map((path) => basename(path)).filter((fix) => !usedFixes.includes(fix));
  return [...warnings.filter(({ kind }) => !UNTOLD_WARNINGS.includes(kind)), ...idleFixes.map(idleFix)];
}

function refuseFixForNoInput(fixPaths: string[], formats: InputFormat[]): void {
  for (const path of fixPaths) {
    const text = readTextFile(path);
    if (!formats.some((format) => namesTableOf(text, format)))
      throw badInput(`${path} names no table of these inputs, such as gtfs_trips, netex_journeys or scheduled_rows.`);
  }
}

/**
 * Makes a timetable of each input, and gives the path of the list of them. Without `paths`, the inputs are those of the
 * workspace's last merge. It gives nothing if the run is to go on from what the workspace has stored.
 */
export async function prepareMerge(request: RunRequest, paths?: string[]): Promise<string | undefined> {
  const { workspace, given, from = 'load' } = request;
  if (from !== 'load') {
    if (!paths) return undefined;
    throw badInput(
      `Cannot start at ${from}, because the inputs must be read first.\n` +
        'To use the inputs that the workspace already has, name none on the command line.',
    );
  }
  const found = paths ? inputsAt(workspace, paths) : await lastInputs(workspace);
  if (!found) return undefined;
  const inputs = await Promise.all(
    found.map(async (input) => ({ ...input, format: await formatFor(input.workspace, input.dump) })),
  );
  const fixPaths = given.settings.fixes ?? [];
  const formats = inputs.map(({ format }) => format);
  refuseFixForNoInput(fixPaths, formats);

  const built: BuiltInput[] = [];
  for (const input of inputs) built.push({ ...input, records: await prepareInput(request, input, input.format) });
  const list: MergeList = {
    inputs: built.map((input) => listEntryOf(workspace, input)),
    warnings: warningsOf(built, fixPaths),
  };
  const text = JSON.stringify(list, null, 2);
  const path = join(workspace.inputs, `merge-${digestText(text).slice(0, 12)}.json`);
  await writeWhole(path, text);
  return path;
}

/** The full paths of the workspaces that a list names. The list lies in the folder `inputs` of its merge. */
function workspacesIn(listPath: string): string[] {
  const list: MergeList = JSON.parse(readFileSync(listPath, 'utf8'));
  return list.inputs.map(({ work }) => resolve(dirname(listPath), '..', work));
}

/** Removes the lists of earlier merges, and the workspaces that were made only for those. */
export function forgetOtherMerges(listPath: string): void {
  const folder = resolve(dirname(listPath));
  const kept = workspacesIn(listPath);
  const otherLists = readdirSync(folder).filter((name) => MERGE_LIST.test(name) && name !== basename(listPath));
  for (const name of otherLists) {
    for (const work of workspacesIn(join(folder, name)))
      if (dirname(work) === folder && !kept.includes(work)) rmSync(work, { recursive: true, force: true });
    rmSync(join(folder, name));
  }
}
