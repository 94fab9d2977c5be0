// @module-tag slow
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { writeSyntheticArchive } from '../../bench/archive.js';
import { backfill, diff, exportTimetable, query } from '../../index.js';
import { inBrowser, PHONE } from '../support/browser.js';
import { command } from '../support/cli.js';
import { daily, ONE_FLIGHT, row, scheduled } from '../support/feeds.js';
import { copyOf, folderOf, unzip } from '../support/files.js';
import { material, testWith } from '../support/needs.js';
import { airportsFile } from '../support/network.js';
import { builtFrom } from '../support/pipeline.js';

test('what was known on the date of each dump is that dump’s own delivery, byte for byte', async () => {
  const [archive, work] = [folderOf(), folderOf()];
  writeSyntheticArchive(archive, { seed: 3, from: '2030-03-28', days: 20, flights: 100 }, 4);
  const { dumps } = await backfill({ archive, work, jobs: 1, settings: { maxLayover: '20min' } });
  const changes = await query({ work, sql: 'select distinct change from history.changes order by all' });
  expect(changes.map(({ change }) => change)).toEqual(['added', 'cancelled', 'retimed', 'withdrawn']);
  const out = join(folderOf(), 'known.zip');
  for (const { name } of dumps) {
    await exportTimetable({ work, format: 'netex', out, asOf: name });
    const own = join(work, 'deliveries', name, 'netex.zip');
    expect(await diff({ old: own, new: out, dates: `${name}..` })).toMatchObject({
      isSame: true,
      new: { uncovered: { journeys: 0 } },
    });
    if (name === dumps[0].name) expect(await unzip(out)).toEqual(await unzip(own));
  }
});

const usual = daily(12, (date) => `SK1 ${date} OSL 06:00 BGO 07:00`, '2026-02-01');
const dumpOn = (day, ...rows) => scheduled(usual, ...rows).replace('2026-01-10', `2026-01-0${day}`);
const LATE = 'WF8 2026-02-05 BOO 07:10 LKN 07:35';
const archive = folderOf({
  '2026-01-01.xml': dumpOn(1, 'WF8 2026-02-05 BOO 07:00 LKN 07:25'),
  '2026-01-02.xml': dumpOn(2, LATE, 'ZZ1 2026-02-05 BOO 07:00 LKN 07:25'),
  '2026-01-03 <b>.xml': '<flights',
  '2026-01-05.xml': dumpOn(5, row(LATE, { cancelled: 'C' }), 'ZZ1 2026-02-05 BOO 07:00 LKN 07:25'),
});
const work = folderOf();
let told = '';
beforeAll(async () => {
  told = (await command(['backfill', archive, '--work', work, '--jobs', '1'])).stdout;
});
const asked = (...args) => command([...args, '--work', work]);
const rowsOf = async (sql, at = work) =>
  (await query({ work: at, sql })).map((each) => Object.values(each).join(' ').trim());

test('explain tells a flight’s story across the dumps, and diff compares two dates', async () => {
  expect((await asked('explain', 'wf 008', '--date', '5.2.2026')).stdout).toBe(`WF8 on 2026-02-05, dump by dump
  2026-01-01  added      BOO 08:00 → LKN 08:25
  2026-01-02  retimed    BOO 08:10 → LKN 08:35, was 08:00 → 08:25
  2026-01-05  cancelled  BOO 08:10 → LKN 08:35

As last known
  2026-01-05  cancelled  BOO 08:10 → LKN 08:35

Note: No dump has BGO's data for 2026-02-05.
`);
  expect((await asked('explain', 'WF8')).stdout).toMatch(/cancelled +1 day +2026-02-05.*2026-01-02 +retimed/s);
  expect((await asked('explain', 'WF9')).stderr).toContain('Did you mean WF8');
  expect((await asked('diff', '2026-01-01', '2026-01-04', '--json')).json().counts).toMatchObject({
    retimed: 1,
    removed: 0,
  });
  expect(await diff({ work, old: '2026-01-02', new: work })).toMatchObject({ counts: { removed: 1 } });
});

test('an export says what no dump covered, and refuses what it cannot know', async () => {
  const exporting = (...args) => asked('export', '--format', 'gtfs', '--out', join(folderOf(), 'a.zip'), ...args);
  expect((await exporting('--dates', '2026-02-11..2026-02-14')).stdout).toMatch(
    /2 dated.*after the dump 2026-01-05.\nNo dump covers 2026-02-12 after 07:00, 2026-02-13..2026-02-14.\nNo dump has BGO's data for 2026-02-11..2026-02-12/s,
  );
  expect((await exporting('--as-of', '2025-12-31')).stderr).toContain('the first dump is dated 2026-01-01');
  expect((await exporting('--dates', '2027-01-01')).stderr).toContain('No flight is known on those dates');
  expect((await exporting('--airports', airportsFile('OSL', 'BOO', 'LKN'))).stderr).toContain(
    'flights of BGO, which the airports',
  );
  expect(
    (await command(['export', '--format', 'gtfs', '--out', 'a.zip', '--as-of', '2026-01-01', '--work', folderOf()]))
      .stderr,
  ).toContain('has no history');
});

