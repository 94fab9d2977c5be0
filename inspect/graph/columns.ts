// Gives each table its columns. All tables are created empty in memory, so that DuckDB describes the views and the
// user's tables too, even before any run.
import { commentsOn, defineSchema } from '../../base/create-tables.js';
import type { Database } from '../../base/database.js';
import { messageOf } from '../../base/failure.js';
import { quotedTable } from '../../base/sql-text.js';
import { SEARCHED_STORES, useAllStores } from '../../pipeline/lineage.js';
import { mistakeIn } from '../../pipeline/sql-errors.js';
import type { GraphColumn, GraphTable } from './model.js';
import type { Outline } from './outline.js';

/** The columns of every table and view that is attached, by its name. */
export async function columnsIn(database: Database): Promise<Map<string, GraphColumn[]>> {
  const rows = (await database.rows(`
    select
        database_name || '.' || table_name as name,
        list({name: column_name, type: lower(data_type), about: coalesce(comment, '')} order by column_index) as columns
    from duckdb_columns
    where schema_name = 'main'
    group by all`)) as { name: string; columns: GraphColumn[] }[];
  return new Map(rows.map(({ name, columns }) => [name, columns]));
}

/** Creates the user's tables in order, and notes the mistake in each that cannot be created. */
async function createOwn(database: Database, tables: GraphTable[]): Promise<void> {
  // A query that the parser cannot see into may need rows to tell its columns, so an error there or after it is no
  // proof of a mistake. Nor is an error after a table that is missing.
  const doubtful = new Set<string>();
  for (const table of tables) {
    const { name, sql, isExact, madeFrom } = table;
    if (!isExact || madeFrom.some((read) => doubtful.has(read))) doubtful.add(name);
    for (const { file, text } of sql) {
      try {
        await database.run(`create table ${quotedTable(name)} as from (${text}\n) limit 0`);
      } catch (error) {
        if (!doubtful.has(name)) table.problem = messageOf(mistakeIn(file, error));
        doubtful.add(name);
      }
    }
  }
}

export async function describeAll(database: Database, { schemas, tables }: Outline): Promise<void> {
  for (const store of SEARCHED_STORES) await database.run(`attach ':memory:' as ${store}`);
  for (const schema of schemas)
    await defineSchema(database, { ...schema, rest: `${schema.rest}\n${schema.tables.map(commentsOn).join('\n')}` });
  await useAllStores(database);
  const ownTables = tables.filter(({ name }) => name.startsWith('own.'));
  await createOwn(database, ownTables);

  const columns = await columnsIn(database);
  const views = (await database.rows(
    "select database_name || '.' || view_name as name, comment from duckdb_views where comment is not null",
  )) as { name: string; comment: string }[];
  for (const table of tables) {
    table.columns = columns.get(table.name) ?? [];
    table.about ||= views.find(({ name }) => name === table.name)?.comment ?? '';
  }
}
