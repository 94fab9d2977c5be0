// @module-tag slow
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workspaceStatus } from '../../pipeline/status.js';
import { Workspace } from '../../pipeline/workspace.js';
import { STAGES } from '../../stages/stages.js';
import { rutefly } from '../support/cli.js';
import { ONE_FLIGHT, TWO_LEGS } from '../support/feeds.js';
import { fileOf, folderOf, unzip } from '../support/files.js';
import { builtFrom, givenSettings, query, runOn } from '../support/pipeline.js';

const ALL = ['load', 'legs', 'chains', 'patterns', 'journeys', 'write', 'validate'];
const states = async (work, set, stages = STAGES) =>
  (await workspaceStatus(stages, new Workspace(work), await givenSettings(set))).states.map(
    ({ state, reason }) => reason ?? state,
  );
const replacing = (name, change) =>
  STAGES.map((stage) => (stage.name === name ? { ...stage, ...change(stage) } : stage));

test('nothing runs when nothing has changed, wherever the dump and the workspace are', async () => {
  const { work } = await builtFrom(TWO_LEGS);
  expect(await runOn(TWO_LEGS, { work })).toMatchObject({ ran: [], legs: 2, validation: { valid: true } });
  expect((await runOn(undefined, { work })).ran).toEqual([]);
  expect((await runOn(undefined, { work, force: true })).ran).toEqual(ALL);
});

test('a changed dump, setting or code reruns the stage that it affects, and those whose input that changes', async () => {
  const { work } = await builtFrom(TWO_LEGS);
  const stages = replacing('journeys', ({ sql }) => ({ sql: [...sql, 'schemas/legs.sql'] }));
  expect((await runOn(undefined, { work, stages, to: 'write' })).ran).toEqual(['journeys']);
  expect(await runOn(undefined, { work, to: 'journeys', set: { maxLayover: '30min' } })).toMatchObject({
    ran: ALL.slice(2, 5),
    journeys: 2,
  });
  expect(await runOn(ONE_FLIGHT, { work })).toMatchObject({ ran: ALL, legs: 1 });
});

test('an edited reference table is taken up without the dump', async () => {
  const airlines = fileOf('code,name\nWF,Before', 'airlines.csv');
  const { work, zip } = await runOn(TWO_LEGS, { to: 'patterns', set: { airlines } });
  writeFileSync(airlines, 'code,name\nWF,After');
  expect((await states(work))[0]).toBe('the airlines table changed');
  expect(await runOn(undefined, { work, set: { airlines } })).toMatchObject({ skipped: ['chains'], legs: 2 });
  expect((await unzip(zip))['_AVI_shared_data.xml']).toContain('<Name>After<');
  expect((await runOn(TWO_LEGS, { work, set: { airlines } })).ran).toEqual([]);
});

test('rerunning one stage marks the later ones and the delivery stale, until the next run', async () => {
  const { work, zip } = await builtFrom(TWO_LEGS);
  const set = { maxLayover: '10min' };
  const run = await runOn(undefined, { work, from: 'chains', to: 'chains', set });
  expect(run).toMatchObject({
    ran: ['chains'],
    stale: ALL.slice(3),
    delivery: undefined,
    validation: undefined,
    staleDelivery: zip,
  });
  expect((await states(work)).slice(2, 5)).toEqual([
    'current',
    'chains was rerun, and changed target.chains',
    'patterns is stale',
  ]);
  expect(existsSync(join(work, 'out/STALE.txt'))).toBe(true);
  const notices = () => readFileSync(join(work, 'out/report.html'), 'utf8').split('This page is stale').length - 1;
  await runOn(undefined, { work, from: 'chains', to: 'chains', force: true, set });
  expect(notices()).toBe(1);
  await expect(runOn(undefined, { work, from: 'write' })).rejects.toThrow(
    'Cannot start at write, because patterns is stale',
  );
  expect((await runOn(undefined, { work, set })).ran).toEqual(ALL.slice(3));
  expect(existsSync(join(work, 'out/STALE.txt'))).toBe(false);
  expect(notices()).toBe(0);
});

test("a new delivery never stands beside the old one's report", async () => {
  const { work } = await builtFrom(TWO_LEGS);
  await runOn(ONE_FLIGHT, { work, to: 'write' });
  expect(existsSync(join(work, 'out/report.json'))).toBe(false);
});

test('status judges by the settings of the run, unless it is given others', async () => {
  const { work } = await runOn(TWO_LEGS, { to: 'chains', set: { maxLayover: '2h' } });
  expect((await states(work)).slice(2, 4)).toEqual(['current', 'not run']);
  expect((await states(work, { maxLayover: '90min' }))[2]).toBe('the setting maxLayover changed from 2h to 90min');
});

test('a delivery that was changed or removed is written again', async () => {
  const { work, zip } = await builtFrom(TWO_LEGS);
  appendFileSync(zip, 'x');
  expect((await runOn(undefined, { work })).ran).toEqual(['write']);
  rmSync(zip);
  expect((await states(work))[5]).toBe('out/netex.zip is missing');
});

test('a run that fails, even in validation, changes nothing and leaves what it made in failed/', async () => {
  const { work } = await builtFrom(TWO_LEGS);
  const before = new Workspace(work).digests();
  expect((await runOn('<flights>', { work })).failure?.status).toBe(2);
  const stages = replacing('journeys', (stage) => ({
    async run(context) {
      const result = await stage.run(context);
      await (await context.stores('target')).run("update target.patterns set direction = 'sideways'");
      return result;
    },
  }));
  expect((await runOn(ONE_FLIGHT, { work, stages })).failure?.status).toBe(1);
  expect(new Workspace(work).digests()).toEqual(before);
  expect(await states(work)).toEqual(ALL.map(() => 'current'));
  expect(await query(join(work, 'failed'), 'select flight_number from target.legs')).toEqual(['800']);
  const { findings } = JSON.parse(readFileSync(join(work, 'failed/out/report.json'), 'utf8'));
  expect(findings[0]).toMatchObject({ code: 'XML_SCHEMA_ERROR', file: 'AVI_WF_BOO-LKN.xml', line: 35 });
});

test('no later stage can change the source store', async () => {
  const stages = replacing('legs', () => ({
    run: async (context) => (await context.stores('target')).run('delete from source.scheduled_rows'),
  }));
  expect((await runOn(ONE_FLIGHT, { stages })).failure?.message).toMatch(/read-only/);
});

test('during a run, status answers and a second run is refused', async () => {
  const work = folderOf();
  let during = [];
  const stages = replacing('chains', (stage) => ({
    async run(context) {
      during = await Promise.all([
        rutefly(['status', '--json', '--work', work]),
        rutefly(['run', '--sample', '--work', work]),
      ]);
      return stage.run(context);
    },
  }));
  expect((await runOn(TWO_LEGS, { work, stages, to: 'patterns' })).failure).toBeUndefined();
  expect(during[0].json().stages.slice(1, 4)).toMatchObject([
    { state: 'done', rowsOut: 2 },
    { state: 'running' },
    { state: 'waiting' },
  ]);
  expect(during[1]).toMatchObject({ status: 2, stderr: expect.stringContaining('Another run is using') });
});
