// The command `validate`: it checks its options, validates any delivery, and writes the report.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { badInput } from '../base/failure.js';
import { placeWhole, writeWhole } from '../base/files/whole-file.js';
import { asStage } from '../base/progress.js';
import { refreshRegister } from '../formats/reference/register.js';
import { readAirports } from '../formats/reference/tables.js';
import type { Invocation } from '../pipeline/invocation.js';
import { deliveryIn, FILES, Workspace } from '../pipeline/workspace.js';
import { PROFILE_NAMES, type ProfileName, type Settings } from '../settings/definitions.js';
import { type Choices, validateAny } from './any-delivery.js';
import { Baseline } from './findings/baseline.js';
import { FINDINGS_CSV } from './findings/csv.js';
import { keepingFindings } from './findings/packed.js';
import { withEndNote } from './report/end-note.js';
import { reportFiles } from './report/files.js';
import { FAIL_ON, type FailOn, type Report } from './report.js';

export interface ValidateChoices {
  /** A zip, a folder, one XML file or a workspace. */
  delivery: string;
  /** A folder to write the report to, as HTML, JSON and JUnit XML, with every finding in a CSV file. */
  report?: string;
  /**
   * Overrides the setting `profile`. Without either, a workspace has the profile of its run, and anything else `entur`.
   */
  profile?: ProfileName;
  codespace?: string;
  /** An earlier report, to tell what is new and what is fixed. */
  baseline?: string;
  /** With `warning`, a delivery that has any does not pass. */
  failOn?: FailOn;
  fullSchema?: boolean;
}

function refuseUnless(name: string, value: string, allowed: readonly string[]): void {
  if (!allowed.includes(value)) throw badInput(`${name} must be one of ${allowed.join(', ')}, not "${value}".`);
}

/** The profile of the last report in a workspace, and `entur` for any other delivery. */
function usualProfile(delivery: string): ProfileName {
  const report = new Workspace(delivery).path(FILES.reportJson);
  const [, used] = /"profile": *"([\w-]+)"/.exec(existsSync(report) ? readFileSync(report, 'utf8') : '') ?? [];
  return PROFILE_NAMES.find((name) => name === used) ?? 'entur';
}

/** What there is to say about the user's own airports table. In a run, the load stage says it. */
function airportsTableNotes({ airports }: Settings): string[] {
  const notes: string[] = [];
  if (airports) readAirports(airports, ({ message }) => notes.push(message));
  return notes;
}

export async function validate(
  { given: { settings }, observer, signal }: Invocation,
  choices: ValidateChoices,
): Promise<Report> {
  const {
    codespace,
    profile = settings.profile ?? usualProfile(choices.delivery),
    failOn = 'error',
    report: folder,
  } = choices;
  if (codespace !== undefined && !/^[a-z]{3}$/i.test(codespace))
    throw badInput(`A codespace is three letters, not "${codespace}".`);
  refuseUnless('The profile', profile, PROFILE_NAMES);
  refuseUnless('What to fail on', failOn, FAIL_ON);
  const baseline = choices.baseline ? await Baseline.read(choices.baseline, profile) : undefined;
  await refreshRegister(settings, observer, signal);
  const check = (onFinding?: Choices['onFinding']): Promise<Report> =>
    validateAny(deliveryIn(choices.delivery), settings, {
      profile,
      codespace: codespace?.toUpperCase(),
      isFullSchema: choices.fullSchema,
      withExcerpts: folder !== undefined,
      progress: observer?.progress,
      baseline,
      failOn,
      onFinding,
      signal,
    });
  const { report: found, batches } = await asStage(observer, 'validate', async () =>
    folder
      ? placeWhole(join(folder, FINDINGS_CSV), (partial) => keepingFindings(partial, check))
      : { report: await check(), batches: [] },
  );
  const report = withEndNote({ ...found, notes: [...found.notes, ...airportsTableNotes(settings)] });
  if (folder)
    for (const [name, content] of Object.entries(reportFiles({ report, batches })))
      await writeWhole(join(folder, name), content);
  return report;
}
