// The rules on journeys that hold in any NeTEx: that each has a date, and times that fit its pattern.
// A journey gives its times as passing times on a pattern, as calls, or as a departure and run times.
import { counted } from '../../../base/wording.js';
import { setbackBetween, slackBetween } from '../../memories/borders.js';
import { timedCalls } from '../../memories/day-offsets.js';
import { gapsOf, isAllRead } from '../../memories/gaps.js';
import { type Journey, patternOf } from '../../memories/journeys.js';
import { type Line, networkOf } from '../../memories/lines.js';
import { objectsOf } from '../../memories/objects.js';
import type { Call } from '../../memories/passing-times.js';
import type { Pattern, PatternPoint } from '../../memories/patterns.js';
import { runOf } from '../../memories/run-times.js';
import { type Dating, datingOf, isTimedByDate } from '../../memories/running-days.js';
import type { Id } from '../../reading/delivery.js';
import type { Check, Rule } from '../rule.js';

/** The line that a journey names, or else that of its route or its pattern. */
export function lineOfJourney(journey: Journey): Line | undefined {
  const { lines, routes } = networkOf(journey.spot.file.delivery);
  const ways = [journey.details, patternOf(journey)?.details];
  const id = ways.map((way) => way && (way.line || routes.get(way.route))).find(Boolean);
  return lines.get(id ?? 0);
}

/** A journey on demand goes where it is asked to, so its times are only rough, and it may have none. */
export function isOnDemand(journey: Journey): boolean {
  const line = lineOfJourney(journey);
  if (journey.details?.isFlexible || (line?.isFlexible && line.flexibleType !== 'fixed')) return true;
  return [journey.mode, line].some((mode) => mode?.submode === 'demandAndResponseBus');
}

/** A journey's pattern, if the delivery has it with its points. */
function knownPatternOf(journey: Journey): Pattern | undefined {
  const pattern = patternOf(journey);
  return pattern?.details?.points.length ? pattern : undefined;
}

const datings = (messages: Partial<Record<Dating, string>>): Check => ({
  inJourney(journey, _, raise): void {
    if (!journey.details?.isService || journey.details.isCancelled) return;
    const { delivery } = journey.spot.file;
    const dating = datingOf(journey);
    // A file that cannot be read may have had the dates.
    if (dating === 'unknown' || (dating !== 'dated' && !isAllRead(delivery)))
      gapsOf(delivery).unknownDates.add(journey);
    else if (messages[dating]) raise(journey.spot, messages[dating]);
  },
});

const hasTime = (call?: Call): boolean =>
  call !== undefined &&
  (call.arrival ?? call.timeOf('EarliestDeparture') ?? call.timeOf('LatestArrival')) !== undefined;

/** Why a journey without passing times or calls has no times, if it has none. */
function runTimeFault(journey: Journey): string | undefined {
  const { file } = journey.spot;
  const pattern = knownPatternOf(journey);
  if (!journey.pattern) return 'The journey has no passing times, calls or pattern.';
  if (!journey.details?.hasStart) return 'The journey has no passing times, calls or DepartureTime.';
  const run = pattern ? runOf(journey, pattern) : 'unknown';
  if (run === 'unknown' || (run.stuckAt && !isAllRead(file.delivery)))
    return void gapsOf(file.delivery).unknownStops.add(journey);
  return (
    run.stuckAt && `The journey has no passing times or calls, and no run time from ${file.textOf(run.stuckAt.point)}.`
  );
}

/** A journey that has both run times and passing times may give the second at only some stops. */
function hasRunTimes(journey: Journey): boolean {
  const pattern = knownPatternOf(journey);
  const run = pattern && runOf(journey, pattern);
  return run === 'unknown' || (run !== undefined && !run.stuckAt);
}

/** Finds the first run time below zero, of a journey that needs its run times. */
export const negativeRunTime: Check = {
  inJourney(journey, calls, raise): void {
    const pattern = knownPatternOf(journey);
    if (!pattern || calls.length >= pattern.stops.length || journey.details?.hasCalls) return;
    const run = runOf(journey, pattern);
    const hop = run === 'unknown' ? undefined : run.hops.find(({ seconds }) => seconds < 0);
    const { spot } = journey;
    if (hop) raise(spot, `The run time from ${spot.file.textOf(hop.from)} to ${spot.file.textOf(hop.to)} is negative.`);
  },
};

