import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { graph } from '../../dist/index.js';
import { BOX_HEIGHT, layOut } from '../../dist/inspect/graph/layout.js';
import { inBrowser, PHONE } from '../support/browser.js';
import { command } from '../support/cli.js';
import { status, TWO_LEGS } from '../support/feeds.js';
import { folderOf } from '../support/files.js';
import { FEED } from '../support/gtfs.js';
import { testWith } from '../support/needs.js';
import { delivery, journey, NETWORK, ON_MONDAY, passingTimes } from '../support/netex.js';
import { builtFrom, query, runOn } from '../support/pipeline.js';

const MARKUP = '</script><img src=x onerror="document.title=1">';
const PROJECT = {
  'tables/departures.sql': `-- By airport ${MARKUP}\nselect origin, count(*) as total from legs group by all;`,
  'tables/Værøy først.sql': 'from departures order by origin limit 1',
  'tests/no_departures.sql': '-- Nothing leaves.\nfrom own.departures',
  'tests/few_dates.sql': '-- severity: warning\nfrom dated_journeys',
};

const named = (items, name) => items.find((item) => item.name === name);
const namesOf = (items) => items.map(({ name }) => name);

describe('before any run', () => {
  test('it has columns, SQL and edges, and no counts or results', async () => {
    const { tables, tests, counts } = await graph({ work: folderOf(), settings: { sqlFolder: folderOf(PROJECT) } });
    expect(counts).toMatchObject({ from: 'nowhere', isStale: false });
    expect(tables.filter(({ rows }) => rows !== undefined)).toEqual([]);
    expect(tests.filter(({ result }) => result)).toEqual([]);
    expect(tables.filter(({ kind, columns }) => kind !== 'file' && columns.length === 0)).toEqual([]);
    expect(tables.filter(({ name, about }) => !about && !name.startsWith('own.'))).toEqual([]);
    expect(named(tables, 'own.departures')).toMatchObject({
      about: `By airport ${MARKUP}`,
      madeFrom: ['target.legs'],
      columns: [
        { name: 'origin', type: 'varchar' },
        { name: 'total', type: 'bigint' },
      ],
    });
    expect(named(tables, 'own.Værøy først').madeFrom).toEqual(['own.departures']);
    expect(named(tests, 'few_dates')).toMatchObject({ severity: 'warning', tables: ['target.dated_journeys'] });
    expect(tables.at(-1)).toMatchObject({ name: 'out/netex.zip', madeFrom: expect.arrayContaining(['target.lines']) });
  });

  test("a replaced file gives its table's SQL and edges, and a mistake in a table is told", async () => {
    const sqlFolder = folderOf({ 'chain_breaks.sql': 'from source.airlines', 'tables/a.sql': 'select nope from legs' });
    const { tables } = await graph({ work: folderOf(), settings: { sqlFolder } });
    expect(named(tables, 'target.chain_breaks')).toMatchObject({
      madeFrom: ['source.airlines'],
      sql: [{ text: 'from source.airlines', isOwn: true, replaces: 'stages/chains/chain_breaks.sql' }],
    });
    expect(named(tables, 'own.a').problem).toMatch(/a\.sql.*nope/s);
  });
});

test('a table that reads a pivot is not blamed for columns that only rows would give', async () => {
  const sqlFolder = folderOf({
    'tables/wide.sql': 'pivot (select origin, destination from legs) on origin',
    'tables/narrow.sql': 'select BOO from wide',
  });
  const { tables } = await graph({ work: folderOf(), settings: { sqlFolder } });
  expect(named(tables, 'own.wide')).toMatchObject({
    isExact: false,
    madeFrom: expect.arrayContaining(['target.legs']),
  });
  expect(namesOf(tables.filter(({ problem }) => problem))).toEqual([]);
});

const NETEX = delivery([...NETWORK, journey('J', ON_MONDAY, passingTimes('08:00', '08:10', '08:20'))].join(''));

