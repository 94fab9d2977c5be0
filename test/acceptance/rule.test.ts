// The rule before publishing on every night of the real dumps, and on nights that are damaged at random.
import { readFileSync } from 'node:fs';
import { describe, expect } from 'vitest';
import { DAY, wallClock } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { seededRandom } from '../../formats/avinor/synthetic-flights.js';
import { dateOf, moved, renumbered, ruleSite, subjectsOf } from '../support/checks.js';
import { addDays } from '../support/feeds.js';
import { testWith } from '../support/needs.js';
import { datesFrom, spring, winter } from '../support/nights.js';

const test = (name, work) => testWith('material')(name, work, 1_200_000);

const UNCOVERED = readFileSync('data/airports.csv', 'utf8')
  .split('\n')
  .filter((row) => row.endsWith(',no'))
  .map((row) => row.slice(0, 3));
const local = (instant) => wallClock(instant, 'Europe/Oslo').slice(0, 16);

const asKept = (legs) =>
  legs
    .filter(({ origin, destination }) => !UNCOVERED.includes(origin) && !UNCOVERED.includes(destination))
    .map(({ airline, number, origin, destination, departs, arrives, isCancelled }) => ({
      flight: airline + number,
      airline,
      origin,
      destination,
      departs_at: local(departs),
      arrives_at: local(arrives),
      is_cancelled: isCancelled,
    }));

const DAMAGES = {
  drop: () => [],
  double: (leg) => [leg, renumbered(leg)],
  move: (leg) => renumbered(moved(leg, 47)),
  redirect: (leg) => ({ ...leg, destination: leg.destination === 'LYR' ? 'RRS' : 'LYR' }),
};

/** The highest share that docs/reference/publish-checks.md allows any subject on an ordinary or a published date. */
const LIMIT = 0.7;
const HANDFUL = 5;

describe.each([
  ['status', 6],
  ['scheduled', 15],
])('with the window of the %s feed', (_, days) => {
  for (const [period, legsOf, first, last] of [
    ['2017', spring, '2017-02-17', addDays('2017-05-17', -days)],
    ['Christmas 2024', winter, '2024-11-24', '2025-01-20'],
  ])
    test(`no night of ${period} is refused`, async () => {
      const [site, legs] = [await ruleSite({ days }), asKept(await legsOf())];
      for (const date of datesFrom(first, last)) expect(await site.night(date, legs), date).toEqual([]);
    });

  test('a night that damages more than a handful and the limit of one subject is refused, and names it', async () => {
    const random = seededRandom(days);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const [site, all] = [await ruleSite({ days }), asKept(await spring())];
    const tonight = addDays('2017-03-17', -days);
    for (const date of datesFrom('2017-02-17', addDays(tonight, -1)).filter((_, day) => day % 2 === 0))
      expect(await site.night(date, all)).toEqual([]);
    const legs = all.filter((leg) => Math.abs(Date.parse(dateOf(leg)) - Date.parse(tonight)) < 17 * DAY);
    // Nothing can tell that a leg is gone if it was never published and is one more than usual, so those do not count.
    await site.night(tonight, legs, { isDry: true });
    const unexpected = await site.database.rows(`
      select concat_ws(' ', type, subject, date) as key, min(legs - expected) as legs from checks.subjects group by all`);
    const surplus = new Map(unexpected.map(({ key, legs }) => [key, Math.max(0, legs)]));

    let judged = 0;
    for (let trial = 0; trial < 60; trial++) {
      const [type, kind] = [
        pick(['network', 'airline', 'origin', 'destination', 'route', 'route']),
        pick(Object.keys(DAMAGES)),
      ];
      const subject = subjectsOf(pick(legs))[type];
      // It starts tomorrow, or on the last date, which is new. A network that loses that date only ends earlier.
      const isAtFarEnd = random() < 0.5 && !(type === 'network' && kind === 'drop');
      const [start, share] = [addDays(tonight, isAtFarEnd ? days - 1 : 1), pick([0.85, 1])];
      const own = legs.filter(
        (leg) => subjectsOf(leg)[type] === subject && dateOf(leg) >= start && dateOf(leg) < addDays(tonight, days),
      );
      const hit = new Set(own.filter(() => random() < (type === 'network' && kind === 'drop' ? 0.85 : share)));
      const unseenIn = (some) =>
        [...new Set(some.map(dateOf))].reduce((sum, date) => sum + (surplus.get(`${type} ${subject} ${date}`) ?? 0), 0);
      const isTooMany = (some) =>
        some.filter((leg) => hit.has(leg)).length - unseenIn(some) > Math.max(HANDFUL, LIMIT * some.length);
      if (![...groupBy(own, dateOf).values()].some(isTooMany) && (isAtFarEnd || !isTooMany(own))) continue;

      judged++;
      await site.night(
        tonight,
        legs.flatMap((leg) => (hit.has(leg) ? DAMAGES[kind](leg) : leg)),
        { isDry: true },
      );
      const named = site.refusals.flatMap((refusal) => [refusal.subject, ...refusal.alsoIn]);
      expect(named, `${kind} ${hit.size} legs of the ${type} ${subject} from ${start}`).toContain(subject);
    }
    expect(judged).toBeGreaterThan(35);
  });
});
