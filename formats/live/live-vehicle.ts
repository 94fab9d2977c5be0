// A vehicle where it was last seen, as the position streams and the map show it.
import type { LiveCall, LiveJourney, LiveLine, LiveStop } from './live-journey.js';
import type { Observation, RealTimeResponse } from './observation.js';

/** How full a vehicle is, in GTFS-realtime's words and in the order of its numbers. */
export const OCCUPANCIES = [
  'empty',
  'many_seats_available',
  'few_seats_available',
  'standing_room_only',
  'crushed_standing_room_only',
  'full',
  'not_accepting_passengers',
  'no_data_available',
  'not_boardable',
];

/** How a vehicle stands to the stop that it names, likewise. */
export const STOP_STATUSES = ['incoming_at', 'stopped_at', 'in_transit_to'];

/** What a source said of a vehicle that knew where it was. */
export interface PositionReport extends Observation {
  latitude: number;
  longitude: number;
}

export interface LiveVehicle {
  /** No other current vehicle has it. */
  id: string;
  source: RealTimeResponse['source'];
  report: PositionReport;
  /** When it was at its position. */
  at: number;
  /** From this instant on, the position is too old to show. */
  validUntil: number;
  /** Its journey, call and line, as far as the timetable has them. */
  journey?: LiveJourney;
  call?: LiveCall;
  line?: LiveLine;
  /** Set in place of `call` if its journey visits that stop twice, and the source does not say which visit it means. */
  revisitedStop?: LiveStop;
  /** What travellers know its line or its flight by. */
  lineName?: string;
  destination?: string;
  /** In degrees clockwise from north. */
  bearing?: number;
  /** In metres a second. */
  speed?: number;
  /** In seconds. It is unset if it is not known, which is not the same as on time. */
  delay?: number;
  /** Set if no source gives the delay, and it is worked out from the vehicle's positions. */
  isDelayInferred?: boolean;
}

/**
 * What the stop that a source names is to its vehicle. Between two stops, GTFS-realtime names the next one, and SIRI
 * the one that was last visited.
 */
export function roleOfStop({ source, report }: LiveVehicle): 'current' | 'next' | 'visited' {
  if (report.stop_status === 'stopped_at') return 'current';
  return source === 'siri' ? 'visited' : 'next';
}
