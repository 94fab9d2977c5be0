// The rule on speeds that no vehicle of a journey's mode can reach, in any country.
import { Column } from '../../../base/compact/column.js';
import { PairNumbers } from '../../../base/compact/numbering.js';
import { figure } from '../../../base/wording.js';
import { slackBetween } from '../../memories/borders.js';
import { timedCalls } from '../../memories/day-offsets.js';
import { gapsOf } from '../../memories/gaps.js';
import { type Journey, patternOf } from '../../memories/journeys.js';
import { objectsOf } from '../../memories/objects.js';
import type { Call } from '../../memories/passing-times.js';
import { leastMetres, type Position, placesAt, placesOf, pointOf, positionsAt } from '../../memories/places.js';
import { runOf } from '../../memories/run-times.js';
import type { Delivery, Id } from '../../reading/delivery.js';
import { perDelivery } from '../../reading/memory.js';
import { ALLOWANCE_SECONDS, speedOf } from '../geography.js';
import type { Rule } from '../rule.js';
import { isOnDemand, lineOfJourney } from './journeys.js';

/** In km/h, as the crow flies. Each is well above the fastest service of its mode. */
const LIMITS: [modes: RegExp, limit: number][] = [
  [/^(bus|coach|trolleyBus|taxi|tram|metro)$/, 200],
  [/^(water|ferry)$/, 150],
  [/^(cableway|funicular|lift|snowAndIce)$/, 100],
  [/[rR]ail$/, 500],
];
/** That of an airliner in a strong tailwind. It also holds where the mode is not known. */
const HIGHEST_LIMIT = 1300;

interface Hop {
  from: Id;
  to: Id;
  seconds: number;
  /** How many more seconds it takes if its times are local ones, across a border. */
  slack?: number;
  /** Unset if the hop is from a run time. */
  call?: Call;
}

/** `metres` has the length of each pair of `hops` plus 1, so that 0 is one that has not been measured. */
const remembered = perDelivery(() => ({
  positions: new Map<Id, Position[]>(),
  hops: new PairNumbers(),
  metres: new Column(),
  reported: new Set<string>(),
}));

function positionsOf(delivery: Delivery, point: Id): Position[] {
  const { positions } = remembered(delivery);
  let found = positions.get(point);
  if (!found) {
    found = positionsAt(delivery, point);
    positions.set(point, found);
    const needsNone = placesOf(delivery).areas.has(point) || objectsOf(delivery).firstKindOf(point) === 'TimingPoint';
    if (point && found.length === 0 && !needsNone) gapsOf(delivery).unplaced.add(point);
  }
  return found;
}

function metresOf(delivery: Delivery, { from, to }: Hop): number {
  const { hops, metres } = remembered(delivery);
  const hop = hops.numberOf(from, to);
  if (metres.get(hop) === 0) {
    let least = Infinity;
    for (const start of positionsOf(delivery, from))
      for (const end of positionsOf(delivery, to)) least = Math.min(least, leastMetres(start, end));
    metres.set(hop, Math.floor(least) + 1);
  }
  return metres.get(hop) - 1;
}

/** The hops between a journey's calls. One goes past any call that has no time or no position. */
function hopsOfCalls(journey: Journey, calls: Call[]): Hop[] {
  const hops: Hop[] = [];
  let before: Call | undefined;
  for (const call of timedCalls(calls)) {
    const to = pointOf(journey, call);
    if (positionsOf(journey.spot.file.delivery, to).length === 0) continue;
    if (before) {
      const seconds = (call.arrival ?? 0) - (before.departure ?? 0);
      hops.push({ from: pointOf(journey, before), to, seconds, slack: slackBetween(journey, before, call), call });
    }
    before = call;
  }
  return hops;
}

/** The hops of a journey's run times. One goes past any point that has no position, such as a timing point. */
function hopsOfRun(journey: Journey): Hop[] {
  const pattern = patternOf(journey);
  const run = pattern ? runOf(journey, pattern) : 'unknown';
  const { delivery } = journey.spot.file;
  const isPlaced = (point: Id): boolean => positionsOf(delivery, point).length > 0;
  const hops: Hop[] = [];
  let start: Id | undefined;
  let total = 0;
  for (const { from, to, seconds } of run === 'unknown' ? [] : run.hops) {
    if (isPlaced(from)) {
      start = from;
      total = 0;
    }
    // Another rule reports a negative run time, which says nothing of a speed.
    if (seconds < 0) start = undefined;
    total += seconds;
    if (start && isPlaced(to)) hops.push({ from: start, to, seconds: total });
  }
  return hops;
}

/** A stop point's id, with the first name that it or its places have. */
function nameAt(delivery: Delivery, point: Id): string {
  const { texts } = delivery;
  const name = placesAt(delivery, point).findLast((place) => place.name)?.name;
  return name ? `${texts.textOf(name)} (${texts.textOf(point)})` : texts.textOf(point);
}

export const IMPOSSIBLE_SPEED: Rule = {
  code: 'IMPOSSIBLE_SPEED',
  severity: 'error',
  fault: 'A journey goes from one stop to the next faster than any vehicle of its mode can.',
  fix: "Correct the times, the stops' positions or the mode. Journeys that take the same time there are reported once.",
  find: {
    inJourney(journey, calls, raise): void {
      if (isOnDemand(journey)) return;
      const { delivery } = journey.spot.file;
      const mode = journey.mode?.mode ?? lineOfJourney(journey)?.mode ?? '';
      const limit = LIMITS.find(([modes]) => modes.test(mode))?.[1] ?? HIGHEST_LIMIT;
      const { reported } = remembered(delivery);
      for (const hop of calls.length > 0 ? hopsOfCalls(journey, calls) : hopsOfRun(journey)) {
        const { from, to, seconds, slack = 0, call } = hop;
        const metres = metresOf(delivery, hop);
        if (seconds + slack < 0 || speedOf(metres, seconds + slack + ALLOWANCE_SECONDS) <= limit) continue;
        if (reported.has(`${from} ${to} ${seconds}`)) continue;
        reported.add(`${from} ${to} ${seconds}`);
        const way = `${nameAt(delivery, from)} to ${nameAt(delivery, to)} is ${figure(metres)} m`;
        const vehicle = mode ? mode : 'any mode';
        raise(
          call?.spot ?? journey.spot,
          `${way}, covered in ${figure(Math.round(seconds))} s; the limit for ${vehicle} is ${limit} km/h.`,
        );
      }
    },
  },
};
