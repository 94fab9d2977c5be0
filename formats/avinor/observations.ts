import { addEntity, instantOf, type Observation, type RealTimeResponse, timed } from '../live/observation.js';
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
  const [vias, end] = [field('via_airport')?.match(/\w+/g) ?? [], field('airport')];
  return {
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
    route: end ? (kind === 'departure' ? [...vias, end] : [end, ...vias]) : undefined,
  };
}

/** A response of the status feed, as observations. */
export async function readAvinorStatus(bytes: Iterable<Uint8Array>): Promise<RealTimeResponse> {
  const response: RealTimeResponse = { source: 'avinor', observations: [], bad: 0, unread: 0 };
  const head = await readResponse('', bytes, { row: (row) => addEntity(response, () => [observationOf(row)]) });
  if (head.feed !== 'status') throw new Error('this is the scheduled feed, which has no real time');
  // When a flight skips a stop, the leg that it no longer flies can be listed beside the one that it does, under one id.
  const flying = new Set(response.observations.flatMap(({ subject, is_cancelled }) => (is_cancelled ? [] : subject)));
  response.observations = response.observations.filter(
    ({ subject, is_cancelled }) => !is_cancelled || !flying.has(subject),
  );
  return { ...response, at: instantOf(head.timestamp), airport: head.airport?.toUpperCase() };
}
