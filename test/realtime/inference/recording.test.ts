// @module-tag slow
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { clockTime } from '../../../base/dates.js';
import { readRealTime } from '../../../formats/live/read.js';
import { openWatch } from '../../../realtime/watch.js';
import { command } from '../../support/cli.js';
import { folderOf } from '../../support/files.js';
import { FEED } from '../../support/gtfs.js';
import { callOn } from '../../support/pipeline.js';
import { gtfsRealtime, observed, replayInto, seconds } from '../../support/realtime.js';
import { after } from '../../support/stories.js';

// Four stops lie 0.01 degrees apart, and a bus takes two minutes from each to the next. Oslo is an hour ahead of UTC.
const STOPS = ['A', 'B', 'C', 'D'];
const latitudeOf = (stop) => 60 + stop / 100;

/** Trips are named after their local start, as in `0700`. One that ends in `back` goes the other way, on line 2. */
function feedOf(trips, dates = ['20260112']) {
  const rows = (header, lines) => `${[header, ...lines].join('\n')}\n`;
  const callsOf = (trip) =>
    (trip.endsWith('back') ? STOPS.toReversed() : STOPS).map((stop, index) => {
      const time = clockTime(3600 * Number(trip.slice(0, 2)) + 60 * Number(trip.slice(2, 4)) + 120 * index);
      return `${trip},${time},${time},${stop},${index + 1}`;
    });
  return {
    'agency.txt': FEED['agency.txt'],
    'stops.txt': rows(
      'stop_id,stop_name,stop_lat,stop_lon',
      STOPS.map((id, stop) => `${id},${id},${latitudeOf(stop)},10`),
    ),
    'routes.txt': 'route_id,route_short_name,route_type\n1,1,3\n2,2,3\n',
    'trips.txt': rows(
      'route_id,service_id,trip_id',
      trips.map((trip) => `${trip.endsWith('back') ? 2 : 1},days,${trip}`),
    ),
    'stop_times.txt': rows('trip_id,arrival_time,departure_time,stop_id,stop_sequence', trips.flatMap(callsOf)),
    'calendar_dates.txt': rows(
      'service_id,date,exception_type',
      dates.map((date) => `days,${date},1`),
    ),
  };
}

const isoOf = (time) => new Date(1000 * time).toISOString().slice(0, 19);

/** A bus that leaves its first stop at a UTC time and never stands. It reports from two minutes before until two after. */
function bus(tripId, leaves, { id = tripId, startDate, from = -120, to = 480 } = {}) {
  return (now) => {
    const timestamp = now - 20;
    const elapsed = timestamp - seconds(leaves);
    if (elapsed < from || elapsed >= to) return [];
    const stops = Math.min(3, Math.max(0, elapsed / 120));
    const position = { latitude: latitudeOf(tripId.endsWith('back') ? 3 - stops : stops), longitude: 10 };
    return { vehicle: { vehicle: { id }, trip: { tripId, startDate }, timestamp, position } };
  };
}

/** A response each minute from the UTC time `first`. */
function polls(first, minutes, ...buses) {
  const times = Array.from({ length: minutes }, (_, minute) => seconds(first) + 60 * minute);
  return Object.fromEntries(
    times.map((now) => [
      `vehicles-${now}.pb`,
      gtfsRealtime(
        isoOf(now),
        buses.flatMap((each) => each(now)),
      ),
    ]),
  );
}

/** Each trip's inferred delays, in whole minutes. */
const delaysIn = (work) =>
  observed(
    work,
    `select date, split_part(journey_id, ':', -1),
      string_agg(round(epoch(inferred_at - planned_at) / 60)::int, ' ' order by position, kind)
    from observations.events where inferred_at is not null group by all order by all`,
  );

const outcomesIn = (work) =>
  observed(work, "select split_part(journey_id, ':', -1), outcome from observations.trails order by all");
const punctuality = (work, ...options) => command(['punctuality', '--work', work, '--by', 'day', ...options]);

const LATE = polls('2026-01-12T05:55', 20, bus('0700', '2026-01-12T06:03'));
const THREE_LATE = ['2026-01-12 0700 3 3 3 3 3 3'];

test('positions alone give punctuality, whose times are marked as inferred', async () => {
  const work = await after(feedOf(['0700']), LATE);
  expect(await delaysIn(work)).toEqual(THREE_LATE);
  const stated = 'select count(actual_at), count(expected_at), max(uncertainty) <= 70 from observations.events';
  expect(await observed(work, stated)).toEqual(['0 0 true']);
  const { all } = (await punctuality(work, '--json', '--threshold', '2')).json();
  expect(all).toMatchObject({ planned: 3, measured: 3, inferred: 3, estimated: 0, within: 0, noData: 0 });
  expect((await punctuality(work)).stdout).toContain(
    "For 3 of the measured departures, the time is inferred from the vehicle's",
  );
});

