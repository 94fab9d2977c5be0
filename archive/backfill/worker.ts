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
import { runPipeline } from '../../pipeline/runner.js';
import type { StageRecords } from '../../pipeline/stage.js';
import { withStores } from '../../pipeline/stores.js';
import { FILES, Workspace } from '../../pipeline/workspace.js';
import { STAGES } from '../../stages/stages.js';
import { type RunSummary, summarise } from '../../stages/summary.js';
import { historyIn } from '../history/folder.js';
import { writeHistory } from '../history/write.js';
import type { Task } from './pool.js';
import { type DumpFindings, type DumpResult, folderOf, readResult, saveResult } from './results.js';

const OUTPUTS = Object.values(FILES).filter((file) => file.startsWith('out/') && file !== FILES.validation);
const STALE_NOTICE = 'The files in this folder are from an earlier backfill. The latest one failed: see result.json.\n';

/** Copies the delivery and reports that a run has made, and gives their names. */
async function copyOutputs(from: string, to: string): Promise<string[]> {
  const made = OUTPUTS.filter((file) => existsSync(join(from, file)));
  for (const file of made) await writeWhole(join(to, basename(file)), readFileSync(join(from, file)));
  return made.map((file) => basename(file));
}

function findingsOf({ dump }: Task, summary: RunSummary): DumpFindings {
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

/** Runs the pipeline on a dump, and adds it to the history. `earlier` are the files that its last run made. */
async function processDump(
  task: Task,
  workspace: Workspace,
  earlier: DumpResult['files'],
): Promise<Partial<DumpResult>> {
  const { work, dump, given, fingerprint, signature } = task;
  const folder = folderOf(work, dump.name);
  rmSync(join(folder, 'failed'), { recursive: true, force: true });
  // No timetable has been made yet, so only the input's format can tell.
  if ((await formatOf(dump.path)).holds !== 'flights')
    throw badInput(`${dump.path} is a timetable, not a dump of Avinor's.`);
  let record = '';
  async function addToHistory(database: Database, records: StageRecords): Promise<void> {
    // From here on the dump's files are replaced one by one. If the process is killed, this result makes it run again.
    await saveResult(work, dump.name, {
      fingerprint,
      signature,
      files: earlier,
      failure: { status: EXIT.broken, message: 'It was cut off.' },
    });
    record = await database.aside((own) => writeHistory(own, historyIn(work), dump, given, records));
  }
  // The stores stay in memory, unless they are to be kept or there are fixes, which need the source store as a file.
  const savesStores = workspace.folder !== task.scratch || Boolean(given.settings.fixes?.length);
  const outcome = await runPipeline(STAGES, {
    workspace,
    given,
    dump: dump.path,
    cores: task.cores,
    lastUseOfStores: savesStores ? undefined : addToHistory,
  });
  const findings = findingsOf(task, summarise(workspace, outcome));
  if (outcome.failure) {
    await copyOutputs(workspace.failed, join(folder, 'failed'));
    return { findings, failure: { status: outcome.failure.status, message: outcome.failure.message } };
  }
  if (savesStores) await withStores({ workspace, given }, (database) => addToHistory(database, outcome.records));
  const outputs = await copyOutputs(workspace.folder, folder);
  const files = [`history/${record}`, ...outputs.map((name) => `deliveries/${dump.name}/${name}`)];
  for (const file of Object.keys(earlier)) if (!files.includes(file)) rmSync(join(work, file), { force: true });
  rmSync(join(folder, 'STALE.txt'), { force: true });

  const { rows, legs, datedJourneys, lines, notes, verdict } = findings;
  return {
    files: Object.fromEntries(files.map((file) => [file, statSync(join(work, file)).size])),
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
  const files = readResult(work, dump.name)?.files ?? {};
  const ending = await processDump(task, workspace, files).catch((error: unknown): Partial<DumpResult> => {
    const { status, message } = asFailure(error);
    return { failure: { status, message }, findings: { date: dump.date, rules: [], notes: [] } };
  });
  if (ending.failure && existsSync(join(folder, 'netex.zip'))) writeFileSync(join(folder, 'STALE.txt'), STALE_NOTICE);
  rmSync(task.scratch, { recursive: true, force: true });
  const result = { fingerprint, signature, files, ...ending };
  await saveResult(work, dump.name, result);
  return result;
}

workerpool.worker({ runTask });
