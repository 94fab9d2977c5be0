import { expect, test } from 'vitest';
import { RecentMap } from '../../base/recent-map.js';

test('an entry lasts while it is used, and is gone after two periods without use', () => {
  const map = new RecentMap(10);
  map.forgetUnused(0);
  for (const key of ['used', 'idle for a period', 'idle']) map.set(key, 0);
  for (let now = 1; now <= 20; now++) {
    map.forgetUnused(now);
    expect(map.get('used')).toBe(0);
    if (now === 19) expect(map.has('idle for a period')).toBe(true);
  }
  expect(map.has('idle')).toBe(false);
});
