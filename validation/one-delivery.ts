// The steps of the command `validate` that are the same for one delivery and for each of many.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { badInput } from '../base/failure.js';
import { placeWhole, writeWhole } from '../base/files/whole-file.js';
import { refreshRegister } from '../formats/reference/register.js';
import { readAirports } from '../formats/reference/tables.js';
import type { Invocation } from '../pipeline/invocation.js';
import { deliveryIn, FILES, Workspace } from '../pipeline/workspace.js';
import { PROFILE_NAMES, type ProfileName } from '../settings/definitions.js';
import { type Choices, Validator } from './any-delivery.js';
import { FINDINGS_CSV } from './findings/csv.js';
import { keepingFindings } from './findings/packed.js';
import { withEndNote } from './report/end-note.js';
import { reportFiles } from './report/files.js';
import type { PageContent } from './report/html.js';
import { FAIL_ON, type FailOn, type Report } from './report.js';
import { isSiri } from './siri.js';

export interface CheckChoices {
  /** A folder to write the report to, as HTML, JSON and JUnit XML, with every finding in a CSV file. */
  report?: string;
  /**
   * Overrides the setting `profile`. Without either, a workspace has the profile of its run, SIRI has `siri`, and
   * anything else `entur`.
   */
  profile?: ProfileName;
  codespace?: string;
  /** An earlier report, to tell what is new and what is fixed. */
  baseline?: string;
  /** With `warning`, a delivery that has any does not pass. */
  failOn?: FailOn;
  fullSchema?: boolean;
}

const USUAL_PROFILE = 'entur';

function refuseUnless(name: string, value: string, allowed: readonly string[]): void {
  if (!allowed.includes(value)) throw badInput(`${name} must be one of ${allowed.join(', ')}, not "${value}".`);
}

/** The profile of the last report in a workspace. */
function profileOfRun(delivery: string): ProfileName | undefined {
  const report = new Workspace(delivery).path(FILES.reportJson);
  const [, used] = /"profile": *"([\w-]+)"/.exec(existsSync(report) ? readFileSync(report, 'utf8') : '') ?? [];
  return PROFILE_NAMES.find((name) => name === used);
}

/** SIRI is checked as SIRI, unless the user has asked for one kind of NeTEx. */
export async function profileFor(
  delivery: string,
  { given }: Invocation,
  { profile }: CheckChoices,
): Promise<ProfileName> {
  const asked = profile ?? given.settings.profile ?? profileOfRun(delivery);
  const mayBeSiri = !asked || asked === 'general' || asked === 'schema';
  return mayBeSiri && (await isSiri(deliveryIn(delivery))) ? 'siri' : (asked ?? USUAL_PROFILE);
}

/** What there is to say about the user's own airports table. In a run, the load stage says it. */
export function settingsNotes({ given: { settings } }: Invocation): string[] {
  const notes: string[] = [];
  if (settings.airports) readAirports(settings.airports, ({ message }) => notes.push(message));
  return notes;
}

/** Refuses what is wrong with the choices and the settings, and then lends `work` a validator. */
export async function withValidator<Result>(
  { given: { settings }, observer, signal }: Invocation,
  { codespace, profile = settings.profile ?? USUAL_PROFILE, failOn = 'error', fullSchema }: CheckChoices,
  work: (validator: Validator) => Promise<Result>,
): Promise<Result> {
  if (codespace !== undefined && !/^[a-z]{3}$/i.test(codespace))
    throw badInput(`--codespace must be three letters, such as AVI, not "${codespace}".`);
  refuseUnless('The profile', profile, PROFILE_NAMES);
  refuseUnless('What to fail on', failOn, FAIL_ON);
  await refreshRegister(settings, observer, signal);
  const validator = new Validator(settings, { isFullSchema: fullSchema, signal });
  try {
    await validator.prepare(profile);
    return await work(validator);
  } finally {
    await validator.close();
  }
}

type Job = Pick<CheckChoices, 'report' | 'codespace' | 'failOn'> & Pick<Choices, 'profile' | 'baseline' | 'progress'>;

export const isSamePlace = (a: string, b?: string): boolean => b !== undefined && resolve(a) === resolve(b);

/** A job that names one folder for the report and the baseline has nothing to compare with the first time. */
export const firstTimeNote = (baseline: string): string =>
  `${baseline} has no earlier report, so nothing was compared.`;

/** Validates a delivery. If the job has a folder for the `report`, every finding is written there as it is found. */
export async function checkDelivery(validator: Validator, path: string, job: Job): Promise<PageContent> {
  const { report: folder, profile, codespace, failOn, baseline, progress } = job;
  // A shell passes a pattern on as it is if nothing matches it.
  if (/[*?]/.test(path) && !existsSync(path))
    throw badInput(`No file matches ${path}, or the shell did not expand the pattern.`);
  const check = (onFinding?: Choices['onFinding']): Promise<Report> =>
    validator
      .validate(deliveryIn(path), {
        profile,
        codespace: codespace?.toUpperCase(),
        withExcerpts: folder !== undefined,
        progress,
        baseline,
        failOn,
        onFinding,
      })
      .then(withEndNote);
  if (!folder) return { report: await check() };
  return placeWhole(join(folder, FINDINGS_CSV), (partial) => keepingFindings(partial, check));
}

export async function writeReports(folder: string, content: PageContent): Promise<void> {
  for (const [name, text] of Object.entries(reportFiles(content))) await writeWhole(join(folder, name), text);
}
