export type Point = [latitude: number, longitude: number];

export const METRES_PER_DEGREE = (6_371_000 * Math.PI) / 180;

/** How much shorter a degree of longitude is there than one of latitude. */
export const narrowingAt = (latitude: number): number => Math.cos((latitude * Math.PI) / 180);

/** The degrees to the east, the short way round. */
export const eastward = (from: number, to: number): number => to - from - 360 * Math.round((to - from) / 360);

/** As on a flat map, which is near enough over the length of a street. */
export const metresBetween = (from: Point, to: Point): number =>
  METRES_PER_DEGREE * Math.hypot(to[0] - from[0], eastward(from[1], to[1]) * narrowingAt((from[0] + to[0]) / 2));
