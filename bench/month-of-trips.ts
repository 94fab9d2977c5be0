// Records a month of synthetic trip updates for a GTFS feed, and times punctuality over it:
// node month-of-trips.js FEED WORK FIRST_DATE
import bindings from 'gtfs-realtime-bindings';
import { addDays, MINUTE } from '../base/dates.js';
import { groupBy } from '../base/grouping.js';
import type { RowOf } from '../base/sql-files.js';
import { seededRandom } from '../formats/avinor/synthetic-flights.js';
import { run } from '../index.js';
import { invocationOf } from '../pipeline/invocation.js';
import { withStores } from '../pipeline/stores.js';
import { replay, type SavedResponse } from '../realtime/replay.js';
import { openWatch } from '../realtime/watch.js';
import { measure } from './measure.js';

const [input = '', work = '', from = ''] = process.argv.slice(2);
const DAYS = 30;
const POLL_EVERY = 6 * MINUTE;

interface Trip {
  date: string;
  calls: RowOf<'bench/calls_of_day.sql'>[];
}

/** Each response has the delay of each trip that is under way, at each stop that it has not left. */
function responseAt(now: number, trips: Trip[]): SavedResponse {
  async function read(): Promise<Buffer> {
    const random = seededRandom(now / POLL_EVERY);
    const entity = trips.flatMap(({ date, calls }) => {
      const delay = Math.floor(400 * random() ** 3);
      const startsSoon = (calls[0]?.at ?? 0) <= now + 2 * POLL_EVERY;
      const ahead = startsSoon ? calls.filter(({ at }) => at + 1000 * delay > now) : [];
      const trip = { tripId: calls[0]?.trip, startDate: date.replaceAll('-', '') };
      const stopTimeUpdate = ahead.map(({ sequence }) => ({
        stopSequence: sequence,
        arrival: { delay },
        departure: { delay },
      }));
      return ahead.length > 0 ? { id: `${trip.tripId} ${date}`, tripUpdate: { trip, stopTimeUpdate } } : [];
    });
    const header = { gtfsRealtimeVersion: '2.0', timestamp: now / 1000 };
    return Buffer.from(bindings.transit_realtime.FeedMessage.encode({ header, entity }).finish());
  }
  return { name: 'trip-updates.pb', read };
}

await run({ input, work, to: 'import' });
const invocation = await invocationOf({ work });
const recorder = await openWatch(invocation, { replay: input });
let rows = 0;
let seconds = 0;
let trips: Trip[] = [];
for (let day = 0; day < DAYS; day++) {
  const date = addDays(from, day);
  const ofDay = await withStores(invocation, (database) => database.rowsOf('bench/calls_of_day.sql', { date }));
  const fresh = [...groupBy(ofDay, ({ trip }) => trip).values()].map((calls) => ({ date, calls }));
  // Yesterday's trips may run past midnight.
  trips = [...trips.filter((trip) => trip.date === addDays(date, -1)), ...fresh];
  const polls = Array.from({ length: (24 * 60 * MINUTE) / POLL_EVERY }, (_, poll) =>
    responseAt(Date.parse(date) + poll * POLL_EVERY, trips),
  );
  const started = performance.now();
  rows += (await replay(polls, recorder)).changes;
  seconds += (performance.now() - started) / 1000;
}
await recorder.close();
console.log(`${rows} rows recorded in ${seconds.toFixed(0)} s, with ${process.resourceUsage().maxRSS >> 10} MB`);
for (const dates of [`${from}..`, addDays(from, DAYS / 2)]) {
  const result = measure(work, 'cli/main.js', ['punctuality', '--work', work, '--dates', dates, '--json']);
  const cost = `${result.seconds.toFixed(2)} s, ${result.megabytes.toFixed(0)} MB`;
  console.log(`punctuality --dates ${dates}: ${cost}, ${JSON.stringify(JSON.parse(result.stdout).all)}`);
}
