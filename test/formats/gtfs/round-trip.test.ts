import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect } from 'vitest';
import { clockTime } from '../../../base/dates.js';
import { diff } from '../../../index.js';
import { looseEndsInGtfs, looseEndsInNetex } from '../../support/closure.js';
import { exported, tablesOf } from '../../support/gtfs.js';
import { expectSameFeed } from '../../support/gtfs-facts.js';
import { IS_THOROUGH, testWith, XSD } from '../../support/needs.js';
import { runOn } from '../../support/pipeline.js';

const one = (...values) => fc.constantFrom(...values);
const STOPS = ['a', 'b c', 'Å:1', 'NSR:Quay:7', 'e', 'f'];
const ROUTES = ['r', 'r 2'];
const TRIPS = ['t', 't.1', 'AAA:ServiceJourney:9', 'ø', 'u'];

const trip = fc.record({
  route_id: one(...ROUTES),
  service_id: one('week', 'odd'),
  trip_headsign: one('', 'North', 'A & <B>'),
  direction_id: one('', '0', '1'),
  block_id: one('', 'k', 'k 2'),
  wheelchair_accessible: one('', '1', '2'),
  bikes_allowed: one('', '1'),
  start: fc.integer({ min: 0, max: 100_000 }),
  step: one(1, 10),
  hasShape: fc.boolean(),
  headway: one(0, 0, 0, 600),
  isBack: fc.boolean(),
  stops: fc.subarray(STOPS, { minLength: 2 }),
  calls: fc.array(
    fc.record({
      wait: one(0, 30),
      stop_headsign: one('', '', 'Via "x"'),
      pickup_type: one('', '1', '2', '3'),
      drop_off_type: one('', '1', '2', '3'),
    }),
    { minLength: 6, maxLength: 6 },
  ),
});

const plan = fc.record({
  // Some lie too far from the road for Entur.
  stops: fc.array(
    fc.record({
      aside: one(0, 0.0002, 0.003),
      parent_station: one('', 'S'),
      platform_code: one('', '1'),
      wheelchair_boarding: one('', '1', '2'),
      zone_id: one('', 'z', 'z 2'),
      stop_desc: one('', 'By the oak'),
    }),
    { minLength: 6, maxLength: 6 },
  ),
  types: fc.array(one('0', '3', '11', '109', '700', '714', '1102'), { minLength: 2, maxLength: 2 }),
  trips: fc.array(trip, { minLength: 2, maxLength: TRIPS.length }),
  transfers: fc.array(
    fc.record({
      from: fc.nat(4),
      to: fc.nat(4),
      by: one('stop', 'station', 'route', 'trip', 'trips'),
      type: fc.nat(5),
      seconds: one('', '90'),
    }),
    { maxLength: 5 },
  ),
});

const latitudeOf = (stop) => 60 + STOPS.indexOf(stop) / 100;

function transfersOf({ transfers, stops }, trips) {
  const single = trips.filter(({ headway }) => !headway);
  const rows = transfers.flatMap(({ from, to, by, type, seconds }) => {
    const [feeder, onward] = [single[from % single.length], single[to % single.length]];
    if (!feeder) return [];
    const isAtStation = by === 'station' && stops[STOPS.indexOf(feeder.stops.at(-1))].parent_station;
    const ends = {
      from_stop_id: isAtStation || feeder.stops.at(-1),
      to_stop_id: onward.stops[0],
      from_route_id: by === 'route' ? feeder.route_id : '',
      to_route_id: by === 'route' ? onward.route_id : '',
      from_trip_id: by.startsWith('trip') ? feeder.trip_id : '',
      to_trip_id: by === 'trips' ? onward.trip_id : '',
    };
    return [
      [JSON.stringify(ends), { ...ends, transfer_type: by === 'trips' ? type : type % 4, min_transfer_time: seconds }],
    ];
  });
  return [...new Map(rows).values()];
}

