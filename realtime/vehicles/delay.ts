// How late a vehicle is now.
import { eventsOf, type LiveCall, type LiveJourney, plannedTime } from '../../formats/live/live-journey.js';

/**
 * A journey's delay in seconds, where its vehicle is at the instant `at`: that of its next estimate, or else that of
 * its last actual time if that is later than `since`. `call` is the one that the vehicle says it is at or heading for.
 */
export function delayOn(
  journey: LiveJourney,
  call: LiveCall | undefined,
  at: number,
  since: number,
): number | undefined {
  if (!journey.hasSchedule || journey.isHeadway) return undefined;
  const ahead = eventsOf({ calls: journey.calls.slice((call?.position ?? 1) - 1) });
  const next = ahead.find(
    ({ expected, isPassed }) => !isPassed && expected !== null && expected >= (call ? since : at),
  );
  if (next?.expected) return Math.round((next.expected - plannedTime(next)) / 1000);
  const last = eventsOf(journey).findLast(({ actual }) => actual !== null && actual > since);
  return last?.actual ? Math.round((last.actual - plannedTime(last)) / 1000) : undefined;
}
