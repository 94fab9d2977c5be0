// Runs the service for a month against a synthetic Avinor on loopback, and prints its memory each day. The clock leaps
// an hour at each poll, and the timetable is built anew each night: node month-of-serving.js FOLDER
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { addDays, DAY, HOUR, utcDate, utcTime } from '../base/dates.js';
import { packagePath } from '../base/package.js';
import { syntheticDay } from '../formats/avinor/synthetic-day.js';
import { writeLegsAsDump } from '../formats/avinor/synthetic-dump.js';
import { syntheticLegs } from '../formats/avinor/synthetic-flights.js';
import { invocationOf } from '../pipeline/invocation.js';
import { startService } from '../service/service.js';

const [folder = ''] = process.argv.slice(2);
const FROM = '2030-01-01';
const DAYS = 30;
const PORT = 18_089;
const work = join(folder, 'work');
const legs = [...syntheticLegs({ seed: 1, from: FROM, days: DAYS + 14, flights: 400 })];

async function rebuild(date: string): Promise<void> {
  const dump = join(folder, date);
  const first = Date.parse(date) - 2 * DAY;
  const end = Date.parse(date) + 14 * DAY;
  const listed = legs.filter(({ departs }) => departs >= first && departs < end);
  writeLegsAsDump(dump, listed, date);
  const args = ['run', dump, '--to', 'journeys', '--work', work];
  await promisify(execFile)(process.execPath, [packagePath('dist/cli/main.js'), ...args]);
}

let now = Date.parse(FROM);
Date.now = () => now;
let day = syntheticDay(legs, FROM, 1, false);

/** An airport's response now: the latest row of each of its flights of the day. */
function responseOf(airport: string): string {
  const texts = day.polls
    .filter(({ at }) => at <= now)
    .flatMap(({ responses }) => responses.filter((each) => each.airport === airport));
  const rows = texts.flatMap(({ xml }) => [...xml.matchAll(/<flight uniqueID="(\d+)".*?<arr_dep>(.).*?<\/flight>/gs)]);
  const latest = new Map(rows.map(([row, id, side]) => [`${id}${side}`, row]));
  const flights = [...latest.values()].join('');
  return `<airport name="${airport}"><flights lastUpdate="${utcTime(now)}">${flights}</flights></airport>`;
}

/** Reads the streams and a board as a consumer would, and moves the clock on. */
async function nextHour(): Promise<void> {
  for (const path of ['/siri/et', '/gtfs-rt/trip-updates', '/board/OSL'])
    await (await fetch(`http://127.0.0.1:${PORT}${path}`)).arrayBuffer();
  now += HOUR;
  const days = (now - Date.parse(FROM)) / DAY;
  if (!Number.isInteger(days)) return;
  const { rss, heapUsed } = process.memoryUsage();
  console.log(`day ${days}: ${rss >> 20} MB, of which ${heapUsed >> 20} MB of heap`);
  if (days === DAYS) process.exit();
  day = syntheticDay(legs, utcDate(now), days, false);
  await rebuild(addDays(FROM, days));
}

// A new poll has begun when the airport that was asked first is asked again.
let firstAirport = '';
let leap = Promise.resolve();
const avinor = createServer(async (request, response) => {
  const airport = new URL(request.url ?? '', 'http://127.0.0.1').searchParams.get('airport') ?? '';
  if (airport === firstAirport) leap = nextHour();
  firstAirport ||= airport;
  await leap;
  response.end(responseOf(airport));
}).listen(0, '127.0.0.1');
await once(avinor, 'listening');

await rebuild(FROM);
const settings = {
  'watch.avinorUrl': `http://127.0.0.1:${(avinor.address() as AddressInfo).port}`,
  'watch.interval': '100ms',
  'fetch.interval': '0ms',
  'serve.port': PORT,
  'serve.cron': '-',
};
const { workspace, given } = await invocationOf({ work, settings });
await startService(workspace, given, { realtime: true });
