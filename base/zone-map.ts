// Which time zones a position may be in.
import lookUp from '@photostructure/tz-lookup';
import type { Point } from './geography.js';

/** Two zones have the same clock all year if they agree at these instants. */
export const WINTER_AND_SUMMER = [Date.UTC(2025, 0, 15), Date.UTC(2025, 6, 15)];

const KILOMETRES_PER_DEGREE = 111;
const SIDES = [-1, 0, 1];

/** Nothing for the open sea, which the map gives zones such as Etc/GMT-1, or for a point that is not on earth. */
export function zoneAt([latitude, longitude]: Point): string | undefined {
  if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180)) return undefined;
  const zone = lookUp(latitude, longitude);
  return zone.startsWith('Etc/') ? undefined : zone;
}

/** The map of zones is coarse, so this also asks it some kilometres to each side. */
export function zonesNear([latitude, longitude]: Point, kilometres: number): string[] {
  const north = kilometres / KILOMETRES_PER_DEGREE;
  const east = north / Math.cos((latitude * Math.PI) / 180);
  const around = SIDES.flatMap((up) => SIDES.map((right): Point => [latitude + up * north, longitude + right * east]));
  return [...new Set(around.flatMap((point) => zoneAt(point) ?? []))];
}
