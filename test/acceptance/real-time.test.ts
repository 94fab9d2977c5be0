import { readdirSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { readRealTime } from '../../formats/live/read.js';
import { matchSummary } from '../../realtime/summary.js';
import { command } from '../support/cli.js';
import { copyOf, folderOf, unzip } from '../support/files.js';
import { exported, tablesOf } from '../support/gtfs.js';
import { material, testWith } from '../support/needs.js';
import { callOn, runOn } from '../support/pipeline.js';
import {
  decodeFeed,
  expectSameAfterReplay,
  observed,
  replayInto,
  siriErrors,
  statesIn,
  streamsAfter,
} from '../support/realtime.js';
import { serve } from '../support/service.js';
import { boardOf, streaming } from '../support/streaming.js';

const test = testWith('material');
const saved = (name) => material('data/realtime', name);

test('the real status feed matches all its 11 legs, and streams SIRI and GTFS-realtime on the timetable’s ids', async () => {
  const dump = material('data/avinor/status-2026-10');
  const { work, zip } = await runOn(dump, { to: 'write' });
  const { get } = await serve(['--replay', dump], { work });
  expect(await matchSummary(await callOn(work))).toMatchObject({ legs: 11 });

  const timetable = await (await get('/siri/et')).text();
  const codes = await observed(work, 'select code from target.stops');
  const monitoring = await Promise.all(codes.map(async (code) => (await get(`/siri/sm/${code}`)).text()));
  expect([timetable, ...monitoring].flatMap(siriErrors)).toEqual([]);
  const netex = Object.values(await unzip(zip)).join('');
  const refs = [...timetable.matchAll(/<(?:DatedVehicleJourney|Line|StopPoint)Ref>([^<]+)/g)].map(([, ref]) => ref);
  expect(refs.length).toBeGreaterThan(10);
  expect(refs.filter((ref) => !netex.includes(`"${ref}"`))).toEqual([]);

  const { stop_times } = await tablesOf(await exported(work, 'gtfs'));
  const calls = decodeFeed(await (await get('/gtfs-rt/trip-updates')).arrayBuffer()).entity.flatMap(({ tripUpdate }) =>
    tripUpdate.stopTimeUpdate.map(({ stopSequence, stopId }) => `${tripUpdate.trip.tripId} ${stopSequence} ${stopId}`),
  );
  expect(calls.length).toBeGreaterThan(5);
  expect(stop_times.map((row) => `${row.trip_id} ${row.stop_sequence} ${row.stop_id}`)).toEqual(
    expect.arrayContaining(calls),
  );
});

test('all 10 trip references of RABA match its timetable', async () => {
  const { work } = await runOn(saved('gtfs-rt-raba/gtfs.zip'), { to: 'import' });
  await replayInto(work, saved('gtfs-rt-raba'));
  const references = ['trip-updates.pb', 'vehicle-positions.pb']
    .flatMap((name) => decodeFeed(readFileSync(saved(`gtfs-rt-raba/${name}`))).entity)
    .flatMap(({ tripUpdate, vehicle }) => (tripUpdate ?? vehicle).trip?.tripId || []);
  expect(references).toHaveLength(10);
  expect(
    await observed(
      work,
      'select journey_ref, bool_and(is_matched) from observations.matched where journey_ref is not null group by 1 order by 1',
    ),
  ).toEqual([...new Set(references)].sort().map((trip) => `${trip} true`));
});

test('King County’s 627 vehicles load', async () => {
  expect(await replayInto(folderOf(), saved('gtfs-rt-king-county.pb'))).toMatchObject({ changes: 627, bad: 0 });
});

test('real GTFS-realtime reads the same as JSON', async () => {
  for (const name of ['bart/trip-updates.pb', 'gtfs-rt-king-county.pb']) {
    const bytes = readFileSync(saved(name));
    expect(await readRealTime(Buffer.from(JSON.stringify(decodeFeed(bytes))))).toEqual(await readRealTime(bytes));
  }
});

test('every visit of the Israeli responses loads, and "nothing expected" is an empty answer', async () => {
  const work = folderOf();
  expect(await replayInto(work, saved('siri-sm-israel'))).toMatchObject({ responses: 4, bad: 0, errors: [] });
  // A response may give a visit many times over.
  const visits = readdirSync(saved('siri-sm-israel'))
    .flatMap((name) => [
      ...readFileSync(saved(`siri-sm-israel/${name}`), 'utf8').matchAll(
        /LineRef>(\d+).*?StopPointRef>(\d+).*?ExpectedArrivalTime>([^<]+)/gs,
      ),
    ])
    .map(([, line, stop, time]) => `${line} ${stop} ${Date.parse(time)}`);
  expect(visits.length).toBeGreaterThan(17);
  expect(
    new Set(
      await observed(
        work,
        "select line_ref, stop_ref, epoch_ms(expected_at) from observations.log where kind = 'arrival'",
      ),
    ),
  ).toEqual(new Set(visits));
});

const fault = (...path) => material('faults/realtime', ...path);

/** Replays a case on its timetable. Its streams must be valid, and carry its state. */
async function replayed(timetable, responses) {
  const planned = (await runOn(timetable, { to: 'write' })).work;
  const work = copyOf(planned);
  const streams = await streamsAfter(work, responses);
  expect(siriErrors(streams.xml)).toEqual([]);
  await expectSameAfterReplay(work, planned, streams);
  return { ...streams, work, states: await statesIn(work) };
}

const ownFeed = (name, responses = 'feed.pb') => replayed(fault(name, 'gtfs'), fault(name, responses));

const FAULTS = {
  async 'added-trip-not-streamed'(name) {
    const { updates, xml } = await ownFeed(name);
    expect(updates[1]).toMatchObject({
      trip: { tripId: 'X1', routeId: 'R1', scheduleRelationship: 'NEW' },
      stopTimeUpdate: [
        { stopId: 'A', departure: { time: 1898841600 } },
        { stopId: 'C', arrival: { time: 1898842800 } },
      ],
    });
    expect(xml).toMatch(/X1-on-2030-03-04<\/EstimatedVehicleJourneyCode>\s*<ExtraJourney>true/);
  },
  async 'avinor-changed-routes'(name) {
    const { work } = await runOn(fault(name, 'plan'), { to: 'write' });
    const { get } = await serve(['--replay', fault(name, 'responses')], { work });
    const codes = ['TOS', 'HFT', 'BJF', 'VDS', 'BOO', 'TRD', 'SVG', 'BGO'];
    const boards = await Promise.all(
      codes.map(async (code) => (await boardOf(get, code)).map((row) => `${code} ${row}`)),
    );
    const rowsOf = (series) =>
      boards.flat().flatMap((row) => (row.includes(` WF${series}`) ? row.replace(/ WF\d/, ' WF_') : []));
    expect(rowsOf(1)).toEqual([
      'TOS 22:20 WF_02 Vadsø via Hammerfest On time',
      'TOS 22:35 WF_09 Sandefjord via Bodø',
      'TOS 22:40 WF_10 Vadsø via Båtsfjord',
      'HFT 23:05 WF_02 Vadsø On time',
      'HFT 23:25 WF_10 Vadsø via Båtsfjord Cancelled',
      'BJF 23:40 WF_02 Vadsø Cancelled',
      'BJF 00:05 tomorrow WF_10 Vadsø On time',
      'BOO 23:35 WF_09 Sandefjord',
      'TRD 00:45 tomorrow WF_09 Sandefjord Cancelled',
      'SVG 22:35 WF_07 Bergen',
      'BGO 23:35 WF_07 Sandefjord Cancelled',
    ]);
    expect(rowsOf(7)).toEqual(rowsOf(1));

    const { entity } = decodeFeed(await (await get('/gtfs-rt/trip-updates')).arrayBuffer());
    const served = (flight) =>
      entity
        .filter(({ id }) => id.includes(flight))
        .flatMap(({ tripUpdate }) => tripUpdate.stopTimeUpdate)
        .flatMap((stop) => (stop.scheduleRelationship === 'SKIPPED' ? [] : stop.stopId))
        .join('-');
    for (const series of [1, 7])
      expect(['02', '10', '09', '07'].map((number) => served(`WF${series}${number}`))).toEqual([
        'TOS-HFT-VDS',
        'TOS-BJF-VDS',
        'TOS-BOO',
        'SVG-BGO',
      ]);
    const xml = await (await get('/siri/et')).text();
    expect(siriErrors(xml)).toEqual([]);
    const cancelled = xml.split('<EstimatedCall>').filter((call) => /<(Arrival|Departure)Status>cancelled/.test(call));
    // Each skipped stop, and both ends of the cancelled legs BJF-VDS and HFT-BJF, which are extra journeys of their own.
    expect(cancelled.map((call) => /StopPointName>(\S+)/.exec(call)[1]).sort()).toEqual([
      'Båtsfjord',
      'Båtsfjord',
      'Båtsfjord',
      'Hammerfest',
      'Hammerfest',
      'Trondheim',
      'Vadsø',
    ]);
  },
  async 'avinor-skipped-stop'(name) {
    for (const form of ['a', 'b', 'c', 'last-airport-only']) {
      const { states } = await replayed(fault(name, 'plan'), fault(name, `skipped-${form}`));
      expect(states.filter((state) => /cancelled|TOS/.test(state))).toEqual([
        'WF939 HFT arrival 19:25 cancelled',
        'WF939 HFT departure 19:40 cancelled',
        'WF939 TOS arrival 20:25 expected 20:04',
      ]);
    }
    const { updates } = await replayed(fault(name, 'plan'), fault(name, 'middle-leg-cancelled'));
    const served = ({ stopTimeUpdate }) =>
      stopTimeUpdate.flatMap((stop) => (stop.scheduleRelationship === 'SKIPPED' ? [] : stop.stopId));
    expect(updates.map(served)).toEqual([
      ['VDS', 'BJF'],
      ['HFT', 'TOS'],
    ]);
  },
  async 'changed-stops'(name) {
    const stopsOf = ({ updates: [{ stopTimeUpdate }] }) =>
      stopTimeUpdate.map((stop) => (stop.scheduleRelationship === 'SKIPPED' ? `not ${stop.stopId}` : stop.stopId));
    const replacement = await replayed(fault(name, 'in'), fault(name, 'responses'));
    expect(stopsOf(replacement)).toEqual(['A', 'not B', 'D', 'C']);
    expect(replacement.xml).toMatch(/Stop B<\/StopPointName>\s*<Cancellation>true/);
    const extraCall = await replayed(fault(name, 'in'), fault(name, 'responses-siri'));
    expect(stopsOf(extraCall)).toEqual(['A', 'B', 'D', 'C']);
    for (const { xml } of [replacement, extraCall]) expect(xml).toMatch(/Stop D<\/StopPointName>\s*<ExtraCall>true/);
  },
  async 'gtfs-json'(name) {
    const { updates } = await replayed(fault(name, 'in'), fault(name, 'responses'));
    expect(updates[0].trip.tripId).toBe('t1');
    expect(updates[0].stopTimeUpdate.map((stop) => (stop.departure ?? stop.arrival).delay)).toEqual([120, 120, 120]);
  },
  async 'extra-flights'(name) {
    const work = folderOf();
    await command(['run', '--sample', '--to', 'write', '--work', work]);
    const first = await streamsAfter(work, fault(name, '1'));
    const second = await streamsAfter(work, fault(name, '2'));
    const journeysIn = ({ xml }, flight) =>
      xml.split('<EstimatedVehicleJourney>').filter((journey) => journey.includes(`extra-${flight}`));
    const valuesOf = (journey, element) =>
      [...journey.matchAll(new RegExp(`<${element}>([^<]*)`, 'g'))].map(([, value]) => value);
    expect([first.xml, second.xml].flatMap(siriErrors)).toEqual([]);

    const ids = ['01', '02'].map((day) => `AVI:ServiceJourney:extra-SK999-OSL-1000-2030-04-${day}`);
    expect(journeysIn(first, 'SK999').flatMap((each) => valuesOf(each, 'EstimatedVehicleJourneyCode'))).toEqual(ids);
    const added = first.updates.filter(({ trip }) => trip.scheduleRelationship === 'NEW');
    expect(added.map(({ trip }) => trip.tripId)).toEqual(expect.arrayContaining(ids));
    for (const { arrival, departure, scheduleRelationship } of added.flatMap(({ stopTimeUpdate }) => stopTimeUpdate))
      for (const event of [arrival, departure]) {
        expect(event.scheduledTime).toBeGreaterThan(0);
        expect('time' in event).toBe(scheduleRelationship === undefined);
      }

    const [flying] = journeysIn(first, 'DY888');
    const [cancelled] = journeysIn(second, 'DY888');
    for (const journey of [flying, cancelled])
      expect(
        [
          'EstimatedVehicleJourneyCode',
          'ExtraJourney',
          'PublishedLineName',
          'DestinationName',
          'DestinationDisplay',
        ].map((element) => valuesOf(journey, element).join()),
      ).toEqual([
        'AVI:ServiceJourney:extra-DY888-OSL-1100-2030-04-01',
        'true',
        'Oslo-Tromsø',
        'Tromsø',
        'Tromsø,Tromsø',
      ]);
    expect([flying, cancelled].map((journey) => valuesOf(journey, 'Cancellation'))).toEqual([[], ['true', 'true']]);
  },
  async 'gtfs-realtime-spec'(name) {
    expect((await ownFeed(name, 'responses/1.pb')).states).toContain('T2 A departure 08:05 cancelled');
    const { states, updates } = await ownFeed(name, 'responses');
    expect(states.filter((state) => /cancelled|^T1 |expected/.test(state) && !state.includes('C '))).toEqual([
      'T4 B arrival 08:17 expected 08:20',
      'T4 B departure 08:17 expected 08:20',
      'T4 A arrival 08:27 expected 08:30',
      'extra-F-101230 B arrival 08:22 expected 08:23',
      'extra-F-101230 B departure 08:22 expected 08:23',
      'extra-T1-extra A departure 08:30 expected 08:30',
      'extra-T1-extra B arrival 08:40 expected 08:40',
      'extra-T1-extra B departure 08:40 expected 08:40',
    ]);
    expect(updates.map(({ trip }) => trip)).toContainEqual(
      expect.objectContaining({ tripId: 'F', startTime: '10:12:30', scheduleRelationship: 'UNSCHEDULED' }),
    );
  },
  async 'no-data-becomes-on-time'(name) {
    const { updates, xml } = await ownFeed(name);
    expect(updates[0].stopTimeUpdate.map((stop) => stop.departure?.delay ?? stop.scheduleRelationship)).toEqual([
      300,
      300,
      'NO_DATA',
      'NO_DATA',
    ]);
    expect(xml).not.toContain('onTime');
  },
  async 'open-bus'(name) {
    const { work } = await runOn(fault(name, 'gtfs'), { to: 'import' });
    const positions = ['12:56:15 32043 2 2 31.874', '13:15:15 32521 3 3 31.8977'];
    for (const [form, expected] of Object.entries({ br: positions.slice(0, 1), json: positions })) {
      const own = copyOf(work);
      expect(await replayInto(own, fault(name, form))).toMatchObject({ bad: 0, errors: [] });
      const kept = `select strftime(recorded_at, '%H:%M:%S'), stop_ref, stop_sequence, position, latitude
        from observations.matched where kind = 'position' order by number`;
      expect(await observed(own, kept)).toEqual(expected);
    }
  },
  async 'platform-change'(name) {
    for (const folder of ['responses', 'responses-siri']) {
      const { updates, xml, work } = await replayed(fault(name, 'in'), fault(name, folder));
      expect(updates[0].stopTimeUpdate[1]).toMatchObject({
        stopId: 'B2',
        stopTimeProperties: { assignedStopId: 'B2' },
      });
      expect(xml).toMatch(/:B2<\/StopPointRef>\s*<Order>2</);
      const { get } = await streaming(work, '2026-12-07T03:55Z');
      for (const stop of ['B', 'B2'])
        expect(await (await get(`/board/${stop}`)).text()).toContain('Moved to platform 2');
    }
  },
  async 'sequence-contradicts-stop-id'(name) {
    const { updates, result } = await ownFeed(name);
    expect(updates[0].stopTimeUpdate.map((stop) => stop.arrival?.delay)).toEqual([undefined, 0, 0, 0]);
    expect(result.contradictory).toBe(2);
  },
  async 'siri-et-vm-json'(name) {
    const { work } = await runOn(fault(name, 'gtfs'), { to: 'import' });
    for (const file of ['et.xml', 'vm.xml', 'sm.json']) {
      const own = copyOf(work);
      await replayInto(own, fault(name, file));
      expect(await observed(own, 'select distinct journey_id, is_matched from observations.matched')).toEqual([
        'TST:ServiceJourney:T1 true',
      ]);
    }
  },
  async 'start-date-after-midnight'(name) {
    const { updates } = await replayed(fault(name, 'in'), fault(name, 'responses'));
    expect(updates).toMatchObject([{ trip: { tripId: 'night', startDate: '20261206' } }]);
    expect(updates[0].stopTimeUpdate[0].departure.delay).toBe(120);
  },
  async 'vatsim-old-formats'(name) {
    const work = folderOf();
    expect(await replayInto(work, fault(name, 'in'))).toMatchObject({ bad: 0, errors: [] });
    expect(await observed(work, 'select callsign, departure, arrival from observations.flights')).toEqual([
      'TST1 ENBR ENGM',
    ]);
  },
};

test('every known fault of real time has a test', () =>
  expect(Object.keys(FAULTS).sort()).toEqual(readdirSync(fault()).sort()));
for (const [name, check] of Object.entries(FAULTS)) test(name, () => check(name));

test('every time that we republish from BART is the source’s, or is counted as contradictory', async () => {
  const { updates, result, work } = await replayed(saved('bart/gtfs.zip'), saved('bart'));
  expect(result).toMatchObject({ unread: 1, bad: 0 });
  const timesIn = (trips) =>
    trips.flatMap(({ trip, stopTimeUpdate }) =>
      stopTimeUpdate.flatMap((stop) =>
        ['arrival', 'departure'].flatMap((kind) =>
          stop[kind] ? [[`${trip.tripId} ${stop.stopId} ${kind}`, stop[kind].time]] : [],
        ),
      ),
    );
  // Nobody arrives at a first stop or leaves a last one. A new trip must have those events, and repeats the other there.
  for (const { stopTimeUpdate } of updates.filter(({ trip }) => trip.scheduleRelationship === 'NEW')) {
    stopTimeUpdate[0].arrival = undefined;
    stopTimeUpdate.at(-1).departure = undefined;
  }
  const ours = timesIn(updates);
  const theirs = timesIn(
    decodeFeed(readFileSync(saved('bart/trip-updates.pb'))).entity.map(({ tripUpdate }) => tripUpdate),
  );
  const republished = theirs.filter(([key]) => ours.some(([own]) => own === key));
  const changed = republished.filter(([key, time]) => !ours.some((own) => own[0] === key && own[1] === time));
  expect(republished.length).toBeGreaterThan(1900);
  expect(changed.length).toBeLessThan(republished.length / 50);
  const counted = await observed(
    work,
    'select journey_ref, stop_ref, kind from observations.matched where is_contradictory',
  );
  expect(changed.filter(([key]) => !counted.includes(key))).toEqual([]);
  expect(updates.filter(({ trip }) => trip.scheduleRelationship === 'NEW')).toHaveLength(7);
});

test('real Estimated Timetables and Vehicle Monitoring are read whole', async () => {
  const work = folderOf();
  for (const name of ['siri-et-flights.xml', 'siri-et-nordic', 'siri-vm.xml'])
    expect(await replayInto(work, saved(name))).toMatchObject({ bad: 0, errors: [] });
  const count = (name, element) => readFileSync(saved(name), 'utf8').split(element).length - 1;
  expect(
    await observed(
      work,
      "select count(*) filter (kind = 'journey' and starts_with(line_ref, 'AVINOR')) as a, count(*) filter (kind = 'position') as b from observations.log",
    ),
  ).toEqual([
    `${count('siri-et-flights.xml', '<EstimatedVehicleJourney>')} ${count('siri-vm.xml', '<VehicleActivity>')}`,
  ]);
});
