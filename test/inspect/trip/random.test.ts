// @module-tag slow
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withDatabase } from '../../../base/database.js';
import { trip } from '../../../index.js';
import { attachStore } from '../../../pipeline/stores.js';
import { cutOffStops } from '../../../timetable/travel/cut-off.js';
import { termsOf } from '../../../timetable/travel/terms.js';
import { givenSettings, runOn } from '../../support/pipeline.js';
import { allRides, bruteForce, bruteForceWays, changesBetween } from './brute-force.js';
import { gtfsOf, randomTimetable } from './random-feed.js';

const TIMES = ['00:00', '01:50', '02:00', '02:30', '03:00', '12:00', '22:30', '23:50'];
const seconds = (time) => Date.parse(time) / 1000;
const local = (id) => id.split(':').at(-1);

/** Each ride of an answer must be one that the timetable has, and must be able to follow the ride before. */
function expectRidable(timetable, { rides, changes }) {
  const all = allRides(timetable);
  const candidates = rides.map((ride) =>
    all.filter(
      ({ trip, date, on, off, departs, arrives, first, last }) =>
        [trip.id, date, on.stop, off.stop, departs, arrives, last - first - 1].join() ===
        [
          local(ride.journey),
          ride.date,
          local(ride.from.id),
          local(ride.to.id),
          seconds(ride.departs),
          seconds(ride.arrives),
          ride.via.length,
        ].join(),
    ),
  );
  for (const [index, own] of candidates.entries()) {
    expect(own).not.toEqual([]);
    if (index === 0) continue;
    const costs = candidates[index - 1].flatMap((before) => own.map((ride) => changesBetween(timetable, before, ride)));
    expect(Math.min(...costs)).toBeLessThanOrEqual(rides[index].change.staysAboard ? 0 : 1);
  }
  expect(rides.filter(({ change }) => change && !change.staysAboard)).toHaveLength(changes);
}

async function compare(seed, questions) {
  const timetable = randomTimetable(seed);
  const { work, failure } = await runOn(gtfsOf(timetable), { to: 'import' });
  expect(failure).toBeUndefined();
  const { pick, stops, dates } = timetable;
  const expected = bruteForce(timetable);
  const answers = [];
  for (let count = 0; count < questions; count++) {
    const from = pick(stops).id;
    const to = pick(stops.filter(({ id }) => id !== from)).id;
    const question = { from, to, date: pick(dates.slice(0, 5)), time: pick(TIMES) };
    const answer = await trip({ work, ...question });
    const found = answer.found
      ? { departs: seconds(answer.departs), arrives: seconds(answer.arrives), changes: answer.changes }
      : undefined;
    expect(found, `seed ${seed}: ${JSON.stringify(question)}`).toEqual(expected(question));
    if (answer.found) expectRidable(timetable, answer);
    answers.push(answer);
  }
  return answers;
}

test('trip agrees with a brute-force search, also over midnight and clock changes', { timeout: 600_000 }, async () => {
  const answers = [];
  for (let seed = 1; seed <= 15; seed++) answers.push(...(await compare(seed, 20)));
  const rides = answers.flatMap((answer) => answer.rides);
  const found = answers.filter((answer) => answer.found);
  const cases = {
    noTrip: answers.length - found.length,
    severalChanges: found.filter(({ changes }) => changes > 1).length,
    overMidnight: rides.filter(({ departs, arrives }) => departs.slice(0, 10) !== arrives.slice(0, 10)).length,
    overClockChange: found.filter(({ departs, arrives }) => departs.slice(19) !== arrives.slice(19)).length,
    stayingAboard: rides.filter(({ change }) => change?.staysAboard).length,
    byTransfer: rides.filter(({ change }) => change?.transfer && !change.staysAboard).length,
    walks: rides.filter(({ walk }) => walk).length,
  };
  expect(Object.entries(cases).filter(([, count]) => count < 3)).toEqual([]);
});

test('the stops that are cut off are those that the brute-force search finds no way to or from', {
  timeout: 300_000,
}, async () => {
  let named = 0;
  for (let seed = 100; seed < 112; seed++) {
    const whole = randomTimetable(seed);
    // With fewer trips, more stops are cut off.
    const timetable = { ...whole, trips: whole.trips.slice(0, 9) };
    const isKept = ({ trip, route }) =>
      (!trip || timetable.trips.some(({ id }) => id === trip)) &&
      (!route || timetable.trips.some((own) => own.route === route));
    timetable.transfers = whole.transfers.filter(({ from, to }) => isKept(from) && isKept(to));
    const { work } = await runOn(gtfsOf(timetable), { to: 'import' });
    const terms = termsOf((await givenSettings()).settings);
    const cutOff = await withDatabase({}, async (database) => {
      await attachStore(database, 'target', join(work, 'target.duckdb'));
      return cutOffStops(database, terms);
    });
    const served = [...new Set(timetable.trips.flatMap(({ calls }) => calls.map(({ stop }) => stop)))].sort();
    const hasWay = bruteForceWays(timetable);
    const cutOffFrom = (hub) =>
      served.map((stop) => [stop, hasWay(hub, stop), hasWay(stop, hub)]).filter((row) => row.includes(false));
    if (!cutOff) {
      expect(
        served.some((hub) => cutOffFrom(hub).length === 0),
        `seed ${seed}`,
      ).toBe(true);
      continue;
    }
    const rows = cutOff.stops.map(({ id, canBeReached, canBeLeft }) => [local(id), canBeReached, canBeLeft]);
    expect(rows, `seed ${seed}`).toEqual(cutOffFrom(local(cutOff.hub.id)));
    named += rows.length;
  }
  expect(named).toBeGreaterThan(10);
});
