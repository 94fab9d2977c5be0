import { type LiveEvent, type LiveJourney, type Side, sidesOf } from '../../formats/live/live-journey.js';

/** Nobody arrives without having left, or leaves for nowhere. */
function settleCancellations(sides: Side[]): void {
  const runs = ({ event }: Side): boolean => event.actual !== null || !event.isSkipped;
  const firstLeft = sides.findIndex((side) => side.kind === 'departure' && runs(side));
  const lastReached = sides.findLastIndex((side) => side.kind === 'arrival' && runs(side));
  const [canLeave, canArrive] = [
    sides.findIndex(({ kind }) => kind === 'departure'),
    sides.findLastIndex(({ kind }) => kind === 'arrival'),
  ];
  for (const [index, side] of sides.entries()) {
    const isCutOff =
      side.kind === 'arrival'
        ? canLeave >= 0 && canLeave < index && (firstLeft < 0 || index < firstLeft)
        : canArrive > index && index > lastReached;
    side.event.isCancelled = side.event.actual === null && (side.event.isSkipped || isCutOff);
  }
}

/** For each event, the next time that cannot give way: one that has happened or, if they are trusted, a standing estimate. */
function limitsOf(events: LiveEvent[], trustsEstimates: boolean): { actual: number; any: number }[] {
  const limits = [];
  let next = { actual: Infinity, any: Infinity };
  for (const [index, { actual, predicted, isPassed }] of [...events.entries()].reverse()) {
    limits[index] = next;
    if (actual !== null) next = { actual, any: actual };
    else if (trustsEstimates && predicted !== null && !isPassed)
      next = { ...next, any: Math.min(next.actual, predicted) };
  }
  return limits;
}

/**
 * Works out what follows from what a source has said of a journey. A source's own time stands, unless it would run backwards.
 * A delay, or a lead, is carried on to the calls that have no time of their own, up to one without data. All else is unknown.
 */
export function settle(journey: LiveJourney): LiveJourney {
  const sides = sidesOf(journey);
  settleCancellations(sides);
  for (const { event } of sides) Object.assign(event, { expected: null, isContradictory: false });
  const running = sides.filter(({ event }) => !event.isCancelled);
  // Avinor's estimate is often just the scheduled time, and each airport gives its own.
  const isAvinor = journey.source === 'avinor';
  const limits = limitsOf(
    running.map(({ event }) => event),
    !isAvinor,
  );
  let delay: number | null = null;
  let earliest = -Infinity;
  for (const [index, { kind, event }] of running.entries()) {
    const [scheduled, limit] = [event.scheduled ?? event.aimed, limits[index] ?? { actual: Infinity, any: Infinity }];
    const own = event.actual ?? event.predicted;
    if (event.hasNoData) delay = null;
    const isOvertaken = own !== null && (own < earliest || (own === earliest && isAvinor && kind === 'arrival'));
    let time = own;
    if (event.actual === null && (own === null || isOvertaken)) {
      // No aircraft is taken to leave early.
      const carried: number | null =
        journey.mode === 'air' && kind === 'departure' && delay !== null ? Math.max(0, delay) : delay;
      time = carried === null ? (isOvertaken ? earliest : null) : Math.min(scheduled + carried, limit.any);
    } else if (event.actual === null && own !== null) time = Math.min(own, event.isPassed ? limit.any : limit.actual);
    if (time !== null) {
      earliest = Math.max(earliest, time);
      delay = earliest - scheduled;
      event.isContradictory = own !== null && own !== earliest && !event.isPassed;
    }
    if (event.actual === null)
      event.expected = time === null ? event.scheduled && Math.max(earliest, event.scheduled) : earliest;
  }
  return journey;
}
