// Says what the profile `general` could not check in a delivery, for the report's "Not checked" section.
import { groupBy } from '../../../base/grouping.js';
import { counted, figure, listed } from '../../../base/wording.js';
import { gapsOf, isAllRead } from '../../memories/gaps.js';
import type { Journey } from '../../memories/journeys.js';
import type { Delivery } from '../../reading/delivery.js';
import { codespaceOf } from './standing.js';

/** Such as "3 journeys, such as ABC:ServiceJourney:1". */
function journeys(all: Set<Journey>): string {
  const [first] = all;
  const example = first?.id ? `, such as ${first.spot.file.textOf(first.id)}` : '';
  return `${counted(all.size, 'journey')}${example}`;
}

export function gapsOfWhole(delivery: Delivery): [applies: boolean, what: string, why: string][] {
  const { outside, unknownDates, unknownStops, acrossZones, unknownSystems, unplaced } = gapsOf(delivery);
  const ids = [...outside].map((id) => delivery.texts.textOf(id));
  const registers = [...groupBy(ids, codespaceOf).values()]
    .sort((a, b) => b.length - a.length)
    .map((alike) => (alike.length > 1 ? `${figure(alike.length)} like ${alike[0]}` : `${alike[0]}`));
  return [
    [
      !isAllRead(delivery),
      'References between files',
      'A file could not be read, so it is not known what the delivery lacks or leaves unused.',
    ],
    [
      outside.size > 0,
      'References to outside registers',
      `References to ${counted(outside.size, 'object')} outside the delivery were taken on trust: ${listed(registers)}.`,
    ],
    [
      unknownDates.size > 0,
      'The dates of some journeys',
      `Something is missing, or is there in several versions, that decides the dates of ${journeys(unknownDates)}.`,
    ],
    [
      unknownStops.size > 0,
      'The stops of some journeys',
      `The delivery does not have all the stops or run times of ${journeys(unknownStops)}.`,
    ],
    [
      acrossZones.size > 0,
      'Times across time zones',
      `The stops are in or near several time zones, and the times name none, in ${journeys(acrossZones)}. Only what is wrong both in local times and on one clock is reported.`,
    ],
    [unknownSystems.size > 0, 'Positions in unknown systems', `rutefly does not know ${listed([...unknownSystems])}.`],
    [
      unplaced.size > 0,
      'Speeds at some stops',
      `No position is known for ${counted(unplaced.size, 'stop point')}. A stop register gives them, with --stops.`,
    ],
    [
      true,
      "A national profile's own rules",
      'The profile general checks what is wrong in any country. It does not time interchanges, and of fares and other subjects it checks only ids, references and positions.',
    ],
  ];
}
