// @module-tag slow
// What Entur's hub and OpenTripPlanner need of the streams.
import { expect, test } from 'vitest';
import { command } from '../../support/cli.js';
import { folderOf } from '../../support/files.js';
import { FEED } from '../../support/gtfs.js';
import { testWith } from '../../support/needs.js';
import { runOn } from '../../support/pipeline.js';
import { expectSameAfterReplay, gtfsRealtime, seconds, siriErrors, streamsAfter } from '../../support/realtime.js';
import { serve } from '../../support/service.js';
import { dumpAt, planned, saidAt } from '../../support/stories.js';
import { boardOf, streaming } from '../../support/streaming.js';

const on12 = (time) => `2026-01-12T${time}Z`;
const NEXT_WEEK = 'SK9 2026-01-19 OSL 06:00 BGO 07:00';
const THREE_LEGS = dumpAt('03:00', 'WF1 BOO 14:00 RET 14:25', 'WF1 RET 14:45 LKN 15:05', 'WF1 LKN 15:25 SVJ 15:45');
const middleLeg = (time, status) => saidAt(time, 'RET', `2 WF1 D 14:45 SVJ LKN${status}`);

const valuesOf = (xml, element) => [...xml.matchAll(new RegExp(`<${element}>([^<]*)`, 'g'))].map(([, value]) => value);
const journeysIn = (xml) => xml.split('<EstimatedVehicleJourney>').slice(1);

/** The rides that a planner would offer on a journey. It knows of closed stops, and not of closed hops. */
function ridesOn(journey) {
  const calls = journey.split('<EstimatedCall>').slice(1);
  const name = (call) => valuesOf(call, 'StopPointName')[0].split(' ')[0];
  return calls.flatMap((from, index) =>
    calls
      .slice(index + 1)
      .filter((to) => !from.includes('noBoarding') && !to.includes('noAlighting'))
      .map((to) => `${name(from)}-${name(to)}`),
  );
}

test('SIRI offers no ride across a cancelled middle leg, and takes the stand-in back when that leg flies', async () => {
  const { get, hear } = await streaming(await planned(THREE_LEGS), on12('06:00'));
  const journeys = async () => journeysIn(await (await get('/siri/et')).text());
  await hear(on12('07:00'), middleLeg('07:00', ' !C'));
  const broken = await journeys();
  expect(broken.map(ridesOn)).toEqual([['Bodø-Røst'], ['Leknes-Svolvær']]);
  expect(valuesOf(broken[0], 'DepartureStatus')).toEqual(['cancelled']);
  const [code] = valuesOf(broken[1], 'EstimatedVehicleJourneyCode');
  expect(code).toMatch(/-resumed-3-on-2026-01-12$/);

  for (const time of ['08:00', '08:03']) {
    await hear(on12(time), middleLeg(time, ''));
    const mended = await journeys();
    expect(mended.map((journey) => ridesOn(journey).length)).toEqual([6, 0]);
    expect(valuesOf(mended[1], 'EstimatedVehicleJourneyCode')).toEqual([code]);
  }
  await hear(on12('16:00'));
  expect(await journeys()).toHaveLength(1);
});

test('both forms of such a flight are read back as the one flight, whose last leg can be boarded', async () => {
  const work = await planned(THREE_LEGS);
  const streams = await streamsAfter(work, {
    ...middleLeg('07:00', ' !C'),
    ...saidAt('07:00', 'LKN', '3 WF1 D 15:25 SVJ !E@15:35'),
  });
  await expectSameAfterReplay(work, await planned(THREE_LEGS), streams);
  const { get, hear } = await streaming(await planned(THREE_LEGS), on12('06:00'));
  await hear(on12('07:00'), { 'et.xml': streams.xml });
  expect(await boardOf(get, 'LKN')).toEqual(['16:25 WF1 Svolvær New time 16:35']);
});

test('the times beside a cancelled leg of an extra flight are not taken for that leg’s own', async () => {
  const timetable = dumpAt('03:00', 'WF9 2026-01-19 BOO 06:00 SVJ 06:30', 'WF8 2026-01-19 RET 06:00 LKN 06:30');
  const work = await planned(timetable);
  const streams = await streamsAfter(work, {
    ...saidAt('15:30', 'BOO', '1 WF1 D 14:00 SVJ RET,LKN !D@14:01'),
    ...saidAt('15:30', 'RET', '1 WF1 A 14:25 BOO !A@14:26', '2 WF1 D 14:45 SVJ LKN !C'),
    ...saidAt('15:30', 'LKN', '2 WF1 A 15:05 BOO RET !C', '3 WF1 D 15:25 SVJ !D@15:27'),
    ...saidAt('15:30', 'SVJ', '3 WF1 A 15:45 BOO RET,LKN'),
  });
  expect(streams.updates).toHaveLength(2);
  await expectSameAfterReplay(work, await planned(timetable), streams);
});

