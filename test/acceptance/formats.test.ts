import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import computeStopovers from 'gtfs-utils/compute-stopovers.js';
import { expect } from 'vitest';
import { diff } from '../../index.js';
import { execute } from '../support/cli.js';
import { looseEndsInNetex } from '../support/closure.js';
import { exported, tablesOf } from '../support/gtfs.js';
import { material, testWith, XSD } from '../support/needs.js';
import { runOn } from '../support/pipeline.js';
import { reportOn } from '../support/validation.js';

const test = testWith('material', 'xsd', 'python');
const asEpip = (path) => reportOn(path, { profile: 'epip', set: { xsd: XSD, epipXsd: material('xsd/epip') } });

test('the GTFS and EPIP of both real dumps and of every case have the right timetable, and the EPIP passes both schemas', async () => {
  const cases = readdirSync(material('cases'))
    .filter((name) => name.endsWith('.xml'))
    .map((name) => `cases/${name}`);
  for (const dump of ['data/avinor/scheduled-2024-11', 'data/avinor/scheduled-2017-02.zip', ...cases].map((path) =>
    material(path),
  )) {
    const { work } = await runOn(dump, { to: 'journeys' });
    const zips = [await exported(work, 'gtfs'), await exported(work, 'epip')];
    for (const zip of zips)
      expect((await execute('python3', [material('tools/check-timetable'), dump, zip])).stdout, dump).toMatch(
        /: 0 missing, 0 extra/,
      );
    expect((await asEpip(zips[1])).findings).toEqual([]);
  }
}, 600_000);

test('real EPIP passes as EPIP, and Nordic NeTEx does not', async () => {
  expect((await asEpip(material('data/netex/epip-hamburg'))).valid).toBe(true);
  expect((await asEpip(material('data/netex/flb.zip'))).counts).toMatchObject({
    XML_SCHEMA_ERROR: expect.any(Number),
    EPIP_FRAME_TYPE: expect.any(Number),
  });
});

const seconds = (time) => time.split(':').reduce((total, part) => total * 60 + Number(part), 0);
const WEEK = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];

/** For each sequence of stop names and times, a digest of the dates that it runs on. It is read with none of the product's code. */
function datedStopTimes({ calendar = [], calendar_dates = [], frequencies = [], stops, stop_times, trips }) {
  const instant = (date) => Date.parse(date.replace(/(....)(..)/, '$1-$2-'));
  const dates = new Map(trips.map(({ service_id }) => [service_id, new Set()]));
  for (const row of calendar) {
    for (let day = instant(row.start_date); day <= instant(row.end_date); day += 86_400_000)
      if (row[WEEK[new Date(day).getUTCDay()]] === '1') dates.get(row.service_id)?.add(day);
  }
  for (const { service_id, date, exception_type } of calendar_dates)
    dates.get(service_id)?.[exception_type === '1' ? 'add' : 'delete'](instant(date));
  const places = new Map(stops.map((stop) => [stop.stop_id, `${stop.stop_name} ${Number(stop.stop_lat)}`]));
  const calls = new Map(trips.map(({ trip_id }) => [trip_id, []]));
  for (const call of stop_times.toSorted((a, b) => a.stop_sequence - b.stop_sequence))
    calls.get(call.trip_id).push(call);

  const runs = new Map();
  for (const { trip_id, service_id } of trips) {
    const periods = frequencies.filter((period) => period.trip_id === trip_id);
    const shifts = periods.length === 0 ? [0] : [];
    for (const { start_time, end_time, headway_secs } of periods) {
      for (let start = seconds(start_time); start < seconds(end_time); start += Number(headway_secs))
        shifts.push(start - seconds(calls.get(trip_id)[0].departure_time));
    }
    for (const shift of dates.get(service_id).size > 0 ? shifts : []) {
      const key = calls
        .get(trip_id)
        .map((call) => [
          places.get(call.stop_id),
          seconds(call.arrival_time) + shift,
          seconds(call.departure_time) + shift,
        ])
        .join();
      runs.set(key, [...(runs.get(key) ?? []), ...dates.get(service_id)]);
    }
  }
  return [...runs].map(([key, days]) => createHash('sha1').update(`${key} ${days.sort()}`).digest('hex')).sort();
}

for (const name of ['bullrunner', 'caltrain-2016', 'sound-transit']) {
  test(`${name} goes to valid NeTEx, and from that back to GTFS with the same dated stop times`, async () => {
    const feed = material(`data/gtfs/${name}.zip`);
    const there = await runOn(feed, { set: { xsd: XSD } });
    expect(there.validation).toMatchObject({ valid: true, schema: 'official' });
    const back = await exported((await runOn(there.zip, { to: 'import' })).work, 'gtfs');
    const expected = datedStopTimes(await tablesOf(feed));
    expect(expected.length).toBeGreaterThan(100);
    expect(datedStopTimes(await tablesOf(back))).toEqual(expected);
  }, 600_000);
}

test('gtfs-utils finds the instants of the dump in our GTFS, on the nights the clocks change too', async () => {
  for (const dump of [material('cases/clock-change.xml'), 'data/sample.xml']) {
    const run = await runOn(dump, { to: 'journeys' });
    const tables = await tablesOf(await exported(run.work, 'gtfs'));
    const order = {
      trips: 'trip_id',
      stop_times: 'trip_id',
      stops: 'stop_id',
      calendar: 'service_id',
      calendar_dates: 'service_id',
    };
    const readFile = async function* (name) {
      const key = (row) => `${row[order[name]]}\0${row.date ?? ''}`;
      yield* (tables[name] ?? []).toSorted((a, b) => Number(key(a) > key(b)) - Number(key(a) < key(b)));
    };
    const departures = [];
    const ends = new Set();
    for await (const stopover of computeStopovers(readFile, 'Europe/Oslo')) {
      departures.push(`${stopover.stop_id} ${stopover.departure}`);
      ends.add(`${stopover.stop_id} ${stopover.arrival}`);
    }
    expect(departures).toEqual(
      expect.arrayContaining(await run.query('select origin, epoch(departs_at)::bigint from target.legs')),
    );
    expect([...ends]).toEqual(
      expect.arrayContaining(await run.query('select destination, epoch(arrives_at)::bigint from target.legs')),
    );
    expect(departures).toHaveLength(run.legs + run.datedJourneys);
  }
});

for (const [name, datedJourneys] of Object.entries({
  'flb.zip': 544,
  'vyg.zip': 375,
  'ruter-minimal': 49,
  'epip-hamburg': 22_136,
})) {
  test(`${name} loads its ${datedJourneys} dated journeys, and its re-export does not differ`, async () => {
    const delivery = material('data/netex', name);
    const run = await runOn(delivery, { set: { xsd: XSD } });
    expect(run).toMatchObject({ datedJourneys, validation: { valid: true } });
    const hasPlaces = (await run.query('from target.stops where latitude is null')).length === 0;
    for (const format of hasPlaces ? ['netex', 'epip'] : ['netex']) {
      const zip = await exported(run.work, format);
      expect(await diff({ old: delivery, new: zip })).toMatchObject({
        lines: [],
        old: { journeys: datedJourneys },
        new: { journeys: datedJourneys, uncovered: { journeys: 0 } },
      });
      expect(await looseEndsInNetex(zip)).toEqual([]);
      if (format === 'epip') expect((await asEpip(zip)).findings).toEqual([]);
    }
  });
}
