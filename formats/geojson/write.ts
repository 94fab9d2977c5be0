// Writes a timetable as GeoJSON, for maps. Each layer's query gives a `path`, which is the feature's coordinates.
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { listed } from '../../base/batches.js';
import type { Database } from '../../base/database.js';
import { requireCoordinates } from '../../timetable/checks.js';

/** A route may have thousands of points. */
const FEATURES_PER_BATCH = 200;

const LAYERS = [
  { kind: 'stop', type: 'Point', rows: 'formats/geojson/stops.sql' },
  { kind: 'route', type: 'LineString', rows: 'formats/geojson/routes.sql' },
] as const;

/** The text of the file, with a feature to a line. */
async function* featureCollection(database: Database): AsyncGenerator<string> {
  yield '{"type":"FeatureCollection","features":[\n';
  let separator = '';
  for (const { kind, type, rows } of LAYERS) {
    for await (const { path, ...properties } of await listed(database, { rows, batch: FEATURES_PER_BATCH })) {
      const feature = { type: 'Feature', properties: { kind, ...properties }, geometry: { type, coordinates: path } };
      yield separator + JSON.stringify(feature);
      separator = ',\n';
    }
  }
  yield '\n]}\n';
}

/** Writes a point for each stop, and a line for each pattern. The database comes from `inTimetable`. */
export async function writeGeoJson(database: Database, path: string): Promise<void> {
  await requireCoordinates(database, 'GeoJSON');
  await database.fillTemporary('timetable/routes.sql');
  await pipeline(featureCollection(database), createWriteStream(path));
}
