// A consumer of SIRI-ET keeps a journey until it is told otherwise. So an extra journey that we have made up and no
// longer have must go out as cancelled, or travellers would still be offered it.
import { isDeepStrictEqual } from 'node:util';
import { eventsOf, type LiveEvent, type LiveJourney, MOVED_BY, timeOf } from '../formats/live/live-journey.js';
import { RESUMED } from '../formats/live/resumed.js';
import { journeyCode } from '../formats/siri/parts.js';
import { LOOK_AHEAD } from './live.js';
import type { WatchState } from './watch-state.js';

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

/** Whether a journey is of our own making, so that no source will cancel it by its id. */
const isOurOwn = ({ isExtra, source, id }: LiveJourney): boolean =>
  isExtra && (source === 'avinor' || RESUMED.test(id));

/** Whether the timetable has gained an extra flight. It is not cancelled, since a planner may lack that timetable yet. */
function isNowPlanned({ id, code, calls: [start] }: LiveJourney, current: readonly LiveJourney[]): boolean {
  const leaves = start?.departure?.aimed ?? 0;
  return (
    !RESUMED.test(id) &&
    current
      .filter((other) => !other.isExtra && other.code === code)
      .flatMap(({ calls }) => calls)
      .some(
        ({ stopId, departure }) =>
          stopId === start?.stopId && departure && Math.abs(departure.aimed - leaves) <= MOVED_BY,
      )
  );
}

/**
 * Takes the journeys that SIRI-ET has at the instant `now`, and gives the cancellations of those that it had before and
 * that are not over. It notes in the ledger what is sent, so a restart changes nothing.
 */
export function withdraw(state: WatchState, current: readonly LiveJourney[], now: number): LiveJourney[] {
  const { sent } = state;
  const codes = new Set(current.filter(({ isExtra }) => isExtra).map(journeyCode));
  const withdrawn = sent
    .filter((journey) => !codes.has(journeyCode(journey)) && !isNowPlanned(journey, current))
    .filter((journey) => eventsOf(journey).some((event) => timeOf(event) > now && event.aimed <= now + LOOK_AHEAD))
    .map(asCancelled);
  const sentNow = [...current.filter(isOurOwn), ...withdrawn];
  if (!isDeepStrictEqual(sentNow, sent)) state.sent = sentNow;
  return withdrawn;
}
