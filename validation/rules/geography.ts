// The rules that need to know where the stops are: distances, speeds, and the modes that quays are registered for.
import type { Place } from '../../formats/netex/stop-register.js';
import { journeysIn, modeOfJourney } from '../memories/journeys.js';
import type { Mode } from '../memories/lines.js';
import { type PatternStop, patternsIn } from '../memories/patterns.js';
import { hasPosition, placeOf } from '../memories/stops.js';
import { perFile } from '../reading/memory.js';
import { greatCircle } from './distances.js';
import { expectationsOf, type SpeedLimits } from './modes.js';
import { asSemanticChecks, type Check, neighbours, type Rule } from './rule.js';

/** Times in whole minutes may each be a minute off. */
export const ALLOWANCE_SECONDS = 120;

/** The way from one stop of a pattern to the next. */
interface Hop {
  from: PatternStop;
  /** 0 without coordinates, and for a hop that goes nowhere. */
  metres: number;
  label: string;
}

/** Keeps the last hop to each stop. Journeys on one pattern have the same hops, so it is nearly always needed again. */
const hops = perFile(() => new Map<PatternStop, Hop>());

function hopBetween(from: PatternStop, to: PatternStop): Hop {
  const known = hops(to.file).get(to);
  if (known?.from === from) return known;
  const a = placeOf(from.file, from.point);
  const b = placeOf(to.file, to.point);
  const metres = hasPosition(a) && hasPosition(b) ? greatCircle(a, b) : 0;
  const hop = { from, metres: metres >= 1 ? metres : 0, label: `${a?.name ?? a?.id} to ${b?.name ?? b?.id}` };
  hops(to.file).set(to, hop);
  return hop;
}

/** Finds the hops whose length `isFaulty`, given the least and the most metres that are usual for the mode. */
const distances = (isFaulty: (metres: number, least: number, most: number) => boolean): Check => ({
  inFile(file, raise): void {
    // A pattern has the mode of its first journey.
    const firstJourneys = new Map(
      journeysIn(file)
        .all.toReversed()
        .map((journey) => [journey.pattern, journey]),
    );
    for (const pattern of patternsIn(file)) {
      const mode = modeOfJourney(file, firstJourneys.get(pattern.id))?.mode ?? '';
      const [least, most] = expectationsOf(mode).metres;
      // Entur measures past a stop that has no coordinates.
      const placed = pattern.stops.filter(({ point }) => hasPosition(placeOf(file, point)));
      for (const [before, stop] of mode ? neighbours(placed) : []) {
        const { metres, label } = hopBetween(before, stop);
        if (metres && isFaulty(metres, least, most))
          raise(stop, `${label} is ${Math.round(metres)} m; for ${mode}, ${least} to ${most} m is expected.`);
      }
    }
  },
});

const PACES = ['low', 'warning', 'top'] as const;
type Pace = (typeof PACES)[number];

/** In km/h. */
export const speedOf = (metres: number, seconds: number): number => (3.6 * metres) / Math.max(1, seconds);

/** The limit that a hop breaks, even if its time is off by `allowance` seconds in its favour. */
function brokenLimit(
  metres: number,
  seconds: number,
  allowance: number,
  [low, warning, top]: SpeedLimits,
): Pace | undefined {
  const slowest = speedOf(metres, seconds + allowance);
  if (slowest > top) return 'top';
  if (slowest > warning) return 'warning';
  return speedOf(metres, seconds - allowance) < low ? 'low' : undefined;
}

/** Finds the hops that break one speed limit of their mode: below `low`, above `warning` only, or above `top`. */
const speeds = (wanted: Pace): Check => ({
  inJourney(journey, calls, raise): void {
    const limits = expectationsOf(modeOfJourney(journey.spot.file, journey)?.mode ?? '').speed;
    if (!limits) return;
    for (let index = 1; index < calls.length; index++) {
      const before = calls[index - 1];
      const call = calls[index];
      const departure = before?.departure;
      const arrival = call?.arrival;
      if (!before?.stop || !call?.stop || departure === undefined || arrival === undefined || arrival <= departure)
        continue;
      const { metres, label } = hopBetween(before.stop, call.stop);
      const allowance = departure % 60 === 0 && arrival % 60 === 0 ? ALLOWANCE_SECONDS : 0;
      if (!metres || brokenLimit(metres, arrival - departure, allowance, limits) !== wanted) continue;
      const speed = Math.round(speedOf(metres, arrival - departure));
      raise(call.spot, `${label} is covered at ${speed} km/h; the limit is ${limits[PACES.indexOf(wanted)]}.`);
    }
  },
});

const ROAD_MODES = ['bus', 'coach'];
const mayUse = (mode: string, quayMode: string): boolean =>
  mode === quayMode || (ROAD_MODES.includes(quayMode) && (ROAD_MODES.includes(mode) || mode === 'taxi'));

/** Finds the calls at quays that do not suit their journey. */
const unsuitedQuays = (isUnsuited: (place: Place, mode: Mode, isEntur: boolean) => boolean): Check => ({
  inJourney(journey, calls, raise): void {
    const { file } = journey.spot;
    const mode = modeOfJourney(file, journey);
    if (!mode?.mode) return;
    for (const { stop } of calls) {
      const place = stop && placeOf(file, stop.point);
      if (!place || !isUnsuited(place, mode, file.delivery.reading.isEntur)) continue;
      const registered = [place.mode, place.submode].filter(Boolean).join(', ');
      raise(journey.spot, `A journey by ${mode.mode} calls at ${place.id}, which is registered for ${registered}.`);
    }
  },
});

export const GEOGRAPHY: Rule[] = asSemanticChecks([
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
    find: unsuitedQuays(
      (place, { mode }, isEntur) =>
        place.mode !== undefined &&
        !mayUse(mode, place.mode) &&
        (isEntur || !place.otherModes?.some((other) => mayUse(mode, other))),
    ),
  },
  {
    code: 'INVALID_TRANSPORT_SUB_MODE',
    severity: 'error',
    only: 'line',
    fault: 'A quay for rail replacement buses is served by another submode.',
    fix: 'Assign an ordinary quay, or correct the submode.',
    find: unsuitedQuays(
      (place, { mode, submode }) =>
        place.submode === 'railReplacementBus' && mode === place.mode && submode !== place.submode,
    ),
  },
]);
