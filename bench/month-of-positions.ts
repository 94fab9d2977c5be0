// Serves a synthetic fleet's positions for a month, and prints the memory each day. There are two polls a day, and the
// clock leaps between them: node --expose-gc month-of-positions.js FOLDER [DAYS]
import Fastify from 'fastify';
import { pino } from 'pino';
import { MINUTE } from '../base/dates.js';
import { Poller } from '../realtime/poller.js';
import { openWatch } from '../realtime/watch.js';
import type { Feed } from '../service/realtime/feeds.js';
import { streamFrom } from '../service/realtime/real-time.js';
import { syntheticFleet, VEHICLES } from './fleet.js';

const CALLS = 3;
const POLLS_AT_SECONDS = [0, 60];
const PATHS = ['/gtfs-rt/vehicle-positions', '/siri/vm', '/map/network.json'];
const [folder = '', days = '30'] = process.argv.slice(2);

const { invocation, moveTo } = await syntheticFleet(folder, Number(days), CALLS);
const recorder = await openWatch(invocation, {});
const poller = new Poller(invocation.given.settings, recorder);
let refresh = async (): Promise<void> => {};
const feed: Feed = {
  now: () => Date.now(),
  health: () => poller.health,
  refreshMs: MINUTE,
  async run(changed: () => Promise<void>): Promise<void> {
    refresh = changed;
  },
  stop: () => poller.stop(),
};
const realTime = await streamFrom(invocation, recorder, feed, pino());
const server = Fastify();
realTime.addRoutes(server);

for (let day = 0; day < Number(days); day++) {
  for (const seconds of POLLS_AT_SECONDS) {
    moveTo(day, seconds);
    const poll = await poller.poll();
    if (poll.matched !== VEHICLES) throw new Error(`Not all were matched: ${JSON.stringify(poll)}`);
    await refresh();
  }
  for (const path of PATHS) if ((await server.inject(path)).statusCode !== 200) throw new Error(`${path} failed.`);
  const { vehicles } = (await server.inject('/map/vehicles.json')).json();
  if (vehicles.length !== VEHICLES) throw new Error(`The map has ${vehicles.length} vehicles.`);
  globalThis.gc?.();
  const { rss, heapUsed } = process.memoryUsage();
  console.log(`day ${day + 1}: ${rss >> 20} MB, of which ${heapUsed >> 20} MB of heap`);
}
await realTime.stop();
