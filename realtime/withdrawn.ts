// A consumer of SIRI-ET keeps a journey until it is told otherwise. So an extra journey that others have taken the place
// of must go out as cancelled, or travellers would be offered it beside them.
import { eventsOf, keyOf, type LiveEvent, type LiveJourney, timeOf } from '../../formats/live/live-journey.js';
import { RESUMED } from '../../formats/live/resumed.js';

const cancelledEvent = (event: LiveEvent | null): LiveEvent | null =>
  event && { ...event, isSkipped: true, isCancelled: true, expected: null, actual: null, isPassed: false };

const asCancelled = (journey: LiveJourney): LiveJourney => ({
  ...journey,
  calls: journey.calls.map((call) => ({
    ...call,
    arrival: cancelledEvent(call.arrival),
    departure: cancelledEvent(call.departure),
  })),
});

/** Whether a flight has become part of a longer extra flight, as when its first leg is listed last. */
function isPartOf({ code, calls: [start] }: LiveJourney, other: LiveJourney): boolean {
  if (!other.isExtra || code === null || other.code !== code) return false;
  return other.calls.some(
    ({ stopId, departure }) => stopId === start?.stopId && departure?.aimed === start.departure?.aimed,
  );
}

/**
 * The cancellations of those journeys that were `sent`, are not over, and have been replaced among the `current` ones.
 * An extra flight that the timetable has gained is not cancelled, since a planner may not have that timetable yet.
 */
export function withdrawn(sent: LiveJourney[], current: readonly LiveJourney[], now: number): LiveJourney[] {
  const keys = new Set(current.map(keyOf));
  return sent
    .filter((journey) => journey.isExtra && !keys.has(keyOf(journey)))
    .filter((journey) => eventsOf(journey).some((event) => timeOf(event) > now))
    .filter((journey) => RESUMED.test(journey.id) || current.some((other) => isPartOf(journey, other)))
    .map(asCancelled);
}
