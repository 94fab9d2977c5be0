// @module-tag slow
import { readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { Database } from '../../base/database.js';
import { Ledger } from '../../pipeline/ledger.js';
import { Workspace } from '../../pipeline/workspace.js';
import { command, execute, MAIN } from '../support/cli.js';
import { TWO_LEGS } from '../support/feeds.js';
import { copyOf, fileOf, folderOf } from '../support/files.js';
import { IS_THOROUGH, testWith } from '../support/needs.js';
import { builtFrom } from '../support/pipeline.js';

const dump = fileOf(TWO_LEGS);
let good = '';
beforeAll(async () => {
  good = (await builtFrom(TWO_LEGS)).work;
});

const zipIn = (work) => readFileSync(join(work, 'out/netex.zip'), 'base64');
const overwrite = (from) => (path) => writeFileSync(path, readFileSync(path).fill('x', from));
const remove = (path) => rmSync(path, { recursive: true });

async function damaged(file, damage) {
  const work = copyOf(good);
  await damage(join(work, file));
  return { work, call: (...args) => command([...args, '--work', work]) };
}

test.each([
  ['target.duckdb', 'deleted', remove],
  ['target.duckdb', 'overwritten', overwrite(20_000)],
  ['ledger', 'deleted', remove],
  ['ledger/contents.json', 'emptied', (path) => truncateSync(path, 0)],
])('with %s %s, the delivery is not called current, and a run needs no dump to mend it', async (file, _, damage) => {
  const { work, call } = await damaged(file, damage);
  expect((await call('status', '--json')).json().delivery.state).toBe('stale');
  expect((await call('run', '--to', 'write')).status).toBe(0);
  expect(zipIn(work)).toBe(zipIn(good));
});

test.each([
  ['deleted', remove],
  ['cut short', (path) => truncateSync(path, 20_000)],
  ['overwritten', overwrite(20_000)],
])('with the source store %s, a run asks for the dump, which mends it', async (_, damage) => {
  const { work, call } = await damaged('source.duckdb', damage);
  for (const args of [['run'], ['explain', 'WF810']])
    expect(await call(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining('rutefly run DUMP') });
  expect((await call('run', dump, '--to', 'write')).status).toBe(0);
  expect(zipIn(work)).toBe(zipIn(good));
});

test.each([
  ['contents.json', 'cut short', (path) => truncateSync(path, 900)],
  ['contents.json', 'overwritten', overwrite(0)],
  ['contents.json', 'of another shape', (path) => writeFileSync(path, '[]')],
  ['format.json', 'overwritten', overwrite(0)],
])('a ledger whose %s is %s is named, with what to do', async (file, _, damage) => {
  const { work, call } = await damaged(`ledger/${file}`, damage);
  for (const name of ['status', 'run'])
    expect(await call(name)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/ledger is damaged.*\nDelete that folder/),
    });
  expect(zipIn(work)).toBe(zipIn(good));
});

test('the progress of a run that a power cut spoiled is no damage', async () => {
  const { call } = await damaged('ledger/last-run.json', overwrite(0));
  expect((await call('status', '--json')).json()).toMatchObject({ lastRun: null, delivery: { state: 'current' } });
});

async function raiseFormat(path) {
  if (path.endsWith('ledger')) return Ledger.open(path).put('format', { format: 99 });
  const database = await Database.open();
  await database.run(`attach '${path}' as store; update store.store_format set version = 99; detach store`);
  database.close();
}

test.each(['source.duckdb', 'target.duckdb', 'ledger'])(
  '%s of a newer format is neither read nor replaced',
  async (file) => {
    const { work, call } = await damaged(file, raiseFormat);
    const before = new Workspace(work).digests();
    for (const args of [
      ['run', '--sample', '--force'],
      ['sql', 'select 1'],
    ])
      expect(await call(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining('has format 99') });
    expect(new Workspace(work).digests()).toEqual(before);
  },
);

/** Runs a script with a copy of the good workspace at $W, on a disk of its own. */
function onOwnDisk(script, more) {
  const env = { DISK: folderOf(), GOOD: good, NODE: process.execPath, MAIN, ...more };
  const setUp =
    'mount -t tmpfs -o size=20m none "$DISK"; W=$DISK/work; cp -r "$GOOD" "$W"; rutefly() { "$NODE" "$MAIN" "$@" --work "$W"; }';
  return execute('unshare', ['-rm', 'sh', '-c', `${setUp}\n${script}`], { env });
}

/** Kilobytes left free. The disk fills in the ledger, in each store, and in the outputs. */
const ROOM = [0, 270, 700, 1100, 1700];
const MORE_ROOM = [0, 270, 350, 500, 700, 900, 1100, 1300, 1500, 1700, 2000, 7000];

testWith('mounts')('wherever the disk fills up, a run says so and leaves the last good delivery', async () => {
  const series = [ROOM, ...(IS_THOROUGH ? MORE_ROOM.map((room) => [room]) : [])];
  const ended = await onOwnDisk('"$NODE" test/faults/fill-disk.js', { SERIES: JSON.stringify(series) });
  expect(ended).toMatchObject({ status: 0 });
  const outcomes = ended.stdout.trim().split('\n');
  expect(outcomes.filter((line) => !/^kept 3 The disk is full|^(new|then) done$/.test(line))).toEqual([]);
  expect(outcomes.filter((line) => line.startsWith('kept')).length).toBeGreaterThan(3);
});

testWith('mounts')('on a read-only disk a run says so, and the tools that only read still work', async () => {
  const { stdout } = await onOwnDisk(
    'mount -o remount,ro "$DISK"; rutefly run --sample 2>&1; echo "exit $?"; rutefly status; rutefly explain WF810',
  );
  expect(stdout).toMatch(/^Cannot write.*exit 3.*is current.*1 journey/s);
});

testWith('mounts')('on a read-only disk a killed run is known for killed', async () => {
  const { stdout } = await onOwnDisk(`
    sed -i 's/"succeeded"/"running"/' "$W/ledger/last-run.json"
    mount -o remount,ro "$DISK"; rutefly status --json`);
  expect(JSON.parse(stdout).lastRun.outcome).toBe('killed');
});
