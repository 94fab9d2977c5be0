// Writes the reports of a run. They show what the validation found, which is kept beside them, and the rest of the run.
import { readFileSync, writeFileSync } from 'node:fs';
import { isFailure } from '../../pipeline/data-tests.js';
import type { Draft } from '../../pipeline/draft.js';
import { FILES, type WorkspaceFile } from '../../pipeline/workspace.js';
import type { Batch } from '../../validation/findings/packed.js';
import { withEndNote } from '../../validation/report/end-note.js';
import { reportFiles } from '../../validation/report/files.js';
import type { Lead } from '../../validation/report/html.js';
import type { Overview } from '../../validation/report/overview.js';
import type { Report } from '../../validation/report.js';
import { leadOf } from '../publish/report-lead.js';

/** Only the release that wrote the file reads it, since any other validates the delivery again. */
const FORMAT = 1;

export interface RunReport {
  report: Report;
  batches?: Batch[];
  overview: Overview;
}

export const runReportFiles = (stored: RunReport, lead?: Lead): Record<string, string> =>
  reportFiles({ ...stored, report: withEndNote(stored.report), lead });

export function writeReports(draft: Draft, stored: RunReport): void {
  const { report, batches, overview } = stored;
  writeFileSync(draft.create(FILES.validation), JSON.stringify({ format: FORMAT, report, batches, overview }));
  const hasPassed = report.passed && !overview.tests.some(isFailure);
  const lead = leadOf(draft.workspace, hasPassed ? draft.read(FILES.delivery) : undefined);
  for (const [name, content] of Object.entries(runReportFiles(stored, lead)))
    writeFileSync(draft.create(`out/${name}` as WorkspaceFile), content);
}

export const reportStoredAt = (path: string): RunReport => JSON.parse(readFileSync(path, 'utf8'));

export const storedReport = (draft: Draft): RunReport => reportStoredAt(draft.read(FILES.validation));
