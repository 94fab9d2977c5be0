import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Database } from '../../base/database.js';
import { addDays, clockTime, foldDates } from '../../base/dates.js';
import { badInput } from '../../base/failure.js';
import { readSql } from '../../base/package.js';
import { listed, nearMatches } from '../../base/wording.js';
import { formatNamed, type InputFormat, MERGED_FORMAT } from '../../formats/formats.js';
import { lineFileName } from '../../formats/netex/write/file-names.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { readLedger } from '../../pipeline/ledger.js';
import { factsOf } from '../../pipeline/stage.js';
import { withStores } from '../../pipeline/stores.js';
import { FILES, Workspace } from '../../pipeline/workspace.js';
import { load } from '../../stages/load/stage.js';
import { inTimetable } from '../../timetable/timetable.js';
import { staleness } from '../freshness.js';

export interface Fixed {
  fix: string;
  table: string;
  change: string;
}

export interface PublishedJourney {
  id: string;
  file: string;
  calls: { stop: string; time: string }[];
  days: number;
  dates: string[];
  /** Set if a date was asked for. */
  runsOnDate?: boolean;
}

/** A trip or journey as the input has it. */
export interface InputJourney {
  id: string;
  place: string | null;
  line: string | null;
  reason: string | null;
  detail: string | null;
  /** Several, if it has headways or its time zone splits it; of many, the first. */
  published: PublishedJourney[];
  runs: number;
  /** Why it does not run on the date that was asked for. */
  whyNotOnDate?: string;
}

export interface InputLine {
  id: string;
  name: string | null;
  place: string | null;
  /** Null, as the file is, if none of its journeys is kept. */
  lineId: string | null;
  file: string | null;
  journeys: number;
  leftOut: { reason: string; total: number; example: string }[];
}

export interface ImportedStory {
  name: string;
  date?: string;
  lines: InputLine[];
  /** The first of those that go by the name. */
  journeys: InputJourney[];
  matches: number;
  fixes: Fixed[];
  stale?: string;
}

const MOST_JOURNEYS = 20;
const MOST_RUNS = 3;

type Named = Omit<InputJourney, 'published' | 'runs'> & { key: number; calendar: string; journeyIds: string[] };

interface Stored {
  id: string;
  lineId: string;
  codespace: string;
  calls: { stop: string; time: number }[];
  dates: string[];
}

/** The changes to rows that have one of the ids in `$ids`. */
const FIXES = `
  select fix, table_name as "table", change from target.source_fixes
  where list_has_any(json_extract_string(fields, ['trip_id', 'route_id', 'service_id', 'id', 'journey_id', 'journey_row_id']), $ids::json::varchar[])
  order by position, rowid limit 50`;

const NAMES = `
  select distinct name from (
    select unnest([coalesce(gtfs ->> 'trip_id', source_id, id), public_code]) as name from target.imported_journeys
    union all select unnest([coalesce(source_id, id), public_code]) from target.imported_lines
  ) where name is not null order by levenshtein(lower(name), lower($name)), name limit 50`;

const hasTable = async (database: Database, name: string): Promise<boolean> =>
  (await database.count(`duckdb_tables where database_name = 'target' and table_name = '${name}'`)) > 0;

async function whyNot(
  database: Database,
  format: InputFormat,
  calendar: string,
  date: string,
): Promise<string | undefined> {
  // A store from an earlier release has not been imported with these.
  const isKnown = await hasTable(database, format.name === 'gtfs' ? 'flawed_trips' : 'netex_calendars');
  if (!isKnown || (await database.count("target.source_fixes where table_name not like '%times'")) > 0)
    return undefined;
  return (await database.texts(readSql(`inspect/explain/no_date.${format.name}.sql`), { calendar, date }))[0];
}

/** How many days earlier a journey is in the timetable than in its own time zone. */
const DAYS_BACK = `
  select coalesce(max(days_back), 0) as days from target.shifted_dates
  where shifted_id in (select calendar_id from target.kept_journeys where journey_key = $key::bigint)`;

