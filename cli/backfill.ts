import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Shard } from '../archive/backfill/archive.js';
import {
  type BackfilledDump,
  type BackfillRequest,
  runBackfill,
  strayDeliveries,
} from '../archive/backfill/backfill.js';
import { badInput, EXIT } from '../base/failure.js';
import { groupBy } from '../base/grouping.js';
import { counted, elapsed, figure, listed } from '../base/wording.js';
import { optionalDate } from './dates.js';
import type { WorkspaceArguments } from './options.js';
import { settingsOf } from './settings.js';
import { ProgressLine } from './text/progress.js';
import { columns, paint, print, printJson, warn } from './text/terminal.js';

interface BackfillArguments extends WorkspaceArguments {
  archive: string;
  since?: string;
  until?: string;
  jobs?: string;
  shard?: string;
  dryRun?: boolean;
  keepStores?: boolean;
}

const BAR = 24;
/** In a longer table, the dumps that are up to date are only counted. */
const MOST_ROWS = 40;

/** I may count from 0 or from 1: shard N is shard 0. */
function parseShard(text: string): Shard {
  const [index = -1, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (count === 0 || index > count) throw badInput(`--shard must be I/N, such as 0/4, not "${text}".`);
  return { index: index % count, count };
}

function parseJobs(text = String(Math.min(8, availableParallelism()))): number {
  if (!/^[1-9]\d?$/.test(text)) throw badInput(`--jobs must be a number from 1 to 99, not "${text}".`);
  return Number(text);
}

function progressBar(line: ProgressLine): BackfillRequest['progress'] {
  let started = 0;
  return (done, total, dump) => {
    started ||= Date.now();
    const left = done > 0 && done < total ? `, ${elapsed(((Date.now() - started) / done) * (total - done))} left` : '';
    const filled = Math.round((BAR * done) / Math.max(1, total));
    if (process.stderr.isTTY)
      line.show(`${'█'.repeat(filled)}${'░'.repeat(BAR - filled)} ${done} of ${counted(total, 'dump')}${left}`, true);
    else if (dump) warn(`${dump.name} ${dump.state} (${done} of ${total}${left})`);
  };
}

function rowOf({ name, state, reason, result }: BackfilledDump): string[] {
  const { summary, failure } = result ?? {};
  const notes = summary?.notes.length
    ? `${summary.notes[0]}${summary.notes.length > 1 ? ` (and ${summary.notes.length - 1} more)` : ''}`
    : '';
  const remark =
    state === 'undated'
      ? 'its name has no date, so --since and --until leave it out'
      : state === 'to run'
        ? reason
        : (failure?.message.replaceAll('\n', ' ') ?? notes);
  const counts = [summary?.rows, summary?.datedJourneys].map((count) => (count === undefined ? '' : figure(count)));
  return [
    name,
    paint(state === 'failed' ? 'red' : state === 'built' ? 'green' : 'dim', state),
    ...counts,
    remark ?? '',
  ];
}

export async function backfill(args: BackfillArguments): Promise<void> {
  const [since, until] = [optionalDate(args.since, '--since'), optionalDate(args.until, '--until')];
  if (since && until && until < since) throw badInput('--until is before --since.');
  const choices = {
    since,
    until,
    jobs: parseJobs(args.jobs),
    shard: args.shard === undefined ? undefined : parseShard(args.shard),
    isDryRun: args.dryRun,
    keepsStores: args.keepStores,
  };
  const { settings } = await settingsOf(args);
  const line = new ProgressLine();
  const dumps = await runBackfill({
    archive: args.archive,
    work: args.work,
    settings,
    ...choices,
    progress: progressBar(line),
  }).finally(() => line.clear());

  const strays = strayDeliveries(args.archive, args.work);
  if (strays.length > 0)
    warn(`Not in this archive, but still in the deliveries and the history: ${listed(strays, 3)}.`);
  const failures = dumps.flatMap(({ result }) => result?.failure ?? []);
  if (failures.length > 0 && !args.dryRun)
    process.exitCode = failures.some(({ status }) => status === EXIT.broken) ? EXIT.broken : EXIT.checkFailed;
  const counts = Object.fromEntries(
    [...groupBy(dumps, ({ state }) => state)].map(([state, { length }]) => [state, length]),
  );
  if (args.json)
    return printJson({
      counts,
      dumps: dumps.map(({ result, ...dump }) => ({ ...dump, ...result?.summary, error: result?.failure?.message })),
    });

  const rows = dumps.filter(({ state }) => dumps.length <= MOST_ROWS || state !== 'up to date').map(rowOf);
  if (rows.length > 0) print(columns([['Dump', 'State', 'Rows', 'Journeys', ''], ...rows], 'llrr').join('\n'), '');
  const tally = Object.entries(counts).map(([state, count]) => `${figure(count)} ${state}`);
  print(
    `${counted(dumps.length, 'dump')}${tally.length > 0 ? `: ${tally.join(', ')}` : ''}.${args.dryRun ? '' : ` The deliveries are in ${join(args.work, 'deliveries')}.`}`,
  );
  if (dumps.some(({ result }) => result?.summary?.schema === 'contract'))
    warn("The official NeTEx schema is not installed, so rutefly's contract schema was used.");
}
