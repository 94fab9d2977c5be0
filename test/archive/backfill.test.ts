// @module-tag slow
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { findDumps, isInShard } from '../../archive/backfill/archive.js';
import { digestFolder } from '../../base/digest.js';
import { backfill as runBackfill } from '../../index.js';
import { command, rutefly, startRutefly } from '../support/cli.js';
import { daily, ONE_FLIGHT, row, scheduled } from '../support/feeds.js';
import { copyOf, folderOf } from '../support/files.js';
import { testWith } from '../support/needs.js';

const dumpOn = (day, ...rows) =>
  scheduled('WF1 2026-02-01 BOO 07:00 LKN 07:25', 'WF1 2026-02-09 BOO 07:00 LKN 07:25', ...rows).replace(
    '2026-01-10',
    `2026-01-0${day}`,
  );
const backfill = (archive, work, ...args) =>
  command(['backfill', archive, '--work', work, '--json', '--jobs', '1', ...args]);
const states = ({ json }) => json().dumps.map(({ state, reason }) => (state === 'to run' ? reason : state));

test('dumps are found by name or by nesting, with their dates', () => {
  const names = [
    '2024/11/14/BOO.xml',
    '2024/11/15.zip',
    'avinor_20241116-0358.xml.gz',
    '17.11.2024/BOO.xml',
    'old/flights-2017-02-16.xml',
    'spring-2018-04.zip',
    'odd/BOO.xml',
    'README.md',
    'work/x.zip',
  ];
  const archive = folderOf(Object.fromEntries(names.map((name) => [name, ''])));
  mkdirSync(join(archive, '2024/11/18'));
  expect(findDumps(archive, join(archive, 'work')).map(({ name, date }) => `${name} ${date}`)).toEqual([
    'old-flights-2017-02-16 2017-02-16',
    'spring-2018-04 2018-04-01',
    '2024-11-14 2024-11-14',
    '2024-11-15 2024-11-15',
    'avinor_20241116-0358 2024-11-16',
    '17.11.2024 2024-11-17',
    '2024-11-18 2024-11-18',
    'odd undefined',
  ]);
  expect(() => findDumps(folderOf({ 'a.zip': '', 'a/BOO.xml': '' }), 'work')).toThrow('the same name');
  expect(() => findDumps(folderOf({ 'BOO.xml': '' }), 'work')).toThrow('is a single dump');
});

test('each dump is in exactly one shard', () => {
  const dumps = daily(60, (name) => ({ name }));
  const shards = [0, 1, 2].map((index) => dumps.filter((dump) => isInShard(dump, { index, count: 3 })));
  expect(new Set(shards.flat()).size).toBe(shards.flat().length);
  expect(shards.flat()).toHaveLength(60);
  expect(Math.min(...shards.map(({ length }) => length))).toBeGreaterThan(10);
});

test('a bad dump is recorded and passed, and only what has changed is done again', async () => {
  const archive = folderOf({ '2026-01-01.xml': ONE_FLIGHT.slice(0, 99), '2026-01-02.xml': dumpOn(2) });
  const [work, outbox] = [folderOf(), folderOf()];
  const planned = async (...args) => states(await backfill(archive, work, '--dry-run', ...args));
  const monthly = folderOf({ '2026-01.zip': '' });
  expect((await command(['backfill', monthly, '--work', work, '--dry-run', '--since', '2026-01-02'])).stdout).toContain(
    'leave out 1 dump: 2026-01 (2026-01-01).',
  );
  expect([await planned('--since', '2026-01-02'), await planned('--until', '2026-01-01')]).toEqual([
    ['it is new'],
    ['it is new'],
  ]);
  expect(readdirSync(work)).toEqual([]);

  const first = await backfill(archive, work, '--set', `publish.folder=${outbox}`);
  expect([first.status, states(first), first.json().dumps[0].error]).toEqual([
    1,
    ['failed', 'built'],
    expect.stringContaining('cut short'),
  ]);
  expect(readdirSync(join(work, 'deliveries/2026-01-02')).sort()).toEqual([
    'findings.csv',
    'netex.zip',
    'report.html',
    'report.json',
    'report.junit.xml',
    'result.json',
  ]);
  expect(readdirSync(work, { recursive: true }).filter((name) => name.endsWith('.duckdb'))).toEqual([]);
  expect(readdirSync(outbox)).toEqual([]);
  expect(await rutefly(['backfill', archive, '--work', work])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('1 failed, 1 up to date'),
  });
  expect((await planned('--max-layover', '1h'))[1]).toBe('the setting maxLayover changed from 3h to 1h');
  expect((await planned('--keep-stores'))[1]).toBe('its stores were not kept');

  const zip = join(work, 'deliveries/2026-01-02/netex.zip');
  renameSync(zip, `${zip}.away`);
  expect((await planned())[1]).toContain('netex.zip is missing');
  renameSync(`${zip}.away`, zip);

  writeFileSync(join(archive, '2026-01-01.xml'), dumpOn(1));
  writeFileSync(join(archive, '2026-01-02.xml'), '');
  expect(states(await backfill(archive, work, '--keep-stores'))).toEqual(['built', 'failed']);
  expect(readdirSync(join(work, 'deliveries/2026-01-02'))).toEqual(expect.arrayContaining(['netex.zip', 'STALE.txt']));
  expect((await command(['explain', 'WF1', '--work', join(work, 'deliveries/2026-01-01/stores')])).stdout).toContain(
    '2 days',
  );
});

