import { writeFileSync } from 'node:fs';
import { counted } from '../../base/wording.js';
import type { StageContext, StageResult } from '../../pipeline/stage.js';
import { FILES, type WorkspaceFile } from '../../pipeline/workspace.js';
import { validateAny } from '../../validation/any-delivery.js';
import { writingFindings } from '../../validation/findings/csv.js';
import { placeOfFinding } from '../../validation/findings/finding.js';
import { reportFiles } from '../../validation/report/files.js';
import { isError } from '../../validation/severity.js';
import { ORIGINS } from './origins.js';
import { overviewOf } from './overview.js';
import type { ValidateFacts } from './stage.js';

export async function run(context: StageContext, holds: keyof typeof ORIGINS): Promise<StageResult<ValidateFacts>> {
  const origin = ORIGINS[holds];
  const { settings, draft, progress, signal } = context;
  const choices = {
    profile: settings.profile ?? origin.profile,
    isOwn: origin.isOwn,
    withExcerpts: true,
    progress,
    signal,
  };
  // The database has threads of its own, so it counts for the page meanwhile.
  const counting = context.stores().then((database) => overviewOf(database, context.records, origin));
  const settled = counting.catch(() => {});
  const report = await writingFindings(draft.create(FILES.findings), (onFinding) =>
    validateAny(draft.read(FILES.delivery), settings, { ...choices, onFinding }),
  ).finally(() => settled);
  const overview = await counting;
  for (const [name, content] of Object.entries(reportFiles(report, overview)))
    writeFileSync(draft.create(`out/${name}` as WorkspaceFile), content);

  const { profile, valid, passed, failOn, schema, schemas, errors, warnings, accepted, otherKind, notes } = report;
  const rules = report.rules.map(({ messages: _, byFile: __, ...rule }) => rule);
  const first = report.findings.find((finding) => isError(finding.severity) && !finding.accepted);
  return {
    rowsIn: report.files,
    rowsOut: errors,
    facts: { profile, valid, passed, failOn, schema, schemas, errors, warnings, accepted, otherKind, notes, rules },
    failedCheck:
      first &&
      `The delivery has ${counted(errors - accepted.errors, 'error')} under the profile ${profile}, so the workspace is unchanged.\nThe first is${first.file ? ` at ${placeOfFinding(first)}` : ''}: ${first.message}`,
  };
}
