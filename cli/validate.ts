// The command `rutefly validate`: checks a NeTEx delivery, and prints the verdict with a few findings as examples.
// A baseline is an earlier report to compare with. A finding is `accepted` if the user has listed it as known.
import { join } from 'node:path';
import { EXIT } from '../base/failure.js';
import { counted } from '../base/wording.js';
import { type Finding, type Report, type ValidateOptions, validate as validateDelivery } from '../index.js';
import { placeOfFinding } from '../validation/findings/finding.js';
import { withoutExcerpts } from '../validation/report/files.js';
import { comparedLine, uncapitalised } from '../validation/report/verdict.js';
import { HOW_TO_GET_XSD } from '../validation/schemas.js';
import { isError } from '../validation/severity.js';
import { invoke } from './invoke.js';
import type { SettingArguments } from './options.js';
import { inParagraphs, paint, print, printJson } from './text/terminal.js';
import { verdictLines } from './text/verdict.js';

type ValidateArguments = SettingArguments &
  Omit<ValidateOptions, 'profile' | 'failOn'> & { failOn?: string; json?: boolean };

const MOST_SHOWN = 5;

/** One example for each of the first few rules. The findings come grouped by their rule. */
function examplesOf(findings: Finding[], label = ''): string[] {
  const shown = findings.filter(({ code }, index) => code !== findings[index - 1]?.code).slice(0, MOST_SHOWN);
  return shown.map(
    (finding) => `${label}${finding.file ? `${placeOfFinding(finding)}: ` : ''}${finding.code}: ${finding.message}`,
  );
}

function summary(report: Report, folder?: string): string[] {
  const { findings, baseline, codespace } = report;
  const fails = ({ severity, accepted, code }: Finding): boolean =>
    !accepted &&
    !report.rules.find((rule) => rule.code === code)?.expected &&
    (isError(severity) || severity === report.failOn);
  const gaps = report.notChecked.map(({ what }) => uncapitalised(what));
  const paragraphs = [
    [
      `${report.delivery}: ${counted(report.files, 'file')}${codespace ? `, codespace ${codespace}` : ''}`,
      ...verdictLines(report),
    ],
    examplesOf(findings.filter((finding) => fails(finding) && !finding.isNew)),
    baseline
      ? [
          comparedLine(baseline),
          ...examplesOf(
            findings.filter(({ isNew }) => isNew),
            '  new   ',
          ),
          ...examplesOf(baseline.fixedFindings, '  gone  '),
        ]
      : [],
    [
      ...(gaps.length > 0 ? [paint('dim', `Not checked: ${gaps.join('; ')}.`)] : []),
      folder
        ? `Report: ${join(folder, 'report.html')}`
        : paint('dim', 'Add --report DIR for every finding, with what to do.'),
    ],
  ];
  return inParagraphs(paragraphs);
}

export async function validate(args: ValidateArguments): Promise<void> {
  const { delivery, codespace, baseline, fullSchema } = args;
  const failOn = args.failOn as ValidateOptions['failOn'];
  const report = await invoke(args, (options) =>
    validateDelivery({ ...options, delivery, report: args.report, codespace, baseline, failOn, fullSchema }),
  );
  if (args.json) printJson(withoutExcerpts(report));
  else print(...summary(report, args.report));
  if (report.schema === 'none')
    console.error(`The XSD was not checked: the official NeTEx schema is not installed.\n${HOW_TO_GET_XSD}`);
  // If no error stands and the schema is missing, the fault is in the setup and not in the delivery.
  const isOnlyUnchecked = report.schema === 'none' && report.errors === report.accepted.errors;
  if (!report.passed) process.exitCode = isOnlyUnchecked ? EXIT.badInput : EXIT.checkFailed;
}
