// @module-tag slow
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { command } from '../support/cli.js';
import { copyOf, folderOf } from '../support/files.js';
import { runOn } from '../support/pipeline.js';
import { expectSameAfterReplay, observed, replayInto, statesIn, streamsAfter } from '../support/realtime.js';
import { after, dumpAt, planned, saidAt } from '../support/stories.js';

const [OUT, ON] = ['WF1 BOO 14:00 LKN 14:25', 'WF1 LKN 14:45 SVJ 15:05'];
const OTHER = 'SK2 OSL 18:00 BOO 19:30';
const figures = async (work, ...args) => (await command(['punctuality', '--work', work, '--json', ...args])).json().all;
const leaving = (time, news) => saidAt(time, 'BOO', `1 WF1 D ${news}`);

/** The figures once both legs of WF1 are due. */
async function figuresLater(work) {
  const later = copyOf(work);
  await replayInto(later, saidAt('15:00', 'OSL', '2 SK2 D 18:00 BOO'));
  return figures(later);
}

test('a strike that the night’s dump knows of is counted and streamed, under the ids that were published', async () => {
  const [id] = await observed(await planned(dumpAt('01:00', OUT, ON)), 'select id from journeys');
  const work = await planned(dumpAt('03:00', `${OUT} C`, `${ON} C`, OTHER));
  const { updates } = await streamsAfter(work, saidAt('04:00', 'OSL', '2 SK2 D 18:00 BOO'));
  expect(updates[0].trip).toMatchObject({ tripId: id, scheduleRelationship: 'CANCELED' });
  expect(await figures(work)).toMatchObject({ planned: 0, cancelled: 0 });
  expect(await figuresLater(work)).toMatchObject({ planned: 2, cancelled: 2 });
  await replayInto(work, leaving('05:00', '14:00 SVJ LKN !E@14:05'));
  expect(await figuresLater(work)).toMatchObject({ planned: 2, cancelled: 1, predicted: 1 });
});

test.each([
  ['marks', [OUT, `${ON} C`]],
  ['lacks', [OUT]],
])(
  'a flight keeps its id when a new dump %s its cancelled leg, and goes out under the new one too',
  async (_, legs) => {
    const first = dumpAt('03:00', OUT, ON);
    const work = await after(first, saidAt('04:00', 'LKN', '2 WF1 D 14:45 SVJ !C'), dumpAt('09:00', ...legs));
    const streams = await streamsAfter(work, leaving('10:00', '14:00 LKN !E@14:10'));
    const idIn = async (own) => (await observed(own, 'select id from journeys'))[0];
    expect(streams.updates).toMatchObject([
      {
        trip: { tripId: await idIn(await planned(first)) },
        stopTimeUpdate: [{ departure: { delay: 600 } }, {}, { scheduleRelationship: 'SKIPPED' }],
      },
      {
        trip: { tripId: await idIn(work) },
        stopTimeUpdate: [{ departure: { delay: 600 } }, { arrival: { delay: 600 } }],
      },
    ]);
    expect(await figuresLater(work)).toMatchObject({ planned: 2, cancelled: 1, predicted: 1 });
    await expectSameAfterReplay(work, await planned(first), streams);
  },
);

test('a flight that is moved by hours is followed on its new time, whether or not the old one was seen', async () => {
  const moved = [leaving('06:00', '21:00 LKN'), leaving('21:10', '21:00 LKN !D@21:05')];
  for (const steps of [moved, [leaving('05:00', '14:00 LKN'), ...moved]]) {
    const work = await after(dumpAt('03:00', OUT), ...steps);
    expect(await statesIn(work)).toEqual([
      'WF1 BOO departure 21:00 actual 21:05',
      'WF1 LKN arrival 21:25 expected 21:30',
    ]);
    expect(await figures(work)).toMatchObject({ planned: 1, medianMinutes: 5 });
  }
});

test('a flight that the plan lacks goes out as one extra journey, and is one with the plan once that has it', async () => {
  // GTFS-realtime names only the airports that the timetable has.
  const dump = dumpAt('03:00', OTHER, 'WF8 2026-01-19 LKN 06:00 SVJ 06:30');
  const [timetable, work] = [await planned(dump), await planned(dump)];
  const streams = await streamsAfter(work, {
    ...saidAt('06:00', 'BOO', '1 WF1 D 14:00 SVJ LKN'),
    ...saidAt('06:00', 'LKN', '1 WF1 A 14:25 BOO', '2 WF1 D 14:45 SVJ !E@14:50'),
    ...saidAt('06:00', 'SVJ', '2 WF1 A 15:05 BOO LKN'),
  });
  expect(streams.updates).toMatchObject([
    {
      trip: { scheduleRelationship: 'NEW' },
      stopTimeUpdate: [{ stopId: 'BOO', scheduleRelationship: 'NO_DATA' }, { stopId: 'LKN' }, { stopId: 'SVJ' }],
    },
  ]);
  expect(streams.xml).toContain('<ExtraJourney>true');
  await expectSameAfterReplay(work, timetable, streams);
  const states = await statesIn(work);
  await runOn(dumpAt('09:00', OUT, ON, OTHER), { to: 'write', work });
  await replayInto(work, saidAt('10:00', 'OSL'));
  expect([await statesIn(work), await statesIn(work, 'is_extra')]).toEqual([states, []]);
});