test.for([
  ['the scheduled feed', TWO_LEGS, 'source.scheduled_rows'],
  ['GTFS', FEED, 'source.gtfs_stop_times'],
  ['NeTEx', NETEX, 'source.netex_journeys'],
  ['a merge', [TWO_LEGS, FEED], 'source.merged_journeys'],
])('for %s it has the tables that the run made', { tags: 'slow' }, async ([, input, source]) => {
  const { work, failure } = await runOn(input);
  expect(failure).toBeUndefined();
  const { tables, tests, trace } = await graph({ work, table: 'netex.zip', out: join(work, 'graph.html') });
  const stored = await query(
    work,
    "select table_catalog || '.' || table_name from information_schema.tables where table_schema = 'main'",
  );
  const made = stored.filter((name) => !/store_format|status_rows/.test(name));
  expect(namesOf(tables).sort()).toEqual([...made, 'out/netex.zip'].sort());
  expect(namesOf(tables.filter(({ rows }) => rows === undefined))).toEqual(['out/netex.zip']);
  expect(namesOf(tables.filter(({ isExact }) => !isExact))).toEqual([]);
  expect(namesOf(trace.upstream)).toContain(source);
  // A macro that is given a query by its name must not count as reading every table.
  expect(namesOf(tables.filter(({ madeFrom }) => madeFrom.length > tables.length / 2))).toEqual([]);
  expect(tests.filter(({ result }) => !result)).toEqual([]);

  const { centres, width } = layOut(tables.map((table) => ({ ...table, width: 140 })));
  const places = [...centres.values()];
  const overlaps = (a) => places.some((b) => a !== b && Math.abs(a.x - b.x) < 140 && Math.abs(a.y - b.y) < BOX_HEIGHT);
  expect(places.filter((place) => overlaps(place) || place.x < 70 || place.x > width - 70)).toEqual([]);
  expect(width).toBeLessThan(2400);
});

test('the status feed has its own tables and files', async () => {
  const input = status('BOO', '17 WF800 D 2026-01-12T07:00 LKN');
  const { work } = await runOn(input, { to: 'load' });
  const { tables, feed } = await graph({ work });
  expect(feed).toBe('status');
  expect(named(tables, 'target.listings').sql).toMatchObject([{ file: 'stages/legs/listings.status.sql' }]);
  expect(namesOf(tables)).toContain('source.status_rows');
  expect(namesOf(tables)).not.toContain('source.scheduled_rows');
});

test('a stale stage keeps its counts, and has no test results', async () => {
  const { work } = await builtFrom(TWO_LEGS);
  const { tables, tests, counts } = await graph({ work, settings: { maxLayover: '1min' } });
  expect(counts).toMatchObject({ from: 'workspace', isStale: true });
  expect(named(tables, 'target.chains').rows).toBe(1);
  expect(named(tests, 'legs_key').result).toEqual({ rows: 0, firstRows: [] });
  expect(named(tests, 'chains_key').result).toBeUndefined();
});

test("an edit of the user's makes only that file stale, and what is made from it", { tags: 'slow' }, async () => {
  const sqlFolder = folderOf({
    'tables/z.sql': 'from legs',
    'tables/of_z.sql': 'from own.z',
    'tables/apart.sql': 'from legs',
    'tests/reached.sql': 'from of_z limit 0',
    'tests/aside.sql': 'from apart limit 0',
  });
  const { work } = await runOn(TWO_LEGS, { set: { sqlFolder } });
  async function currentOwn(settings) {
    const { tables, tests } = await graph({ work, settings });
    const current = [...tables.filter(({ state }) => state === 'current'), ...tests.filter(({ result }) => result)];
    return namesOf(current.filter(({ stage }) => stage === 'own'));
  }
  expect(await currentOwn()).toHaveLength(5);
  writeFileSync(join(sqlFolder, 'tables/z.sql'), 'from legs limit 1');
  expect(await currentOwn()).toEqual(['own.apart', 'aside']);
  expect((await command(['graph', 'of_z', '--work', work])).stdout).toContain('of the stage own, 2 rows, stale');
  expect(await currentOwn({ maxLayover: '1min' })).toEqual([]);
  rmSync(join(sqlFolder, 'tests/reached.sql'));
  expect(await currentOwn()).toEqual([]);
});

