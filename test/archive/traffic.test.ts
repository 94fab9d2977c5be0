// @module-tag slow
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { backfill, query } from '../../index.js';
import { inBrowser, PHONE } from '../support/browser.js';
import { command } from '../support/cli.js';
import { daily, row, scheduled, status } from '../support/feeds.js';
import { copyOf, folderOf, unzip } from '../support/files.js';
import { material, testWith } from '../support/needs.js';

const rowsOf = async (work, sql) => (await query({ work, sql })).map((each) => Object.values(each).join(' '));
const textOf = (work) => readFileSync(join(work, 'overview.html'), 'utf8').replace(/<style>.*<\/style>|<[^>]*>/gs, '');

/** An airline's return trips between Oslo and Bergen on one date. */
const trips = (airline, date, count, more) =>
  Array.from({ length: count }, (_, trip) => [
    row(`${airline}${100 + trip} ${date} OSL 1${trip}:00 BGO 1${trip}:55`, more),
    row(`${airline}${200 + trip} ${date} BGO 1${trip}:00 OSL 1${trip}:55`, more),
  ]).flat();
const SEATED = { 'aircraft.type': '73H', 'aircraft.configuration': 'Y186VVY186' };
const dumpOf = (date, days, legsOn) => scheduled(daily(days, legsOn, date)).replace('2026-01-10', date);
/** WF1 stops for 30 minutes. */
const widerøe = (date) => [`WF1 ${date} BOO 07:00 LKN 07:25`, `WF1 ${date} LKN 07:55 BOO 08:20`];

describe('an airline vanishes from the last dump', () => {
  const usual = (date) => [...trips('SK', date, 5), ...widerøe(date)];
  const archive = folderOf({
    '2026-02-01.xml': dumpOf('2026-02-01', 6, (date) => [...usual(date), ...trips('DY', date, 4, SEATED)]),
    '2026-02-02.xml': dumpOf('2026-02-02', 6, usual),
  });
  const work = folderOf();
  beforeAll(() => backfill({ archive, work, jobs: 1 }));
  const asked = (...args) => command([...args, '--work', work]);
  const DOUBT = '40 legs are in doubt since the dump 2026-02-02 (DY 40).';

  test('status and graph know the workspace for a backfill', async () => {
    expect((await asked('status')).stdout).toMatch(
      /^\S+ is the workspace of a backfill, with 2 dumps built and 0 failed/,
    );
    expect((await asked('graph')).stdout).toContain(`rutefly sql 'show all tables' --work ${work}`);
    expect((await asked('sql', 'show all tables')).stdout).toMatch(/backfill +traffic/);
  });

  test('its legs are in doubt in every answer, and diff counts them as the two deliveries do', async () => {
    expect(
      await rowsOf(work, "select dump, count(*) from history.latest where status = 'in_doubt' group by all"),
    ).toEqual(['2026-02-02 40']);
    const dates = await asked('diff', '2026-02-01', '2026-02-02');
    expect([dates.status, dates.stdout]).toEqual([1, expect.stringContaining(DOUBT)]);
    const zips = ['01', '02'].map((day) => join(work, `deliveries/2026-02-${day}/netex.zip`));
    const { counts } = (await command(['diff', ...zips, '--json'])).json();
    expect(counts.removed).toBe(40);
    expect((await asked('diff', '2026-02-01', '2026-02-02', '--json')).json().counts).toEqual(counts);
    expect((await asked('diff', '2026-02-01', '2026-02-02', '--operator', 'SK')).status).toBe(0);

    const explained = (await asked('explain', 'DY100', '--date', '2026-02-04')).stdout;
    expect(explained).toMatch(/2026-02-02 +doubted.*As last known\n +2026-02-02 +in doubt.*8 legs are in doubt/s);
    expect((await asked('export', '--format', 'gtfs', '--out', join(folderOf(), 'a.zip'))).stdout).toContain(DOUBT);
    expect(textOf(work)).toMatch(/Doubted: 1 dump, with 40 legs still in doubt.*Norwegian DY 40 legs in doubt/s);
    expect(await rowsOf(work, 'select count(*) from backfill.traffic where is_complete')).toEqual(['0']);
  });

  test('two backfills are compared dump by dump', async () => {
    const other = copyOf(work);
    expect(await command(['diff', work, other])).toMatchObject({ status: 0, stdout: 'No difference in 2 dumps.\n' });
    await backfill({
      archive,
      work: other,
      jobs: 1,
      redo: true,
      since: '2026-02-02',
      settings: { maxLayover: '20min' },
    });
    const { status, json } = await command(['diff', work, other, '--json']);
    const { dumps, counts } = json();
    expect([status, dumps.map(({ dump, isSame }) => `${dump} ${isSame}`)]).toEqual([
      1,
      ['2026-02-01 true', '2026-02-02 false'],
    ]);
    const zips = [work, other].map((each) => join(each, 'deliveries/2026-02-02/netex.zip'));
    expect([counts, dumps[1].counts]).toEqual(
      Array(2).fill((await command(['diff', ...zips, '--json'])).json().counts),
    );
    expect((await command(['diff', work, other])).stdout).toMatch(
      /^1 of 2 dumps differs.*differ most.*\n +2026-02-02 +6/s,
    );
    expect((await command(['diff', work, other, '--operator', 'SK'])).status).toBe(0);
    expect((await command(['diff', work, other, '--operator', 'XX'])).status).toBe(2);

    // Norwegian is in only one of the dumps, which must not hide how Widerøe differs in the other.
    await backfill({ archive, work: other, jobs: 1, redo: true });
    const both = await command(['diff', work, other, '--operator', 'WF', '--operator', 'DY', '--json']);
    expect(both.json().dumps.map(({ isSame }) => isSame)).toEqual([false, false]);

    rmSync(join(other, 'deliveries/2026-02-02'), { recursive: true });
    expect(await command(['diff', work, other])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(`Not compared, since ${other} does not have it: 2026-02-02.`),
    });
  });
});

