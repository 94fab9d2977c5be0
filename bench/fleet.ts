// A synthetic fleet of 5,000 buses that are all under way at once, with its timetable and a feed of its positions.
// It replaces `Date.now`, so that a benchmark can set the clock.
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import bindings from 'gtfs-realtime-bindings';
import { addDays, clockTime, utcDate } from '../base/dates.js';
import type { Invocation } from '../pipeline/invocation.js';
import { Workspace } from '../pipeline/workspace.js';
import { loadSettings } from '../settings/load.js';
import { build } from '../stages/build.js';

export const VEHICLES = 5000;

const FIRST_DATE = '2030-01-01';
const LINES = 100;
/** Every trip starts at noon, and takes 38 minutes to go a tenth of a degree north. */
const START_SECONDS = 12 * 3600;
const TRIP_SECONDS = 38 * 60;

const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);
const compact = (date: string): string => date.replaceAll('-', '');
const latitudeAt = (share: number): number => 60 + share / 10;
const longitudeOf = (trip: number): number => 10 + (trip % LINES) / 100;

function timetableOf(days: number, calls: number): Record<string, string[]> {
  const shareAt = (call: number): number => call / (calls - 1);
  const stopsOf = (line: number): string[] =>
    upTo(calls).map((call) => `${line}-${call},Stop ${call},${latitudeAt(shareAt(call))},${longitudeOf(line)}`);
  const callsOf = (trip: number): string[] =>
    upTo(calls).map((call) => {
      const time = clockTime(START_SECONDS + shareAt(call) * TRIP_SECONDS);
      return `${trip},${time},${time},${trip % LINES}-${call},${call}`;
    });
  return {
    agency: ['agency_id,agency_name,agency_url,agency_timezone', 'BUS,Synthetic,https://example.org,UTC'],
    stops: ['stop_id,stop_name,stop_lat,stop_lon', ...upTo(LINES).flatMap(stopsOf)],
    routes: ['route_id,route_short_name,route_type', ...upTo(LINES).map((line) => `${line},${line},3`)],
    trips: ['route_id,service_id,trip_id', ...upTo(VEHICLES).map((trip) => `${trip % LINES},day,${trip}`)],
    calendar_dates: [
      'service_id,date,exception_type',
      ...upTo(days).map((day) => `day,${compact(addDays(FIRST_DATE, day))},1`),
    ],
    stop_times: ['trip_id,arrival_time,departure_time,stop_id,stop_sequence', ...upTo(VEHICLES).flatMap(callsOf)],
  };
}

/** Each bus is up to five minutes late. It has a new id each day, so that whatever is kept of old ones adds up. */
function positionsAt(now: number, calls: number): Uint8Array {
  const date = utcDate(now);
  const timestamp = now / 1000;
  const sinceStart = timestamp - Date.parse(date) / 1000 - START_SECONDS;
  const entity = upTo(VEHICLES).map((trip) => {
    const share = (sinceStart - (trip % 300)) / TRIP_SECONDS;
    const nextCall = Math.ceil(share * (calls - 1));
    const vehicle = {
      vehicle: { id: `${date}-${trip}` },
      trip: { tripId: `${trip}`, startDate: compact(date) },
      position: { latitude: latitudeAt(share), longitude: longitudeOf(trip) },
      stopId: `${trip % LINES}-${nextCall}`,
      currentStopSequence: nextCall,
      timestamp,
    };
    return { id: `${trip}`, vehicle };
  });
  const header = { gtfsRealtimeVersion: '2.0', timestamp };
  return bindings.transit_realtime.FeedMessage.encode({ header, entity }).finish();
}

export interface SyntheticFleet {
  /** Its workspace has the timetable, and its settings have the feed's address. */
  invocation: Invocation;
  /** Sets the clock, and the buses' positions, to some seconds after they have all left on a day. Days count from 0. */
  moveTo(day: number, seconds: number): void;
}

export async function syntheticFleet(folder: string, days: number, calls: number): Promise<SyntheticFleet> {
  const dump = join(folder, 'feed');
  mkdirSync(dump, { recursive: true });
  for (const [name, lines] of Object.entries(timetableOf(days, calls)))
    writeFileSync(join(dump, `${name}.txt`), lines.join('\n'));

  let body: Uint8Array = new Uint8Array();
  const server = createServer((_, response) => response.end(body)).listen(0, '127.0.0.1');
  // On a busy machine the server would close the idle connection just as the next poll uses it.
  server.keepAliveTimeout = 0;
  await once(server, 'listening');
  server.unref();
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const given = await loadSettings({ flags: [{ name: 'watch.urls', value: url, place: 'the benchmark' }] });
  const workspace = new Workspace(join(folder, 'work'));
  const { failure } = await build({ workspace, given, dump, to: 'import' });
  if (failure) throw failure;

  function moveTo(day: number, seconds: number): void {
    const now = Date.parse(addDays(FIRST_DATE, day)) + 1000 * (START_SECONDS + 360 + seconds);
    Date.now = () => now;
    body = positionsAt(now, calls);
  }
  moveTo(0, 0);
  return { invocation: { workspace, given }, moveTo };
}
