// Processes the dumps that a backfill sends it, one at a time. It ends when the backfill's process does.
// Each dump goes through the whole pipeline in a workspace of its own. Its delivery, reports and result.json then go to
// deliveries/NAME in the backfill's workspace, `work`, and its legs go to the history.
// The stores are the pipeline's two databases, and fixes are the user's SQL files that correct the input.
import { existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import workerpool from 'workerpool';
import type { Database } from '../../base/database.js';
import { asFailure, badInput, EXIT } from '../../base/failure.js';
import { writeWhole } from '../../base/files/whole-file.js';
import { formatOf } from '../../formats/formats.js';
import { isFailure, outcomeOf, type TestResult } from '../../pipeline/data-tests.js';
import type { UseOfStores } from '../../pipeline/run.js';
import type { RunOutcome } from '../../pipeline/runner.js';
import type { StageRecords } from '../../pipeline/stage.js';
import { FILES, Workspace } from '../../pipeline/workspace.js';
import { own } from '../../stages/own/stage.js';
import { type RunSummary, summarise } from '../../stages/summary.js';
import { historyIn } from '../history/folder.js';
import { timeOfDump, writeHistory } from '../history/write.js';
import type { Task } from './pool.js';
import { type DumpFindings, type DumpResult, folderOf, readResult, saveResult } from './results.js';
import { runInMemory, runOnDisk } from './run-dump.js';
import { removeOtherTestRows, rowsFileOf, saveTestRows } from './test-rows.js';

const OUTPUTS = Object.values(FILES).filter((file) => file.startsWith('out/') && file !== FILES.validation);
const STALE_NOTICE = 'The files in this folder are from an earlier backfill. The latest one failed: see result.json.\n';

/** Copies the delivery and reports that a run has made, and gives their names. */
async function copyOutputs(from: string, to: string): Promise<string[]> {
  const made = OUTPUTS.filter((file) => existsSync(join(from, file)));
  for (const file of made) await writeWhole(join(to, basename(file)), readFileSync(join(from, file)));
  return made.map((file) => basename(file));
}

/** `savedTests` names the tests whose rows are in the dump's folder. */
function findingsOf({ dump }: Task, summary: RunSummary, savedTests: string[]): DumpFindings {
  const { rows, legs, datedJourneys, lines, dropped, isSynthetic, validation, warnings: notes } = summary;
  const { rules = [], valid = false, errors = 0, warnings = 0, schema = 'none', profile = 'entur' } = validation ?? {};
  return {
    date: dump.date,
    rows,
    legs,
    datedJourneys,
    lines,
    dropped,
    isSynthetic,
    notes,
    tests: summary.tests.map(({ file, ...test }) => ({
      ...test,
      isOwn: file !== undefined,
      rowsFile: test.rows > 0 && savedTests.includes(test.name) ? rowsFileOf(test.name) : undefined,
    })),
    verdict: validation && { valid, errors, warnings, schema, profile },
    rules: rules.map(({ code, severity, count, expected, fault }) => ({
      code,
      severity,
      count,
      is_expected: Boolean(expected),
      fault,
    })),
  };
}

/**
 * Whether a run has passed all of rutefly's own checks. The history goes by those alone, so that it is the same whatever
 * tests the user has, and whenever they were added.
 */
const isFitForHistory = (records: StageRecords): boolean =>
  records.validate !== undefined &&
  Object.entries(records).every(([stage, record]) => stage === own.name || !record?.failedCheck);

/** The files of a dump, as its result records them. */
type Stored = Pick<DumpResult, 'files' | 'history'>;

const sizesOf = (work: string, files: string[]): Stored['files'] =>
  Object.fromEntries(files.map((file) => [file, statSync(join(work, file)).size]));

/** Adds a dump to the history, in place of any earlier record of it. */
async function addToHistory(task: Task, stored: Stored, database: Database, records: StageRecords): Promise<void> {
  const { work, dump, given, historyDigest } = task;
  const history = historyIn(work);
  const replaces = stored.history?.dump === dump.name ? undefined : stored.history?.dump;
  const listing = await writeHistory(database, history, { ...dump, replaces }, given, records);
  if (replaces) history.remove(history.newRecordFile(replaces));
  stored.history = { dump: dump.name, listing, madeFrom: historyDigest };
}

/** Puts a run's delivery and reports in the dump's folder, in place of the earlier ones. */
async function replaceOutputs({ work, dump }: Task, workspace: Workspace, stored: Stored): Promise<void> {
  const folder = folderOf(work, dump.name);
  const files = (await copyOutputs(workspace.folder, folder)).map((name) => `deliveries/${dump.name}/${name}`);
  for (const file of Object.keys(stored.files)) if (!files.includes(file)) rmSync(join(work, file), { force: true });
  rmSync(join(folder, 'STALE.txt'), { force: true });
  stored.files = sizesOf(work, files);
}

const heldByTests = (tests: TestResult[]): string =>
  `${tests.filter(isFailure).map(outcomeOf).join('. ')}. The dump has no new delivery, but is in the history.`;

/** Says that a dump has the name of another one in the history. What is stored of that one must stay as it is. */
class NameTaken extends Error {}

/** The stores stay in memory, unless they are to be kept or there are fixes, which need the source store as a file. */
function runDump(task: Task, workspace: Workspace, use: UseOfStores): Promise<RunOutcome> {
  const { given, dump, scratch } = task;
  const savesStores = workspace.folder !== scratch || Boolean(given.settings.fixes?.length);
  return (savesStores ? runOnDisk : runInMemory)({ workspace, given, dump: dump.path }, use);
}

/** A date's dump may be fetched again later that day. A name without a date tells nothing, so the times must agree. */
async function clashOf({ dump, storedTime = '' }: Task, database: Database): Promise<NameTaken | undefined> {
  const length = (dump.date ? 'YYYY-MM-DD' : 'YYYY-MM-DD HH:MM:SS').length;
  const stored = storedTime.slice(0, length);
  const given = (await timeOfDump(database, dump.date)).slice(0, length);
  if (given === stored) return undefined;
  return new NameTaken(
    `This dump is dated ${given}, but the history has one of the same name that is dated ${stored}. ` +
      'To keep both, rename this one. To replace the stored one, add --redo.',
  );
}

/** Tries a changed dump in the scratch folder first, so that another dump's kept stores are never overwritten. */
async function refuseTakenName(task: Task): Promise<void> {
  let clash: NameTaken | undefined;
  await runDump(task, new Workspace(task.scratch), async (database, records) => {
    if (isFitForHistory(records)) clash = await clashOf(task, database);
  });
  rmSync(task.scratch, { recursive: true, force: true });
  if (clash) throw clash;
}

/** Runs the pipeline on a dump, and adds it to the history. `stored` has its files, and is kept up to date. */
async function processDump(task: Task, workspace: Workspace, stored: Stored): Promise<Partial<DumpResult>> {
  const { work, dump, fingerprint, signature } = task;
  const folder = folderOf(work, dump.name);
  rmSync(join(folder, 'failed'), { recursive: true, force: true });
  // No timetable has been made yet, so only the input's format can tell.
  if ((await formatOf(dump.path)).holds !== 'flights')
    throw badInput(`${dump.path} is a timetable, not a dump of Avinor's flights. Move it out of the archive.`);

  if (task.storedTime) await refuseTakenName(task);

  let savedTests: string[] = [];
  async function useStores(database: Database, records: StageRecords): Promise<void> {
    // From here on the dump's files are replaced one by one. If the process is killed, this result makes it run again.
    const failure = { status: EXIT.broken, message: 'Its run was interrupted. The next backfill tries it again.' };
    await saveResult(work, dump.name, { fingerprint, signature, ...stored, failure });
    if (!task.isInHistory && isFitForHistory(records)) await addToHistory(task, stored, database, records);
    savedTests = await saveTestRows(database, folder);
  }
  const outcome = await runDump(task, workspace, useStores);
  const findings = findingsOf(task, summarise(workspace, outcome), savedTests);
  if (outcome.failure) {
    await copyOutputs(workspace.failed, join(folder, 'failed'));
    const { status, message } = outcome.failure;
    if (status !== EXIT.checkFailed || !isFitForHistory(outcome.records))
      return { findings, failure: { status, message } };
    return { findings: { ...findings, isHeldByTests: true }, failure: { status, message: heldByTests(outcome.tests) } };
  }
  await replaceOutputs(task, workspace, stored);
  const { rows, legs, datedJourneys, lines, notes, verdict } = findings;
  return {
    summary: { rows, legs, datedJourneys, lines, schema: verdict?.schema, notes: notes.map(({ message }) => message) },
    findings,
  };
}

async function runTask(task: Task): Promise<DumpResult> {
  const { work, dump, fingerprint, signature, renamedFrom } = task;
  const folder = folderOf(work, dump.name);
  if (renamedFrom && existsSync(folderOf(work, renamedFrom))) renameSync(folderOf(work, renamedFrom), folder);
  const kept = join(folder, 'stores');
  // Stores that were kept once are kept up to date.
  const workspace = new Workspace(task.keepsStores || existsSync(kept) ? kept : task.scratch);
  const { files = {}, history } = readResult(work, dump.name) ?? {};
  const stored = { files, history };
  let isNameTaken = false;
  const ending = await processDump(task, workspace, stored).catch((error: unknown): Partial<DumpResult> => {
    isNameTaken = error instanceof NameTaken;
    const { status, message } = asFailure(error instanceof NameTaken ? badInput(error.message) : error);
    return { failure: { status, message }, findings: { date: dump.date, rules: [], notes: [] } };
  });
  rmSync(task.scratch, { recursive: true, force: true });
  const result = { fingerprint, signature, ...stored, ...ending };
  if (isNameTaken) return result;

  if (ending.failure && existsSync(join(folder, 'netex.zip'))) writeFileSync(join(folder, 'STALE.txt'), STALE_NOTICE);
  const testsWithRows = ending.findings?.tests?.filter(({ rowsFile }) => rowsFile) ?? [];
  removeOtherTestRows(
    folder,
    testsWithRows.map(({ name }) => name),
  );
  await saveResult(work, dump.name, result);
  return result;
}

workerpool.worker({ runTask });
