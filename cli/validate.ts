import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { badInput, EXIT } from '../base/failure.js';
import { counted } from '../base/wording.js';
import { refreshRegister } from '../formats/reference/register.js';
import { deliveryIn } from '../pipeline/workspace.js';
import { registerPath } from '../settings/paths.js';
import { validateAny } from '../validation/any-delivery.js';
import { isError } from '../validation/findings.js';
import { reportFiles, reportJson } from '../validation/report/files.js';
import type { Report } from '../validation/report.js';
import { HOW_TO_GET_XSD } from '../validation/schemas.js';
import type { SettingArguments } from './options.js';
import { settingsOf } from './settings.js';
import { ProgressLine } from './text/progress.js';
import { paint, print } from './text/terminal.js';
import { raisedRules, verdictOf } from './text/verdict.js';

interface ValidateArguments extends SettingArguments {
  delivery: string;
  report?: string;
  profile?: string;
  codespace?: string;
  fullSchema?: boolean;
  json?: boolean;
}

const MOST_ERRORS = 5;

function firstErrors({ rules, findings }: Report): string[] {
  const firsts = rules
    .filter(({ severity }) => isError(severity))
    .flatMap(({ code }) => findings.find((finding) => finding.code === code) ?? []);
  return firsts
    .slice(0, MOST_ERRORS)
    .map(({ file, line, code, message }) => `${file ? `${file}:${line}: ` : ''}${code}: ${message}`);
}

function summary(report: Report, folder?: string): string[] {
  const errors = firstErrors(report);
  const gaps = report.notChecked
    .filter(({ applies }) => applies)
    .map(({ what }) => what.replace(/^./, (first) => first.toLowerCase()));
  return [
    `${report.delivery}: ${counted(report.files, 'file')}, codespace ${report.codespace ?? 'unknown'}`,
    verdictOf(report),
    ...raisedRules(report.rules),
    ...(errors.length > 0 ? ['', ...errors] : []),
    '',
    paint('dim', `Not checked: ${gaps.join('; ')}.`),
    folder
      ? `Report: ${join(folder, 'report.html')}`
      : paint('dim', 'Add --report DIR for every finding, with its XML and what to do.'),
  ];
}

export async function validate(args: ValidateArguments): Promise<void> {
  const { settings } = await settingsOf(args);
  if (args.codespace !== undefined && !/^[a-z]{3}$/i.test(args.codespace))
    throw badInput(`A codespace is three letters, not "${args.codespace}".`);
  await refreshRegister(settings);
  const line = new ProgressLine();
  const choices = {
    stops: registerPath(settings),
    isEpip: args.profile === 'epip',
    codespace: args.codespace?.toUpperCase(),
    isFullSchema: args.fullSchema,
  };
  const report = await validateAny(deliveryIn(args.delivery), settings, {
    ...choices,
    progress: (file) => line.show(file),
  }).finally(() => line.clear());

  if (args.report) {
    mkdirSync(args.report, { recursive: true });
    for (const [name, content] of Object.entries(reportFiles(report))) writeFileSync(join(args.report, name), content);
  }
  if (args.json) process.stdout.write(reportJson(report));
  else print(...summary(report, args.report));
  if (report.schema === 'none')
    console.error(`The XSD was not checked: the official NeTEx schema is not installed.\n${HOW_TO_GET_XSD}`);
  if (!report.valid) process.exitCode = report.errors > 0 ? EXIT.checkFailed : EXIT.badInput;
}