test('a leg that is rerouted, or lost from a new dump, gets no prediction', async () => {
  const rerouted = await after(dumpAt('03:00', OUT), {
    ...leaving('14:40', '14:00 SVJ !D@14:05'),
    ...saidAt('14:40', 'SVJ', '1 WF1 A 14:30 BOO !A@14:36'),
  });
  expect((await statesIn(rerouted)).sort()).toEqual([
    'WF1 BOO departure 14:00 actual 14:05',
    'WF1 BOO departure 14:00 cancelled',
    'WF1 LKN arrival 14:25 cancelled',
    'WF1 SVJ arrival 14:30 actual 14:36',
  ]);
  const [listed, left] = [leaving('04:00', '14:00 SVJ LKN'), leaving('14:05', '14:00 LKN !D@14:04')];
  const lastLeg = async (...steps) =>
    (await statesIn(await after(dumpAt('03:00', OUT, ON), listed, ...steps, left))).slice(2);
  expect(await lastLeg()).toEqual(['WF1 LKN departure 14:45', 'WF1 SVJ arrival 15:05']);
  expect(await lastLeg(dumpAt('05:00', OUT))).toEqual([
    'WF1 LKN departure 14:45 cancelled',
    'WF1 SVJ arrival 15:05 cancelled',
  ]);
});

test('a flight that has left keeps its departure in both streams when the rest is cancelled', async () => {
  const dump = dumpAt('03:00', OUT, ON, 'WF1 SVJ 15:25 BOO 15:50');
  const work = await planned(dump);
  const off = saidAt('14:10', 'LKN', '1 WF1 A 14:25 BOO !C', '2 WF1 D 14:45 BOO SVJ !C');
  const streams = await streamsAfter(work, { ...leaving('14:10', '14:00 BOO LKN,SVJ !D@14:02'), ...off });
  expect((await statesIn(work))[0]).toBe('WF1 BOO departure 14:00 actual 14:02');
  await expectSameAfterReplay(work, await planned(dump), streams);
});

test('a second turn is no retiming of the first', async () => {
  const work = await after(
    dumpAt('03:00', OUT),
    saidAt('06:00', 'BOO', '1 WF1 D 14:00 LKN', '1 WF1 D 19:00 LKN !E@19:30'),
  );
  expect(await statesIn(work, "kind = 'departure'")).toEqual([
    'WF1 BOO departure 14:00',
    'WF1 BOO departure 19:00 expected 19:30',
  ]);
});

test.each([
  ['code N keeps the last estimate', ['!E@14:30', '!N'], 'expected 14:30', 'expected 14:55'],
  ['an early estimate is passed on', ['!E@13:50'], 'expected 13:50', 'expected 14:15'],
  ['an estimate that is taken back leaves nothing', ['!E@14:30', ''], '', ''],
  ['a flight that has left stays so', ['!D@14:02', '!N'], 'actual 14:02', 'expected 14:27'],
  ['unless it turns back', ['!D@05:00', '!E@16:00'], 'expected 16:00', 'expected 16:25'],
])('%s', async (_, codes, departure, arrival) => {
  const work = await after(
    dumpAt('03:00', OUT),
    Object.assign({}, ...codes.map((code, at) => leaving(`0${6 + at}:00`, `14:00 LKN ${code}`.trim()))),
  );
  expect(await statesIn(work)).toEqual([
    `WF1 BOO departure 14:00 ${departure}`.trim(),
    `WF1 LKN arrival 14:25 ${arrival}`.trim(),
  ]);
});

test('a flight without a status is never on time, and a stale estimate gives way to a late departure', async () => {
  const work = await planned(dumpAt('03:00', OUT, ON));
  const { xml, updates } = await streamsAfter(work, leaving('06:00', '14:00 SVJ LKN'));
  expect(xml).not.toMatch(/onTime|Expected/);
  expect(updates[0].stopTimeUpdate.map((stop) => stop.scheduleRelationship)).toEqual(['NO_DATA', 'NO_DATA', 'NO_DATA']);
  await replayInto(work, {
    ...leaving('07:00', '14:00 SVJ LKN !E@14:30'),
    ...saidAt('07:00', 'LKN', '1 WF1 A 14:25 BOO !E@14:25', '2 WF1 D 14:45 SVJ !E@14:45'),
  });
  expect((await statesIn(work)).map((state) => state.slice(-5))).toEqual(['14:30', '14:55', '15:15', '15:35']);
});

test('the state follows from the log: after it is deleted, and when the timetable comes late', async () => {
  const [dump, news] = [dumpAt('03:00', OUT), leaving('06:00', '14:00 LKN !E@14:30')];
  const [work, late] = [await after(dump, news), folderOf()];
  const states = await statesIn(work);
  rmSync(join(work, 'observations/_state.json'));
  await replayInto(late, news);
  await runOn(dump, { to: 'write', work: late });
  for (const own of [work, late]) {
    expect(await statesIn(own)).toEqual(states);
    expect(await observed(own, 'select is_matched from observations.matched')).toEqual(['true']);
  }
});
