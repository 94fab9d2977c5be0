import { expect, onTestFinished, test, vi } from 'vitest';
import { Column } from '../../../base/compact/column.js';
import { TextNumbers } from '../../../base/compact/numbering.js';
import { RepeatedTexts } from '../../../base/compact/repeated-texts.js';
import { SpillFile } from '../../../base/files/spill-file.js';

/** Adds each text with its index, and gives each repeat as its text, its index and the index of the first. */
function repeatsIn(texts, file, mayBeFirst = () => true) {
  const numbers = new TextNumbers();
  const all = new RepeatedTexts(1, file);
  const row = new Column();
  for (const [index, text] of texts.entries()) {
    row.push(index);
    numbers.copyWords(numbers.numberOf(text), row);
    all.add(row.takeAll(), 0);
  }
  return [...all.findRepeats(mayBeFirst)()].map(({ text, numbers, first }) => [text(), numbers[0], first[0]]);
}

test('each repeat comes with the first occurrence of its text, in the order of adding', () => {
  expect(repeatsIn(['a', 'blå', '', 'ab', 'blå', 'a', '', 'a'])).toEqual([
    ['blå', 4, 1],
    ['a', 5, 0],
    ['', 6, 2],
    ['a', 7, 0],
  ]);
});

test('an occurrence that may not be the first is found only after one that may', () => {
  const isOdd = ([index]) => index % 2 === 1;
  expect(repeatsIn(['a', 'b', 'a', 'a', 'a', 'a'], undefined, isOdd)).toEqual([
    ['a', 4, 3],
    ['a', 5, 3],
  ]);
});

test('among so many texts that some have equal hashes and most are in the file, only the true repeats are found', () => {
  const file = new SpillFile();
  onTestFinished(() => file.close());
  const append = vi.spyOn(file, 'append');
  const texts = Array.from({ length: 800_000 }, (_, index) => `id-${index % 799_000}`);
  const expected = Array.from({ length: 1000 }, (_, index) => [`id-${index}`, 799_000 + index, index]);
  expect(repeatsIn(texts, file)).toEqual(expected);
  expect(append.mock.calls.length).toBeGreaterThan(256);
});
