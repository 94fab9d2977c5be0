import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SparseColumn } from '../../../base/compact/column.js';
import { StoredLists } from '../../../base/compact/stored-lists.js';
import { SpillFile } from '../../../base/files/spill-file.js';
import { folderOf } from '../../support/files.js';

test('lists come back as they were, from memory and from a file that others write to as well', () => {
  const folder = folderOf();
  const file = new SpillFile(folder);
  const lists = new StoredLists(file);
  const long = Int32Array.from({ length: 2_200_000 }, (_, index) => index);
  const short = [[1, -2], [], [3], [4, 5, 6], [...long.subarray(0, 63)], [...long.subarray(0, 64)], [7]];
  const places = short.map((list, index) => {
    if (index % 2 === 1) lists.add(long);
    if (index === 3) file.append(Buffer.from('other bytes'));
    return lists.add(new Int32Array(list));
  });
  expect(readdirSync(folder)).toHaveLength(1);
  expect(places.map((place) => [...lists.get(place)])).toEqual(short);
  file.close();
});

test('a sparse column holds 0 wherever nothing was set', () => {
  const column = new SparseColumn();
  expect(column.get(5)).toBe(0);
  column.set(5, 1);
  column.set(2 ** 30, -2);
  expect([5, 6, 2 ** 20, 2 ** 30, 5].map((index) => column.get(index))).toEqual([1, 0, 0, -2, 1]);
});
