// @module-tag slow
import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { readRealTime } from '../../formats/live/read.js';
import { command, startRutefly } from '../support/cli.js';
import { scheduled, TWO_LEGS } from '../support/feeds.js';
import { fileOf } from '../support/files.js';
import { FEED } from '../support/gtfs.js';
import { IS_THOROUGH } from '../support/needs.js';
import { airportsFile } from '../support/network.js';
import { builtFrom } from '../support/pipeline.js';
import { gtfsRealtime, observed, replayInto, seconds, statusAt } from '../support/realtime.js';
import { FAULTS, fakeAvinor, loopback } from '../support/servers.js';

const LOG = 'select number, subject, digest, epoch(observed_at) from observations.log order by number';
const planned = async (input) => (await builtFrom(input, { to: 'write' })).work;

const MORNING = {
  'z-first.xml': statusAt('2026-01-12T06:00', 'BOO', '1 WF810 D 2026-01-12T07:00 SVJ LKN'),
  'y-same.xml': statusAt('2026-01-12T06:03', 'BOO', '1 WF810 D 2026-01-12T07:00 SVJ LKN'),
  'x-late.xml': statusAt('2026-01-12T06:30', 'BOO', '1 WF810 D 2026-01-12T07:00 SVJ LKN !E@2026-01-12T07:20'),
  'w-gone.xml': statusAt('2026-01-12T07:24', 'BOO', '1 WF810 D 2026-01-12T07:00 SVJ LKN !D@2026-01-12T07:22'),
  'v-there.xml': statusAt('2026-01-12T08:48', 'SVJ', '2 WF810 A 2026-01-12T08:45 BOO LKN !A@2026-01-12T08:44'),
};

test('a replay goes by time, keeps only changes, and gives the same log in any chunks and when repeated', async () => {
  const [whole, chunked] = [await planned(TWO_LEGS), await planned(TWO_LEGS)];
  expect(await replayInto(whole, MORNING)).toMatchObject({ responses: 5, changes: 4 });
  await replayInto(chunked, Object.fromEntries(Object.entries(MORNING).slice(0, 3)), { chunk: 1 });
  expect(await replayInto(chunked, MORNING, { chunk: 1 })).toMatchObject({ responses: 2, skipped: 3 });
  expect(await observed(chunked, LOG)).toEqual(await observed(whole, LOG));
  expect(
    await observed(
      chunked,
      'select stop_code, kind, epoch(actual_at - planned_at) / 60 from observations.events order by planned_at',
    ),
  ).toEqual(['BOO departure 22', 'LKN arrival', 'LKN departure', 'SVJ arrival -1']);
});

test('calls are matched over midnight and on a round trip, and a stranger is followed on its own', async () => {
  const work = await planned(
    scheduled(
      ['12', '13'].flatMap((day) => [
        `WF1 2026-01-${day} BOO 22:00 LKN 22:25`,
        `WF1 2026-01-${day} LKN 22:45 BOO 23:10`,
      ]),
    ),
  );
  await replayInto(work, {
    'a.xml': statusAt(
      '2026-01-13T00:30',
      'BOO',
      '1 WF1 D 2026-01-12T22:00 BOO LKN !D@2026-01-12T23:30',
      '2 WF1 A 2026-01-12T23:10 BOO LKN !A@2026-01-13T00:25',
      '3 WF1 D 2026-01-13T22:00 BOO LKN',
      '4 XX9 D 2026-01-13T22:00 OSL',
    ),
  });
  expect(
    await observed(
      work,
      'select flight, kind, date::varchar, position, is_matched from observations.matched order by number',
    ),
  ).toEqual([
    'WF1 departure 2026-01-12 1 true',
    'WF1 arrival 2026-01-12 3 true',
    'WF1 departure 2026-01-13 1 true',
    'XX9 departure 2026-01-13 1 true',
  ]);
});

test('GTFS-realtime finds yesterday’s trip after midnight; 0,0 is no position; a bad entity is counted and passed', async () => {
  const work = await planned(FEED);
  const at = '2026-01-12T23:03';
  const vehicle = (id, latitude, longitude) => ({
    vehicle: { vehicle: { id }, trip: { tripId: 'out' }, position: { latitude, longitude } },
  });
  const update = (time) => ({
    tripUpdate: { trip: { tripId: 'out' }, stopTimeUpdate: [{ stopId: 'C', arrival: { time } }] },
  });
  const result = await replayInto(work, {
    'a.pb': gtfsRealtime(at, [
      vehicle('lost', 0, 0),
      vehicle('nowhere', 600, 10),
      update(seconds(at) * 1000),
      vehicle('found', 60, 10),
      update(seconds('2026-01-12T23:09')),
    ]),
    'b.pb': 'Bad gateway',
  });
  expect(result).toMatchObject({ bad: 2, errors: [expect.stringContaining('b.pb')] });
  expect(
    await observed(
      work,
      "select vehicle, latitude, date::varchar from observations.matched where kind = 'position' order by vehicle",
    ),
  ).toEqual(['found 60 2026-01-12', 'lost 2026-01-12']);
  expect(
    await observed(
      work,
      'select date::varchar, stop_name, epoch(expected_at - planned_at) from observations.events where expected_at is not null',
    ),
  ).toEqual(['2026-01-12 Sjøen 240']);
});

