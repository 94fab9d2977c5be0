// The command `rutefly validate`: checks a NeTEx delivery, and prints the verdict with a few findings as examples.
// A baseline is an earlier report to compare with. A finding is `accepted` if the user has listed it as known.
import { join } from 'node:path';
import { counted } from '../base/wording.js';
import { type Finding, type Report, type ValidateOptions, validate as validateDelivery } from '../index.js';
import { placeOfFinding } from '../validation/findings/finding.js';
import { withoutExcerpts } from '../validation/report/files.js';
import { comparedLine, exitStatusOf, uncapitalised } from '../validation/report/verdict.js';
import { isError } from '../validation/severity.js';
import { invoke } from './invoke.js';
import type { SettingArguments } from './options.js';
import { inParagraphs, paint, print, printJson } from './text/terminal.js';
import { verdictLines, warnOfNoSchema } from './text/verdict.js';

type ValidateArguments = SettingArguments &
  Omit<ValidateOptions, 'delivery' | 'profile' | 'failOn'> & {
    delivery: string[];
    many?: boolean;
    failOn?: string;
    json?: boolean;
  };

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
        : paint('dim', 'To see every finding and how to fix it, add --report DIR.'),
    ],
  ];
  return inParagraphs(paragraphs);
}

export async function validate(args: ValidateArguments): Promise<void> {
  const { delivery: deliveries, codespace, baseline, fullSchema } = args;
  const choices = {
    report: args.report,
    codespace,
    baseline,
    failOn: args.failOn as ValidateOptions['failOn'],
    fullSchema,
  };
  if (args.many || deliveries.length > 1)
    return (await import('./validate-many.js')).validateMany(args, { ...choices, deliveries });
  const [delivery = ''] = deliveries;
  const report = await invoke(args, (options) => validateDelivery({ ...options, ...choices, delivery }));
  if (args.json) printJson(withoutExcerpts(report));
  else print(...summary(report, args.report));
  if (report.schema === 'none') warnOfNoSchema();
  process.exitCode = exitStatusOf(report);
}
