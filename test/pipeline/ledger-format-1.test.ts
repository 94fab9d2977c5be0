// @module-tag slow
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { open } from 'lmdb';
import { beforeAll, expect, test } from 'vitest';
import { digestFolder } from '../../base/digest.js';
import { Ledger } from '../../pipeline/ledger.js';
import { pollsAround } from '../../realtime/polls.js';
import { WatchState } from '../../realtime/watch-state.js';
import { nightsIn } from '../../stages/publish/night/record.js';
import { lastPublications } from '../../stages/publish/publications.js';
import { command, execute, MAIN, rutefly } from '../support/cli.js';
import { TWO_LEGS } from '../support/feeds.js';
import { copyOf, fileOf } from '../support/files.js';
import { testWith } from '../support/needs.js';
import { builtFrom } from '../support/pipeline.js';
import { statusAt } from '../support/realtime.js';

const lastPolls = (ledger) => pollsAround(ledger, '2026', '2027').reverse();

const poll = (at) => ({ at, outcome: 'ok', responses: 1, changes: 1, bad: 0, errors: [] });
const publication = (uploadedAt) => ({
  uploadedAt,
  correlationId: uploadedAt,
  digest: 'd',
  location: 'there',
  overruled: [],
  isComplete: true,
});
const [EARLY, LATE] = ['2026-01-01T00:00:00.000Z', '2026-01-02T00:00:00.000Z'];

let [old, contents, lastRun] = ['', {}, {}];

beforeAll(async () => {
  old = (await builtFrom(TWO_LEGS)).work;
  const path = join(old, 'ledger');
  ({ contents, lastRun } = Ledger.read(path));
  rmSync(path, { recursive: true });
  const entries = {
    format: 1,
    contents,
    'claim/run': { pid: 1, renewedAt: 0 },
    'run/2000-01-01T00:00:00.000Z/first': { id: 'first', outcome: 'failed' },
    [`run/${lastRun.startedAt}/${lastRun.id}`]: lastRun,
    [`publication/${EARLY}`]: publication(EARLY),
    [`publication/${LATE}`]: publication(LATE),
    'export/last': { correlationId: 'b', outcome: 'failed', finishedAt: '2026-01-04T00:00:00.000Z' },
    'export/last-success': { correlationId: 'a', outcome: 'built', finishedAt: '2026-01-03T00:00:00.000Z' },
    'watch/cursor/BOO': { lastUpdate: 1, wholeAt: 1 },
    'watch/seen': [['WF810', 5]],
    [`watch/poll/${EARLY}/abc`]: poll(EARLY),
    'watch/replayed/abc': 1,
    'watch/pending': {
      file: 'log/next.parquet',
      marks: {
        [`watch/poll/${LATE}/def`]: poll(LATE),
        'watch/replayed/def': 2,
        'watch/cursor/LKN': { lastUpdate: 2, wholeAt: 2 },
      },
    },
  };
  const lmdb = open({ path, noSubdir: false, encoding: 'json', overlappingSync: false });
  for (const [key, value] of Object.entries(entries)) lmdb.putSync(key, value);
  await lmdb.close();
});

function oldWorkspace() {
  const work = copyOf(old);
  return { work, folder: join(work, 'ledger'), call: (...args) => command([...args, '--work', work]) };
}

function expectWhole(ledger) {
  const state = new WatchState(ledger);
  expect([ledger.contents, ledger.lastRun, ledger.list('runs').size]).toEqual([contents, lastRun, 2]);
  expect(lastPublications(ledger)).toEqual([publication(LATE), publication(EARLY)]);
  expect(nightsIn(ledger).map(({ outcome }) => outcome)).toEqual(['published', 'published', 'built', 'failed']);
  expect([state.cursors, state.seen]).toEqual([{ BOO: { lastUpdate: 1, wholeAt: 1 } }, [['WF810', 5]]]);
  expect([lastPolls(ledger), [...state.replayed()]]).toEqual([[poll(EARLY)], [['abc', 1]]]);
}

