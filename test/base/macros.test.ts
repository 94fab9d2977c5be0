import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withDatabase } from '../../base/database.js';
import { serviceDayStart, utcTime } from '../../base/dates.js';
import { metresBetween } from '../../base/geography.js';

test.each([
  ['2026-01-12', 'Europe/Oslo', '2026-01-11T23:00:00Z'],
  ['2026-03-29', 'Europe/Oslo', '2026-03-28T22:00:00Z'],
  ['2026-10-25', 'Europe/Oslo', '2026-10-24T23:00:00Z'],
  ['2018-11-04', 'America/Sao_Paulo', '2018-11-04T02:00:00Z'],
  ['2026-04-05', 'Australia/Lord_Howe', '2026-04-04T13:30:00Z'],
  ['2026-09-27', 'Pacific/Auckland', '2026-09-26T11:00:00Z'],
])('the service day %s in %s starts at %s, in SQL and in TypeScript', async (date, zone, start) => {
  const query = 'select epoch_ms(service_day_start($date::date, $zone))::varchar';
  const [inSql] = await withDatabase({}, (database) => database.texts(query, { date, zone }));
  expect([utcTime(Number(inSql)), utcTime(serviceDayStart(date, zone))]).toEqual([start, start]);
});

test('a distance is the same in SQL and in TypeScript, also across the date line and the globe', async () => {
  const degrees = (most) => fc.double({ min: -most, max: most, noNaN: true });
  const pairs = fc.sample(fc.tuple(degrees(90), degrees(180), degrees(90), degrees(180)), { seed: 1, numRuns: 200 });
  pairs.push([0, 179.5, 0, -179.5], [10, 20, -10, -160]);
  const query = `
    select metres_between(pair[1], pair[2], pair[3], pair[4])::varchar
    from unnest($pairs::json::double[][]) as pairs (pair)`;
  const inSql = await withDatabase({}, (database) => database.texts(query, { pairs: JSON.stringify(pairs) }));
  const inTypeScript = pairs.map((pair) => metresBetween(pair.slice(0, 2), pair.slice(2)));
  expect(inTypeScript.slice(-2).map(Math.round)).toEqual([111_195, 20_015_118]);
  for (const [index, metres] of inTypeScript.entries()) expect(Math.abs(inSql[index] - metres)).toBeLessThan(1);
});
