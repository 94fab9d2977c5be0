// Finds where on a shape each stop of a trip lies.
// A stretch is the straight piece from one point of a shape to the next.
import { eastward, METRES_PER_DEGREE, metresBetween, narrowingAt, type Point } from '../../../base/geography.js';

/** A point of a shape, or a stop, with its shape_dist_traveled if it has one. */
export interface Marked {
  point: Point;
  distance: number | null;
}

/** A place on a shape. */
export interface Place {
  /** The index of the point where its stretch starts. */
  stretch: number;
  /** How far along that stretch it is, from 0 to 1. */
  share: number;
}

/**
 * A place costs more if the stop's shape_dist_traveled disagrees with it: this many metres for each metre beyond the
 * slack. The limit lets that decide only between places that are about as near, such as the two sides of a street.
 */
const DISTANCE_PENALTY = { slackMetres: 50, perMetre: 0.1, mostMetres: 30 };

/** A shape as it is seen from one stop: on a flat map in metres, with the stop at the origin. */
class ViewFromStop {
  /** How long a degree of longitude is at the stop, as a share of a degree of latitude. */
  private readonly narrowing: number;

  constructor(
    private readonly shape: Marked[],
    private readonly stop: Marked,
    private readonly metresPerUnit: number,
  ) {
    this.narrowing = narrowingAt(stop.point[0]);
  }

  private north = (index: number): number =>
    ((this.shape[index] as Marked).point[0] - this.stop.point[0]) * METRES_PER_DEGREE;
  private east = (index: number): number =>
    eastward(this.stop.point[1], (this.shape[index] as Marked).point[1]) * this.narrowing * METRES_PER_DEGREE;

  /** How far along a stretch it is nearest to the stop. */
  nearestShare(stretch: number): number {
    const x = this.east(stretch);
    const y = this.north(stretch);
    const dx = this.east(stretch + 1) - x;
    const dy = this.north(stretch + 1) - y;
    return Math.min(1, Math.max(0, -(x * dx + y * dy) / (dx * dx + dy * dy || 1)));
  }

  /** How badly a place suits the stop: the metres between them, plus any penalty. */
  cost(stretch: number, share: number): number {
    const x = this.east(stretch) * (1 - share) + this.east(stretch + 1) * share;
    const y = this.north(stretch) * (1 - share) + this.north(stretch + 1) * share;
    const metres = Math.sqrt(x * x + y * y);
    if (this.stop.distance === null || !this.metresPerUnit) return metres;
    const along = (this.shape[stretch]?.distance ?? 0) * (1 - share) + (this.shape[stretch + 1]?.distance ?? 0) * share;
    const excess = Math.abs(along - this.stop.distance) * this.metresPerUnit - DISTANCE_PENALTY.slackMetres;
    return metres + Math.min(DISTANCE_PENALTY.mostMetres, Math.max(0, excess) * DISTANCE_PENALTY.perMetre);
  }
}

/** GTFS does not name the unit of shape_dist_traveled, so it is told from the shape's length. 0 if it cannot be. */
function metresPerUnitOf(shape: Marked[]): number {
  const units = (shape.at(-1)?.distance ?? 0) - (shape[0]?.distance ?? 0);
  if (units <= 0 || shape.some(({ distance }) => distance === null)) return 0;
  let metres = 0;
  for (const [index, { point }] of shape.entries()) metres += metresBetween(shape[index - 1]?.point ?? point, point);
  return metres / units;
}

// Two flags are kept for each stop and stretch. Both tell of the stop before it.
/** The stop before costs less on this stretch than on any earlier one. */
const PREVIOUS_IS_BEST_SO_FAR = 1;
/** If this stop is on this stretch, it is cheapest to have the stop before on it too. */
const PREVIOUS_IS_ON_SAME_STRETCH = 2;

/**
 * Chooses the stretch of each stop by dynamic programming, so that the stops are in order at the least total cost.
 * Only one place is kept for each stop and stretch, so it can miss the least where several stops share a stretch.
 */
function cheapestStretches(views: ViewFromStop[], stretchCount: number): number[] {
  const flags = new Uint8Array(views.length * stretchCount);
  // For each stretch: the least total cost with the latest stop on that stretch, and how far along it that stop is.
  const costs = new Float64Array(stretchCount);
  const shares = new Float64Array(stretchCount);
  for (const [index, view] of views.entries()) {
    let leastEarlier = Infinity;
    for (let stretch = 0; stretch < stretchCount; stretch++) {
      const previousCost = costs[stretch] as number;
      const nearest = view.nearestShare(stretch);
      const costAtNearest = view.cost(stretch, nearest);
      // On the same stretch as the stop before, this stop may not lie behind that one.
      const onward = Math.max(nearest, shares[stretch] as number);
      const fromSame = previousCost + (onward === nearest ? costAtNearest : view.cost(stretch, onward));
      const fromEarlier = leastEarlier + costAtNearest;
      flags[index * stretchCount + stretch] =
        (previousCost < leastEarlier ? PREVIOUS_IS_BEST_SO_FAR : 0) |
        (fromSame < fromEarlier ? PREVIOUS_IS_ON_SAME_STRETCH : 0);
      costs[stretch] = Math.min(fromEarlier, fromSame);
      shares[stretch] = fromSame < fromEarlier ? onward : nearest;
      leastEarlier = Math.min(leastEarlier, previousCost);
    }
  }

  // Go back from the cheapest stretch for the last stop.
  const hasFlag = (index: number, stretch: number, flag: number): boolean =>
    ((flags[index * stretchCount + stretch] as number) & flag) !== 0;
  let stretch = costs.reduce((best, cost, each) => (cost < (costs[best] as number) ? each : best), 0);
  const chosen = [stretch];
  for (let index = views.length - 1; index > 0; index--) {
    if (!hasFlag(index, stretch, PREVIOUS_IS_ON_SAME_STRETCH)) {
      stretch--;
      while (!hasFlag(index, stretch, PREVIOUS_IS_BEST_SO_FAR)) stretch--;
    }
    chosen.push(stretch);
  }
  return chosen.reverse();
}

/** The place of each stop. They are chosen together and in order, so a street that is passed twice is no trouble. */
export function placeStops(shape: Marked[], stops: Marked[]): Place[] {
  const metresPerUnit = metresPerUnitOf(shape);
  const views = stops.map((stop) => new ViewFromStop(shape, stop, metresPerUnit));
  const places: Place[] = [];
  for (const [index, stretch] of cheapestStretches(views, shape.length - 1).entries()) {
    const previous = places.at(-1);
    const leastShare = previous?.stretch === stretch ? previous.share : 0;
    places.push({ stretch, share: Math.max(leastShare, (views[index] as ViewFromStop).nearestShare(stretch)) });
  }
  return places;
}
