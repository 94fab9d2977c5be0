// The command `rutefly validate`: checks a NeTEx delivery, and prints the verdict with a few findings as examples.
// A baseline is an earlier report to compare with. A finding is `accepted` if the user has listed it as known.
import { join } from 'node:path';
import { counted } from '../base/wording.js';
import { type Finding, type Report, type ValidateOptions, validate as validateDelivery } from '../index.js';
import { placeOfFinding } from '../validation/findings/finding.js';
import { withoutExcerpts } from '../validation/report/files.js';
import { comparedLine, exitStatusOf, gapsInBrief } from '../validation/report/verdict.js';
import { isError } from '../validation/severity.js';
import { invoke } from './invoke.js';
import type { SettingArguments } from './options.js';
import { inParagraphs, paint, print, printJson } from './text/terminal.js';
import { MOST_RULES, verdictLines, warnOfNoSchema } from './text/verdict.js';

type ValidateArguments = SettingArguments &
  Omit<ValidateOptions, 'delivery' | 'profile' | 'failOn'> & {
    delivery: string[];
    many?: boolean;
    failOn?: string;
    json?: boolean;
  };

/** One example for each of the first rules. The findings come grouped by their rule. */
const examplesOf = (findings: Finding[]): Finding[] =>
  findings.filter(({ code }, index) => code !== findings[index - 1]?.code).slice(0, MOST_RULES);

const lineOf = (finding: Finding): string =>
  `${finding.file ? `${placeOfFinding(finding)}: ` : ''}${finding.code}: ${finding.message}`;

/** Examples of the findings that keep the delivery from passing. New ones are shown with the baseline. */
function failingLines({ findings, rules, failOn }: Report): string[] {
  const failing = rules.filter(({ severity, expected }) => !expected && (isError(severity) || severity === failOn));
  const codes = new Set(failing.map(({ code }) => code));
  const shown = examplesOf(findings.filter(({ code, accepted, isNew }) => codes.has(code) && !accepted && !isNew));
  const total = failing.reduce((sum, { count, accepted = 0 }) => sum + count - accepted, 0);
  const heading = `${shown.length} of ${counted(total, failOn === 'error' ? 'error' : 'finding')}, as examples:`;
  return [...(shown.length > 0 && shown.length < total ? [heading] : []), ...shown.map(lineOf)];
}

function baselineLines({ baseline, findings }: Report): string[] {
  if (!baseline) return [];
  const added = examplesOf(findings.filter(({ isNew }) => isNew));
  const labelOf = ({ code }: Finding): string => (baseline.doubted[code] ? 'no longer found' : 'fixed');
  return [
    comparedLine(baseline),
    ...added.map((finding) => `  new    ${lineOf(finding)}`),
    ...examplesOf(baseline.fixedFindings).map((finding) => `  ${labelOf(finding)}  ${lineOf(finding)}`),
  ];
}

function summary(report: Report, folder?: string): string[] {
  const { codespace } = report;
  const gaps = report.notChecked.map(({ what }) => what);
  const paragraphs = [
    [
      `${report.delivery}: ${counted(report.files, 'file')}${codespace ? `, codespace ${codespace}` : ''}`,
      ...verdictLines(report),
    ],
    failingLines(report),
    baselineLines(report),
    [
      ...(gaps.length > 0 ? [paint('dim', `Not checked: ${gapsInBrief(gaps)}.`)] : []),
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
