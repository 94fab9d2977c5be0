import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { badInput } from '../base/failure.js';
import { asStage } from '../base/progress.js';
import { refreshRegister } from '../formats/reference/register.js';
import type { Call } from '../pipeline/call.js';
import { deliveryIn } from '../pipeline/workspace.js';
import { registerPath } from '../settings/paths.js';
import { validateAny } from './any-delivery.js';
import { reportFiles } from './report/files.js';
import type { Report } from './report.js';

export interface ValidateChoices {
  /** A zip, a folder, one XML file or a workspace. */
  delivery: string;
  /** A folder to write the report to, as HTML, JSON and JUnit XML. */
  report?: string;
  profile?: 'nordic' | 'epip';
  codespace?: string;
  fullSchema?: boolean;
}

export async function validate(
  { given: { settings }, observer, signal }: Call,
  choices: ValidateChoices,
): Promise<Report> {
  const { codespace, profile = 'nordic' } = choices;
  if (codespace !== undefined && !/^[a-z]{3}$/i.test(codespace))
    throw badInput(`A codespace is three letters, not "${codespace}".`);
  if (profile !== 'nordic' && profile !== 'epip')
    throw badInput(`The profile must be nordic or epip, not "${profile}".`);
  await refreshRegister(settings, observer, signal);
  const report = await asStage(observer, 'validate', () =>
    validateAny(deliveryIn(choices.delivery), settings, {
      stops: registerPath(settings),
      isEpip: profile === 'epip',
      codespace: codespace?.toUpperCase(),
      isFullSchema: choices.fullSchema,
      progress: observer?.progress,
      signal,
    }),
  );
  if (choices.report) {
    mkdirSync(choices.report, { recursive: true });
    for (const [name, content] of Object.entries(reportFiles(report)))
      writeFileSync(join(choices.report, name), content);
  }
  return report;
}
