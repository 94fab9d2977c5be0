// Reads Avinor's status feed as real-time data: each row is an observation of one departure or arrival.
import { addEntity, instantOf, type Observation, type RealTimeResponse, timed } from '../live/observation.js';
import { FIELDS, type FlightRow } from './fields.js';
import { readResponse } from './response.js';

const KINDS: Partial<Record<string, 'arrival' | 'departure'>> = { A: 'arrival', D: 'departure' };

function observationOf(row: FlightRow): Observation {
  const field = (name: string): string | undefined => row[FIELDS.status.indexOf(name)]?.toUpperCase();
  const flight = field('flight_id')?.replaceAll(' ', '');
  const airport = field('airport@name');
  const aimed = instantOf(field('schedule_time'));
  const kind = KINDS[field('arr_dep') ?? ''];
  if (!flight || !kind || !aimed) throw new Error('a field is missing');
  // The codes are N for news, E for a new time, D for departed, A for arrived and C for cancelled.
  const code = field('status@code');
  const time = instantOf(field('status@time'));
  // The far end is the flight's last stop on a departure, and its first on an arrival. The vias are in flying order.
  const vias = field('via_airport')?.match(/\w+/g) ?? [];
  const farEnd = field('airport') ?? '';
  const route = kind === 'departure' ? [...vias, farEnd] : [farEnd, ...vias];
  return {
    // The subject identifies this departure or arrival from one response to the next.
    subject: timed([airport, kind, flight, field('flight@uniqueid')].join(' '), aimed),
    kind,
    flight: flight.replace(/(?<=\d)[A-Z]$/, ''),
    stop_ref: airport,
    aimed_at: aimed,
    expected_at: code === 'E' ? time : undefined,
    actual_at: code === field('arr_dep') ? time : undefined,
    is_cancelled: code === 'C',
    platform: field(kind === 'departure' ? 'gate' : 'belt'),
    status: code === 'N' ? 'new_information' : undefined,
    route: farEnd ? route : undefined,
  };
}

/** A response of the status feed, as observations. */
export async function readAvinorStatus(bytes: Iterable<Uint8Array>): Promise<RealTimeResponse> {
  const response: RealTimeResponse = { source: 'avinor', observations: [], bad: 0, unread: 0 };
  const head = await readResponse('', bytes, { row: (row) => addEntity(response, () => [observationOf(row)]) });
  if (head.feed !== 'status') throw new Error('this is the scheduled feed, which has no real time');
  // When a flight skips a stop, the leg that it no longer flies can be listed beside the one that it does, under one
  // id.
  const flying = new Set(response.observations.flatMap(({ subject, is_cancelled }) => (is_cancelled ? [] : subject)));
  response.observations = response.observations.filter(
    ({ subject, is_cancelled }) => !is_cancelled || !flying.has(subject),
  );
  return { ...response, at: instantOf(head.timestamp), airport: head.airport?.toUpperCase() };
}
