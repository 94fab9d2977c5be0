// Records a month of synthetic trip updates for a GTFS feed, and times punctuality over it: node month-of-trips.js FEED WORK FIRST_DATE
import bindings from 'gtfs-realtime-bindings';
import { addDays, MINUTE } from '../base/dates.js';
import { groupBy } from '../base/grouping.js';
import { seededRandom } from '../formats/avinor/synthetic-flights.js';
import { query, run } from '../index.js';
import { invocationOf } from '../pipeline/invocation.js';
import { replay, type SavedResponse } from '../realtime/replay.js';
import { openWatch } from '../realtime/watch.js';
import { measure } from './measure.js';

const [input = '', work = '', from = ''] = process.argv.slice(2);
const [DAYS, POLL_EVERY] = [30, 6 * MINUTE];

interface Stop {
  trip: string;
  sequence: number;
  at: number;
}

const stopsOn = (date: string): Promise<Stop[]> =>
  query({
    work,
    sql: `
      select source_id as trip, source_sequence as sequence, epoch_ms(timezone(time_zone, date + interval 12 hour)) + 1000 * (coalesce(departure, arrival) - 43200) as "at"
      from dated_journeys join passing_times using (journey_id) join journeys on id = journey_id, dataset where date = '${date}' order by trip, position`,
  });

/** Each response has the delay of each trip that is under way, at each stop that it has not left. */
function responseAt(now: number, trips: { date: string; stops: Stop[] }[]): SavedResponse {
  async function read(): Promise<Buffer> {
    const random = seededRandom(now / POLL_EVERY);
    const entity = trips.flatMap(({ date, stops }) => {
      const delay = Math.floor(400 * random() ** 3);
      const ahead =
        (stops[0]?.at ?? 0) <= now + 2 * POLL_EVERY ? stops.filter(({ at }) => at + 1000 * delay > now) : [];
      const trip = { tripId: stops[0]?.trip, startDate: date.replaceAll('-', '') };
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
const recorder = await openWatch(await invocationOf({ work }), { replay: input });
let [rows, seconds, trips] = [0, 0, [] as { date: string; stops: Stop[] }[]];
for (let day = 0; day < DAYS; day++) {
  const date = addDays(from, day);
  const fresh = [...groupBy(await stopsOn(date), ({ trip }) => trip).values()].map((stops) => ({ date, stops }));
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
  console.log(
    `punctuality --dates ${dates}: ${result.seconds.toFixed(2)} s, ${result.megabytes.toFixed(0)} MB, ${JSON.stringify(JSON.parse(result.stdout).all)}`,
  );
}
