// The end of a successful run: its results are recorded in the ledger, and then its files are moved from the draft into
// the workspace. If the process is killed between the two, the next run finishes the move.
// The ledger is the workspace's record of its runs, the draft is the folder that a run writes in, and the delivery is
// the NeTEx zip.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { digestFile } from '../base/digest.js';
import { markedStale } from '../base/html/page.js';
import { flush, place } from './draft.js';
import type { Contents, Ledger } from './ledger.js';
import { settingsAfter } from './plan.js';
import type { Run } from './run.js';
import type { Stage, StageRecords } from './stage.js';
import { coherentRecords } from './stage-states.js';
import { FILES, type FileDigests, isReport, type Workspace } from './workspace.js';

const STALE_NOTICE = `The files in this folder are older than the workspace's stores.
"rutefly status" says why, and gives the command that brings them up to date.
`;

/** Whether the delivery was built on what the stores have now. */
function isDeliveryCurrent(stages: readonly Stage[], records: StageRecords): boolean {
  const writer = stages.find(({ outputs }) => outputs.includes(FILES.delivery));
  return !writer || writer.name in coherentRecords(stages, records);
}

/** Marks the run as succeeded, unless that was done before a kill. */
function recordSuccess(ledger: Ledger, runId: string): void {
  const run = ledger.lastRun;
  if (run?.id !== runId || run.outcome !== 'running') return;
  const finishedAt = new Date().toISOString();
  ledger.saveRun({ ...run, outcome: 'succeeded', stage: undefined, given: undefined, finishedAt });
}

/** Puts the notice in the report's page too, since a page gets passed on without STALE.txt. Gives its new digest. */
function markReport(workspace: Workspace): string {
  const path = workspace.path(FILES.reportHtml);
  const partial = join(workspace.folder, 'out', '.report.partial');
  writeFileSync(partial, markedStale(readFileSync(path, 'utf8'), `This page is stale. ${STALE_NOTICE}`), {
    flush: true,
  });
  renameSync(partial, path);
  return digestFile(path);
}

/** Puts a finished run's files in place, if the ledger says that they are waiting. */
export function finishPlacing(stages: readonly Stage[], workspace: Workspace, ledger: Ledger): void {
  const { placing, ...contents } = ledger.contents;
  if (!placing) return;
  recordSuccess(ledger, placing.runId);
  const isCurrent = isDeliveryCurrent(stages, contents.stages);
  if (!isCurrent && existsSync(workspace.path(FILES.delivery))) writeFileSync(workspace.staleMarker, STALE_NOTICE);
  place(workspace, placing);
  if (isCurrent) rmSync(workspace.staleMarker, { force: true });
  else if (existsSync(workspace.path(FILES.reportHtml))) contents.files[FILES.reportHtml] = markReport(workspace);
  ledger.contents = contents;
}

/** What the ledger is to say of the workspace after a run. Its `placing` lists the files that have yet to be moved. */
export async function contentsAfter(run: Run, stages: readonly Stage[], before: Contents): Promise<Contents> {
  const { draft } = run;
  const records = run.recordsAfter(stages, before.stages);
  // A stage that has become idle has no record, and its files go.
  const unwanted = stages.flatMap(({ name, isIdle, outputs }) => (isIdle && !records[name] ? outputs : []));
  const put = [...draft.written].filter((file) => !unwanted.includes(file));
  const files: FileDigests = { ...before.files };
  await Promise.all(
    put.map(async (file) => {
      await flush(draft.read(file));
      files[file] = digestFile(draft.read(file));
    }),
  );
  // A report must never stand beside another delivery than the one that it judged.
  const isNewDelivery = files[FILES.delivery] !== before.files[FILES.delivery];
  const outdated = Object.values(FILES).filter((file) => isNewDelivery && isReport(file) && !put.includes(file));
  return {
    stages: records,
    files,
    settings: settingsAfter(run.plan, records, before.settings),
    placing: { runId: run.record.id, put, remove: [...outdated, ...unwanted] },
  };
}
