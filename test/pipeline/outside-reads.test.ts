import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { dateReadBy, filesReadBy } from '../../pipeline/outside-reads.js';
import { fileOf } from '../support/files.js';

test.each([
  ["from read_csv('FILE', header = true)", 'a.txt'],
  ["from parquet_metadata('FILE')", 'a.parquet'],
  ["from legs, 'FILE' as seats", 'a.csv'],
  ['from legs JOIN /* Seats */ "FILE" using (origin)', 'a.CSV'],
  ["select 'it''s' from'FILE'", 'a.ndjson'],
  ["pivot 'FILE' on a", 'a.csv.zst'],
])('%s reads its file', (query, name) => {
  const file = fileOf('', name);
  expect(filesReadBy(query.replace('FILE', file), 'a.sql')).toEqual([file]);
});

test('a file may be named without quotes', () =>
  expect(filesReadBy('from package.json', 'a.sql')).toEqual(['package.json']));

test.each([
  'with read_times(a, b) as (select 1, 2) from read_times',
  `select 'copied from "a.csv" by read_csv(x)' -- from 'b.csv'`,
  "select 1, 'a.csv', t.json from t where file is distinct from 'b.csv'",
])('%s reads no file', (query) => expect(filesReadBy(query, 'a.sql')).toEqual([]));

test.each(["from legs, 'seats/*.csv'", "from read_csv('a' || '.csv')"])('%s is refused', (query) =>
  expect(() => filesReadBy(query, 'a.sql')).toThrow(/^a.sql: .*Name each file/s),
);

test.each([
  ['select ago(interval 1 day)', ['the date']],
  ['select CURRENT_DATE', ['the date']],
  ["select 'now()' -- today()", []],
])('%s depends on %j', (query, parts) => expect(Object.keys(dateReadBy(query))).toEqual(parts));

test('a missing file is named by the path where it was looked for', () => {
  expect(() => filesReadBy("from 'gone.ndjson'", 'a.sql')).toThrow(`there is no file ${resolve('gone.ndjson')}.`);
});
