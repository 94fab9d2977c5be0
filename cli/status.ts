// The command `rutefly status`: shows how the last night ended, the state of each stage, and what was last published.
// Marduk is Entur's import service, which must be notified of each upload.
import { counted, elapsed, figure } from '../base/wording.js';
import { osloMinute } from '../formats/avinor/flights.js';
import { type Publication, type StageStatus, type Status, status as statusOf } from '../index.js';
import { commandOn } from '../settings/command.js';
import { releasedLine } from '../stages/publish/night/hold.js';
import { overruledLines, reasonLines } from '../stages/publish/night/wording.js';
import { unconfirmed } from '../stages/publish/publications.js';
import { invoke } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { ownTableLines, ownTestLines } from './text/own.js';
import { holdLines, nightHeadline } from './text/published.js';
import { ownSqlLines } from './text/run-summary.js';
import { columns, noteLine, paint, print, printJson } from './text/terminal.js';
import { verdictOf } from './text/verdict.js';

const moment = (instant: string): string => `${osloMinute(instant)} Oslo time`;

function table(lines: StageStatus[]): string[] {
  const optional = <Value>(value: Value | undefined, show: (value: Value) => string): string =>
    value === undefined ? '' : show(value);
  const rows = lines.map((line) => [
    line.name,
    paint(line.state === 'current' || line.state === 'done' ? 'green' : 'yellow', line.state),
    optional(line.rowsIn, (rows) => counted(rows, line.units[0])),
    optional(line.rowsOut, (rows) => counted(rows, line.units[1])),
    optional(line.milliseconds, elapsed),
    optional(line.finishedAt, moment),
    line.reason ?? '',
  ]);
  return columns([['Stage', 'State', 'In', 'Out', 'Time', 'Finished', ''], ...rows], 'llrrr');
}

function nightLines({ night, nightUnderWay, isBuiltSince, hold }: Status, work: string): string[] {
  const lines = night ? [nightHeadline(night), ...reasonLines({ reasons: night.reasons })] : [];
  // The hold comes before the night's own command, since it must be released first.
  lines.push(...holdLines(hold, night?.reasons));
  if (night) lines.push(...reasonLines({ ...night, reasons: [] }), ...overruledLines(night));
  const released = releasedLine(night, hold);
  if (released) lines.push(released);
  if (night?.webhook && night.webhook !== 'told')
    lines.push(noteLine(`The webhook could not be notified: ${night.webhook}.`));
  if (isBuiltSince && !nightUnderWay) {
    const dryRun = commandOn(work, 'publish', '--dry-run');
    lines.push(noteLine(`A later run has made another delivery, which is not published. To check it: ${dryRun}`));
  }
  if (nightUnderWay)
    lines.push(
      `A nightly job has been running since ${moment(nightUnderWay.startedAt)}, and is at the step ${nightUnderWay.step}.`,
    );
  return lines.length > 0 ? [...lines, ''] : [];
}

function lastRunLines({ lastRun, retry }: Status): string[] {
  if (!lastRun || lastRun.outcome === 'succeeded') return [];
  if (lastRun.outcome === 'running')
    return [`A run has been going since ${moment(lastRun.startedAt)}. The workspace changes when it succeeds.`];
  const what = lastRun.outcome === 'killed' ? 'was killed' : 'failed';
  const line = `The last run, of ${moment(lastRun.startedAt)}, ${what} in ${lastRun.stage?.name} and changed nothing.`;
  return [
    paint('red', line),
    ...(lastRun.error ? [lastRun.error] : []),
    ...(retry ? [`To try it again: ${retry}`] : []),
  ];
}

function publicationLine(publication: Publication): string {
  const { location, uploadedAt, isComplete, isUnconfirmed, withdraws } = publication;
  const rollback = withdraws ? `, by a rollback that took back the delivery of ${moment(withdraws)}` : '';
  const line = `Last published as ${location}, at ${moment(uploadedAt)}${rollback}.`;
  if (isUnconfirmed) return paint('yellow', `${line} ${unconfirmed(publication)}`);
  return isComplete
    ? line
    : paint('red', `${line} Marduk has not been notified: run "rutefly publish${withdraws ? ' --rollback' : ''}".`);
}

async function backfillLines(work: string): Promise<string[]> {
  const { readResults } = await import('../archive/backfill/results.js');
  const results = [...readResults(work).values()];
  const failed = results.filter(({ failure }) => failure).length;
  return [
    `${work} is the workspace of a backfill, with ${counted(results.length - failed, 'dump')} built and ${figure(failed)} failed.`,
    `To see what is left to do: ${commandOn(work, 'backfill', 'ARCHIVE', '--dry-run')}`,
  ];
}

function deliveryLine({ delivery, next }: Status, work: string): string {
  if (!delivery)
    return `${work} has no delivery yet. Make one with "rutefly run", or name another workspace with --work.`;
  if (delivery.state === 'stale') return paint('yellow', `${delivery.path} is stale. To bring it up to date: ${next}`);
  const verdict = delivery.validation ? verdictOf(delivery.validation) : 'It has no current validation.';
  return `${delivery.path} is current. ${verdict}`;
}

export async function status(args: WorkspaceArguments): Promise<void> {
  const found = await invoke(args, statusOf);
  if (args.json) return printJson(found);
  if (found.isBackfill && !found.lastRun && !found.delivery)
    return print(...nightLines(found, args.work), ...(await backfillLines(args.work)));
  print(
    ...nightLines(found, args.work),
    ...table(found.stages),
    '',
    ...(found.lastSettings.length > 0 ? [`Judged by the last run's settings: ${found.lastSettings.join(', ')}`] : []),
    ...ownSqlLines(found.stages.flatMap(({ ownSql }) => ownSql ?? [])),
    ...ownTableLines(found.ownTables),
    ...ownTestLines(found.tests, args.work),
    ...found.warnings.map(({ message }) => noteLine(message)),
    ...lastRunLines(found),
    deliveryLine(found, args.work),
    ...(found.report ? [`The report is ${found.report}.`] : []),
    ...(found.published ? [publicationLine(found.published)] : []),
  );
}
