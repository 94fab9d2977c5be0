// @module-tag slow
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fetchDump } from '../../stages/fetch/fetch.js';
import { command } from '../support/cli.js';
import { scheduled, status } from '../support/feeds.js';
import { fileOf, folderOf } from '../support/files.js';
import { movingAirports } from '../support/moves.js';
import { AIRPORTS, airportsFile, asStatus, day, flights } from '../support/network.js';
import { givenSettings } from '../support/pipeline.js';
import { FAULTS, fakeAvinor } from '../support/servers.js';

const latin1 = (airport) =>
  Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?><!-- Bodø -->\r\n${status(airport)}`, 'latin1');
const quick = (avinor) => ({
  airports: airportsFile(...AIRPORTS),
  'fetch.url': avinor.url,
  'fetch.interval': '0ms',
  'retry.delay': '1ms',
});
const fetchFrom = async (avinor, set, folder = folderOf()) =>
  fetchDump(folder, (await givenSettings({ ...quick(avinor), ...set })).settings);
const asFlags = (set) => Object.entries(set).flatMap(([key, value]) => ['--set', `${key}=${value}`]);

test('each listed airport is asked once, and its answer kept byte for byte in a dated folder', async () => {
  const avinor = await fakeAvinor(latin1);
  const { dump } = await fetchFrom(avinor);
  expect(basename(dump)).toMatch(/^\d{4}-\d\d-\d\dT\d{6}Z$/);
  expect(avinor.requests.map(({ search }) => search).sort()).toEqual(
    AIRPORTS.map((airport) => `?airport=${airport}&TimeFrom=36&TimeTo=144&serviceType=J`).sort(),
  );
  for (const airport of AIRPORTS) expect(readFileSync(join(dump, `${airport}.xml`))).toEqual(latin1(airport));
});

test('an airport that moves is asked once', async () => {
  const avinor = await fakeAvinor(latin1);
  await fetchFrom(avinor, { airports: movingAirports() });
  expect(avinor.requests.map(({ search }) => new URLSearchParams(search).get('airport')).sort()).toEqual([
    'BOO',
    'TRD',
  ]);
});

test('fetch names an unknown column of the airports table', async () => {
  const airports = fileOf(
    'iata,short_name,name,kind,hub_rank,latitude,longitude,owner\nOSL,Oslo,Oslo,airport,1,60.2,11.1,Avinor',
    'airports.csv',
  );
  const args = ['fetch', folderOf(), ...asFlags({ ...quick(await fakeAvinor(latin1)), airports })];
  const note = `${airports}:1: the column "owner" is unknown, and not read.`;
  expect(await command(args)).toMatchObject({ status: 0, stderr: expect.stringContaining(note) });
  expect((await command([...args, '--json'])).json().notes).toEqual([note]);
});

test('the scheduled feed is asked for departures between two dates', async () => {
  const avinor = await fakeAvinor(() => scheduled());
  await fetchFrom(avinor, { 'fetch.feed': 'scheduled', 'fetch.ahead': '120d' });
  expect(avinor.requests.map(({ search }) => search)).toContain(
    `?airport=OSL&PeriodFrom=${day(-2)}&PeriodTo=${day(120)}&direction=D`,
  );
});

test.each([
  ['stall', /no complete answer within/],
  ['silence', /no complete answer within/],
  ['reset', /connection failed/],
  ['short', /cut short/],
  ['empty', /empty/],
  ['html', /web page/],
  ['429', /HTTP 429/],
  ['500', /HTTP 500/],
])('after %s is retried in vain, the fetch names each airport that failed and leaves nothing', async (fault, cause) => {
  const avinor = await fakeAvinor(latin1);
  avinor.faults = { OSL: FAULTS[fault], SVG: FAULTS[fault] };
  const folder = folderOf();
  const failure = await fetchFrom(avinor, { 'fetch.timeout': '1s', 'retry.times': '1' }, folder).catch(
    (error) => error,
  );
  expect(failure).toMatchObject({ status: 3, message: expect.stringMatching(/2 of 4 airports.*OSL.*SVG/s) });
  expect(failure.message).toMatch(cause);
  expect(avinor.requests.filter(({ airport }) => airport === 'OSL')).toHaveLength(2);
  expect(readdirSync(folder)).toEqual([]);
});

test('the other feed, or another airport, is no answer; and a refusal is not retried', async () => {
  const avinor = await fakeAvinor((airport) => (airport === 'OSL' ? scheduled() : status('TRD')));
  avinor.faults.SVG = FAULTS[403];
  await expect(fetchFrom(avinor)).rejects.toThrow(
    /BGO: the answer is about TRD.*OSL: this is the scheduled feed.*SVG: .*403/s,
  );
  expect(avinor.requests.filter(({ airport }) => airport === 'SVG')).toHaveLength(1);
});

test('Retry-After holds back every request, and the fetch then succeeds', async () => {
  const avinor = await fakeAvinor(latin1);
  avinor.faults.OSL = (response) => {
    avinor.faults = {};
    response.writeHead(429, { 'retry-after': '1' }).end();
  };
  expect((await fetchFrom(avinor, { 'fetch.concurrency': '1' })).airports).toBe(4);
  const [refused, next] = avinor.requests;
  expect(next.at - refused.at).toBeGreaterThan(950);
});

test('a pause of hours ends the fetch, without further requests', async () => {
  const avinor = await fakeAvinor(latin1);
  avinor.faults.OSL = (response) => response.writeHead(503, { 'retry-after': '86400' }).end();
  await expect(fetchFrom(avinor, { 'fetch.concurrency': '1' })).rejects.toThrow(/4 of 4.*asks for a pause/s);
  expect(avinor.requests).toHaveLength(1);
});

test('requests keep to the concurrency and the interval', async () => {
  const avinor = await fakeAvinor(latin1);
  let [open, most] = [0, 0];
  for (const airport of AIRPORTS) {
    avinor.faults[airport] = (response, body) => {
      most = Math.max(most, ++open);
      setTimeout(() => response.end(body, () => open--), 100);
    };
  }
  await fetchFrom(avinor, { 'fetch.concurrency': '2' });
  expect(most).toBeLessThanOrEqual(2);
  const started = Date.now();
  await fetchFrom(avinor, { 'fetch.interval': '200ms' });
  expect(avinor.requests.at(-1).at - started).toBeGreaterThan(590);
});

test.each([
  ['an answer', FAULTS.stall, {}],
  ['a retry', FAULTS[500], { 'retry.delay': '10min' }],
  ['the interval', undefined, { 'fetch.interval': '1min' }],
  ['the end of a pause', (response) => response.writeHead(429, { 'retry-after': '600' }).end(), {}],
])('aborted while it waits for %s, a fetch gives the reason and leaves nothing', async (_, fault, set) => {
  const [avinor, folder, stopping] = [await fakeAvinor(latin1), folderOf(), new AbortController()];
  avinor.faults.OSL = fault;
  const { settings } = await givenSettings({ ...quick(avinor), 'fetch.timeout': '10min', ...set });
  const fetching = fetchDump(folder, settings, undefined, stopping.signal);
  await vi.waitUntil(() => avinor.requests.length > 0, 20_000);
  stopping.abort('enough');
  await expect(fetching).rejects.toBe('enough');
  expect(readdirSync(folder)).toEqual([]);
});

test('old dumps are deleted only when a setting asks, and nothing else ever is', async () => {
  const [avinor, folder] = [await fakeAvinor(latin1), folderOf()];
  for (const name of ['2020-01-01T000000Z', '2020-01-01', `${day(-1)}T000000Z`]) mkdirSync(join(folder, name));
  expect((await fetchFrom(avinor, {}, folder)).pruned).toEqual([]);
  expect((await fetchFrom(avinor, { 'fetch.keep': '7d' }, folder)).pruned).toEqual(['2020-01-01T000000Z']);
  expect(readdirSync(folder)).toHaveLength(4);
});

test('run replays what fetch kept, and gets what run --fetch does', async () => {
  const avinor = await fakeAvinor((airport) => asStatus(airport, flights(1)));
  const [cwd, flags] = [folderOf(), asFlags(quick(avinor))];
  const fetched = await command(['fetch', 'dumps', ...flags], { cwd });
  await command(['run', fetched.stdout.trim(), '--work', 'a', '--to', 'write'], { cwd });
  expect(
    (await command(['run', '--fetch', '--work', 'b', '--to', 'write', '--json', ...flags], { cwd })).json(),
  ).toMatchObject({
    feed: 'status',
    legs: 72,
  });
  expect(readFileSync(join(cwd, 'a/out/netex.zip'))).toEqual(readFileSync(join(cwd, 'b/out/netex.zip')));
});

test('the proxy that the environment names is used, but not for the hosts that it exempts', async () => {
  const [avinor, proxy] = [await fakeAvinor(latin1), await fakeAvinor(latin1)];
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('HTTP_PROXY', new URL(proxy.url).host);
  await fetchFrom(avinor);
  expect([proxy.requests.length, avinor.requests.length]).toEqual([4, 0]);
  vi.stubEnv('NO_PROXY', '127.0.0.1');
  await fetchFrom(avinor);
  expect([proxy.requests.length, avinor.requests.length]).toEqual([4, 4]);
});

test.each([
  [{ 'fetch.ahead': '337h' }, /status feed goes no more than 336h ahead/],
  [{ 'fetch.back': '2d' }, /status feed goes no more than 36h back/],
  [{ 'fetch.feed': 'scheduled', 'fetch.back': '36h' }, /counts whole days/],
])('the window %j is an error in the settings', (set, message) => expect(givenSettings(set)).rejects.toThrow(message));
