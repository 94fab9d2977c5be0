import { addEntity, instantOf, type Observation, type RealTimeResponse } from '../live/observation.js';
import { FIELDS, type FlightRow } from './fields.js';
import { readResponse } from './response.js';

function observationOf(row: FlightRow): Observation {
  const field = (name: string): string | undefined => row[FIELDS.status.indexOf(name)]?.toUpperCase();
  const [flight, airport, aimed] = [
    field('flight_id')?.replaceAll(' ', ''),
    field('airport@name'),
    instantOf(field('schedule_time')),
  ];
  const kind = field('arr_dep') === 'A' ? 'arrival' : field('arr_dep') === 'D' ? 'departure' : undefined;
  if (!flight || !kind || !aimed) throw new Error('a field is missing');
  const [code, time] = [field('status@code'), instantOf(field('status@time'))];
  return {
    // With the time, since a flight that leaves an airport twice in a day reuses its id.
    subject: [airport, kind, flight, field('flight@uniqueid'), 'at', new Date(aimed).toISOString()].join(' '),
    kind,
    flight: flight.replace(/(?<=\d)[A-Z]$/, ''),
    stop_ref: airport,
    aimed_at: aimed,
    expected_at: code === 'E' ? time : undefined,
    actual_at: code === field('arr_dep') ? time : undefined,
    is_cancelled: code === 'C',
    platform: field(kind === 'departure' ? 'gate' : 'belt'),
  };
}

/** A response of the status feed, as observations. */
export async function readAvinorStatus(bytes: Iterable<Uint8Array>): Promise<RealTimeResponse> {
  const response: RealTimeResponse = { source: 'avinor', observations: [], bad: 0 };
  const head = await readResponse('', bytes, { row: (row) => addEntity(response, () => [observationOf(row)]) });
  if (head.feed !== 'status') throw new Error('this is the scheduled feed, which has no real time');
  return { ...response, at: instantOf(head.timestamp), airport: head.airport?.toUpperCase() };
}
