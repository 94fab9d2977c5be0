import { writeFileSync } from 'node:fs';
import { counted } from '../../base/wording.js';
import type { StageContext, StageResult } from '../../pipeline/stage.js';
import { FILES, type WorkspaceFile } from '../../pipeline/workspace.js';
import { validateAny } from '../../validation/any-delivery.js';
import { reportFiles } from '../../validation/report/files.js';
import { isError } from '../../validation/severity.js';
import { ORIGINS } from './origins.js';
import { overviewOf } from './overview.js';
import type { ValidateFacts } from './stage.js';

export async function run(context: StageContext, holds: keyof typeof ORIGINS): Promise<StageResult<ValidateFacts>> {
  const origin = ORIGINS[holds];
  const { settings, draft, progress, signal } = context;
  const database = await context.stores();
  const report = await validateAny(draft.read(FILES.delivery), settings, {
    ...(await origin.choices(database)),
    progress,
    signal,
  });
  const overview = { ...origin.account(context.records), ...(await overviewOf(database, context.records)) };
  for (const [name, content] of Object.entries(reportFiles(report, overview)))
    writeFileSync(draft.create(`out/${name}` as WorkspaceFile), content);

  const { valid, schema, errors, warnings, rules } = report;
  const first = errors > 0 ? report.findings.find(({ severity }) => isError(severity)) : undefined;
  return {
    rowsIn: report.files,
    rowsOut: errors,
    facts: { valid, schema, errors, warnings, rules },
    failedCheck:
      first &&
      `The delivery has ${counted(errors, 'error')}, so the workspace is unchanged.\nThe first is at ${first.file}:${first.line}: ${first.message}`,
  };
}