describe('two winters, of which the second lacks Bergen', () => {
  const rest = (date) => [...widerøe(date), `DY1 ${date} OSL 06:00 TRD 07:00`, `DY2 ${date} TRD 08:00 OSL 09:00`];
  const fromOslo = (legs) => legs.filter((leg) => !leg.includes('<departure.station>BGO'));
  const archive = folderOf({
    '2025-01-30.xml': dumpOf('2025-01-30', 32, (date) => [...rest(date), ...trips('DY', date, 8, SEATED)]),
    '2026-01-29.xml': dumpOf('2026-01-29', 32, (date) => [...rest(date), ...fromOslo(trips('DY', date, 7, SEATED))]),
  });
  const work = folderOf();
  beforeAll(() => backfill({ archive, work, jobs: 1 }));

  test('traffic has departures, known seats and distance, and only whole days with all airports are complete', async () => {
    const sql = "from backfill.traffic where date = '2025-02-03' and airline = 'DY' and origin = 'OSL' order by all";
    expect(await query({ work, sql })).toMatchObject([
      {
        destination: 'BGO',
        departures: 8,
        seats: 1488,
        departures_with_seats: 8,
        distance_km: expect.closeTo(325, -1),
      },
      { destination: 'TRD', departures: 1, seats: null, departures_with_seats: 0, is_complete: true },
    ]);
    expect(await rowsOf(work, 'select min(date), max(date) from backfill.traffic where is_complete')).toEqual([
      '2025-01-31 2025-03-01',
    ]);
  });

  test('the queries in the docs keep complete and incomplete days apart', async () => {
    const text = readFileSync('docs/guides/statistics.md', 'utf8');
    const [byMonth, yearBefore] = [...text.matchAll(/```sql\n(.*?)```/gs)].map(([, sql]) => sql);
    const byYear = byMonth.replaceAll("'%Y-%m'", "'%Y'");
    const ofNorwegian = async (sql) => (await query({ work, sql })).filter(({ airline }) => airline === 'DY');
    expect((await ofNorwegian(byMonth)).slice(0, 3)).toMatchObject([
      { period: '2025-01', complete_days: 1, departures: 18 },
      { period: '2025-02', complete_days: 28, departures: 504, seats: 28 * 16 * 186 },
      { period: '2025-03', complete_days: 1, departures: 18 },
    ]);
    expect(await ofNorwegian(byYear)).toMatchObject([{ period: '2025', complete_days: 30, departures: 540 }]);
    expect(await ofNorwegian(yearBefore)).toEqual([]);

    const mended = copyOf(work);
    const whole = dumpOf('2026-01-29', 32, (date) => [...rest(date), ...trips('DY', date, 7, SEATED)]);
    await backfill({ archive: folderOf({ '2026-01-29.xml': whole }), work: mended, jobs: 1 });
    expect(await query({ work: mended, sql: yearBefore })).toContainEqual(
      expect.objectContaining({ month: '2026-02', airline: 'DY', days: 28, departures: 448, year_before: 504 }),
    );
  });

  test('the overview compares them like for like, and says what the second lacks', () => {
    const [, norwegian] = /Norwegian DY(.*)Widerøe WF/s.exec(textOf(work));
    expect(norwegian).toMatch(/2025-01-30 to 2025-03-02.*18 departures a day, over 30 complete days/s);
    expect(norwegian).toContain(
      'No day is complete, so there is no mean. Without flights from Bergen, on days that lack nothing else, departures are down 10% on the same weeks a year before.',
    );
    expect(textOf(work)).toContain('2026-01-29 lacks an airport It lacks the data of Bergen.');
    expect(textOf(work)).toMatch(/missing_airport warned on 1 dump\.\sExpected: No airport/);
  });

  testWith('browser')('on a phone its bars are wide, and the keyboard reaches their values', () =>
    inBrowser(async (page) => {
      await page.goto(pathToFileURL(join(work, 'overview.html')).href);
      expect(await page.getAttribute('header', 'class')).toBe('warning');
      expect((await page.locator('.chart rect').first().boundingBox()).width).toBeGreaterThan(4);
      await page.locator('.charts summary').first().press('Enter');
      expect(await page.innerText('.charts details')).toMatch(/2025-01-30\s+18\s+unknown\s+incomplete/);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
    }, PHONE),
  );
});

