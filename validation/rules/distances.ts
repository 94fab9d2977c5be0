// The two ways in which the rules measure a distance in metres.
import { EARTH_RADIUS_METRES, metresBetween, radians } from '../../base/geography.js';
import type { Point } from '../memories/stops.js';

export const greatCircle = (from: Point, to: Point): number =>
  metresBetween([from.latitude, from.longitude], [to.latitude, to.longitude]);

/** In whole metres, as Entur measures from a link's end to its quay: on a flat earth, unless they are far apart. */
export function flatDistance(from: Point, to: Point): number {
  const north = to.latitude - from.latitude;
  const east = to.longitude - from.longitude;
  if (Math.max(Math.abs(north), Math.abs(east)) > 4) return Math.floor(greatCircle(from, to));
  // A degree of longitude is shorter by this factor than a degree of latitude.
  const narrowing = Math.cos(radians((from.latitude + to.latitude) / 2));
  return Math.floor(Math.hypot(radians(north), radians(east) * narrowing) * EARTH_RADIUS_METRES * 0.999462);
}