test('a past timetable has the airports that its dump had, though their file is gone', async () => {
  const [airports, past, out] = [airportsFile('BOO', 'LKN'), folderOf(), join(folderOf(), 'a.geojson')];
  writeFileSync(airports, readFileSync(airports, 'utf8').replaceAll('Bodø', 'Bådåddjo'));
  await command(['backfill', folderOf({ '2026-01-10.xml': ONE_FLIGHT }), '--work', past, '--airports', airports]);
  rmSync(airports);
  await command(['export', '--work', past, '--format', 'geojson', '--out', out]);
  expect(readFileSync(out, 'utf8')).toContain('Bådåddjo');
});

test('the terminal has each note once, and the tables have every dump', async () => {
  expect(told.match(/ZZ flies|BGO's data/g)).toEqual(['ZZ flies', "BGO's data"]);
  expect(await rowsOf('select date, verdict from backfill.days order by all')).toEqual(
    ['valid', 'valid', 'unreadable', 'absent', 'valid'].map((verdict, at) => `2026-01-0${at + 1} ${verdict}`),
  );
  expect(
    await rowsOf("select dump, legs from backfill.dumps where error is not null or date = '2026-01-05' order by all"),
  ).toEqual(['2026-01-03 <b>', '2026-01-05 12']);
  expect(await rowsOf("select dump from backfill.notes where subject = 'ZZ' order by all")).toEqual([
    '2026-01-02',
    '2026-01-05',
  ]);
  expect(await rowsOf('select dump, code, count(*) from backfill.findings group by all order by all')).toEqual(
    await rowsOf('select dump, code, count from backfill.rules order by all'),
  );
  expect(await rowsOf('select reason, sum(rows) from backfill.dropped group by all order by all')).toEqual([
    'cancelled 1',
    'unlisted_airline 2',
  ]);
});

test('a renamed dump takes its delivery and its history along', async () => {
  const [renamed, copy] = [copyOf(archive), copyOf(work)];
  renameSync(join(renamed, '2026-01-02.xml'), join(renamed, 'second.xml'));
  writeFileSync(join(renamed, 'same.xml'), readFileSync(join(renamed, '2026-01-05.xml')));
  expect((await backfill({ archive: renamed, work: copy, jobs: 1 })).strays).toEqual([]);
  expect(existsSync(join(copy, 'deliveries/2026-01-02'))).toBe(false);
  expect(
    await rowsOf("select dump, change from history.changes where flight = 'WF8' order by dump_time", copy),
  ).toEqual(['2026-01-01 added', 'second retimed', '2026-01-05 cancelled']);
  expect(await rowsOf('select count(*) from history.dumps', copy)).toEqual(['3']);
});

test('the runs of an ordinary workspace are tables too', async () => {
  const { work: ordinary } = await builtFrom(dumpOn(1), { to: 'write' });
  expect(await rowsOf('select outcome, legs, dated_journeys, stages[-1] from ledger.runs', ordinary)).toEqual([
    'succeeded 12 12 write',
  ]);
  expect(await rowsOf('select subject from ledger.notes', ordinary)).toEqual(['BGO']);
});

testWith('browser')('the overview fits a phone, keeps names as text, and leads to each report', () =>
  inBrowser(async (page) => {
    await page.goto(pathToFileURL(join(work, 'overview.html')).href);
    expect(await page.innerText('header')).toContain(
      '3 valid, 1 unreadable, from 2026-01-01 to 2026-01-05. 1 day without a dump.',
    );
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
    await page.click('[title^="2026-01-03: unreadable"]');
    expect(await page.innerText(':target')).toContain('2026-01-03 <b>');
    await page.click('[title="2026-01-02: lacks an airport. It lacks the data of Bergen."]');
    await page.click(':target a');
    expect(await page.innerText('header')).toContain('2026-01-02.xml');
  }, PHONE),
);

testWith('material')('a withdrawal is seen when only the destination’s file is absent', async () => {
  const faulty = folderOf();
  await backfill({ archive: material('faults/history/withdrawn-to-missing-airport/archive'), work: faulty });
  expect(await rowsOf("select flight, date from history.latest where status = 'withdrawn'", faulty)).toEqual([
    'DY341 2024-11-20',
  ]);
});
