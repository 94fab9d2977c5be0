// @module-tag slow
// The history may be the only copy of old dumps, so nothing may lose or change it unasked.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { readContents, writeContents } from '../../archive/history/contents.js';
import { historyIn } from '../../archive/history/folder.js';
import { digestFile, digestFolder } from '../../base/digest.js';
import { seededRandom } from '../../formats/avinor/synthetic-flights.js';
import { backfill, diff, query, verify } from '../../index.js';
import { command, startRutefly } from '../support/cli.js';
import { daily, scheduled } from '../support/feeds.js';
import { copyOf, folderOf } from '../support/files.js';
import { addNights, askHistory } from '../support/history.js';
import { IS_THOROUGH } from '../support/needs.js';

const name = (day) => `2026-01-0${day}`;

/** WF1 has a stop of 30 minutes, so maxLayover decides its journeys. WF2 moves in each dump, and in each version of it. */
const dumpOn = (day, version = 0) =>
  scheduled(
    daily(3, (date) => [`WF1 ${date} BOO 07:00 LKN 07:25`, `WF1 ${date} LKN 07:55 BOO 08:20`], '2026-02-01'),
    `WF2 2026-02-02 BOO 1${day}:0${version} LKN 1${day}:30`,
  ).replace('2026-01-10', name(day));

const archiveOf = (...days) => folderOf(Object.fromEntries(days.map((day) => [`${name(day)}.xml`, dumpOn(day)])));
const SHORT = ['--max-layover', '20min'];
const run = (archive, work, ...args) => command(['backfill', archive, '--work', work, '--jobs', '1', ...args]);
const filesIn = (work, table = '') =>
  readdirSync(join(work, 'history', table), { recursive: true })
    .map((file) => join(work, 'history', table, file))
    .filter((path) => statSync(path).isFile() && !path.endsWith('.partial'))
    .sort();
const fileOf = (work, table, day) => filesIn(work, table).find((path) => path.includes(`=${name(day)}`));
const digestsOf = (folder) => ['.parquet', '.json', '.zip'].map((ending) => digestFolder(folder, ending));
const historyBytesOf = (work) => digestsOf(join(work, 'history'));
const bytesOf = (work) => [historyBytesOf(work), digestsOf(join(work, 'deliveries'))];
const VIEWS = ['dumps', 'changes', 'legs', 'latest'].map(
  (view) => `select to_json(each) as row from history.${view} as each`,
);
const rowsOf = (work) => query({ work, sql: `from (${VIEWS.join(' union all ')}) order by all` });

const calm = folderOf();
let calmRows = [];
beforeAll(async () => {
  expect((await run(archiveOf(1, 2, 3, 4), calm, ...SHORT)).status).toBe(0);
  calmRows = await rowsOf(calm);
});

test('a lost file is named by every reader, and a backfill without its dump deletes nothing', async () => {
  const work = copyOf(calm);
  const lost = fileOf(work, 'changes', 2);
  rmSync(lost);
  const before = bytesOf(work);
  const out = join(folderOf(), 'a.zip');
  for (const args of [
    ['sql', 'from history.latest'],
    ['sql', 'from backfill.traffic'],
    ['explain', 'WF1'],
    ['diff', name(1), name(4)],
    ['export', '--format', 'gtfs', '--out', out],
    ['backfill', archiveOf(4)],
  ]) {
    const { status, stderr } = await command([...args, '--work', work]);
    expect([status, stderr], args[0]).toEqual([2, expect.stringContaining(`${lost.split(/[\\/]/).at(-1)} is missing`)]);
    expect(stderr).toContain(`an archive that has the dump ${name(2)}.`);
  }
  expect(await command(['verify', '--work', work])).toMatchObject({ status: 1 });
  expect(bytesOf(work)).toEqual(before);

  // The later dumps are not needed, since their files are whole.
  expect((await run(archiveOf(2), work)).status).toBe(0);
  expect(historyBytesOf(work)).toEqual(historyBytesOf(calm));
});

test('one changed bit is found, and a damaged record is made again', async () => {
  const work = copyOf(calm);
  const record = fileOf(work, 'dumps', 4);
  const bytes = readFileSync(record);
  bytes[40] ^= 1;
  writeFileSync(record, bytes);
  expect(await verify({ work })).toMatchObject({ isWhole: false, needed: [name(4)], faults: [{ fault: 'damaged' }] });
  expect((await run(archiveOf(4), work, '--until', name(3))).stderr).toContain('without --shard, --since and --until');
  await run(archiveOf(4), work);
  expect(await verify({ work })).toMatchObject({ isWhole: true, dumps: 4 });
  expect(await rowsOf(work)).toEqual(calmRows);
});

