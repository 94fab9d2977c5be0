import type { XmlNode } from '../../base/xml/tree.js';
import { passingTimesOf, stopsOf } from '../../formats/netex/values.js';
import type { DeliveryFile } from '../delivery-file.js';
import { hasUnknownMode, hasUnknownSubmode } from './modes.js';
import { each, type Hit, has, lacks, type Rule } from './rule.js';

/** The journeys that have both kinds of calendar, or neither. */
function withCalendars(file: DeliveryFile, both: boolean): XmlNode[] {
  const dated = new Set(
    file
      .all('DatedServiceJourney')
      .flatMap((node) => node.all('ServiceJourneyRef').map(({ attributes }) => attributes.ref)),
  );
  return file
    .all('ServiceJourney')
    .filter((journey) => has('dayTypes', 'DayTypeRef')(journey) === both && dated.has(journey.attributes.id) === both);
}

const miscounted = (file: DeliveryFile): Hit[] =>
  file.all('ServiceJourney').flatMap((journey): Hit[] => {
    const [pattern] = file.versionsOf(journey.ref('JourneyPatternRef') ?? journey.ref('ServiceJourneyPatternRef'));
    const [times, stops] = [passingTimesOf(journey).length, pattern ? stopsOf(pattern).length : 0];
    return times === stops
      ? []
      : [
          [
            journey,
            `The journey has ${times} passing times, and ${pattern ? `its pattern ${stops} stops` : 'its pattern is not in this file'}.`,
          ],
        ];
  });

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
    find: each('ServiceJourney', has('calls')),
  },
  {
    code: 'SERVICE_JOURNEY_3',
    severity: 'error',
    only: 'line',
    fault: 'A journey has no passingTimes.',
    fix: 'Give a time for each stop of its pattern.',
    find: each('ServiceJourney', lacks('passingTimes')),
  },
  {
    code: 'SERVICE_JOURNEY_10',
    severity: 'error',
    only: 'line',
    fault: 'A journey has no JourneyPatternRef.',
    fix: 'Refer to its pattern.',
    find: each('ServiceJourney', lacks('JourneyPatternRef')),
  },
  {
    code: 'SERVICE_JOURNEY_11',
    severity: 'warning',
    only: 'line',
    fault: 'A journey has one of TransportMode and TransportSubmode without the other.',
    fix: "Give both, or neither to use the line's.",
    find: each('ServiceJourney', (journey) => has('TransportMode')(journey) !== has('TransportSubmode')(journey)),
  },
  {
    code: 'SERVICE_JOURNEY_12',
    severity: 'error',
    only: 'line',
    fault: 'Neither a journey nor its line has an OperatorRef.',
    fix: 'Add one to the Line.',
    find: (file) =>
      file.lines.some(has('OperatorRef')) ? [] : file.all('ServiceJourney').filter(lacks('OperatorRef')),
  },
  {
    code: 'SERVICE_JOURNEY_13',
    severity: 'error',
    only: 'line',
    fault: 'A journey has neither day types nor dated journeys.',
    fix: 'Give it dates, or remove it.',
    find: (file) => withCalendars(file, false),
  },
  {
    code: 'SERVICE_JOURNEY_14',
    severity: 'error',
    only: 'line',
    fault: 'A journey has both day types and dated journeys.',
    fix: 'Use one of the two.',
    find: (file) => withCalendars(file, true),
  },
  {
    code: 'SERVICE_JOURNEY_15',
    severity: 'error',
    only: 'line',
    fault: "A journey's passing times are not as many as its pattern's stops.",
    fix: 'Give one for each stop, or use another pattern.',
    find: miscounted,
  },
  {
    code: 'TRANSPORT_MODE_ON_SERVICE_JOURNEY',
    severity: 'warning',
    only: 'line',
    fault: "A journey's mode is not one of the profile's.",
    fix: 'Use one that a line may have.',
    find: each('ServiceJourney', hasUnknownMode),
  },
  {
    code: 'TRANSPORT_SUB_MODE_ON_SERVICE_JOURNEY',
    severity: 'warning',
    only: 'line',
    fault: "A journey's submode is not one of the profile's.",
    fix: 'Use one that a line may have.',
    find: each('ServiceJourney', hasUnknownSubmode),
  },
];