test('a day is not complete if the status feed lacks the file of an airport with a single flight', async () => {
  const rowsAt = (side, time, farEnd) =>
    daily(4, (date, day) => `${day + 1} WF800 ${side} ${date}T${time} ${farEnd}`, '2026-01-11');
  const archive = folderOf({
    '2026-01-10/BOO.xml': status('BOO', rowsAt('D', '07:00', 'LKN'), '9 WF900 D 2026-01-12T09:00 SVJ'),
    '2026-01-10/LKN.xml': status('LKN', rowsAt('A', '07:25', 'BOO')),
  });
  const work = folderOf();
  await backfill({ archive, work, jobs: 1 });
  const sql = "select is_complete, missing_airports from backfill.coverage where date = '2026-01-12'";
  expect(await rowsOf(work, sql)).toEqual(['false SVJ']);
});

const codesIn = (table) => new Set(readFileSync(`data/${table}.csv`, 'utf8').match(/^\w+(?=,)/gm));
const OSLO_MONTH = new Intl.DateTimeFormat('sv', { timeZone: 'Europe/Oslo', year: 'numeric', month: '2-digit' });

/** Departures and seats by airline and month, read from a dump's XML with nothing of rutefly's. */
function trafficIn(xml) {
  const [airports, airlines] = [codesIn('airports'), codesIn('airlines')];
  const legs = new Map();
  for (const [flight] of xml.matchAll(/<flight .*?<\/flight>/gs)) {
    const field = Object.fromEntries([...flight.matchAll(/<([\w.]+)>([^<]*)</g)].map(([, key, text]) => [key, text]));
    const ends = [field['departure.station'], field['arrival.station']];
    const airline = field['airline.designator'];
    if (!ends.every((code) => airports.has(code)) || ends[0] === ends[1] || !airlines.has(airline)) continue;
    if (field['service.type'] !== 'J') continue;
    const at = (time) => Date.parse(`${field['date.of.operation'].slice(0, 10)}T${time}`);
    const departs = at(field.std) + 86_400_000 * Number((field['variation.std'] ?? '0').replace('M', '-'));
    const minutes = ((at(field.sta) - at(field.std)) / 60_000 + 1440) % 1440;
    if (minutes === 0 || minutes > 720) continue;
    const classes = (field['aircraft.configuration'] ?? '').split('VV')[0].match(/\d+/g) ?? [];
    const key = [airline, field['flight.number'], field['operational.suffix'], ...ends, departs, minutes].join();
    const leg = legs.get(key) ?? { airline, departs, seats: classes.reduce((sum, seats) => sum + Number(seats), 0) };
    legs.set(key, { ...leg, isCancelled: leg.isCancelled || field.cancelled === 'C' });
  }
  const sums = {};
  for (const { airline, departs, seats } of [...legs.values()].filter(({ isCancelled }) => !isCancelled)) {
    const key = `${OSLO_MONTH.format(departs)} ${airline}`;
    sums[key] = [(sums[key]?.[0] ?? 0) + 1, (sums[key]?.[1] ?? 0) + seats];
  }
  return Object.entries(sums).map((entry) => entry.flat().join(' '));
}

testWith('material')('the traffic of both real dumps is that of their XML', async () => {
  const [archive, work] = [folderOf(), folderOf()];
  const [spring, winter] = ['scheduled-2017-02.zip', 'scheduled-2024-11'].map((name) => {
    cpSync(material(`data/avinor/${name}`), join(archive, name), { recursive: true });
    return join(archive, name);
  });
  await backfill({ archive, work });
  const texts = [
    Object.values(await unzip(spring)).join(''),
    readdirSync(winter)
      .map((name) => readFileSync(join(winter, name), 'latin1'))
      .join(''),
  ];
  const sql = "select strftime(date, '%Y-%m'), airline, sum(departures), sum(seats) from backfill.traffic group by all";
  expect((await rowsOf(work, sql)).sort()).toEqual(texts.flatMap(trafficIn).sort());
  expect(await rowsOf(work, 'select distinct year(date) from backfill.traffic where is_complete')).toEqual(['2017']);
  expect(textOf(work)).toMatch(/Norwegian DY.*?departures are down 14% on/s);
});