test('verify names each dump whose stored changes do not give back its legs, though the list of files agrees', async () => {
  const work = copyOf(calm);
  // The third dump's changes are replaced by none. The fourth dump moves WF2 again, so its legs are right.
  const changes = fileOf(work, 'changes', 3);
  const empty = join(folderOf(), 'empty.parquet');
  await query({ work, sql: `from read_parquet('${changes}', hive_partitioning = false) limit 0`, out: empty });
  cpSync(empty, changes);
  const history = historyIn(work);
  const [{ files }] = readContents(history).lists;
  const digests = Object.keys(files).map((file) => [file, digestFile(history.path(file))]);
  await writeContents(history, { isFolded: true, files: Object.fromEntries(digests) });
  expect(await verify({ work })).toMatchObject({
    isWhole: false,
    needed: [name(3)],
    faults: [{ file: expect.stringContaining(`changes/dump_date=${name(3)}/`), fault: 'damaged' }],
  });
});

test('a dump leaves the history only by --forget, which is also the way on after a loss', async () => {
  const work = copyOf(calm);
  expect((await run(archiveOf(1, 4), work, '--forget', name(1))).stderr).toContain('would add again');
  expect((await run(archiveOf(4), work, '--forget', '2025')).stderr).toContain('does not have the dump 2025');
  rmSync(fileOf(work, 'changes', 2));
  const { stderr } = await run(archiveOf(4), work);
  const forget = stderr.split('for good: ')[1].trim().split(' ');
  expect(forget).toEqual(['--forget', name(2), '--forget', name(3)]);
  expect((await run(archiveOf(4), work, ...forget)).status).toBe(0);

  const clean = folderOf();
  await run(archiveOf(1, 4), clean, ...SHORT);
  expect(historyBytesOf(work)).toEqual(historyBytesOf(clean));
  expect(readdirSync(join(work, 'deliveries'))).toEqual([name(1), name(4)]);
});

test('a history that is gone as a whole is not started again without a word', async () => {
  const work = copyOf(calm);
  rmSync(join(work, 'history'), { recursive: true });
  expect(await run(archiveOf(4), work, ...SHORT)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(name(1)),
  });
});

test('settings are remembered, and others need --redo', async () => {
  const work = copyOf(calm);
  const archive = archiveOf(4, 5);
  const next = await run(archive, work);
  expect(next.stdout).toMatch(/Settings kept from the last backfill: .*maxLayover 20min.*1 up to date, 1 built/s);

  const before = bytesOf(work);
  for (const [args, words] of [
    [['--max-layover', '3h'], /maxLayover changed from 20min to 3h.\n2 dumps would be redone.*lacks 3 dumps.*--redo/s],
    [['--set', 'publish.handful=9'], /worked out again for 5 dumps/],
  ])
    expect(await run(archive, work, ...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(words) });
  expect(bytesOf(work)).toEqual(before);

  expect((await run(archive, work, '--max-layover', '3h', '--redo')).stdout).toContain('2 built');
  expect((await run(archive, work)).stdout).toContain('2 up to date');
  // The history now has both settings, but no leg of WF1 has changed.
  const { counts } = await diff({ work, old: name(1), new: name(5) });
  expect(counts).toEqual({ added: 0, removed: 0, retimed: 1, rerouted: 0 });
});

test('without its file of settings, a history goes on with those of its last dump', async () => {
  const work = copyOf(calm);
  truncateSync(join(work, 'history/_settings.json'), 9);
  expect((await verify({ work })).faults).toEqual([{ file: '_settings.json', fault: 'damaged' }]);
  expect((await run(archiveOf(4), work, '--max-layover', '1h')).status).toBe(2);
  expect((await run(archiveOf(4), work)).status).toBe(0);
  expect(await rowsOf(work)).toEqual(calmRows);
});

test('a dump of another time does not take the place of a stored one that has its name', async () => {
  const work = folderOf();
  await run(folderOf({ '14.xml': dumpOn(1) }), work, '--keep-stores');
  const before = bytesOf(work);
  const nextMonth = folderOf({ '14.xml': dumpOn(2) });
  expect(await run(nextMonth, work)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /This dump is dated 2026-01-02 03:00:00, but the history has one .* dated 2026-01-01.*--redo/,
    ),
  });
  expect(bytesOf(work)).toEqual(before);
  const kept = {
    work: join(work, 'deliveries/14/stores'),
    sql: 'select feed_time[:10] as date from source.dump_files',
  };
  expect(await query(kept)).toEqual([{ date: name(1) }]);

  // A mended copy of the same dump needs no option.
  expect((await run(folderOf({ '14.xml': dumpOn(1, 1) }), work)).status).toBe(0);
  expect((await run(nextMonth, work, '--redo')).status).toBe(0);
  expect(await query({ work, sql: 'select dump_date from history.dumps' })).toEqual([{ dump_date: name(2) }]);
});

test('shards with different settings that are copied together are not redone unasked', async () => {
  const work = copyOf(calm);
  const shard = folderOf();
  await run(archiveOf(5), shard);
  cpSync(shard, work, { recursive: true });
  const before = bytesOf(work);
  expect(await run(archiveOf(4, 5), work)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`from 20min to 3h.\n1 dump would be redone: ${name(4)}.`),
  });
  expect(bytesOf(work)).toEqual(before);
});

