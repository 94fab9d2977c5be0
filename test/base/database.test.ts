import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withDatabase } from '../../base/database.js';
import { folderOf } from '../support/files.js';

test('each statement gets the parameters that it names, and a list stays a list of texts', () =>
  withDatabase({}, async (database) => {
    const sql = `
      create table names as select unnest($names) as name;
      delete from names where name = $unwanted;
      select name from names where name not in $none order by name`;
    expect(await database.texts(sql, { names: ["it's", 'b', 'a'], unwanted: 'b', none: [] })).toEqual(['a', "it's"]);
    await expect(database.run('select $a, $b', { a: 1 })).rejects.toThrow('No value was given for $b.');
  }));

test("the stores' cached blocks can be given back, and the memory limit is then as it was", { tags: 'slow' }, () =>
  withDatabase({ memory: 3e8 }, async (database) => {
    await database.run(`
      attach '${join(folderOf(), 'store.duckdb')}' as store;
      create table store.noise as select hash(range) as noise from range(8000000);
      checkpoint store;
      select bit_xor(noise) from store.noise`);
    const limit = () => database.texts("select current_setting('memory_limit')");
    const cached = async () => (await database.rowOf('base/memory_in_use.sql')).cached;
    const before = await limit();
    expect(await cached()).toBeGreaterThan(5e7);
    await database.forgetCachedBlocks();
    expect(await cached()).toBeLessThan(2.5e7);
    expect(await limit()).toEqual(before);
  }),
);
