import type { XmlNode } from '../../base/xml/tree.js';
import { orderedStopsOf, orderOf, stopsOf } from '../../formats/netex/values.js';
import type { DeliveryFile } from '../delivery-file.js';
import type { DeliveryIndex } from '../delivery-index.js';
import { each, type Hit, has, lacks, neighbours, type Rule, repeats } from './rule.js';

const forbids = (stop: XmlNode, what: 'ForBoarding' | 'ForAlighting'): boolean => stop.value(what) === 'false';
const signOf = (stop: XmlNode): string | undefined => stop.ref('DestinationDisplayRef');
const stopPointOf = (stop?: XmlNode): string | undefined => stop?.ref('ScheduledStopPointRef');
const linksOf = (pattern: XmlNode): XmlNode[] =>
  pattern.all('linksInSequence', '*').toSorted((a, b) => orderOf(a) - orderOf(b));
const hasLinkPerHop = (pattern: XmlNode): boolean => linksOf(pattern).length === stopsOf(pattern).length - 1;

/** Finds the stops that `pick` takes from each pattern. */
const stops =
  (pick: (pattern: XmlNode, delivery: DeliveryIndex) => readonly XmlNode[]): Rule['find'] =>
  (file, delivery) =>
    file.all('JourneyPattern').flatMap((pattern) => pick(pattern, delivery));

function unassignedStops(file: DeliveryFile, delivery: DeliveryIndex): Hit[] {
  const patternsOf = (name: string): Set<string | undefined> =>
    new Set(file.all(name).map((journey) => journey.ref('JourneyPatternRef')));
  const [inService, deadRuns] = [patternsOf('ServiceJourney'), patternsOf('DeadRun')];
  return file
    .all('JourneyPattern')
    .filter(
      ({ attributes }) => delivery.hasAllSharedFiles && (inService.has(attributes.id) || !deadRuns.has(attributes.id)),
    )
    .flatMap(stopsOf)
    .filter(
      (stop) => !delivery.quayOf(stop)?.includes(':Quay:') && !delivery.flexibleStops.has(stopPointOf(stop) ?? ''),
    )
    .map((stop) => [stop, `${stopPointOf(stop)} is assigned to no quay.`]);
}

function mismatchedLinks(pattern: XmlNode, { linkEnds }: DeliveryIndex): XmlNode[] {
  const points = orderedStopsOf(pattern).map(stopPointOf);
  return linksOf(pattern).filter((link, index) => {
    const ends = linkEnds.get(link.ref('ServiceLinkRef') ?? '');
    return ends !== undefined && hasLinkPerHop(pattern) && (ends[0] !== points[index] || ends[1] !== points[index + 1]);
  });
}

const alike =
  (describe: (stop: XmlNode, delivery: DeliveryIndex) => unknown): Rule['find'] =>
  (file, delivery) =>
    repeats(file.all('JourneyPattern'), (pattern) =>
      JSON.stringify(orderedStopsOf(pattern).map((stop) => describe(stop, delivery))),
    );

