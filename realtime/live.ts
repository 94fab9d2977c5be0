// Picks the journeys and calls that the service shows in its streams (SIRI, GTFS-realtime, MQTT) and departure boards.
// They come from a `Window`, which holds the days around today: the plan, which is our kept copy of the timetable, and
// what the sources have said of its journeys. The latest timetable may have another id for a flight than the plan.
import { DAY, HOUR, MINUTE } from '../base/dates.js';
import { groupBy } from '../base/grouping.js';
import {
  eventsOf,
  isCancelled,
  keyOf,
  type LiveCall,
  type LiveEvent,
  type LiveJourney,
  plannedTime,
  servedStop,
  timeOf,
} from '../formats/live/live-journey.js';
import type { Producer } from '../formats/siri/parts.js';
import type { Visit } from '../formats/siri/stop-monitoring.js';
import { type Part, withEventsOf } from './plan/parts.js';
import { isReplaced } from './state/unplanned/replaced.js';
import type { Window } from './state/window.js';

/** Entur's hub objects to data that comes later than this after a journey's last call. */
const STREAMED_AFTER = 20 * MINUTE;

/** It also objects to a longer delay than this. */
const LONGEST_DELAY = DAY;

export const LOOK_AHEAD = 36 * HOUR;

/** A journey planner needs stops that it knows, and a time at each. */
const suitsPlanners = ({ calls, isAbroad }: LiveJourney): boolean =>
  !isAbroad && calls.length > 1 && calls.every(({ arrival, departure }) => arrival ?? departure);

/** The journeys of which something is known, and that are not long over. */
export function currentJourneys({ journeys }: Window, now: number): LiveJourney[] {
  const isCurrent = (journey: LiveJourney): boolean => {
    const events = eventsOf(journey);
    return (
      events.some((event) => timeOf(event) >= now - STREAMED_AFTER) &&
      events.some((event) => event.aimed <= now + LOOK_AHEAD) &&
      events.every((event) => timeOf(event) - event.aimed <= LONGEST_DELAY)
    );
  };
  const start = ({ calls }: LiveJourney): number => calls[0]?.departure?.aimed ?? 0;
  return journeys.known
    .filter((journey) => suitsPlanners(journey) && isCurrent(journey))
    .sort((a, b) => start(a) - start(b) || (a.id < b.id ? -1 : 1));
}

/**
 * A flight under the id that the latest timetable has for it, with that timetable's times as the aimed ones. `whole` is
 * the plan's flight with its news, and `part` pairs it with the latest timetable's.
 */
function asPublished(whole: LiveJourney, part: Part): LiveJourney {
  const journey = withEventsOf(whole, part);
  const calls = journey.calls.map((call, index) => {
    const own = part.part.calls[index];
    return {
      ...call,
      arrival: call.arrival && { ...call.arrival, aimed: own?.arrival?.aimed ?? 0 },
      departure: call.departure && { ...call.departure, aimed: own?.departure?.aimed ?? 0 },
    };
  });
  return { ...journey, calls };
}

/**
 * The current journeys for a journey planner, which may have loaded the plan's timetable or the latest one.
 * A flight that has different ids in the two goes out under both.
 */
export function journeysForPlanners(window: Window, now: number): LiveJourney[] {
  const parts = groupBy(window.plan.published, ({ whole }) => keyOf(whole));
  return currentJourneys(window, now).flatMap((journey) => [
    journey,
    ...(parts.get(keyOf(journey)) ?? []).map((part) => asPublished(journey, part)),
  ]);
}

/** An overdue flight that a source still lists stays on the board until it has left, but no longer than this. */
const AWAITED_FOR = 12 * HOUR;

/** The instant at which a call leaves the board. */
function shownUntil(journey: LiveJourney, call: LiveCall, event: LiveEvent): number {
  const time = timeOf(event);
  const later = eventsOf({ calls: journey.calls.slice(call.position) });
  if (journey.mode !== 'air') return time + (event.isCancelled ? 20 : 2) * MINUTE;
  if (event.isCancelled) {
    // A cancelled flight is shown for two hours, and for an hour after a cancellation that came late.
    const heardAt = Math.max(event.observedAt ?? 0, later[0]?.observedAt ?? 0);
    return Math.max(time + 2 * HOUR, heardAt < time + AWAITED_FOR ? heardAt + HOUR : 0);
  }
  const hasLeft = event.isPassed || [event, ...later].some(({ actual }) => actual !== null);
  const isAwaited = journey.isListed && event.observedAt !== null && !hasLeft;
  return time + (isAwaited ? AWAITED_FOR : 20 * MINUTE);
}

/** A cancelled extra journey is not shown if no source lists it, nor where another of its flight takes its place. */
function isHidden({ journey, call }: Visit, all: readonly LiveJourney[]): boolean {
  if (!journey.isExtra || !isCancelled(journey)) return false;
  if (!journey.isListed) return true;
  if (journey.source !== 'avinor') return false;
  const ofItsFlight = all.filter(({ code }) => code === journey.code);
  return isReplaced(call, ofItsFlight);
}

/** The calls at some stops that are just over, awaited or to come within a day, in planned order. */
export async function visitsAt({ journeys }: Window, stopIds: string[], now: number): Promise<Visit[]> {
  const planned = await journeys.plannedAt(stopIds, now - HOUR, now + DAY);
  const byKey = new Map([...planned, ...journeys.known].map((journey) => [keyOf(journey), journey]));
  const all = [...byKey.values()];
  // A call that is moved is shown at both stops, since its travellers wait at the planned one.
  const isThere = (call: LiveCall): boolean => [call, servedStop(call)].some(({ stopId }) => stopIds.includes(stopId));
  return all
    .flatMap((journey) =>
      journey.calls.flatMap((call) => {
        const event = isThere(call) && (call.departure ?? call.arrival);
        if (!event || plannedTime(event) > now + DAY || shownUntil(journey, call, event) < now) return [];
        return { journey, call, at: plannedTime(event) };
      }),
    )
    .filter((visit) => !isHidden(visit, all))
    .sort((a, b) => a.at - b.at || (a.journey.id < b.journey.id ? -1 : 1));
}

export function producerOf({ plan }: Window, now: number): Producer {
  const { codespace, timeZone, networks } = plan.catalog;
  return { codespace, timeZone, now, networks };
}
