import { expect, test } from 'vitest';
import { expectGenerated } from '../support/docs.js';
import { ONE_FLIGHT } from '../support/feeds.js';
import { FEED } from '../support/gtfs.js';
import { runOn } from '../support/pipeline.js';
import { CLEAN } from '../validation/rules/edits.js';

const TABLES = `(
  select database_name, table_name, comment from duckdb_tables
  union all select database_name, view_name, comment from duckdb_views)`;

const UNCOMMENTED = `select table_name from ${TABLES} where comment is null union all select column_name from duckdb_columns where comment is null`;

const ROWS = `
  select concat('| \`', database_name, '.', table_name, '\` | ', tables.comment, ' | ', string_agg(column_name, ', ' order by column_index), ' |')
  from ${TABLES} as tables join duckdb_columns using (database_name, table_name) group by database_name, table_name, tables.comment order by all`;

test('every table and column has a comment, and docs/tables.md lists them', async () => {
  const lists = [];
  for (const input of [ONE_FLIGHT, FEED, CLEAN]) {
    const run = await runOn(input, { to: 'write', set: { timeZone: 'Europe/Oslo' } });
    expect(await run.query(UNCOMMENTED)).toEqual([]);
    lists.push(await run.query(ROWS));
  }
  const [flights, gtfs, netex] = lists;
  const sections = {
    'In every workspace': flights.filter((row) => gtfs.includes(row)),
    "From Avinor's flights": flights.filter((row) => !gtfs.includes(row)),
    'From GTFS or NeTEx': [...new Set([...gtfs, ...netex])].filter((row) => !flights.includes(row)).sort(),
  };
  const text = Object.entries(sections).map(([title, rows]) =>
    [`## ${title}\n`, '| Table | Holds | Columns |', '|---|---|---|', ...rows].join('\n'),
  );
  await expectGenerated('docs/tables.md', text.join('\n\n'));
});
