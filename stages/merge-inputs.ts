// Each input of a merge is first made a timetable by itself, in a workspace of its own. This finds and builds those.
import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { badInput, Failure } from '../base/failure.js';
import { readTextFile } from '../base/files/text-file.js';
import type { InputFormat } from '../formats/formats.js';
import { readLedger } from '../pipeline/ledger.js';
import { type RunRequest, runPipeline } from '../pipeline/runner.js';
import { factsOf, makesTimetable, type StageRecords } from '../pipeline/stage.js';
import { currentRecords } from '../pipeline/stage-states.js';
import { workspaceStatus } from '../pipeline/status.js';
import { FILES, Workspace } from '../pipeline/workspace.js';
import { loadSettings } from '../settings/load.js';
import { inputToReread } from './load/reread.js';
import { load } from './load/stage.js';
import { stagesFor } from './stages.js';

export interface MergeInput {
  name: string;
  workspace: Workspace;
  /** The file or folder to read. Without it, the workspace goes on with the data that it has. */
  dump?: string;
}

/** A name for an input that is not yet taken: `My Feed.zip` gives my_feed, or else my_feed-2. */
function nameFor(path: string, taken: string[]): string {
  const withoutExtension = basename(resolve(path)).replace(/(\.(zip|xml|gz))+$/i, '');
  const plain = withoutExtension.replace(/[^\p{L}\d_-]+/gu, '_').toLowerCase() || 'input';
  let name = plain;
  for (let number = 2; taken.includes(name); number++) name = `${plain}-${number}`;
  return name;
}

/** The inputs that the user names. Each path is either a workspace, or data for which the merge makes one. */
export function inputsAt(merge: Workspace, paths: string[]): MergeInput[] {
  const resolved = paths.map((path) => resolve(path));
  const twice = paths.find((path, index) => resolved.indexOf(resolve(path)) < index);
  if (twice) throw badInput(`${twice} is given twice, which would double all its journeys. Give it once.`);
  const inputs: MergeInput[] = [];
  for (const path of paths) {
    if (resolve(path) === resolve(merge.folder))
      throw badInput(
        `${path} is the workspace of the merge, and cannot be an input too. Give the merge another workspace with --work.`,
      );
    const taken = inputs.map((input) => input.name);
    const name = nameFor(path, taken);
    const workspace = new Workspace(resolve(path));
    if (existsSync(workspace.path(FILES.target))) inputs.push({ name, workspace });
    else inputs.push({ name, workspace: new Workspace(resolve(merge.inputs, name)), dump: path });
  }
  return inputs;
}

/** The inputs of the workspace's last merge. Nothing if any is gone, and then the merge's stored copies serve. */
export async function lastInputs(merge: Workspace): Promise<MergeInput[] | undefined> {
  const loaded = await readLedger(merge.ledger, (ledger) => factsOf(load, ledger?.contents.stages ?? {}));
  const inputs = (loaded?.inputs ?? []).map(({ name, work }) => ({
    name,
    workspace: new Workspace(resolve(merge.folder, work)),
  }));
  return inputs.every(({ workspace }) => existsSync(workspace.path(FILES.source))) ? inputs : undefined;
}

/** Whether the merge made the input's workspace, as opposed to the user. */
export const isMadeByMerge = (merge: Workspace, input: MergeInput): boolean =>
  dirname(input.workspace.folder) === resolve(merge.inputs);

/** Whether a fix, which is the user's SQL that corrects an input, is for a format: it names one of its tables. */
export const namesTableOf = (fixText: string, { tables }: InputFormat): boolean =>
  tables !== undefined && fixText.match(tables) !== null;

/** A workspace that the user made has settings of its own, so it is never built here. It must be up to date. */
async function recordsOfUsersWorkspace({ workspace }: MergeInput, format: InputFormat): Promise<StageRecords> {
  const { states, command } = await workspaceStatus(
    stagesFor(format),
    workspace,
    await loadSettings({}),
    makesTimetable,
  );
  const behind = states.find(({ state }) => state !== 'current');
  if (behind)
    throw badInput(
      `In ${workspace.folder}, ${behind.stage.name} is ${behind.state}.\nTo bring it up to date: ${command}`,
    );
  return currentRecords(states);
}

/**
 * Runs an input's stages with the merge's settings, except that it keeps its codespace, gets only its own fixes, and
 * does not get the transfers between the inputs.
 */
async function build(request: RunRequest, input: MergeInput, format: InputFormat): Promise<StageRecords> {
  const { given, observer, force, signal } = request;
  const { name, workspace, dump } = input;
  const fixes = (given.settings.fixes ?? []).filter((path) => namesTableOf(readTextFile(path), format));
  const own = { fixes: fixes.length > 0 ? fixes : null, codespace: null, transfers: null };
  const { records, failure } = await runPipeline(stagesFor(format, true).filter(makesTimetable), {
    signal,
    workspace,
    force,
    dump: dump ?? (await inputToReread({ workspace })),
    given: {
      ...given,
      settings: { ...given.settings, ...own },
      flags: { ...given.flags, ...own },
      explicit: { ...given.explicit, ...own },
    },
    observer: observer && {
      ...observer,
      started: (stage) => observer.started?.(`${name}: ${stage}`),
      finished: (stage, milliseconds) => observer.finished?.(`${name}: ${stage}`, milliseconds),
    },
  });
  if (failure) throw new Failure(failure.status, `In the input ${name}: ${failure.message}`);
  return records;
}

/** Sees to it that an input's workspace holds its timetable, and gives the records of the stages that made that. */
export const prepareInput = (request: RunRequest, input: MergeInput, format: InputFormat): Promise<StageRecords> =>
  isMadeByMerge(request.workspace, input) ? build(request, input, format) : recordsOfUsersWorkspace(input, format);
