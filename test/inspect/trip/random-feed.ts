// Makes small random timetables that are dense in awkward cases, as plain objects and as GTFS.
import { seededRandom } from '../../../formats/avinor/synthetic-flights.js';
import { addDays } from '../../support/feeds.js';

/** Each is two days before the clocks change, but for the last. Lord Howe's move by half an hour. */
const SEASONS = [
  { zone: 'Europe/Oslo', firstDate: '2026-03-27' },
  { zone: 'Europe/Oslo', firstDate: '2026-10-23' },
  { zone: 'America/New_York', firstDate: '2026-10-30' },
  { zone: 'Australia/Lord_Howe', firstDate: '2026-10-02' },
  { zone: 'Asia/Tokyo', firstDate: '2026-12-29' },
];

export function randomTimetable(seed) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (items) => items[below(items.length)];
  const { zone, firstDate } = SEASONS[seed % SEASONS.length];
  const dates = Array.from({ length: 7 }, (_, day) => addDays(firstDate, day - 1));

  // The stops lie on one meridian, in towns that are far apart. Within a town, some are a walk apart.
  const allStops = Array.from({ length: 12 }, (_, index) => {
    const town = index % 6;
    const latitude = 50 + town + pick([0, 0.001, 0.003, 0.005]);
    return { id: `s${index}`, latitude, station: town < 2 ? `town${town}` : '' };
  });
  const trips = [];
  for (let index = 0; index < 18; index++) {
    // Some trips follow an earlier one's stops at another speed, and some start where and when an earlier one ends.
    const earlier = index > 0 && pick(trips);
    const kind = earlier ? pick(['new', 'new', 'same', 'onward', 'onward']) : 'new';
    const stops = Array.from({ length: 2 + below(3) }, () => pick(allStops).id);
    if (kind === 'onward') stops[0] = earlier.calls.at(-1).stop;
    let time = pick([0, 1, 2, 3, 22, 23, 24, 25, 26]) * 3600 + below(6) * 600;
    if (kind === 'onward') time = (earlier.calls.at(-1).arrival + pick([0, 60, 120, 1740, 1800])) % pick([86_400, 1e6]);
    if (kind === 'same') time = earlier.calls[0].departure + pick([0, 300]);
    const calls = (kind === 'same' ? earlier.calls.map(({ stop }) => stop) : stops).map((stop, position) => {
      const arrival = position === 0 ? time : time + pick([0, 300, 600, 1800, 3600]);
      time = arrival + (position === 0 ? 0 : pick([0, 0, 300]));
      return { stop, arrival, departure: time, boards: random() > 0.12, alights: random() > 0.12 };
    });
    const own = dates.filter(() => random() < 0.6);
    const route = kind === 'same' ? earlier.route : pick(['bus1', 'bus2', 'bus3', 'air1']);
    trips.push({
      id: `t${index}`,
      route,
      calls,
      dates: own.length > 0 ? own : [pick(dates)],
      feeder: kind === 'onward' && earlier,
    });
  }
  const stops = allStops.filter(({ id }) => trips.some(({ calls }) => calls.some(({ stop }) => stop === id)));

  const endOf = (trip, stop) => {
    const scope = pick(['any', 'any', 'route', 'trip']);
    const { station } = stops.find(({ id }) => id === stop);
    const place = station && scope !== 'trip' && random() < 0.4 ? station : stop;
    return { place, route: scope === 'route' ? trip.route : '', trip: scope === 'trip' ? trip.id : '' };
  };
  const transfers = new Map();
  const add = (from, to, type) =>
    transfers.set(JSON.stringify([from, to]), { from, to, type, seconds: type === 2 ? pick([0, 60, 900, 3600]) : '' });
  for (const trip of trips) {
    const { feeder } = trip;
    const from = feeder || pick(trips);
    const left = feeder ? feeder.calls.at(-1).stop : pick(from.calls).stop;
    const boarded = feeder ? trip.calls[0].stop : pick(trip.calls).stop;
    if (feeder && random() < 0.5)
      add({ place: left, route: '', trip: from.id }, { place: boarded, route: '', trip: trip.id }, pick([4, 4, 5]));
    for (let more = below(feeder ? 4 : 2); more > 0; more--) add(endOf(from, left), endOf(trip, boarded), below(4));
  }
  return { zone, dates, stops, trips, transfers: [...transfers.values()], pick };
}

const clock = (seconds) => `${Math.floor(seconds / 3600)}:${String((seconds / 60) % 60).padStart(2, '0')}:00`;
const csv = (header, rows) => `${[header, ...rows.map((row) => row.join())].join('\n')}\n`;

export const gtfsOf = ({ zone, stops, trips, transfers }) => ({
  'agency.txt': csv('agency_id,agency_name,agency_url,agency_timezone', [
    ['RND', 'Random', 'https://example.org', zone],
  ]),
  'stops.txt': csv('stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station', [
    ...stops.map(({ id, latitude, station }) => [id, `Stop ${id}`, latitude, 10, 0, station]),
    ...[0, 1].map((town) => [`town${town}`, `Town ${town}`, 50 + town, 10, 1, '']),
  ]),
  'routes.txt': csv(
    'route_id,route_short_name,route_type',
    ['bus1', 'bus2', 'bus3', 'air1'].map((id) => [id, id, id === 'air1' ? 1100 : 3]),
  ),
  'trips.txt': csv(
    'route_id,service_id,trip_id',
    trips.map(({ id, route }) => [route, id, id]),
  ),
  'calendar_dates.txt': csv(
    'service_id,date,exception_type',
    trips.flatMap(({ id, dates }) => dates.map((date) => [id, date.replaceAll('-', ''), 1])),
  ),
  'stop_times.txt': csv(
    'trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type',
    trips.flatMap(({ id, calls }) =>
      calls.map(({ stop, arrival, departure, boards, alights }, index) => [
        id,
        clock(arrival),
        clock(departure),
        stop,
        index + 1,
        boards ? 0 : 1,
        alights ? 0 : 1,
      ]),
    ),
  ),
  'transfers.txt': csv(
    'from_stop_id,from_route_id,from_trip_id,to_stop_id,to_route_id,to_trip_id,transfer_type,min_transfer_time',
    transfers.map(({ from, to, type, seconds }) => [...Object.values(from), ...Object.values(to), type, seconds]),
  ),
});
