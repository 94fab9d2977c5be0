import { cpSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { runSummary } from '../../cli/text/run-summary.js';
import { printable } from '../../cli/text/terminal.js';
import { run, status } from '../../index.js';
import { execute, MAIN } from '../support/cli.js';
import { ONE_FLIGHT, TWO_LEGS } from '../support/feeds.js';
import { fileOf, folderOf } from '../support/files.js';

const [dump, built] = [fileOf(TWO_LEGS), folderOf()];
const airlines = fileOf('code,name\nWF,Before', "the team's airlines.csv");
const FLAGS = `--airlines '${airlines.replace("'", "'\\''")}' --max-layover 10min`;
beforeAll(() => run({ input: dump, work: built, to: 'write', settings: { maxLayover: '10min', airlines } }));

function copy() {
  const work = folderOf();
  cpSync(built, work, { recursive: true });
  return work;
}

test('a stage reruns on the earlier ones as they stand, and the command that it suggests keeps their settings', async () => {
  const work = copy();
  const result = await run({ work, only: 'journeys' });
  expect(result).toMatchObject({
    ran: ['journeys'],
    journeys: 2,
    taken: [],
    next: `rutefly run --work ${work} ${FLAGS}`,
  });
  expect((await status({ work })).next).toBe(result.next);

  const { stdout } = await execute('sh', ['-c', `rutefly() { "$NODE" "$MAIN" "$@"; }; ${result.next} --json`], {
    env: { NODE: process.execPath, MAIN },
  });
  expect(JSON.parse(stdout)).toMatchObject({ ran: ['validate'], journeys: 2 });
});

test('neither a settings file nor an edited table gets in the way, and the change is told', async () => {
  const table = fileOf('code,name\nWF,Before', 'airlines.csv');
  const work = folderOf();
  await run({ input: dump, work, to: 'patterns', settings: { maxLayover: '10min', airlines: table } });
  writeFileSync(table, 'code,name\nWF,After');
  const config = fileOf('maxLayover: 3h', 'rutefly.yaml');
  expect(await run({ work, only: 'journeys', config })).toMatchObject({
    journeys: 2,
    taken: [{ stage: 'load', change: 'the airlines table changed' }],
    next: expect.stringContaining(`--config ${config} --airlines ${table} --max-layover 10min`),
  });
  expect((await status({ work })).stages[4]).toMatchObject({ state: 'stale' });
});

test('a flag or a dump that only an earlier stage could take up is refused, with the command that would', async () => {
  const work = copy();
  await expect(run({ work, only: 'journeys', settings: { maxLayover: '2h' } })).rejects.toThrow(
    /chains is stale: the setting maxLayover changed from 10min to 2h.\nStart there: rutefly run --from chains --to journeys .*airlines.* --max-layover 2h$/,
  );
  await expect(run({ work, input: fileOf(ONE_FLIGHT), from: 'chains' })).rejects.toThrow(
    'load is stale: the dump changed',
  );
  expect((await run({ work, input: dump, only: 'journeys', settings: { maxLayover: '10min' } })).ran).toEqual([
    'journeys',
  ]);
});

test('a partial run says what its stages made, and how that differs from before', async () => {
  const result = await run({ work: copy(), from: 'legs', to: 'write', settings: { maxLayover: '2h' } });
  expect(result.made[1]).toMatchObject({ stage: 'chains', count: 1, countBefore: 2 });
  expect(result.made[1].tables).toContainEqual({
    table: 'target.chains',
    rows: 1,
    before: { rows: 2, gone: 2, new: 1 },
  });
  expect(printable(runSummary(result).join('\n'))).toMatch(
    /\nlegs +2 legs +all as before\nchains +1 chain +was 2\n +target.leg_links +1 row +1 new, 0 gone\n.*out\/netex.zip +changed/s,
  );
});

test('a flag for a stage that the run does not get to is not forgotten in silence', async () => {
  const work = folderOf();
  const first = await run({ input: dump, work, only: 'load', settings: { maxLayover: '10min' } });
  expect([first.next, (await status({ work })).next]).toEqual(
    Array(2).fill(`rutefly run --work ${work} --max-layover 10min`),
  );
  const warnings = [];
  await run({ work, only: 'legs', onProgress: ({ type, message }) => type === 'warning' && warnings.push(message) });
  expect(warnings).toEqual([expect.stringContaining('The last run had maxLayover=10min')]);
});

test('the suggested command leaves a later stage the setting that the user now has', async () => {
  const config = fileOf('maxLayover: 2h', 'rutefly.yaml');
  expect((await run({ work: copy(), only: 'legs', config })).next).not.toContain('--max-layover');
});
