import { afterAll, expect, test } from 'vitest';
import { Database } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import { analysisOf, isMet } from '../../pipeline/analysed-sql.js';
import { Emptiness } from '../../scripts/analyse/empty-if.js';

const database = await Database.open();
afterAll(() => database.close());
await database.run('create schema s; create table s.none (x integer); create table s.one as select 1 as y');
const emptiness = await Emptiness.open(database);

const isJudgedEmpty = async (query) => isMet(await emptiness.of(query), (table) => table === 's.none');

test.each([
  'from s.none',
  'from s.one join S."None" on true',
  'from s.one semi join s.none on true',
  'from s.none left join s.one on true',
  'from s.none, unnest([1])',
  'with a as (from s.none), b as (from (from a)) from b union all from s.none',
  'from s.none except from s.one',
  'select x, count(*) from s.none group by x',
  'select x, count(*) from s.none group by all',
  'select count(*) over () from s.none where x > (select max(y) from s.one)',
])('%s is known to give no rows', async (query) => {
  expect([await isJudgedEmpty(query), await database.count(`(${query})`)]).toEqual([true, 0]);
});

test.each([
  'select count(*) from s.none',
  'select geomean(x) from s.none',
  'select 1 from s.none having true',
  'select 1 from s.none order by max(x)',
  "select 'a', count(*) from s.none group by all",
  'select x, count(*) from s.none group by rollup (x)',
  'select 1 from s.none group by ()',
  'from s.one left join s.none on true',
  'from s.one anti join s.none on true',
  'from s.none right join s.one on true',
  'from s.none full join s.one on true',
  'from s.none positional join s.one',
  'from s.none union all from s.one',
  'from s.one except from s.none',
  'with a as (from s.none) from (with a as (from s.one) from a)',
  'with a as (from s.none) from (with recursive a as (select 1 union from a) from a)',
  'select (from s.none)',
])('%s gives a row, and is not taken to be empty', async (query) => {
  expect([await isJudgedEmpty(query), await database.count(`(${query})`)]).toEqual([false, 1]);
});

test('the build has analysed the SQL files of the stages, and that says nothing of an edited one', () => {
  const query = readSql('stages/import/notices.sql');
  expect(isMet(analysisOf(query).emptyIf, (table) => table === 'target.imported_notices')).toBe(true);
  expect(analysisOf(`${query} union all from target.notices`)).toBeUndefined();
});
