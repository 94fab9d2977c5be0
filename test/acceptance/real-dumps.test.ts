import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { execute, rutefly } from '../support/cli.js';
import { folderOf, unzip } from '../support/files.js';
import { material, testWith, XSD } from '../support/needs.js';
import { runOn } from '../support/pipeline.js';
import { contractErrors } from '../support/schemas.js';

const test = testWith('material', 'xsd', 'python');
const DUMP_2024 = material('data/avinor/scheduled-2024-11');
const DUMP_2017 = material('data/avinor/scheduled-2017-02.zip');
const xmlFiles = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.xml'))
    .map((name) => join(folder, name));

const runs = new Map();
function deliveryOf(dump) {
  if (!runs.has(dump)) runs.set(dump, runOn(dump, { set: { xsd: XSD } }));
  return runs.get(dump);
}

async function asStatusFeed(dump) {
  const folder = folderOf();
  await execute('python3', [material('tools/to-status-feed'), dump, folder]);
  return folder;
}

async function expectTimetableOf(dump, run) {
  const check = await execute('python3', [material('tools/check-timetable'), dump, run.zip]);
  expect(check.stdout, dump).toMatch(/delivered: 0 missing, 0 extra/);
  expect(run.validation, dump).toMatchObject({ valid: true, schema: 'official' });
  expect(await contractErrors(run.zip)).toEqual([]);
}

test('the 2024 dump gives its timetable, and lacks Oslo and Bergen', async () => {
  const run = await deliveryOf(DUMP_2024);
  expect(run).toMatchObject({ rows: 52_631, legs: 46_350, datedJourneys: 37_772, journeys: 862, lines: 103 });
  expect(run.warnings.map(({ kind, subject }) => `${kind} ${subject}`)).toEqual([
    'missing_airport OSL',
    'missing_airport BGO',
  ]);
  await expectTimetableOf(DUMP_2024, run);
});

test('the 2017 dump gives its timetable', async () => {
  const run = await deliveryOf(DUMP_2017);
  expect(run).toMatchObject({ rows: 57_009, legs: 56_991, datedJourneys: 45_435, journeys: 1972, lines: 114 });
  expect(run.warnings.filter(({ kind }) => kind === 'missing_airport')).toEqual([]);
  await expectTimetableOf(DUMP_2017, run);
});

test('each case gives its timetable', async () => {
  const cases = xmlFiles(material('cases'));
  expect(cases.length).toBeGreaterThan(10);
  for (const dump of cases) await expectTimetableOf(dump, await deliveryOf(dump));
});

test('each case that must be refused exits with 2 and leaves no delivery', async () => {
  const cases = xmlFiles(material('cases/refused'));
  expect(cases.length).toBeGreaterThan(3);
  for (const dump of cases) {
    const work = folderOf();
    expect(await rutefly(['run', dump, '--work', work])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(dump),
    });
    expect(readdirSync(work)).not.toContain('out');
  }
});

test('both dumps give the same timetable in the form of the status feed', async () => {
  for (const dump of [DUMP_2024, DUMP_2017]) await expectTimetableOf(dump, await deliveryOf(await asStatusFeed(dump)));
});

test('the real status excerpts give their round trip', async () => {
  const run = await deliveryOf(material('data/avinor/status-2026-10'));
  expect(run).toMatchObject({
    rows: 44,
    legs: 11,
    datedJourneys: 8,
    dropped: { no_partner: 22 },
    validation: { valid: true },
  });
  expect(
    await run.query("select stops from target.chains where flight_number = '892' order by departs_at limit 1"),
  ).toEqual(['BOO,RET,LKN,BOO']);
});

testWith('material', 'xsd', 'java')(
  'Xerces accepts every delivery, and rejects one with a known error',
  async () => {
    const dumps = [DUMP_2024, DUMP_2017, material('data/avinor/status-2026-10'), ...xmlFiles(material('cases'))];
    for (const dump of dumps) await deliveryOf(dump);
    const zips = await Promise.all([...runs.values()].map(async (run) => (await run).zip));
    const schema = join(XSD, 'xsd/NeTEx_publication.xsd');
    const { stdout } = await execute('java', [
      'test/support/Xerces.java',
      schema,
      material('data/netex/flb-schema-error.zip'),
      ...zips,
    ]);
    expect(stdout.trim().split('\n')).toEqual([
      '2 files, 1 invalid',
      ...zips.map(() => expect.stringMatching(/files, 0 invalid/)),
    ]);
  },
  900_000,
);

test("removing the dump's first eight weeks changes no remaining id", async () => {
  const isLater = (flight) => (/<date.of.operation>([\d-]+)/.exec(flight)?.[1] ?? '') >= '2025-01-07';
  const later = readdirSync(DUMP_2024).map((name) => [
    name,
    readFileSync(join(DUMP_2024, name), 'latin1').replace(/<flight .*?<\/flight>/gs, (flight) =>
      isLater(flight) ? flight : '',
    ),
  ]);
  const [whole, part] = [await deliveryOf(DUMP_2024), await runOn(Object.fromEntries(later), { to: 'write' })];
  const ids = async ({ zip }) =>
    new Set(
      Object.values(await unzip(zip))
        .join()
        .match(/ id="[^"]+"/g),
    );
  const [before, after] = [await ids(whole), await ids(part)];
  expect(after.size).toBeGreaterThan(3000);
  expect([...after].filter((id) => !before.has(id))).toEqual([]);

  const meanings =
    'select journey_id, date, position, arrival, departure from target.dated_journeys join target.passing_times using (journey_id)';
  const meant = new Set(await whole.query(meanings));
  expect((await part.query(meanings)).filter((call) => !meant.has(call))).toEqual([]);
});

testWith('material')('a flight that skips a stop is one journey, whichever way its rows tell it', async () => {
  for (const form of ['a', 'b', 'c']) {
    const { query } = await runOn(material('faults/realtime/avinor-skipped-stop', `skipped-${form}`), { to: 'chains' });
    expect(await query('select stops from target.chains')).toEqual(['VDS,BJF,TOS']);
  }
});
