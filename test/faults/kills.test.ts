// @module-tag slow
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { writeSyntheticDump } from '../../formats/avinor/synthetic-dump.js';
import { seededRandom } from '../../formats/avinor/synthetic-flights.js';
import { Ledger, readLedger } from '../../pipeline/ledger.js';
import { Workspace } from '../../pipeline/workspace.js';
import { STAGES } from '../../stages/stages.js';
import { command, rutefly, startRutefly } from '../support/cli.js';
import { TWO_LEGS } from '../support/feeds.js';
import { copyOf, folderOf } from '../support/files.js';
import { IS_THOROUGH } from '../support/needs.js';
import { builtFrom, runOn } from '../support/pipeline.js';

const dump = folderOf();
const zipIn = (work) => readFileSync(join(work, 'out/netex.zip'), 'base64');
const lastRun = (work) => readLedger(join(work, 'ledger'), (ledger) => ledger?.lastRun);
let [before, after] = ['', ''];

beforeAll(async () => {
  writeSyntheticDump(dump, {
    seed: 2,
    from: '2030-01-01',
    days: IS_THOROUGH ? 40 : 4,
    flights: IS_THOROUGH ? 120 : 20,
  });
  [before, after] = [(await builtFrom(TWO_LEGS)).work, (await runOn(dump)).work];
});

const random = seededRandom(6);

/** Kills a run somewhere in a stage, which must leave the delivery whole. */
async function killIn(stage, work) {
  const [{ id }, zip] = [await lastRun(work), zipIn(work)];
  const { child, done } = startRutefly(['run', dump, '--force', '--work', work]);
  const isReached = (run) => run.id !== id && (run.stage?.name === stage || stage in run.finished);
  while (child.exitCode === null && !isReached(await lastRun(work))) await sleep(5);
  await sleep(random() * (await lastRun(after)).finished[stage].milliseconds);
  child.kill('SIGKILL');
  expect([null, 0], stage).toContain((await done).status);

  const { outcome } = (await command(['status', '--json', '--work', work])).json().lastRun;
  expect(outcome === 'killed' ? [zip] : [zip, zipIn(after)], stage).toContain(zipIn(work));
}

const NAMES = STAGES.filter(({ isIdle }) => !isIdle).map(({ name }) => name);
// The SQL stages all write in one way, so one stands for them in the short run.
const KILLS = IS_THOROUGH ? [NAMES, ...NAMES.map((name) => [name])] : [['load', 'chains', 'write', 'validate']];

test.each(KILLS.map((stages) => [stages.join(', then '), stages]))(
  'killed in %s, the delivery survives and the next run gives the usual bytes',
  async (_, stages) => {
    const work = copyOf(before);
    for (const stage of stages) await killIn(stage, work);
    expect((await runOn(dump, { work })).failure).toBeUndefined();
    expect(zipIn(work)).toBe(zipIn(after));
  },
);

test('killed while it makes own tables, a run leaves the workspace as it was', async () => {
  const [work, sqlFolder] = [
    copyOf(before),
    folderOf({ 'tables/a.sql': 'select 1 as n', 'tables/b.sql': 'from own.a' }),
  ];
  await runOn(undefined, { work, set: { sqlFolder } });
  const [files, { id }] = [new Workspace(work).digests(), await lastRun(work)];
  writeFileSync(join(sqlFolder, 'tables/a.sql'), 'select 2 as n');
  writeFileSync(join(sqlFolder, 'tables/b.sql'), 'select sum(hash(range + n)) from own.a, range(1e12::bigint)');
  const { child, done } = startRutefly(['run', '--work', work, '--sql-folder', sqlFolder]);
  while ((await lastRun(work)).id === id) await sleep(5);
  await sleep(1000);
  child.kill('SIGKILL');
  await done;
  expect(new Workspace(work).digests()).toEqual(files);
  expect((await command(['sql', 'from own.a', '--format', 'csv', '--work', work])).stdout).toMatch(/^n\s+1\s+$/);
  writeFileSync(join(sqlFolder, 'tables/b.sql'), 'from own.a');
  expect(await runOn(undefined, { work, set: { sqlFolder } })).toMatchObject({ ran: ['own'], failure: undefined });
});

test('killed while putting its files in place, a run is not taken for current, and the next finishes it', async () => {
  const [work, finished] = [copyOf(before), copyOf(after)];
  const contents = await readLedger(join(after, 'ledger'), (ledger) => ledger.contents);
  const ledger = Ledger.open(join(work, 'ledger'));
  ledger.saveRun({ ...ledger.lastRun, id: 'killed', outcome: 'running' });
  ledger.contents = { ...contents, placing: { runId: 'killed', put: Object.keys(contents.files), remove: [] } };
  renameSync(join(finished, 'source.duckdb'), join(work, 'source.duckdb'));
  mkdirSync(join(work, '.drafts'));
  renameSync(finished, join(work, '.drafts/killed'));

  expect((await command(['status', '--json', '--work', work])).json().delivery.state).toBe('stale');
  expect((await runOn(undefined, { work })).ran).toEqual([]);
  expect(await lastRun(work)).toMatchObject({ id: 'killed', outcome: 'succeeded' });
  expect(zipIn(work)).toBe(zipIn(after));
});

test('of runs started together on one workspace, each either does the work or is refused', async () => {
  const work = folderOf();
  const runs = await Promise.all([1, 2, 3].map(() => rutefly(['run', dump, '--work', work])));
  expect(runs.filter(({ stdout }) => stdout.startsWith('Rows read'))).toHaveLength(1);
  for (const { status, stderr } of runs) expect(`${status} ${stderr}`).toMatch(/^0 $|^2 Another run is using/);
  expect(zipIn(work)).toBe(zipIn(after));
});
