// How late a vehicle is now.
import { eventsOf, type LiveCall, type LiveJourney, plannedTime } from '../../formats/live/live-journey.js';
import type { LiveVehicle } from '../../formats/live/live-vehicle.js';
import type { Trails } from '../inference/trails.js';
import type { Placement } from '../state/trips.js';
import type { Sighting } from './fleet.js';

/**
 * A journey's delay in seconds, where its vehicle is at the instant `at`: that of its next estimate, or else that of
 * its last actual time if that is later than `since`. `call` is the one that the vehicle says it is at or heading for.
 */
function reportedDelay(
  journey: LiveJourney,
  call: LiveCall | undefined,
  at: number,
  since: number,
): number | undefined {
  if (journey.recordedAt === null) return undefined;
  const ahead = eventsOf({ calls: journey.calls.slice((call?.position ?? 1) - 1) });
  const next = ahead.find(
    ({ expected, isPassed }) => !isPassed && expected !== null && expected >= (call ? since : at),
  );
  if (next?.expected) return Math.round((next.expected - plannedTime(next)) / 1000);
  const last = eventsOf(journey).findLast(({ actual }) => actual !== null && actual > since);
  return last?.actual ? Math.round((last.actual - plannedTime(last)) / 1000) : undefined;
}

/** What the source says of the vehicle, or else of its journey. Failing both, what the vehicle's positions show. */
export function delayOf(
  { report, at }: Sighting,
  { journey, call }: Placement,
  trails: Trails,
  maxAge: number,
): Pick<LiveVehicle, 'delay' | 'isDelayInferred'> {
  if (report.delay !== undefined) return { delay: report.delay };
  if (!journey?.hasSchedule || journey.isHeadway) return {};
  const reported = reportedDelay(journey, call, at, at - maxAge);
  if (reported !== undefined) return { delay: reported };
  const inferred = trails.delayOf(journey, report.vehicle);
  return inferred === undefined ? {} : { delay: inferred, isDelayInferred: true };
}
