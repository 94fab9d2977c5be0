// Works out a journey's expected times and cancellations after a source has reported on it. For example, a departure
// that is ten minutes late makes the next arrival ten minutes late too, unless that has an estimate of its own.
// An event is an arrival or a departure, and a `Side` is an event with its call. `predicted` and `isSkipped` are what
// the source said. `expected`, `isCancelled` and `isContradictory` are set here.
import { type LiveEvent, type LiveJourney, onwardOf, type Side, sidesOf } from '../../formats/live/live-journey.js';

/**
 * An event is cancelled if it is skipped. So is an arrival that no departure leads to, and a departure to nowhere.
 * A flight that skips its last call may still leave for an airport beyond it, such as Torp.
 */
function settleCancellations(journey: LiveJourney, sides: Side[]): void {
  const runs = ({ event }: Side): boolean => event.actual !== null || !event.isSkipped;
  const firstLeft = sides.findIndex((side) => side.kind === 'departure' && runs(side));
  const lastReached = sides.findLastIndex((side) => side.kind === 'arrival' && runs(side));
  const firstDeparture = sides.findIndex(({ kind }) => kind === 'departure');
  const lastArrival = sides.findLastIndex(({ kind }) => kind === 'arrival');
  for (const [index, side] of sides.entries()) {
    const isCutOff =
      side.kind === 'arrival'
        ? firstDeparture >= 0 && firstDeparture < index && (firstLeft < 0 || index < firstLeft)
        : lastArrival > index && index > lastReached && onwardOf(journey, side.call).length === 0;
    side.event.isCancelled = side.event.actual === null && (side.event.isSkipped || isCutOff);
  }
}

/** The latest that an event can be, for the sake of the events after it. */
interface Limit {
  /** The next time that has happened. */
  actual: number;
  /** The next time that has happened or is a trusted estimate. */
  any: number;
}

const NO_LIMIT: Limit = { actual: Infinity, any: Infinity };

function limitsOf(events: LiveEvent[], trustsEstimates: boolean): Limit[] {
  const limits: Limit[] = [];
  let next = NO_LIMIT;
  for (const [index, { actual, predicted, isPassed }] of [...events.entries()].reverse()) {
    limits[index] = next;
    if (actual !== null) next = { actual, any: actual };
    else if (trustsEstimates && predicted !== null && !isPassed)
      next = { ...next, any: Math.min(next.actual, predicted) };
  }
  return limits;
}

/**
 * Works out what is expected and cancelled, from what a source has said of a journey. A source's own time stands,
 * unless it would run backwards. A delay, or a lead, is carried on to the events that have no time of their own, until
 * one that has no data. All else is unknown.
 */
export function settle(journey: LiveJourney): LiveJourney {
  const sides = sidesOf(journey);
  settleCancellations(journey, sides);
  for (const { event } of sides) Object.assign(event, { expected: null, isContradictory: false });
  const running = sides.filter(({ event }) => !event.isCancelled);
  // Avinor's estimate is often just the scheduled time, and each airport gives its own.
  const isAvinor = journey.source === 'avinor';
  const limits = limitsOf(
    running.map(({ event }) => event),
    !isAvinor,
  );
  /** The delay of the last event that has a time. */
  let delay: number | null = null;
  /** The time of that event, which no later one may be before. */
  let earliest = -Infinity;
  for (const [index, { call, kind, event }] of running.entries()) {
    const scheduled = event.scheduled ?? event.aimed;
    const limit = limits[index] ?? NO_LIMIT;
    const own = event.actual ?? event.predicted;
    if (event.hasNoData) delay = null;
    // An estimate is out of date if the event before it is later. A flight cannot land at the instant that it leaves.
    const isOvertaken = own !== null && (own < earliest || (own === earliest && isAvinor && kind === 'arrival'));
    let time = own;
    if (event.actual === null && (own === null || isOvertaken)) {
      // No aircraft is taken to leave early.
      const carried: number | null =
        journey.mode === 'air' && kind === 'departure' && delay !== null ? Math.max(0, delay) : delay;
      if (carried !== null) time = Math.min(scheduled + carried, limit.any);
      else time = isOvertaken ? earliest : null;
    } else if (event.actual === null && own !== null) {
      time = Math.min(own, event.isPassed ? limit.any : limit.actual);
    }
    if (time !== null) {
      earliest = Math.max(earliest, time);
      // An added call may be aimed at its first estimate, which says nothing of the journey's delay.
      if (!call.isAdded) delay = earliest - scheduled;
      event.isContradictory = own !== null && own !== earliest && !event.isPassed;
    }
    if (event.actual !== null) continue;
    if (time !== null) event.expected = earliest;
    // An event that is retimed, and of which no more is known, is expected at its new time.
    else if (event.scheduled !== null) event.expected = Math.max(earliest, event.scheduled);
  }
  return journey;
}
