import { afterAll, expect, test } from 'vitest';
import { Database } from '../../base/database.js';
import { descriptionOf, withoutClosingSemicolon } from '../../base/sql-text.js';
import { allDefinitions, allTables } from '../../base/table-definitions.js';
import { counted, listed } from '../../base/wording.js';
import { digestTable } from '../../pipeline/digests.js';
import { tablesReadBy } from '../../pipeline/lineage.js';

const database = await Database.open();
afterAll(() => database.close());

const KNOWN = [...allTables().map(({ name }) => name), 'own.a', 'own.legs', 'own.Væ-r'];

test.each([
  ['from TARGET."Legs" join source.main.airports on true', ['source.airports', 'target.legs']],
  ['select (select 1 from a), exists (from legs) -- from lines', ['own.a', 'target.legs']],
  ["select 'from target.lines', lines from own.legs", ['own.legs']],
  ['with a as (select 1) from a', []],
  ['with a as (from a) from a', ['own.a']],
  ['from (with a as (select 1) from a), a', ['own.a']],
  ['with recursive a as (select 1 union all from a) from a', []],
  ['from own."væ-r"', ['own.Væ-r']],
  ['from (select [1] as a), unnest(a)', []],
  ['from histogram(a, x)', ['own.a']],
  ['from dated_journeys', ['target.day_type_dates', 'target.journey_day_types']],
  ["from target.valid_spans('own.a')", ['own.a', 'target.validity_conditions']],
  ['from target.large_gaps(1)', ['source.airports', 'source.dump_files', 'target.airport_gaps']],
])('%s reads %j', async (query, tables) => {
  expect(await tablesReadBy(database, [query], KNOWN)).toEqual([{ tables, isExact: true }]);
});

test.each(["from query_table('own.a')", 'pivot own.a on x'])('%s may read any of our tables', async (query) => {
  const [{ tables, isExact }] = await tablesReadBy(database, [query], KNOWN);
  expect([isExact, tables.filter((name) => name.startsWith('own.')), tables.length]).toEqual([
    false,
    ['own.a'],
    KNOWN.length - 2,
  ]);
});

test('the parser can read every view and macro of the stores', async () => {
  const definitions = allDefinitions();
  const reads = await tablesReadBy(
    database,
    definitions.map(({ query }) => query),
    KNOWN,
  );
  expect(definitions.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['source.row_places', 'target.object_id']),
  );
  expect(definitions.filter((_, index) => !reads[index].isExact)).toEqual([]);
});

test('a digest ignores the order of rows, and nothing else', async () => {
  const digestOf = async (query) => {
    await database.run(`create or replace table t as ${query}`);
    return digestTable(database, 'memory.t');
  };
  const pairs = (rows) => `from (values ${rows}) as t(a, b)`;
  expect(await digestOf(pairs('(1, 2), (3, 4)'))).toBe(await digestOf(pairs('(3, 4), (1, 2)')));
  const queries = [
    ...['(1, 2), (3, 4)', '(1, 4), (3, 2)', '(2, 1), (4, 3)', '(1, 2), (1, 2)', '(3, 4), (3, 4)'].map(pairs),
    ...['[]::int[] as a', 'null::int[] as a', 'null::int[] as b', '1 as a', '1::bigint as a'].map(
      (each) => `select ${each}`,
    ),
    ...['interval 1 month', 'interval 30 day', '[[1], [2]]', '[[1, 2]]'].map((each) => `select ${each} as a`),
  ];
  const digests = new Set();
  for (const query of queries) digests.add(await digestOf(query));
  expect(digests.size).toBe(queries.length);
});

test.each([
  ['select 1 ; ; -- done;\n/* ; */\n', 'select 1   -- done;\n/* ; */\n'],
  ["select ';' -- a;", "select ';' -- a;"],
  ["select '--' ;", "select '--' "],
  ['select $$ -- $$, "/*";', 'select $$ -- $$, "/*"'],
])('%j without its closing semicolon is %j', (text, query) => expect(withoutClosingSemicolon(text)).toBe(query));

test.each([
  ['-- One\r\n--   two\r\n\r\n-- three\r\nselect 1', 'One two'],
  ['-- severity: warning\n\n/*\n * One\n * two\n */ select 1', 'One two'],
  ["select '-- no' -- Yes", 'Yes'],
  ['select 1', ''],
])('%j is described as %j', (text, about) => expect(descriptionOf(text)).toBe(about));

test('the macros for messages word them as the functions do', async () => {
  const query =
    "select unnest([counted(1, 'leg'), counted(2000, 'leg'), listed(['a', 'b'], 2), listed(['a', 'b'], 1)])";
  expect(await database.texts(query)).toEqual([
    counted(1, 'leg'),
    counted(2000, 'leg'),
    listed(['a', 'b'], 2),
    listed(['a', 'b'], 1),
  ]);
});
