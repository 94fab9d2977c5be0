// Reads version 3 of the data feed of VATSIM, a network for flight simulators. Only the fields that are named here are
// taken, so never a member's name or number, or any remarks.
import { addEntity, instantOf, type Observation, positionOf, type RealTimeResponse } from '../live/observation.js';

export type Fields = Record<string, unknown>;

const FLIGHT_PLAN = [
  'flight_rules',
  'aircraft_short',
  'departure',
  'arrival',
  'alternate',
  'deptime',
  'enroute_time',
  'altitude',
  'route',
];

const textOf = (value: unknown): string | undefined => (typeof value === 'string' && value.trim()) || undefined;
const integerOf = (value: unknown): number | undefined =>
  typeof value === 'number' && Math.abs(value) < 1e9 ? Math.round(value) : undefined;

function observationsOf(pilot: Fields): Observation[] {
  const vehicle = textOf(pilot.callsign);
  const { latitude, longitude } = pilot;
  if (!vehicle || typeof latitude !== 'number' || typeof longitude !== 'number') throw new Error('a field is missing');
  const plan = pilot.flight_plan as Fields | null | undefined;
  const flight = {
    vehicle,
    origin_at: instantOf(textOf(pilot.logon_time)),
    route: plan ? [plan.departure, plan.arrival].map((airport) => textOf(airport)?.toUpperCase() ?? '') : undefined,
  };
  const position: Observation = {
    subject: `pilot ${vehicle}`,
    kind: 'position',
    ...flight,
    ...positionOf(latitude, longitude),
    altitude: integerOf(pilot.altitude),
    speed: integerOf(pilot.groundspeed),
    heading: integerOf(pilot.heading),
  };
  if (!plan) return [position];
  const flight_plan = JSON.stringify(Object.fromEntries(FLIGHT_PLAN.map((name) => [name, textOf(plan[name])])));
  return [position, { subject: `pilot ${vehicle} plan`, kind: 'flight_plan', ...flight, flight_plan }];
}

/** The response at a time. `pilotIn` gives an entry in the form of version 3, or nothing if it is no pilot. */
export function readPilots<Entry>(
  time: unknown,
  entries: Entry[],
  pilotIn: (entry: Entry) => Fields | undefined,
): RealTimeResponse {
  const at = instantOf(textOf(time));
  const response: RealTimeResponse = {
    source: 'vatsim',
    at,
    observations: [],
    bad: 0,
    unread: 0,
    hasAllVehicles: true,
  };
  for (const entry of entries)
    addEntity(response, () => {
      const pilot = pilotIn(entry);
      return pilot === undefined ? [] : observationsOf(pilot);
    });
  return response;
}

/** Reads the pilots that are connected. Controllers, and flight plans that are only filed, are left out. */
export function readVatsim({ general, pilots }: Fields): RealTimeResponse {
  const { version, update_timestamp } = (general ?? {}) as Fields;
  if (version !== 3 || !Array.isArray(pilots)) throw new Error("this is not version 3 of VATSIM's data feed");
  return readPilots<Fields>(update_timestamp, pilots, (pilot) => pilot);
}
