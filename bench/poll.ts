// Polls a synthetic fleet on loopback, and prints the seconds that the last poll took to be recorded and matched:
// node poll.js FOLDER [POLLS]
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import bindings from 'gtfs-realtime-bindings';
import { clockTime, utcDate } from '../base/dates.js';
import { Workspace } from '../pipeline/workspace.js';
import { Poller } from '../realtime/poller.js';
import { openWatch } from '../realtime/watch.js';
import { loadSettings } from '../settings/load.js';
import { build } from '../stages/build.js';

const VEHICLES = 5000;
const CALLS = 20;
const [folder = '', polls = '1'] = process.argv.slice(2);
const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);
const today = utcDate(Date.now()).replaceAll('-', '');

const FEED = {
  agency: ['agency_id,agency_name,agency_url,agency_timezone', 'BUS,Synthetic,https://example.org,UTC'],
  stops: [
    'stop_id,stop_name,stop_lat,stop_lon',
    ...upTo(CALLS).map((stop) => `${stop},Stop ${stop},${60 + stop / 200},10`),
  ],
  routes: ['route_id,route_short_name,route_type', ...upTo(100).map((route) => `${route},${route},3`)],
  trips: ['route_id,service_id,trip_id', ...upTo(VEHICLES).map((trip) => `${trip % 100},day,${trip}`)],
  calendar_dates: ['service_id,date,exception_type', `day,${today},1`],
  stop_times: [
    'trip_id,arrival_time,departure_time,stop_id,stop_sequence',
    ...upTo(VEHICLES).flatMap((trip) =>
      upTo(CALLS).map((stop) => {
        const time = clockTime(trip * 15 + stop * 120);
        return `${trip},${time},${time},${stop},${stop}`;
      }),
    ),
  ],
};
mkdirSync(join(folder, 'feed'), { recursive: true });
for (const [name, lines] of Object.entries(FEED)) writeFileSync(join(folder, 'feed', `${name}.txt`), lines.join('\n'));

const positions = (turn: number): Uint8Array =>
  bindings.transit_realtime.FeedMessage.encode({
    header: { gtfsRealtimeVersion: '2.0', timestamp: Math.floor(Date.now() / 1000) },
    entity: upTo(VEHICLES).map((id) => ({
      id: `${id}`,
      vehicle: {
        vehicle: { id: `${id}` },
        trip: { tripId: `${id}`, startDate: today },
        stopId: `${turn % CALLS}`,
        position: { latitude: 60 + turn / 1000, longitude: 10 },
      },
    })),
  }).finish();

let body = positions(0);
const server = createServer((_, response) => response.end(body)).listen(0, '127.0.0.1');
// On a busy machine the server would close the idle connection just as the next poll uses it.
server.keepAliveTimeout = 0;
await once(server, 'listening');
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const given = await loadSettings({ flags: [{ name: 'watch.urls', value: url, place: 'the benchmark' }] });
const workspace = new Workspace(join(folder, 'work'));
const { failure } = await build({ workspace, given, dump: join(folder, 'feed'), to: 'import' });
if (failure) throw failure;

const recorder = await openWatch({ workspace, given }, {});
const poller = new Poller(given.settings, recorder);
let seconds = 0;
for (const turn of upTo(Number(polls))) {
  body = positions(turn);
  const started = performance.now();
  const poll = await poller.poll();
  seconds = (performance.now() - started) / 1000;
  if (poll.matched !== VEHICLES) throw new Error(`Not all were matched: ${JSON.stringify(poll)}`);
}
console.log(seconds);
await poller.stop();
await recorder.close();
server.close();
