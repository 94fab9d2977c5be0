import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { Workspace } from '../../pipeline/workspace.js';
import { command, startRutefly } from '../support/cli.js';
import { fileOf, folderOf } from '../support/files.js';
import { builtFrom } from '../support/pipeline.js';

let work = '';
beforeAll(async () => {
  ({ work } = await builtFrom('data/sample.xml'));
});
const sql = (...args) => command(['sql', ...args, '--work', work]);
const BODO = "select iata, name, hub_rank, null as nothing from source.airports where iata = 'BOO';";

test('a result is a table, CSV, JSON or Parquet', async () => {
  expect((await sql(BODO)).stdout).toMatch(/iata +name +hub_rank +nothing\n.*\nBOO +Bodø lufthavn +2\n\(1 row\)/);
  expect((await sql(BODO, '--format', 'csv')).stdout).toBe('iata,name,hub_rank,nothing\nBOO,Bodø lufthavn,2,\n');
  const out = join(folderOf(), "it's.parquet");
  expect((await sql(BODO, '--out', out)).stderr).toContain(`Wrote 1 row to ${out}.`);
  for (const format of ['csv', 'json', 'parquet'])
    expect((await sql('from range(3000)', '--out', `${out}.${format}`)).stderr).toContain('Wrote 3,000 rows');
  expect((await sql(`from '${out.replace("'", "''")}'`, '--json')).json()).toEqual([
    { iata: 'BOO', name: 'Bodø lufthavn', hub_rank: 2, nothing: null },
  ]);
});

test('in CSV, text never becomes a formula', async () => {
  expect((await sql(`select '=1+1' as a, -2 as b, 'x,"y"' as c`, '--format', 'csv')).stdout).toBe(
    `a,b,c\n'=1+1,-2,"x,""y"""\n`,
  );
});

test.each([
  ['delete from target.legs', /only reads/],
  ['call checkpoint()', /only reads/],
  ['select 1; drop table target.legs', /syntax error/],
  ['from target.leggs', /Did you mean "legs"/],
  ["select if(range < 2900000, 1, error('late')) from range(3000000)", /late/],
])('%s fails with 2 and changes nothing', async (query, message) => {
  const before = new Workspace(work).digests();
  expect(await sql(query)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(new Workspace(work).digests()).toEqual(before);
});

test('each of the five queries in the docs finds something in the sample', async () => {
  const [, section] = readFileSync('docs/reference/tools.md', 'utf8').split('## Five useful queries');
  const queries = [...section.matchAll(/```sql\n(.*?)```/gs)].map(([, query]) => query);
  expect(queries).toHaveLength(5);
  for (const query of queries) expect((await sql(query, '--json')).json().length, query).toBeGreaterThan(0);
});

test.each([
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
])('a query is read from a file in %s', async (_, encode) => {
  const file = fileOf(encode("-- Places; a few\r\nselect 'Værøy;' as place; /* done */\r\n"), 'query.sql');
  expect((await sql('--file', file, '--json')).json()).toEqual([{ place: 'Værøy;' }]);
});

test('a query is read from standard input, which an error names', async () => {
  const { child, done } = startRutefly(['sql', '-', '--work', work]);
  child.stdin.end(Buffer.from('-- A comment\nselect\n  blå\nfrom lines;\n', 'latin1'));
  expect(await done).toMatchObject({ status: 2, stderr: expect.stringMatching(/^standard input:3: .*"blå"/) });
});

test('a query that opens with a comment is not taken for an option', async () => {
  expect((await sql('-- One = 1\nselect 1 as one;', '--json')).json()).toEqual([{ one: 1 }]);
});

test.each([
  ['-- Wrong\n\nselect nope from lines', ':3: Binder Error'],
  ['-- Wrong\nselect from from', ':2: Parser Error'],
  ['select 1;\nselect 2', ':1: Parser Error'],
  ['-- Only a comment\n;', ': there is nothing to run'],
  ["from 'absent.csv'", ': IO Error: No files found'],
])('a mistake in the file %j names its place', async (text, message) => {
  const file = fileOf(text, 'query.sql');
  for (const format of ['table', 'json'])
    expect(await sql('--file', file, '--format', format)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(file + message),
    });
});

test('there must be exactly one query', async () => {
  for (const args of [[], ['select 1', '--file', 'query.sql']])
    expect(await sql(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining('takes one query') });
});

test("one of rutefly's tests that passed is said to have, and an unknown one is not", async () => {
  expect((await sql('from tests.missing_airport')).stderr).toMatch(/^The test missing_airport passed, so there is no/);
  expect((await sql('from tests.missing_airprt')).stderr).toMatch(/Catalog Error/);
});

test('a query of own tables or tests is told where the right rows are', { tags: 'slow' }, async () => {
  const cwd = folderOf();
  const call = (...args) => command(args, { cwd });
  const run = (...more) => call('run', '--sample', '--to', 'own', '--config', 'rutefly.yaml', ...more);
  await call('init');
  await run();
  expect(await call('sql', 'from tests.plausible_days')).toMatchObject({ status: 0, stderr: '' });

  writeFileSync(join(cwd, 'sql/tests/plausible_days.sql'), 'select 1 as wrong');
  writeFileSync(join(cwd, 'sql/tests/added.sql'), 'select 2 as wrong');
  expect((await call('sql', 'from daily_journeys')).stderr).toMatch(
    /own is stale.*\nTo bring it up to date: rutefly run/,
  );
  expect((await call('sql', 'from lines')).stderr).toBe('');

  expect((await run()).status).toBe(1);
  const advice = (name) => expect.stringContaining(`rutefly sql 'from tests.${name}' --work work/failed`);
  expect(await call('sql', 'from tests.plausible_days')).toMatchObject({ status: 0, stderr: advice('plausible_days') });
  expect(await call('sql', 'from tests.added')).toMatchObject({ status: 2, stderr: advice('added') });
  expect((await call('sql', 'from tests.added', '--work', 'work/failed', '--json')).json()).toEqual([{ wrong: 2 }]);

  await run('--work', 'first');
  expect((await call('sql', 'from tests.added', '--work', 'first')).stderr).toContain('--work first/failed');
});