const untimed: Check = {
  inJourney(journey, calls, raise): void {
    const { details, spot } = journey;
    if (!details?.isService) return;
    if (calls.length > 1 && hasTime(calls[0]) && hasTime(calls.at(-1))) {
      const namesNoStop = !journey.pattern && !details.hasCalls && calls.every(({ stopRef }) => !stopRef);
      if (namesNoStop) raise(spot, 'The journey has no pattern, and its passing times name no stops.');
      return;
    }
    if (isOnDemand(journey) || (calls.length > 0 && details.hasStart && hasRunTimes(journey))) return;
    if (calls.length === 0 && isTimedByDate(journey)) return;
    const fault = calls.length === 0 && runTimeFault(journey);
    if (fault) raise(spot, fault);
    else if (calls.length === 1) raise(spot, 'The journey has only one stop.');
    // The journey's own DepartureTime is the time at its first stop.
    else if (calls[0] && !hasTime(calls[0]) && !details.hasStart) raise(calls[0].spot, 'The first stop has no time.');
    else if (calls[0] && !hasTime(calls.at(-1))) raise(calls.at(-1)?.spot, 'The last stop has no time.');
  },
};

/** The first call at a stop that the pattern has only before the call above it. Stops may be left out or repeated. */
function outOfTurn(calls: Call[], points: PatternPoint[]): Call | undefined {
  let reached = 0;
  return calls.find(({ stopRef }) => {
    while (stopRef && reached < points.length && points[reached]?.point !== stopRef) reached++;
    return reached === points.length;
  });
}

/** Finds a journey's first passing time or call that is at no point of its pattern, or a call that is out of turn. */
export const outsidePattern: Check = {
  inJourney(journey, calls, raise): void {
    const { file } = journey.spot;
    const points = knownPatternOf(journey)?.details?.points;
    const areStopsKnown = journey.details?.hasCalls ? calls.every(({ stopRef }) => stopRef) : points;
    if (calls.length > 0 && !areStopsKnown) gapsOf(file.delivery).unknownStops.add(journey);
    if (!points) return;
    const called = journey.details?.hasCalls ? new Set(points.map(({ point }) => point)) : undefined;
    // A pattern of stops alone may have its timing points in a TimingPattern beside it.
    const isTiming = (id: Id): boolean =>
      objectsOf(file.delivery).firstKindOf(id) === 'TimingPointInJourneyPattern' &&
      points.every(({ isStop }) => isStop);
    const stray = calls.find(
      ({ stop, stopRef }) => stopRef && (called ? !called.has(stopRef) : !stop && !isTiming(stopRef)),
    );
    const wrong = stray ?? (called && outOfTurn(calls, points));
    if (!wrong) return;
    const problem = stray ? 'is not in' : 'comes earlier in';
    raise(
      wrong.spot,
      `${file.textOf(wrong.stopRef)} ${problem} the journey's pattern, ${file.textOf(journey.pattern)}.`,
    );
  },
};

/** Finds the journeys whose passing times are too many for their pattern, or leave out one of its stops. */
export const notOneForEachStop: Check = {
  inJourney(journey, calls, raise): void {
    const pattern = knownPatternOf(journey);
    if (!pattern || calls.length === 0 || journey.details?.hasCalls) return;
    const { stops, details } = pattern;
    if (calls.length === stops.length && calls.every(({ stop }, index) => stop === stops[index])) return;
    // STOP_OUTSIDE_PATTERN reports a passing time that names another stop.
    if (calls.some(({ stop, stopRef }) => stopRef && !stop)) return;
    const timed = new Set(calls.map(({ stop }) => stop));
    const passed = stops.find((stop) => !timed.has(stop));
    const counts = `The journey has ${counted(calls.length, 'passing time')}, and its pattern ${counted(stops.length, 'stop')}.`;
    if (calls.length > (details?.points.length ?? 0)) raise(journey.spot, counts);
    else if (!passed || hasRunTimes(journey) || isOnDemand(journey)) return;
    else if (timed.has(undefined)) raise(journey.spot, counts);
    else raise(journey.spot, `${counts} None is at ${journey.spot.file.textOf(passed.point || passed.id)}.`);
  },
};

/** Finds the first call that `pick` takes from each journey. */
const firstCall = (pick: (calls: Call[]) => Call | false | undefined): Check => ({
  inJourney(journey, calls, raise): void {
    const call = pick(calls);
    if (call && !isOnDemand(journey)) raise(call.spot);
  },
});

