import { join } from 'node:path';
import { EXIT } from '../base/failure.js';
import { counted, elapsed, figure, listed } from '../base/wording.js';
import { type BackfilledDump, type BackfillOptions, backfill as backfillArchive } from '../index.js';
import { optionsOf } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { ProgressLine } from './text/progress.js';
import { columns, paint, print, printJson, warn } from './text/terminal.js';

const BAR = 24;
/** In a longer table, the dumps that are up to date are only counted. */
const MOST_ROWS = 40;

function progressBar(line: ProgressLine): BackfillOptions['onDump'] {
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

function rowOf({
  name,
  state,
  reason,
  error,
  newNotes = [],
  refusedFor,
  rows,
  datedJourneys,
}: BackfilledDump): string[] {
  const notes = [...(refusedFor ? [`It withdraws nothing: ${refusedFor}`] : []), ...newNotes];
  const note = notes.length > 1 ? `${notes[0]} (and ${notes.length - 1} more)` : notes[0];
  const remark =
    state === 'undated'
      ? 'its name has no date, so --since and --until leave it out'
      : state === 'to run'
        ? reason
        : (error?.replaceAll('\n', ' ') ?? note);
  const counts = [rows, datedJourneys].map((count) => (count === undefined ? '' : figure(count)));
  return [
    name,
    paint(state === 'failed' ? 'red' : state === 'built' ? 'green' : 'dim', state),
    ...counts,
    remark ?? '',
  ];
}

export async function backfill(args: WorkspaceArguments & BackfillOptions): Promise<void> {
  const { archive, since, until, jobs, shard, dryRun, keepStores } = args;
  const line = new ProgressLine();
  const found = await backfillArchive({
    ...{ archive, since, until, jobs, shard, dryRun, keepStores },
    ...optionsOf(args),
    onProgress: (progress) =>
      (progress.type === 'warning' || (progress.type === 'working' && progress.message.startsWith('the history'))) &&
      line.report(progress),
    onDump: progressBar(line),
  }).finally(() => line.clear());

  const { dumps, counts, strays, commonNotes, overview } = found;
  if (strays.length > 0)
    warn(`Not in this archive, but still in the deliveries and the history: ${listed(strays, 3)}.`);
  const statuses = dumps.flatMap(({ exitStatus }) => exitStatus ?? []);
  if (statuses.length > 0 && !args.dryRun)
    process.exitCode = statuses.includes(EXIT.broken) ? EXIT.broken : EXIT.checkFailed;
  if (args.json) return printJson(found);

  const rows = dumps.filter(({ state }) => dumps.length <= MOST_ROWS || state !== 'up to date').map(rowOf);
  if (rows.length > 0) print(columns([['Dump', 'State', 'Rows', 'Journeys', ''], ...rows], 'llrr').join('\n'), '');
  if (commonNotes.length > 0) print('Every dump has these notes:', ...commonNotes.map((note) => `  ${note}`), '');
  const tally = Object.entries(counts).map(([state, count]) => `${figure(count)} ${state}`);
  print(
    `${counted(dumps.length, 'dump')}${tally.length > 0 ? `: ${tally.join(', ')}` : ''}.${args.dryRun ? '' : ` The deliveries are in ${join(args.work, 'deliveries')}.`}`,
  );
  if (overview) print(`Overview  ${overview}`);
  if (dumps.some(({ schema }) => schema === 'contract'))
    warn("The official NeTEx schema is not installed, so rutefly's contract schema was used.");
}
