// The summary that `rutefly run` prints: counts, what was left out, notes, the validation's verdict and the files made.
// A stage or a delivery is stale if something that it was made from has changed since. `next` is the command to run.
import { figure, listed } from '../../base/wording.js';
import { notReadLines } from '../../formats/planners/wording.js';
import type { RunSummary } from '../../stages/summary.js';
import { totalsOf } from '../../stages/totals.js';
import type { Total } from '../../validation/report/overview.js';
import { HOW_TO_GET_XSD } from '../../validation/schemas.js';
import { madeLines } from './made.js';
import { meetingLines } from './meetings.js';
import { notCarriedLines } from './not-carried.js';
import { ownTableLines, ownTestLines } from './own.js';
import { columns, inParagraphs, noteLine, paint } from './terminal.js';
import { verdictLines } from './verdict.js';

function figures(summary: RunSummary): string[] {
  const rowsOf = ({ label, value, remark, parts = [] }: Total, indent = ''): string[][] => [
    [indent + label, figure(value), remark ? paint('dim', remark) : ''],
    ...parts.flatMap((part) => rowsOf(part, '  ')),
  ];
  return columns(
    totalsOf(summary).flatMap((total) => rowsOf(total)),
    'lr',
  );
}

function verdict({ validation, delivery, staleDelivery, stale, next, error, tests }: RunSummary): string[] {
  if (validation) {
    const advice =
      validation.schema === 'official' ? [] : [`The official NeTEx schema is not installed. ${HOW_TO_GET_XSD}`];
    // "0 errors, 0 warnings" would seem to contradict a test that has just failed or warned.
    const scope = tests.some(({ file, rows }) => file && rows > 0) ? ['The NeTEx itself, apart from your tests:'] : [];
    return [...scope, ...verdictLines(validation), ...advice];
  }
  // A failed run has changed nothing, so there is nothing to go on from.
  if (error) return [];
  if (delivery && stale.includes('validate'))
    return [paint('yellow', `The delivery's validation is stale. To validate it again: ${next}`)];
  if (delivery) return [paint('yellow', `The delivery has not been validated. To validate it: ${next}`)];
  if (staleDelivery)
    return [paint('yellow', `${staleDelivery} is stale. To bring ${stale.join(', ')} up to date: ${next}`)];
  return [`No delivery has been written yet. To run the remaining stages: ${next}`];
}

export const ownSqlLines = (paths: string[]): string[] =>
  paths.length > 0 ? [`${paint('yellow', 'Your own SQL:')} ${paths.join(', ')}`] : [];

function whatRan({ ran, skipped, made, error }: RunSummary): string[] {
  if (ran.length === 0) return ['Nothing has changed, so no stage was run.'];
  const line = `Ran the ${ran.length === 1 ? 'stage' : 'stages'} ${ran.join(', ')}.`;
  // A whole run needs no list, and a partial one lists each stage with what it made.
  if (skipped.length === 0) return ran.includes('load') || made || error ? [] : [line];
  const those = skipped.length === 1 ? 'it was' : 'they were';
  return [`${line} Nothing changed for ${skipped.join(', ')}, so ${those} not run again.`];
}

/** A delivery that lacks an airport's flights is still valid NeTEx, so the verdict does not tell what follows. */
function missingDataLines({ warnings }: RunSummary): string[] {
  const airports = new Set(warnings.filter(({ kind }) => kind === 'missing_airport').map(({ subject }) => subject));
  if (airports.size === 0) return [];
  const line = `The timetable lacks flights at ${listed([...airports])}, so publish refuses it unless you allow that. Check that the dump has each airport's file.`;
  return [paint('yellow', line)];
}

/** The lines that end a run. */
export function runSummary(summary: RunSummary): string[] {
  const files = [
    ['Delivery', summary.delivery],
    ['Report', summary.report],
  ].filter((row): row is string[] => row[1] !== undefined);
  const paragraphs = [
    whatRan(summary),
    figures(summary),
    meetingLines(summary.merge),
    notCarriedLines(summary.notCarried),
    notReadLines(summary.notRead),
    madeLines(summary.made ?? []),
    ownTableLines(summary.ownTables),
    ownTestLines(summary.tests, summary.stores),
    [
      ...ownSqlLines(summary.ownSql),
      ...summary.taken.map(({ stage, change }) =>
        noteLine(`The stage ${stage} is stale, but was not rerun: ${change}.`),
      ),
      ...summary.warnings.map(({ message }) => noteLine(message)),
      ...missingDataLines(summary),
    ],
    [...verdict(summary), ...columns(files)],
  ];
  return inParagraphs(paragraphs);
}
