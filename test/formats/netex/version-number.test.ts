import { expect, test } from 'vitest';
import { versionOf } from '../../../formats/netex/version-number.js';

test('versions are ordered part by part, however many parts they have', () => {
  const ascending = [
    'any',
    '1',
    '1.0.2',
    '1.0.20260101',
    '1.0.20260102',
    '1.1.0',
    '1.2',
    '1.3.0',
    '1.9',
    '1.10',
    '1.999',
    '1.1000',
    'v2',
    '10',
    '20260131.2300',
    '20260131.2301',
    '20260201.0100',
  ];
  const numbers = ascending.map((version) => versionOf({ attributes: { version } }));
  expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => a - b));
});
