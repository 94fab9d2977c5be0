// The `explain` command. It answers from a backfill's history, or from the workspace's stores, whose timetable is made
// either from flights or from another timetable. `gapNotes` are the last run's warnings about airports whose data is
// missing or old.
import { badInput } from '../../base/failure.js';
import { optionalDate } from '../../formats/reference/typed-dates.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { withStores } from '../../pipeline/stores.js';
import { attachedDataset } from '../../realtime/plan/stores.js';
import { formatIn } from '../../stages/stages.js';
import { staleness } from '../freshness.js';
import { isFromHistory } from '../past.js';
import { type Flight, findFlight, gapNotesIn } from './flight.js';
import type { FlightHistory } from './flight-history.js';
import { importedStory } from './imported.js';
import type { ImportedStory } from './imported-types.js';
import { type DayStory, dayStory, type FlightSummary, flightSummary } from './story.js';

export interface ExplainChoices {
  /** A flight such as `WF864`, or the id or name of a trip, journey or line in GTFS or NeTEx input. */
  name: string;
  /** One date. Without it, the answer is a summary of all. */
  date?: string;
}

type FlightStory = (({ kind: 'day' } & DayStory) | ({ kind: 'summary' } & FlightSummary)) & {
  /** The zone that the legs' times are in. */
  timeZone: string;
  /** The gaps in the dump that may be the explanation. */
  notes: string[];
};

export type Explanation = (
  | FlightStory
  | ({ kind: 'imported' } & ImportedStory)
  | ({ kind: 'history' } & FlightHistory)
) & {
  /** How the stores are out of date, if they are. */
  stale?: string;
};

/** The reasons to drop a row that come from a gap in an airport's data. */
const GAP_REASONS = ['beyond_borrowed', 'not_covered', 'no_partner'];

/** A row is borrowed if its airport's answer failed, so that the file of an earlier dump was used. */
const isHitByGap = ({ rows }: Flight): boolean =>
  rows.some(({ borrowedFrom, reason }) => borrowedFrom || (reason && GAP_REASONS.includes(reason)));

function storyOf(flight: Flight, gapNotes: string[], date?: string): FlightStory {
  const day = date ? dayStory(flight, date) : undefined;
  const isUnlisted = day && day.journeys.length + day.dropped.length === 0;
  const common = { timeZone: flight.timeZone, notes: isUnlisted || isHitByGap(flight) ? gapNotes : [] };
  return day ? { kind: 'day', ...day, ...common } : { kind: 'summary', ...flightSummary(flight), ...common };
}

/** Without a timetable, only the input's format can tell which stages are missing. */
async function refuseUnfinished({ workspace }: Invocation, command?: string): Promise<never> {
  const { holds } = await formatIn(workspace);
  if (holds === 'timetable')
    throw badInput(`${workspace.folder} has no timetable yet.\nMake it with: ${command ?? 'rutefly run'}`);
  throw badInput(
    `${workspace.folder} has no journeys made from Avinor's flights.\nMake them with: ${command ?? 'rutefly run DUMP'}`,
  );
}

/** `rerun` is the command that brings the stores up to date, if they are not. */
const explainFromStores = (invocation: Invocation, name: string, date?: string, rerun?: string): Promise<Explanation> =>
  withStores(invocation, async (database) => {
    const dataset = await attachedDataset(database);
    if (!dataset) return refuseUnfinished(invocation, rerun);
    if (!dataset.is_flights) {
      const format = await formatIn(invocation.workspace);
      return { kind: 'imported', ...(await importedStory({ database, invocation, format }, name, date)) };
    }
    const gapNotes = await gapNotesIn(invocation.workspace);
    return storyOf(await findFlight({ database, dataset, gapNotes, rerun }, name), gapNotes, date);
  });

/** What became of a flight, trip, journey or line. */
export async function explain(invocation: Invocation, choices: ExplainChoices): Promise<Explanation> {
  const date = optionalDate(choices.date, '--date');
  if (isFromHistory(invocation.workspace)) {
    const { flightHistoryIn } = await import('./flight-history.js');
    return { kind: 'history', ...(await flightHistoryIn(invocation, choices.name, date)) };
  }
  const stale = await staleness(invocation);
  const story = await explainFromStores(invocation, choices.name, date, stale?.command);
  if (!stale) return story;
  invocation.observer?.warn?.(`${stale.message} This explanation may be out of date.`);
  return { ...story, stale: stale.message };
}
