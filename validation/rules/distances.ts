import type { Point } from '../memories/stops.js';

const EARTH_RADIUS_METRES = 6_371_010;
const radians = (degrees: number): number => (degrees * Math.PI) / 180;

export function greatCircle(from: Point, to: Point): number {
  const [north, east] = [radians(to.latitude - from.latitude), radians(to.longitude - from.longitude)];
  const narrowing = Math.cos(radians(from.latitude)) * Math.cos(radians(to.latitude));
  return 2 * EARTH_RADIUS_METRES * Math.asin(Math.sqrt(Math.sin(north / 2) ** 2 + narrowing * Math.sin(east / 2) ** 2));
}

/** In whole metres, as Entur measures from a link's end to its quay: on a flat earth, unless they are far apart. */
export function flatDistance(from: Point, to: Point): number {
  const [north, east] = [to.latitude - from.latitude, to.longitude - from.longitude];
  if (Math.max(Math.abs(north), Math.abs(east)) > 4) return Math.floor(greatCircle(from, to));
  const narrowing = Math.cos(radians((from.latitude + to.latitude) / 2));
  return Math.floor(Math.hypot(radians(north), radians(east) * narrowing) * EARTH_RADIUS_METRES * 0.999462);
}