test('an export says so when every dump has been forgotten', async () => {
  const work = copyOf(calm);
  await run(folderOf(), work, ...[1, 2, 3, 4].flatMap((day) => ['--forget', name(day)]));
  const { stderr } = await command(['export', '--format', 'gtfs', '--out', join(folderOf(), 'a.zip'), '--work', work]);
  expect(stderr).toContain('The history has no dumps.');
});

test('a dump stays doubted when its verdict is lost together with the list of files', async () => {
  const work = folderOf();
  const fleet = (airline) => daily(30, (_, at) => `${airline}${at + 1} 2026-02-15 OSL 12:00 TRD 13:00`);
  const nights = [
    { date: name(1), legs: [...fleet('SK'), ...fleet('DY')] },
    { date: name(2), legs: fleet('SK') },
  ];
  await addNights(work, nights);
  for (const table of ['verdicts', '_contents']) rmSync(join(work, 'history', table), { recursive: true });
  const doubted = 'select dump from history.dumps where refused_for is not null';
  expect(await askHistory(work, doubted)).toEqual([[name(2)]]);
  await addNights(work, []);
  expect(filesIn(work, 'verdicts')).toHaveLength(1);
});

const cleanRows = new Map();

/** The history of a clean backfill of these dumps, each given with its version. */
async function cleanHistory(versions) {
  const key = String([...versions].sort());
  if (!cleanRows.has(key)) {
    const work = folderOf();
    const files = [...versions].map(([day, version]) => [`${name(day)}.xml`, dumpOn(day, version)]);
    await backfill({ archive: folderOf(Object.fromEntries(files)), work, jobs: 1, settings: { maxLayover: '20min' } });
    cleanRows.set(key, await rowsOf(work));
  }
  return cleanRows.get(key);
}

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? (IS_THOROUGH ? 2 : 1)) }, (_, index) => index + 1);

test.each(SEEDS)(
  'after random mishaps, a backfill gives a clean history or changes nothing (seed %i)',
  async (seed) => {
    const random = seededRandom(seed * 7919);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const archive = archiveOf(1, 2, 3, 4);
    const work = copyOf(calm);
    /** The version of each dump that the history should have. */
    const versions = new Map([1, 2, 3, 4].map((day) => [day, 0]));
    const pathOf = (day) => join(archive, `${name(day)}.xml`);
    const put = (day, version) => {
      writeFileSync(pathOf(day), dumpOn(day, version));
      versions.set(day, version);
    };
    const flags = () => pick([[], SHORT]);
    const MISHAPS = {
      add: () => put(pick([5, 6, 7]), 0),
      redo: () => put(pick([...versions.keys()]), pick([0, 1, 2])),
      delete: () => rmSync(pick(filesIn(work))),
      truncate: () => {
        const path = pick(filesIn(work));
        truncateSync(path, Math.floor(random() * statSync(path).size));
      },
      kill: async () => {
        put(pick([...versions.keys()]), pick([3, 4]));
        const { child, done } = startRutefly(['backfill', archive, '--work', work, ...flags()], { detached: true });
        let hasEnded = false;
        void done.then(() => {
          hasEnded = true;
        });
        // It is killed soon after it has begun to write the history.
        const stateOf = () => readdirSync(join(work, 'history'), { recursive: true }).join();
        for (let changes = pick([1, 2, 3, 4, 5]), last = stateOf(); changes > 0 && !hasEnded; await sleep(2)) {
          const now = await Promise.resolve().then(stateOf).catch(String);
          if (now !== last) changes -= 1;
          last = now;
        }
        if (!hasEnded) process.kill(-child.pid, 'SIGKILL');
        await done;
      },
    };

    for (let round = 0; round < 5; round++) {
      // A user removes only dumps that have been backfilled, and leaves one.
      for (const day of [...versions.keys()].slice(1)) if (random() < 0.4) rmSync(pathOf(day), { force: true });
      const backup = copyOf(work);
      const done = [pick(Object.keys(MISHAPS)), pick(Object.keys(MISHAPS))];
      for (const mishap of done) await MISHAPS[mishap]();

      const before = bytesOf(work);
      const { status, stderr } = await run(archive, work, ...flags());
      if (status !== 0) {
        expect([status, stderr], `${done}`).toEqual([2, expect.stringContaining('is incomplete or damaged')]);
        expect(bytesOf(work), `${done}`).toEqual(before);
        // Either piece of advice must work.
        if (random() < 0.5) {
          for (const folder of ['history', 'deliveries']) {
            rmSync(join(work, folder), { recursive: true });
            cpSync(join(backup, folder), join(work, folder), { recursive: true });
          }
        } else {
          const { needed } = await verify({ work });
          for (const [day, version] of versions)
            if (needed.includes(name(day)) && !existsSync(pathOf(day))) put(day, version);
        }
        let next = await run(archive, work);
        // A dump that has changed in the meantime cannot give back the file that the later ones build on.
        if (next.status === 2) {
          for (const [day, version] of versions) put(day, version);
          next = await run(archive, work);
        }
        expect(next.status, next.stderr).toBe(0);
      }
      expect(await rowsOf(work), `${done}`).toEqual(await cleanHistory(versions));
      expect(await verify({ work })).toMatchObject({ isWhole: true });
    }
  },
  600_000,
);
