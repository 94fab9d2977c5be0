import { eastward, METRES_PER_DEGREE, metresBetween, narrowingAt, type Point } from '../../../base/geography.js';

/** A point of a shape, or a stop, with its shape_dist_traveled if it has one. */
export interface Marked {
  point: Point;
  distance: number | null;
}

/** A place on a shape: on the stretch after a point, some share of the way to the next. */
interface Place {
  stretch: number;
  share: number;
}

/** The work and the memory are the stops times the points. */
const MOST_CELLS = 2e8;
/** A stop that is further than this from a shape is not on it. */
const STRAY_METRES = 500;
/** Stops are seldom further from their shape than this, on average. */
const USUAL_METRES = 30;
/** A cut this near a point is at the point, so that to cut a shape again changes nothing: rounding turns a shorter stretch too much. */
const SAME_METRES = 0.5;
/** A stop's stated distance only decides between places that are about as near, such as the two sides of a street. */
const DISTANCE = { slack: 50, weight: 0.1, mostMetres: 30 };

/** The shape in metres around a stop. */
class View {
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

  nearestShare(stretch: number): number {
    const [x, y] = [this.east(stretch), this.north(stretch)];
    const [dx, dy] = [this.east(stretch + 1) - x, this.north(stretch + 1) - y];
    return Math.min(1, Math.max(0, -(x * dx + y * dy) / (dx * dx + dy * dy || 1)));
  }

  cost(stretch: number, share: number): number {
    const x = this.east(stretch) * (1 - share) + this.east(stretch + 1) * share;
    const y = this.north(stretch) * (1 - share) + this.north(stretch + 1) * share;
    const metres = Math.sqrt(x * x + y * y);
    if (this.stop.distance === null || !this.metresPerUnit) return metres;
    const along = (this.shape[stretch]?.distance ?? 0) * (1 - share) + (this.shape[stretch + 1]?.distance ?? 0) * share;
    const off = Math.abs(along - this.stop.distance) * this.metresPerUnit - DISTANCE.slack;
    return metres + Math.min(DISTANCE.mostMetres, Math.max(0, off) * DISTANCE.weight);
  }
}

function metresPerUnitOf(shape: Marked[]): number {
  const units = (shape.at(-1)?.distance ?? 0) - (shape[0]?.distance ?? 0);
  if (units <= 0 || shape.some(({ distance }) => distance === null)) return 0;
  return (
    shape.reduce((total, { point }, index) => total + metresBetween(shape[index - 1]?.point ?? point, point), 0) / units
  );
}

const [IS_BEST_SO_FAR, STAYS] = [1, 2];

/** The places of the stops, in order along the shape, that are nearest in all. So a loop, or a street that is passed twice, is no trouble. */
function placesOf(shape: Marked[], views: View[]): Place[] {
  const stretches = shape.length - 1;
  const choices = new Uint8Array(views.length * stretches);
  // For each stretch, the least cost with the last stop so far on it, and where on it that stop is.
  const [costs, shares] = [new Float64Array(stretches), new Float64Array(stretches)];
  for (const [index, view] of views.entries()) {
    let earlier = Infinity;
    for (let stretch = 0; stretch < stretches; stretch++) {
      const [before, nearest] = [costs[stretch] as number, view.nearestShare(stretch)];
      const onward = Math.max(nearest, shares[stretch] as number);
      const own = view.cost(stretch, nearest);
      const [moving, staying] = [earlier + own, before + (onward === nearest ? own : view.cost(stretch, onward))];
      choices[index * stretches + stretch] = (before < earlier ? IS_BEST_SO_FAR : 0) | (staying < moving ? STAYS : 0);
      costs[stretch] = Math.min(moving, staying);
      shares[stretch] = staying < moving ? onward : nearest;
      earlier = Math.min(earlier, before);
    }
  }
  const chosen = [costs.reduce((best, cost, stretch) => (cost < (costs[best] as number) ? stretch : best), 0)];
  for (let index = views.length - 1; index > 0; index--) {
    let stretch = chosen.at(-1) as number;
    if (!((choices[index * stretches + stretch] as number) & STAYS))
      for (stretch--; !((choices[index * stretches + stretch] as number) & IS_BEST_SO_FAR); ) stretch--;
    chosen.push(stretch);
  }
  const places: Place[] = [];
  for (const [index, stretch] of chosen.reverse().entries()) {
    const least = places.at(-1)?.stretch === stretch ? (places.at(-1)?.share ?? 0) : 0;
    places.push({ stretch, share: Math.max(least, (views[index] as View).nearestShare(stretch)) });
  }
  return places;
}

function pointAt(shape: Marked[], { stretch, share }: Place): Point {
  const [from, to] = [(shape[stretch] as Marked).point, (shape[stretch + 1] as Marked).point];
  const metres = metresBetween(from, to);
  if (Math.min(share, 1 - share) * metres < SAME_METRES) return share < 0.5 ? from : to;
  const point = [from[0] + share * (to[0] - from[0]), eastward(0, from[1] + share * eastward(from[1], to[1]))];
  return point.map((degrees) => Number(degrees.toFixed(7))) as Point;
}

interface Fit {
  shape: Marked[];
  places: Place[];
  ends: Point[];
  /** The metres from each stop to its place, and their mean. */
  gaps: number[];
  mean: number;
}

function fitOf(shape: Marked[], stops: Marked[]): Fit {
  const metresPerUnit = metresPerUnitOf(shape);
  const places = placesOf(
    shape,
    stops.map((stop) => new View(shape, stop, metresPerUnit)),
  );
  const ends = places.map((place) => pointAt(shape, place));
  const gaps = stops.map(({ point }, index) => metresBetween(point, ends[index] as Point));
  return { shape, places, ends, gaps, mean: gaps.reduce((total, metres) => total + metres) / gaps.length };
}

/** A feed may give a trip the shape of the other direction. */
function bestFit(shape: Marked[], stops: Marked[]): Fit {
  const forward = fitOf(shape, stops);
  const backward = forward.mean > USUAL_METRES ? fitOf(shape.toReversed(), stops) : forward;
  return backward.mean < forward.mean / 2 ? backward : forward;
}

/** The part of a shape from each stop to the next. Nothing for a hop that it does not follow, as when it is another trip's, or ends too soon. */
export function cutAtStops(drawn: Marked[], stops: Marked[]): (Point[] | undefined)[] {
  if (drawn.length * stops.length > MOST_CELLS) return [];
  const { shape, places, ends, gaps } = bestFit(drawn, stops);
  const strays = gaps.map((metres) => metres > STRAY_METRES);
  // A few stops may be in the wrong place themselves.
  const isFollowed = 2 * strays.filter(Boolean).length <= stops.length;
  const isOnePlace =
    ends.every((end) => String(end) === String(ends[0])) && places[0]?.stretch === places.at(-1)?.stretch;
  return places.slice(1).map((to, index) => {
    const passed = shape.slice((places[index] as Place).stretch + 1, to.stretch + 1).map(({ point }) => point);
    const points = [ends[index] as Point, ...passed, ends[index + 1] as Point];
    const distinct = points.filter((point, at) => String(point) !== String(points[at - 1]));
    const isNear = !strays[index] && !strays[index + 1];
    if (distinct.length > 1) return isNear || isFollowed ? distinct : undefined;
    return isNear && isFollowed && !isOnePlace ? [...distinct, ...distinct] : undefined;
  });
}
