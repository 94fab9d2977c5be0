// @module-tag slow
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, test } from 'vitest';
import { sampleDay } from '../../realtime/sample.js';
import { inBrowser, PHONE } from '../support/browser.js';
import { command } from '../support/cli.js';
import { TWO_LEGS } from '../support/feeds.js';
import { folderOf } from '../support/files.js';
import { testWith } from '../support/needs.js';
import { builtFrom } from '../support/pipeline.js';

const work = folderOf();
// KLM's go abroad, and are in no timetable.
const fates = sampleDay().fates.filter(({ leg }) => leg.airline !== 'KL');
const punctuality = (...args) => command(['punctuality', '--work', work, ...args]);

beforeAll(async () => {
  expect((await command(['watch', '--sample', '--work', work])).status).toBe(0);
});

function quantile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  const place = share * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return sorted.length === 0 ? null : expect.closeTo(below + (above - below) * (place % 1), 5);
}

function figuresOf(fates) {
  const flown = fates.filter(({ isCancelled }) => !isCancelled);
  const delays = flown.filter(({ isReported }) => isReported).map(({ delayMinutes }) => delayMinutes);
  return {
    planned: fates.length,
    measured: delays.length,
    within15: delays.filter((delay) => delay <= 15).length,
    medianMinutes: quantile(delays, 0.5),
    p90Minutes: quantile(delays, 0.9),
    cancelled: fates.length - flown.length,
    noData: flown.length - delays.length,
  };
}

test('a generated day with delays, cancellations and an outage gives exactly its known figures', async () => {
  const found = (await punctuality('--json')).json();
  const known = figuresOf(fates);
  expect(Math.min(known.cancelled, known.noData, known.measured - known.within15)).toBeGreaterThan(0);
  expect(found.all).toMatchObject(known);
  expect(found.day).toMatchObject([known]);
  for (const [grouping, keyOf] of [
    ['airline', ({ leg }) => leg.airline],
    ['airport', ({ leg }) => leg.origin],
  ]) {
    const keys = [...new Set(fates.map(keyOf))].sort();
    expect(found[grouping]).toMatchObject(
      keys.map((key) => ({
        id: expect.stringContaining(key),
        ...figuresOf(fates.filter((fate) => keyOf(fate) === key)),
      })),
    );
  }
  expect(found.gaps).toMatchObject([{ minutes: 123 }]);
});

test('the table and the CSV have the same figures', async () => {
  const { planned, noData } = figuresOf(fates);
  const rows = parse((await punctuality('--format', 'csv', '--by', 'line')).stdout, { columns: true, bom: true });
  expect(rows[0]).toMatchObject({ by: 'all', planned: `${planned}`, noData: `${noData}` });
  expect(rows.slice(1).reduce((total, row) => total + Number(row.planned), 0)).toBe(planned);
  expect((await punctuality()).stdout).toMatch(new RegExp(`^ +${planned} .* ${noData}$`, 'm'));
});

test('it takes filters, a flight, a threshold and several groupings', async () => {
  const found = async (...args) => (await punctuality('--json', ...args)).json();
  const from = (code) => fates.filter(({ leg }) => leg.airline === 'WF' && leg.origin === code);
  const near = await found('--operator', 'wf', '--stop', 'Bodø lufthavn', '--by', 'day,operator', '--by', 'stop+line');
  expect(near.all).toMatchObject(figuresOf(from('BOO')));
  expect(Object.keys(near)).toEqual(expect.arrayContaining(['day', 'airline', 'airport+line']));
  expect([near.line, near.filters]).toEqual([undefined, ['operator wf', 'stop Bodø lufthavn']]);
  const [{ leg }] = from('BOO');
  expect((await found('--flight', `wf ${leg.number}`)).all).toMatchObject(
    figuresOf(fates.filter((fate) => fate.leg.number === leg.number)),
  );
  const within = fates.filter((fate) => fate.isReported && !fate.isCancelled && fate.delayMinutes <= 2).length;
  expect(await found('--threshold', '2')).toMatchObject({ thresholdMinutes: 2, all: { within } });
  expect((await found()).abroad).toBeGreaterThan(0);
  expect((await found('--abroad', '--operator', 'KL')).all.planned).toBe((await found()).abroad);
  for (const wrong of [
    ['--by', 'month'],
    ['--threshold', 'soon'],
    ['--flight', 'XX1'],
    ['--stop', 'nowhere'],
    ['--operator', 'KL'],
  ])
    expect((await punctuality(...wrong)).status).toBe(2);
});

testWith('browser')('the page has charts, says that it is synthetic and fits a phone', async () => {
  const out = join(folderOf(), 'punctuality.html');
  await punctuality('--out', out);
  await inBrowser(async (page) => {
    await page.setContent(readFileSync(out, 'utf8'));
    expect(await page.locator('header').innerText()).toContain('synthetic');
    expect(await page.locator('nav a').allInnerTexts()).toEqual(['By airline', 'By airport', 'By line', 'By day']);
    const rows = (await page.locator('#by-airport tbody tr').allInnerTexts()).map((row) =>
      row.split('\t').slice(1).map(Number.parseFloat),
    );
    const bad = rows.map(([measured, share, cancelled]) =>
      measured + cancelled === 0 ? -1 : 1 - Math.round((measured * (share || 0)) / 100) / (measured + cancelled),
    );
    expect(bad).toEqual(bad.toSorted((a, b) => b - a));
    expect(await page.locator('svg').count()).toBeGreaterThan(0);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(PHONE.width);
  }, PHONE);
});

test('the sample never replaces a real timetable, and nothing recorded is said plainly', async () => {
  const real = (await builtFrom(TWO_LEGS)).work;
  for (const [args, words] of [
    [['watch', '--sample'], 'real timetable'],
    [['punctuality'], 'Nothing has been recorded'],
  ])
    expect(await command([...args, '--work', real])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(words),
    });
});
