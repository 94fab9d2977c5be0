import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { command } from '../support/cli.js';
import { folderOf } from '../support/files.js';

const wordsOf = (next) => next.split(' ').slice(1);

test('the next command makes the example table and passes the example test, which can fail', async () => {
  const cwd = folderOf();
  const { created, next } = (await command(['init', 'deep/mine', '--json'], { cwd })).json();
  expect([created.length, next]).toEqual([3, 'rutefly run --sample --config deep/mine/rutefly.yaml']);
  const run = () => command([...wordsOf(next), '--to', 'own', '--json'], { cwd });
  expect((await run()).json()).toMatchObject({
    ownTables: [{ name: 'own.daily_journeys', about: 'One row per line and date, with how many journeys it has.' }],
    tests: expect.arrayContaining([expect.objectContaining({ name: 'plausible_days', severity: 'error', rows: 0 })]),
  });
  const total = await command(['sql', 'select sum(journeys) as total from own.daily_journeys', '--json'], { cwd });
  expect(total.json()).toEqual([{ total: 96 }]);

  const file = join(cwd, 'deep/mine/sql/tests/plausible_days.sql');
  writeFileSync(file, readFileSync(file, 'utf8').replace('> 100', '> 1'));
  expect((await run()).status).toBe(1);
  // The workspace has data now, which the sample must not replace.
  expect((await command(['init', 'deep/mine'], { cwd })).stdout).toContain('Next: rutefly run --config deep/mine/');
});

test('a file that is there is kept, and the next command makes up for its settings', async () => {
  const cwd = folderOf({ 'rutefly.yaml': 'maxLayover: 2h\n' });
  expect((await command(['init', '--json'], { cwd })).json()).toEqual({
    created: [join('sql', 'tables', 'daily_journeys.sql'), join('sql', 'tests', 'plausible_days.sql')],
    kept: ['rutefly.yaml'],
    next: 'rutefly run --sample --config rutefly.yaml --sql-folder sql',
  });
  expect(readFileSync(join(cwd, 'rutefly.yaml'), 'utf8')).toBe('maxLayover: 2h\n');
});

test('a file in the place of a folder is refused before anything is written', async () => {
  const cwd = folderOf({ sql: '' });
  expect(await command(['init'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('needs sql to be a folder'),
  });
  expect(readdirSync(cwd)).toEqual(['sql']);
});
