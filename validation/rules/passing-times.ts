// The rules on passing times: that each has what it needs, and that a journey's times run forwards.
import { SparseColumn } from '../../base/compact/column.js';
import { passingTimesOf } from '../../formats/netex/values.js';
import { slackBetween } from '../memories/borders.js';
import { timedCalls } from '../memories/day-offsets.js';
import type { Journey } from '../memories/journeys.js';
import type { Call } from '../memories/passing-times.js';
import { JOURNEY, PASSING_TIME } from '../memories/paths.js';
import { areasIn } from '../memories/stops.js';
import { perFile } from '../reading/memory.js';
import { asSemanticChecks, at, type Check, each, lacksAll, type Rule, type Test } from './rule.js';

type Fault = 'incomplete' | 'inconsistent' | 'backwards';

/**
 * The first call whose times are wrong, and how. A journey is at a fixed stop from its arrival to its departure. In a
 * flexible area it is there at some time in a window, from the earliest departure to the latest arrival.
 */
function firstFault(journey: Journey, calls: Call[]): [Call, Fault] | undefined {
  const { file } = journey.spot;
  const { isWhole } = file.delivery.reading;
  const isAnArea = areasIn(file);
  let before: Call | undefined;
  let wasArea = false;
  let lastStart = -Infinity;
  let lastEnd = -Infinity;
  for (const call of isWhole ? timedCalls(calls) : calls) {
    const isArea = isAnArea(call.stop?.point ?? 0);
    const start = isArea ? call.secondsOf('EarliestDeparture') : call.arrival;
    const end = isArea ? call.secondsOf('LatestArrival') : call.departure;
    if (start === undefined || end === undefined) return [call, 'incomplete'];
    if (end < start) return [call, 'inconsistent'];
    const slack = isWhole && before ? slackBetween(journey, before, call) : 0;
    // The windows of two areas in a row may overlap.
    const isBackwards = isArea && wasArea ? start < lastStart || end < lastEnd : start + slack < lastEnd;
    if (isBackwards) return [call, 'backwards'];
    before = call;
    wasArea = isArea;
    lastStart = start;
    lastEnd = end;
  }
  return undefined;
}

/** As at Entur, a journey is reported for its first fault only. */
const faulty = (kind: Fault): Check => ({
  inJourney(journey, calls, raise): void {
    const found = firstFault(journey, calls);
    if (found?.[1] === kind) raise(found[0].spot);
  },
});

/** Tests a journey's first or last passing time. A journey that has none is itself the finding. */
const atEnd = (index: 0 | -1, test: Test): Check =>
  at(JOURNEY, (journey, raise) => {
    const time = passingTimesOf(journey).at(index);
    if (!time || test(time)) raise(time ?? journey);
  });

/** By id, the ordinal of the last frame that had a passing time with it. */
const frames = perFile(() => new SparseColumn());

const isRepeated: Test = ({ id, file, parent }) => {
  // The elements around a passing time are passingTimes, the journey, vehicleJourneys and the frame.
  const last = frames(file);
  const frame = parent?.parent?.parent?.parent?.ordinal ?? 0;
  const wasInFrame = id !== 0 && last.get(id) === frame;
  last.set(id, frame);
  return wasInFrame;
};

export const PASSING_TIMES: Rule[] = [
  {
    code: 'SERVICE_JOURNEY_4',
    severity: 'error',
    only: 'line',
    fault: 'A passing time has no time.',
    fix: 'Give an arrival or a departure.',
    find: each(PASSING_TIME, lacksAll('ArrivalTime', 'DepartureTime', 'LatestArrivalTime', 'EarliestDepartureTime')),
  },
  {
    code: 'SERVICE_JOURNEY_5',
    severity: 'error',
    only: 'line',
    fault: "A journey's first passing time has no departure.",
    fix: 'Add a DepartureTime.',
    find: atEnd(0, lacksAll('DepartureTime', 'EarliestDepartureTime')),
  },
  {
    code: 'SERVICE_JOURNEY_6',
    severity: 'error',
    only: 'line',
    fault: "A journey's last passing time has no arrival.",
    fix: 'Add an ArrivalTime.',
    find: atEnd(-1, lacksAll('ArrivalTime', 'LatestArrivalTime')),
  },
  {
    code: 'SERVICE_JOURNEY_7',
    severity: 'warning',
    only: 'line',
    fault: 'A passing time has the same arrival and departure.',
    fix: 'The DepartureTime alone is enough.',
    find: each(PASSING_TIME, (node) => node.child('ArrivalTime')?.text === (node.child('DepartureTime')?.text ?? null)),
  },
  {
    code: 'SERVICE_JOURNEY_8',
    severity: 'warning',
    only: 'line',
    fault: 'A passing time has no id.',
    fix: 'Add one that stays the same between deliveries.',
    find: each(PASSING_TIME, ({ id }) => id === 0),
  },
  {
    code: 'SERVICE_JOURNEY_9',
    severity: 'warning',
    only: 'line',
    fault: 'A passing time has no version.',
    fix: 'Add one.',
    find: each(PASSING_TIME, ({ version }) => version === 0),
  },
  {
    code: 'SERVICE_JOURNEY_17',
    severity: 'error',
    only: 'line',
    fault: "A passing time's id is used twice in a frame.",
    fix: 'Give each its own id.',
    find: each(PASSING_TIME, isRepeated),
  },
];

export const TIME_ORDER: Rule[] = asSemanticChecks([
  {
    code: 'TIMETABLED_PASSING_TIME_INCOMPLETE_TIME',
    severity: 'error',
    only: 'line',
    fault: 'A stop has neither an arrival nor a departure.',
    fix: 'Give one, with three decimals of a second at most. A stop that has a FlexibleStopAssignment needs both ends of a window instead.',
    find: faulty('incomplete'),
  },
  {
    code: 'TIMETABLED_PASSING_TIME_INCONSISTENT_TIME',
    severity: 'error',
    only: 'line',
    fault: 'A journey leaves a stop before it arrives there.',
    fix: 'Correct the times. Past midnight, arrival and departure each need their own day offset.',
    find: faulty('inconsistent'),
  },
  {
    code: 'TIMETABLED_PASSING_TIME_NON_INCREASING_TIME',
    severity: 'error',
    only: 'line',
    fault: 'A journey arrives at a stop before it leaves the one before.',
    fix: 'Correct the times. Past midnight, add a day offset, and write 24:00:00 as 00:00:00 with one.',
    find: faulty('backwards'),
  },
]);
