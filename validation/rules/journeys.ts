// The rules on service journeys, dead runs and blocks.
import { type Journey, journeysIn, stopCountOf } from '../memories/journeys.js';
import { linesIn } from '../memories/lines.js';
import { DEAD_RUN, JOURNEY } from '../memories/paths.js';
import { versionsOfPattern } from '../memories/patterns.js';
import type { DeliveryFile } from '../reading/delivery.js';
import { unknownModes, unknownSubmodes } from './modes.js';
import { type Check, each, has, inFile, lacks, type Rule } from './rule.js';

const journeys = (test: (journey: Journey, file: DeliveryFile) => boolean): Check =>
  inFile((file) => journeysIn(file).all.flatMap((journey) => (test(journey, file) ? [journey.spot] : [])));

/** Finds the journeys that have both day types and dated journeys, or, if `both` is false, neither. */
const withCalendars = (both: boolean): Check =>
  journeys(({ id, dayTypes }, file) => {
    const hasDayTypes = dayTypes.length > 0;
    const hasDatedJourneys = journeysIn(file).dated.has(id);
    return hasDayTypes === both && hasDatedJourneys === both;
  });

/** Finds the journeys whose number of passing times (`rows`) is not their pattern's number of stops. */
const miscounted: Check = {
  inFile(file, raise): void {
    for (const journey of journeysIn(file).all) {
      const versions = versionsOfPattern(file, journey.pattern).length;
      const stops = stopCountOf(journey);
      if (journey.rows === stops) continue;
      const pattern =
        versions > 1 && file.delivery.reading.isEntur
          ? `the ${versions} versions of its pattern together`
          : 'its pattern';
      const other = versions > 0 ? `${pattern} ${stops} stops` : 'its pattern is not in this file';
      raise(journey.spot, `The journey has ${journey.rows} passing times, and ${other}.`);
    }
  },
};

export const JOURNEYS: Rule[] = [
  {
    code: 'SERVICE_JOURNEY_1',
    severity: 'error',
    only: 'line',
    fault: 'A TimetableFrame has no ServiceJourney.',
    fix: 'Leave out a line that has no journeys.',
    find: each('TimetableFrame', lacks('vehicleJourneys', 'ServiceJourney')),
  },
  {
    code: 'SERVICE_JOURNEY_2',
    severity: 'error',
    only: 'line',
    fault: 'A journey uses calls.',
    fix: 'Use passingTimes.',
    find: each(JOURNEY, has('calls')),
  },
  {
    code: 'SERVICE_JOURNEY_3',
    severity: 'error',
    only: 'line',
    fault: 'A journey has no passingTimes.',
    fix: 'Give a time for each stop of its pattern.',
    find: each(JOURNEY, lacks('passingTimes')),
  },
  {
    code: 'SERVICE_JOURNEY_10',
    severity: 'error',
    only: 'line',
    fault: 'A journey has no JourneyPatternRef.',
    fix: 'Refer to its pattern.',
    find: each(JOURNEY, lacks('JourneyPatternRef')),
  },
  {
    code: 'SERVICE_JOURNEY_11',
    severity: 'warning',
    only: 'line',
    fault: 'A journey has one of TransportMode and TransportSubmode without the other.',
    fix: "Give both, or neither to use the line's.",
    find: each(JOURNEY, (journey) => has('TransportMode')(journey) !== has('TransportSubmode')(journey)),
  },
  {
    code: 'SERVICE_JOURNEY_12',
    severity: 'error',
    only: 'line',
    fault: 'Neither a journey nor its line has an OperatorRef.',
    fix: 'Add one to the Line.',
    find: journeys(({ hasOperator }, file) => !hasOperator && !linesIn(file).some((line) => line.hasOperator)),
  },
  {
    code: 'SERVICE_JOURNEY_13',
    severity: 'error',
    only: 'line',
    fault: 'A journey has neither day types nor dated journeys.',
    fix: 'Give it dates, or remove it.',
    find: withCalendars(false),
  },
  {
    code: 'SERVICE_JOURNEY_14',
    severity: 'error',
    only: 'line',
    fault: 'A journey has both day types and dated journeys.',
    fix: 'Use one of the two.',
    find: withCalendars(true),
  },
  {
    code: 'SERVICE_JOURNEY_15',
    severity: 'error',
    only: 'line',
    fault: 'A journey has more or fewer passing times than its pattern has stops.',
    fix: 'Give one for each stop, or use another pattern.',
    find: miscounted,
  },
  {
    code: 'TRANSPORT_MODE_ON_SERVICE_JOURNEY',
    severity: 'warning',
    only: 'line',
    fault: "A journey's mode is not one of the profile's.",
    fix: 'Use one that a line may have.',
    find: unknownModes(JOURNEY),
  },
  {
    code: 'TRANSPORT_SUB_MODE_ON_SERVICE_JOURNEY',
    severity: 'warning',
    only: 'line',
    fault: "A journey's submode is not one of the profile's.",
    fix: 'Use one that a line may have.',
    find: unknownSubmodes(JOURNEY),
  },
];

export const DEAD_RUNS: Rule[] = [
  {
    code: 'DEAD_RUN_1',
    severity: 'info',
    only: 'line',
    fault: 'A DeadRun has no passingTimes.',
    fix: 'Give its times, if they are known.',
    find: each(DEAD_RUN, lacks('passingTimes')),
  },
  {
    code: 'DEAD_RUN_2',
    severity: 'error',
    only: 'line',
    fault: 'A DeadRun has no JourneyPatternRef.',
    fix: 'Refer to its pattern, under that name. A DeadRunJourneyPatternRef does not count.',
    find: each(DEAD_RUN, lacks('JourneyPatternRef')),
  },
  {
    code: 'DEAD_RUN_3',
    severity: 'error',
    only: 'line',
    fault: 'A DeadRun has no DayTypeRef.',
    fix: 'Give it dates, or remove it.',
    find: each(DEAD_RUN, lacks('dayTypes', 'DayTypeRef')),
  },
];

export const BLOCKS: Rule[] = [
  {
    code: 'BLOCK_1',
    severity: 'error',
    fault: 'A VehicleScheduleFrame has no Block or TrainBlock.',
    fix: 'Remove the frame.',
    find: each(
      'VehicleScheduleFrame',
      (frame) => lacks('blocks', 'Block')(frame) && lacks('blocks', 'TrainBlock')(frame),
    ),
  },
  {
    code: 'BLOCK_2',
    severity: 'error',
    fault: 'A Block has no journeys.',
    fix: 'List the journeys that its vehicle makes.',
    find: each('VehicleScheduleFrame/blocks/Block', lacks('journeys')),
  },
  {
    code: 'BLOCK_3',
    severity: 'warning',
    fault: 'A Block has no dayTypes.',
    fix: 'Say on which days it holds.',
    find: each('VehicleScheduleFrame/blocks/Block', lacks('dayTypes')),
  },
];