/**
 * A journey passes a flexible area at some time in a window. Windows may overlap with the times around them, so this
 * finds only one that closes before the journey can be there, or a stop that is reached before a window opens.
 */
export const unreachableWindows: Check = {
  inJourney(journey, calls, raise): void {
    if (calls.every(({ arrival }) => arrival !== undefined)) return;
    let opens = -Infinity;
    let fixed = -Infinity;
    for (const [index, call] of calls.entries()) {
      const slack = index > 0 ? slackBetween(journey, calls[index - 1] as Call, call) : 0;
      opens -= slack;
      fixed -= slack;
      const isWindow = call.arrival === undefined;
      const latest = call.arrival ?? call.secondsOf('LatestArrival') ?? Infinity;
      // Times that name their zone have been moved to UTC, and windows have not.
      if (call.zone !== undefined) return;
      if (latest < opens || (isWindow && latest < fixed)) return void raise(call.spot);
      if (isWindow) opens = Math.max(opens, call.secondsOf('EarliestDeparture') ?? -Infinity);
      else fixed = call.departure ?? fixed;
    }
  },
};

const hasOnly = (call: Call | undefined, given: 'Arrival' | 'Departure', lacking: typeof given): Call | false =>
  call !== undefined && call.timeOf(given) !== undefined && call.timeOf(lacking) === undefined && call;

export const startsWithArrival = firstCall((calls) => calls.length > 1 && hasOnly(calls[0], 'Arrival', 'Departure'));
export const endsWithDeparture = firstCall(
  (calls) => calls.length > 1 && hasOnly(calls.at(-1), 'Departure', 'Arrival'),
);
export const untimedOnTheWay = firstCall((calls) =>
  calls.find((call, index) => !hasTime(call) && index > 0 && index < calls.length - 1),
);

export const GENERAL_JOURNEYS: Rule[] = [
  {
    code: 'JOURNEY_WITHOUT_DATE',
    severity: 'error',
    fault: 'A journey has no date.',
    fix: 'Give it a day type with dates, an AvailabilityCondition or dated journeys, or remove it.',
    find: datings({
      unnamed: 'The journey has no day type, condition or dated journey.',
      none: 'Its day types and conditions leave the journey no date.',
    }),
  },
  {
    code: 'JOURNEY_DATES_IN_DOUBT',
    severity: 'warning',
    fault: 'A journey has dates for some readers of NeTEx, and none for others.',
    fix: "Assign dates to its day types, within the validity of the journey's frames.",
    find: datings({
      unassigned: 'Its day types have only properties, while other day types have assignments.',
      contested: 'Each of its dates lies in a period that is taken away.',
      outside: "The journey's frames are valid on none of its dates.",
    }),
  },
  {
    code: 'JOURNEY_WITHOUT_TIMES',
    severity: 'error',
    fault: 'A journey does not say when it leaves its first stop and reaches its last.',
    fix: 'Give it passing times or calls, or a DepartureTime and a run time for each link of its pattern.',
    find: untimed,
  },
];

export const MISSING_DAY_OFFSET: Rule = {
  code: 'MISSING_DAY_OFFSET',
  severity: 'warning',
  fault: 'A time after midnight has no day offset, though another time of the journey shows what it must be.',
  fix: 'Give each such arrival and departure its own day offset. A reader may otherwise take it for 0.',
  find: firstCall((calls) => calls.find(({ lacksDayOffset }) => lacksDayOffset)),
};

export const TIME_ORDER_IN_DOUBT: Rule = {
  code: 'TIME_ORDER_IN_DOUBT',
  severity: 'warning',
  fault: "A journey's times seem to run backwards, and the delivery does not say whether it changes time zone.",
  fix: 'Correct the times. If they are local times, give each its zone, as in 13:15:00+01:00, or each stop place its TimeZone.',
  find: {
    inJourney(journey, calls, raise): void {
      const timed = timedCalls(calls);
      const doubtful = timed.find((call, index) => {
        const before = timed[index - 1];
        const backwards = (before?.departure ?? 0) - (call.arrival ?? 0);
        if (!before || backwards <= 0) return false;
        const { least, most } = setbackBetween(journey, before, call);
        return least < backwards && backwards <= most;
      });
      if (doubtful) raise(doubtful.spot);
    },
  },
};
