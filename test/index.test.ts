import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import * as library from '../index.js';
import { backfill, diff, exportTimetable, Failure, query, RunFailed, run, status, validate } from '../index.js';
import { claimWhenFree } from '../pipeline/claim.js';
import { Workspace } from '../pipeline/workspace.js';
import { rutefly } from './support/cli.js';
import { ONE_FLIGHT, TWO_LEGS } from './support/feeds.js';
import { fileOf, folderOf } from './support/files.js';

const work = folderOf();
const events = [];
let result = {};
beforeAll(async () => {
  result = await run({
    input: fileOf(TWO_LEGS),
    work,
    settings: { maxLayover: '30min' },
    onProgress: (event) => events.push(event),
  });
});

test('run gives its summary, and tells of each stage as it starts, works and ends', () => {
  expect(result).toMatchObject({
    legs: 2,
    journeys: 2,
    validation: { valid: true },
    delivery: join(work, 'out/netex.zip'),
  });
  const ofLegs = events.filter(({ stage }) => stage === 'legs');
  expect([...new Set(ofLegs.map(({ type }) => type))]).toEqual(['started', 'working', 'finished']);
  expect(events.filter(({ type }) => type === 'finished').map(({ stage }) => stage)).toEqual(result.ran);
});

test('the other functions work on what it made', async () => {
  const out = join(folderOf(), 'feed.zip');
  expect((await status({ work })).delivery).toMatchObject({ state: 'current' });
  expect(await validate({ delivery: work })).toMatchObject({ errors: 0, files: 3 });
  expect(await exportTimetable({ work, format: 'gtfs', out, stops: ['SVJ'] })).toMatchObject({ journeys: 1 });
  expect(await diff({ old: work, new: out })).toMatchObject({ isSame: false, counts: { removed: 1 } });
  expect(
    await query({
      work,
      sql: 'select stops, 2::bigint ** 60 as near, 9007199254740993 as exact from chains order by all limit 1',
    }),
  ).toEqual([{ stops: ['BOO', 'LKN'], near: 2 ** 60, exact: '9007199254740993' }]);
});

test('a large result comes in batches, in order', async () => {
  const batches = [];
  expect(
    await query({ work, sql: 'from range(25000) order by all desc', onRows: (rows) => batches.push(rows) }),
  ).toEqual([]);
  expect(batches.length).toBeGreaterThan(1);
  expect(batches.flat().map(({ range }) => range)).toEqual(
    Array.from({ length: 25_000 }, (_, index) => 24_999 - index),
  );
});

test('a failure has a kind, and that of a run says how far it got', async () => {
  const failed = await run({ input: fileOf(ONE_FLIGHT.replace('BOO</dep', 'CPH</dep')), work: folderOf() }).catch(
    (error) => error,
  );
  expect(failed).toBeInstanceOf(RunFailed);
  expect(failed).toMatchObject({ kind: 'badInput', status: 2, result: { ran: ['load'], rows: 1 } });
  for (const [call, words] of [
    [() => run({ work, settings: { maxLayuver: '1h' } }), 'Did you mean maxLayover'],
    [() => run({ work, only: 'legs', to: 'write' }), '--only and --to cannot be given together'],
    [() => exportTimetable({ work, format: 'pdf', out: 'a.zip' }), 'no format "pdf"'],
    [() => exportTimetable({ work, format: 'gtfs', out: join(work, 'target.duckdb') }), 'belongs to the workspace'],
    [() => query({ work, sql: 'from nothing' }), 'does not exist'],
    [() => backfill({ work, archive: folderOf() }), 'holds no dumps'],
  ]) {
    const error = await call().catch((thrown) => thrown);
    expect([error instanceof Failure, error.kind, error.message]).toEqual([
      true,
      'badInput',
      expect.stringContaining(words),
    ]);
  }
});

test.each(['load', 'chains', 'write', 'validate'])(
  'a run that is aborted in %s changes nothing, and lets the workspace go',
  async (stage) => {
    const before = new Workspace(work).digests();
    const controller = new AbortController();
    const onProgress = (event) =>
      event.stage === stage && event.type === 'working' && controller.abort(new Error('enough'));
    await expect(run({ input: fileOf(ONE_FLIGHT), work, onProgress, signal: controller.signal })).rejects.toThrow(
      'enough',
    );
    expect([new Workspace(work).digests(), existsSync(join(work, 'failed'))]).toEqual([before, false]);
    expect((await run({ work, settings: { maxLayover: '30min' } })).ran).toEqual([]);
  },
);

