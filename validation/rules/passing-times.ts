import type { XmlNode } from '../../base/xml/tree.js';
import { passingTimesOf } from '../../formats/netex/values.js';
import { type Call, journeyCalls, oncePerFile } from './calls.js';
import { lacksAll, type Rule, repeats } from './rule.js';

type Fault = 'incomplete' | 'inconsistent' | 'backwards';

function faultOf({ arrival, departure, isWindow }: Call, before?: Call): Fault | undefined {
  if (arrival === undefined || departure === undefined) return isWindow ? undefined : 'incomplete';
  if (departure < arrival) return 'inconsistent';
  return arrival < (before?.departure ?? arrival) ? 'backwards' : undefined;
}

// As at Entur, a journey is reported for its first fault only.
const firstFaults = oncePerFile((file) =>
  journeyCalls(file).flatMap(([, calls]) =>
    calls
      .map((call, index) => ({ node: call.node, fault: faultOf(call, calls[index - 1]) }))
      .filter(({ fault }) => fault)
      .slice(0, 1),
  ),
);

const faulty =
  (kind: Fault): Rule['find'] =>
  (file) =>
    firstFaults(file).flatMap(({ node, fault }) => (fault === kind ? [node] : []));

/** Finds the passing times that `pick` takes from each journey's. */
const times =
  (pick: (times: readonly XmlNode[]) => readonly XmlNode[]): Rule['find'] =>
  (file) =>
    file.all('ServiceJourney').flatMap((journey) => pick(passingTimesOf(journey)));

export const PASSING_TIMES: Rule[] = [
  {
    code: 'SERVICE_JOURNEY_4',
    severity: 'error',
    only: 'line',
    fault: 'A passing time has no time.',
    fix: 'Give an arrival or a departure.',
    find: times((all) =>
      all.filter(lacksAll('ArrivalTime', 'DepartureTime', 'LatestArrivalTime', 'EarliestDepartureTime')),
    ),
  },
  {
    code: 'SERVICE_JOURNEY_5',
    severity: 'error',
    only: 'line',
    fault: "A journey's first passing time has no departure.",
    fix: 'Add a DepartureTime.',
    find: times((all) => all.slice(0, 1).filter(lacksAll('DepartureTime', 'EarliestDepartureTime'))),
  },
  {
    code: 'SERVICE_JOURNEY_6',
    severity: 'error',
    only: 'line',
    fault: "A journey's last passing time has no arrival.",
    fix: 'Add an ArrivalTime.',
    find: times((all) => all.slice(-1).filter(lacksAll('ArrivalTime', 'LatestArrivalTime'))),
  },
  {
    code: 'SERVICE_JOURNEY_7',
    severity: 'warning',
    only: 'line',
    fault: 'A passing time has the same arrival and departure.',
    fix: 'The DepartureTime alone is enough.',
    find: times((all) =>
      all.filter((node) => node.value('ArrivalTime') && node.value('ArrivalTime') === node.value('DepartureTime')),
    ),
  },
  {
    code: 'SERVICE_JOURNEY_8',
    severity: 'warning',
    only: 'line',
    fault: 'A passing time has no id.',
    fix: 'Add one that stays the same between deliveries.',
    find: times((all) => all.filter(({ attributes }) => attributes.id === undefined)),
  },
  {
    code: 'SERVICE_JOURNEY_9',
    severity: 'warning',
    only: 'line',
    fault: 'A passing time has no version.',
    fix: 'Add one.',
    find: times((all) => all.filter(({ attributes }) => attributes.version === undefined)),
  },
  {
    code: 'SERVICE_JOURNEY_17',
    severity: 'error',
    only: 'line',
    fault: "A passing time's id is used twice in a frame.",
    fix: 'Give each its own id.',
    find: (file) =>
      file
        .all('TimetableFrame')
        .flatMap((frame) =>
          repeats(
            frame.all('vehicleJourneys', 'ServiceJourney').flatMap(passingTimesOf),
            ({ attributes }) => attributes.id,
          ),
        ),
  },
  {
    code: 'TIMETABLED_PASSING_TIME_INCOMPLETE_TIME',
    severity: 'error',
    only: 'line',
    fault: 'A stop has neither an arrival nor a departure.',
    fix: 'Give one, or both ends of a window at a flexible area.',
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
    fix: 'Correct the times. Past midnight, add a day offset.',
    find: faulty('backwards'),
  },
];
