// Positions do not show where a vehicle went between them, and spare time proves nothing, since it may have been spent
// at a red light. So a stop gets times only if the straight line from one position to the next leads past it.
import { FlatMap, metresBetween, type Point } from '../../base/geography.js';
import { isRoundabout, leftOutOf, type Step } from './moves.js';
import { NOISE_METRES, type Path, REACH_METRES } from './path.js';

/** Each place that is tried as the end of a shortcut is this many times as far from the stop as the last. */
const SPACING = 1.1;

/** A run's first or last position lacks a neighbour. The place this far from it along the path stands in for that. */
const UNSEEN_METRES = 1000;

/** Whether the straight line between two points keeps clear of a stop. */
function misses(stop: Point, from: Point, to: Point): boolean {
  const map = new FlatMap(stop);
  return map.metresTo(from, to, map.nearestShare(from, to)) > REACH_METRES;
}

/** The places from a stop to a step, at which a shortcut past that stop could start or end. */
function turnings(path: Path, stop: number, end: Step): { along: number; point: Point }[] {
  const places = [{ along: end.along, point: end.sighting.point }];
  for (let metres = REACH_METRES; metres < Math.abs(end.along - stop); metres *= SPACING) {
    const along = stop + Math.sign(end.along - stop) * metres;
    places.push({ along, point: path.pointAt(along) });
  }
  return places;
}

/** Whether the path goes out of its way for a stop between two steps, as it does on a spur or a loop. */
function isOnDetour(stop: number, from: Step, to: Step, path: Path): boolean {
  const point = path.pointAt(stop);
  const ends = turnings(path, stop, to);
  return turnings(path, stop, from).some((start) =>
    ends.some(
      (end) =>
        isRoundabout(end.along - start.along, metresBetween(start.point, end.point)) &&
        misses(point, start.point, end.point),
    ),
  );
}

/** A step that is some metres further along the path, or further back. There is none beyond the path's ends. */
function onPathFrom(step: Step, metres: number, path: Path): Step | undefined {
  const along = Math.max(0, Math.min(step.along + metres, path.length));
  if (Math.abs(along - step.along) <= REACH_METRES) return undefined;
  return { ...step, along, sighting: { ...step.sighting, point: path.pointAt(along) } };
}

/** Whether the vehicle may have kept clear of a call's stop in the move from `steps[index]`. */
export function mayHaveBypassed(call: number, steps: readonly Step[], index: number, path: Path): boolean {
  // A vehicle may leave from a bay that is some way from its first stop.
  if (call === 0) return false;
  const from = steps[index] as Step;
  const to = steps[index + 1] as Step;
  // A position in between that did not fit the path may be a stray, but it may also show a diversion.
  if (leftOutOf({ from, to }) > 0) return true;
  const along = path.stops[call] as number;
  const stop = path.pointAt(along);
  const isMissed = (start: Step, end: Step): boolean => misses(stop, start.sighting.point, end.sighting.point);
  const usualMisfit = path.isDrawnAt(call) ? NOISE_METRES : REACH_METRES;

  /** One position is not enough to show that the vehicle passed the stop, if it is off the path or on a detour. */
  function restsOnStray(suspect: number): boolean {
    const step = steps[suspect] as Step;
    const before = steps[suspect - 1] ?? onPathFrom(step, -UNSEEN_METRES, path);
    const after = steps[suspect + 1] ?? onPathFrom(step, UNSEEN_METRES, path);
    if (!before || !after || !isMissed(before, after)) return false;
    const misfit = metresBetween(step.sighting.point, path.pointAt(step.along));
    return misfit > usualMisfit || isOnDetour(along, before, after, path);
  }

  return isMissed(from, to) || restsOnStray(index) || restsOnStray(index + 1);
}