function feedOf(made) {
  const trips = made.trips.map((each, at) => ({
    ...each,
    trip_id: TRIPS[at],
    stops: each.isBack ? each.stops.toReversed() : each.stops,
  }));
  const road = Array.from({ length: 29 }, (_, at) => [59.997 + at / 500, 10 + (at % 2) / 10_000]);
  const tables = {
    agency: [
      {
        agency_id: 'an agency',
        agency_name: 'Synthetic',
        agency_url: 'https://example.org',
        agency_timezone: 'Europe/Oslo',
      },
    ],
    stops: [
      ...made.stops.map(({ aside, ...stop }, at) => ({
        stop_id: STOPS[at],
        stop_name: `Stop ${at}`,
        stop_lat: latitudeOf(STOPS[at]),
        stop_lon: 10 + aside,
        location_type: 0,
        ...stop,
      })),
      { stop_id: 'S', stop_name: 'Station', stop_lat: 60.5, stop_lon: 10.5, location_type: 1, wheelchair_boarding: 1 },
    ],
    routes: ROUTES.map((route_id, at) => ({
      route_id,
      agency_id: 'an agency',
      route_short_name: at + 1,
      route_type: made.types[at],
    })),
    trips: trips.map(({ start, step, hasShape, headway, isBack, stops, calls, ...row }) => ({
      ...row,
      shape_id: hasShape ? `road ${isBack}` : '',
    })),
    stop_times: trips.flatMap(({ trip_id, start, step, stops, calls }) =>
      stops.map((stop_id, at) => {
        const { wait, ...call } = calls[at];
        return {
          trip_id,
          stop_id,
          stop_sequence: at * step,
          arrival_time: clockTime(start + 300 * at),
          departure_time: clockTime(start + 300 * at + wait),
          ...call,
        };
      }),
    ),
    frequencies: trips
      .filter(({ headway }) => headway)
      .map(({ trip_id, headway }) => ({
        trip_id,
        start_time: '06:00:00',
        end_time: '06:25:00',
        headway_secs: headway,
      })),
    shapes: [false, true].flatMap((isBack) =>
      (isBack ? road.toReversed() : road).map(([shape_pt_lat, shape_pt_lon], at) => ({
        shape_id: `road ${isBack}`,
        shape_pt_lat,
        shape_pt_lon,
        shape_pt_sequence: at,
      })),
    ),
    calendar: [
      {
        service_id: 'week',
        monday: 1,
        tuesday: 1,
        wednesday: 0,
        thursday: 1,
        friday: 1,
        saturday: 0,
        sunday: 1,
        start_date: '20260320',
        end_date: '20260410',
      },
    ],
    calendar_dates: [
      { service_id: 'week', date: '20260403', exception_type: 2 },
      { service_id: 'odd', date: '20261025', exception_type: 1 },
    ],
    transfers: transfersOf(made, trips),
  };
  return Object.fromEntries(
    Object.entries(tables)
      .filter(([, rows]) => rows.length > 0)
      .map(([name, rows]) => [`${name}.txt`, stringify(rows, { header: true })]),
  );
}

testWith('xsd')(
  'any feed goes to valid NeTEx and comes back the same',
  async () => {
    await fc.assert(
      fc.asyncProperty(plan, async (made) => {
        const files = feedOf(made);
        const there = await runOn(files, { set: { xsd: XSD } });
        expect(there).toMatchObject({ failure: undefined, leftOut: {}, validation: { valid: true } });
        expect(await looseEndsInNetex(there.zip)).toEqual([]);
        const back = await runOn(there.zip, { to: 'import' });
        expect(back.notCarried).toEqual({});
        const zip = await exported(back.work, 'gtfs');
        expectSameFeed(await tablesOf(files), await tablesOf(zip));
        expect(await looseEndsInGtfs(zip)).toEqual([]);
        expect(await diff({ old: there.work, new: zip })).toMatchObject({ isSame: true });
      }),
      { seed: 14, numRuns: IS_THOROUGH ? 25 : 2, endOnFailure: true },
    );
  },
  300_000,
);
