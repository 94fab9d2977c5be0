// @module-tag slow
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { inBrowser, PHONE } from '../support/browser.js';
import { command } from '../support/cli.js';
import { scheduled } from '../support/feeds.js';
import { folderOf } from '../support/files.js';
import { testWith } from '../support/needs.js';
import { builtFrom } from '../support/pipeline.js';

const dumpOn = (day, ...rows) =>
  scheduled('WF1 2026-02-01 BOO 07:00 LKN 07:25', 'WF1 2026-02-09 BOO 07:00 LKN 07:25', ...rows).replace(
    '2026-01-10',
    `2026-01-0${day}`,
  );
const archive = folderOf({
  '2026-01-01.xml': dumpOn(1),
  '2026-01-02.xml': dumpOn(2, 'WF2 2026-02-05 BOO 07:00 SVJ 07:25'),
});
const backfill = (work, folder, ...args) =>
  command(['backfill', archive, '--work', work, '--jobs', '1', ...(folder ? ['--sql-folder', folder] : []), ...args]);
async function rowsOf(work, query) {
  const { json } = await command(['sql', query, '--work', work, '--json']);
  return json().map((row) => Object.values(row).join(' '));
}

const PROJECT = {
  'tables/stops.sql': 'select destination, count(*) as legs from target.legs group by all',
  'tests/no_svj.sql': `-- None goes to <b>Svolvær.
    select destination, n, -interval 1 hour as gap, 9007199254740993::hugeint as big
    from own.stops, range(7) as counting(n) where destination = 'SVJ'`,
  'tests/few.sql': "-- severity: warning\nselect 'mine' as dump, legs from own.stops where destination = 'LKN'",
  'tests/fine.sql': 'from own.stops where legs = 0',
};
const OUTCOMES = 'select dump, test, outcome, rows from backfill.tests where is_own order by all';

/** Each file of the history with its identity on disk, which changes if it is written again. */
const historyOf = (work) =>
  readdirSync(join(work, 'history'), { recursive: true })
    .filter((file) => file.endsWith('.parquet'))
    .map((file) => `${file} ${statSync(join(work, 'history', file)).mtimeMs}`);

test.each([[[]], [['--keep-stores']]])(
  'each dump keeps its test results and all their rows, with %j',
  async (flags) => {
    const [work, folder] = [folderOf(), folderOf(PROJECT)];
    const { status, json } = await backfill(work, folder, '--json', ...flags);
    expect([status, json().dumps.map(({ state }) => state)]).toEqual([1, ['built', 'failed']]);
    expect(json().tests.filter(({ isOwn }) => isOwn)).toMatchObject([
      { name: 'few', failedOn: [], warnedOn: ['2026-01-01', '2026-01-02'] },
      { name: 'fine', failedOn: [], warnedOn: [] },
      { name: 'no_svj', failedOn: ['2026-01-02'], warnedOn: [] },
    ]);
    expect(json().dumps[1].tests.find(({ name }) => name === 'no_svj').firstRows).toHaveLength(5);
    expect((await rowsOf(work, OUTCOMES)).slice(3)).toEqual([
      '2026-01-02 few warned 1',
      '2026-01-02 fine passed 0',
      '2026-01-02 no_svj failed 7',
    ]);
    expect(
      await rowsOf(work, 'select dump, gap, big::varchar, count(*) from backfill.test_no_svj group by all'),
    ).toEqual(['2026-01-02 -01:00:00 9007199254740993 7']);
    expect(await rowsOf(work, 'from backfill.test_few order by 1')).toEqual(['2026-01-01 mine 2', '2026-01-02 mine 2']);
    expect(await rowsOf(work, "select dump from history.latest where flight = 'WF2'")).toEqual(['2026-01-02']);
    expect(existsSync(join(work, 'deliveries/2026-01-02/netex.zip'))).toBe(false);

    const again = await backfill(work, folder);
    expect(again.stdout).toContain('The test no_svj failed on 1 dump: 2026-01-02.');
    expect(again.stderr).not.toContain('(1 of');

    rmSync(join(work, 'deliveries/2026-01-01/tests/few.parquet'));
    rmSync(join(work, 'history/dumps/dump_date=2026-01-02/2026-01-02.parquet'));
    expect((await backfill(work, folder, '--json')).json().dumps.map(({ reason }) => reason)).toEqual([
      'tests/few.parquet is missing',
      'the history has lost it',
    ]);
    expect(await rowsOf(work, 'select (select count(*) from backfill.test_few), count(*) from history.dumps')).toEqual([
      '2 2',
    ]);
  },
);

