import { expect, test } from 'vitest';
import { seededRandom } from '../../formats/avinor/synthetic-flights.js';
import { Walks } from '../../timetable/travel/walks.js';

const stopAt = (latitude, longitude, more = {}) => ({
  latitude,
  longitude,
  quay_id: null,
  stop_place_id: null,
  ...more,
});

const numbered = (stops) => stops.map((stop, index) => ({ ...stop, index }));

test.each([
  ['in Oslo', 59.9, 10.7, 400],
  ['across the date line', -16.8, 180, 400],
  ['at the pole', 89.99, 0, 2000],
  ['where both axes are 0', 0, 0, 100],
])('every stop within a walk is a candidate %s', (_, latitude, longitude, maxMetres) => {
  const random = seededRandom(7);
  const near = (degrees) => degrees + (random() - 0.5) * 0.02;
  const stops = numbered(
    Array.from({ length: 150 }, () => stopAt(near(latitude), ((near(longitude) + 540) % 360) - 180)),
  );
  const walks = new Walks(stops, maxMetres);
  const reachable = (from, among) => new Set(among.filter((to) => walks.shortWalk(from, to))).size;
  const counts = stops.map((from) => reachable(from, stops));
  expect(Math.max(...counts)).toBeGreaterThan(2);
  expect(stops.map((from) => reachable(from, walks.candidatesFor(from)))).toEqual(counts);
});

test('stops without a position are joined only within their stop place', () => {
  const [a, b, c] = numbered(['S', 'S', 'T'].map((stop_place_id) => stopAt(null, null, { stop_place_id })));
  const walks = new Walks([a, b, c], 400);
  expect(walks.shortWalk(a, b)).toEqual({ metres: null, seconds: 420 });
  expect(walks.shortWalk(a, c)).toBeUndefined();
});

test('a position that more than a thousand stops share is taken for a placeholder', () => {
  const stops = numbered(Array.from({ length: 1001 }, () => stopAt(0, 0)));
  const walks = new Walks(stops, 400);
  expect(walks.stopsWithoutPosition).toBe(1001);
  expect(walks.shortWalk(stops[0], stops[1])).toBeUndefined();
});
