// The rules on interchanges. In an interchange, travellers change from a feeder journey to an onward journey.
import { SECONDS_PER_DAY } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { listed } from '../../base/wording.js';
import { secondsIn } from '../../formats/netex/values.js';
import { calendarOf } from '../memories/calendars.js';
import { daysToCompare } from '../memories/days.js';
import { isAllRead } from '../memories/gaps.js';
import {
  type Interchange,
  interchangesIn,
  interchangesOf,
  type Side,
  type Visit,
  visitOf,
} from '../memories/interchanges.js';
import { INTERCHANGE } from '../memories/paths.js';
import { typeIn } from '../memories/references.js';
import { hasPosition, placeOf, stopPointsOf } from '../memories/stops.js';
import type { Delivery } from '../reading/delivery.js';
import { greatCircle } from './distances.js';
import { asSemanticChecks, type Check, each, lacks, lacksAll, type Raise, type Rule, says } from './rule.js';

const LONGEST_WAIT_SECONDS = 2 * 3600;

const missing = (code: string, name: string): Rule => ({
  code: `MISSING_${code}_IN_INTERCHANGE`,
  severity: 'error',
  fault: `An interchange has no ${name}.`,
  fix: 'Give both journeys and both stop points.',
  find: each(INTERCHANGE, lacks(name)),
});

const farApart = (limit: string, least: number, most: number): Rule => ({
  code: `DISTANCE_BETWEEN_STOP_POINTS_IN_INTERCHANGE_IS_MORE_THAN_${limit}_LIMIT`,
  severity: 'warning',
  fault: `An interchange's stops are more than ${least / 1000} km apart.`,
  fix: 'Check that it names the right stop points.',
  find: {
    inFile(file, raise): void {
      for (const { spot, feeder, onward } of interchangesIn(file)) {
        const from = placeOf(file, feeder.point);
        const to = placeOf(file, onward.point);
        const metres = hasPosition(from) && hasPosition(to) ? greatCircle(from, to) : 0;
        if (metres > least && metres <= most)
          raise(spot, `${from?.id} and ${to?.id} are ${Math.round(metres)} m apart.`);
      }
    },
  },
});

/** Checks each interchange after the last file, since any file may have its journeys. All files must be readable. */
const acrossFiles = (look: (interchange: Interchange, delivery: Delivery, raise: Raise) => unknown): Check => ({
  inDelivery(delivery, raise): void {
    if (!isAllRead(delivery)) return;
    for (const interchange of interchangesOf(delivery)) look(interchange, delivery, raise);
  },
});

/** Checks both sides of each interchange. A side is the feeder or the onward journey, with its stop point. */
const onEachSide = (faultOf: (side: Side, delivery: Delivery) => string | false): Check =>
  acrossFiles(({ spot, feeder, onward }, delivery, raise) => {
    for (const fault of [faultOf(feeder, delivery), faultOf(onward, delivery)]) if (fault) raise(spot, fault);
  });

/**
 * Checks each interchange against its two journeys. A `Visit` is undefined if no line file has the journey, and its
 * `call` is undefined if the journey does not stop at the interchange's stop point.
 */
const visits = (isFaulty: (feeder?: Visit, onward?: Visit) => unknown): Check =>
  acrossFiles(
    ({ spot, feeder, onward }, delivery, raise) =>
      isFaulty(visitOf(delivery, feeder), visitOf(delivery, onward)) && raise(spot),
  );

/**
 * The shortest wait on any date, in seconds. It is Infinity if the journeys never meet, and undefined if a call is not
 * known.
 */
function shortestWait({ feeder, onward }: Interchange, delivery: Delivery): number | undefined {
  const from = visitOf(delivery, feeder);
  const to = visitOf(delivery, onward);
  if (!from?.call || !to?.call) return undefined;
  const gap = to.call.departure - from.call.arrival;
  const [arrivals = [], departures = []] = daysToCompare(
    [calendarOf(delivery, feeder.journey, from.dayTypes), calendarOf(delivery, onward.journey, to.dayTypes)],
    Math.ceil(Math.abs(gap) / SECONDS_PER_DAY),
  );
  let shortest = Infinity;
  let next = 0;
  for (const day of arrivals) {
    const waitUntil = (index: number): number => ((departures[index] ?? Infinity) - day) * SECONDS_PER_DAY + gap;
    while (waitUntil(next) < 0) next += 1;
    shortest = Math.min(shortest, waitUntil(next));
    if (shortest <= LONGEST_WAIT_SECONDS) break;
  }
  return shortest;
}

export const isDatedJourney = (id: string): boolean => typeIn(id) === 'DatedServiceJourney';

const STRUCTURE_RULES: Rule[] = [
  {
    code: 'INTERCHANGE_1',
    severity: 'warning',
    fault: 'An interchange has Planned or Advertised.',
    fix: 'Remove them; the profile does not use them.',
    find: each(INTERCHANGE, (node) => !lacksAll('Planned', 'Advertised')(node)),
  },
  {
    code: 'INTERCHANGE_2',
    severity: 'warning',
    fault: 'An interchange is guaranteed, with a MaximumWaitTime of zero.',
    fix: 'Say how long the onward journey waits, or leave the time out.',
    find: each(
      INTERCHANGE,
      (node) => says(node, 'Guaranteed', true) && /^PT0[SM]$/.test(node.value('MaximumWaitTime') ?? ''),
    ),
  },
  {
    code: 'INTERCHANGE_3',
    severity: 'warning',
    fault: "An interchange's MaximumWaitTime is more than an hour.",
    fix: 'Check the time.',
    find: each(INTERCHANGE, (node) => secondsIn(node.value('MaximumWaitTime')) > 3600),
  },
];

