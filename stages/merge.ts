import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { digestFile, digestText } from '../base/digest.js';
import { badInput, Failure } from '../base/failure.js';
import { writeWhole } from '../base/files/whole-file.js';
import { type InputFormat, MERGE_LIST } from '../formats/formats.js';
import type { ListedInput, MergeList } from '../formats/merged/load.js';
import { readLedger } from '../pipeline/ledger.js';
import { type RunRequest, runPipeline } from '../pipeline/runner.js';
import { factsOf, type StageRecords, type Warning } from '../pipeline/stage.js';
import { currentRecords } from '../pipeline/stage-states.js';
import { workspaceStatus } from '../pipeline/status.js';
import { FILES, isStore, Workspace } from '../pipeline/workspace.js';
import { loadSettings } from '../settings/load.js';
import { readFix } from './fixes/files.js';
import { idleFix } from './fixes/notes.js';
import { importFacts } from './import/stage.js';
import { journeys } from './journeys/stage.js';
import { legs } from './legs/stage.js';
import { inputToReread } from './load/reread.js';
import { load } from './load/stage.js';
import { formatFor, stagesFor } from './stages.js';

/** One input of a merge. Without a dump, its workspace goes on with its own data. */
interface Part {
  name: string;
  workspace: Workspace;
  dump?: string;
}

/** A warning of these kinds about one input says nothing while another may have what it lacks. */
const OF_ALL = ['idle_fix', 'unknown_stop_in_quays'];
/** The merged timetable gives these itself. */
const TOLD_AGAIN = ['left_out', 'proposed_quays', 'unknown_column', 'unused_table'];

function partsOf({ inputs: folder, folder: own }: Workspace, paths: string[]): Part[] {
  const twice = paths.find((path, index) => paths.findIndex((other) => resolve(other) === resolve(path)) < index);
  if (twice) throw badInput(`${twice} is given twice, and all its journeys would be. Give it once.`);
  const names: string[] = [];
  return paths.map((path) => {
    if (resolve(path) === resolve(own))
      throw badInput(`${path} is the workspace of the merge, and cannot be an input too. Give another with --work.`);
    const plain =
      basename(resolve(path))
        .replace(/(\.(zip|xml|gz))+$/i, '')
        .replace(/[^\p{L}\d_-]+/gu, '_')
        .toLowerCase() || 'input';
    let name = plain;
    for (let number = 2; names.includes(name); number++) name = `${plain}-${number}`;
    names.push(name);
    const given = new Workspace(resolve(path));
    return existsSync(given.path(FILES.target))
      ? { name, workspace: given }
      : { name, workspace: new Workspace(resolve(folder, name)), dump: path };
  });
}

/** Those of the workspace's last merge. Nothing if they are gone, and then the stored rows serve. */
async function lastParts(workspace: Workspace): Promise<Part[] | undefined> {
  const { inputs = [] } = await readLedger(
    workspace.ledger,
    (ledger) => factsOf(load, ledger?.contents.stages ?? {}) ?? { inputs: [] },
  );
  const parts = inputs.map(({ name, work }) => ({ name, workspace: new Workspace(resolve(workspace.folder, work)) }));
  return parts.every((part) => existsSync(part.workspace.path(FILES.source))) ? parts : undefined;
}

/** A workspace that the user made has settings of its own, and is taken as it is. */
async function recordsOfGiven({ workspace }: Part, format: InputFormat): Promise<StageRecords> {
  const { states, command } = await workspaceStatus(
    stagesFor(format),
    workspace,
    await loadSettings({}),
    ({ outputs }) => outputs.some(isStore),
  );
  const behind = states.find(({ state }) => state !== 'current');
  if (behind)
    throw badInput(
      `In ${workspace.folder}, ${behind.stage.name} is ${behind.state}.\nTo bring it up to date: ${command}`,
    );
  return currentRecords(states);
}

