// @module-tag slow
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { command } from '../support/cli.js';
import { looseEndsInGtfs, looseEndsInNetex } from '../support/closure.js';
import { scheduled } from '../support/feeds.js';
import { fileOf, folderOf } from '../support/files.js';
import { exported, FEED, tablesOf } from '../support/gtfs.js';
import { runOn } from '../support/pipeline.js';

const edited = (...edits) =>
  Object.fromEntries(
    Object.entries(FEED).map(([name, text]) => [
      name,
      edits.reduce((all, [from, to]) => all.replaceAll(from, to), text),
    ]),
  );
/** The same ids for other stops. */
const ELSEWHERE = edited(['60.0', '61.0']);
const FLIGHT = scheduled('WF1 2026-01-12 BOO 07:00 LKN 07:25');

const INSTANTS = `
  select distinct source_id, strftime(timezone('UTC', timezone(time_zone, date + interval 12 hour) + to_seconds(departure - 43200)), '%m-%d %H:%M')
  from target.dated_journeys join target.passing_times using (journey_id) join target.journeys on id = journey_id, target.dataset
  where position = 1 order by all`;

test('ids never collide, a quay that two inputs share is one stop, and all are exported', async () => {
  const atAirport = edited([/\bC\b/g, 'NSR:Quay:1188']);
  const run = await runOn([FLIGHT, atAirport, ELSEWHERE]);
  expect(run).toMatchObject({
    failure: undefined,
    datedJourneys: 81,
    journeys: 5,
    lines: 3,
    validation: { errors: 0 },
  });
  expect(run.inputs.map(({ format, datedJourneys }) => `${format} ${datedJourneys}`)).toEqual([
    'avinor 1',
    'gtfs 40',
    'gtfs 40',
  ]);
  expect(await run.query("select id from target.stops where quay_id = 'NSR:Quay:1188'")).toEqual([
    'AVI:ScheduledStopPoint:BOO',
  ]);
  expect(await looseEndsInNetex(run.zip)).toEqual([]);
  const zip = await exported(run.work, 'gtfs');
  const { trips, stops, routes } = await tablesOf(zip);
  const distinct = (rows, column) => new Set(rows.map((row) => row[column])).size;
  expect([distinct(trips, 'trip_id'), distinct(routes, 'route_id'), distinct(stops, 'stop_id'), stops.length]).toEqual([
    5, 3, 9, 9,
  ]);
  expect(await looseEndsInGtfs(zip)).toEqual([]);
});

test('instants are kept, also where the clocks change on other days and a journey moves to the day before', async () => {
  const inMarch = [
    ['20260105,20260130', '20260305,20260331'],
    ['7:00:00', '0:30:00'],
    ['7:15:00', '0:45:00'],
  ];
  const inputs = [
    edited(...inMarch, ['Europe/Oslo', 'America/New_York']),
    edited(...inMarch, [/\bout\b/g, 'hin'], ['back', 'her']),
  ];
  const alone = await Promise.all(inputs.map(async (input) => (await runOn(input, { to: 'import' })).query(INSTANTS)));
  const run = await runOn(inputs, { to: 'import' });
  expect(await run.query(INSTANTS)).toEqual(alone.flat().sort());
  expect(run.journeys).toBeGreaterThan(4);
});

test('a merge reruns only what has changed, goes on without its inputs, and explains and fixes each', async () => {
  const inputs = [
    folderOf(FEED),
    folderOf({ ...ELSEWHERE, 'trips.txt': `${FEED['trips.txt']}1,week,lost,,\n` }),
    fileOf(FLIGHT),
  ];
  const work = folderOf();
  const run = async (...args) => (await command(['run', ...args, '--to', 'import', '--work', work, '--json'])).json();
  expect(await run(...inputs)).toMatchObject({ ran: ['load', 'import'], leftOut: { fewer_than_two_stops: 1 } });
  expect((await run(...inputs)).ran).toEqual([]);
  expect((await command(['explain', 'lost', '--work', work])).stdout).toMatch(
    /: trips.txt, data row 3.*Left out as fewer_than_two_stops/s,
  );
  expect((await command(['explain', 'wf1', '--work', work])).stdout).toContain(
    'In the delivery as AVI:ServiceJourney:WF1',
  );

  for (const input of inputs) rmSync(input, { recursive: true });
  const fixes = fileOf("delete from gtfs_trips where trip_id in ('back', 'lost')", 'fix.sql');
  expect(await run('--set', `fixes=${fixes}`)).toMatchObject({ journeys: 3, leftOut: {} });
  expect((await command(['status', '--work', work, '--json'])).json().stages[1]).toMatchObject({
    name: 'import',
    state: 'current',
  });

  await run(folderOf(FEED), folderOf(ELSEWHERE));
  expect(readdirSync(join(work, 'inputs'))).toHaveLength(3);
});

test('an input that fails is named, and one may be a workspace with settings of its own', async () => {
  const broken = await command(['run', folderOf(FEED), fileOf('<flights', 'bad.xml'), '--work', folderOf()]);
  expect(broken).toMatchObject({ status: 2, stderr: expect.stringContaining('In the input bad: ') });
  const twice = folderOf(FEED);
  expect((await command(['run', twice, twice, '--work', folderOf()])).stderr).toContain('is given twice');

  const own = await runOn(FEED, { to: 'import', set: { codespace: 'OWN' } });
  const run = await runOn([own.work, ELSEWHERE], { to: 'import' });
  expect(await run.query('select id from target.lines order by all')).toEqual(['OWN:Line:1', 'TOW:Line:1']);
  await runOn([FEED, ELSEWHERE], { to: 'import', work: run.work });
  expect(existsSync(join(own.work, 'target.duckdb'))).toBe(true);
});

test('a table of quays must say whose stop it means, ids do not follow file names, and explain asks the input', async () => {
  const named = (name, feed) =>
    join(folderOf(Object.fromEntries(Object.entries(feed).map(([file, text]) => [`${name}/${file}`, text]))), name);
  const inputs = [named('north', FEED), named('south', ELSEWHERE)];
  const withQuays = (table) => runOn(inputs, { to: 'import', set: { quays: fileOf(table, 'q.csv') } });
  expect((await withQuays('stop_id,quay_id\nB,NSR:Quay:1')).failure.message).toMatch(
    /q.csv:2: north and south have different stops/,
  );
  const run = await withQuays('stop_id,quay_id,input\nB,NSR:Quay:1,South');
  expect(await run.query("select latitude from target.stops where quay_id = 'NSR:Quay:1'")).toEqual(['61.01']);

  const renamed = await runOn([inputs[0], named('south-2', ELSEWHERE)], { to: 'import' });
  const ids = 'select id from target.journeys order by all';
  expect(await renamed.query(ids)).toEqual(await run.query(ids));
  expect((await command(['explain', 'out', '--date', '2026-01-14', '--work', run.work])).stdout).toContain(
    'calendar_dates.txt, data row 1',
  );
});
