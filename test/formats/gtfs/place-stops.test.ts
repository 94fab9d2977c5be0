import { expect, test } from 'vitest';
import { placeStops } from '../../../formats/gtfs/shapes/place-stops.js';

/** A point at the equator, where the map is flat, by its steps of about 11 m to the north and the east. */
const marked = ([north, east]) => ({ point: [north / 10_000, east / 10_000], distance: null });

function gap(shape, stop, { stretch, share }) {
  const place = shape[stretch].map((from, axis) => from + share * (shape[stretch + 1][axis] - from));
  return Math.hypot(place[0] - stop[0], place[1] - stop[1]);
}

function nearestShare(shape, stop, stretch) {
  const from = shape[stretch];
  const [north, east] = shape[stretch + 1].map((to, axis) => to - from[axis]);
  const share = ((stop[0] - from[0]) * north + (stop[1] - from[1]) * east) / (north ** 2 + east ** 2 || 1);
  return Math.min(1, Math.max(0, share));
}

/** Tries every choice of stretches in order. A stop is at its nearest place that is not behind the stop before. */
function leastTotalGap(shape, [stop, ...rest], previous = { stretch: 0, share: 0 }) {
  if (!stop) return 0;
  let least = Infinity;
  for (let stretch = previous.stretch; stretch < shape.length - 1; stretch++) {
    const share = Math.max(nearestShare(shape, stop, stretch), stretch === previous.stretch ? previous.share : 0);
    const place = { stretch, share };
    least = Math.min(least, gap(shape, stop, place) + leastTotalGap(shape, rest, place));
  }
  return least;
}

test('stops are placed in order, and as near in all as a search of every choice finds', () => {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  const points = (count) => Array.from({ length: count }, () => [below(20), below(20)]);
  const missed = [];
  for (let trial = 0; trial < 2000; trial++) {
    const shape = points(2 + below(5));
    const stops = points(2 + below(5));
    const places = placeStops(shape.map(marked), stops.map(marked));
    const isInOrder = places.every(
      ({ stretch, share }, index) =>
        index === 0 || stretch + share >= places[index - 1].stretch + places[index - 1].share,
    );
    const total = stops.reduce((sum, stop, index) => sum + gap(shape, stop, places[index]), 0);
    const excess = total - leastTotalGap(shape, stops);
    if (!isInOrder || Math.abs(excess) > 1e-6) missed.push({ shape, stops, excess });
  }
  expect({ count: missed.length, first: missed[0] }).toEqual({ count: 0 });
});
