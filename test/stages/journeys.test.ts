// @module-tag slow
import { expect, test } from 'vitest';
import { row, scheduled } from '../support/feeds.js';
import { runOn } from '../support/pipeline.js';

const journeysOf = (...rows) => runOn(scheduled(rows), { to: 'journeys' });
const TIMES = `
  select public_code, date, list(printf('%d:%02d', time // 3600, time % 3600 // 60) order by position)
  from (select *, coalesce(departure, arrival) as time from target.passing_times)
  join target.dated_journeys using (journey_id) join target.journeys on id = journey_id group by all order by all`;

test('a journey has the Oslo date of its departure, and its times run on past midnight', async () => {
  const run = await journeysOf(
    'SK1 2026-01-12 OSL 23:30 BOO 01:00',
    'SK2 2026-01-12 OSL 22:30 BOO 00:00',
    'SK3 2026-07-01 OSL 05:45 BOO 07:15',
  );
  expect(await run.query(TIMES)).toEqual([
    'SK1 2026-01-13 0:30,2:00',
    'SK2 2026-01-12 23:30,25:00',
    'SK3 2026-07-01 7:45,9:15',
  ]);
});

test('a journey that leaves before the clocks change belongs to the day before, and keeps its offset', async () => {
  const run = await journeysOf(
    'DY1 2026-03-29 OSL 00:30 TRD 01:30',
    'DY2 2026-03-29 OSL 01:00 TRD 02:00',
    'DY3 2026-10-24 OSL 22:20 TRD 23:20',
    'DY4 2026-10-25 OSL 00:40 TRD 01:40',
    'DY5 2026-10-25 OSL 01:40 TRD 02:40',
  );
  expect(await run.query(TIMES)).toEqual([
    'DY1 2026-03-28 25:30,26:30',
    'DY2 2026-03-29 3:00,4:00',
    'DY3 2026-10-24 24:20,25:20',
    'DY4 2026-10-24 26:40,27:40',
    'DY5 2026-10-25 2:40,3:40',
  ]);
});

test('flights with the same number, stops and local times are one journey, whatever their suffix or season', async () => {
  const winter = 'DY402 2026-03-28 OSL 06:45 AES 07:45';
  const run = await journeysOf(
    winter,
    row(winter, { 'operational.suffix': 'Z' }),
    'DY402 2026-03-30 OSL 05:45 AES 06:45',
  );
  expect(run).toMatchObject({ journeys: 1, datedJourneys: 2 });
  expect(await run.query('select day_type_id from target.journey_day_types order by all')).toEqual([
    'AVI:DayType:2026-Mar_Mon_30',
    'AVI:DayType:2026-Mar_Sat_28',
  ]);
});

test('a journey id is its number, its hour and a hash that stays the same from release to release', async () => {
  // The first 15 hexadecimal digits of the SHA-256 of "BOO-LKN 28800 0-1500".
  const id = 'AVI:ServiceJourney:WF800-08-876563899675603099';
  const run = await journeysOf('WF800 2026-01-11 BOO 07:00 LKN 07:30', 'WF800 2026-01-12 BOO 07:00 LKN 07:25');
  expect(await run.query("select journey_id from target.dated_journeys where date = '2026-01-12'")).toEqual([id]);
  expect(run.journeys).toBe(2);
});
