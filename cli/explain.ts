import { optionalDate } from '../base/typed-dates.js';
import { counted, listed } from '../base/wording.js';
import { osloMinute } from '../formats/avinor/flights.js';
import { flightIn, type SourceRow } from '../inspect/explain/flight.js';
import { importedIn } from '../inspect/explain/imported.js';
import {
  type DayStory,
  dayStory,
  type ExplainedJourney,
  type FlightSummary,
  flightSummary,
} from '../inspect/explain/story.js';
import { isFromHistory } from '../inspect/past.js';
import { Workspace } from '../pipeline/workspace.js';
import { REASONS } from '../stages/legs/reasons.js';
import { formatIn } from '../stages/stages.js';
import { withInvocation } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { flightHistoryLines } from './text/flight-history.js';
import { importedStoryLines } from './text/imported-story.js';
import { paint, print, printJson, warn } from './text/terminal.js';

const fixLines = ({ fixes }: SourceRow): string[] =>
  fixes.map(({ fix, change }) => `      ${paint('yellow', `fixed by ${fix}:`)} ${change}`);
const rowLines = (row: SourceRow): string[] => [
  `    ${row.file}:${row.line}  ${paint('dim', `${row.flight} ${row.listed}`)}`,
  ...(row.borrowedFrom
    ? [`      ${paint('yellow', 'borrowed')} from the dump of ${osloMinute(row.borrowedFrom)} Oslo time`]
    : []),
  ...fixLines(row),
];

const journeyLines = ({ id, date, file, legs, notChained }: ExplainedJourney): string[] => [
  '',
  `${paint('green', 'Published')} as ${id} on ${date}, in ${file}`,
  ...legs.flatMap(({ origin, destination, departs, arrives, rows }, index) => [
    `  Leg ${index + 1}: ${origin} ${departs.slice(11)} → ${destination} ${arrives.slice(11)}`,
    ...rows.flatMap(rowLines),
  ]),
  ...(notChained ? [`  ${paint('yellow', 'Not chained:')} ${notChained}.`] : []),
];

const droppedLines = (row: SourceRow): string[] => [
  '',
  `${paint('red', 'Dropped')} as ${row.reason}: ${row.reason && REASONS[row.reason]}${row.detail ? ` (${row.detail})` : ''}`,
  ...rowLines(row),
];

function dayLines({ flight, date, journeys, dropped, nearestDates }: DayStory): string[] {
  if (journeys.length + dropped.length === 0)
    return [
      `The dump does not list ${flight} on ${date}.${nearestDates.length > 0 ? ` Nearest: ${nearestDates.join(' and ')}.` : ''}`,
    ];
  return [
    `${flight} on ${date} (legs in Oslo time, source rows as written)`,
    ...journeys.flatMap(journeyLines),
    ...dropped.flatMap(droppedLines),
  ];
}

const summaryLines = ({ flight, rows, variants, dropped, fixes }: FlightSummary): string[] => [
  `${flight}: ${counted(rows, 'source row')}, ${counted(variants.length, 'variant')} (Oslo time). Add --date for one day in full.`,
  ...variants.flatMap(({ id, calls, days, dates }) => [
    '',
    calls,
    `  ${counted(days, 'day')}: ${listed(dates, 6)}`,
    `  ${paint('dim', id)}`,
  ]),
  ...dropped.flatMap(({ reason, rows: count, dates }) => [
    '',
    `${paint('red', 'Dropped')} as ${reason}: ${counted(count, 'row')}`,
    `  ${listed(dates, 6)}`,
  ]),
  ...fixes.flatMap(({ fix, rows: count }) => ['', `${paint('yellow', `Fixed by ${fix}:`)} ${counted(count, 'row')}`]),
];

const GAP_REASONS: SourceRow['reason'][] = ['beyond_borrowed', 'not_covered', 'no_partner'];

type ExplainArguments = WorkspaceArguments & { name: string[]; date?: string };

export async function explain(args: ExplainArguments): Promise<void> {
  const date = optionalDate(args.date, '--date');
  if (isFromHistory(new Workspace(args.work))) {
    const { flightHistoryIn } = await import('../inspect/explain/flight-history.js');
    const story = await withInvocation(args, (invocation) => flightHistoryIn(invocation, args.name.join(''), date));
    return args.json ? printJson(story) : print(...flightHistoryLines(story));
  }
  const found = await withInvocation(args, async (invocation) => {
    const format = await formatIn(invocation.workspace);
    return format.holds === 'flights'
      ? flightIn(invocation, args.name.join(''))
      : importedIn(invocation, format, args.name.join(' '), date);
  });
  if (found.stale) warn(`${found.stale} This may be out of date.`);
  if ('lines' in found) return args.json ? printJson(found) : print(...importedStoryLines(found));
  const { flight, gaps, stale } = found;
  const story = date ? dayStory(flight, date) : undefined;
  const isUnlisted = story && story.journeys.length + story.dropped.length === 0;
  const isAffected = flight.rows.some(({ borrowedFrom, reason }) => borrowedFrom || GAP_REASONS.includes(reason));
  const notes = isUnlisted || isAffected ? gaps : [];
  if (args.json) return printJson({ ...(story ?? flightSummary(flight)), notes, stale });
  print(
    ...(story ? dayLines(story) : summaryLines(flightSummary(flight))),
    ...notes.flatMap((note) => ['', `${paint('yellow', 'Note:')} ${note}`]),
  );
}
