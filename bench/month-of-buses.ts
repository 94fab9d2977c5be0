// Records a month of synthetic positions for a GTFS feed, prints the recorder's memory as it goes, and times punctuality:
// node --expose-gc month-of-buses.js FEED WORK FIRST_DATE
import { addDays } from '../base/dates.js';
import { run } from '../index.js';
import { invocationOf } from '../pipeline/invocation.js';
import { replay } from '../realtime/replay.js';
import { openWatch } from '../realtime/watch.js';
import { drivesOn } from './accuracy.js';
import { measure } from './measure.js';
import { responsesOf } from './synthetic-buses.js';

const [input = '', work = '', from = ''] = process.argv.slice(2);
const DAYS = 30;

await run({ input, work, to: 'import' });
const recorder = await openWatch(await invocationOf({ work }), { replay: input });
let rows = 0;
let seconds = 0;

/** The day's buses are let go when this returns, so that they do not count as the recorder's memory. */
async function recordDay(day: number): Promise<void> {
  const responses = responsesOf(await drivesOn(work, addDays(from, day - 1), day));
  const before = process.cpuUsage();
  rows += (await replay(responses, recorder)).changes;
  const { user, system } = process.cpuUsage(before);
  seconds += (user + system) / 1e6;
}

for (let day = 1; day <= DAYS; day++) {
  await recordDay(day);
  gc?.();
  const { heapUsed, rss } = process.memoryUsage();
  console.log(`day ${day}: ${rows} rows in ${seconds.toFixed(0)} s, heap ${heapUsed >> 20} MB, ${rss >> 20} MB in all`);
}
await recorder.close();
for (const dates of [`${from}..`, addDays(from, DAYS / 2)]) {
  const result = measure(work, 'cli/main.js', ['punctuality', '--work', work, '--dates', dates, '--json']);
  const cost = `${result.seconds.toFixed(2)} s, ${result.megabytes.toFixed(0)} MB`;
  console.log(`punctuality --dates ${dates}: ${cost}, ${JSON.stringify(JSON.parse(result.stdout).all)}`);
}
