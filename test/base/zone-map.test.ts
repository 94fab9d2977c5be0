import { expect, test } from 'vitest';
import { zonesNear } from '../../base/zone-map.js';

test.each([
  ['Utsjoki', [69.908, 27.028]],
  ['Nuorgam', [70.082, 27.87]],
  ['Kilpisjärvi', [69.045, 20.8]],
  ['Tornio', [65.85, 24.15]],
])("%s may be on Finland's clock, wherever the map puts it", (_, point) => {
  expect(zonesNear(point)).toContain('Europe/Helsinki');
});

test('a place far from any border has one zone', () => {
  expect(zonesNear([60.39, 5.32])).toEqual(['Europe/Oslo']);
});
