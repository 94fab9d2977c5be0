import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ClusteredPairNumbers, PairNumbers, TextNumbers } from '../../../base/compact/numbering.js';
import { SpillFile } from '../../../base/files/spill-file.js';
import { folderOf } from '../../support/files.js';

/** What a Map gives: numbers from 1, in the order of first sight. */
function numbered(keys) {
  const numbers = new Map();
  return keys.map((key) => numbers.get(key) ?? numbers.set(key, numbers.size + 1).size);
}

test('texts are numbered as a Map would, and come back as they were', () =>
  fc.assert(
    fc.property(
      fc.array(fc.string({ unit: fc.constantFrom('a', 'b', 'ø', '😀', ':'), maxLength: 6 }), {
        maxLength: 400,
        size: 'max',
      }),
      (texts) => {
        const table = new TextNumbers();
        const numbers = texts.map((text) => table.numberOf(text));
        expect(numbers).toEqual(numbered(texts));
        expect(numbers.map((number) => table.textOf(number))).toEqual(texts);
      },
    ),
    { seed: 1, numRuns: 30 },
  ));

test('texts go on across blocks, also one that is larger than a block', () => {
  const texts = Array.from({ length: 60 }, (_, index) =>
    `${index % 40}`.padEnd(index === 20 ? 5_000_000 : 300_000, 'ø'),
  );
  const table = new TextNumbers();
  const numbers = texts.map((text) => table.numberOf(text));
  expect(numbers).toEqual(numbered(texts));
  expect(numbers.every((number, index) => table.textOf(number) === texts[index])).toBe(true);
});

test('a large table keeps most texts in a file, and still knows them all', { tags: 'slow' }, () => {
  const folder = folderOf();
  const file = new SpillFile(folder);
  const table = new TextNumbers(file);
  const textAt = (index) => `${index}`.padEnd(20_000 + (index % 7), 'ø');
  const indexes = Array.from({ length: 3000 }, (_, index) => index);
  for (const round of [1, 2])
    expect(
      indexes.map((index) => table.numberOf(textAt(index)) - 1),
      `round ${round}`,
    ).toEqual(indexes);
  expect(indexes.every((index) => table.textOf(index + 1) === textAt(index))).toBe(true);
  expect(readdirSync(folder)).toHaveLength(1);
  file.close();
  expect(readdirSync(folder)).toEqual([]);
});

test.for([PairNumbers, ClusteredPairNumbers])('pairs are numbered as a Map would: %#', (Table) =>
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.integer({ min: -20, max: 20 }), fc.nat(20)), { maxLength: 1000, size: 'max' }),
      (pairs) => {
        const table = new Table();
        const numbers = pairs.map((pair) => table.numberOf(...pair));
        expect(numbers).toEqual(numbered(pairs.map(String)));
        expect(numbers.map((number) => table.pairOf(number))).toEqual(pairs);
      },
    ),
    { seed: 1, numRuns: 30 },
  ),
);

test("a table has its base's numbers for the texts that the base had when it was made", () => {
  const base = new TextNumbers();
  for (const text of ['a', 'b']) base.numberOf(text);
  const table = new TextNumbers(undefined, base);
  base.numberOf('later');
  const texts = ['b', 'own', 'later', 'a', 'own'];
  const numbers = texts.map((text) => table.numberOf(text));
  expect(numbers).toEqual([2, 3, 4, 1, 3]);
  expect(numbers.map((number) => table.textOf(number))).toEqual(texts);
});
