// A path is the way that a journey takes: along its shape or, where that is not drawn, from stop to stop.
// A link is the part of it from one stop to the next. A place on it is given as the metres `along` it from its start.
import { eastward, METRES_PER_DEGREE, metresBetween, narrowingAt, type Point } from '../../base/geography.js';

/** A call's stop, and the shape from there to the next stop if that is drawn. */
export interface PathCall {
  point: Point;
  points: Point[] | null;
}

/** A place on a path where a vehicle may have been when it gave a position. */
export interface Place {
  along: number;
  /** From 0 for a position that is right on the path, to 1 for one that is only just near enough. */
  misfit: number;
  /** How many metres `along` may be wrong by. */
  leeway: number;
}

/** A position that is further than this from a shape is not on it. */
const REACH_METRES = 100;

/** The error of a position, as a vehicle's receiver has it on a bad day. */
export const NOISE_METRES = 40;

/** Where no shape is drawn, the road may be longer than the straight line by this share of it. */
const WINDING = 0.7;

interface Link {
  /** The metres along the path at each of its points. */
  alongs: number[];
  points: Point[];
  isDrawn: boolean;
  /** No position that is further than `radius` from the link's first point is near the link. */
  radius: number;
}

function linkOf(from: PathCall, to: PathCall, start: number): Link {
  const drawn = from.points && from.points.length > 1 ? from.points : undefined;
  const points = drawn ?? [from.point, to.point];
  const first = points[0] as Point;
  const alongs: number[] = [];
  let furthest = 0;
  for (const [index, point] of points.entries()) {
    alongs.push((alongs.at(-1) ?? start) + metresBetween(points[index - 1] ?? point, point));
    furthest = Math.max(furthest, metresBetween(first, point));
  }
  const radius = REACH_METRES + furthest * (drawn ? 1 : 1 + WINDING);
  return { alongs, points, isDrawn: drawn !== undefined, radius };
}

/** Gives where other points are on a flat map in metres, which has one position at its origin. */
class ViewFrom {
  private readonly metresPerDegreeEast: number;

  constructor(readonly origin: Point) {
    this.metresPerDegreeEast = METRES_PER_DEGREE * narrowingAt(origin[0]);
  }

  east(point: Point): number {
    return eastward(this.origin[1], point[1]) * this.metresPerDegreeEast;
  }

  north(point: Point): number {
    return (point[0] - this.origin[0]) * METRES_PER_DEGREE;
  }
}

/** The nearest place of each straight piece of a drawn link that is within reach. */
function placesOnShape({ points, alongs }: Link, view: ViewFrom): Place[] {
  const places: Place[] = [];
  for (let index = 1; index < points.length; index++) {
    const x = view.east(points[index - 1] as Point);
    const y = view.north(points[index - 1] as Point);
    const dx = view.east(points[index] as Point) - x;
    const dy = view.north(points[index] as Point) - y;
    const share = Math.min(1, Math.max(0, -(x * dx + y * dy) / (dx * dx + dy * dy || 1)));
    const misfit = ((x + share * dx) ** 2 + (y + share * dy) ** 2) / REACH_METRES ** 2;
    if (misfit > 1) continue;
    const along = (alongs[index - 1] as number) * (1 - share) + (alongs[index] as number) * share;
    places.push({ along, misfit: Math.sqrt(misfit), leeway: NOISE_METRES });
  }
  return places;
}

/** The road is not known, so a position divides the link as its distances from the two stops do. */
function placesBetweenStops({ points, alongs }: Link, { origin }: ViewFrom): Place[] {
  const [start = 0, end = 0] = alongs;
  const behind = metresBetween(points[0] as Point, origin);
  const ahead = metresBetween(origin, points[1] as Point);
  const length = end - start;
  const detour = Math.max(0, behind + ahead - length);
  const misfit = detour / (2 * REACH_METRES + WINDING * length);
  if (misfit > 1) return [];
  const along = start + (length * behind) / (behind + ahead || 1);
  return [{ along, misfit: Math.sqrt(misfit), leeway: NOISE_METRES + detour }];
}

export class Path {
  private readonly links: Link[] = [];
  /** The metres along the path at each call. */
  readonly stops: number[] = [0];

  constructor(calls: readonly PathCall[]) {
    for (const [index, to] of calls.slice(1).entries()) {
      const link = linkOf(calls[index] as PathCall, to, this.length);
      this.links.push(link);
      this.stops.push(link.alongs.at(-1) as number);
    }
  }

  get length(): number {
    return this.stops.at(-1) as number;
  }

  /** The places that a position may stand for, in order: one for each time that the path comes by. */
  placesNear(point: Point): Place[] {
    const view = new ViewFrom(point);
    const near: Place[] = [];
    for (const link of this.links) {
      const first = link.points[0] as Point;
      if (Math.abs(view.north(first)) > link.radius || Math.abs(view.east(first)) > link.radius) continue;
      for (const place of link.isDrawn ? placesOnShape(link, view) : placesBetweenStops(link, view)) near.push(place);
    }
    const kept: Place[] = [];
    for (const place of near.sort((a, b) => a.misfit - b.misfit))
      if (kept.every(({ along }) => Math.abs(along - place.along) > REACH_METRES)) kept.push(place);
    return kept.sort((a, b) => a.along - b.along);
  }
}
