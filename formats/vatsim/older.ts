// Reads the two formats in which VATSIM published its data until 2021, and in which archives still have it: a text with
// a line for each client, and the first JSON, which has the same fields by name. Both are put in the form of version 3.
import type { RealTimeResponse } from '../live/observation.js';
import { type Fields, readPilots } from './read.js';

/** Where the fields that are read stand in a client's line. The others, such as the member's name, are never taken. */
const PLACES_IN_LINE = {
  callsign: 0,
  clienttype: 3,
  latitude: 5,
  longitude: 6,
  altitude: 7,
  groundspeed: 8,
  planned_aircraft: 9,
  planned_depairport: 11,
  planned_altitude: 12,
  planned_destairport: 13,
  planned_flighttype: 21,
  planned_deptime: 22,
  planned_hrsenroute: 24,
  planned_minenroute: 25,
  planned_altairport: 28,
  planned_route: 30,
  time_logon: 37,
  heading: 38,
};

/** Each of them ends with a colon. */
const FIELDS_IN_LINE = 41;

const textOf = (value: unknown): string => String(value ?? '').trim();
const numberOf = (value: unknown): number | undefined => (textOf(value) ? Number(value) : undefined);

/** A time such as 20130510182146, which is in UTC, as ISO 8601. One that is written so already stays. */
const isoTime = (value: unknown): string =>
  textOf(value).replace(/^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)$/, '$1-$2-$3T$4:$5:$6Z');

const padded = (value: unknown, digits: number): string => textOf(value).padStart(digits, '0');

function flightPlanOf(client: Fields): Fields | null {
  if (!textOf(client.planned_depairport) && !textOf(client.planned_destairport)) return null;
  return {
    flight_rules: client.planned_flighttype,
    // The type stands between its weight class and its equipment, as in H/B744/L.
    aircraft_short: textOf(client.planned_aircraft).replace(/^\w\//, '').split('/')[0],
    departure: client.planned_depairport,
    arrival: client.planned_destairport,
    alternate: client.planned_altairport,
    deptime: padded(client.planned_deptime, 4),
    enroute_time: padded(client.planned_hrsenroute, 2) + padded(client.planned_minenroute, 2),
    altitude: textOf(client.planned_altitude),
    route: client.planned_route,
  };
}

/** A client as a pilot of version 3. Controllers give nothing. */
function pilotOf(client: Fields): Fields | undefined {
  if (client.clienttype !== 'PILOT') return undefined;
  return {
    callsign: client.callsign,
    latitude: numberOf(client.latitude),
    longitude: numberOf(client.longitude),
    altitude: numberOf(client.altitude),
    groundspeed: numberOf(client.groundspeed),
    heading: numberOf(client.heading),
    logon_time: isoTime(client.time_logon),
    flight_plan: flightPlanOf(client),
  };
}

function pilotInLine(line: string): Fields | undefined {
  const values = line.split(':');
  if (values[PLACES_IN_LINE.clienttype] === 'ATC') return undefined;
  // A colon in a name or a remark moves the later fields, and the remark would then be stored as the route.
  if (values.length !== FIELDS_IN_LINE + 1 || values.at(-1) !== '') throw new Error('a line has the wrong fields');
  return pilotOf(Object.fromEntries(Object.entries(PLACES_IN_LINE).map(([name, place]) => [name, values[place]])));
}

/** Whether a file that starts with these bytes is in the text format: any comments, and then its first section. */
export function isVatsimText(bytes: Buffer): boolean {
  const lines = new TextDecoder().decode(bytes.subarray(0, 1 << 16)).split('\n');
  return lines.find((line) => /^[^;\s]/.test(line))?.trim() === '!GENERAL:';
}

export function readVatsimText(bytes: Buffer): RealTimeResponse {
  const lines = new TextDecoder()
    .decode(bytes)
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith(';'));
  const start = lines.indexOf('!CLIENTS:');
  const end = lines.findIndex((line, index) => index > start && /^![A-Z ]+:$/.test(line));
  // The servers follow the clients.
  if (start < 0 || end < 0) throw new Error("this is not the whole of VATSIM's data file");
  const update = lines.find((line) => /^UPDATE\s*=/.test(line))?.split('=')[1];
  return readPilots(isoTime(update), lines.slice(start + 1, end), pilotInLine);
}

export function readVatsimClients({ general, clients }: Fields): RealTimeResponse {
  if (!Array.isArray(clients)) throw new Error("this is not VATSIM's data feed");
  const { update_timestamp, update } = (general ?? {}) as Fields;
  return readPilots(isoTime(update_timestamp ?? update), clients, pilotOf);
}
