// The command `rutefly export`: writes the timetable in a format or loads it into PostgreSQL, and says what it wrote.
import { doubtSentence, uncoveredLines } from '../archive/history/coverage.js';
import { counted, figure } from '../base/wording.js';
import { notReadLines } from '../formats/planners/wording.js';
import { OWN_PREFIX } from '../formats/postgres/own.js';
import { type ExportOptions, exportTimetable as writeExport } from '../index.js';
import { invoke } from './invoke.js';
import { type FilterArguments, selectionOf, type WorkspaceArguments } from './options.js';
import { notCarriedLines } from './text/not-carried.js';
import { print, printJson } from './text/terminal.js';

type ExportArguments = WorkspaceArguments &
  FilterArguments & { format: string; out: string; withStops?: boolean; asOf?: string; schema?: string };

/** The PostgreSQL tables that an export adds rows to, with what the summary calls them. */
const GROWING = { history_events: 'the history', observations: 'the observations', flights: 'the flights' };

export async function exportTimetable(args: ExportArguments): Promise<void> {
  const choices = {
    format: args.format as ExportOptions['format'],
    out: args.out,
    withStops: args.withStops,
    asOf: args.asOf,
    schema: args.schema,
  };
  const exported = await invoke(args, (options) => writeExport({ ...options, ...choices, ...selectionOf(args) }));
  if (args.json) return printJson(exported);

  const {
    out,
    lines,
    journeys,
    datedJourneys,
    stops,
    firstDate,
    lastDate,
    notCarried,
    notRead,
    dump,
    uncovered,
    sent = {},
  } = exported;
  const timetable = [
    counted(lines, 'line'),
    counted(stops, 'stop'),
    `${counted(journeys, 'journey')} (${figure(datedJourneys)} dated)`,
    `${firstDate} to ${lastDate}`,
  ].join(', ');
  const news = Object.entries(GROWING).flatMap(([table, name]) =>
    sent[table] === undefined ? [] : `${counted(sent[table], 'new row')} of ${name}`,
  );
  const ownTables = Object.entries(sent)
    .filter(([table]) => table.startsWith(OWN_PREFIX))
    .map(([table, rows]) => `${table} (${counted(rows, 'row')})`);
  print(
    `${out}: ${journeys > 0 ? timetable : 'no timetable'}.`,
    ...(ownTables.length > 0 ? [`Your own tables: ${ownTables.join(', ')}.`] : []),
    ...(news.length > 0 ? [`Also sent: ${news.join(' and ')}.`] : []),
    // `dump` and `uncovered` are set for a timetable from a backfill's history. The latter is what no dump has data
    // for.
    ...(dump ? [`This is the timetable as it was known after the dump ${dump}.`] : []),
    ...(uncovered ? uncoveredLines(uncovered) : []),
    ...(uncovered?.inDoubt.length
      ? [`${doubtSentence(uncovered.inDoubt)} They are exported as they were last listed.`]
      : []),
    ...notCarriedLines(notCarried, 'The format has no place for'),
    ...notReadLines(notRead),
  );
}
