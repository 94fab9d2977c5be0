// Shows the rows that a test returned on all of a backfill's dumps as one view, `backfill.test_NAME`.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Database, sqlPath, sqlString } from '../../base/database.js';
import { messageOf } from '../../base/failure.js';
import { groupBy } from '../../base/grouping.js';
import { quotedName } from '../../base/sql-text.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { folded } from '../../pipeline/lineage.js';
import { type DumpResult, dumpOfPath, folderOf } from '../backfill/results.js';

/** A test that was edited between dumps may have other columns in each, so the files are joined by name. */
const OPTIONS = "union_by_name = true, hive_partitioning = false, filename = 'rutefly_file'";

export async function createTestViews(
  database: Database,
  { workspace, observer }: Invocation,
  results: Map<string, DumpResult>,
): Promise<void> {
  const work = workspace.folder;
  const files = [...results].flatMap(([dump, { findings }]) =>
    (findings?.tests ?? []).flatMap(({ name, rowsFile }) =>
      rowsFile ? { name: folded(name), path: resolve(folderOf(work, dump), rowsFile) } : [],
    ),
  );
  for (const [name, ofTest] of groupBy(files, (file) => file.name)) {
    const view = `backfill.${quotedName(`test_${name}`)}`;
    const paths = ofTest.map(({ path }) => path);
    const [present, missing] = [paths.filter(existsSync), paths.find((path) => !existsSync(path))];
    if (missing) observer?.warn?.(`${missing} is missing. The next backfill makes it again.`);
    if (present.length === 0) continue;
    const statements = `
      create view ${view} as
      select ${dumpOfPath(work, 'rutefly_file')} as dump, * exclude (rutefly_file)
      from read_parquet([${present.map(sqlPath)}], ${OPTIONS});
      comment on view ${view} is ${sqlString(`One row per row that the test ${name} returned, with its dump.`)}`;
    // One damaged file must not stop queries of the other tables.
    await database
      .run(statements)
      .catch((error: unknown) => observer?.warn?.(`The rows of the test ${name} cannot be read: ${messageOf(error)}`));
  }
}