test('a test that is added, breaks on the data or is removed leaves the history and the deliveries as they were', async () => {
  const [work, folder] = [folderOf(), folderOf(PROJECT)];
  await backfill(work);
  const history = historyOf(work);
  const second = join(work, 'deliveries/2026-01-02');
  expect((await backfill(work, folder)).status).toBe(1);
  expect(readdirSync(second)).toEqual(expect.arrayContaining(['netex.zip', 'STALE.txt', 'tests']));

  writeFileSync(join(folder, 'tests/no_svj.sql'), 'select destination::integer from own.stops where legs = 1');
  expect((await backfill(work, folder, '--json')).json().dumps[1].error).toMatch(/no_svj.sql.*Conversion Error/);

  rmSync(join(folder, 'tests/no_svj.sql'));
  expect((await backfill(work, folder)).status).toBe(0);
  expect(['STALE.txt', 'tests/no_svj.parquet'].filter((file) => existsSync(join(second, file)))).toEqual([]);
  expect((await rowsOf(work, OUTCOMES)).join()).not.toContain('no_svj');
  expect(historyOf(work)).toEqual(history);

  // The result of an earlier release has no tests.
  const { history: _, ...result } = JSON.parse(readFileSync(join(second, 'result.json'), 'utf8'));
  delete result.findings.tests;
  writeFileSync(join(second, 'result.json'), JSON.stringify(result));
  expect(await rowsOf(work, 'select distinct dump from backfill.tests')).toEqual(['2026-01-01']);
});

test.each([
  [{ 'tests/a.sql': 'select 1\nfrom from' }, /a.sql:2: Parser Error/],
  [{ 'tests/a.sql': 'select\nnothing_here from target.legs' }, /a.sql:2: Binder Error/],
  [{ 'tables/a.sql': 'from own.nowhere' }, /a.sql:1: Catalog Error/],
  [{ 'tables/a.sql': 'from own.b', 'tables/b.sql': 'from own.a' }, /in a circle/],
  [{ 'chains.sql': 'selec 1' }, /chains.sql:1: Parser Error/],
])('%j stops the backfill before any dump is touched', async (files, message) => {
  const work = folderOf();
  expect(await backfill(work, folderOf(files))).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(readdirSync(work)).toEqual(['.backfill']);
});

test('the check beforehand knows every table and view of a run, and lets a pivot pass', async () => {
  const { work } = await builtFrom(dumpOn(1), { to: 'journeys' });
  const names = await rowsOf(
    work,
    `select table_catalog || '.' || table_name from information_schema.tables
    where table_catalog in ('source', 'target') and table_schema = 'main' and table_name != 'store_format'`,
  );
  expect(names).toContain('target.legs');
  const folder = folderOf({
    ...Object.fromEntries(names.map((name, index) => [`tests/t${index}.sql`, `from ${name}`])),
    'tables/wide.sql': 'pivot (select origin, destination from target.legs) on destination',
    'tests/lkn.sql': 'from own.wide where LKN = 0',
  });
  expect(await backfill(folderOf(), folder, '--dry-run')).toMatchObject({ status: 0, stderr: '' });
});

testWith('browser')('the overview shows on which dumps each test failed, and fits a phone', async () => {
  const work = folderOf();
  await backfill(work, folderOf(PROJECT));
  await inBrowser(async (page) => {
    await page.goto(pathToFileURL(join(work, 'overview.html')).href);
    const text = await page.innerText('section:has(h2:text-is("Tests"))');
    expect(text).toMatch(
      /no_svj failed on 1 dump, passed on 1 dump. Expected: None goes to <b>Svolvær.*?2026-01-02\s+7/s,
    );
    expect(text).toContain('fine passed on 2 dumps');
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
  }, PHONE);
});
