// The clock of a time zone. Zones whose clocks agree all year, such as those of Paris and Berlin, have the same one.
import { HOUR, wallClock } from './dates.js';

/** Two zones have the same clock all year if they agree at these instants. */
const WINTER_AND_SUMMER = [Date.UTC(2025, 0, 15), Date.UTC(2025, 6, 15)];

/** The hours by which it is ahead of UTC in the winter and, if that is known, in the summer. */
export type Clock = readonly number[];

const clocks = new Map<string, Clock | undefined>();

const hoursAhead = (instant: number, zone: string): number =>
  (Date.parse(`${wallClock(instant, zone).replace(' ', 'T')}Z`) - instant) / HOUR;

/** Undefined if there is no such zone. */
export function clockOf(zone: string): Clock | undefined {
  if (clocks.has(zone)) return clocks.get(zone);
  const name = structuredClone(zone);
  try {
    clocks.set(
      name,
      WINTER_AND_SUMMER.map((instant) => hoursAhead(instant, name)),
    );
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    clocks.set(name, undefined);
  }
  return clocks.get(zone);
}
