// The clocks of the time zones that a delivery names. Zones whose clocks agree all year have the same one.
import { type Clock, clockOf } from '../../base/zone-clocks.js';
import type { Element } from '../reading/element.js';

/** The clock that a Locale or a DefaultLocale names. */
export function clockIn(locale?: Element): Clock | undefined {
  const zone = locale?.value('TimeZone');
  const hours = Number(locale?.value('TimeZoneOffset') || Number.NaN);
  return (zone ? clockOf(zone) : undefined) ?? (Number.isFinite(hours) ? [hours] : undefined);
}

/** The clock of the nearest frame around an element that names one. */
export function frameClockOf(node: Element): Clock | undefined {
  for (let outer = node.parent; outer; outer = outer.parent) {
    const clock = clockIn(outer.child('FrameDefaults')?.child('DefaultLocale'));
    if (clock) return clock;
  }
  return undefined;
}

/** The hours by which one clock is ahead of another, in each season for which both are known. */
export const hoursBetween = (ahead: Clock, behind: Clock): number[] =>
  ahead.slice(0, behind.length).map((hours, season) => hours - (behind[season] ?? 0));

export const areAlike = (one: Clock, other: Clock): boolean => hoursBetween(one, other).every((hours) => hours === 0);
