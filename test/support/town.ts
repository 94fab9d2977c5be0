// A small synthetic timetable of buses, and the real-time responses that tests send about it.
import { FEED } from './gtfs.js';
import { gtfsRealtime, observed, seconds } from './realtime.js';
import { planned } from './stories.js';

// `t` calls at A 12:00, B1 12:10 and C 12:20, in UTC. `loop` calls at B1 14:00, A 14:10, C 14:20 and B2 14:30.
// `late` calls at D and E in the evening. No trip calls at B3 or F.
export const TOWN = {
  ...FEED,
  'agency.txt': FEED['agency.txt'].replace('Europe/Oslo', 'Europe/London'),
  'stops.txt': `stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station,platform_code
A,Ash,60,10,,,\nS,Birch,60.01,10,1,,\nC,Cedar,60.02,10,,,\nD,Dale,60.015,10,,,\nE,Elm,60.03,10,,,
B1,Birch,60.01,10,,S,1\nB2,Birch,60.01,10,,S,2\nB3,Birch,60.01,10,,S,3\nF,Fir,60.016,10,,,\n`,
  'trips.txt': 'route_id,service_id,trip_id,trip_headsign\n1,week,t,Cedar\n1,week,loop,Round\n1,week,late,Elm\n',
  'stop_times.txt': `trip_id,arrival_time,departure_time,stop_id,stop_sequence
t,12:00:00,12:00:00,A,10\nt,12:10:00,12:10:00,B1,20\nt,12:20:00,12:20:00,C,30
loop,14:00:00,14:00:00,B1,1\nloop,14:10:00,14:10:00,A,2\nloop,14:20:00,14:20:00,C,3\nloop,14:30:00,14:30:00,B2,4
late,20:00:00,20:00:00,D,1\nlate,20:10:00,20:10:00,E,2\n`,
};

export const on12 = (time) => `2026-01-12T${time}`;

export const gtfs = (time, stopTimeUpdate, trip = {}) => ({
  [`${time.replace(':', '')}.pb`]: gtfsRealtime(on12(time), [
    { tripUpdate: { trip: { tripId: 't', startDate: '20260112', ...trip }, stopTimeUpdate } },
  ]),
});

/** Stops such as "A 12:00", as a trip that has its own lists them. */
export const listOf = (stops) =>
  stops.map((text, stopSequence) => {
    const [stopId, time] = text.split(' ');
    const event = { time: seconds(on12(time)) };
    return { stopId, stopSequence, arrival: event, departure: event };
  });

export const replaced = (time, stops, tripId = 't') => gtfs(time, listOf(stops), { tripId, scheduleRelationship: 5 });

/** An Estimated Timetable of `t`, from calls such as "A 12:00", after which any XML may follow. */
export function siri(time, calls, isComplete = true) {
  const written = calls.map((text) => {
    const [stop, clock, ...more] = text.split(' ');
    const names = ['AimedArrival', 'ExpectedArrival', 'AimedDeparture', 'ExpectedDeparture'];
    const times = names.map((name) => `<${name}Time>${on12(clock)}:00Z</${name}Time>`).join('');
    const order = { A: 1, B: 2, C: 3 }[stop.at(-2) ?? stop];
    return `<EstimatedCall><StopPointRef>${stop}</StopPointRef>${order ? `<Order>${order}</Order>` : ''}${times}${more.join('')}</EstimatedCall>`;
  });
  return {
    [`${time.replace(':', '')}.xml`]: `<Siri><ServiceDelivery><ResponseTimestamp>${on12(time)}:00Z</ResponseTimestamp>
<EstimatedVehicleJourney><DatedVehicleJourneyRef>t</DatedVehicleJourneyRef><EstimatedCalls>${written.join('')}</EstimatedCalls>
<IsCompleteStopSequence>${isComplete}</IsCompleteStopSequence></EstimatedVehicleJourney></ServiceDelivery></Siri>`,
  };
}

/** Vehicle Monitoring that says only that `t` is two minutes late at a stop. */
export const lateAt = (time, stop) => ({
  'vehicles.xml': `<Siri><ServiceDelivery><ResponseTimestamp>${on12(time)}:00Z</ResponseTimestamp><VehicleActivity>
<MonitoredVehicleJourney><DatedVehicleJourneyRef>t</DatedVehicleJourneyRef><Delay>PT2M</Delay>
<MonitoredCall><StopPointRef>${stop}</StopPointRef></MonitoredCall></MonitoredVehicleJourney>
</VehicleActivity></ServiceDelivery></Siri>`,
});

/** Stop Monitoring that expects `t` at a stop at 12:12. Any XML may follow in its call. */
export const visitAt = (time, stop, more = '') => ({
  [`${time.replace(':', '')}-visit.xml`]: `<Siri><ServiceDelivery><ResponseTimestamp>${on12(time)}:00Z</ResponseTimestamp>
<MonitoredStopVisit><MonitoredVehicleJourney><DatedVehicleJourneyRef>t</DatedVehicleJourneyRef>
<MonitoredCall><StopPointRef>${stop}</StopPointRef><Order>2</Order>
<ExpectedArrivalTime>${on12('12:12')}:00Z</ExpectedArrivalTime>
<ExpectedDepartureTime>${on12('12:12')}:00Z</ExpectedDepartureTime>${more}</MonitoredCall>
</MonitoredVehicleJourney></MonitoredStopVisit></ServiceDelivery></Siri>`,
});

export const EXTRA = '<ExtraCall>true</ExtraCall>';
export const ON_TIME = ['A 12:00', 'B1 12:10', 'C 12:20'];
export const atB = (more) => ['A 12:00', `B1 12:10 ${more}`, 'C 12:20'];
/** Each call as "+D 12:12" if it is added, "-B1" if it is not served, or "B1>B2 12:10" if it is moved. */
const CALLS = `
  select concat(if(bool_or(is_extra and planned_position is null), '+', ''), if(bool_and(is_cancelled), '-', ''),
      split_part(stop_id, ':', -1), '>' || split_part(assigned_stop_id, ':', -1)),
    strftime(max(coalesce(actual_at, expected_at)), '%H:%M'),
    string_agg(kind || ' ' || access, ' ' order by kind) filter (not is_cancelled)
  from observations.events where source is not null group by position, stop_id, assigned_stop_id order by position`;

export const callsIn = async (work) => (await observed(work, CALLS)).join(', ');

export const town = () => planned(TOWN);

export const platform = (name) => `<DeparturePlatformName>${name}</DeparturePlatformName>`;
export const CANCELLED = '<Cancellation>true</Cancellation>';

export const refsIn = (xml, name) => [...xml.matchAll(new RegExp(`<${name}>[^<]*:(\\w+)<`, 'g'))].map(([, id]) => id);
