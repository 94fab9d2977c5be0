// Records some hours of a synthetic fleet of 5,000 buses, a response each minute, and prints what the polls cost. Each
// poll is also saved, as it is when they come a minute apart: node hours-of-positions.js FOLDER [MINUTES]
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import bindings from 'gtfs-realtime-bindings';
import { clockTime } from '../base/dates.js';
import { packagePath } from '../base/package.js';
import { readRealTime } from '../formats/live/read.js';
import { invocationOf } from '../pipeline/invocation.js';
import { openWatch } from '../realtime/watch.js';

const [folder = '', minutes = '241'] = process.argv.slice(2);
const VEHICLES = 5000;
const ROUTES = 250;
const CALLS = 30;
const POINTS_PER_LINK = 10;
const SECONDS_PER_LINK = 80;
const SECONDS_PER_TRIP = 2700;
const DAY_START = Date.parse('2026-01-12') / 1000;

const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);
const LAPS = Math.ceil((60 * Number(minutes)) / SECONDS_PER_TRIP) + 1;
const startOf = (vehicle: number, lap: number): number => ((vehicle * 131) % SECONDS_PER_TRIP) + lap * SECONDS_PER_TRIP;
const trips = upTo(VEHICLES).flatMap((vehicle) => upTo(LAPS).map((lap) => ({ vehicle, lap, route: vehicle % ROUTES })));

/** A route winds to the north. `links` counts from its first stop. */
const pointOn = (route: number, links: number): [number, number] => [
  60 + links / 200,
  10 + route / 100 + Math.sin(3 * links) / 1000,
];

const timetable = (): Record<string, string[]> => ({
  agency: ['agency_id,agency_name,agency_url,agency_timezone', 'BUS,Synthetic,https://example.org,UTC'],
  stops: [
    'stop_id,stop_name,stop_lat,stop_lon',
    ...upTo(ROUTES).flatMap((route) => upTo(CALLS).map((stop) => `${route}-${stop},${stop},${pointOn(route, stop)}`)),
  ],
  shapes: [
    'shape_id,shape_pt_sequence,shape_pt_lat,shape_pt_lon',
    ...upTo(ROUTES).flatMap((route) =>
      upTo((CALLS - 1) * POINTS_PER_LINK + 1).map((at) => `${route},${at},${pointOn(route, at / POINTS_PER_LINK)}`),
    ),
  ],
  routes: ['route_id,route_short_name,route_type', ...upTo(ROUTES).map((route) => `${route},${route},3`)],
  trips: [
    'route_id,service_id,trip_id,shape_id',
    ...trips.map(({ vehicle, lap, route }) => `${route},day,${vehicle}-${lap},${route}`),
  ],
  calendar_dates: ['service_id,date,exception_type', 'day,20260112,1'],
  stop_times: [
    'trip_id,arrival_time,departure_time,stop_id,stop_sequence',
    ...trips.flatMap(({ vehicle, lap, route }) =>
      upTo(CALLS).map((stop) => {
        const time = clockTime(startOf(vehicle, lap) + stop * SECONDS_PER_LINK);
        return `${vehicle}-${lap},${time},${time},${route}-${stop},${stop}`;
      }),
    ),
  ],
});

/** Each bus is two minutes late. `now` is in seconds from the start of the day. */
function responseAt(now: number): Buffer {
  const timestamp = DAY_START + now;
  const entity = upTo(VEHICLES).map((vehicle) => {
    const lap = Math.floor((now - startOf(vehicle, 0)) / SECONDS_PER_TRIP);
    const links = Math.min(CALLS - 1, Math.max(0, (now - startOf(vehicle, lap) - 120) / SECONDS_PER_LINK));
    const [latitude, longitude] = pointOn(vehicle % ROUTES, links);
    const id = `${vehicle}`;
    const trip = { tripId: `${vehicle}-${lap}`, startDate: '20260112' };
    return { id, vehicle: { vehicle: { id }, trip, timestamp, position: { latitude, longitude } } };
  });
  const header = { gtfsRealtimeVersion: '2.0', timestamp };
  return Buffer.from(bindings.transit_realtime.FeedMessage.encode({ header, entity }).finish());
}

const input = join(folder, 'feed');
const work = join(folder, 'work');
mkdirSync(input, { recursive: true });
for (const [name, lines] of Object.entries(timetable())) writeFileSync(join(input, `${name}.txt`), lines.join('\n'));
// The import has a process of its own, as it has beside `watch` or `serve`, so that its memory is not counted here.
execFileSync(process.execPath, [packagePath('dist/cli/main.js'), 'run', input, '--to', 'import', '--work', work]);

const recorder = await openWatch(await invocationOf({ work }), { replay: input });
let costs: number[] = [];
for (const minute of upTo(Number(minutes))) {
  const now = SECONDS_PER_TRIP + 60 * minute;
  const bytes = responseAt(now);
  const before = process.cpuUsage();
  const response = await readRealTime(bytes, { timeZone: 'UTC' });
  const { matched } = await recorder.append([{ ...response, at: 1000 * (DAY_START + now), feed: '1' }], () => ({}));
  await recorder.tracker.save();
  const { user, system } = process.cpuUsage(before);
  if (matched !== VEHICLES) throw new Error(`Only ${matched} were matched.`);
  costs.push((user + system) / 1e6);
  if (minute % 30 !== 0 && minute + 1 < Number(minutes)) continue;
  costs.sort((a, b) => a - b);
  const cost = `median ${costs[costs.length >> 1]?.toFixed(2)} s of processor time, most ${costs.at(-1)?.toFixed(2)} s`;
  console.log(`to poll ${minute + 1}: ${cost}, ${process.memoryUsage.rss() >> 20} MB`);
  costs = [];
}
await recorder.close();
