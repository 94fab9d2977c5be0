import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { Workspace } from '../../pipeline/workspace.js';
import { command } from '../support/cli.js';
import { folderOf } from '../support/files.js';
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
  await sql(BODO, '--out', out);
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
  const [section] = /## Five useful queries.*?\n## /s.exec(readFileSync('docs/tools.md', 'utf8'));
  const queries = [...section.matchAll(/```sql\n(.*?)```/gs)].map(([, query]) => query);
  expect(queries).toHaveLength(5);
  for (const query of queries) expect((await sql(query, '--json')).json().length, query).toBeGreaterThan(0);
});