test('restarts, responses out of order and a state that is made anew all give the same times', async () => {
  const files = Object.entries(LATE);
  const part = (first, end) => Object.fromEntries(files.slice(first, end));
  const muchLater = polls('2026-01-12T12:00', 1, bus('1300', '2026-01-12T12:00'));
  const feed = feedOf(['0700', '1300']);
  const all = 'select journey_id, position, kind, inferred_at, uncertainty from observations.events order by all';
  const whole = await after(feed, { ...LATE, ...muchLater });
  const expected = await observed(whole, all);
  expect(await delaysIn(whole)).toEqual(THREE_LATE);
  expect(await observed(await after(feed, part(0, 10), part(10, 12), part(12), muchLater), all)).toEqual(expected);
  // The trail has closed by the time that its second half comes.
  expect(await observed(await after(feed, part(0, 11), muchLater, part(11)), all)).toEqual(expected);
  rmSync(join(whole, 'observations/_state.json'));
  expect(await observed(whole, all)).toEqual(expected);
});

test('a reader beside a recorder has the times of a journey that is under way, and the recorder has its delay', async () => {
  const work = await after(feedOf(['0700']));
  const recorder = await openWatch(await callOn(work), { replay: work });
  try {
    for (const bytes of Object.values(LATE).slice(0, 15))
      await recorder.append([{ ...(await readRealTime(Buffer.from(bytes), {})), feed: '1' }], () => ({}));
    await recorder.tracker.save();
    expect(await delaysIn(work)).toEqual(['2026-01-12 0700 3 3 3 3 3']);
    // A trail that is saved twice still gives each time once.
    await recorder.tracker.save({ withOpenTrails: true });
    await recorder.tracker.save({ withOpenTrails: true });
    expect(await delaysIn(work)).toEqual(['2026-01-12 0700 3 3 3 3 3']);
    const [id] = await observed(work, 'select journey_id from observations.trails');
    expect(recorder.tracker.window.trails.delayOf({ id, date: '2026-01-12' }, '0700')).toBe(180);
  } finally {
    await recorder.close();
  }
});

test('a later timetable whose stops have moved leaves the past as it was', async () => {
  const feed = feedOf(['0700']);
  const work = await after(feed, LATE, { ...feed, 'stops.txt': feed['stops.txt'].replaceAll(',60', ',61') });
  rmSync(join(work, 'observations/_state.json'));
  expect(await delaysIn(work)).toEqual(THREE_LATE);
});

test('journeys over midnight, local or UTC, keep their operating date', async () => {
  const buses = [bus('2357', '2026-01-12T22:58'), bus('2456', '2026-01-12T23:58')];
  const work = await after(feedOf(['2357', '2456'], ['20260112', '20260113']), polls('2026-01-12T22:55', 75, ...buses));
  expect(await delaysIn(work)).toEqual(['2026-01-12 2357 1 1 1 1 1 1', '2026-01-12 2456 2 2 2 2 2 2']);
});

test.each([
  ['forward', '2026-03-28', '2557', '2026-03-29T00:55', '2026-03-29T00:58'],
  ['back', '2026-10-24', '2657', '2026-10-25T00:55', '2026-10-25T00:58'],
])('a journey during which the clocks go %s is not an hour off', async (_, date, trip, first, leaves) => {
  const work = await after(feedOf([trip], [date.replaceAll('-', '')]), polls(first, 15, bus(trip, leaves)));
  expect(await delaysIn(work)).toEqual([`${date} ${trip} 1 1 1 1 1 1`]);
});

test('a vehicle that changes trips just before a terminus still has its arrival there', async () => {
  const out = bus('0700', '2026-01-12T06:00', { id: 'bus', to: 350 });
  const back = bus('0710back', '2026-01-12T06:11', { id: 'bus', from: -310 });
  const work = await after(feedOf(['0700', '0710back']), polls('2026-01-12T05:55', 30, out, back));
  expect(await delaysIn(work)).toEqual(['2026-01-12 0700 0 0 0 0 0 0', '2026-01-12 0710back 1 1 1 1 1 1']);
});

