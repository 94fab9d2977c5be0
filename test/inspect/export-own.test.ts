import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportTimetable } from '../../index.js';
import { command } from '../support/cli.js';
import { scheduled } from '../support/feeds.js';
import { folderOf } from '../support/files.js';
import { testWith } from '../support/needs.js';
import { ownPostgres } from '../support/postgres.js';

const connect = ownPostgres();
const loading = ({ address, schema }, work, more) =>
  exportTimetable({ format: 'postgres', out: address, schema, work, ...more });

async function projectOf(files) {
  const [folder, work] = [folderOf(files), folderOf()];
  const dump = folderOf({
    'BOO.xml': scheduled('WF1 2026-02-01 BOO 07:00 LKN 07:25', 'WF2 2026-02-02 BOO 07:00 SVJ 07:25'),
  });
  async function running() {
    const { status, stderr } = await command(['run', dump, '--work', work, '--sql-folder', folder, '--to', 'own']);
    expect(status, stderr).toBe(0);
  }
  await running();
  return { folder, work, running };
}

/** A value in DuckDB, and its type and text in PostgreSQL. */
const VALUES = [
  ['170141183460469231731687303715884105727::hugeint', 'numeric 170141183460469231731687303715884105727'],
  ['18446744073709551615::ubigint', 'numeric 18446744073709551615'],
  ['255::utinyint', 'smallint 255'],
  ['12345678901234567890.12::decimal(30, 2)', 'numeric 12345678901234567890.12'],
  ["'-inf'::double", 'double precision -Infinity'],
  ["interval '14 months 3 days' - interval 90 minutes", 'interval 1 year 2 mons 3 days -01:30:00'],
  ["'b]'::enum('a', 'b]')", 'text b]'],
  ["date '0044-03-15 (BC)'", 'date 0044-03-15 BC'],
  ["timestamptz '2026-01-01 12:00:00+01'", 'timestamp with time zone 2026-01-01 11:00:00+00'],
  ["timestamp_ns '2026-01-01 12:00:00.123456789'", 'timestamp without time zone 2026-01-01 12:00:00.123457'],
  ["timetz '12:00:00+01'", 'time with time zone 12:00:00+01'],
  [String.raw`'a\x00'::blob`, String.raw`bytea \x6100`],
  ["'101'::bit", 'bit varying 101'],
  ["'a' || chr(0) || 'b'", 'text ab'],
  [String.raw`['a"\', null, 'NULL', '']`, String.raw`text[] {"a\"\\",NULL,"NULL",""}`],
  ['[]::date[]', 'date[] {}'],
  ['null::integer[]', 'integer[]'],
  ['array_value(1.5, 2.5)', 'numeric[] {1.5,2.5}'],
  ['[[1], [2, 3]]', 'jsonb [[1], [2, 3]]'],
  [`{a: 'nan'::double, b: 'NaN "x' || chr(0)}`, String.raw`jsonb {"a": "NaN", "b": "NaN \"x"}`],
  ['{a: 12345678901234567890123::hugeint}', 'jsonb {"a": 12345678901234567890123}'],
  ['[{a: 12345678901234567890.12}]', 'jsonb [{"a": 12345678901234567890.12}]'],
  ["map {'k': 1}", 'jsonb {"k": 1}'],
  ['union_value(n := 2)', 'jsonb {"n": 2}'],
  [`'{"a": [null]}'::json`, 'jsonb {"a": [null]}'],
  ['null::struct(a integer)', 'jsonb'],
];

