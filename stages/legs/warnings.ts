// The warnings about a dump whose legs can be published all the same. Their queries are in notes/.
import type { Database } from '../../base/database.js';
import type { RowOf } from '../../base/sql-files.js';
import { counted, listed } from '../../base/wording.js';
import type { Feed } from '../../formats/avinor/fields.js';
import type { Warning } from '../../pipeline/stage.js';
import type { Settings } from '../../settings/definitions.js';
import type { LegsFacts } from './stage.js';

/** The place and fault of the first unreadable row. */
export async function firstUnreadable(database: Database): Promise<string> {
  const { text } = await database.rowOf('stages/legs/notes/first_unreadable.sql');
  return text;
}

/**
 * An airport whose own rows look missing. `row_count` is how many rows from other airports point at it, `is_absent`
 * says that it has no departures at all, and `is_covered` that the feed can be relied on to answer for it.
 */
type Gap = RowOf<'stages/legs/notes/large_gaps.sql'>;

/** What shows that an airport's data is missing, as in "12 arrivals but no departures". */
function signOf({ row_count, is_absent }: Gap, feed: Feed): string {
  // The status feed has a row for each end of a leg, and those two are partners.
  if (feed === 'status') return `${counted(row_count, 'row')} without a partner point at it`;
  return `${counted(row_count, 'arrival')} ${is_absent ? 'but no departures' : 'in a period with no departures'}`;
}

/** The airports whose data looks missing by the evidence of at least `least` rows, each with what shows it. */
export async function gapsIn(database: Database, feed: Feed, least: number): Promise<(Gap & { sign: string })[]> {
  const gaps = await database.rowsOf('stages/legs/notes/large_gaps.sql', { least });
  return gaps.map((gap) => ({ ...gap, sign: signOf(gap, feed) }));
}

async function missingAirports(database: Database, feed: Feed, least: number): Promise<Warning[]> {
  return (await gapsIn(database, feed, least)).flatMap(({ airport, is_absent, is_covered, sign }) => {
    if (is_covered)
      return { kind: 'missing_airport', subject: airport, message: `${airport}'s data looks missing: ${sign}.` };
    // `notCovered` gives the warning for such an airport, with the names of its flights.
    if (feed === 'status' && is_absent) return [];
    return { kind: 'not_covered', subject: airport, message: `The feed does not cover ${airport}: ${sign}.` };
  });
}

async function notCovered(database: Database): Promise<Warning[]> {
  const airports = await database.rowsOf('stages/legs/notes/uncovered_airports.sql');
  return airports.map(({ airport, rows, flights }) => ({
    kind: 'not_covered',
    subject: airport,
    message: `The feed does not cover ${airport}, so ${counted(rows, 'leg')} to and from it cannot be completed: ${listed(flights)}. The setting extraFlights can add them.`,
  }));
}

/** A wrong coordinate makes most of an airport's flights too fast, which would drop it from the timetable. */
async function misplacedAirports(database: Database, least: number): Promise<Warning[]> {
  const airports = await database.rowsOf('stages/legs/notes/misplaced_airports.sql', { least });
  return airports.map(({ airport, lost }) => ({
    kind: 'missing_airport',
    subject: airport,
    message: `Most of ${airport}'s flights (${counted(lost, 'row')}) are dropped as too fast: check its coordinates in the airports table.`,
  }));
}

async function unlistedAirlines(database: Database): Promise<Warning[]> {
  const airlines = await database.rowsOf('stages/legs/notes/unlisted_airlines.sql');
  return airlines.map(({ airline, total }) => ({
    kind: 'unlisted_airline',
    subject: airline,
    message: `${airline} flies domestic scheduled flights (${counted(total, 'row')}) but is not in the airlines table, so they are left out.`,
  }));
}

async function overlaps(database: Database): Promise<Warning[]> {
  const flights = await database.rowsOf('stages/legs/notes/overlapping_flights.sql');
  if (flights.length === 0) return [];
  const subject = listed([...new Set(flights.map(({ flight }) => flight))], 3);
  const message = `A flight is in the air twice at once in ${counted(flights.length, 'case')}, and both legs are kept: ${subject}.`;
  return [{ kind: 'overlapping_legs', subject, message }];
}

async function unreadableRows(database: Database, count = 0): Promise<Warning[]> {
  if (count === 0) return [];
  const subject = await firstUnreadable(database);
  return [
    {
      kind: 'unreadable_rows',
      subject,
      message: `${counted(count, 'row')} could not be read; the first is at ${subject}.`,
    },
  ];
}

/** A query that can only find dropped rows is skipped when no row is dropped for its reason. */
export const legWarnings = async (
  database: Database,
  feed: Feed,
  dropped: LegsFacts['dropped'],
  settings: Settings,
): Promise<Warning[]> => [
  ...(await missingAirports(database, feed, settings.missingAirportRows)),
  ...(dropped.not_covered ? await notCovered(database) : []),
  ...(dropped.too_fast ? await misplacedAirports(database, settings.missingAirportRows) : []),
  ...(dropped.unlisted_airline ? await unlistedAirlines(database) : []),
  ...(await overlaps(database)),
  ...(await unreadableRows(database, dropped.unreadable)),
];
