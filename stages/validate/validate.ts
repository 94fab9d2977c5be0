// The stage that validates the delivery which the run has written, and writes the reports.
import { statSync } from 'node:fs';
import { counted } from '../../base/wording.js';
import type { EarlyContext, StageContext, StageResult } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import type { ProfileName, Settings } from '../../settings/definitions.js';
import { Validator } from '../../validation/any-delivery.js';
import { placeOfFinding } from '../../validation/findings/finding.js';
import { keepingFindings } from '../../validation/findings/packed.js';
import type { Report } from '../../validation/report.js';
import { isError } from '../../validation/severity.js';
import { IMPORTED_NAMES } from '../../validation/xsd/imported-names.js';
import { FLIGHTS, IMPORTED, type Origin, originOf } from './origins.js';
import { overviewOf } from './overview.js';
import { storedReport, writeReports } from './reports.js';
import type { ValidateFacts } from './stage.js';

/** About three million passing times. */
const LARGE_ZIP_BYTES = 30e6;

/** What the run fails with, if the delivery has an error that the user has not accepted. */
function failureOf({ findings, errors, accepted, profile }: Report): string | undefined {
  const first = findings.find((finding) => isError(finding.severity) && !finding.accepted);
  if (!first) return undefined;
  const count = counted(errors - accepted.errors, 'error');
  const place = first.file ? ` at ${placeOfFinding(first)}` : '';
  return [
    `The delivery has ${count} under the profile ${profile}, so it is not kept.`,
    `The first is${place}: ${first.message}`,
  ].join('\n');
}

const profileOf = (settings: Settings, origin: Origin): ProfileName => settings.profile ?? origin.profile;

/** The caller closes it. */
async function validatorFor({ settings, signal }: EarlyContext, origin: Origin): Promise<Validator> {
  const validator = new Validator(settings, { isOwn: origin.isOwn, signal });
  try {
    await validator.prepare(profileOf(settings, origin));
    if (!origin.isOwn) validator.expect(IMPORTED_NAMES);
    await validator.compileAhead(profileOf(settings, origin));
    return validator;
  } catch (error) {
    await validator.close();
    throw error;
  }
}

export const startEarly = (context: EarlyContext, isFlights: boolean): Promise<Validator> =>
  validatorFor(context, isFlights ? FLIGHTS : IMPORTED);

export async function run(context: StageContext): Promise<StageResult<ValidateFacts>> {
  const database = await context.stores();
  // The origin is what the delivery was made from: flights, or an imported timetable.
  const origin = await originOf(database);
  const { settings, draft, progress, signal } = context;
  const validator = ((await context.headStart) as Validator | undefined) ?? (await validatorFor(context, origin));
  const choices = { profile: profileOf(settings, origin), withExcerpts: true, progress, signal };
  // The database has threads of its own, so it counts for the report's page while the delivery is validated.
  const counting = overviewOf(database, context, origin).then(async (overview) => {
    await database.forgetCachedBlocks();
    return overview;
  });
  // If validation fails, the counting must still end before the database is closed.
  const countingEnded = counting.catch(() => {});
  // On a large delivery, counting and validating at once would need too much memory.
  if (statSync(draft.read(FILES.delivery)).size > LARGE_ZIP_BYTES) await countingEnded;
  const { report, batches } = await keepingFindings(draft.create(FILES.findings), (onFinding) =>
    validator.validate(draft.read(FILES.delivery), { ...choices, onFinding }),
  ).finally(() => Promise.all([validator.close(), countingEnded]));
  writeReports(draft, { report, batches, overview: await counting });

  const { profile, valid, passed, failOn, schema, schemas, errors, warnings, accepted, otherKind, notes } = report;
  // The ledger keeps each rule's count, and leaves the details to the reports.
  const rules = report.rules.map(({ messages: _, byFile: __, ...rule }) => rule);
  return {
    rowsIn: report.files,
    rowsOut: errors,
    facts: { profile, valid, passed, failOn, schema, schemas, errors, warnings, accepted, otherKind, notes, rules },
    failedCheck: failureOf(report),
  };
}

/** Writes the reports again for a delivery that has not changed, with the notes and tests of this run. */
export async function refresh(context: StageContext): Promise<void> {
  const { stores, draft } = context;
  const database = await stores();
  const overview = await overviewOf(database, context, await originOf(database));
  writeReports(draft, { ...storedReport(draft), overview });
}
