import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import * as library from '../../index.js';
import { command, rutefly } from '../support/cli.js';
import { folderOf } from '../support/files.js';
import { builtFrom } from '../support/pipeline.js';
import { loopback } from '../support/servers.js';

const RENAMED = { sql: 'query', export: 'exportTimetable' };

const asJson = (value) => JSON.parse(JSON.stringify(value));

let work = '';
let watched = '';
let replayed = {};
const events = [];
beforeAll(async () => {
  ({ work } = await builtFrom('data/sample.xml'));
  watched = folderOf();
  replayed = await library.watch({ work: watched, sample: true, onProgress: (event) => events.push(event) });
});

test('every command has a function, which its file imports and the docs list', async () => {
  const names = [...(await rutefly(['--help'])).stdout.matchAll(/^ {2}rutefly (\w+)/gm)].map(([, name]) => name);
  expect(names).toEqual(expect.arrayContaining(['init', 'run', 'sql', 'punctuality']));
  for (const name of names) {
    const exported = RENAMED[name] ?? name;
    expect(library, name).toHaveProperty(exported, expect.any(Function));
    const importing = new RegExp(`import \\{[^}]*\\b${exported}\\b[^}]*\\} from '../index.js'`);
    expect(readFileSync(`cli/${name}.ts`, 'utf8'), name).toMatch(importing);
    expect(readFileSync('docs/reference/library.md', 'utf8'), name).toContain(`| \`${exported}\` |`);
  }
});

test('explain gives what the command prints', async () => {
  const [{ name, date }] = await library.query({
    work,
    sql: 'select public_code as name, date from journeys join dated_journeys on id = journey_id order by all limit 1',
  });
  const printed = async (...more) => (await command(['explain', name, '--work', work, '--json', ...more])).json();
  const [summary, day] = [await library.explain({ work, name }), await library.explain({ work, name, date })];
  expect([summary.kind, day.kind, day.journeys.length]).toEqual(['summary', 'day', 1]);
  expect([await printed(), await printed('--date', date)]).toEqual(asJson([summary, day]));
});

test('a dry run gives what the command prints, and a publication that is refused throws', async () => {
  const outlook = await library.publish({ work, dryRun: true });
  const printed = await command(['publish', '--dry-run', '--work', work, '--json']);
  expect(printed.json()).toEqual({ ...asJson(outlook), judgedAt: expect.any(String) });
  const error = await library.publish({ work, settings: { 'publish.folder': folderOf() } }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(library.PublishRefused);
  expect([error.kind, error.refusals]).toEqual(['checkFailed', outlook.refusals]);
});

test('watch tells of its progress, and punctuality gives what the command prints', async () => {
  expect(replayed.matched).toBeGreaterThan(0);
  expect([...new Set(events.map(({ type }) => type))]).toEqual(['started', 'working', 'finished']);
  const out = { format: 'csv', file: join(folderOf(), 'late.csv') };
  const figures = await library.punctuality({ work: watched, by: ['operator+day'], threshold: 3, out });
  expect([figures.thresholdMinutes, figures['airline+day'].length > 0]).toEqual([3, true]);
  const args = ['punctuality', '--work', watched, '--by', 'operator+day', '--threshold', '3'];
  expect((await command([...args, '--json'])).json()).toEqual(figures);
  expect((await command([...args, '--format', 'csv'])).stdout).toBe(readFileSync(out.file, 'utf8'));
});

test('a signal ends polling in good order, and stops a fetch', async () => {
  const url = await loopback((_, response) => response.writeHead(404).end());
  const controller = new AbortController();
  const polling = { signal: controller.signal, onPoll: () => controller.abort() };
  const poll = await library.watch({ work, settings: { 'watch.urls': [url] }, ...polling });
  expect(poll).toMatchObject({ outcome: 'failed', errors: [expect.stringContaining('404')] });

  const fetching = new AbortController();
  const avinor = await loopback(() => fetching.abort(new Error('enough')));
  const settings = { 'fetch.url': avinor };
  await expect(library.fetch({ dir: folderOf(), settings, signal: fetching.signal })).rejects.toThrow('enough');
});

test('serve gives its address, and the signal stops it', async () => {
  const controller = new AbortController();
  const settings = { 'serve.port': 0, 'serve.probePort': null, 'serve.host': '127.0.0.1', 'serve.cron': '-' };
  const { address, stop } = await library.serve({ work, settings, signal: controller.signal });
  expect((await fetch(`${address}/actuator/health`)).status).toBe(200);
  controller.abort();
  await expect.poll(() => fetch(address).catch(() => 'closed')).toBe('closed');
  await stop();
});

test.each([
  [() => library.publish({ force: 'false' }), 'force takes true or false'],
  [() => library.publish({ dryrun: true }), 'Did you mean dryRun?'],
  [() => library.explain({}), 'name is required'],
  [() => library.fetch({}), 'dir is required'],
  [() => library.init({ folder: 7 }), 'folder takes a string'],
  [() => library.punctuality({ by: 'day' }), 'by takes a list'],
  [() => library.punctuality({ out: 'late.pdf' }), 'out needs one of the formats'],
  [() => library.watch({ work, sample: true, replay: 'saved' }), 'cannot be given together'],
  [() => library.query({ work, sql: 'select 1', file: 'query.sql' }), 'cannot be given together'],
])('a wrong call is bad input: %#', async (call, message) => {
  await expect(call()).rejects.toMatchObject({ kind: 'badInput', message: expect.stringContaining(message) });
});
