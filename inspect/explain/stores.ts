import type { Database } from '../../base/database.js';

/**
 * Whether the target store, the DuckDB file with the timetable, has a table. It lacks one if the stage that makes it
 * has not run, or ran in a release that did not have it.
 */
export async function hasTargetTable(database: Database, name: string): Promise<boolean> {
  return (await database.count("duckdb_tables where database_name = 'target' and table_name = $name", { name })) > 0;
}
