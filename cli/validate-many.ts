// The command `rutefly validate` with many deliveries: prints a line for each as it is checked, and then the totals.
import { join } from 'node:path';
import { EXIT } from '../base/failure.js';
import { type DeliveryResult, type ManyReport, type ValidateManyOptions, validate } from '../index.js';
import { named } from '../validation/many/names.js';
import { INDEX_FILES } from '../validation/many/stored-index.js';
import {
  CHANGE_WORDS,
  changesLine,
  checksLines,
  findingsIn,
  reasonOf,
  restOf,
  titleOf,
  toneOfDelivery,
  verdictOf,
} from '../validation/many/wording.js';
import { gapsInBrief, tally } from '../validation/report/verdict.js';
import { optionsOf } from './invoke.js';
import type { SettingArguments } from './options.js';
import { ProgressLine } from './text/progress.js';
import { columns, inParagraphs, noteLine, paint, print, printJson } from './text/terminal.js';
import { COLOURS, MOST_RULES, moreRules, warnOfNoSchema } from './text/verdict.js';

const WIDEST_NAME = 40;

/** A name or a message may have line breaks, and a script counts on one line for each delivery. */
const oneLine = (text: string): string => text.replace(/[\n\t]/g, ' ');

function lineOf(result: DeliveryResult, width: number): string {
  const { name, validation, error, baseline } = result;
  const verdict = paint(COLOURS[toneOfDelivery(result)], verdictOf(result));
  const reason = baseline && reasonOf(baseline);
  const change = baseline && `[${CHANGE_WORDS[baseline.change]}${reason ? `: ${reason}` : ''}]`;
  const other = validation?.otherKind;
  const advice = other && paint('dim', other.profile ? `Try --profile ${other.profile}.` : other.message);
  const parts = [`${verdict}: ${validation ? `${tally(validation)}.` : error}`, change, advice];
  return oneLine(`${name.padEnd(width)}  ${parts.filter(Boolean).join(' ')}`);
}

function summary(index: ManyReport, folder?: string): string[] {
  const validations = index.deliveries.flatMap(({ validation }) => validation ?? []);
  const gaps = validations.flatMap(({ notChecked }) => notChecked.map(({ what }) => what));
  const broken = index.rules.filter(({ severity }) => severity !== 'info');
  const rules = broken
    .slice(0, MOST_RULES)
    .map(({ code, severity, fault, findings, deliveries }) => [
      `  ${paint(severity === 'warning' ? 'yellow' : 'red', severity)}`,
      findingsIn(findings, deliveries),
      `${code}: ${paint('dim', fault)}`,
    ]);
  return inParagraphs([
    [
      `${paint(index.passed ? 'green' : 'red', titleOf(index))}. ${restOf(index)}`.trim(),
      ...columns(rules),
      ...moreRules(broken.length),
      ...(index.baseline ? [oneLine(changesLine(index.baseline))] : []),
      ...index.notes.map(noteLine),
    ],
    [
      ...checksLines(index).map((line) => paint('dim', line)),
      ...(gaps.length > 0 ? [paint('dim', `Not checked in one or more deliveries: ${gapsInBrief(gaps)}.`)] : []),
      folder
        ? `Report: ${join(folder, INDEX_FILES.html)}`
        : paint('dim', 'To see every finding and how to fix it, add --report DIR.'),
    ],
  ]);
}

export async function validateMany(
  args: SettingArguments & { json?: boolean },
  choices: ValidateManyOptions,
): Promise<void> {
  const longest = named(choices.deliveries).reduce((most, { name }) => Math.max(most, name.length), 0);
  const line = new ProgressLine();
  // If a reader such as `head` leaves early, the process ends with this status, and not as if all had passed.
  process.exitCode = EXIT.broken;
  const index = await validate({
    ...optionsOf(args),
    ...choices,
    onProgress: (progress) => progress.type !== 'finished' && line.report(progress),
    onDelivery(result): void {
      if (args.json) return;
      line.clear();
      print(lineOf(result, Math.min(longest, WIDEST_NAME)));
    },
  }).finally(() => line.clear());
  process.exitCode = index.exitStatus;
  if (args.json) printJson(index);
  else print('', ...summary(index, choices.report));
  if (index.deliveries.some(({ validation }) => validation?.schema === 'none')) warnOfNoSchema();
}
