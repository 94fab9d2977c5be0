// The command `rutefly backfill`: makes a delivery of each dump in an archive, and prints a table of how each went.
// It also keeps a history of the flights. A dump that lacks too many of them (`refusedFor`) is doubted there.
import { join } from 'node:path';
import type { BackfilledTest } from '../archive/backfill/test-outcomes.js';
import { EXIT } from '../base/failure.js';
import { counted, elapsed, figure, listed, listedDates } from '../base/wording.js';
import {
  type BackfilledDump,
  type BackfillOptions,
  type BackfillResult,
  backfill as backfillArchive,
} from '../index.js';
import { optionsOf } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { ProgressLine } from './text/progress.js';
import { columns, paint, print, printJson, warn } from './text/terminal.js';

const BAR_WIDTH = 24;

/** In a longer table, the dumps that are up to date are only counted. */
const MOST_ROWS = 40;

/** Shows a bar on a terminal, and elsewhere a line for each dump. */
function progressBar(line: ProgressLine): BackfillOptions['onDump'] {
  let started = 0;
  return (done, total, dump) => {
    started ||= Date.now();
    const timePerDump = (Date.now() - started) / done;
    const left = done > 0 && done < total ? `, ${elapsed(timePerDump * (total - done))} left` : '';
    const filled = Math.round((BAR_WIDTH * done) / Math.max(1, total));
    const bar = '█'.repeat(filled) + '░'.repeat(BAR_WIDTH - filled);
    if (process.stderr.isTTY) line.show(`${bar} ${done} of ${counted(total, 'dump')}${left}`, true);
    else if (dump) warn(`${dump.name} ${dump.state} (${done} of ${total}${left})`);
  };
}

function remarkOn({ state, reason = '', error, newNotes = [], refusedFor }: BackfilledDump): string {
  if (state === 'undated') return 'its name has no date, so --since and --until leave it out';
  if (state === 'to run') return reason;
  if (error !== undefined) return error.replaceAll('\n', ' ');
  const notes = refusedFor ? [`This dump is doubted: ${refusedFor}`, ...newNotes] : newNotes;
  const [first = '', ...others] = notes;
  return others.length > 0 ? `${first} (and ${others.length} more)` : first;
}

function colouredState({ state }: BackfilledDump): string {
  if (state === 'failed') return paint('red', state);
  return paint(state === 'built' ? 'green' : 'dim', state);
}

function rowOf(dump: BackfilledDump): string[] {
  const counts = [dump.rows, dump.datedJourneys].map((count) => (count === undefined ? '' : figure(count)));
  return [dump.name, colouredState(dump), ...counts, remarkOn(dump)];
}

/** Where a test failed or warned. A warning of rutefly's own is left out, since it is printed as a note. */
function linesOf({ name, isOwn, failedOn, warnedOn }: BackfilledTest): string[] {
  const where = (dumps: string[]): string => `on ${counted(dumps.length, 'dump')}: ${listed(dumps, 5)}.`;
  const lines: string[] = [];
  if (failedOn.length > 0) lines.push(`${paint('red', `The test ${name} failed`)} ${where(failedOn)}`);
  if (isOwn && warnedOn.length > 0) lines.push(`${paint('yellow', `The test ${name} warned`)} ${where(warnedOn)}`);
  return lines;
}

function printTests(tests: BackfilledTest[], work: string): void {
  const lines = tests.flatMap(linesOf);
  if (lines.length > 0) lines.push(`To see their rows: rutefly sql "from backfill.test_NAME" --work ${work}`);
  const passed = tests.filter(({ failedOn, warnedOn }) => failedOn.length + warnedOn.length === 0);
  if (passed.length > 0) lines.push(`${counted(passed.length, 'test')} of yours returned no rows.`);
  if (lines.length > 0) print(...lines, '');
}

function leftOutLine(dumps: BackfillResult['leftOut']): string {
  const dates = dumps.map(({ name, date }) => (name === date ? name : `${name} (${date})`));
  return `--since and --until go by the date in a dump's name, and leave out ${counted(dumps.length, 'dump')}: ${listedDates(dates, 3)}.`;
}

export async function backfill(args: WorkspaceArguments & BackfillOptions): Promise<void> {
  const { archive, since, until, jobs, shard, dryRun, keepStores, redo, forget } = args;
  const line = new ProgressLine();
  const found = await backfillArchive({
    ...{ archive, since, until, jobs, shard, dryRun, keepStores, redo, forget },
    ...optionsOf(args),
    onProgress(progress): void {
      // The bar shows how far the dumps have come, so only the history's progress is passed on.
      const isOfHistory = progress.type === 'working' && progress.message.startsWith('updating the history');
      if (isOfHistory || progress.type === 'warning') line.report(progress);
    },
    onDump: progressBar(line),
  }).finally(() => line.clear());

  const { dumps, counts, strays, commonNotes, overview } = found;
  if (strays.length > 0)
    warn(`These dumps are not in the archive, but stay in the deliveries and the history: ${listed(strays, 3)}.`);
  const statuses = dumps.flatMap(({ exitStatus }) => exitStatus ?? []);
  if (statuses.length > 0 && !dryRun)
    process.exitCode = statuses.includes(EXIT.broken) ? EXIT.broken : EXIT.checkFailed;
  if (args.json) return printJson(found);

  const remembered = Object.entries(found.remembered).map(([key, value]) => `${key} ${value}`);
  if (remembered.length > 0) print(`Settings kept from the last backfill: ${remembered.join(', ')}.`, '');
  const rows = dumps.filter(({ state }) => dumps.length <= MOST_ROWS || state !== 'up to date').map(rowOf);
  if (rows.length > 0) print(columns([['Dump', 'State', 'Rows', 'Journeys', ''], ...rows], 'llrr').join('\n'), '');
  if (commonNotes.length > 0) print('Every dump has these notes:', ...commonNotes.map((note) => `  ${note}`), '');
  printTests(found.tests, args.work);
  const byState = Object.entries(counts).map(([state, count]) => `${figure(count)} ${state}`);
  const tally = byState.length > 0 ? `: ${byState.join(', ')}` : '';
  const place = dryRun ? '' : ` The deliveries are in ${join(args.work, 'deliveries')}.`;
  print(`${counted(dumps.length, 'dump')}${tally}.${place}`);
  if (found.leftOut.length > 0) print(leftOutLine(found.leftOut));
  if (overview) print(`Overview  ${overview}`);
  if (dumps.some(({ schema }) => schema === 'contract'))
    warn("The official NeTEx schema is not installed, so rutefly's own, narrower schema was used.");
}
