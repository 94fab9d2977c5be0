// @module-tag slow
import { expect, test } from 'vitest';
import { diff } from '../../index.js';
import { command } from '../support/cli.js';
import { daily, ONE_FLIGHT, scheduled, TWO_LEGS } from '../support/feeds.js';
import { folderOf, unzip } from '../support/files.js';
import { material, testWith } from '../support/needs.js';
import { builtFrom, runOn } from '../support/pipeline.js';
import { CLEAN, line, swap } from '../validation/rules/edits.js';

const NONE = { added: 0, removed: 0, retimed: 0, rerouted: 0 };
const every = (days, flight, hop, from) => daily(days, (date) => `${flight} ${date} ${hop}`, from);
const built = (...rows) => runOn(scheduled(...rows), { to: 'write' });

test('each kind of change is counted by dated journey, and dates that one side lacks are set apart', async () => {
  const old = await built(
    every(6, 'WF1', 'BOO 07:00 LKN 07:25'),
    every(6, 'WF2', 'BOO 08:00 LKN 08:25'),
    every(3, 'WF3', 'BOO 09:00 LKN 09:25'),
  );
  const next = await built(
    every(6, 'WF1', 'BOO 07:05 LKN 07:30', '2026-01-02'),
    every(5, 'WF2', 'BOO 08:00 SVJ 08:25', '2026-01-02'),
    'WF4 2026-01-04 BOO 10:00 LKN 10:25',
  );
  const { status, json } = await command(['diff', old.zip, next.work, '--json']);
  expect([status, json().counts]).toEqual([1, { added: 1, removed: 2, retimed: 5, rerouted: 5 }]);
  expect(json()).toMatchObject({
    old: { uncovered: { journeys: 3, dates: ['2026-01-01'] } },
    new: { uncovered: { journeys: 1, dates: ['2026-01-07'] } },
  });
  expect((await command(['diff', old.work, next.work])).stdout).toMatch(
    /Bodø-Leknes.*retimed +WF1 on 5 days: 2026-01-02..2026-01-06\n +- BOO 08:00 → LKN 08:25\n +\+ BOO 08:05/s,
  );
});

test('the ids of journeys and patterns make no difference, nor does a day offset on the day before', async () => {
  const { work, zip } = await built(
    'DY1 2026-03-29 OSL 00:30 TRD 01:30',
    'DY1 2026-03-27 OSL 10:30 TRD 11:30',
    'DY1 2026-03-30 OSL 10:30 TRD 11:30',
  );
  const respelt = (xml) =>
    xml
      .replace(/(?<!Line:)DY_OSL-TRD/g, 'other')
      .replaceAll('ServiceJourney:DY1', 'ServiceJourney:x')
      .replace(/<\w+DayOffset>.*\n/g, '')
      .replace('<Date>2026-03-28', '<Date>2026-03-29');
  const other = folderOf(
    Object.fromEntries(Object.entries(await unzip(zip)).map(([name, xml]) => [name, respelt(xml)])),
  );
  expect(await command(['diff', work, other])).toMatchObject({
    status: 0,
    stdout: 'No difference in 3 dated journeys.\n',
  });
});

test('journeys without a public code are told apart by their stops and times', async () => {
  const counts = async (files) => (await diff({ old: folderOf(CLEAN), new: folderOf(files) })).counts;
  expect(await counts(line(swap('23:40', '23:41')))).toEqual({ ...NONE, retimed: 1 });
  expect(await counts(line(swap('ScheduledStopPoint:C', 'ScheduledStopPoint:A')))).toEqual({ ...NONE, rerouted: 1 });
});

test('a journey that one side cannot use is a difference, also if it was alone on its date', async () => {
  const [whole, broken] = [CLEAN, line(swap('ScheduledStopPoint:C', 'ScheduledStopPoint:D'))].map((files) =>
    folderOf(files),
  );
  expect(await diff({ old: whole, new: broken })).toMatchObject({
    isSame: false,
    new: { unusable: { unknown_stop: 1 } },
  });
  expect(await diff({ old: broken, new: whole })).toMatchObject({ isSame: false });
});

test('timetables with no date in common are not called the same, and a stale workspace is refused', async () => {
  const [a, b] = [await builtFrom(TWO_LEGS), await built('WF1 2026-02-01 BOO 07:00 LKN 07:25')];
  expect(await command(['diff', a.work, b.work])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('no dates in common'),
  });
  await runOn(ONE_FLIGHT, { work: a.work, to: 'legs' });
  await expect(diff({ old: a.work, new: b.zip })).rejects.toThrow('chains is stale');
});

testWith('material')(
  "from Extime's delivery to ours, the 31 cancelled journeys are removed and nothing else",
  async () => {
    const { zip } = await runOn(material('data/avinor/scheduled-2024-11'), { to: 'write' });
    expect(await diff({ old: material('data/extime-output/scheduled-2024-11.zip'), new: zip })).toMatchObject({
      counts: { ...NONE, removed: 31 },
      old: { uncovered: { journeys: 0 } },
      new: { uncovered: { journeys: 0 } },
    });
  },
);