test('an extra flight that becomes the end of a longer one is taken back', async () => {
  const { get, hear } = await streaming(await planned(dumpAt('03:00', NEXT_WEEK)), on12('06:00'));
  const leaving = '2 WF1 D 14:45 SVJ';
  await hear(on12('07:00'), { ...saidAt('07:00', 'LKN', leaving), ...saidAt('07:00', 'SVJ', '2 WF1 A 15:05 LKN') });
  await hear(on12('08:00'), {
    ...saidAt('08:00', 'BOO', '1 WF1 D 14:00 SVJ LKN'),
    ...saidAt('08:00', 'LKN', '1 WF1 A 14:25 BOO', leaving),
  });
  const journeys = journeysIn(await (await get('/siri/et')).text());
  expect(journeys.map(ridesOn)).toEqual([['Bodø-Leknes', 'Bodø-Svolvær', 'Leknes-Svolvær'], []]);
});

test('what is replaced is taken back after a restart too, by the service and by watch --out alike', async () => {
  const work = await planned(THREE_LEGS);
  const first = await streaming(work, on12('06:00'));
  await first.hear(on12('07:00'), middleLeg('07:00', ' !C'));
  await first.stop();
  const { xml } = await streamsAfter(work, middleLeg('08:00', ''));
  const { get } = await streaming(work, on12('08:05'));
  for (const stream of [xml, await (await get('/siri/et')).text()])
    expect(journeysIn(stream).map((journey) => ridesOn(journey).length)).toEqual([6, 0]);
});

const extraFlight = (time) => ({
  ...saidAt(time, 'OSL', '1 SK1 D 14:00 BGO'),
  ...saidAt(time, 'BGO', '1 SK1 A 14:55 OSL'),
});

test('an extra flight that is rerouted abroad is taken back', async () => {
  const work = await planned(dumpAt('03:00', NEXT_WEEK));
  expect(journeysIn((await streamsAfter(work, extraFlight('07:00'))).xml).map(ridesOn)).toEqual([['Oslo-Bergen']]);
  const rerouted = {
    ...saidAt('08:00', 'OSL', '1 SK1 D 14:00 AMS'),
    ...saidAt('08:00', 'BGO', '1 SK1 A 14:55 OSL !C'),
  };
  expect(journeysIn((await streamsAfter(work, rerouted)).xml).map(ridesOn)).toEqual([[]]);
});

test('an extra flight that is retimed past midnight gets another code, and the old one is taken back', async () => {
  const work = await planned(dumpAt('03:00', NEXT_WEEK));
  const said = (time, leaves, lands) => ({
    ...saidAt(time, 'BOO', `1 WF1 D ${leaves} LKN`),
    ...saidAt(time, 'LKN', `1 WF1 A ${lands} BOO`),
  });
  await streamsAfter(work, said('07:00', '22:50', '23:15'));
  const { xml } = await streamsAfter(work, said('08:00', '23:10', '23:35'));
  expect(valuesOf(xml, 'EstimatedVehicleJourneyCode').map((code) => code.split(':')[2])).toEqual([
    'extra-WF1-BOO-2250-2026-01-12-on-2026-01-13',
    'extra-WF1-BOO-2250-2026-01-12',
  ]);
  expect(journeysIn(xml).map(ridesOn)).toEqual([['Bodø-Leknes'], []]);
});

test('an extra flight that the timetable gains is not taken back', async () => {
  const work = await planned(dumpAt('03:00', NEXT_WEEK));
  await streamsAfter(work, extraFlight('07:00'));
  await runOn(dumpAt('07:30', 'SK1 OSL 14:00 BGO 14:55'), { to: 'write', work });
  const { xml } = await streamsAfter(work, extraFlight('08:00'));
  expect(journeysIn(xml).map(ridesOn)).toEqual([['Oslo-Bergen']]);
  expect(xml).not.toContain('ExtraJourney');
});

