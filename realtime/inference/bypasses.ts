// Positions do not show where a vehicle went between them. If a stop is on a spur or a loop, a vehicle that skipped it
// gives the same two positions as one that went there. Spare time proves nothing, since it may have been spent at a
// red light. So a stop gets times only if every plausible way from one position to the next leads past it.
import { FlatMap, metresBetween, type Point } from '../../base/geography.js';
import { isRoundabout, type Move, type Step } from './moves.js';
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

/**
 * Whether the vehicle may have kept clear of a call's stop in a move. On a shape, it may have cut across wherever the
 * shape goes a long way round. Without one, the roads are not known, so it may have gone straight.
 */
export function mayHaveBypassed(call: number, { from, to }: Move, path: Path): boolean {
  const along = path.stops[call] as number;
  if (along === from.along || along === to.along) return false;
  const stop = path.pointAt(along);
  if (!path.isDrawnAt(call)) return misses(stop, from.sighting.point, to.sighting.point);
  const ends = turnings(path, along, to);
  return turnings(path, along, from).some((start) =>
    ends.some(
      (end) =>
        isRoundabout(end.along - start.along, metresBetween(start.point, end.point)) &&
        misses(stop, start.point, end.point),
    ),
  );
}
