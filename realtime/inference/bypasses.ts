// Positions do not show where a vehicle went between them. If a stop is on a spur or a loop, a vehicle that skipped it
// gives the same two positions as one that went there. Spare time proves nothing, since it may have been spent at a
// red light. So a stop gets times only if every plausible way from one position to the next leads past it.
import { FlatMap, metresBetween, type Point } from '../../base/geography.js';
import { isRoundabout, leftOutOf, type Step } from './moves.js';
import { type Path, REACH_METRES } from './path.js';

/** Each place that is tried as the end of a shortcut is this many times as far from the stop as the last. */
const SPACING = 1.1;

/** Whether the straight line between two points keeps clear of a stop. */
function misses(stop: Point, from: Point, to: Point): boolean {
  const map = new FlatMap(stop);
  return map.metresTo(from, to, map.nearestShare(from, to)) > REACH_METRES;
}

/** The places from a stop to one end of a move, at which a shortcut past that stop could start or end. */
function turnings(path: Path, stop: number, end: Step): { along: number; point: Point }[] {
  const places = [{ along: end.along, point: end.sighting.point }];
  for (let metres = REACH_METRES; metres < Math.abs(end.along - stop); metres *= SPACING) {
    const along = stop + Math.sign(end.along - stop) * metres;
    places.push({ along, point: path.pointAt(along) });
  }
  return places;
}

/** Whether a step is so far from the path that it may be a stray position, which says nothing of the way taken. */
const mayBeStray = ({ along, sighting }: Step, path: Path): boolean =>
  metresBetween(sighting.point, path.pointAt(along)) > REACH_METRES;

/**
 * Whether the vehicle may have kept clear of a call's stop in the move from `steps[index]`. On a shape, it may have cut
 * across wherever the shape goes a long way round. Without one, the roads are not known, so it may have gone straight.
 */
export function mayHaveBypassed(call: number, steps: readonly Step[], index: number, path: Path): boolean {
  const [from, to] = steps.slice(index, index + 2) as [Step, Step];
  const along = path.stops[call] as number;
  // A vehicle may leave from a bay that is some way from its first stop.
  if (call === 0) return false;
  const stop = path.pointAt(along);
  const isMissed = (start = from, end = to): boolean => misses(stop, start.sighting.point, end.sighting.point);
  if (!path.isDrawnAt(call))
    return (
      isMissed() ||
      (mayBeStray(from, path) && isMissed(steps[index - 1], to)) ||
      (mayBeStray(to, path) && isMissed(from, steps[index + 2]))
    );
  if (along === from.along || along === to.along) return false;
  // The position that could have shown the vehicle on the shape was somewhere else.
  if (leftOutOf({ from, to }) > 0 && isMissed()) return true;
  const ends = turnings(path, along, to);
  return turnings(path, along, from).some((start) =>
    ends.some(
      (end) =>
        isRoundabout(end.along - start.along, metresBetween(start.point, end.point)) &&
        misses(stop, start.point, end.point),
    ),
  );
}
