import { createReadStream, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Database, sqlString } from '../../../base/database.js';
import { refusalIn } from '../../../base/failure.js';
import type { OutputFile } from '../../../base/files/zip-writer.js';
import { readSql } from '../../../base/package.js';
import { nameServices, weeklyCalendars } from '../../../timetable/calendars.js';
import { requireCoordinates } from '../../../timetable/checks.js';
import { stationsOf } from '../../../timetable/listings.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { nameForGtfs } from './ids.js';

/** Each is a query in this folder, with the columns that are left out if no row has a value. */
const FILES = {
  agency: '',
  stops: 'stop_desc stop_url zone_id platform_code wheelchair_boarding',
  routes: 'route_desc route_url',
  trips: 'block_id shape_id wheelchair_accessible bikes_allowed',
  calendar: '',
  calendar_dates: '',
  stop_times: 'shape_dist_traveled',
  frequencies: '',
  shapes: '',
  transfers: 'from_route_id to_route_id from_trip_id to_trip_id',
};

const query = (name: string): string => readSql(`formats/gtfs/write/${name}.sql`);

/** Makes the tables that several of the files read. */
async function prepare(database: Database): Promise<void> {
  await nameServices(database);
  await nameForGtfs(database);
  await database.run(query('macros'));
  for (const table of ['shape_hops', 'trip_details', 'trip_times', 'link_points', 'pattern_calls'])
    await database.run(`create temp table ${table} as ${query(table)}`);
  await database.run(`
    create temp view parent_stations as ${stationsOf("select *, '' as group_id, []::varchar[] as modes from placed_stops where stop_place_id is not null and stop_place_name is not null")};
    create temp table weekly_services as
      select service_id as id, first_trip, weekly.* exclude (id) from (${weeklyCalendars('select id, unnest(dates) as date from services')}) as weekly
      join (select dates_id, service_id, min(trip_number) as first_trip from trip_details group by all) on dates_id = weekly.id`);
}

async function emptyColumns(database: Database, name: string, columns: string[]): Promise<string[]> {
  if (columns.length === 0) return [];
  // The stop times are too many to make twice.
  const rows = name === 'stop_times' ? 'select distance as shape_dist_traveled from pattern_calls' : query(name);
  const counts = await database.row<Record<string, number>>(
    `select ${columns.map((column) => `count(${column}) as ${column}`)} from (${rows}\n)`,
  );
  return columns.filter((column) => counts[column] === 0);
}

/** The files of a GTFS feed. DuckDB writes each to disk, from where it is streamed. */
export async function* files({ database, progress }: Timetable): AsyncGenerator<OutputFile> {
  await requireCoordinates(database, 'GTFS');
  await prepare(database);
  const path = join(database.scratch, 'gtfs.csv');
  for (const [name, optional] of Object.entries(FILES)) {
    progress(`${name}.txt`);
    const empty = await emptyColumns(database, name, optional.match(/\w+/g) ?? []);
    const kept = empty.length > 0 ? `select * exclude (${empty}) from (${query(name)}\n)` : query(name);
    const [rows] = await database
      .texts(`copy (${kept}\n) to ${sqlString(path)} (format csv, header)`)
      .catch((error: unknown) => Promise.reject(refusalIn(error)));
    if (Number(rows) > 0) yield { name: `${name}.txt`, content: createReadStream(path, 'utf8') };
    rmSync(path);
  }
}