const SEMANTIC_RULES: Rule[] = [
  missing('FROM_STOP_POINT', 'FromPointRef'),
  missing('TO_STOP_POINT', 'ToPointRef'),
  missing('FROM_SERVICE_JOURNEY', 'FromJourneyRef'),
  missing('TO_SERVICE_JOURNEY', 'ToJourneyRef'),
  {
    code: 'DUPLICATE_INTERCHANGES',
    severity: 'warning',
    fault: 'Several interchanges in a file have the same journeys and stop points.',
    fix: 'Keep one.',
    find: {
      inFile(file, raise): void {
        const alike = groupBy(interchangesIn(file), ({ feeder, onward }) => JSON.stringify([feeder, onward]));
        for (const [first, ...others] of alike.values()) {
          if (others.length > 0)
            raise(first?.spot, `It is repeated by ${listed(others.map(({ spot }) => file.textOf(spot.objectId)))}.`);
        }
      },
    },
  },
  farApart('WARNING', 1000, 3000),
  farApart('MAX', 3000, Infinity),
  {
    code: 'RULE_NON_EXISTING_SERVICE_JOURNEY_REF',
    severity: 'error',
    fault: 'An interchange names a journey that no line file has.',
    fix: 'Correct the id, or remove the interchange.',
    find: onEachSide((side, delivery) => {
      const id = delivery.texts.textOf(side.journey);
      // A dated journey is a SYSTEM_ERROR.
      const isExcused = id === '' || (delivery.reading.isEntur && isDatedJourney(id));
      return !isExcused && !visitOf(delivery, side) && `${id} is no ServiceJourney of the delivery.`;
    }),
  },
  {
    code: 'RULE_NON_EXISTING_STOP_POINT_REF',
    severity: 'error',
    fault: 'An interchange names a stop point that no file has.',
    fix: 'Correct the id, or remove the interchange.',
    find: onEachSide(
      ({ point }, delivery) =>
        point !== 0 &&
        !stopPointsOf(delivery).all.has(point) &&
        `${delivery.texts.textOf(point)} is no stop point of the delivery.`,
    ),
  },
  {
    code: 'FROM_POINT_REF_IN_INTERCHANGE_IS_NOT_PART_OF_FROM_JOURNEY_REF',
    severity: 'warning',
    fault: "An interchange's feeder does not call at its FromPointRef.",
    fix: 'Name a stop of the feeder.',
    find: visits((feeder) => feeder && !feeder.call),
  },
  {
    code: 'TO_POINT_REF_IN_INTERCHANGE_IS_NOT_PART_OF_TO_JOURNEY_REF',
    severity: 'warning',
    fault: "An interchange's onward journey does not call at its ToPointRef.",
    fix: 'Name a stop of the onward journey.',
    find: visits((feeder, onward) => feeder?.call && onward && !onward.call),
  },
  {
    code: 'INTERCHANGE_ALIGHTING_NOT_ALLOWED_FOR_ALIGHTING_STOP',
    severity: 'warning',
    fault: 'Nobody may leave the feeder at the stop of an interchange.',
    fix: 'Allow alighting there, or name another stop.',
    find: visits((feeder, onward) => onward?.hasCalls && feeder?.call?.canAlight === false),
  },
  {
    code: 'INTERCHANGE_BOARDING_NOT_ALLOWED_FOR_BOARDING_STOP',
    severity: 'warning',
    fault: 'Nobody may board the onward journey at the stop of an interchange.',
    fix: 'Allow boarding there, or name another stop.',
    find: visits((feeder, onward) => feeder?.hasCalls && onward?.call?.canBoard === false),
  },
  {
    code: 'RULE_NO_INTERCHANGE_POSSIBLE',
    severity: 'warning',
    fault: "On no date does an interchange's onward journey leave after its feeder has arrived.",
    fix: 'Check the dates and times of both journeys.',
    find: acrossFiles(
      (interchange, delivery, raise) => shortestWait(interchange, delivery) === Infinity && raise(interchange.spot),
    ),
  },
  {
    code: 'RULE_SERVICE_JOURNEYS_HAS_TOO_LONG_WAITING_TIME_WARNING',
    severity: 'warning',
    fault: 'The shortest wait at an interchange is more than two hours.',
    fix: 'Check that it names the right journeys.',
    find: acrossFiles((interchange, delivery, raise) => {
      const wait = shortestWait(interchange, delivery) ?? 0;
      if (wait > LONGEST_WAIT_SECONDS && wait < Infinity)
        raise(interchange.spot, `The shortest wait is ${Math.round(wait / 60)} minutes.`);
    }),
  },
];

export const INTERCHANGES: Rule[] = [...STRUCTURE_RULES, ...asSemanticChecks(SEMANTIC_RULES)].map((rule) => ({
  ...rule,
  only: 'line',
}));
