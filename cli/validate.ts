import { join } from 'node:path';
import { EXIT } from '../base/failure.js';
import { counted } from '../base/wording.js';
import { type Report, type ValidateOptions, validate as validateDelivery } from '../index.js';
import { withoutExcerpts } from '../validation/report/files.js';
import { HOW_TO_GET_XSD } from '../validation/schemas.js';
import { isError } from '../validation/severity.js';
import { calling } from './calling.js';
import type { SettingArguments } from './options.js';
import { paint, print, printJson } from './text/terminal.js';
import { raisedRules, verdictOf } from './text/verdict.js';

type ValidateArguments = SettingArguments & Omit<ValidateOptions, 'profile'> & { profile?: string; json?: boolean };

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
  const { delivery, codespace, fullSchema } = args;
  const profile = args.profile as ValidateOptions['profile'];
  const report = await calling(args, (options) =>
    validateDelivery({ ...options, delivery, report: args.report, profile, codespace, fullSchema }),
  );
  if (args.json) printJson(withoutExcerpts(report));
  else print(...summary(report, args.report));
  if (report.schema === 'none')
    console.error(`The XSD was not checked: the official NeTEx schema is not installed.\n${HOW_TO_GET_XSD}`);
  if (!report.valid) process.exitCode = report.errors > 0 ? EXIT.checkFailed : EXIT.badInput;
}