testWith('postgis')('own tables arrive with their descriptions, whatever their types and names', async () => {
  const long = 'ø'.repeat(40);
  const database = await connect();
  const { sql, schema } = database;
  const { work } = await projectOf({
    'tables/types.sql': `select ${VALUES.map(([value], index) => `${value} as c${index}`)}`,
    'tables/Lines.sql': "-- Bodø's lines.\nselect id from target.lines",
    'tables/my table.sql': `select 1 as xmin, 2 as "a ""b", 3 as ${long}1, 4 as ${long}2, [5] as item`,
    [`tables/${long}1.sql`]: String.raw`select unnest(['\.', null, '']) as text`,
    [`tables/${long}2.sql`]: 'select 1 as one where false',
    'tests/fine.sql': 'select 1 as one where false',
  });
  await loading(database, work, { dates: '2026-02-01' });
  for (const [index, [, expected]] of VALUES.entries())
    expect(await sql(`select pg_typeof(c${index}), c${index} from own_types`)).toEqual([expected]);
  expect(await sql('select (select count(*) from lines), count(*) from own_lines')).toEqual(['1 2']);
  expect(await sql("select obj_description('own_lines'::regclass)")).toEqual([expect.stringMatching(/^Bodø's lines/)]);
  expect(await sql(`select *, col_description(tableoid, 1) from "own_my table"`)).toEqual(['1 2 3 4 {5} xmin']);
  const cut = await sql(`select tablename from pg_tables where schemaname = '${schema}' and tablename like 'own_ø%'`);
  const counts = [];
  for (const name of cut) counts.push(...(await sql(`select count(*) from "${name}"`)));
  expect(counts.sort()).toEqual(['0', '3']);
});

testWith('postgis')('an own table follows its file, and nothing that the user made in PostgreSQL is lost', async () => {
  const database = await connect();
  const { sql, schema } = database;
  const { folder, work, running } = await projectOf({
    'tables/a.sql': 'select 1 as n',
    'tables/b.sql': 'select 1 as n',
  });
  const names = () =>
    sql(`select tablename from pg_tables where schemaname = '${schema}' and tablename like 'own%' order by 1`);
  await loading(database, work);
  await sql('create view mine as select * from own_a; create table own_notes (); alter table own_b rename to own_old');
  writeFileSync(join(folder, 'tables/a.sql'), '-- Two.\nselect 2 as n');
  await expect(loading(database, work)).rejects.toThrow('own is stale: your tables/a.sql changed');
  await running();
  await loading(database, work);
  expect(await sql("select n, left(obj_description('own_a'::regclass), 4) from mine")).toEqual(['2 Two.']);

  writeFileSync(join(folder, 'tables/a.sql'), "select 'x' as word");
  rmSync(join(folder, 'tables/b.sql'));
  await running();
  await expect(loading(database, work)).rejects.toThrow('view mine depends on table own_a');
  expect(await names()).toEqual(['own_a', 'own_b', 'own_notes', 'own_old']);
  await sql('drop view mine');
  await loading(database, work);
  expect([await sql('select word from own_a'), await names()]).toEqual([['x'], ['own_a', 'own_notes', 'own_old']]);

  rmSync(join(folder, 'tables/a.sql'));
  await running();
  await loading(database, work);
  expect(await names()).toEqual(['own_notes', 'own_old']);
});

testWith('postgis')('an edited test does not hold back an export', async () => {
  const { folder, work } = await projectOf({ 'tables/a.sql': 'select 1 as n', 'tests/t.sql': 'from own.a limit 0' });
  writeFileSync(join(folder, 'tests/t.sql'), 'from own.a where n > 1');
  expect((await loading(await connect(), work)).sent.own_a).toBe(1);
});

test('a stale own table does not hold back other formats, and sql warns of it', async () => {
  const { folder, work } = await projectOf({ 'tables/a.sql': 'select 1 as n' });
  writeFileSync(join(folder, 'tables/a.sql'), 'select 2 as n');
  const out = join(folderOf(), 'map.geojson');
  expect((await exportTimetable({ work, format: 'geojson', out })).lines).toBe(2);
  expect((await command(['sql', 'from own.a', '--work', work])).stderr).toContain('own is stale');
});

testWith('postgis')('the command names the own tables that it sent', async () => {
  const { address, schema } = await connect();
  const { work } = await projectOf({ 'tables/one.sql': 'select 1 as one', 'tables/Lines.sql': 'from target.lines' });
  const { stdout } = await command([
    'export',
    '--format',
    'postgres',
    '--out',
    address,
    '--schema',
    schema,
    '--work',
    work,
  ]);
  expect(stdout).toContain('Your own tables: own_lines (2 rows), own_one (1 row).');
});
