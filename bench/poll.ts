// Polls a synthetic fleet on loopback, and prints the seconds that the last poll took to be recorded, matched and made
// ready for the streams, with each vehicle's delay. Its processor time goes to stderr: node poll.js FOLDER [POLLS]
import { Poller } from '../realtime/poller.js';
import { currentVehicles } from '../realtime/vehicles/current.js';
import { openWatch } from '../realtime/watch.js';
import { syntheticFleet, VEHICLES } from './fleet.js';

const CALLS = 20;
const SECONDS_BETWEEN_POLLS = 30;
const [folder = '', polls = '1'] = process.argv.slice(2);

const { invocation, moveTo } = await syntheticFleet(folder, 1, CALLS);
const recorder = await openWatch(invocation, {});
const poller = new Poller(invocation.given.settings, recorder);
let seconds = 0;
for (let turn = 0; turn < Number(polls); turn++) {
  moveTo(0, turn * SECONDS_BETWEEN_POLLS);
  const started = performance.now();
  const usedBefore = process.cpuUsage();
  const poll = await poller.poll();
  const vehicles = await currentVehicles(await recorder.tracker.follow(Date.now()), recorder.fleet, Date.now());
  seconds = (performance.now() - started) / 1000;
  const { user, system } = process.cpuUsage(usedBefore);
  console.error(`poll ${turn + 1}: ${((user + system) / 1e6).toFixed(2)} s of processor time`);
  if (poll.matched !== VEHICLES) throw new Error(`Not all were matched: ${JSON.stringify(poll)}`);
  const withDelay = vehicles.filter(({ delay }) => delay !== undefined).length;
  if (withDelay !== VEHICLES) throw new Error(`Only ${withDelay} have a delay.`);
}
console.log(seconds);
await poller.stop();
await recorder.close();