describe('after a failed run', { tags: 'slow' }, () => {
  test("it finds the user's folder, tables and results, until a file is edited", async () => {
    const sqlFolder = folderOf(PROJECT);
    const { work } = await runOn(TWO_LEGS, { set: { sqlFolder, maxLayover: '2h' } });
    const { tables, tests, counts } = await graph({ work });
    expect(counts).toMatchObject({ from: 'failed run', folder: join(work, 'failed'), isStale: false });
    expect(named(tables, 'own.departures').rows).toBe(2);
    expect(named(tests, 'no_departures').result.rows).toBe(2);
    expect((await graph({ work, settings: { maxLayover: '1h' } })).counts.isStale).toBe(true);

    writeFileSync(join(sqlFolder, 'tests/no_departures.sql'), 'from own.departures limit 0');
    const edited = await graph({ work });
    expect(edited.counts.isStale).toBe(true);
    expect(named(edited.tests, 'no_departures').result).toBeUndefined();
  });

  test('it shows which key failed', async () => {
    const twice = `from (${readFileSync('stages/chains/chains.sql', 'utf8')}\n), (select 1 from range(2)) as twice(n)`;
    const sqlFolder = folderOf({ 'chains.sql': `select * exclude (n) ${twice}` });
    const { work } = await runOn(TWO_LEGS, { set: { sqlFolder } });
    const { stages, tables, tests } = await graph({ work });
    expect(named(stages, 'chains').state).toBe('failed');
    expect(JSON.stringify(named(tables, 'target.chains').sql)).toContain('twice(n)');
    expect(named(tables, 'target.legs').rows).toBe(2);
    expect(named(tests, 'chains_key').result.rows).toBe(1);
  });

  test("a mistake in SQL leaves the workspace's counts", async () => {
    const { work } = await builtFrom(TWO_LEGS);
    await runOn(undefined, { work, set: { sqlFolder: folderOf({ 'chains.sql': 'select nope' }) } });
    const { counts, tables } = await graph({ work });
    expect(counts).toMatchObject({ from: 'workspace', error: expect.stringContaining('nope') });
    expect(named(tables, 'target.chains').rows).toBe(1);
  });
});

describe('the command', () => {
  test('prints what a table is made from and what is made from it, and writes nothing', async () => {
    const { work } = await builtFrom(TWO_LEGS);
    const { stdout } = await command(['graph', 'LEGS', '--work', work]);
    expect(stdout).toMatch(/Made from:.*target\.listings +directly.*Used to make:.*out\/netex\.zip +in \d+ steps/s);
    expect(existsSync(join(work, 'graph.html'))).toBe(false);
  });

  test('suggests a name', async () => {
    const { status, stderr } = await command(['graph', 'target.jorneys', '--work', folderOf()]);
    expect([status, stderr]).toEqual([2, expect.stringContaining('Did you mean target.journeys?')]);
  });

  test("writes the page in the workspace, with the user's text as text", async () => {
    const work = join(folderOf(), 'new');
    await command(['graph', '--work', work, '--sql-folder', folderOf(PROJECT)]);
    const page = readFileSync(join(work, 'graph.html'), 'utf8');
    expect(page).toContain('&#60;/script&#62;&#60;img');
    expect(page).not.toContain('<img');
  });
});

testWith('browser')('the page is searched and walked by keyboard, and fits a phone', async () => {
  const out = join(folderOf(), 'graph.html');
  await graph({ work: folderOf(), settings: { sqlFolder: folderOf(PROJECT) }, out });
  await inBrowser(async (page) => {
    const lit = (selector) => page.locator(selector).evaluateAll((all) => all.map(({ dataset }) => dataset.name));
    await page.goto(pathToFileURL(out).href);
    await page.keyboard.type('/own.depart');
    await page.keyboard.press('Enter');
    await page.waitForSelector('article[data-name="own.departures"]');
    expect(await page.innerText('article:visible')).toContain(MARKUP);
    expect(await lit('.box.upstream')).toContain('source.scheduled_rows');
    expect((await lit('.box.downstream')).sort()).toEqual(['own.Værøy først', 'tests.no_departures']);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);

    await page.click('article:visible >> text=own.Værøy først');
    await page.waitForSelector('article[data-name="own.Værøy først"]');
    await page.keyboard.press('Escape');
    await page.waitForSelector('#introduction');
    expect(await lit('.box:focus')).toEqual(['own.Værøy først']);
    await page.keyboard.press('ArrowUp');
    expect(await lit('.box:focus')).toEqual([expect.stringMatching(/departures|few_dates/)]);
  }, PHONE);
});
