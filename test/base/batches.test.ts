import { existsSync, mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { batchesOf, inBatches } from '../../base/batches.js';
import { withDatabase } from '../../base/database.js';
import { folderOf } from '../support/files.js';

async function all(items) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

test.each([0, 1000, 1001, 3000])(
  'a listing of %i rows keeps their order and their lists, each time it is read',
  (size) =>
    withDatabase({}, async (database) => {
      const batches = await batchesOf(database, {
        rows: `select range as id from range(${size}) order by id desc`,
        lists: { parts: 'select range // 2 as id, -range as position, range as item from range(2, 6000)' },
      });
      const expected = Array.from({ length: size }, (_, id) => ({
        id,
        parts: id === 0 ? [] : [2 * id + 1, 2 * id],
      })).reverse();
      const rows = async () => (await all(batches())).flat();
      expect([await rows(), await rows()]).toEqual([expected, expected]);
    }),
);

test('a few rows with long lists come in several batches, each list whole', () =>
  withDatabase({}, async (database) => {
    const batches = await batchesOf(database, {
      rows: 'select range as id from range(10)',
      lists: { parts: 'select range % 10 as id, range as position, range // 10 as item from range(120000)' },
    });
    const found = await all(batches());
    expect(found.map(({ length }) => length)).toEqual([2, 2, 2, 2, 2]);
    expect(
      found.flat().filter(({ parts }) => parts.length === 12_000 && parts.every((part, at) => part === at)),
    ).toHaveLength(10);
  }));

test('an error late in a result is an error, and not its end', () =>
  withDatabase({}, async (database) => {
    await expect(
      inBatches(database, "select if(range < 290000, 1, error('late')) from range(300000)").next(),
    ).rejects.toThrow('late');
  }));

test("what does not fit in memory goes to a scratch folder, which is removed, as is a killed process's", async () => {
  const scratchIn = folderOf();
  const abandoned = join(scratchIn, '.rutefly-scratch-old');
  mkdirSync(abandoned);
  utimesSync(abandoned, 0, 0);
  await withDatabase({ memory: 2e7, scratchIn }, async (database) => {
    await database.run('create table large as select range, hash(range) as noise from range(3000000)');
    expect([existsSync(abandoned), readdirSync(join(database.scratch, 'spill')).length > 0]).toEqual([false, true]);
    utimesSync(database.scratch, 0, 0);
    await withDatabase({ scratchIn }, async () => expect(existsSync(database.scratch)).toBe(true));
  });
  expect(readdirSync(scratchIn)).toEqual([]);
});
