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
import { routeTypeOf } from '../route-types.js';

/** Each is a query in this folder. */
const FILES = ['agency', 'stops', 'routes', 'trips', 'calendar', 'calendar_dates', 'stop_times'];

const query = (name: string): string => readSql(`formats/gtfs/write/${name}.sql`);

/** Makes the tables that several of the files read. */
async function prepare(database: Database): Promise<void> {
  await nameServices(database);
  const modes = await database.rows<{ mode: string; submode: string | null }>(
    'select distinct mode, submode from lines',
  );
  const types = JSON.stringify(modes.map((each) => ({ ...each, route_type: routeTypeOf(each.mode, each.submode) })));
  await database.run(`
    create temp table route_types as select unnest(${sqlString(types)}::json::struct(mode varchar, submode varchar, route_type integer)[], recursive := true);
    create temp table stop_ids as ${query('stop_ids')};
    create temp table trip_order as select row_number() over (order by line_id, id) as trip_number, id as journey_id, pattern_id from line_journeys;
    create temp table trip_times as ${query('trip_times')};
    create temp view parent_stations as ${stationsOf("select *, '' as group_id, []::varchar[] as modes from placed_stops where stop_place_id is not null and stop_place_name is not null")};
    create temp table weekly_services as
      from (${weeklyCalendars('select id, unnest(dates) as date from services')})
      join (select service_id as id, min(trip_number) as first_trip from journey_services join trip_order using (journey_id) group by all) using (id)`);
}

/** The files of a GTFS feed. DuckDB writes each to disk, from where it is streamed. */
export async function* files({ database, progress }: Timetable): AsyncGenerator<OutputFile> {
  await requireCoordinates(database, 'GTFS');
  await prepare(database);
  const path = join(database.scratch, 'gtfs.csv');
  for (const name of FILES) {
    progress(`${name}.txt`);
    const [rows] = await database
      .texts(`copy (${query(name)}\n) to ${sqlString(path)} (format csv, header)`)
      .catch((error: unknown) => Promise.reject(refusalIn(error)));
    if (Number(rows) > 0) yield { name: `${name}.txt`, content: createReadStream(path, 'utf8') };
    rmSync(path);
  }
}
