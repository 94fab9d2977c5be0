// The rules on journey patterns, and on their stops and links.
import { orderedStopsOf, orderOf, stopsOf } from '../../formats/netex/values.js';
import { journeysIn } from '../memories/journeys.js';
import { PATTERN, PATTERN_STOP } from '../memories/paths.js';
import { type Pattern, type PatternStop, patternsIn } from '../memories/patterns.js';
import { areasIn, linkEndsOf, quayOf } from '../memories/stops.js';
import type { Spot } from '../reading/delivery.js';
import type { Element } from '../reading/element.js';
import {
  asSemanticChecks,
  type Check,
  each,
  has,
  inFile,
  lacks,
  neighbours,
  picked,
  type Rule,
  repeats,
  says,
} from './rule.js';

const forbids = (stop: Element, what: 'ForBoarding' | 'ForAlighting'): boolean => says(stop, what, false);
const signOf = (stop: Element): string | undefined => stop.ref('DestinationDisplayRef');
const hasLinkPerHop = ({ links, stops }: Pattern): boolean => links?.length === stops.length - 1;
const quayAt = ({ file, point }: PatternStop): number => quayOf(file, point);

/** Finds the stops that `pick` takes from each pattern. */
const stops = (pick: (pattern: Element) => readonly Element[]): Check => picked(PATTERN, pick);
const inPatterns = (pick: (pattern: Pattern) => Spot[]): Check => inFile((file) => patternsIn(file).flatMap(pick));

const unassignedStops: Check = {
  inFile(file, raise): void {
    if (!file.delivery.hasAllSharedFiles) return;
    const { all, deadRunPatterns } = journeysIn(file);
    const isArea = areasIn(file);
    const inService = new Set(all.map(({ pattern }) => pattern));
    for (const pattern of patternsIn(file)) {
      const isOnlyForDeadRuns = deadRunPatterns.has(pattern.id) && !inService.has(pattern.id);
      if (isOnlyForDeadRuns) continue;
      for (const stop of pattern.stops) {
        if (!file.textOf(quayAt(stop)).includes(':Quay:') && !isArea(stop.point))
          raise(stop, `${file.textOf(stop.point)} is assigned to no quay.`);
      }
    }
  },
};

/** The links of a pattern that do not go from the stop before them to the stop after. */
function mismatchedLinks(pattern: Pattern): Spot[] {
  if (!pattern.links || !hasLinkPerHop(pattern)) return [];
  return pattern.links.flatMap(({ spot, link }, index) => {
    const ends = linkEndsOf(spot.file, link);
    return ends?.some((end, side) => end !== pattern.stops[index + side]?.point) ? [spot] : [];
  });
}

/** Finds each pattern whose stops `describe` cannot tell from those of an earlier pattern. */
const alike = (describe: (stop: PatternStop) => unknown): Check =>
  inFile((file) =>
    repeats(patternsIn(file), (pattern) => pattern.stops.map(describe).join(';')).map(({ spot }) => spot),
  );

export const PATTERNS: Rule[] = [
  {
    code: 'JOURNEY_PATTERN_1',
    severity: 'error',
    only: 'line',
    fault: 'A ServiceJourneyPattern is used.',
    fix: 'Use JourneyPattern.',
    find: each('ServiceFrame/journeyPatterns/ServiceJourneyPattern'),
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
    find: each(PATTERN, lacks('RouteRef')),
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
    find: each(PATTERN_STOP, (stop) => forbids(stop, 'ForBoarding') && forbids(stop, 'ForAlighting')),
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
    fix: 'Set ForAlighting to false. Entur wants that word, with no space around it.',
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
    fix: 'Set ForBoarding to false. Entur wants that word, with no space around it.',
    find: stops((pattern) =>
      orderedStopsOf(pattern)
        .slice(-1)
        .filter((stop) => !forbids(stop, 'ForBoarding')),
    ),
  },
];

export const PATTERN_STOPS: Rule[] = asSemanticChecks([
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
    fault: 'A pattern does not have exactly one link between each stop and the next.',
    fix: 'Give a link for each hop, or none.',
    find: inPatterns((pattern) => (pattern.links && !hasLinkPerHop(pattern) ? [pattern.spot] : [])),
  },
  {
    code: 'STOP_POINTS_IN_SERVICE_LINK_DOES_NOT_MATCH_THE_JOURNEY_PATTERN',
    severity: 'warning',
    only: 'line',
    fault: "A link's ends are not the stops on either side of it.",
    fix: 'Refer to the link between those stops.',
    find: inPatterns(mismatchedLinks),
  },
  {
    code: 'SAME_QUAY_REF_IN_CONSECUTIVE_STOP_POINTS_IN_JOURNEY_PATTERN',
    severity: 'warning',
    only: 'line',
    fault: 'Two consecutive stops are at the same quay.',
    fix: 'Make them one stop, with an arrival and a departure.',
    find: inPatterns((pattern) =>
      neighbours(pattern.stops).flatMap(([before, stop]) =>
        quayAt(stop) && quayAt(stop) === quayAt(before) ? [stop] : [],
      ),
    ),
  },
  {
    code: 'SAME_STOP_POINT_IN_JOURNEY_PATTERNS',
    severity: 'warning',
    only: 'line',
    fault: 'Two patterns have the same StopPointInJourneyPattern ids.',
    fix: 'Give the stops of each pattern their own ids.',
    find: alike(({ id }) => id),
  },
  {
    code: 'IDENTICAL_STOP_POINTS_IN_JOURNEY_PATTERNS',
    severity: 'info',
    only: 'line',
    fault: 'Two patterns agree on every quay, sign and boarding rule.',
    fix: 'Let their journeys share one pattern.',
    find: alike((stop) => [quayAt(stop) || stop.point, stop.sign, stop.canBoard, stop.canAlight]),
  },
]);
