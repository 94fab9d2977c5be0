// @module-tag slow
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf } from '../support/files.js';
import { runOn } from '../support/pipeline.js';
import { replayInto, statesIn, statusAt } from '../support/realtime.js';
import { dumpAt, saidAt } from '../support/stories.js';
import { boardOf, streaming } from '../support/streaming.js';

const withFix = (sql) => ({ to: 'write', set: { fixes: join(folderOf({ 'fix.sql': sql }), 'fix.sql') } });

const RENUMBER = "update scheduled_rows set airline = 'WF' where airline = 'VF';";

test('real time follows what the fixes did to the scheduled feed', async () => {
  const { work } = await runOn(
    dumpAt(
      '03:00',
      'VF1 BOO 14:00 LKN 14:25',
      'WF2 BOO 15:00 LKN 15:25',
      'WF3 BOO 16:00 LKN 16:25',
      'WF4 BOO 17:00 LKN 17:25',
    ),
    withFix(`${RENUMBER}
      delete from scheduled_rows where flight_number = '2';
      update scheduled_rows set std = replace(std, '16:00', '15:55') where flight_number = '3';
      update scheduled_rows set destination = 'SVJ' where flight_number = '4';`),
  );
  const said = (time, second, third) => ({
    ...saidAt(
      time,
      'BOO',
      '1 VF1 D 14:00 LKN !E@14:10',
      `2 WF2 D ${second} LKN`,
      `3 WF3 D ${third} LKN`,
      '4 WF4 D 17:00 LKN',
    ),
    ...saidAt(time, 'LKN', '1 VF1 A 14:25 BOO', '2 WF2 A 15:25 BOO', '3 WF3 A 16:25 BOO', '4 WF4 A 17:25 BOO !E@17:40'),
  });
  expect(await replayInto(work, said('07:00', '15:00', '16:00'))).toMatchObject({ bad: 0 });
  expect(await statesIn(work)).toEqual([
    'WF1 BOO departure 14:00 expected 14:10',
    'WF1 LKN arrival 14:25 expected 14:35',
    'WF3 BOO departure 15:55',
    'WF3 LKN arrival 16:25',
    'WF4 BOO departure 17:00',
    'WF4 SVJ arrival 17:25 expected 17:40',
  ]);
  await replayInto(work, said('08:00', '15:05', '16:05'));
  expect(await statesIn(work, "public_code in ('WF2', 'WF3') and kind = 'departure'")).toEqual([
    'WF3 BOO departure 15:55 expected 16:05',
  ]);
});

test('and what they did to the status feed, but a duplicate that is deleted hides nothing', async () => {
  const said = (time, status = '') => ({
    ...saidAt(
      time,
      'BOO',
      '1 WF1 D 14:00 LKN !C',
      '2 WF2 D 15:00 LKN',
      `3 WF3 D 16:00 LKN${status}`,
      '4 WF3 D 16:00 LKN',
    ),
    ...saidAt(time, 'LKN', '1 WF1 A 14:25 BOO !C', '2 WF2 A 15:25 BOO', '3 WF3 A 16:25 BOO', '4 WF3 A 16:25 BOO'),
  });
  const fix = "update status_rows set status_code = null; delete from status_rows where unique_id in ('2', '4');";
  const { work } = await runOn(said('03:00'), withFix(fix));
  await replayInto(work, said('07:00'));
  await replayInto(work, said('08:00', ' !E@16:20'));
  expect(await statesIn(work, "source is not null and kind = 'departure'")).toEqual([
    'WF1 BOO departure 14:00',
    'WF3 BOO departure 16:00 expected 16:20',
  ]);
});

test('a fixed flight keeps its news when a later dump no longer has it', async () => {
  const options = withFix(RENUMBER);
  const { work } = await runOn(dumpAt('03:00', 'VF1 BOO 14:00 LKN 14:25'), options);
  await replayInto(work, saidAt('15:00', 'BOO', '1 VF1 D 14:00 LKN !D@14:10'));
  const before = await statesIn(work);
  expect(before).toContain('WF1 BOO departure 14:00 actual 14:10');
  await runOn(dumpAt('23:00', 'VF1 2026-01-14 BOO 14:00 LKN 14:25'), { ...options, work });
  await replayInto(work, { 'next.xml': statusAt('2026-01-13T06:00', 'BOO', '2 VF1 D 2026-01-14T14:00 LKN') });
  expect(await statesIn(work, "date = '2026-01-12'")).toEqual(before);
});

