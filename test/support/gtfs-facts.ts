import { expect } from 'vitest';
import { groupBy } from '../../base/grouping.js';

// What a feed tells a traveller, read from its rows with none of the product's code.

const DAY = 86_400_000;
const WEEK = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];

const seconds = (time) => (time ? time.split(':').reduce((total, part) => total * 60 + Number(part), 0) : null);
const instant = (date) => Date.parse(date.replace(/(....)(..)/, '$1-$2-'));
const known = (value) => (value && value !== '0' ? value : '');
const inOrder = (rows, column) => rows.toSorted((a, b) => a[column] - b[column]);

function datesOf({ calendar = [], calendar_dates = [] }) {
  const dates = new Map([...calendar, ...calendar_dates].map(({ service_id }) => [service_id, new Set()]));
  for (const row of calendar)
    for (let day = instant(row.start_date); day <= instant(row.end_date); day += DAY)
      if (row[WEEK[new Date(day).getUTCDay()]] === '1') dates.get(row.service_id).add(day);
  for (const { service_id, date, exception_type } of calendar_dates)
    dates.get(service_id)[exception_type === '1' ? 'add' : 'delete'](instant(date));
  return new Map(
    [...dates].map(([id, days]) => [
      id,
      [...days]
        .sort((a, b) => a - b)
        .map((day) => day / DAY)
        .join(),
    ]),
  );
}

/** By trip_id, each trip that runs. The ends have no choice of boarding, and the last stop no sign. */
export function tripsOf(feed) {
  const [dates, callsOf] = [datesOf(feed), groupBy(inOrder(feed.stop_times, 'stop_sequence'), (call) => call.trip_id)];
  const periodsOf = groupBy(feed.frequencies ?? [], (period) => period.trip_id);
  const routes = new Map(feed.routes.map((route) => [route.route_id, route]));
  const trips = feed.trips
    .filter(({ service_id }) => dates.get(service_id))
    .map((trip) => {
      const calls = callsOf.get(trip.trip_id);
      const starts = (periodsOf.get(trip.trip_id) ?? []).flatMap(({ start_time, end_time, headway_secs }) =>
        Array.from(
          { length: Math.ceil((seconds(end_time) - seconds(start_time)) / headway_secs) },
          (_, at) => seconds(start_time) + at * headway_secs,
        ),
      );
      const shift = starts.length > 0 ? seconds(calls[0].departure_time) : 0;
      const facts = {
        route: trip.route_id,
        type: routes.get(trip.route_id).route_type,
        dates: dates.get(trip.service_id),
        starts: starts.sort((a, b) => a - b),
        headsign: trip.trip_headsign ?? '',
        details: [
          trip.block_id ?? '',
          known(trip.wheelchair_accessible),
          known(trip.bikes_allowed),
          trip.direction_id ?? '',
        ],
        stops: calls.map((call) => call.stop_id),
        sequences: calls.map((call) => Number(call.stop_sequence)),
        times: calls.map(
          ({ arrival_time, departure_time }) =>
            departure_time && [seconds(arrival_time) - shift, seconds(departure_time) - shift].join(),
        ),
        signs: calls.slice(0, -1).map((call) => call.stop_headsign || trip.trip_headsign || ''),
        boarding: calls.slice(0, -1).map((call) => known(call.pickup_type)),
        alighting: calls.slice(1).map((call) => known(call.drop_off_type)),
      };
      return [trip.trip_id, facts];
    });
  return new Map(trips);
}

const stopOf = (stop, stations) => [
  stop.stop_name,
  Number(stop.stop_lat),
  Number(stop.stop_lon),
  stop.platform_code ?? '',
  known(stop.wheelchair_boarding),
  stop.location_type === '1' ? '' : (stop.zone_id ?? ''),
  stop.stop_desc ?? '',
  stations.has(stop.parent_station) ? stop.parent_station : '',
];

const TRANSFER_COLUMNS = ['from', 'to'].flatMap((end) => ['stop', 'route', 'trip'].map((what) => `${end}_${what}_id`));

