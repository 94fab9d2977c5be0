import { expect, test } from 'vitest';
import { expectGenerated } from '../support/docs.js';
import { ONE_FLIGHT } from '../support/feeds.js';
import { runOn } from '../support/pipeline.js';

const TABLES = `(
  select database_name, table_name, comment from duckdb_tables
  union all select database_name, view_name, comment from duckdb_views)`;

test('every table and column has a comment, and docs/tables.md lists them', async () => {
  const run = await runOn(ONE_FLIGHT, { to: 'journeys' });
  expect(
    await run.query(
      `select table_name from ${TABLES} where comment is null union all select column_name from duckdb_columns where comment is null`,
    ),
  ).toEqual([]);
  const rows = await run.query(`
    select concat('| \`', database_name, '.', table_name, '\` | ', tables.comment, ' | ', string_agg(column_name, ', ' order by column_index), ' |')
    from ${TABLES} as tables join duckdb_columns using (database_name, table_name) group by database_name, table_name, tables.comment order by all`);
  await expectGenerated('docs/tables.md', ['| Table | Holds | Columns |', '|---|---|---|', ...rows].join('\n'));
});
