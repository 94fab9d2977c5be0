// Stores of format 4 say in their dataset whether they hold flights. Older ones get that from their migration.

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withDatabase } from '../../base/database.js';
import { scheduled } from '../support/feeds.js';
import { folderOf } from '../support/files.js';
import { FEED } from '../support/gtfs.js';
import { query, runOn } from '../support/pipeline.js';
import { filesIn } from './answers.js';

test.each([
  ['format-1', 'flights', 'true'],
  ['format-3', 'flights', 'true'],
  ['format-3', 'gtfs', 'false'],
  ['format-1', 'netex', 'false'],
])('%s, %s: is_flights is %s', async (format, name, expected) => {
  const folder = folderOf(await filesIn(`test/upgrade/${format}/${name}.zip`));
  expect(await query(join(folder, 'work'), 'select is_flights from target.dataset')).toEqual([expected]);
});

test('a merge is not flights, but knows which of its inputs are, also when it is migrated', {
  tags: 'slow',
}, async () => {
  const merge = await runOn([FEED, scheduled('WF1 2026-01-12 BOO 07:00 LKN 07:25')], { to: 'import' });
  const flags = `
    select format, is_flights from source.merged_dataset join source.merged_inputs using (file)
    union all select 'the merge', is_flights from target.dataset
    order by all`;
  const expected = ['avinor true', 'gtfs false', 'the merge false'];
  expect(await merge.query(flags)).toEqual(expected);

  for (const [store, table] of Object.entries({ source: 'merged_dataset', target: 'dataset' })) {
    await withDatabase({}, (database) =>
      database.run(`
        attach '${join(merge.work, `${store}.duckdb`)}' as store;
        alter table store.${table} drop is_flights;
        update store.store_format set version = 3;
        alter table store.store_format drop schemas_digest;
        detach store`),
    );
  }
  expect(await merge.query(flags)).toEqual(expected);
});
