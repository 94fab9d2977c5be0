// @module-tag slow
// A timetable in which nearly every journey has a long pattern of its own.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportTimetable, query, run } from '../../index.js';
import { folderOf } from '../support/files.js';

const PATTERNS = 8000;
const CALLS = 20;

const rows = (header, count, rowOf) => [header, ...Array.from({ length: count }, (_, at) => rowOf(at))].join('\n');

const FEED = {
  'agency.txt': 'agency_id,agency_name,agency_url,agency_timezone\nA,A,https://example.org,Europe/Oslo',
  'calendar_dates.txt': 'service_id,date,exception_type\nS,20300101,1',
  'routes.txt': 'route_id,agency_id,route_short_name,route_type\nR,A,1,3',
  'stops.txt': rows(
    'stop_id,stop_name,stop_lat,stop_lon',
    PATTERNS + CALLS,
    (at) => `${at},${at},${59 + at / 1000},10`,
  ),
  'trips.txt': rows('route_id,service_id,trip_id', PATTERNS, (at) => `R,S,${at}`),
  'stop_times.txt': rows('trip_id,arrival_time,departure_time,stop_id,stop_sequence', PATTERNS * CALLS, (at) => {
    const [trip, call] = [Math.floor(at / CALLS), at % CALLS];
    return `${trip},10:${10 + call}:00,10:${10 + call}:00,${trip + call},${call}`;
  }),
};

test('it is imported and drawn within a small memory limit, with the calls of each pattern in order', async () => {
  const options = { work: folderOf(), settings: { memoryLimit: '150MB' } };
  await run({ ...options, input: folderOf(FEED), to: 'import' });
  expect(await query({ ...options, sql: 'select count(*)::integer as total from patterns' })).toEqual([
    { total: PATTERNS },
  ]);
  const out = join(folderOf(), 'map.geojson');
  await exportTimetable({ ...options, format: 'geojson', out });
  const lines = JSON.parse(readFileSync(out, 'utf8')).features.filter(({ geometry }) => geometry.type === 'LineString');
  const goesNorth = ({ geometry: { coordinates } }) =>
    coordinates.length === CALLS && coordinates.every(([, north], at) => at === 0 || north > coordinates[at - 1][1]);
  expect(lines.filter(goesNorth)).toHaveLength(PATTERNS);
}, 120_000);