test('an abort stops a query that would never end, and an export leaves no file', async () => {
  const sql = 'select count(*) from range(1000000000000000) where hash(range) = 1';
  await expect(query({ work, sql, signal: AbortSignal.timeout(300) })).rejects.toMatchObject({ name: 'TimeoutError' });
  const [folder, controller] = [folderOf(), new AbortController()];
  const onProgress = ({ type }) => type === 'working' && controller.abort();
  await expect(
    exportTimetable({ work, format: 'netex', out: join(folder, 'a.zip'), onProgress, signal: controller.signal }),
  ).rejects.toMatchObject({ name: 'AbortError' });
  expect([readdirSync(folder), readdirSync(work).filter((name) => name.startsWith('.'))]).toEqual([[], []]);
});

test.each([
  [['status', '--wrok', 'x', '--json'], /has no option --wrok/],
  [['sql', 'from nothing', '--format', 'json', '--work', work], /does not exist/],
  [['run', fileOf('<flights>'), '--json'], /cut short/],
])('the failure of %j is one JSON object', async (args, message) => {
  const { status: exit, json } = await rutefly(args, { cwd: folderOf() });
  expect([exit, json()]).toMatchObject([2, { error: expect.stringMatching(message), kind: 'badInput', exitStatus: 2 }]);
});

test.each([
  [() => query(), 'The option sql is required'],
  [() => run('dump.xml'), 'takes one object of options'],
  [() => run(null), 'takes one object of options'],
  [() => run({ maxLayover: '2h' }), 'It is a setting, so put it in the option settings'],
  [() => run({ settings: { fetch: { ahead: '2d' } } }), 'The option settings takes'],
  [() => run({ signal: new AbortController() }), 'The option signal takes an AbortSignal'],
  [() => validate({ delivery: work, profile: 'norse' }), 'norse'],
  [() => validate({ delivery: work, failOn: 'errors' }), 'errors'],
  [() => query({ work, sql: 'from legs', out: 'legs.xlsx' }), 'out needs one of the formats csv, json, parquet'],
  [() => query({ work, sql: 'from legs', out: { format: 'csv' } }), 'either file or write'],
  [() => query({ work, sql: 'from legs', out: { format: 'parquet', write() {} } }), 'formats csv, json,'],
  [() => library.punctuality({ work, out: { format: 'html', file: 1 } }), 'either file or write'],
  [() => diff({ old: work }), 'The option new is required'],
  [() => exportTimetable({ work, format: 'gtfs', out: 'a.zip', operators: 'WF' }), 'operators takes a list'],
  [() => exportTimetable({ work, format: 'gtfs', out: 'a.zip', operator: ['WF'] }), 'Did you mean operators?'],
  [() => exportTimetable({ work, format: 'gtfs', out: folderOf() }), 'is a folder'],
])('a wrong call from plain JavaScript is bad input: %#', async (call, message) => {
  await expect(call()).rejects.toMatchObject({ kind: 'badInput', message: expect.stringContaining(message) });
});

const FILTERS = 'lines operators stops dates';
const OPTIONS = {
  run: 'input sample fetch publish allow by from to only force',
  init: 'folder',
  fetch: 'dir',
  publish: 'dryRun rollback to allow force hold release by',
  explain: 'name date',
  trip: 'from to date time',
  watch: 'replay sample once out onPoll',
  punctuality: `${FILTERS} by flights threshold arrivals abroad out`,
  serve: 'realtime replay sample',
  verify: 'work',
  status: 'work config settings onProgress signal',
  validate: 'delivery deliveries report profile codespace baseline failOn fullSchema',
  diff: `${FILTERS} old new summary onSummary onChange`,
  exportTimetable: `${FILTERS} format out withStops asOf schema`,
  query: 'sql file name out onRows onTexts',
  graph: 'table out',
  backfill: 'archive since until jobs shard dryRun keepStores redo forget onDump',
};

test.each(Object.entries(OPTIONS))('%s refuses each option of a wrong type, by name', async (name, options) => {
  const call = new Map(Object.entries(library)).get(name);
  for (const option of options.split(' '))
    for (const value of [null, [1], 1n])
      await expect(call({ [option]: value })).rejects.toMatchObject({
        name: 'Failure',
        kind: 'badInput',
        message: expect.stringContaining(`The option ${option} takes`),
      });
});

test("a query's out may be a path, whose ending gives the format", async () => {
  const [csv, json] = ['a.CSV', 'a.json'].map((name) => join(folderOf(), name));
  for (const out of [csv, { file: json }]) expect(await query({ work, sql: 'select 1 as one', out })).toEqual([]);
  expect(readFileSync(csv, 'utf8')).toMatch(/one\s+1/);
  expect(JSON.parse(readFileSync(json, 'utf8'))).toEqual([{ one: 1 }]);
});

test('a busy workspace gives a reason that a scheduler can wait on', async () => {
  const release = await claimWhenFree(new Workspace(work).ledger, 'run', work, {});
  const { json } = await rutefly(['run', '--work', work, '--json']).finally(release);
  expect(json()).toMatchObject({ kind: 'badInput', reason: 'busy' });
});
