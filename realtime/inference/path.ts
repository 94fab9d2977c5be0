// A path is the way that a journey takes. It follows the journey's shape, or goes straight from stop to stop where the
// timetable has no shape. A link is the part of a path from one stop to the next. `along` is always the distance in
// metres from the path's start.
import { eastward, FlatMap, metresBetween, type Point } from '../../base/geography.js';

/** A call's stop, and the shape from there to the next stop if that is drawn. */
export interface PathCall {
  point: Point;
  points: Point[] | null;
}

/** A place on a path where a vehicle may have been when it gave a position. */
export interface Place {
  along: number;
  /** How far the position is from the path: 0 if it is on the path, and 1 if it is only just near enough to count. */
  misfit: number;
  /** How many metres `along` may be wrong by. */
  leeway: number;
}

/** A position that is further than this from a shape is not on it. A vehicle that comes this near a stop passes it. */
export const REACH_METRES = 100;

/** A GPS position may be wrong by this much in poor conditions. */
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

/** For each straight piece of a link's shape that is within reach of the map's origin, the place that is nearest. */
function placesOnShape({ points, alongs }: Link, map: FlatMap): Place[] {
  const places: Place[] = [];
  for (let index = 1; index < points.length; index++) {
    const from = points[index - 1] as Point;
    const to = points[index] as Point;
    const share = map.nearestShare(from, to);
    const misfit = map.metresTo(from, to, share) / REACH_METRES;
    if (misfit > 1) continue;
    const along = (alongs[index - 1] as number) * (1 - share) + (alongs[index] as number) * share;
    places.push({ along, misfit, leeway: NOISE_METRES });
  }
  return places;
}

/**
 * Places a position on a link whose road is not known. A position that is 300 m from the stop behind and 100 m from the
 * stop ahead is taken to be three quarters of the way. The road may pass close to a stop before or after it serves it,
 * so the place is less certain than on a shape, and the more so the further it is from the straight line.
 */
function placesBetweenStops({ points, alongs }: Link, origin: Point): Place[] {
  const [start = 0, end = 0] = alongs;
  const behind = metresBetween(points[0] as Point, origin);
  const ahead = metresBetween(origin, points[1] as Point);
  const length = end - start;
  const detour = Math.max(0, behind + ahead - length);
  const misfit = detour / (2 * REACH_METRES + WINDING * length);
  if (misfit > 1) return [];
  const along = start + (length * behind) / (behind + ahead || 1);
  return [{ along, misfit: Math.sqrt(misfit), leeway: REACH_METRES + detour }];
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

  /** Whether there is a shape on both sides of a call, which is counted from 0. */
  isDrawnAt(call: number): boolean {
    return [this.links[call - 1], this.links[call]].every((link) => link?.isDrawn ?? true);
  }

  pointAt(metresAlong: number): Point {
    // Rounding can put a place just past the end.
    const along = Math.min(metresAlong, this.length);
    const { alongs, points } = this.links[this.stops.findIndex((stop, call) => call > 0 && stop >= along) - 1] as Link;
    const next = alongs.findIndex((metres, index) => index > 0 && metres >= along);
    const start = alongs[next - 1] as number;
    const share = (along - start) / ((alongs[next] as number) - start || 1);
    const from = points[next - 1] as Point;
    const to = points[next] as Point;
    return [from[0] + share * (to[0] - from[0]), from[1] + share * eastward(from[1], to[1])];
  }

  /** The places where the path passes near a point, in order of travel. A street that is driven twice gives two. */
  placesNear(point: Point): Place[] {
    const map = new FlatMap(point);
    const near: Place[] = [];
    for (const link of this.links) {
      const first = link.points[0] as Point;
      if (Math.abs(map.north(first)) > link.radius || Math.abs(map.east(first)) > link.radius) continue;
      for (const place of link.isDrawn ? placesOnShape(link, map) : placesBetweenStops(link, point)) near.push(place);
    }
    const kept: Place[] = [];
    for (const place of near.sort((a, b) => a.misfit - b.misfit))
      if (kept.every(({ along }) => Math.abs(along - place.along) > REACH_METRES)) kept.push(place);
    return kept.sort((a, b) => a.along - b.along);
  }
}
