// The command `validate` with one delivery: it validates it, and writes the report.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { badInput } from '../base/failure.js';
import { asStage } from '../base/progress.js';
import type { Invocation } from '../pipeline/invocation.js';
import { FILES } from '../pipeline/workspace.js';
import { Baseline } from './findings/baseline.js';
import { named, predecessors } from './many/names.js';
import { indexFolderOf, readIndex } from './many/stored-index.js';
import {
  type CheckChoices,
  checkDelivery,
  firstTimeNote,
  isSamePlace,
  profileFor,
  settingsNotes,
  withValidator,
  writeReports,
} from './one-delivery.js';
import type { Report } from './report.js';

export interface ValidateChoices extends CheckChoices {
  /** A zip, a folder, one XML file or a workspace. */
  delivery: string;
}

/**
 * The report that the baseline names. If that is an index of many deliveries, it is this delivery's report there.
 * There is none if the baseline is the folder for this report, and has no earlier one.
 */
function earlierReport(baseline: string, { delivery, report }: ValidateChoices): string | undefined {
  if (['report.json', FILES.reportJson].some((name) => existsSync(join(baseline, name)))) return baseline;
  const folder = indexFolderOf(baseline);
  if (folder === undefined) {
    if (isSamePlace(baseline, report)) return undefined;
    if (existsSync(baseline)) return baseline;
    throw badInput(`--baseline ${baseline} does not exist. Give it the --report folder of an earlier check.`);
  }
  const [before] = predecessors(named([delivery]), readIndex(folder).deliveries).values();
  if (!before?.report) throw badInput(`${baseline} is about many deliveries, and has no report on ${delivery}.`);
  return join(folder, before.report);
}

export async function validate(invocation: Invocation, choices: ValidateChoices): Promise<Report> {
  const { observer } = invocation;
  const { delivery, report: folder } = choices;
  const profile = await profileFor(delivery, invocation, choices);
  return withValidator(invocation, { ...choices, profile }, async (validator) => {
    const earlier = choices.baseline && earlierReport(choices.baseline, choices);
    const baseline = earlier ? await Baseline.read(earlier, profile) : undefined;
    const job = { ...choices, profile, baseline, progress: observer?.progress };
    const found = await asStage(observer, 'validate', () => checkDelivery(validator, delivery, job));
    const onBaseline = choices.baseline && !earlier ? [firstTimeNote(choices.baseline)] : [];
    const report = { ...found.report, notes: [...found.report.notes, ...onBaseline, ...settingsNotes(invocation)] };
    if (folder) await writeReports(folder, { ...found, report });
    return report;
  });
}