const archiveOf = (count, content) =>
  folderOf(Object.fromEntries(daily(count, (date) => date).map((date) => [`${date}.xml`, content])));

function workersOf(parent) {
  const isWorker = (pid) => {
    try {
      const [status, commandLine] = ['status', 'cmdline'].map((file) => readFileSync(`/proc/${pid}/${file}`, 'utf8'));
      return status.includes(`PPid:\t${parent}\n`) && commandLine.includes('backfill/worker.js');
    } catch {
      // It has just ended.
      return false;
    }
  };
  return readdirSync('/proc').map(Number).filter(Boolean).filter(isWorker);
}

test('a finding has the whole name of its dump, also if that has the word deliveries', async () => {
  const work = folderOf();
  await backfill(folderOf({ 'deliveries/2026-01-02.xml': dumpOn(2) }), work);
  const found = await command(['sql', 'select distinct dump from backfill.findings', '--work', work, '--json']);
  expect(found.json()).toEqual([{ dump: 'deliveries-2026-01-02' }]);
});

test("the findings of an earlier release, which have a column less, are read beside today's", async () => {
  const work = folderOf();
  await backfill(folderOf({ '2026-01-02.xml': dumpOn(2), '2026-01-03.xml': dumpOn(3) }), work);
  const older = 'code,severity,file,line,column,object,message,accepted,new\nOLD,error,a.xml,1,2,,"two\nlines",,\n';
  writeFileSync(join(work, 'deliveries/2026-01-02/findings.csv'), older);
  const query = 'select distinct code, expected is not null as is_expected from backfill.findings order by all';
  expect((await command(['sql', query, '--work', work, '--json'])).json()).toEqual([
    { code: 'LINE_3', is_expected: true },
    { code: 'OLD', is_expected: false },
  ]);
});

test('more dumps than a worker may take are each done once', async () => {
  const { dumps } = (await backfill(archiveOf(52, ''), folderOf())).json();
  expect(dumps.map(({ error }) => /empty/.test(error))).toEqual(Array(52).fill(true));
});

