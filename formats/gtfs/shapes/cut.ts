// Cuts a trip's shape into hops. A hop is the part of the shape from one stop to the next.
// `Marked` is a point with its shape_dist_traveled. A `Place` on a shape is a `stretch`, the straight piece that starts
// at the point with that index, and a `share` of the way along it, from 0 to 1.
import { eastward, metresBetween, type Point } from '../../../base/geography.js';
import { type Marked, type Place, placeStops } from './place-stops.js';

/** To place the stops takes time and memory in proportion to the stops times the points. More than this is not cut. */
const MOST_STOPS_TIMES_POINTS = 2e8;
/** A stop that is further than this from a shape is not on it. */
const STRAY_METRES = 500;
/** Stops are seldom further from their shape than this, on average. */
const USUAL_METRES = 30;
/** A cut this near a point of the shape is made at that point, so that to cut a shape again changes nothing. */
const SAME_METRES = 0.5;

const isSamePoint = (a: Point, b?: Point): boolean => a[0] === b?.[0] && a[1] === b[1];

const rounded = (degrees: number): number => Number(degrees.toFixed(7));

function pointAt(shape: Marked[], { stretch, share }: Place): Point {
  const from = (shape[stretch] as Marked).point;
  const to = (shape[stretch + 1] as Marked).point;
  if (Math.min(share, 1 - share) * metresBetween(from, to) < SAME_METRES) return share < 0.5 ? from : to;
  const latitude = from[0] + share * (to[0] - from[0]);
  // The outer `eastward` brings a longitude that has crossed the date line back within 180 degrees.
  const longitude = eastward(0, from[1] + share * eastward(from[1], to[1]));
  return [rounded(latitude), rounded(longitude)];
}

/** How a trip's stops lie along a shape. Each list has one item for each stop. */
interface Fit {
  shape: Marked[];
  places: Place[];
  /** The position of each place, which is where the shape is cut. */
  cuts: Point[];
  /** The metres from each stop to its cut. */
  gaps: number[];
  meanGap: number;
}

function fitOf(shape: Marked[], stops: Marked[]): Fit {
  const places = placeStops(shape, stops);
  const cuts = places.map((place) => pointAt(shape, place));
  const gaps = stops.map(({ point }, index) => metresBetween(point, cuts[index] as Point));
  return { shape, places, cuts, gaps, meanGap: gaps.reduce((total, metres) => total + metres) / gaps.length };
}

/** A feed may give a trip the shape of the other direction, so a poor fit is also tried backwards. */
function bestFit(shape: Marked[], stops: Marked[]): Fit {
  const forward = fitOf(shape, stops);
  if (forward.meanGap <= USUAL_METRES) return forward;
  const backward = fitOf(shape.toReversed(), stops);
  return backward.meanGap < forward.meanGap / 2 ? backward : forward;
}

/** The points of the hop that starts at a stop, without any that repeats the one before. */
function pointsOfHop({ shape, places, cuts }: Fit, index: number): Point[] {
  const from = places[index] as Place;
  const to = places[index + 1] as Place;
  const passed = shape.slice(from.stretch + 1, to.stretch + 1).map(({ point }) => point);
  const points = [cuts[index] as Point, ...passed, cuts[index + 1] as Point];
  return points.filter((point, at) => !isSamePoint(point, points[at - 1]));
}

/** The points of each hop. Nothing for a hop that the shape does not follow, as when it is another trip's shape. */
export function cutAtStops(shape: Marked[], stops: Marked[]): (Point[] | undefined)[] {
  if (shape.length * stops.length > MOST_STOPS_TIMES_POINTS) return [];
  const fit = bestFit(shape, stops);
  const { places, cuts, gaps } = fit;
  const isStray = gaps.map((metres) => metres > STRAY_METRES);
  // If at least half of the stops are on the shape, the others are taken to have wrong positions.
  const isFollowed = 2 * isStray.filter(Boolean).length <= stops.length;
  const isAllAtOnePlace =
    cuts.every((cut) => isSamePoint(cut, cuts[0])) && places[0]?.stretch === places.at(-1)?.stretch;

  return stops.slice(1).map((_, index) => {
    const points = pointsOfHop(fit, index);
    const hasBothStopsNear = !isStray[index] && !isStray[index + 1];
    if (points.length > 1) return hasBothStopsNear || isFollowed ? points : undefined;
    // Two stops at the same place get a hop of no length, but only if nothing suggests that the shape is wrong.
    return hasBothStopsNear && isFollowed && !isAllAtOnePlace ? [...points, ...points] : undefined;
  });
}
