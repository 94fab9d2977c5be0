import { expect, test } from 'vitest';
import { mergeWarnings } from '../../formats/merged/account/warnings.js';

test.each([
  [0, 'These inputs share no stop, and have none within a walk of each other: bus, train.'],
  [1, 'These inputs share no stop, and no walk between them is known: bus, train.'],
])('with %i stops that lack a position, inputs that do not meet get the note "%s"', (stopsWithoutPosition, message) => {
  const inputs = [
    { name: 'bus', stops: 2, stopsWithoutPosition: 0 },
    { name: 'train', stops: 2, stopsWithoutPosition },
  ];
  const facts = { inputs, overlap: { dates: 1 }, meetings: [], proposedTransfers: 0, duplicates: [] };
  expect(mergeWarnings(facts, 'work')[0]).toMatchObject({ kind: 'inputs_apart', message });
});