test('it is read whole, and reading changes nothing', async () => {
  const { folder, call } = oldWorkspace();
  const before = digestFolder(folder, '');
  expectWhole(Ledger.read(folder));
  expect((await call('status', '--json')).json()).toMatchObject({ delivery: { state: 'current' } });
  expect(digestFolder(folder, '')).toBe(before);
});

testWith('mounts')('it is read on a read-only disk', async () => {
  const script = 'mount --bind "$W" "$W"; mount -o remount,ro,bind "$W" && "$NODE" "$MAIN" status --work "$W"';
  const env = { W: oldWorkspace().work, NODE: process.execPath, MAIN };
  expect((await execute('unshare', ['-rm', 'sh', '-c', script], { env })).stdout).toContain('is current');
});

test('the first writer converts it whole, with the progress that a killed watch announced', () => {
  const { folder } = oldWorkspace();
  const ledger = Ledger.open(folder);
  expect(readdirSync(folder).filter((name) => name.endsWith('.mdb'))).toEqual([]);
  expectWhole(Ledger.read(folder));
  const state = new WatchState(ledger);
  state.recover((file) => file === 'log/next.parquet');
  expect(lastPolls(ledger)).toEqual([poll(LATE), poll(EARLY)]);
  expect([Object.keys(state.cursors), state.replayed().get('def')]).toEqual([['BOO', 'LKN'], 2]);
});

test.each(['contents.json', 'polls.jsonl', 'format.json'])('a conversion that stopped at %s is done again', (file) => {
  const { folder } = oldWorkspace();
  const obstacle = join(folder, `.${file}.new`);
  mkdirSync(obstacle);
  expect(() => Ledger.open(folder)).toThrow(/EISDIR/);
  expectWhole(Ledger.read(folder));
  rmSync(obstacle, { recursive: true });
  expectWhole(Ledger.open(folder));
});

test('a conversion that was killed before it removed the old file is not done again', () => {
  const { folder } = oldWorkspace();
  Ledger.open(folder).append('publications', { later: publication('later') });
  cpSync(join(old, 'ledger'), folder, { recursive: true });
  expect(lastPublications(Ledger.open(folder))).toHaveLength(3);
  expect(readdirSync(folder)).not.toContain('data.mdb');
});

test('a run, a watch and a status may start on it together', async () => {
  const { work, folder } = oldWorkspace();
  const call = (...args) => rutefly([...args, '--work', work]);
  const response = fileOf(statusAt('2026-01-12T06:00', 'BOO', '1 WF810 D 2026-01-12T07:00 SVJ LKN'));
  const ended = await Promise.all([
    call('run', '--only', 'chains'),
    call('watch', '--replay', response),
    call('status'),
  ]);
  expect(ended).toMatchObject([{ status: 0 }, { status: 0 }, { status: 0 }]);
  const ledger = Ledger.read(folder);
  expect([ledger.list('runs').size, lastPublications(ledger).length]).toEqual([3, 2]);
  expect(lastPolls(ledger)[0].at).toBe('2026-01-12T06:00:00.000Z');
});

const overwrite = (from) => (path) => writeFileSync(path, readFileSync(path).fill('x', from));

test.each([
  ['cut short', (path) => truncateSync(path, 9000)],
  ['no ledger', overwrite(0)],
  ['overwritten past its header', overwrite(8192)],
])('one that is %s is named, with what to do, and is kept', async (_, damage) => {
  const { folder, call } = oldWorkspace();
  damage(join(folder, 'data.mdb'));
  for (const name of ['status', 'run'])
    expect(await call(name)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/ledger is damaged.*\nDelete that folder/),
    });
  expect(readdirSync(folder)).toContain('data.mdb');
});

test('an empty one is as good as none', () => {
  const { folder } = oldWorkspace();
  truncateSync(join(folder, 'data.mdb'));
  expect(Ledger.open(folder).contents.stages).toEqual({});
});
