// The command `rutefly explain`: tells what became of a flight, trip or line of the input.
// It has three kinds of answer: from a backfill's history, for imported GTFS or NeTEx, and for Avinor's flights.
import { optionalDate } from '../formats/reference/typed-dates.js';
import { explainIn } from '../inspect/explain/explain.js';
import type { Flight } from '../inspect/explain/flight.js';
import { dayStory, flightSummary } from '../inspect/explain/story.js';
import { isFromHistory } from '../inspect/past.js';
import { Workspace } from '../pipeline/workspace.js';
import { withInvocation } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { flightHistoryLines } from './text/flight-history.js';
import { dayLines, summaryLines } from './text/flight-story.js';
import { importedStoryLines } from './text/imported-story.js';
import { paint, print, printJson, warn } from './text/terminal.js';

type ExplainArguments = WorkspaceArguments & { name: string[]; date?: string };

/** The reasons to drop a row that come from a gap in an airport's data. */
const GAP_REASONS = ['beyond_borrowed', 'not_covered', 'no_partner'];

/** A row is borrowed if its airport's answer failed, so that the file of an earlier dump was used. */
const isHitByGap = ({ rows }: Flight): boolean =>
  rows.some(({ borrowedFrom, reason }) => borrowedFrom || (reason && GAP_REASONS.includes(reason)));

async function explainFromHistory(args: ExplainArguments, date?: string): Promise<void> {
  const { flightHistoryIn } = await import('../inspect/explain/flight-history.js');
  const story = await withInvocation(args, (invocation) => flightHistoryIn(invocation, args.name.join(''), date));
  return args.json ? printJson(story) : print(...flightHistoryLines(story));
}

export async function explain(args: ExplainArguments): Promise<void> {
  const date = optionalDate(args.date, '--date');
  if (isFromHistory(new Workspace(args.work))) return explainFromHistory(args, date);

  const found = await withInvocation(args, (invocation) => explainIn(invocation, args.name, date));
  const { stale } = found;
  if (stale) warn(`${stale} This may be out of date.`);
  if ('imported' in found)
    return args.json ? printJson({ ...found.imported, stale }) : print(...importedStoryLines(found.imported));

  const { flight, gapNotes } = found;
  const day = date ? dayStory(flight, date) : undefined;
  const isUnlisted = day && day.journeys.length + day.dropped.length === 0;
  // The notes on gaps in the dump are shown only where they may be the explanation.
  const notes = isUnlisted || isHitByGap(flight) ? gapNotes : [];
  if (args.json) return printJson({ ...(day ?? flightSummary(flight)), notes, stale });
  print(
    ...(day ? dayLines(day, flight.timeZone) : summaryLines(flightSummary(flight), flight.timeZone)),
    ...notes.flatMap((note) => ['', `${paint('yellow', 'Note:')} ${note}`]),
  );
}