async function buildPart(
  { given, observer, force, ...request }: RunRequest,
  { name, workspace, dump }: Part,
  format: InputFormat,
): Promise<StageRecords> {
  const fixes: string[] = [];
  for (const path of given.settings.fixes ?? [])
    if ((await readFix(path)).match(format.tables ?? /$^/)) fixes.push(path);
  const own = { fixes: fixes.length > 0 ? fixes : null, codespace: null };
  const stages = stagesFor(format, true).filter(({ outputs }) => outputs.some(isStore));
  const { records, failure } = await runPipeline(stages, {
    signal: request.signal,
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

function described({ name, workspace }: Part, work: string, format: InputFormat, records: StageRecords): ListedInput {
  const dropped = Object.entries(factsOf(legs, records)?.dropped ?? {}).map(([reason, rows]) => [
    `rows of flights dropped as ${reason}`,
    rows,
  ]);
  const store = workspace.path(FILES.target);
  return {
    name,
    format: format.name,
    work,
    datedJourneys: (importFacts(records) ?? factsOf(journeys, records))?.datedJourneys ?? 0,
    store,
    digest: digestFile(store),
    rows: records.load?.rowsOut ?? 0,
    notCarried: importFacts(records)?.notCarried ?? Object.fromEntries(dropped),
  };
}

function warningsOf(parts: [string, StageRecords][], fixes: string[]): Warning[] {
  const told = parts.flatMap(([name, records]) =>
    Object.values(records)
      .flatMap((record) => record?.warnings ?? [])
      .map((warning) => ({ ...warning, message: `${name}: ${warning.message}` })),
  );
  const idle = fixes
    .map((path) => basename(path))
    .filter((fix) => !told.some(({ kind, subject }) => kind === 'fix' && subject === fix));
  return [...told.filter(({ kind }) => ![...OF_ALL, ...TOLD_AGAIN].includes(kind)), ...idle.map(idleFix)];
}

/** Makes a timetable of each input, in a workspace of its own, and gives the path of a list of them, which is the merge's input. */
export async function prepareMerge(request: RunRequest, paths?: string[]): Promise<string | undefined> {
  const { workspace, given, from = 'load' } = request;
  if (paths && from !== 'load')
    throw badInput(
      `Cannot start at ${from}, because the inputs must be read.\nLeave them out to go on with those that the workspace has.`,
    );
  const parts = paths ? partsOf(workspace, paths) : from === 'load' ? await lastParts(workspace) : undefined;
  if (!parts) return undefined;
  const formats = await Promise.all(parts.map((part) => formatFor(part.workspace, part.dump)));
  for (const path of given.settings.fixes ?? []) {
    const text = await readFix(path);
    if (!formats.some(({ tables }) => text.match(tables ?? /$^/)))
      throw badInput(`${path} names no table of these inputs, such as gtfs_trips, netex_journeys or scheduled_rows.`);
  }
  const inputs: ListedInput[] = [];
  const built: [string, StageRecords][] = [];
  for (const [index, part] of parts.entries()) {
    const format = formats[index] as InputFormat;
    const isOwn = dirname(part.workspace.folder) === resolve(workspace.inputs);
    const records = await (isOwn ? buildPart(request, part, format) : recordsOfGiven(part, format));
    inputs.push(
      described(part, isOwn ? join(basename(workspace.inputs), part.name) : part.workspace.folder, format, records),
    );
    built.push([part.name, records]);
  }
  const list = JSON.stringify(
    { inputs, warnings: warningsOf(built, given.settings.fixes ?? []) } satisfies MergeList,
    null,
    2,
  );
  const path = join(workspace.inputs, `merge-${digestText(list).slice(0, 12)}.json`);
  await writeWhole(path, list);
  return path;
}

/** Removes the lists of earlier merges, and the workspaces that were made only for those. */
export function forgetOtherMerges(list: string): void {
  const folder = resolve(dirname(list));
  const workspacesIn = (name: string): string[] =>
    (JSON.parse(readFileSync(join(folder, name), 'utf8')) as MergeList).inputs.map(({ work }) =>
      resolve(folder, '..', work),
    );
  const kept = workspacesIn(basename(list));
  for (const name of readdirSync(folder).filter((other) => MERGE_LIST.test(other) && other !== basename(list))) {
    for (const work of workspacesIn(name))
      if (dirname(work) === folder && !kept.includes(work)) rmSync(work, { recursive: true, force: true });
    rmSync(join(folder, name));
  }
}
