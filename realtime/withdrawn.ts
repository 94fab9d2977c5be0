// A consumer of SIRI-ET keeps a journey until it is told otherwise. So an extra journey that we no longer have, or can
// no longer send, must go out as cancelled, or travellers would still be offered it.
import { isDeepStrictEqual } from 'node:util';
import {
  cancelledEvent,
  changesTo,
  eventsOf,
  type LiveCall,
  type LiveEvent,
  type LiveJourney,
  MOVED_BY,
  type Side,
  timeOf,
  withOwnEnds,
} from '../formats/live/live-journey.js';
import { RESUMED } from '../formats/live/resumed.js';
import { journeyCode } from '../formats/siri/parts.js';
import { LOOK_AHEAD } from './live.js';
import { settle } from './state/settle.js';
import type { WatchState } from './watch-state.js';

const asCancelled = (journey: LiveJourney): LiveJourney => ({
  ...journey,
  isListed: false,
  calls: journey.calls.map((call) => ({
    ...call,
    arrival: cancelledEvent(call.arrival),
    departure: cancelledEvent(call.departure),
  })),
});

/** Whether a journey is of our own making, so that no source will cancel it by its id. */
const isOurOwn = ({ isExtra, source, id }: LiveJourney): boolean =>
  isExtra && (source === 'avinor' || RESUMED.test(id));

/**
 * What the ledger keeps of a journey that is sent. A source's extra journey leaves the stream if it is left with one
 * known stop. There may be thousands of those, and their first and last calls are enough to cancel them.
 */
function toKeep(journey: LiveJourney): LiveJourney[] {
  if (isOurOwn(journey)) return [journey];
  // A run of headways has the timetable's stops.
  if (!journey.isExtra || journey.isHeadway) return [];
  const ends = journey.calls.filter((_, index, { length }) => index === 0 || index === length - 1);
  return [{ ...journey, calls: withOwnEnds(ends) }];
}

/** The call of a planned flight that has an arrival or a departure of an extra one: the nearest in time at its stop. */
function sameCallIn(planned: LiveJourney, call: LiveCall, kind: Side['kind']): LiveCall | undefined {
  const gapTo = (other: LiveCall): number => Math.abs((other[kind]?.aimed ?? Infinity) - (call[kind]?.aimed ?? 0));
  return planned.calls
    .filter((other) => other.stopId === call.stopId && gapTo(other) <= MOVED_BY)
    .sort((a, b) => gapTo(a) - gapTo(b))[0];
}

/** The planned flight that an extra one has become, if the timetable has gained it. What is taken back stays so. */
function plannedAs(extra: LiveJourney, current: readonly LiveJourney[]): LiveJourney | undefined {
  const [start] = extra.calls;
  if (!start || extra.source !== 'avinor' || !extra.isListed || RESUMED.test(extra.id)) return undefined;
  return current.find((other) => !other.isExtra && other.code === extra.code && sameCallIn(other, start, 'departure'));
}

/** An extra flight with the news of the planned one that it has become. A leg that the planned one lacks is cancelled. */
function withNewsOf(planned: LiveJourney, extra: LiveJourney): LiveJourney {
  function eventOf(call: LiveCall, kind: Side['kind']): LiveEvent | null {
    const own = call[kind];
    const news = sameCallIn(planned, call, kind)?.[kind];
    if (!own || !news) return cancelledEvent(own);
    return { ...news, aimed: own.aimed, predicted: news.expected ?? news.predicted, isSkipped: news.isCancelled };
  }
  const calls = extra.calls.map((call) => ({
    ...call,
    ...changesTo(sameCallIn(planned, call, call.departure ? 'departure' : 'arrival') ?? call),
    onward: null,
    arrival: eventOf(call, 'arrival'),
    departure: eventOf(call, 'departure'),
  }));
  return settle({ ...extra, calls, recordedAt: Math.max(extra.recordedAt ?? 0, planned.recordedAt ?? 0) });
}

const hasCancellation = (journey: LiveJourney): boolean => eventsOf(journey).some(({ isCancelled }) => isCancelled);

/** An extra journey that we no longer have: as it now stands, and as the ledger is to keep it. */
interface Former {
  news: LiveJourney;
  kept: LiveJourney;
}

/**
 * A flight that the timetable has gained is not cancelled, since a planner may lack that timetable yet. Nor is it sent,
 * since one that has it would offer the flight twice. That changes once any of it is cancelled. The ledger then keeps a
 * version with that cancellation, so the journey is still sent if it flies after all.
 */
function formerOf(last: LiveJourney, current: readonly LiveJourney[]): Former {
  const planned = plannedAs(last, current);
  const news = planned ? withNewsOf(planned, last) : asCancelled(last);
  const staysAsItWas = hasCancellation(last) && !hasCancellation(news);
  return { news, kept: staysAsItWas ? { ...last, recordedAt: news.recordedAt } : news };
}

/**
 * Takes the journeys that SIRI-ET has at the instant `now`, and gives what must be said of those that it had before and
 * that are not over. It notes in the ledger what is sent, so a restart changes nothing.
 */
export function withdraw(state: WatchState, current: readonly LiveJourney[], now: number): LiveJourney[] {
  const { sent } = state;
  const codes = new Set(current.filter(({ isExtra }) => isExtra).map(journeyCode));
  const isAhead = (event: LiveEvent): boolean => timeOf(event) > now && event.aimed <= now + LOOK_AHEAD;
  const former = sent
    .filter((journey) => !codes.has(journeyCode(journey)))
    .map((journey) => formerOf(journey, current))
    .filter(({ news }) => eventsOf(news).some(isAhead));
  const sentNow = [...current.flatMap(toKeep), ...former.map(({ kept }) => kept)];
  if (!isDeepStrictEqual(sentNow, sent)) state.sent = sentNow;
  return former.filter(({ kept }) => hasCancellation(kept)).map(({ news }) => news);
}
