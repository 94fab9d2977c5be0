// Processes the dumps that a backfill sends it, one at a time. It ends when the backfill's process does.
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import workerpool from 'workerpool';
import { asFailure, badInput, EXIT } from '../../base/failure.js';
import { writeWhole } from '../../base/files/whole-file.js';
import { formatOf } from '../../formats/formats.js';
import { runPipeline } from '../../pipeline/runner.js';
import { withStores } from '../../pipeline/stores.js';
import { FILES, Workspace } from '../../pipeline/workspace.js';
import { STAGES } from '../../stages/stages.js';
import { summarise } from '../../stages/summary.js';
import { writeHistory } from '../history/write.js';
import type { Task } from './pool.js';
import { type DumpResult, folderOf, readResult, saveResult } from './results.js';

const OUTPUTS = Object.values(FILES).filter((file) => file.startsWith('out/'));
const STALE_NOTICE = 'The files in this folder are from an earlier backfill. The latest one failed: see result.json.\n';

async function copyOutputs(from: string, to: string): Promise<string[]> {
  const made = OUTPUTS.filter((file) => existsSync(join(from, file)));
  for (const file of made) await writeWhole(join(to, basename(file)), readFileSync(join(from, file)));
  return made.map((file) => join(to, basename(file)));
}

async function processDump(
  task: Task,
  workspace: Workspace,
  earlier: DumpResult['files'],
): Promise<Partial<DumpResult>> {
  const { work, dump, given, fingerprint, signature } = task;
  const folder = folderOf(work, dump.name);
  if ((await formatOf(dump.path)).holds !== 'flights')
    throw badInput(`${dump.path} is a timetable, not a dump of Avinor's.`);
  const outcome = await runPipeline(STAGES, { workspace, given, dump: dump.path, cores: task.cores });
  if (outcome.failure) {
    await copyOutputs(workspace.failed, join(folder, 'failed'));
    throw outcome.failure;
  }
  // If this is killed among the files, the next backfill must not trust them.
  await saveResult(work, dump.name, {
    fingerprint,
    signature,
    files: earlier,
    failure: { status: EXIT.broken, message: 'It was cut off.' },
  });
  const history = await withStores({ workspace, given }, (database) =>
    writeHistory(database, work, dump, given.settings),
  );
  const files = [...history, ...(await copyOutputs(workspace.folder, folder)).map((path) => relative(work, path))];
  for (const file of Object.keys(earlier)) if (!files.includes(file)) rmSync(join(work, file), { force: true });
  for (const name of ['failed', 'STALE.txt']) rmSync(join(folder, name), { recursive: true, force: true });

  const { rows, legs, datedJourneys, lines, warnings, validation } = summarise(workspace, outcome);
  return {
    files: Object.fromEntries(files.map((file) => [file, statSync(join(work, file)).size])),
    summary: {
      rows,
      legs,
      datedJourneys,
      lines,
      schema: validation?.schema,
      notes: warnings.map(({ message }) => message),
    },
  };
}

async function runTask(task: Task): Promise<DumpResult> {
  const { work, dump, fingerprint, signature } = task;
  const folder = folderOf(work, dump.name);
  const kept = join(folder, 'stores');
  // Stores that were kept once are kept up to date.
  const workspace = new Workspace(task.keepsStores || existsSync(kept) ? kept : task.scratch);
  const files = readResult(work, dump.name)?.files ?? {};
  const ending = await processDump(task, workspace, files).catch((error: unknown) => {
    const { status, message } = asFailure(error);
    if (existsSync(join(folder, 'netex.zip'))) writeFileSync(join(folder, 'STALE.txt'), STALE_NOTICE);
    return { failure: { status, message } };
  });
  rmSync(task.scratch, { recursive: true, force: true });
  const result = { fingerprint, signature, files, ...ending };
  await saveResult(work, dump.name, result);
  return result;
}

workerpool.worker({ runTask });