describe('a week of dumps', () => {
  const [usual, later] = ['WF800 2026-02-05 BOO 07:00 LKN 07:25', 'WF800 2026-02-05 BOO 07:10 LKN 07:35'];
  const rows = [[usual], [usual], [later], [], [later], [row(later, { cancelled: 'C' })], []];
  // WF2 flies twice a day, and its first turn is cancelled from the second dump on.
  const [first, second] = ['WF2 2026-02-08 BOO 06:00 LKN 06:25', 'WF2 2026-02-08 BOO 16:00 LKN 16:25'];
  const files = rows.map((listed, index) => [
    `2026/01/0${index + 1}/BOO.xml`,
    dumpOn(index + 1, ...listed, row(first, { cancelled: index > 0 ? 'C' : undefined }), second),
  ]);
  files[0][1] = files[0][1].replace(/ time="[^"]*"/, '');
  // The last dump's window has moved past the flight, which is no withdrawal.
  files[6][1] = files[6][1].replace('2026-02-01', '2026-02-06');
  const [archive, calm] = [folderOf(Object.fromEntries(files)), join(folderOf(), "it's [1]")];
  beforeAll(async () => expect((await backfill(archive, calm)).status).toBe(0));

  const between = (first, last) => ['--since', `2026-01-0${first}`, '--until', `2026-01-0${last}`];
  const contents = (work) =>
    ['.zip', '.json', '.html', '.parquet', '.partial'].map((ending) =>
      ['deliveries', 'history'].map((folder) => digestFolder(join(work, folder), ending)),
    );

  /** The workspace as it would be without the dumps of these days. */
  async function lacking(...days) {
    const work = copyOf(calm);
    await runBackfill({ archive: folderOf(), work, forget: days.map((day) => `2026-01-0${day}`) });
    return work;
  }

  test('killed twice and resumed in shards, it gives the files of an undisturbed backfill', async () => {
    const work = await lacking(3, 4);
    for (const day of [3, 4]) {
      const args = ['backfill', archive, '--work', work, '--jobs', '1', ...between(day, day)];
      const { child, done } = startRutefly(args, { detached: true });
      await vi.waitUntil(() => existsSync(join(work, `deliveries/2026-01-0${day}`)), { timeout: 100_000, interval: 5 });
      // First the backfill alone, then with its worker.
      process.kill(day === 3 ? child.pid : -child.pid, 'SIGKILL');
      await done;
    }
    const shards = await Promise.all(['1/2', '2/2'].map((shard) => runBackfill({ archive, work, shard, jobs: 2 })));
    expect(shards.flatMap(({ dumps }) => dumps)).toHaveLength(7);
    expect(contents(work)).toEqual(contents(calm));
  });

  testWith('processes')(
    'a worker that dies costs only its own dump, an abort leaves no worker, and the rest is resumed',
    async () => {
      const work = await lacking(1, 2);
      const backfilling = backfill(archive, work, ...between(1, 2));
      process.kill(await vi.waitUntil(() => workersOf(process.pid)[0], 60_000), 'SIGKILL');
      const first = await backfilling;
      expect([first.status, states(first)]).toEqual([3, ['failed', 'built']]);
      expect(first.stdout).toContain('Its process died');

      rmSync(join(work, 'deliveries/2026-01-03/netex.zip'));
      const stopping = new AbortController();
      const onDump = (done) => done === 1 && stopping.abort('enough');
      await expect(runBackfill({ archive, work, jobs: 1, onDump, signal: stopping.signal })).rejects.toBe('enough');
      expect(workersOf(process.pid)).toEqual([]);

      expect(states(await backfill(archive, work, ...between(1, 3)))).toEqual(['up to date', 'up to date', 'built']);
      expect(contents(work)).toEqual(contents(calm));
    },
  );

  test('the history tells when a flight was retimed, cancelled or withdrawn, and the docs have the query', async () => {
    const sql = async (query) => (await command(['sql', query, '--work', calm, '--json'])).json();
    const [, query] = /```sql\n(.*?)```/s.exec(readFileSync('docs/reference/history.md', 'utf8'));
    expect((await sql(query)).map(({ dump, change }) => `${dump.slice(8)} ${change}`)).toEqual([
      '01 added',
      '03 retimed',
      '04 withdrawn',
      '05 reinstated',
      '06 cancelled',
    ]);
    expect(await sql("select status, dump from history.latest where flight = 'WF800'")).toEqual([
      { status: 'cancelled', dump: '2026-01-06' },
    ]);
    expect(readdirSync(join(calm, 'history/dumps/dump_date=2026-01-03'))).toEqual(['2026-01-03.parquet']);
  });

  test('the history invents nothing from a cancelled first turn, a missing timestamp or a dump that leaves the archive', async () => {
    const work = copyOf(calm);
    const { stderr } = await backfill(folderOf(Object.fromEntries(files.slice(1))), work);
    expect(stderr).toContain('stay in the deliveries and the history: 2026-01-01');
    const query =
      "select concat_ws(' ', dump, turn, change) as news from history.changes where flight = 'WF2' order by dump_time, turn";
    expect((await command(['sql', query, '--work', work, '--json'])).json().map(({ news }) => news)).toEqual([
      '2026-01-01 1 added',
      '2026-01-01 2 added',
      '2026-01-02 1 cancelled',
    ]);
    const folders = [1, 2].map((day) => join(work, `deliveries/2026-01-0${day}`));
    expect((await command(['diff', ...folders])).stdout).toContain('WF2');
  });
});

test('no dumps are merged into one or passed over unseen', () => {
  const names = [
    '2027-01-01/2027-01-01T0300.xml',
    '2027-01-01/2027-01-01T1500.xml',
    '2026/jan/01.xml',
    '2026/jan/02.xml',
    '2025/index.xml',
    '2025/01/05/BOO.xml',
    '2025/01/05/OSL.xml',
    '2024-01-03.tar.gz',
  ];
  const archive = folderOf(Object.fromEntries(names.map((name) => [name, ''])));
  expect(
    findDumps(archive, 'work')
      .map(({ path }) => path.slice(archive.length + 1))
      .sort(),
  ).toEqual([...names.filter((name) => !name.startsWith('2025/01')), '2025/01/05'].sort());
});
