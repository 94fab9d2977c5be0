// @module-tag slow
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sqlString, withDatabase } from '../../base/database.js';
import { isBehind, STORE_FORMAT } from '../../pipeline/migrations.js';
import { attachAsItIs } from '../../pipeline/stores.js';
import { command } from '../support/cli.js';
import { ONE_FLIGHT } from '../support/feeds.js';
import { FEED } from '../support/gtfs.js';
import { runOn } from '../support/pipeline.js';

const OF_ANOTHER_RELEASE = "update store_format set schemas_digest = 'other'";

const alter = (path, sql) =>
  withDatabase({}, (database) =>
    database.run(`attach ${sqlString(path)} as store; use store; ${sql}; ${OF_ANOTHER_RELEASE}`),
  );

test('a store of the same format that lacks a nullable column is read with it empty, and left as it is', async () => {
  const { work } = await runOn([FEED, ONE_FLIGHT], { to: 'import' });
  const target = join(work, 'target.duckdb');
  await withDatabase({}, async (database) => {
    for (const store of ['source', 'target']) {
      await attachAsItIs(database, store, join(work, `${store}.duckdb`), 'read_only');
      expect(await isBehind(database, store, STORE_FORMAT)).toBe(false);
    }
  });

  await alter(target, 'alter table lines drop description; alter table imported_lines drop description');
  await alter(join(work, 'source.duckdb'), 'alter table merged_lines drop description');
  const bytes = readFileSync(target);
  const query = ['target.lines', 'target.imported_lines', 'source.merged_lines']
    .map((table) => `select distinct description from ${table}`)
    .join(' union all ');
  const { stdout, stderr } = await command(['sql', query, '--work', work, '--json']);
  expect(stdout.match(/"description": ?null/g), stderr).toHaveLength(3);
  expect(readFileSync(target).equals(bytes)).toBe(true);
});
