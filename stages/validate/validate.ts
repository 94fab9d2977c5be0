import { writeFileSync } from 'node:fs';
import { isError } from '../../formats/netex/validate/findings.js';
import { reportFiles } from '../../formats/report/files.js';
import type { StageContext, StageResult } from '../../pipeline/stage.js';
import { counted } from '../../pipeline/wording.js';
import { FILES, type WorkspaceFile } from '../../pipeline/workspace.js';
import { registerPath } from '../load/stage.js';
import { validateAny } from './any-delivery.js';
import { overviewOf } from './overview.js';
import type { ValidateFacts } from './stage.js';

const EXPECTED_OF_FLIGHTS = {
  LINE_3: 'Flights have numbers, but their lines do not.',
  DUPLICATE_LINE_NAME: 'A line is named after its end airports, and several airlines fly between the same two.',
};

export async function runValidate(context: StageContext): Promise<StageResult<ValidateFacts>> {
  const { settings, draft, progress } = context;
  const report = await validateAny(draft.read(FILES.delivery), settings, {
    isOwn: true,
    stops: registerPath(settings),
    expected: EXPECTED_OF_FLIGHTS,
    progress,
  });
  const overview = await overviewOf(await context.stores(), context.records);
  for (const [name, content] of Object.entries(reportFiles(report, overview)))
    writeFileSync(draft.create(`out/${name}` as WorkspaceFile), content);

  const { valid, schema, errors, warnings, rules } = report;
  const first = report.findings.find(({ severity }) => isError(severity));
  return {
    rowsIn: report.files,
    rowsOut: errors,
    facts: { valid, schema, errors, warnings, rules },
    failedCheck:
      first &&
      `The delivery has ${counted(errors, 'error')}, so the workspace is unchanged.\nThe first is at ${first.file}:${first.line}: ${first.message}`,
  };
}