const transfersOf = ({ transfers = [] }, isUsed) =>
  transfers
    .filter((row) => isUsed(row.from_stop_id) && isUsed(row.to_stop_id))
    .map((row) =>
      [
        ...TRANSFER_COLUMNS.map((column) => row[column] ?? ''),
        known(row.transfer_type),
        row.min_transfer_time ?? '',
      ].join(),
    )
    .sort();

const shapesOf = ({ shapes = [] }) =>
  new Map(
    [...groupBy(inOrder(shapes, 'shape_pt_sequence'), (row) => row.shape_id)].map(([id, rows]) => [
      id,
      rows.map((row) => [Number(row.shape_pt_lat), Number(row.shape_pt_lon)]),
    ]),
  );

/** The metres from a point to a line. */
function metresTo(line, [latitude, longitude]) {
  const across = Math.cos((latitude * Math.PI) / 180);
  let least = Infinity;
  for (let at = 1; at < line.length; at++) {
    const [x, y] = [(line[at - 1][1] - longitude) * across, line[at - 1][0] - latitude];
    const [dx, dy] = [(line[at][1] - line[at - 1][1]) * across, line[at][0] - line[at - 1][0]];
    const share = Math.max(0, Math.min(1, -(x * dx + y * dy) / (dx * dx + dy * dy || 1)));
    least = Math.min(least, (x + share * dx) ** 2 + (y + share * dy) ** 2);
  }
  return 111_195 * Math.sqrt(least);
}

/** The new shape lies on the old one, also between its points, and reaches as near to each stop. */
function expectSameShapes(before, after, trips, slack) {
  const [oldShapes, newShapes] = [shapesOf(before), shapesOf(after)];
  const newIds = new Map(after.trips.map((trip) => [trip.trip_id, trip.shape_id]));
  const places = new Map(before.stops.map((stop) => [stop.stop_id, [Number(stop.stop_lat), Number(stop.stop_lon)]]));
  const pairs = groupBy(
    before.trips.filter(({ trip_id }) => trips.has(trip_id)),
    (trip) => `${trip.shape_id} ${newIds.get(trip.trip_id)}`,
  );
  for (const [name, [{ trip_id, shape_id }]] of pairs) {
    const [old, line] = [oldShapes.get(shape_id), newShapes.get(newIds.get(trip_id))];
    expect(line === undefined, name).toBe(old === undefined);
    if (!old) continue;
    const middles = line.slice(1).map((point, at) => point.map((degrees, axis) => (degrees + line[at][axis]) / 2));
    expect(Math.max(...[...line, ...middles].map((point) => metresTo(old, point))), name).toBeLessThan(1);
    const gaps = trips.get(trip_id).stops.map((id) => metresTo(line, places.get(id)) - metresTo(old, places.get(id)));
    expect(Math.max(...gaps), name).toBeLessThan(slack);
  }
}

/** `slack` is how many metres further from a stop its shape may be, for having passed it nearer before the first stop or after the last. */
export function expectSameFeed(before, after, slack = 1) {
  const [expected, found] = [tripsOf(before), tripsOf(after)];
  expect([...found.keys()].sort()).toEqual([...expected.keys()].sort());
  for (const [id, trip] of expected) {
    // A stop without times has been given some.
    const times = found.get(id).times.map((time, at) => trip.times[at] && time);
    const same = { ...found.get(id), times };
    if (JSON.stringify(same) !== JSON.stringify(trip)) expect(same, id).toEqual(trip);
  }
  const [oldStops, newStops] = [before, after].map(({ stops }) => new Map(stops.map((stop) => [stop.stop_id, stop])));
  const called = new Set([...expected.values()].flatMap(({ stops }) => stops));
  const used = new Set([
    ...called,
    ...[...called].map((id) => oldStops.get(id).parent_station).filter((id) => oldStops.has(id)),
  ]);
  expect(new Set(newStops.keys())).toEqual(used);
  for (const id of used) expect(stopOf(newStops.get(id), newStops), id).toEqual(stopOf(oldStops.get(id), oldStops));
  expect(transfersOf(after, () => true)).toEqual(transfersOf(before, (id) => used.has(id)));
  expectSameShapes(before, after, expected, slack);
}
