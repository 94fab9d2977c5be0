// @module-tag slow
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { query, run, status } from '../../index.js';
import { TWO_LEGS } from '../support/feeds.js';
import { fileOf, folderOf } from '../support/files.js';
import { FEED } from '../support/gtfs.js';

const NO_LINKS =
  '-- Nothing continues; not ever\nselect leg_id, leg_id as previous_leg_id from legs_here limit 0;\n-- done\n'.replace(
    'legs_here',
    'target.legs',
  );
const built = folderOf();
beforeAll(() => run({ input: fileOf(TWO_LEGS), work: built, to: 'journeys' }));

function rerun(files, choices) {
  const [work, sqlFolder] = [folderOf(), folderOf(files)];
  cpSync(built, work, { recursive: true });
  return { work, sqlFolder, result: run({ work, settings: { sqlFolder }, ...choices }) };
}

test("the user's file replaces the stage's, and status and the report name it", async () => {
  const { work, sqlFolder, result } = rerun({
    'chains/Leg_Links.sql': Buffer.from(`\ufeff${NO_LINKS.replaceAll('\n', '\r\n')}`),
  });
  const own = join(sqlFolder, 'chains/Leg_Links.sql');
  expect(await result).toMatchObject({
    ran: ['chains', 'patterns', 'journeys', 'write', 'validate'],
    journeys: 2,
    ownSql: [own],
  });
  expect((await status({ work })).stages[2]).toMatchObject({ state: 'current', ownSql: [own] });
  expect(readFileSync(join(work, 'out/report.html'), 'utf8')).toContain('Made with your own SQL: Leg_Links.sql');
  expect(JSON.parse(readFileSync(join(work, 'out/report.json'), 'utf8')).ownSql).toEqual(['Leg_Links.sql']);
  expect(await query({ work, sql: 'select reason from chain_breaks' })).toEqual([{ reason: 'not_linked' }]);

  expect((await run({ work, only: 'journeys' })).next).toContain(`--sql-folder ${sqlFolder}`);
  writeFileSync(own, `${NO_LINKS} `);
  expect((await status({ work })).stages[2].reason).toBe('your leg_links.sql changed');
  const warnings = [];
  const plain = await run({
    work,
    to: 'journeys',
    onProgress: ({ type, message }) => type === 'warning' && warnings.push(message),
  });
  expect([plain.journeys, plain.ownSql, warnings]).toEqual([
    1,
    [],
    [expect.stringMatching(/^The last run had sqlFolder=.*goes without your tables, tests and replacements/)],
  ]);
});

test("a format's own files can be replaced too", async () => {
  const sql = readFileSync('formats/gtfs/import/imported_organisations.sql', 'utf8').replace(
    'agency_name',
    'upper(agency_name)',
  );
  const work = folderOf();
  await run({
    input: folderOf(FEED),
    work,
    to: 'import',
    settings: { sqlFolder: folderOf({ 'imported_organisations.sql': sql }) },
  });
  expect(await query({ work, sql: 'select name from operators' })).toEqual([{ name: 'TOWN BUS' }]);
});

const ours = (file) => readFileSync(`stages/${file}.sql`, 'utf8');

test.each([
  [
    'a name that no stage has',
    { 'leg_link.sql': NO_LINKS },
    {},
    2,
    /leg_link.sql does not have the name of any stage's SQL file.\nDid you mean .*leg_links.sql/,
  ],
  [
    'two files for one',
    { 'leg_links.sql': NO_LINKS, 'chains/leg_links.sql': NO_LINKS },
    {},
    2,
    /Both .* would replace/,
  ],
  [
    'a file for a stage that is not run',
    { 'leg_links.sql': NO_LINKS },
    { only: 'journeys' },
    2,
    /chains is stale: your leg_links.sql is new/,
  ],
  [
    'an error',
    { 'leg_links.sql': 'select 1 as leg_id,\n\nnothing from target.legs' },
    {},
    2,
    /leg_links.sql:3: Binder Error.*nothing/,
  ],
  [
    'a file that would change the source store',
    { 'leg_links.sql': 'select 1 as leg_id limit 0); delete from source.scheduled_rows; from (select 1' },
    {},
    2,
    /leg_links.sql:1: Parser Error/,
  ],
  [
    'a repeated key',
    { 'lines.sql': `from (${ours('patterns/lines')}), (select 1 from range(2)) select columns(c -> c != '1')` },
    {},
    1,
    /target.lines has id = AVI:Line:WF_BOO-SVJ in 2 rows.*\n.*your own .*lines.sql/,
  ],
  [
    'a dangling reference',
    { 'stops.sql': `${ours('patterns/stops')} and iata != 'LKN'` },
    {},
    1,
    /pattern_stops has stop_id = AVI:ScheduledStopPoint:LKN, which is not in target.stops/,
  ],
  [
    'a missing time',
    { 'passing_times.sql': `${ours('journeys/passing_times')} limit 2` },
    {},
    1,
    /WF810.* does not have a time .* for each stop/,
  ],
])('%s is refused, by name', async (_, files, choices, exit, message) => {
  await expect(rerun(files, choices).result).rejects.toMatchObject({
    status: exit,
    message: expect.stringMatching(message),
  });
});

test('a file that the query reads counts as the query does', async () => {
  const names = fileOf('name\nBefore', 'names.csv');
  const reading = (path) => ({
    'lines.sql': `-- not read_csv(this)\nselect ours.* replace (own.name as name) from (${ours('patterns/lines')}) as ours, read_csv(${path}, header = true) as own`,
  });
  const { work, result } = rerun(reading(`'${names}'`), { to: 'patterns' });
  await result;
  writeFileSync(names, 'name\nAfter');
  expect((await status({ work })).stages[3]).toMatchObject({ state: 'stale', reason: `your ${names} changed` });
  for (const path of [`'${names.replace('names', '*')}'`, `'' || '${names}'`])
    await expect(rerun(reading(path)).result).rejects.toThrow('Name each file that it reads in full');
});

test('a folder that is gone stops no later stage, and one without a file for this input is told of', async () => {
  const { work, sqlFolder, result } = rerun({ 'leg_links.sql': NO_LINKS }, { to: 'patterns' });
  await result;
  rmSync(sqlFolder, { recursive: true });
  expect(await run({ work, only: 'journeys' })).toMatchObject({ journeys: 2, next: `rutefly run --work ${work}` });
  const warnings = [];
  const onProgress = ({ type, message }) => type === 'warning' && warnings.push(message);
  await rerun({ 'leg_links.sq': NO_LINKS }, { to: 'journeys', onProgress }).result;
  expect(warnings).toEqual([expect.stringContaining('so it changes nothing')]);
});

test('the command that a refused partial run suggests keeps a setting from the environment', async () => {
  const work = folderOf();
  cpSync(built, work, { recursive: true });
  await run({ work });
  vi.stubEnv('RUTEFLY_ACCEPT', fileOf('rule,object,reason\n', 'known.csv'));
  onTestFinished(() => vi.unstubAllEnvs());
  const sqlFolder = folderOf({ 'tables/a.sql': 'select 1' });
  const { message } = await run({ work, only: 'write', settings: { sqlFolder } }).catch((error) => error);
  expect(message).toMatch(/Start there: .*--accept \S+known.csv/);
});
