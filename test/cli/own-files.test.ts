import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rutefly } from '../support/cli.js';
import { ONE_FLIGHT, row, scheduled } from '../support/feeds.js';
import { fileOf, folderOf, unzip } from '../support/files.js';
import { runOn } from '../support/pipeline.js';

test("a user's own files in failed/ outlive both a failed run and a good one", async () => {
  const work = folderOf({ 'failed/dump.xml': ONE_FLIGHT });
  expect((await runOn(ONE_FLIGHT.replace('BOO</dep', 'CPH</dep'), { work })).failure).toBeDefined();
  expect(readdirSync(join(work, 'failed'))).toContain('source.duckdb');
  expect((await runOn(join(work, 'failed/dump.xml'), { work })).failure).toBeUndefined();
  expect(readdirSync(join(work, 'failed'))).toEqual(['dump.xml']);
});

test('--out cannot replace a file of the workspace, and --work must be a folder', async () => {
  const { work } = await runOn(ONE_FLIGHT);
  for (const [args, words] of [
    [['sql', 'select 1', '--work', work, '--out', join(work, 'target.duckdb')], 'belongs to the workspace'],
    [['sql', 'select 1', '--work', work, '--out', join(work, 'ledger/contents.json')], 'belongs to the workspace'],
    [['run', '--sample', '--work', fileOf('')], 'is a file'],
  ])
    expect(await rutefly(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  expect((await rutefly(['sql', "select 0/0 a, -1/0 b, 'NaN' c", '--work', work, '--json'])).json()).toEqual([
    { a: null, b: null, c: 'NaN' },
  ]);
});

test('validate takes a workspace for its delivery, and passes over its own report', async () => {
  const { work, zip } = await runOn(ONE_FLIGHT);
  const unpacked = folderOf(await unzip(zip));
  for (const args of [[work], [unpacked, '--report', unpacked], [unpacked]])
    expect((await rutefly(['validate', ...args, '--json'])).json()).toMatchObject({ errors: 0, files: 2 });
});

test('a run names the settings that the last one had and it lacks', async () => {
  const { work } = await runOn(ONE_FLIGHT, { set: { maxLayover: '1h' } });
  expect((await rutefly(['run', '--work', work])).stderr).toContain('The last run had maxLayover=1h');
  expect((await rutefly(['run', '--work', work])).stderr).not.toContain('The last run had');
});

test('a table of mixed encodings, or with a quay twice, is refused by row', async () => {
  const table = readFileSync('data/airports.csv', 'utf8');
  const bodo = /^BOO.*\n/m.exec(table)[0].replace('BOO', 'XXX');
  for (const [added, words] of [
    [Buffer.from(bodo, 'latin1'), /csv:57: .*not UTF-8.* save the file as UTF-8/],
    [Buffer.from(bodo), /:57: NSR:Quay:\d+ is already listed/],
  ]) {
    const airports = fileOf(Buffer.concat([Buffer.from(table), added]), 'airports.csv');
    expect((await runOn(ONE_FLIGHT, { set: { airports } })).failure.message).toMatch(words);
  }
});

test('an unknown word in <cancelled> is unreadable, not a cancellation', async () => {
  const rows = ['Nei', 'c', 'null'].map((cancelled, at) =>
    row(`WF${at} 2026-01-12 BOO 07:00 LKN 07:25`, { cancelled }),
  );
  const { query } = await runOn(scheduled(rows), { to: 'legs', set: { maxUnreadable: '50%' } });
  expect(await query('select reason from target.dropped_rows order by row_id')).toEqual(['cancelled', 'unreadable']);
});