const TWO_TURNS = {
  ...saidAt('07:00', 'BOO', '1 WF1 D 10:00 LKN RET', '3 WF1 D 16:00 LKN RET'),
  ...saidAt('07:00', 'RET', '1 WF1 A 10:25 BOO', '2 WF1 D 10:45 LKN', '3 WF1 A 16:25 BOO', '4 WF1 D 16:45 LKN'),
  ...saidAt('07:00', 'LKN', '2 WF1 A 11:05 BOO RET', '4 WF1 A 17:05 BOO RET'),
};

test.each([
  [
    'scheduled',
    dumpAt(
      '03:00',
      'WF1 BOO 10:00 RET 10:25',
      'WF1 RET 10:45 LKN 11:05',
      'WF1 BOO 16:00 RET 16:25',
      'WF1 RET 16:45 LKN 17:05',
    ),
    "update scheduled_rows set destination = 'SVJ' where std like '16:45%';",
  ],
  ['status', TWO_TURNS, "update status_rows set root_airport = 'SVJ' where unique_id = '4' and arr_dep = 'A';"],
])('an airport that is fixed in the %s feed is shown at the earlier departures of that turn', async (_, dump, fix) => {
  const { work } = await runOn(dump, withFix(fix));
  const { get, hear } = await streaming(work, '2026-01-12T06:00Z');
  await hear('2026-01-12T07:00Z', TWO_TURNS);
  expect(await boardOf(get, 'BOO')).toEqual(['11:00 WF1 Leknes via Røst', '17:00 WF1 Svolvær via Røst']);
  expect(await boardOf(get, 'RET')).toEqual(['11:45 WF1 Leknes', '17:45 WF1 Svolvær']);
});

const LEGS = ['WF1 BOO 10:00 RET 10:25', 'WF1 RET 10:45 LKN 11:05', 'WF1 BOO 16:00 RET 16:25'];
const LAST_LEG = 'WF1 RET 16:45 LKN 17:05';

test.each([
  ['deletes', dumpAt('03:00', ...LEGS, LAST_LEG), "delete from scheduled_rows where std like '16:45%';", 'Røst'],
  ['deletes in the status feed', TWO_TURNS, "delete from status_rows where unique_id = '4';", 'Røst'],
  [
    'gives to another flight',
    dumpAt('03:00', ...LEGS, LAST_LEG),
    "update scheduled_rows set flight_number = '2' where std like '16:45%';",
    'Røst',
  ],
  [
    'joins to the first',
    dumpAt('03:00', ...LEGS, LAST_LEG),
    `delete from scheduled_rows where std like '16:45%';
     update scheduled_rows set destination = 'LKN' where std like '16:00%';`,
    'Leknes',
  ],
  [
    'deletes one of two listings of',
    dumpAt('03:00', ...LEGS, LAST_LEG, 'WF1 RET 16:50 LKN 17:10'),
    "delete from scheduled_rows where std like '16:45%';",
    'Leknes via Røst',
  ],
])('a later leg that a fix %s is advertised as the timetable has it', async (_, dump, fix, destination) => {
  const { work } = await runOn(dump, withFix(fix));
  const { get, hear } = await streaming(work, '2026-01-12T06:00Z');
  await hear('2026-01-12T07:00Z', TWO_TURNS);
  expect(await boardOf(get, 'BOO')).toEqual(['11:00 WF1 Leknes via Røst', `17:00 WF1 ${destination}`]);
});

const ADDED_LEG = `flight,origin,departs,destination,arrives,first_date,last_date
WF1,RET,17:45,LKN,18:05,2026-01-12,2026-01-12`;

test.each([
  [
    'a fix takes from another flight',
    'WF2 RET 16:45 LKN 17:05',
    () => withFix("update scheduled_rows set flight_number = '1';"),
  ],
  [
    'extraFlights adds',
    'WF2 BOO 20:00 SVJ 20:30',
    () => ({ to: 'write', set: { extraFlights: join(folderOf({ 'extra.csv': ADDED_LEG }), 'extra.csv') } }),
  ],
])('a later leg that %s is advertised at the earlier departure', async (_, other, options) => {
  const { work } = await runOn(dumpAt('03:00', 'WF1 BOO 16:00 RET 16:25', other), options());
  const { get, hear } = await streaming(work, '2026-01-12T06:00Z');
  await hear('2026-01-12T07:00Z', saidAt('07:00', 'BOO', '1 WF1 D 16:00 RET'));
  expect(await boardOf(get, 'BOO')).toContain('17:00 WF1 Leknes via Røst');
});
