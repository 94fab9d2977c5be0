// @module-tag slow
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withDatabase } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import { tableLegsOfZip } from '../../stages/publish/leg-tables.js';
import { command } from '../support/cli.js';
import { daily, scheduled } from '../support/feeds.js';
import { folderOf, unzip } from '../support/files.js';
import { airportsWith, movingAirports, NEW_BOO, OLD_BOO, TRD } from '../support/moves.js';
import { runOn } from '../support/pipeline.js';
import { observed, statusAt } from '../support/realtime.js';
import { streaming } from '../support/streaming.js';

/** WF1 leaves BOO before midnight in Oslo, and is back after it. */
const nights = (count, from) =>
  scheduled(
    daily(
      count,
      (date) => [
        `WF1 ${date} BOO 21:00 TRD 22:00`,
        `WF1 ${date} TRD 22:30 BOO 23:30`,
        `WF2 ${date} BOO 07:00 TRD 08:00`,
      ],
      from,
    ),
  );
const AROUND_THE_MOVE = nights(3, '2026-01-11');

const runWithMove = (dump = AROUND_THE_MOVE, set = {}) => runOn(dump, { set: { airports: movingAirports(), ...set } });

const QUAYS = `
  select public_code, date::varchar, string_agg(quay_id[10:], '-' order by position)
  from target.dated_journeys join target.journeys on journeys.id = journey_id
  join target.pattern_stops using (pattern_id) join target.stops on stops.id = stop_id
  group by all order by all`;

test('each call has the quay of its own date, also over midnight, and the lines stay', async () => {
  const run = await runWithMove();
  expect(run).toMatchObject({ validation: { valid: true }, warnings: [] });
  expect(await run.query(QUAYS)).toEqual([
    'WF1 2026-01-11 2-1-2',
    'WF1 2026-01-12 2-1-3',
    'WF1 2026-01-13 3-1-3',
    'WF2 2026-01-11 2-1',
    'WF2 2026-01-12 2-1',
    'WF2 2026-01-13 3-1',
  ]);
  expect(await run.query('select id from target.lines order by id')).toEqual([
    'AVI:Line:WF_BOO-BOO',
    'AVI:Line:WF_BOO-TRD',
  ]);

  const legs = await withDatabase({}, async (database) => {
    await tableLegsOfZip(database, 'legs', run.zip);
    return database.texts("select distinct concat(origin, ' ', destination) from legs order by all");
  });
  expect(legs).toEqual(['BOO TRD', 'TRD BOO']);

  const { stdout } = await command(['explain', 'WF1', '--work', run.work]);
  expect(stdout).toMatch(/^BOO 22:00 .* BOO-3 00:30/m);

  const out = join(folderOf(), 'gtfs.zip');
  await command(['export', '--work', run.work, '--format', 'gtfs', '--stop', 'BOO', '--out', out]);
  expect(String((await unzip(out))['stops.txt'])).toMatch(/^BOO,.*67\.27[\s\S]*^BOO-3,.*67\.26/m);
});

test('ids stay as the window passes the move, and as the move is added to the table', async () => {
  const idsOn = async (run, date) =>
    (await run).query(`
      select journey_id, pattern_id from target.dated_journeys join target.journeys on id = journey_id
      where date = '${date}' order by all`);
  const across = runWithMove();
  expect(await idsOn(across, '2026-01-13')).toEqual(await idsOn(runWithMove(nights(2, '2026-01-13')), '2026-01-13'));
  const unmoved = runOn(AROUND_THE_MOVE, { set: { airports: airportsWith(TRD, OLD_BOO.replace('2026-01-12', '')) } });
  expect(await idsOn(across, '2026-01-11')).toEqual(await idsOn(unmoved, '2026-01-11'));
});

test('a flight on a date that no row covers is left out, and named', async () => {
  const airports = airportsWith(TRD, OLD_BOO, NEW_BOO.replace('13.01', '14.01'));
  const run = await runOn(AROUND_THE_MOVE, { set: { airports }, to: 'legs' });
  expect(run.dropped).toEqual({ outside_validity: 3 });
  expect(run.warnings).toMatchObject([
    { kind: 'outside_validity', subject: 'BOO', message: expect.stringContaining('from 2026-01-13 to 2026-01-13') },
  ]);
});

test('the speed of a leg is from the position of its date', async () => {
  const airports = airportsWith(TRD, OLD_BOO, NEW_BOO.replace('67.26', '78.2'));
  const dump = scheduled('WF2 2026-01-12 BOO 07:00 TRD 08:00', 'WF2 2026-01-13 BOO 07:00 TRD 08:00');
  const run = await runOn(dump, { set: { airports }, to: 'legs' });
  expect(await run.query('select row_id, reason from target.dropped_rows')).toEqual(['2 too_fast']);
});

test("the user's own SQL that knows of no sites works up to the move, and then gives no wrong quay", async () => {
  const calls = readSql('stages/patterns/pattern_stops.sql').replace('coalesce(sites, airports)', 'airports');
  const sqlFolder = folderOf({ 'pattern_stops.sql': calls });
  expect((await runWithMove(nights(2, '2026-01-09'), { sqlFolder })).validation.valid).toBe(true);
  await expect(runWithMove(AROUND_THE_MOVE, { sqlFolder })).resolves.toMatchObject({
    failure: { message: expect.stringContaining('flights that call at NSR:Quay:3 would get NSR:Quay:2') },
  });
});

test("an airport's board and its extra flights follow it to the new site", async () => {
  const { work } = await runWithMove();
  const { hear, get, stop } = await streaming(work, '2026-01-12T18:00Z');
  const rows = [
    '1 WF2 D 2026-01-13T07:00 TRD !E@2026-01-13T07:20',
    '2 WF9 D 2026-01-13T09:00 TRD',
    '3 WF8 D 2026-01-12T19:00 TRD',
  ];
  await hear('2026-01-12T18:30Z', { 'BOO.xml': statusAt('2026-01-12T18:30', 'BOO', ...rows) });
  expect(await (await get('/board/BOO')).text()).toMatch(/Departures from Bodø lufthavn.*WF8.*WF1.*WF2.*08:20.*WF9/s);
  await hear('2026-01-13T06:00Z');
  expect(await (await get('/board/boo')).text()).toMatch(/Departures from Nye Bodø lufthavn.*WF2.*WF9/s);
  await stop();
  const departures = `
    select public_code, split_part(stop_id, ':', -1) from observations.events
    where source is not null and stop_code = 'BOO' order by all`;
  expect(await observed(work, departures)).toEqual(['WF2 BOO-3', 'WF8 BOO', 'WF9 BOO-3']);
});

test('a line to an airport abroad passes the contract schema', async () => {
  const airports = airportsWith(TRD.replace('10.92', '14.5'), OLD_BOO, NEW_BOO);
  const run = await runOn(AROUND_THE_MOVE, { set: { airports } });
  expect(run.validation).toMatchObject({ valid: true, schema: 'contract' });
  expect(await run.query('select distinct submode from target.lines')).toEqual(['internationalFlight']);
});
