import type { Database } from '../../base/database.js';
import { counted, listed } from '../../base/wording.js';
import type { Feed } from '../../formats/avinor/fields.js';
import type { Warning } from '../../pipeline/stage.js';
import type { Settings } from '../../settings/definitions.js';
import type { LegsFacts } from './stage.js';

/** The place and fault of the first unreadable row. */
export async function firstUnreadable(database: Database): Promise<string> {
  const { text } = await database.row<{ text: string }>(`
    select concat(file, ':', line, ': ', detail) as text
    from target.dropped_rows join source.row_places using (row_id)
    where reason = 'unreadable' order by row_id limit 1`);
  return text;
}

interface Gap {
  airport: string;
  row_count: number;
  is_absent: boolean;
  is_covered: boolean;
}

/** The airports whose data looks missing, each with what shows it. */
export async function gapsIn(database: Database, feed: Feed, least: number): Promise<(Gap & { sign: string })[]> {
  const gaps = await database.rows<Gap>(
    `select airport_gaps.*, is_covered from target.airport_gaps join source.airports on iata = airport
    where row_count >= $least order by row_count desc, airport`,
    { least },
  );
  const signOf = ({ row_count, is_absent }: Gap): string =>
    feed === 'status'
      ? `${counted(row_count, 'row')} without a partner point at it`
      : `${counted(row_count, 'arrival')} ${is_absent ? 'but no departures' : 'in a period with no departures'}`;
  return gaps.map((gap) => ({ ...gap, sign: signOf(gap) }));
}

async function missingAirports(database: Database, feed: Feed, least: number): Promise<Warning[]> {
  return (await gapsIn(database, feed, least)).flatMap(({ airport, is_absent, is_covered, sign }) => {
    if (is_covered)
      return { kind: 'missing_airport', subject: airport, message: `${airport}'s data looks missing: ${sign}.` };
    // Then its flights are named among those that are not covered.
    if (feed === 'status' && is_absent) return [];
    return { kind: 'not_covered', subject: airport, message: `The feed does not cover ${airport}: ${sign}.` };
  });
}

async function notCovered(database: Database): Promise<Warning[]> {
  const airports = await database.rows<{ airport: string; rows: number; flights: string[] }>(`
    select detail as airport, count(*) as rows, list_sort(list(distinct concat(airline, flight_number))) as flights
    from target.dropped_rows join target.listings using (row_id)
    where reason = 'not_covered' group by all order by rows desc, airport`);
  return airports.map(({ airport, rows, flights }) => ({
    kind: 'not_covered',
    subject: airport,
    message: `The feed does not cover ${airport}, so ${counted(rows, 'leg')} to and from it cannot be completed: ${listed(flights)}. The setting extraFlights can add them.`,
  }));
}

/** A wrong coordinate makes most of an airport's flights too fast, which would drop it from the timetable. */
async function misplacedAirports(database: Database, least: number): Promise<Warning[]> {
  const airports = await database.rows<{ airport: string; lost: number }>(
    `select airport, count(*) filter (is_too_fast) as lost
    from (
      select unnest([origin, destination]) as airport, true as is_too_fast
      from target.dropped_rows join target.listings using (row_id) where reason = 'too_fast'
      union all
      select unnest([origin, destination]), false from target.legs
    )
    group by airport having lost >= $least and 2 * lost > count(*) order by lost desc, airport`,
    { least },
  );
  return airports.map(({ airport, lost }) => ({
    kind: 'missing_airport',
    subject: airport,
    message: `Most of ${airport}'s flights (${counted(lost, 'row')}) are dropped as too fast: check its coordinates in the airports table.`,
  }));
}

async function unlistedAirlines(database: Database): Promise<Warning[]> {
  const airlines = await database.rows<{ airline: string; total: number }>(`
    select detail as airline, count(*) as total from target.dropped_rows
    where reason = 'unlisted_airline' group by all order by total desc, airline`);
  return airlines.map(({ airline, total }) => ({
    kind: 'unlisted_airline',
    subject: airline,
    message: `${airline} flies domestic scheduled flights (${counted(total, 'row')}) but is not in the airlines table, so they are left out.`,
  }));
}

async function overlaps(database: Database): Promise<Warning[]> {
  const flights = await database.rows<{ flight: string }>(`
    select concat(airline, flight_number, suffix, ' on ', departs_at::date) as flight
    from target.overlapping_legs join target.legs using (leg_id) order by departs_at, flight`);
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

/** What an engineer would want to know about a dump that can be published all the same. */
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