test('an extra flight that the timetable has gained is cancelled with it, and flies again with it', async () => {
  const work = await planned(dumpAt('03:00', NEXT_WEEK));
  await streamsAfter(work, extraFlight('07:00'));
  await runOn(dumpAt('07:30', 'SK1 OSL 14:00 BGO 14:55'), { to: 'write', work });
  await streamsAfter(work, extraFlight('08:00'));
  const { get, hear } = await streaming(work, on12('08:05'));
  async function extraAfter(time, status) {
    await hear(on12(time), saidAt(time, 'OSL', `1 SK1 D 14:00 BGO${status}`));
    return journeysIn(await (await get('/siri/et')).text()).filter((each) => each.includes('extra-SK1-OSL-1400'));
  }
  const cancelled = await extraAfter('09:00', ' !C');
  expect(cancelled.map(ridesOn)).toEqual([[]]);
  expect(valuesOf(cancelled[0], 'RecordedAtTime')).toEqual(['2026-01-12T10:00:00+01:00']);
  expect((await extraAfter('10:00', '')).map(ridesOn)).toEqual([['Oslo-Bergen']]);
  const [late] = await extraAfter('11:00', ' !E@14:30');
  expect(valuesOf(late, 'ExpectedArrivalTime')).toEqual(['2026-01-12T16:25:00+01:00']);
});

test('a gained flight loses only its cancelled leg, and what was taken back before stays so', async () => {
  const work = await planned(dumpAt('03:00', NEXT_WEEK));
  const lastLeg = (time, status = '') => ({
    ...saidAt(time, 'LKN', '1 WF1 A 14:25 BOO', `2 WF1 D 14:45 SVJ${status}`),
    ...saidAt(time, 'SVJ', '2 WF1 A 15:05 BOO LKN'),
  });
  await streamsAfter(work, lastLeg('06:00'));
  await streamsAfter(work, saidAt('07:00', 'BOO', '1 WF1 D 14:00 SVJ LKN'));
  await runOn(dumpAt('07:30', 'WF1 BOO 14:00 LKN 14:25', 'WF1 LKN 14:45 SVJ 15:05'), { to: 'write', work });
  const ridesAfter = async (said) => journeysIn((await streamsAfter(work, said)).xml).map(ridesOn);
  expect(await ridesAfter(lastLeg('08:00'))).toEqual([['Bodø-Leknes', 'Bodø-Svolvær', 'Leknes-Svolvær'], []]);
  expect(await ridesAfter(lastLeg('09:00', ' !C'))).toEqual([['Bodø-Leknes'], ['Bodø-Leknes'], []]);
});

test('a rerouted flight that goes back to its planned route is taken back', async () => {
  const work = await planned(dumpAt('03:00', 'WF1 BOO 14:00 LKN 14:25'));
  const to = (time, flown, other) => ({
    ...saidAt(time, 'BOO', `1 WF1 D 14:00 ${flown}`),
    ...saidAt(time, flown, '1 WF1 A 14:25 BOO'),
    ...saidAt(time, other, '1 WF1 A 14:25 BOO !C'),
  });
  const ridesAfter = async (said) => journeysIn((await streamsAfter(work, said)).xml).map(ridesOn);
  expect((await ridesAfter(to('07:00', 'SVJ', 'LKN'))).flat()).toEqual(['Bodø-Svolvær']);
  expect(await ridesAfter(to('08:00', 'LKN', 'SVJ'))).toEqual([['Bodø-Leknes'], []]);
});

test('Stop Monitoring names the destination that the board shows', async () => {
  const { get, hear } = await streaming(await planned(THREE_LEGS), on12('06:00'));
  const destinationAt = async (stop) => valuesOf(await (await get(`/siri/sm/${stop}`)).text(), 'DestinationName');
  expect(await destinationAt('BOO')).toEqual(['Svolvær lufthavn']);
  await hear(on12('07:00'), middleLeg('07:00', ' !C'));
  expect(await boardOf(get, 'BOO')).toEqual(['15:00 WF1 Røst']);
  expect(await destinationAt('BOO')).toEqual(['Røst lufthavn']);
  expect(await destinationAt('RET')).toEqual(['Svolvær lufthavn']);
});

testWith('material')('names and ids with signs that SIRI forbids give valid streams', async () => {
  const stops = FEED['stops.txt'].replace('Sentrum A', '"Karlstad, Torget: [A] 100%?"');
  const { get, hear } = await streaming(await planned({ ...FEED, 'stops.txt': stops }), on12('06:00'));
  const { tripUpdate } = addedOn(12);
  const trip = { ...tripUpdate.trip, tripId: 'X 1/ø', routeId: 'new line' };
  await hear(on12('08:00'), { 'a.pb': gtfsRealtime('2026-01-12T08:00', [{ tripUpdate: { ...tripUpdate, trip } }]) });
  const [calls, journeys] = await Promise.all(['sm/A', 'et'].map(async (path) => (await get(`/siri/${path}`)).text()));
  expect(valuesOf(calls, 'OriginName')).toContain('Karlstad Torget A 100');
  expect(valuesOf(journeys, 'StopPointName')).toContain('Karlstad, Torget: [A] 100%?');
  expect([calls, journeys].flatMap(siriErrors)).toEqual([]);
});

