import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { listed } from '../../base/batches.js';
import type { Database } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import { requireCoordinates } from '../../timetable/checks.js';

const STOPS = `
  select id, name, code, quay_id, stop_place_name, platform_code, coalesce(departures, 0) as departures, [longitude, latitude] as path
  from stops
  left join (select stop_id as id, sum(dated_journeys) as departures from pattern_stops join routes on routes.id = pattern_id where can_board group by all) using (id)
  order by id`;

async function* features(database: Database): AsyncGenerator<string> {
  let before = '{"type":"FeatureCollection","features":[\n';
  for (const [kind, type, rows] of [
    ['stop', 'Point', STOPS],
    ['route', 'LineString', 'from routes order by id'],
  ] as const)
    for await (const { path, ...properties } of (await listed<{ path: unknown }>(database, { rows, batch: 200 }))()) {
      yield before +
        JSON.stringify({ type: 'Feature', properties: { kind, ...properties }, geometry: { type, coordinates: path } });
      before = ',\n';
    }
  yield '\n]}\n';
}

/** Writes a point for each stop, and a line for each pattern. The database comes from `inTimetable`. */
export async function writeGeoJson(database: Database, path: string): Promise<void> {
  await requireCoordinates(database, 'GeoJSON');
  await database.run(`create temp table routes as ${readSql('timetable/routes.sql')}`);
  await pipeline(features(database), createWriteStream(path));
}
