// Follows the trips, journeys and lines that go by a name, from GTFS, NeTEx or a merge to the delivery.
// The result is called a story. A journey's `place` is where it stands in the input, such as a file and a row.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Database } from '../../base/database.js';
import { addDays, clockTime, foldDates } from '../../base/dates.js';
import { badInput } from '../../base/failure.js';
import type { RowOf } from '../../base/sql-files.js';
import { formatNamed, type InputFormat, MERGED_FORMAT } from '../../formats/formats.js';
import { lineFileName } from '../../formats/netex/write/file-names.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { readLedger } from '../../pipeline/ledger.js';
import { factsOf } from '../../pipeline/stage.js';
import { withStores } from '../../pipeline/stores.js';
import { FILES, Workspace } from '../../pipeline/workspace.js';
import { load } from '../../stages/load/stage.js';
import { inTimetable } from '../../timetable/timetable.js';
import type { Fixed, ImportedStory, InputJourney, InputLine, PublishedJourney } from './imported-types.js';
import { daysMovedBack, whyCalendarLacks } from './missing-date.js';
import { didYouMean } from './names.js';

/** A workspace whose stores are attached to `database`, and the format of its input. */
export interface OpenWorkspace {
  database: Database;
  invocation: Invocation;
  format: InputFormat;
}

type NamedJourney = RowOf<'inspect/explain/named_journeys.sql'>;

const MOST_JOURNEYS = 20;
/** Headways or another time zone can make several journeys, or runs, of one in the input. So many of them are shown. */
const MOST_RUNS = 3;

async function publishedJourneys(database: Database, ids: string[], date?: string): Promise<PublishedJourney[]> {
  const journeys = await inTimetable(database, 'target', (timetable) =>
    timetable.rowsOf('inspect/explain/published_journeys.sql', { ids }),
  );
  return journeys.map(({ id, lineId, codespace, calls, dates }) => ({
    id,
    file: lineFileName(codespace, lineId),
    calls: calls.map(({ stop, time }) => ({ stop, time: clockTime(time).replace(/:00$/, '') })),
    days: dates.length,
    dates: foldDates(dates),
    runsOnDate: date ? dates.includes(date) : undefined,
  }));
}

/**
 * The story of a merge's journey in the workspace of the input that it came from, which knows its calendar and fixes.
 */
async function storyInOwnInput(
  { database, invocation }: OpenWorkspace,
  { id, place }: NamedJourney,
  date?: string,
): Promise<ImportedStory | undefined> {
  const records = await readLedger(invocation.workspace.ledger, (ledger) => ledger?.contents.stages ?? {});
  // In a merge, a journey's place starts with the name of its input.
  const input = factsOf(load, records)?.inputs?.find(({ name }) => place?.startsWith(`${name}: `));
  if (!input) return undefined;
  const isFlights = await database.count('source.merged_dataset where file = $name and is_flights', {
    name: input.name,
  });
  const workspace = new Workspace(resolve(invocation.workspace.folder, input.work));
  if (isFlights || !existsSync(workspace.path(FILES.target))) return undefined;
  const story = await withStores({ ...invocation, workspace }, (stores) =>
    importedStory({ database: stores, invocation, format: formatNamed(input.format) }, id, date),
  );
  return { ...story, journeys: story.journeys.filter((journey) => place === `${input.name}: ${journey.place}`) };
}

/** What became of one journey of the input. For a merge, `fixes` has what fixes did to it in its own input. */
async function follow(
  open: OpenWorkspace,
  named: NamedJourney,
  date?: string,
): Promise<{ journey: InputJourney; fixes: Fixed[] }> {
  const { database, format } = open;
  const { key, calendar, journeyIds, ...asInInput } = named;
  const published = await publishedJourneys(database, journeyIds.slice(0, MOST_RUNS), date);
  const runsOnOtherDatesOnly = published.length > 0 && !published.some(({ runsOnDate }) => runsOnDate);
  const lacksDate = Boolean(date) && (named.reason === 'no_dates' || runsOnOtherDatesOnly);

  // The input's calendar has the dates of the journey's own time zone, which may be later than the timetable's.
  const days = lacksDate ? await daysMovedBack(database, key) : 0;
  const ownDate = date && addDays(date, days);
  const isMerged = format === MERGED_FORMAT;
  const inOwnInput = isMerged ? await storyInOwnInput(open, named, ownDate) : undefined;

  let why: string | undefined;
  if (lacksDate && ownDate)
    why = isMerged
      ? inOwnInput?.journeys[0]?.whyNotOnDate
      : await whyCalendarLacks(database, format, calendar, ownDate);
  if (why && days > 0) why = `in its own time zone that is ${ownDate}, and ${why}`;

  const journey = { ...asInInput, published, runs: journeyIds.length, whyNotOnDate: why };
  return { journey, fixes: inOwnInput?.fixes ?? [] };
}

async function namedLines(database: Database, name: string): Promise<InputLine[]> {
  const lines = await database.rowsOf('inspect/explain/named_lines.sql', { name });
  return lines.map(({ codespace, ...line }) => ({
    ...line,
    file: line.lineId && lineFileName(codespace, line.lineId),
  }));
}

/**
 * The ids by which rows of the source tables refer to a journey. Those of NeTEx use its row number, which is its key.
 */
function sourceIdsOf({ id, key, calendar }: NamedJourney, format: InputFormat): string[] {
  const ids = calendar === null ? [id] : [id, calendar];
  return format.name === 'netex' ? [...ids, String(key)] : ids;
}

export async function importedStory(open: OpenWorkspace, name: string, date?: string): Promise<ImportedStory> {
  const { database, format } = open;
  const named = await database.rowsOf('inspect/explain/named_journeys.sql', { name });
  const shown = named.slice(0, MOST_JOURNEYS);
  const lines = await namedLines(database, name);
  const ids = [name, ...lines.map(({ id }) => id), ...shown.flatMap((journey) => sourceIdsOf(journey, format))];
  const fixes: Fixed[] = await database.rowsOf('inspect/explain/fixes_to_ids.sql', { ids });
  if (named.length + lines.length + fixes.length === 0) {
    const nearest = await database.rowsOf('inspect/explain/nearest_names.sql', { name });
    const names = nearest.map((row) => row.name);
    throw badInput(`The input has no trip, journey or line ${name}.${didYouMean(name, names)}`);
  }
  const journeys: InputJourney[] = [];
  for (const each of shown) {
    const followed = await follow(open, each, date);
    journeys.push(followed.journey);
    fixes.push(...followed.fixes);
  }
  return { name, date, lines, journeys, matches: named.length, fixes };
}
