export type Point = [latitude: number, longitude: number];

/** The radius that Entur's validator uses. */
export const EARTH_RADIUS_METRES = 6_371_010;

export const radians = (degrees: number): number => (degrees * Math.PI) / 180;

export const METRES_PER_DEGREE = EARTH_RADIUS_METRES * radians(1);

/** How much shorter a degree of longitude is there than one of latitude. */
export const narrowingAt = (latitude: number): number => Math.cos(radians(latitude));

/** The degrees to the east, the short way round. */
export const eastward = (from: number, to: number): number => to - from - 360 * Math.round((to - from) / 360);

/** The great-circle distance. It is the twin of the macro in macros.sql. */
export function metresBetween(from: Point, to: Point): number {
  const north = Math.sin(radians(to[0] - from[0]) / 2);
  const east = Math.sin(radians(to[1] - from[1]) / 2);
  const haversine = north ** 2 + narrowingAt(from[0]) * narrowingAt(to[0]) * east ** 2;
  return 2 * EARTH_RADIUS_METRES * Math.asin(Math.sqrt(Math.min(1, haversine)));
}

/** A flat map in metres, which has one point at its origin. It is exact enough within some kilometres of that point. */
export class FlatMap {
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

  /** Where the straight line between two points is nearest to the origin: 0 at `from`, and 1 at `to`. */
  nearestShare(from: Point, to: Point): number {
    const x = this.east(from);
    const y = this.north(from);
    const dx = this.east(to) - x;
    const dy = this.north(to) - y;
    return Math.min(1, Math.max(0, -(x * dx + y * dy) / (dx * dx + dy * dy || 1)));
  }

  /** The metres from the origin to the place that is a share of the way along the line between two points. */
  metresTo(from: Point, to: Point, share: number): number {
    const x = this.east(from) * (1 - share) + this.east(to) * share;
    const y = this.north(from) * (1 - share) + this.north(to) * share;
    return Math.sqrt(x * x + y * y);
  }
}
