import type { XmlNode } from '../../base/xml/tree.js';
import type { DeliveryFile } from '../delivery-file.js';
import { each, lacks, type Rule, repeats } from './rule.js';

const replacedBy = (journey: XmlNode): (string | undefined)[] =>
  [...journey.all('DatedServiceJourneyRef'), ...journey.all('replacedJourneys', '*')].map(
    ({ attributes }) => attributes.ref,
  );

/** The dated journeys whose mark disagrees with whether another replaces them. */
function mismarked(file: DeliveryFile, isMarked: boolean): XmlNode[] {
  const journeys = file.all('DatedServiceJourney');
  const replaced = new Set(journeys.flatMap(replacedBy));
  return journeys.filter(
    (journey) =>
      (journey.value('ServiceAlteration') === 'replaced') === isMarked &&
      replaced.has(journey.attributes.id) !== isMarked,
  );
}

export const DATED_JOURNEYS: Rule[] = [
  {
    code: 'DATED_SERVICE_JOURNEY_1',
    severity: 'error',
    only: 'line',
    fault: 'A dated journey has no OperatingDayRef.',
    fix: 'Refer to its day.',
    find: each('DatedServiceJourney', lacks('OperatingDayRef')),
  },
  {
    code: 'DATED_SERVICE_JOURNEY_2',
    severity: 'error',
    only: 'line',
    fault: 'A dated journey has no ServiceJourneyRef.',
    fix: 'Refer to its journey.',
    find: each('DatedServiceJourney', lacks('ServiceJourneyRef')),
  },
  {
    code: 'DATED_SERVICE_JOURNEY_3',
    severity: 'error',
    only: 'line',
    fault: 'A dated journey has more than one ServiceJourneyRef.',
    fix: 'Make a dated journey for each.',
    find: each('DatedServiceJourney', (journey) => journey.all('ServiceJourneyRef').length > 1),
  },
  {
    code: 'DATED_SERVICE_JOURNEY_5',
    severity: 'error',
    only: 'line',
    fault: 'A dated journey names the same replaced journey twice.',
    fix: 'Name it once.',
    find: each('DatedServiceJourney', (journey) => repeats(replacedBy(journey), (id) => id).length > 0),
  },
  {
    code: 'INVALID_SERVICE_ALTERATION',
    severity: 'warning',
    only: 'line',
    fault: 'A dated journey that another replaces is not marked as replaced.',
    fix: 'Set its ServiceAlteration to replaced.',
    find: (file) => mismarked(file, false),
  },
  {
    code: 'MISSING_REPLACEMENT',
    severity: 'warning',
    only: 'line',
    fault: 'A dated journey is marked as replaced, but nothing in its file replaces it.',
    fix: 'Add the replacement, or mark it as a cancellation.',
    find: (file) => mismarked(file, true),
  },
];
