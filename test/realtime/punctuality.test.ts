// @module-tag slow
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, test } from 'vitest';
import { remarks } from '../../realtime/punctuality/figures.js';
import { sampleDay } from '../../realtime/sample.js';
import { inBrowser, PHONE } from '../support/browser.js';
import { command } from '../support/cli.js';
import { TWO_LEGS } from '../support/feeds.js';
import { folderOf } from '../support/files.js';
import { FEED } from '../support/gtfs.js';
import { testWith } from '../support/needs.js';
import { builtFrom } from '../support/pipeline.js';
import { gtfsRealtime, seconds, streamsAfter } from '../support/realtime.js';
import { planned } from '../support/stories.js';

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
  };
}

test('a generated day with delays, cancellations and an outage gives exactly its known figures', async () => {
  const found = (await punctuality('--json')).json();
  const known = figuresOf(fates);
  const { predicted, noData } = found.all;
  expect(Math.min(known.cancelled, predicted, noData, known.measured - known.within15)).toBeGreaterThan(0);
  expect(predicted + noData).toBe(known.planned - known.measured - known.cancelled);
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
  const { planned, noData } = (await punctuality('--json')).json().all;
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

testWith('browser')(
  'the page has charts, says that it is synthetic, gives no share of too few and fits a phone',
  async () => {
    const out = join(folderOf(), 'punctuality.html');
    await punctuality('--out', out);
    await inBrowser(async (page) => {
      await page.setContent(readFileSync(out, 'utf8'));
      expect(await page.locator('header').innerText()).toContain('synthetic');
      expect(await page.locator('nav a').allInnerTexts()).toEqual(['By airline', 'By airport', 'By line', 'By day']);
      expect(await page.locator('h1').innerText()).toBe('Too few to tell: 12 departures measured');
      expect(await page.locator('main').innerText()).not.toContain('%');
      expect(await page.locator('svg').count()).toBeGreaterThan(0);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(PHONE.width);
    }, PHONE);
  },
);

/**
 * Synthetic lines that leave A each minute from 12:00, and how many of those trips are said to be on time and late.
 * Each has four more: one without a time, one that is overdue and one to come with predictions, and one at night.
 */
const LINES = { good: [18, 2], few: [0, 3], bad: [10, 10] };

async function watchedBuses() {
  const trips = [];
  const updates = [];
  for (const [line, [onTime, late]] of Object.entries(LINES)) {
    for (let minute = 0; minute < onTime + late; minute++) {
      const start = `12:${String(minute).padStart(2, '0')}`;
      trips.push([line, start]);
      const time = seconds(`2026-01-12T${start}`) + (minute < onTime ? 0 : 1200);
      updates.push([`${line}${start}`, { stopId: 'A', departure: { time } }]);
    }
    trips.push([line, '12:30'], [line, '12:55'], [line, '13:30'], [line, '23:00']);
    for (const start of ['12:55', '13:30'])
      updates.push([`${line}${start}`, { stopId: 'A', departure: { delay: 600 } }]);
  }
  updates.push(
    ['bad12:30', { stopId: 'C', stopSequence: 1, arrival: {} }],
    ['ghost', { stopId: 'A', departure: { delay: 0 } }],
  );
  const entities = updates.map(([tripId, stop]) => ({
    tripUpdate: { trip: { tripId, routeId: tripId === 'ghost' ? 'few' : undefined }, stopTimeUpdate: [stop] },
  }));
  const lines = (rows) => rows.map((row) => `${row}\n`).join('');
  const work = await planned({
    ...FEED,
    'agency.txt': FEED['agency.txt'].replace('Europe/Oslo', 'Europe/London'),
    'routes.txt': lines(['route_id,route_short_name,route_type', ...Object.keys(LINES).map((id) => `${id},${id},3`)]),
    'trips.txt': lines([
      'route_id,service_id,trip_id',
      ...trips.map(([line, start]) => `${line},week,${line}${start}`),
    ]),
    'stop_times.txt': lines([
      'trip_id,arrival_time,departure_time,stop_id,stop_sequence',
      ...trips.flatMap(([line, start]) => [
        `${line}${start},${start}:00,${start}:00,A,1`,
        `${line}${start},23:30:00,23:30:00,C,2`,
      ]),
    ]),
  });
  const saved = { '1.pb': gtfsRealtime('2026-01-12T11:55', []), '2.pb': gtfsRealtime('2026-01-12T13:00', entities) };
  return { work, log: (await streamsAfter(work, saved)).result };
}

test('only what was due while watching counts, predictions stand apart, and the flawed rows are those of watch', async () => {
  const { work, log } = await watchedBuses();
  const found = async (...args) => (await command(['punctuality', '--work', work, '--json', ...args])).json();
  expect(log).toMatchObject({ unmatched: 2, contradictory: 1 });
  expect(await found()).toMatchObject({
    all: { planned: 49, measured: 43, predicted: 3, noData: 3, upcoming: 3 },
    watched: { from: '2026-01-12 11:55', to: '2026-01-12 13:00', timeZone: 'Europe/London', answers: 2 },
    unwatched: 3,
    unmatched: 2,
    contradictory: 1,
  });
  expect(await found('--line', 'few')).toMatchObject({ unwatched: 1, unmatched: 2, contradictory: 0 });
  expect(await found('--line', 'bad')).toMatchObject({ unmatched: 0, contradictory: 1 });
  expect(await found('--stop', 'A')).toMatchObject({ unmatched: 1, contradictory: 0 });
});

test('a cancellation counts only if it came due while a source answered', async () => {
  const starts = ['11:00', '12:00', '13:00'];
  const work = await planned({
    ...FEED,
    'agency.txt': FEED['agency.txt'].replace('Europe/Oslo', 'Europe/London'),
    'trips.txt': `route_id,service_id,trip_id\n${starts.map((start) => `1,week,${start}\n`).join('')}`,
    'stop_times.txt': `trip_id,arrival_time,departure_time,stop_id,stop_sequence\n${starts
      .map((start) => `${start},${start}:00,${start}:00,A,1\n${start},14:00:00,14:00:00,C,2\n`)
      .join('')}`,
  });
  const cancelled = starts.map((tripId) => ({ tripUpdate: { trip: { tripId, scheduleRelationship: 3 } } }));
  const foundAt = async (time) => {
    await streamsAfter(work, { [`${time.replace(':', '')}.pb`]: gtfsRealtime(`2026-01-12T${time}`, cancelled) });
    return (await command(['punctuality', '--work', work, '--json'])).json();
  };
  expect(await foundAt('11:58')).toMatchObject({ all: { planned: 0, cancelled: 0, upcoming: 0 }, unwatched: 3 });
  expect(await foundAt('12:01')).toMatchObject({ all: { planned: 1, cancelled: 1, noData: 0 }, unwatched: 2 });
});

test('a gap just after local midnight is named for its local day', async () => {
  const work = await planned(FEED);
  const times = ['23:01', '23:02', '23:03', '23:04', '23:50'];
  const saved = times.map((time, index) => [`${index}.pb`, gtfsRealtime(`2026-01-12T${time}`, [])]);
  await streamsAfter(work, Object.fromEntries(saved));
  const found = await command(['punctuality', '--work', work, '--json', '--dates', '2026-01-13']);
  expect(found.json().gaps).toMatchObject([{ minutes: 46, from: '2026-01-12T23:04:00Z' }]);
  expect(remarks(found.json())).toContain(
    'No poll was answered for 46 min, from 2026-01-13 00:04 to 2026-01-13 00:50.',
  );
});

testWith('browser')('a phone shows the share that ranks the rows, and how many were not measured', async () => {
  const { work } = await watchedBuses();
  const { stdout } = await command(['punctuality', '--work', work, '--format', 'html']);
  await inBrowser(async (page) => {
    await page.setContent(stdout);
    const rows = await page.locator('#by-line tr').allInnerTexts();
    expect(rows.map((row) => row.replace(/\s+/g, ' ').trim())).toEqual([
      'Late or cancelled Measured Cancelled Not measured',
      'bad (bad) 50.0% 20 0 2',
      'good (good) 10.0% 20 0 2',
      'few (few) 3 of 3 3 0 2',
    ]);
    const isCutOff = (box) => box.scrollWidth > box.clientWidth;
    expect(await page.locator('#by-line .scroll').evaluate(isCutOff)).toBe(false);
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
