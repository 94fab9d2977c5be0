import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSchema } from '../../base/table-definitions.js';
import { expectGenerated } from '../support/docs.js';
import { ONE_FLIGHT } from '../support/feeds.js';
import { FEED } from '../support/gtfs.js';
import { runOn } from '../support/pipeline.js';
import { CLEAN } from '../validation/rules/edits.js';

const TABLES = `(
  select database_name, table_name, comment from duckdb_tables
  union all select database_name, view_name, comment from duckdb_views)`;

const UNCOMMENTED = `select table_name from ${TABLES} where comment is null union all select column_name from duckdb_columns where comment is null`;

const LISTED = `select concat(database_name, '.', table_name, '|', comment) from ${TABLES} order by all`;

/** The file in schemas/ that defines a table or a view. The page names no columns, so a new one leaves it as it is. */
const schemaOf = (table) =>
  readdirSync('schemas')
    .filter((file) => file.endsWith('.sql'))
    .find((file) => {
      const { tables, rest } = readSchema(`schemas/${file}`);
      return tables.some(({ name }) => name === table) || new RegExp(`view ${table}\\b`).test(rest);
    });

function rowFor(listed) {
  const [table, comment] = listed.split('|');
  const file = schemaOf(table);
  const columns = table.endsWith('.store_format') ? '`version`, `schemas_digest`' : `[${file}](../../schemas/${file})`;
  expect(columns, table).not.toContain('undefined');
  return `| \`${table}\` | ${comment} | ${columns} |`;
}

test('every table and column has a comment, and docs/reference/tables.md lists the tables', async () => {
  const lists = [];
  for (const input of [ONE_FLIGHT, FEED, CLEAN]) {
    const run = await runOn(input, { to: 'write', set: { timeZone: 'Europe/Oslo' } });
    expect(run.failure).toBeUndefined();
    expect(await run.query(UNCOMMENTED)).toEqual([]);
    lists.push((await run.query(LISTED)).map(rowFor));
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
  await expectGenerated('docs/reference/tables.md', text.join('\n\n'));
});