test.each([
  ['', /empty/],
  ['<!DOCTYPE html><html><body>Maintenance</body></html>', /./],
  [MORNING['x-late.xml'].slice(0, -9), /./],
])('a response that is empty, foreign or cut short is not taken for an answer', (text, cause) =>
  expect(readRealTime(Buffer.from(text))).rejects.toThrow(cause),
);

const minute = (instant) => new Date(instant).toISOString().slice(0, 16);
const QUICK = ['--set', 'retry.times=0', '--set', 'fetch.interval=0ms'];
const watching = (work, avinor, ...more) => [
  ...['watch', '--work', work, '--json', '--set', `watch.avinorUrl=${avinor.url}`],
  ...['--airports', airportsFile('BOO', 'LKN', 'SVJ')],
  ...QUICK,
  ...more,
];

test('watch names an unknown column of the airports table', async () => {
  const airports = fileOf(
    'iata,short_name,name,kind,hub_rank,latitude,longitude,owner\nBOO,Bodø,Bodø,airport,1,67.2,14.3,Avinor',
    'airports.csv',
  );
  const avinor = await fakeAvinor((airport) => statusAt(minute(Date.now()), airport, []));
  const args = ['watch', '--once', '--work', await planned(TWO_LEGS), '--airports', airports, ...QUICK];
  expect(await command([...args, '--set', `watch.avinorUrl=${avinor.url}`])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`${airports}:1: the column "owner" is unknown, and not read.`),
  });
});

test('polls go on from lastUpdate, a failing airport is asked for all again, and a stuck poll is known', async () => {
  const work = await planned(TWO_LEGS);
  const time = minute(Date.now());
  const avinor = await fakeAvinor((airport) =>
    statusAt(time, airport, airport === 'BOO' ? [`1 WF810 D ${time} LKN`] : []),
  );
  avinor.faults.LKN = FAULTS.html;
  const first = await command(watching(work, avinor, '--once'));
  expect(first.json()).toMatchObject({ outcome: 'partial', changes: 1, errors: [expect.stringContaining('LKN')] });

  avinor.faults.LKN = FAULTS.silence;
  avinor.requests.length = 0;
  const stuck = startRutefly(watching(work, avinor));
  await vi.waitFor(() => expect(avinor.requests.map(({ airport }) => airport)).toContain('LKN'), 20_000);
  stuck.child.kill('SIGKILL');
  await stuck.done;

  avinor.faults = {};
  avinor.requests.length = 0;
  expect((await command(watching(work, avinor, '--once'))).json()).toMatchObject({ outcome: 'ok', changes: 0 });
  const since = (code) =>
    new URLSearchParams(avinor.requests.find(({ airport }) => airport === code).search).get('lastUpdate');
  expect([since('BOO'), since('LKN')]).toEqual([`${time}:00Z`, null]);
  expect(await observed(work, 'select outcome from observations.polls order by polled_at')).toEqual([
    'partial',
    'abandoned',
    'ok',
  ]);
});

test('bad responses do not end a watch, its log is readable meanwhile, and kills lose and double nothing', async () => {
  const work = await planned(FEED);
  // Each answer has every vehicle so far, as a feed of the whole state does.
  let [asked, vehicles] = [0, 0];
  const url = await loopback((_, response) => {
    if (++asked % 4 === 0) return [FAULTS.html, FAULTS[500], FAULTS.empty][asked % 3](response);
    vehicles += 1;
    const all = Array.from({ length: vehicles }, (_, id) => ({
      vehicle: { vehicle: { id: `${id}` }, position: { latitude: 60, longitude: 10 } },
    }));
    response.end(gtfsRealtime(new Date().toISOString().slice(0, 19), all));
  });
  const args = ['watch', '--work', work, '--url', url, '--set', 'watch.interval=100ms', ...QUICK];
  for (const wait of IS_THOROUGH ? [0, 7, 19, 43] : [0, 19]) {
    const { child, done } = startRutefly(args);
    const goal = asked + 6;
    await vi.waitFor(() => expect(asked).toBeGreaterThan(goal), { timeout: 30_000, interval: 5 });
    if (wait === 0) expect((await observed(work, LOG)).length).toBeGreaterThan(1);
    await once(AbortSignal.timeout(wait), 'abort');
    child.kill('SIGKILL');
    expect((await done).status).toBeNull();
  }
  asked = 0;
  expect((await command([...args, '--once'])).status).toBe(0);
  expect(
    await observed(work, 'select count(*) as a, count(distinct vehicle) as b, max(number) as c from observations.log'),
  ).toEqual([`${vehicles} ${vehicles} ${vehicles}`]);
});