test('a vehicle that runs the next journey under this one’s name is not half an hour late, unless both ran', async () => {
  const feed = feedOf(['0700', '0730']);
  const misnamed = bus('0700', '2026-01-12T06:32');
  const work = await after(feed, polls('2026-01-12T06:25', 20, misnamed));
  expect(await delaysIn(work)).toEqual([]);
  expect(await outcomesIn(work)).toEqual(['0700 fits_another']);
  const both = await after(feed, polls('2026-01-12T06:25', 20, misnamed, bus('0730', '2026-01-12T06:30')));
  expect(await delaysIn(both)).toEqual(['2026-01-12 0700 32 32 32 32 32 32', '2026-01-12 0730 0 0 0 0 0 0']);
});

test('a source’s actual time and cancellation outrank an inferred time, which outranks its prediction', async () => {
  const stopTimeUpdate = [
    { stopId: 'A', departure: { time: seconds('2026-01-12T06:01') } },
    { stopId: 'B', scheduleRelationship: 1 },
    { stopId: 'C', arrival: { delay: 600 }, departure: { delay: 600 } },
  ];
  const update = (now) =>
    now < seconds('2026-01-12T06:02') ? [] : { tripUpdate: { trip: { tripId: '0700' }, stopTimeUpdate } };
  const work = await after(feedOf(['0700']), polls('2026-01-12T05:55', 25, bus('0700', '2026-01-12T06:03'), update));
  const inferred =
    'select stop_name, kind from observations.events where inferred_at is not null order by position, kind';
  expect(await observed(work, inferred)).toEqual(['C arrival', 'C departure', 'D arrival']);
  const { all } = (await punctuality(work, '--json', '--threshold', '4')).json();
  expect(all).toMatchObject({ measured: 2, inferred: 1, estimated: 0, cancelled: 1, within: 2 });
});

test('a journey is never seen only if the source was answering all through it', async () => {
  const trips = ['0650', '0700', '0715', '0720back', '0728', '0740', '0805', '0812'];
  const wrongWay = (now) =>
    [bus('0700back', '2026-01-12T06:00')(now)]
      .flat()
      .map(({ vehicle }) => ({ vehicle: { ...vehicle, trip: { tripId: '0700' } } }));
  const work = await after(feedOf(trips), {
    ...polls('2026-01-12T05:55', 36, wrongWay),
    ...polls('2026-01-12T07:00', 15),
  });
  const found = (await punctuality(work, '--json')).json();
  expect(found).toMatchObject({ unseen: 3, unseenOnUnseenLines: 1, unfollowed: 1 });
  expect(found.unseenJourneys.map(({ sourceId }) => sourceId)).toEqual(['0715', '0805', '0720back']);
  expect((await punctuality(work)).stdout).toContain(
    '2 planned journeys were never seen while the source was answering: ' +
      'line 1 from A at 2026-01-12 07:15; line 1 from A at 2026-01-12 08:05.',
  );
  expect((await punctuality(work, '--json', '--line', '2')).json()).toMatchObject({ unseen: 1, unfollowed: 0 });
  expect((await punctuality(work, '--format', 'html')).stdout).toMatch(/Never seen.*2026-01-12 08:05/s);
});

test('Open Bus’s snapshots give punctuality, though they name a trip by its line and start', async () => {
  const driven = bus('0700', '2026-01-12T06:03');
  const visitOf = ({ vehicle: { timestamp, position } }) => ({
    RecordedAtTime: `${isoOf(timestamp + 3600)}+01:00`,
    MonitoredVehicleJourney: {
      LineRef: '1',
      FramedVehicleJourneyRef: { DataFrameRef: '2026-01-12', DatedVehicleJourneyRef: '56644704' },
      OriginAimedDepartureTime: '2026-01-12T07:00:00+01:00',
      VehicleLocation: { Longitude: `${position.longitude}`, Latitude: `${position.latitude}` },
      VehicleRef: '111',
      MonitoredCall: { StopPointRef: 'A', Order: '1', DistanceFromStop: '0' },
    },
  });
  const snapshots = Array.from({ length: 35 }, (_, minute) => {
    const now = seconds('2026-01-12T05:55') + 60 * minute;
    const StopMonitoringDelivery = [{ MonitoredStopVisit: [driven(now)].flat().map(visitOf) }];
    const Siri = { ServiceDelivery: { ResponseTimestamp: `${isoOf(now)}Z`, StopMonitoringDelivery } };
    return [`${isoOf(now).slice(0, 16).replace(/\D/g, '/')}.br`, brotliCompressSync(JSON.stringify({ Siri }))];
  });
  const work = await after(feedOf(['0700', '0720']));
  await replayInto(work, folderOf(Object.fromEntries(snapshots)));
  expect(await delaysIn(work)).toEqual(THREE_LATE);
  expect((await punctuality(work, '--json')).json()).toMatchObject({ unseenJourneys: [{ sourceId: '0720' }] });
});
