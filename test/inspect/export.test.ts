// @module-tag slow
import { existsSync } from 'node:fs';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { diff } from '../../index.js';
import { command } from '../support/cli.js';
import { looseEndsInGtfs, looseEndsInNetex } from '../support/closure.js';
import { ONE_FLIGHT, TWO_LEGS } from '../support/feeds.js';
import { folderOf, unzip } from '../support/files.js';
import { exported, FEED, tablesOf } from '../support/gtfs.js';
import { IS_THOROUGH } from '../support/needs.js';
import { builtFrom, runOn } from '../support/pipeline.js';
import { CLEAN, SHARED } from '../validation/rules/edits.js';

let sample = { work: '', zip: '', query: async (_) => [] };
beforeAll(async () => {
  sample = await builtFrom('data/sample.xml');
});

test('the NeTEx export is the delivery, and --with-stops adds the quays that it refers to', async () => {
  expect(await unzip(await exported(sample.work, 'netex'))).toEqual(await unzip(sample.zip));
  const zip = await exported(sample.work, 'netex', { withStops: true });
  expect((await unzip(zip))['_stops.xml']).toMatch(
    /<StopPlace id="NSR:StopPlace:734".*<Quay id="NSR:Quay:1188".*<Latitude>67.272453/s,
  );
  expect(await looseEndsInNetex(zip)).toEqual([]);
});

test('any filter keeps just the journeys that it names, with no dangling reference and no unused object', async () => {
  const some = (...values) => fc.option(fc.subarray(values, { minLength: 1 }), { nil: undefined, freq: 2 });
  const filters = fc.record({
    lines: some('WF_BOO-BOO', 'SK_OSL-LYR', 'WF_KKN-TOS'),
    operators: some('WF', 'SK'),
    stops: some('TOS', 'RET'),
    from: fc.constantFrom('2030-01-01', '2030-03-31'),
    to: fc.constantFrom('2030-04-01', '2030-12-31'),
  });
  const among = (value, names) => (names ? `split_part(${value}, ':', 3) in ('${names.join("','")}')` : 'true');
  await fc.assert(
    fc.asyncProperty(filters, async (filter) => {
      const expected = await sample.query(`
        select distinct journey_id from target.dated_journeys join target.journeys on journeys.id = journey_id
        join target.pattern_stops using (pattern_id) join target.patterns on patterns.id = pattern_id join target.lines on lines.id = line_id
        where date between '${filter.from}' and '${filter.to}' and ${among('line_id', filter.lines)}
          and ${among('lines.operator_id', filter.operators)} and ${among('stop_id', filter.stops)}`);
      if (expected.length === 0)
        return void (await expect(exported(sample.work, 'gtfs', { filter })).rejects.toThrow('No journey passes'));
      const gtfs = await exported(sample.work, 'gtfs', { filter });
      expect((await tablesOf(gtfs)).trips.map(({ trip_id }) => trip_id).sort()).toEqual(expected.sort());
      expect(await looseEndsInGtfs(gtfs)).toEqual([]);
      for (const format of ['netex', 'epip'])
        expect(await looseEndsInNetex(await exported(sample.work, format, { filter, withStops: true }))).toEqual([]);
    }),
    { seed: 7, numRuns: IS_THOROUGH ? 15 : 3 },
  );
});

test('--dates cuts a calendar, and a long one is written as a period that reads back the same', async () => {
  const { work, zip } = await runOn(
    { ...FEED, 'calendar.txt': FEED['calendar.txt'].replace('20260130', '20300130') },
    { to: 'write' },
  );
  expect((await unzip(zip))['_TOW_shared_data.xml']).toMatch(
    /Monday Tuesday Wednesday Thursday Friday.*<OperatingPeriod .*2026-01-14.*<isAvailable>false/s,
  );
  expect((await diff({ old: work, new: zip })).lines).toEqual([]);
  const { json } = await command([
    'export',
    '--format',
    'epip',
    '--out',
    `${folderOf()}/a.zip`,
    '--dates',
    '2026-01-13..2026-01-17',
    '--stop',
    'brua',
    '--work',
    work,
    '--json',
  ]);
  expect(json()).toMatchObject({ journeys: 1, datedJourneys: 4, firstDate: '2026-01-13', lastDate: '2026-01-17' });
});

test.each([
  [['--line', 'WF_BOO-BO'], /no line "WF_BOO-BO". Did you mean WF_BOO-BOO/],
  [['--dates', '2031-01-01..'], /No journey passes.*2030-03-27/],
  [['--dates', '1/2/2030'], /must be a date/],
])('%j is refused, and writes nothing', async (args, message) => {
  const out = `${folderOf()}/a.zip`;
  expect(await command(['export', '--format', 'gtfs', '--out', out, '--work', sample.work, ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
  expect(existsSync(out)).toBe(false);
});

test('one workspace can take each kind of input in turn, and only flights are published', async () => {
  const { work } = await builtFrom(TWO_LEGS);
  expect(await runOn(FEED, { work })).toMatchObject({
    ran: ['load', 'import', 'write', 'validate'],
    legs: undefined,
    failure: undefined,
  });
  expect((await runOn(undefined, { work, to: 'import', set: { codespace: 'ABC' } })).ran).toEqual(['import']);
  expect(
    (await command(['publish', '--force', '--work', work, '--set', `publish.folder=${folderOf()}`])).stderr,
  ).toContain("only Avinor's flights");
  const nowhere = { ...CLEAN, [SHARED]: CLEAN[SHARED].replace(/<Centroid>.*?<\/Centroid>/gs, '') };
  expect((await runOn(nowhere, { work })).failure?.message).toMatch(/names no time zone/);
  expect(await runOn(CLEAN, { work, to: 'import', set: { timeZone: 'Europe/Oslo' } })).toMatchObject({
    format: 'netex',
    datedJourneys: 2,
  });
  expect((await runOn(ONE_FLIGHT, { work, to: 'journeys' })).ran).toHaveLength(5);
});