export const PATTERNS: Rule[] = [
  {
    code: 'JOURNEY_PATTERN_1',
    severity: 'error',
    only: 'line',
    fault: 'A ServiceJourneyPattern is used.',
    fix: 'Use JourneyPattern.',
    find: each('ServiceJourneyPattern'),
  },
  {
    code: 'JOURNEY_PATTERN_2',
    severity: 'error',
    only: 'line',
    fault: "A line file's ServiceFrame has no JourneyPattern.",
    fix: 'Add the patterns of its journeys.',
    find: each('ServiceFrame', lacks('journeyPatterns', 'JourneyPattern')),
  },
  {
    code: 'JOURNEY_PATTERN_3',
    severity: 'error',
    only: 'line',
    fault: 'A JourneyPattern has no RouteRef.',
    fix: 'Refer to its Route.',
    find: each('JourneyPattern', lacks('RouteRef')),
  },
  {
    code: 'JOURNEY_PATTERN_4',
    severity: 'error',
    only: 'line',
    fault: "A pattern's first stop has no DestinationDisplayRef.",
    fix: 'Say what the sign shows.',
    find: stops((pattern) => stopsOf(pattern).slice(0, 1).filter(lacks('DestinationDisplayRef'))),
  },
  {
    code: 'JOURNEY_PATTERN_5',
    severity: 'warning',
    only: 'line',
    fault: "A pattern's last stop has a DestinationDisplayRef.",
    fix: 'Remove it.',
    find: stops((pattern) => stopsOf(pattern).slice(-1).filter(has('DestinationDisplayRef'))),
  },
  {
    code: 'JOURNEY_PATTERN_6',
    severity: 'warning',
    only: 'line',
    fault: 'A stop allows neither boarding nor alighting.',
    fix: 'Allow one, or leave the stop out.',
    find: each('StopPointInJourneyPattern', (stop) => forbids(stop, 'ForBoarding') && forbids(stop, 'ForAlighting')),
  },
  {
    code: 'JOURNEY_PATTERN_7',
    severity: 'error',
    only: 'line',
    fault: 'A stop repeats the DestinationDisplay of the stop before.',
    fix: 'Name it only where the sign changes.',
    find: stops((pattern) =>
      neighbours(stopsOf(pattern)).flatMap(([before, stop]) =>
        signOf(stop) && signOf(stop) === signOf(before) && orderOf(stop) > orderOf(before) ? [stop] : [],
      ),
    ),
  },
  {
    code: 'JOURNEY_PATTERN_NO_ALIGHTING_ALLOWED_AT_FIRST_STOP',
    severity: 'error',
    only: 'line',
    fault: "A pattern's first stop allows alighting.",
    fix: 'Set ForAlighting to false.',
    find: stops((pattern) =>
      orderedStopsOf(pattern)
        .slice(0, 1)
        .filter((stop) => !forbids(stop, 'ForAlighting')),
    ),
  },
  {
    code: 'JOURNEY_PATTERN_NO_BOARDING_ALLOWED_AT_LAST_STOP',
    severity: 'error',
    only: 'line',
    fault: "A pattern's last stop allows boarding.",
    fix: 'Set ForBoarding to false.',
    find: stops((pattern) =>
      orderedStopsOf(pattern)
        .slice(-1)
        .filter((stop) => !forbids(stop, 'ForBoarding')),
    ),
  },
  {
    code: 'MISSING_SCHEDULED_STOP_ASSIGNMENT',
    severity: 'error',
    only: 'line',
    fault: "A pattern's stop point is assigned to no quay.",
    fix: 'Add a PassengerStopAssignment, in the shared file if that has any.',
    find: unassignedStops,
  },
  {
    code: 'INVALID_NUMBER_OF_STOP_POINTS_OR_LINKS_IN_JOURNEY_PATTERN',
    severity: 'error',
    only: 'line',
    fault: "A pattern's links are not one fewer than its stops.",
    fix: 'Give a link for each hop, or none.',
    find: each('JourneyPattern', (pattern) => has('linksInSequence')(pattern) && !hasLinkPerHop(pattern)),
  },
  {
    code: 'STOP_POINTS_IN_SERVICE_LINK_DOES_NOT_MATCH_THE_JOURNEY_PATTERN',
    severity: 'warning',
    only: 'line',
    fault: "A link's ends are not the stops on either side of it.",
    fix: 'Refer to the link between those stops.',
    find: stops(mismatchedLinks),
  },
  {
    code: 'SAME_QUAY_REF_IN_CONSECUTIVE_STOP_POINTS_IN_JOURNEY_PATTERN',
    severity: 'warning',
    only: 'line',
    fault: 'Two consecutive stops are at the same quay.',
    fix: 'Make them one stop, with an arrival and a departure.',
    find: stops((pattern, delivery) =>
      neighbours(orderedStopsOf(pattern)).flatMap(([before, stop]) =>
        delivery.quayOf(stop) && delivery.quayOf(stop) === delivery.quayOf(before) ? [stop] : [],
      ),
    ),
  },
  {
    code: 'SAME_STOP_POINT_IN_JOURNEY_PATTERNS',
    severity: 'warning',
    only: 'line',
    fault: 'Two patterns have the same StopPointInJourneyPattern ids.',
    fix: 'Give the stops of each pattern their own ids.',
    find: alike((stop) => stop.attributes.id),
  },
  {
    code: 'IDENTICAL_STOP_POINTS_IN_JOURNEY_PATTERNS',
    severity: 'info',
    only: 'line',
    fault: 'Two patterns agree on every quay, sign and boarding rule.',
    fix: 'Let their journeys share one pattern.',
    find: alike((stop, delivery) => [
      delivery.quayOf(stop) ?? stopPointOf(stop),
      signOf(stop),
      forbids(stop, 'ForBoarding'),
      forbids(stop, 'ForAlighting'),
    ]),
  },
];
