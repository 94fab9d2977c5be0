// The rules on DatedServiceJourneys, each of which is a journey on one date and may replace others.
import { DATED_JOURNEY } from '../memories/paths.js';
import type { Id, Spot } from '../reading/delivery.js';
import { type Element, Spots, spotOf } from '../reading/element.js';
import { perFile } from '../reading/memory.js';
import { each, inFile, lacks, picked, type Rule, repeats } from './rule.js';

/** The references to the dated journeys that this one replaces. */
const replacedBy = (journey: Element): Element[] => [
  ...journey.all('DatedServiceJourneyRef'),
  ...journey.all('replacedJourneys', '*'),
];

/** The ids that some dated journey replaces, and the dated journeys that are and are not marked as replaced. */
const replacements = perFile((file) => ({ replaced: new Set<Id>(), marked: [] as Spot[], unmarked: new Spots(file) }), {
  [DATED_JOURNEY]({ replaced, marked, unmarked }, node): void {
    for (const { target } of replacedBy(node)) replaced.add(target);
    if (node.value('ServiceAlteration')?.trim() === 'replaced') marked.push(spotOf(node));
    else unmarked.push(node);
  },
});

export const DATED_JOURNEYS: Rule[] = [
  {
    code: 'DATED_SERVICE_JOURNEY_1',
    severity: 'error',
    only: 'line',
    fault: 'A dated journey has no OperatingDayRef.',
    fix: 'Refer to its day.',
    find: each(DATED_JOURNEY, lacks('OperatingDayRef')),
  },
  {
    code: 'DATED_SERVICE_JOURNEY_2',
    severity: 'error',
    only: 'line',
    fault: 'A dated journey has no ServiceJourneyRef.',
    fix: 'Refer to its journey.',
    find: each(DATED_JOURNEY, lacks('ServiceJourneyRef')),
  },
  {
    code: 'DATED_SERVICE_JOURNEY_3',
    severity: 'error',
    only: 'line',
    fault: 'A dated journey has more than one ServiceJourneyRef.',
    fix: 'Make a dated journey for each.',
    find: each(DATED_JOURNEY, (journey) => journey.all('ServiceJourneyRef').length > 1),
  },
  {
    code: 'DATED_SERVICE_JOURNEY_5',
    severity: 'error',
    only: 'line',
    fault: 'A dated journey names the same replaced journey twice.',
    fix: 'Name it once.',
    find: picked(DATED_JOURNEY, (journey) => repeats(replacedBy(journey), ({ attributes }) => attributes.ref)),
  },
  {
    code: 'INVALID_SERVICE_ALTERATION',
    severity: 'warning',
    only: 'line',
    fault: 'A dated journey that another replaces is not marked as replaced.',
    fix: 'Set its ServiceAlteration to replaced.',
    isSemanticCheck: true,
    find: inFile((file) => {
      const { replaced, unmarked } = replacements(file);
      return replaced.size > 0 ? unmarked.filter(({ objectId }) => replaced.has(objectId)) : [];
    }),
  },
  {
    code: 'MISSING_REPLACEMENT',
    severity: 'warning',
    only: 'line',
    fault: 'A dated journey is marked as replaced, but nothing in its file replaces it.',
    fix: 'Add the replacement, or mark it as a cancellation.',
    isSemanticCheck: true,
    find: inFile((file) =>
      replacements(file).marked.filter(({ objectId }) => !replacements(file).replaced.has(objectId)),
    ),
  },
];
