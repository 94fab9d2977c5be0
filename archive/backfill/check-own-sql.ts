// Finds the mistakes in the user's SQL that do not depend on the data, so that a backfill meets each once, and not once
// for each dump. The user's tables and tests are tried on stores that have all their tables and no rows.
import { defineSchema } from '../../base/create-tables.js';
import { type Database, withDatabase } from '../../base/database.js';
import { readTextFile } from '../../base/files/text-file.js';
import { quotedTable, withoutComments } from '../../base/sql-text.js';
import { readSchema } from '../../base/table-definitions.js';
import { useAllStores } from '../../pipeline/lineage.js';
import { ownSqlFor } from '../../pipeline/own-sql.js';
import { mistakeIn } from '../../pipeline/sql-errors.js';
import type { Settings } from '../../settings/definitions.js';
import { readProject } from '../../stages/own/project.js';
import { STAGES } from '../../stages/stages.js';

/** The schemas of the stores that a run makes of Avinor's flights, each after those that its views read. */
const SCHEMAS = [
  'schemas/dump.sql',
  'schemas/reference.sql',
  'schemas/legs.sql',
  'schemas/chains.sql',
  'schemas/patterns.sql',
  'schemas/journeys.sql',
  'schemas/timetable.sql',
];

/** A pivot may take its columns from the data, so neither it nor what reads it can be tried without rows. */
const PIVOT = /\bpivot(_wider)?\b/i;

const blaming = (path: string, work: Promise<unknown>): Promise<unknown> =>
  work.catch((error: unknown) => Promise.reject(mistakeIn(path, error)));

async function tryProject(database: Database, folder: string | null): Promise<void> {
  const schemas = SCHEMAS.map(readSchema);
  const stored = schemas.flatMap(({ tables }) => tables.map(({ name }) => name));
  const { tables, tests } = await readProject(database, folder, stored);
  if (tables.length + tests.length === 0) return;
  await database.run("attach ':memory:' as source; attach ':memory:' as target; attach ':memory:' as own");
  for (const schema of schemas) await defineSchema(database, schema);
  await useAllStores(database);
  const untried = new Set<string>();
  for (const { table, query, reads, path } of [...tables, ...tests]) {
    if (PIVOT.test(withoutComments(query)) || reads.some((name) => untried.has(name))) {
      untried.add(table);
      continue;
    }
    const creation = table.startsWith('own.') ? `create table ${quotedTable(table)} as` : '';
    await blaming(path, database.run(`${creation} from (${query}\n) limit 0`));
  }
}

/** Of the fixes, and of the files that replace a stage's, only the syntax is checked. */
export async function checkOwnSql({ sqlFolder, fixes }: Settings): Promise<void> {
  if (!sqlFolder && !fixes?.length) return;
  const replacing = STAGES.flatMap(({ sql = [] }) => [...ownSqlFor(sql, sqlFolder).values()]);
  await withDatabase({}, async (database) => {
    for (const path of [...replacing, ...(fixes ?? [])]) {
      const text = readTextFile(path);
      if (withoutComments(text).trim() !== '') await blaming(path, database.connection.extractStatements(text));
    }
    await tryProject(database, sqlFolder);
  });
}
