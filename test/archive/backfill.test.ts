import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { findDumps, isInShard } from '../../archive/backfill/archive.js';
import { digestFolder } from '../../base/digest.js';
import { backfill as runBackfill } from '../../index.js';
import { execute, rutefly, startRutefly } from '../support/cli.js';
import { daily, ONE_FLIGHT, row, scheduled } from '../support/feeds.js';
import { folderOf } from '../support/files.js';

const dumpOn = (day, ...rows) =>
  scheduled('WF1 2026-02-01 BOO 07:00 LKN 07:25', 'WF1 2026-02-09 BOO 07:00 LKN 07:25', ...rows).replace(
    '2026-01-10',
    `2026-01-0${day}`,
  );
const backfill = (archive, work, ...args) => rutefly(['backfill', archive, '--work', work, '--json', ...args]);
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
  const archive = folderOf({
    '2026-01-01.xml': dumpOn(1),
    '2026-01-02.xml': ONE_FLIGHT.slice(0, 99),
    '2026-01-03.xml': dumpOn(3),
  });
  const [work, outbox] = [folderOf(), folderOf()];
  expect(states(await backfill(archive, work, '--dry-run', '--since', '2026-01-02', '--until', '2026-01-02'))).toEqual([
    'it is new',
  ]);
  expect(readdirSync(work)).toEqual([]);

  const first = await backfill(archive, work, '--set', `publish.folder=${outbox}`);
  expect([first.status, states(first), first.json().dumps[1].error]).toEqual([
    1,
    ['built', 'failed', 'built'],
    expect.stringContaining('cut short'),
  ]);
  expect(readdirSync(join(work, 'deliveries/2026-01-01')).sort()).toEqual([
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
    stdout: expect.stringContaining('2 up to date, 1 failed'),
  });
  expect(states(await backfill(archive, work, '--dry-run', '--max-layover', '1h'))[0]).toBe(
    'the setting maxLayover changed from 3h to 1h',
  );

  writeFileSync(join(archive, '2026-01-02.xml'), dumpOn(2));
  rmSync(join(work, 'deliveries/2026-01-03/netex.zip'));
  const mended = await backfill(archive, work);
  expect([mended.status, states(mended)]).toEqual([0, ['up to date', 'built', 'built']]);

  writeFileSync(join(archive, '2026-01-01.xml'), '');
  await backfill(archive, work, '--keep-stores');
  expect(readdirSync(join(work, 'deliveries/2026-01-01'))).toEqual(expect.arrayContaining(['netex.zip', 'STALE.txt']));
  expect((await rutefly(['explain', 'WF1', '--work', join(work, 'deliveries/2026-01-02/stores')])).stdout).toContain(
    '2 days',
  );
});

test('killed twice and resumed, or split into shards, it gives the files of an undisturbed backfill', async () => {
  const archive = folderOf(
    Object.fromEntries([1, 2, 3, 4, 5, 6].map((day) => [`2026/01/0${day}/BOO.xml`, dumpOn(day)])),
  );
  const [calm, killed, sharded] = [folderOf(), folderOf(), folderOf()];
  await backfill(archive, calm);
  for (const day of [1, 3]) {
    const { child, done } = startRutefly(['backfill', archive, '--work', killed, '--jobs', '2'], { detached: true });
    await vi.waitFor(() => expect(existsSync(join(killed, `deliveries/2026-01-0${day}`))).toBe(true), {
      timeout: 100_000,
      interval: 5,
    });
    process.kill(day === 1 ? child.pid : -child.pid, 'SIGKILL');
    await done;
  }
  expect((await backfill(archive, killed)).status).toBe(0);
  await Promise.all(['1/2', '2/2'].map((shard) => backfill(archive, sharded, '--shard', shard, '--jobs', '1')));
  const contents = (work) =>
    ['.zip', '.json', '.html', '.parquet', '.partial'].map((ending) =>
      ['deliveries', 'history'].map((folder) => digestFolder(join(work, folder), ending)),
    );
  expect([contents(killed), contents(sharded)]).toEqual([contents(calm), contents(calm)]);
});

const archiveOf = (count, content) =>
  folderOf(Object.fromEntries(daily(count, (date) => date).map((date) => [`${date}.xml`, content])));

