import { readdirSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { matchSummary } from '../../realtime/summary.js';
import { folderOf, unzip } from '../support/files.js';
import { exported, tablesOf } from '../support/gtfs.js';
import { material, testWith } from '../support/needs.js';
import { callOn, runOn } from '../support/pipeline.js';
import { decodeFeed, observed, replayInto, siriErrors } from '../support/realtime.js';
import { serve } from '../support/service.js';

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
