// Which time zones a position may be in.
import lookUp from '@photostructure/tz-lookup';
import { narrowingAt, type Point } from './geography.js';

const KILOMETRES_PER_DEGREE = 111;
const SIDES = [-1, 0, 1];
const ARCTIC_CIRCLE = 66.5;

/** Where few people live, the map of zones can be tens of kilometres off, and in the Arctic even more. */
const kilometresAround = ([latitude]: Point): number[] => (latitude > ARCTIC_CIRCLE ? [20, 60, 90] : [20, 60]);

/** Nothing for the open sea, which the map gives zones such as Etc/GMT-1, or for a point that is not on earth. */
export function zoneAt([latitude, longitude]: Point): string | undefined {
  if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180)) return undefined;
  const zone = lookUp(latitude, longitude);
  return zone.startsWith('Etc/') ? undefined : zone;
}

/** A point, and the eight that lie some kilometres to its sides. */
function around([latitude, longitude]: Point, kilometres: number): Point[] {
  const north = kilometres / KILOMETRES_PER_DEGREE;
  const east = north / narrowingAt(latitude);
  return SIDES.flatMap((up) => SIDES.map((right): Point => [latitude + up * north, longitude + right * east]));
}

/** Each zone that a point may be in. */
export function zonesNear(point: Point): string[] {
  const points = kilometresAround(point).flatMap((kilometres) => around(point, kilometres));
  return [...new Set(points.flatMap((each) => zoneAt(each) ?? []))];
}
