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