const addedOn = (day) => {
  const at = (time) => ({ time: seconds(`2026-01-${day}T${time}`) });
  const trip = { tripId: 'X1', routeId: '1', startDate: `202601${day}`, scheduleRelationship: 1 };
  return {
    tripUpdate: {
      trip,
      stopTimeUpdate: [
        { stopId: 'A', departure: at('09:00') },
        { stopId: 'C', arrival: at('09:20') },
      ],
    },
  };
};

test('an added trip has another code in SIRI on each date, and both events at each stop in GTFS-realtime', async () => {
  const work = await planned(FEED);
  const streams = await streamsAfter(work, { 'a.pb': gtfsRealtime('2026-01-12T08:00', [addedOn(12), addedOn(13)]) });
  expect(valuesOf(streams.xml, 'EstimatedVehicleJourneyCode').map((code) => code.split(':')[2])).toEqual([
    'extra-X1-on-2026-01-12',
    'extra-X1-on-2026-01-13',
  ]);
  const both = (time) => ({
    arrival: { time: seconds(`2026-01-12T${time}`) },
    departure: { time: seconds(`2026-01-12T${time}`) },
  });
  expect(streams.updates[0]).toMatchObject({
    trip: { scheduleRelationship: 'NEW' },
    tripProperties: { tripHeadsign: 'Sjøen' },
    stopTimeUpdate: [both('09:00'), both('09:20')],
  });
  await expectSameAfterReplay(work, await planned(FEED), streams);
});

testWith('material')(
  'a guessed time is valid SIRI without the status noReport, and is read back as unknown',
  async () => {
    const work = await planned(THREE_LEGS);
    const streams = await streamsAfter(work, saidAt('07:00', 'BOO', '1 WF1 D 14:00 RET !E@15:00'));
    expect(siriErrors(streams.xml)).toEqual([]);
    expect(streams.xml).toContain('unconfirmed');
    expect(streams.xml).not.toContain('noReport');
    await expectSameAfterReplay(work, await planned(THREE_LEGS), { files: streams.files.slice(0, 1) });
  },
);

test('a journey is never recorded earlier than it was, also when it loses its latest row', async () => {
  const { get, hear } = await streaming(await planned(dumpAt('03:00', NEXT_WEEK)), on12('06:00'));
  const recordedAt = async () => valuesOf(journeysIn(await (await get('/siri/et')).text())[0], 'RecordedAtTime');
  await hear(on12('07:00'), {
    ...saidAt('07:00', 'BOO', '1 WF1 D 14:00 SVJ LKN'),
    ...saidAt('07:00', 'LKN', '1 WF1 A 14:25 BOO', '2 WF1 D 14:45 SVJ'),
  });
  await hear(on12('08:00'), saidAt('08:00', 'SVJ', '2 WF1 A 15:05 BOO LKN'));
  expect(await recordedAt()).toEqual(['2026-01-12T09:00:00+01:00']);
  // The last leg leaves the journey, and with it the row that was the latest.
  await hear(on12('08:03'), saidAt('07:30', 'LKN', '1 WF1 A 14:25 BOO', '2 WF1 D 18:00 SVJ'));
  expect(await recordedAt()).toEqual(['2026-01-12T09:00:00+01:00']);
});

test('the extra journeys that the hub would remove for their speed are counted', async () => {
  // Oslo to Bergen is 325 km in 55 minutes, and Bodø to Leknes 103 km in 25.
  const replay = folderOf({
    ...saidAt('07:00', 'OSL', '1 SK1 D 10:00 BGO', '3 SK2 D 11:00 BGO'),
    ...saidAt('07:00', 'BGO', '1 SK1 A 10:55 OSL', '3 SK2 A 11:55 OSL'),
    ...saidAt('07:00', 'BOO', '2 WF1 D 14:00 LKN'),
    ...saidAt('07:00', 'LKN', '2 WF1 A 14:25 BOO'),
  });
  const work = await planned(dumpAt('03:00', 'SK2 OSL 11:00 BGO 11:55'));
  const { stderr } = await command(['watch', '--work', work, '--replay', replay, '--out', folderOf()]);
  expect(stderr).toContain("Entur's hub would remove 1 extra journey from siri-et.xml, as faster than 300 km/h.");
  const { get } = await serve(['--replay', replay], { work });
  expect(await (await get('/actuator/prometheus')).text()).toContain('rutefly_extra_journeys_too_fast 1\n');
});
