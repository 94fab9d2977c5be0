import type { XmlNode } from '../../base/xml/tree.js';
import type { Place } from '../../formats/netex/stop-register.js';
import { orderedStopsOf, submodeOf } from '../../formats/netex/values.js';
import type { DeliveryFile } from '../delivery-file.js';
import type { DeliveryIndex } from '../delivery-index.js';
import { journeyCalls, oncePerFile } from './calls.js';
import { expectationsOf } from './modes.js';
import { type Hit, neighbours, type Rule } from './rule.js';

const EARTH_RADIUS_METRES = 6_371_010;
/** Times in whole minutes may each be a minute off. */
const ALLOWANCE_SECONDS = 120;

interface Hop {
  metres: number;
  label: string;
}

/** Undefined without coordinates, and for a hop that goes nowhere. */
function hopBetween(delivery: DeliveryIndex, ...stops: (XmlNode | undefined)[]): Hop | undefined {
  const [from, to] = stops.map((stop) => stop && delivery.placeOf(stop));
  const [a, b, c, d] = [from?.latitude, from?.longitude, to?.latitude, to?.longitude].map(
    (degrees) => (Number(degrees) * Math.PI) / 180,
  ) as [number, number, number, number];
  const metres =
    2 *
    EARTH_RADIUS_METRES *
    Math.asin(Math.sqrt(Math.sin((c - a) / 2) ** 2 + Math.cos(a) * Math.cos(c) * Math.sin((d - b) / 2) ** 2));
  return metres >= 1 ? { metres, label: `${from?.name ?? from?.id} to ${to?.name ?? to?.id}` } : undefined;
}

/** The element that gives a journey its mode: itself, else the file's line. */
const modeHolder = (file: DeliveryFile, journey?: XmlNode): XmlNode | undefined =>
  journey?.value('TransportMode') ? journey : file.lines[0];
const modeOf = (file: DeliveryFile, journey?: XmlNode): string | undefined =>
  modeHolder(file, journey)?.value('TransportMode');

const distances = (isFaulty: (metres: number, least: number, most: number) => boolean): Rule['find'] =>
  function* (file, delivery) {
    const journeys = new Map(
      file
        .all('ServiceJourney')
        .toReversed()
        .map((journey) => [journey.ref('JourneyPatternRef'), journey]),
    );
    for (const pattern of file.all('JourneyPattern')) {
      const mode = modeOf(file, journeys.get(pattern.attributes.id));
      for (const [before, stop] of mode ? neighbours(orderedStopsOf(pattern)) : []) {
        const hop = hopBetween(delivery, before, stop);
        const [least, most] = expectationsOf(mode ?? '').metres;
        if (hop && isFaulty(hop.metres, least, most))
          yield [stop, `${hop.label} is ${Math.round(hop.metres)} m; for ${mode}, ${least} to ${most} m is expected.`];
      }
    }
  };

type Pace = 'low' | 'warning' | 'top';

const oddSpeeds = oncePerFile((file, delivery: DeliveryIndex): [Pace, Hit][] =>
  journeyCalls(file).flatMap(([journey, calls]) => {
    const limits = expectationsOf(modeOf(file, journey) ?? '').speed;
    if (!limits) return [];
    return neighbours(calls).flatMap(([{ stop: from, departure }, { node, stop, arrival }]): [Pace, Hit][] => {
      const hop = hopBetween(delivery, from, stop);
      if (!hop || departure === undefined || arrival === undefined || arrival <= departure) return [];
      const allowance = departure % 60 === 0 && arrival % 60 === 0 ? ALLOWANCE_SECONDS : 0;
      const speed = (extra: number): number => (3.6 * hop.metres) / Math.max(1, arrival - departure + extra);
      const found = (pace: Pace, limit: number): [Pace, Hit][] => [
        [pace, [node, `${hop.label} is covered at ${Math.round(speed(0))} km/h; the limit is ${limit}.`]],
      ];
      const [low, warning, top] = limits;
      if (speed(allowance) > top) return found('top', top);
      if (speed(allowance) > warning) return found('warning', warning);
      return speed(-allowance) < low ? found('low', low) : [];
    });
  }),
);

const speeds =
  (wanted: Pace): Rule['find'] =>
  (file, delivery) =>
    oddSpeeds(file, delivery).flatMap(([pace, hit]) => (pace === wanted ? [hit] : []));

function mayUse(mode: string, quayMode: string): boolean {
  return mode === quayMode || (['bus', 'coach', 'taxi'].includes(mode) && ['bus', 'coach'].includes(quayMode));
}

/** Finds each journey's first call at a quay that does not suit it. */
const unsuitedQuays =
  (isUnsuited: (place: Place, mode: string, submode?: string) => boolean): Rule['find'] =>
  (file, delivery) =>
    journeyCalls(file).flatMap(([journey, calls]): Hit[] => {
      const holder = modeHolder(file, journey);
      const mode = holder?.value('TransportMode');
      if (!holder || !mode) return [];
      const place = calls
        .map(({ stop }) => stop && delivery.placeOf(stop))
        .find((found) => found && isUnsuited(found, mode, submodeOf(holder)));
      return place
        ? [
            [
              journey,
              `A journey by ${mode} calls at ${place.id}, which is registered for ${[place.mode, place.submode].filter(Boolean).join(', ')}.`,
            ],
          ]
        : [];
    });

export const GEOGRAPHY: Rule[] = [
  {
    code: 'DISTANCE_BETWEEN_STOP_POINTS_LESS_THAN_EXPECTED',
    severity: 'warning',
    only: 'line',
    fault: 'Consecutive stops are nearer than is usual for the mode.',
    fix: 'Check that both have the right quay. Some real hops are this short.',
    find: distances((metres, least) => metres < least),
  },
  {
    code: 'DISTANCE_BETWEEN_STOP_POINTS_MORE_THAN_EXPECTED',
    severity: 'warning',
    only: 'line',
    fault: 'Consecutive stops are further apart than is usual for the mode.',
    fix: 'Check that both have the right quay, and that no stop is missing.',
    find: distances((metres, _, most) => metres > most),
  },
  {
    code: 'LOW_SPEED',
    severity: 'warning',
    only: 'line',
    fault: 'A hop is very slow for its mode.',
    fix: 'Check its times and day offsets.',
    find: speeds('low'),
  },
  {
    code: 'WARNING_SPEED',
    severity: 'warning',
    only: 'line',
    fault: 'A hop is very fast for its mode.',
    fix: 'Check its times and quays.',
    find: speeds('warning'),
  },
  {
    code: 'HIGH_SPEED',
    severity: 'error',
    only: 'line',
    fault: 'A hop is impossibly fast for its mode.',
    fix: 'Correct its times or quays.',
    find: speeds('top'),
  },
  {
    code: 'INVALID_TRANSPORT_MODE',
    severity: 'error',
    only: 'line',
    fault: 'A journey calls at a quay that is registered for another mode.',
    fix: "Assign a quay of the journey's mode, or correct the mode.",
    find: unsuitedQuays((place, mode) => place.mode !== undefined && !mayUse(mode, place.mode)),
  },
  {
    code: 'INVALID_TRANSPORT_SUB_MODE',
    severity: 'error',
    only: 'line',
    fault: 'A quay for rail replacement buses is served by another submode.',
    fix: 'Assign an ordinary quay, or correct the submode.',
    find: unsuitedQuays((place, _, submode) => place.submode === 'railReplacementBus' && submode !== place.submode),
  },
];