/** The same journey as its own input of a merge has it. */
async function inInput(
  invocation: Invocation,
  { id, place }: Pick<InputJourney, 'id' | 'place'>,
  date?: string,
): Promise<ImportedStory | undefined> {
  const { inputs = [] } = await readLedger(
    invocation.workspace.ledger,
    (ledger) => factsOf(load, ledger?.contents.stages ?? {}) ?? { inputs: [] },
  );
  const input = inputs.find(({ name, format }) => place?.startsWith(`${name}: `) && format !== 'avinor');
  const workspace = input && new Workspace(resolve(invocation.workspace.folder, input.work));
  if (!workspace || !existsSync(workspace.path(FILES.target))) return undefined;
  const format = formatNamed(input.format);
  const story = await withStores({ ...invocation, workspace }, (database) =>
    storyIn(database, invocation, format, id, date),
  );
  return { ...story, journeys: story.journeys.filter((journey) => place === `${input.name}: ${journey.place}`) };
}

async function followed(
  database: Database,
  invocation: Invocation,
  format: InputFormat,
  { key, calendar, journeyIds, ...journey }: Named,
  date?: string,
): Promise<InputJourney & { fixes: Fixed[] }> {
  const stored = await inTimetable(database, 'target', (timetable) =>
    timetable.rows<Stored>(readSql('inspect/explain/published_journeys.sql'), {
      ids: JSON.stringify(journeyIds.slice(0, MOST_RUNS)),
    }),
  );
  const published = stored.map(({ id, lineId, codespace, calls, dates }) => ({
    id,
    file: lineFileName(codespace, lineId),
    calls: calls.map(({ stop, time }) => ({ stop, time: clockTime(time).replace(/:00$/, '') })),
    days: dates.length,
    dates: foldDates(dates),
    runsOnDate: date ? dates.includes(date) : undefined,
  }));
  const isOff =
    date &&
    (journey.reason === 'no_dates' || (published.length > 0 && !published.some(({ runsOnDate }) => runsOnDate)));
  const { days } =
    isOff && (await hasTable(database, 'shifted_dates'))
      ? await database.row<{ days: number }>(DAYS_BACK, { key })
      : { days: 0 };
  const ownDate = date && addDays(date, days);
  const own = format === MERGED_FORMAT ? await inInput(invocation, journey, ownDate) : undefined;
  const why =
    !isOff || !ownDate
      ? undefined
      : format === MERGED_FORMAT
        ? own?.journeys[0]?.whyNotOnDate
        : await whyNot(database, format, calendar, ownDate);
  return {
    ...journey,
    published,
    runs: journeyIds.length,
    whyNotOnDate: why && days > 0 ? `in its own time zone that is ${ownDate}, and ${why}` : why,
    fixes: own?.fixes ?? [],
  };
}

async function storyIn(
  database: Database,
  invocation: Invocation,
  format: InputFormat,
  name: string,
  date?: string,
): Promise<ImportedStory> {
  const named = await database.rows<Named>(readSql('inspect/explain/named_journeys.sql'), { name });
  const lines = await database.rows<InputLine & { codespace: string }>(readSql('inspect/explain/named_lines.sql'), {
    name,
  });
  const shown = named.slice(0, MOST_JOURNEYS);
  const ids = [
    name,
    ...lines.map(({ id }) => id),
    ...shown.flatMap(({ id, key, calendar }) => [id, calendar, ...(format.name === 'netex' ? [String(key)] : [])]),
  ];
  const fixes = await database.rows<Fixed>(FIXES, { ids: JSON.stringify(ids) });
  if (named.length + lines.length + fixes.length === 0) {
    const near = nearMatches(name, await database.texts(NAMES, { name })).slice(0, 5);
    throw badInput(
      `The input has no trip, journey or line ${name}.${near.length > 0 ? ` Did you mean ${listed(near)}?` : ''}`,
    );
  }
  const journeys: InputJourney[] = [];
  for (const each of shown) {
    const { fixes: more, ...journey } = await followed(database, invocation, format, each, date);
    journeys.push(journey);
    fixes.push(...more);
  }
  return {
    name,
    date,
    lines: lines.map(({ codespace, ...line }) => ({
      ...line,
      file: line.lineId && lineFileName(codespace, line.lineId),
    })),
    journeys,
    matches: named.length,
    fixes,
  };
}

/** What became of the trips, journeys and lines of GTFS, NeTEx or a merge that go by a name. */
export async function importedIn(
  invocation: Invocation,
  format: InputFormat,
  name: string,
  date?: string,
): Promise<ImportedStory> {
  const stale = await staleness(invocation);
  const story = await withStores(invocation, async (database) => {
    if (!(await hasTable(database, 'kept_journeys')))
      throw badInput(
        `${invocation.workspace.folder} has no timetable yet.\nMake it with: ${stale?.command ?? 'rutefly run'}`,
      );
    return storyIn(database, invocation, format, name, date);
  });
  return { ...story, stale: stale?.message };
}
