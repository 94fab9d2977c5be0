// Writes a workspace's reports again from what the validation stored, so that they tell of the last night.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { digestFile } from '../../base/digest.js';
import { writeWhole } from '../../base/files/whole-file.js';
import { Busy, isClaimed } from '../../pipeline/claim.js';
import { Draft, flush } from '../../pipeline/draft.js';
import type { Invocation } from '../../pipeline/invocation.js';
import type { Ledger } from '../../pipeline/ledger.js';
import { finishPlacing } from '../../pipeline/placing.js';
import { withWorkspace } from '../../pipeline/runner.js';
import { FILES, type Workspace, type WorkspaceFile } from '../../pipeline/workspace.js';
import { stagesOf } from '../stages.js';
import { reportStoredAt, runReportFiles, storedReport, writeReports } from '../validate/reports.js';
import { leadOf } from './report-lead.js';

async function rewriteFailed(workspace: Workspace): Promise<void> {
  const stored = join(workspace.failed, FILES.validation);
  if (!existsSync(stored)) return;
  for (const [name, content] of Object.entries(runReportFiles(reportStoredAt(stored), leadOf(workspace))))
    await writeWhole(join(workspace.failed, 'out', name), content);
}

/** The caller must have claimed the workspace. Reports that are not as the ledger recorded them are left alone. */
export async function rewriteReports(workspace: Workspace, ledger: Ledger): Promise<void> {
  await rewriteFailed(workspace);
  const { contents } = ledger;
  const isIntact = (file: WorkspaceFile): boolean =>
    existsSync(workspace.path(file)) && digestFile(workspace.path(file)) === contents.files[file];
  if (![FILES.validation, FILES.reportHtml, FILES.reportJson, FILES.delivery].every(isIntact)) return;

  // The files are replaced as a run replaces its outputs, so that the ledger's digests stay true after a kill.
  const runId = randomUUID();
  const draft = new Draft(workspace, runId, new Set());
  writeReports(draft, storedReport(draft));
  for (const file of draft.written) {
    await flush(draft.read(file));
    contents.files[file] = digestFile(draft.read(file));
  }
  const stages = await stagesOf(workspace);
  ledger.contents = { ...contents, placing: { runId, put: [...draft.written], remove: [] } };
  finishPlacing(stages, workspace, ledger);
  draft.discard();
}

/** Does not wait for a run that has the workspace, since that writes the reports itself when it ends. */
export async function rewriteReportsIfFree({ workspace }: Invocation): Promise<void> {
  if (isClaimed(workspace.ledger, 'run')) return;
  try {
    await withWorkspace(await stagesOf(workspace), { workspace }, (ledger) => rewriteReports(workspace, ledger));
  } catch (error) {
    if (!(error instanceof Busy)) throw error;
  }
}