async function workersOf(pid) {
  const { stdout } = await execute('pgrep', ['-P', String(pid), '-f', 'backfill/worker.js']);
  return stdout.split('\n').filter(Boolean).map(Number);
}

test('a worker that dies costs only its own dump, which the next backfill does', async () => {
  const [archive, work] = [archiveOf(3, ONE_FLIGHT), folderOf()];
  const { child, done } = startRutefly(['backfill', archive, '--work', work, '--json', '--jobs', '1']);
  const worker = await vi.waitUntil(async () => (await workersOf(child.pid))[0], 60_000);
  process.kill(worker, 'SIGKILL');
  const first = await done;
  expect([first.status, states(first).sort()]).toEqual([3, ['built', 'built', 'failed']]);
  expect(first.stdout).toContain('Its process died');
  expect(states(await backfill(archive, work)).sort()).toEqual(['built', 'up to date', 'up to date']);
});

test('more dumps than a worker may take are each done once', async () => {
  const { dumps } = (await backfill(archiveOf(12, ''), folderOf(), '--jobs', '1')).json();
  expect(dumps.map(({ error }) => /empty/.test(error))).toEqual(Array(12).fill(true));
});

test('an aborted backfill gives the reason, leaves no worker, and is resumed', async () => {
  const stopping = new AbortController();
  const request = { archive: archiveOf(3, ONE_FLIGHT), work: folderOf(), jobs: 1 };
  const onDump = (done) => done === 1 && stopping.abort('enough');
  await expect(runBackfill({ ...request, onDump, signal: stopping.signal })).rejects.toBe('enough');
  expect(await workersOf(process.pid)).toEqual([]);
  const [first, , last] = (await runBackfill(request)).dumps;
  expect([first.state, last.state]).toEqual(['up to date', 'built']);
});

test('the history tells when a flight was retimed, cancelled or withdrawn, and the docs have the query', async () => {
  const [usual, later] = ['WF800 2026-02-05 BOO 07:00 LKN 07:25', 'WF800 2026-02-05 BOO 07:10 LKN 07:35'];
  const rows = [[usual], [usual], [later], [], [later], [row(later, { cancelled: 'C' })], []];
  const files = rows.map((listed, index) => [`2026-01-0${index + 1}.xml`, dumpOn(index + 1, ...listed)]);
  // The last dump's window has moved past the flight, which is no withdrawal.
  files[6][1] = files[6][1].replace('2026-02-01', '2026-02-06');
  const work = join(folderOf(), "it's [1]");
  await backfill(folderOf(Object.fromEntries(files)), work);
  const sql = async (query) => (await rutefly(['sql', query, '--work', work, '--json'])).json();
  const [, query] = /## History.*?```sql\n(.*?)```/s.exec(readFileSync('docs/backfill.md', 'utf8'));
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
  expect(readdirSync(join(work, 'history/legs/dump_date=2026-01-03'))).toEqual(['2026-01-03.parquet']);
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

test('the history invents nothing from a cancelled first turn, a missing timestamp or a renamed dump', async () => {
  const [first, second] = ['WF2 2026-02-05 BOO 06:00 LKN 06:25', 'WF2 2026-02-05 BOO 16:00 LKN 16:25'];
  const before = dumpOn(1, first, second).replace(/ time="[^"]*"/, '');
  const work = folderOf();
  await backfill(folderOf({ '2026-01-01.xml': before }), work);
  const { stderr } = await backfill(
    folderOf({ '2026-01-02.xml': dumpOn(2, row(first, { cancelled: 'C' }), second) }),
    work,
  );
  expect(stderr).toContain('still in the deliveries and the history: 2026-01-01');
  const query =
    "select concat_ws(' ', dump, turn, change) as news from history.changes where flight = 'WF2' order by dump_time, turn";
  expect((await rutefly(['sql', query, '--work', work, '--json'])).json().map(({ news }) => news)).toEqual([
    '2026-01-01 1 added',
    '2026-01-01 2 added',
    '2026-01-02 1 cancelled',
  ]);
  const folders = [1, 2].map((day) => join(work, `deliveries/2026-01-0${day}`));
  expect((await rutefly(['diff', ...folders])).stdout).toContain('WF2');
});
