// Tells how far a clock may be put back between two stops, in a delivery that is read as a whole. Some publishers write
// each stop's local time, so the times of a sound journey may seem to run backwards where it crosses a border.
import type { Point } from '../../base/geography.js';
import { type Clock, clockOf } from '../../base/zone-clocks.js';
import { zoneAt, zonesNear } from '../../base/zone-map.js';
import type { Delivery, Id } from '../reading/delivery.js';
import { perDelivery, perWhole } from '../reading/memory.js';
import { areAlike, clockIn, hoursBetween } from './clocks.js';
import { gapsOf } from './gaps.js';
import type { Journey } from './journeys.js';
import type { Call } from './passing-times.js';
import { type Position, placesAt, pointOf, positionsAt, swapped } from './places.js';

/** The seconds by which the clock is put back, at least and at most. They are negative if it is put forward. */
export interface Setback {
  least: number;
  most: number;
}

const NONE: Setback = { least: 0, most: 0 };

/** No border that is open puts a clock back by more than three hours, except the date line. */
const UNKNOWN: Setback = { least: 0, most: 3 * 3600 };

/** The clocks that a stop may have if its position is as written, and if its two numbers are swapped. */
type Readings = [asWritten: Clock[], swapped: Clock[]];

/** The different clocks that the frames name. */
const defaultsOf = perWhole((): Clock[] => [], {
  '//FrameDefaults'(defaults, node): void {
    const clock = clockIn(node.child('DefaultLocale'));
    if (clock && !defaults.some((other) => areAlike(clock, other))) defaults.push(clock);
  },
});

/** The clocks of the zones that `zonesOf` gives for some positions. */
function readingsAt(positions: Position[], zonesOf: (point: Point) => string[]): Readings {
  const clocksAt = (points: Point[]): Clock[] =>
    [...new Set(points.flatMap(zonesOf))].map(clockOf).filter((clock) => clock !== undefined);
  return [clocksAt(positions.map(({ point }) => point)), clocksAt(positions.map(swapped))];
}

/** A stop's own zone counts first, then that of its frame or of the whole delivery, and then its position. */
function readingsOf(delivery: Delivery, point: Id): Readings {
  const places = placesAt(delivery, point);
  const own = places.find(({ ownClock }) => ownClock)?.ownClock;
  if (own) return [[own], [own]];
  const positions = positionsAt(delivery, point);
  const defaults = defaultsOf(delivery);
  const named =
    places.find(({ frameClock }) => frameClock)?.frameClock ?? (defaults.length === 1 ? defaults[0] : undefined);
  if (!named) return readingsAt(positions, zonesNear);
  // A frame has one zone, also for its stops abroad, whose times may be in either.
  const [asWritten, asSwapped] = readingsAt(positions, (point) => [zoneAt(point) ?? []].flat());
  const isAtHome = [...asWritten, ...asSwapped].some((clock) => areAlike(clock, named));
  const withNamed = (clocks: Clock[]): Clock[] => (isAtHome ? [named] : [named, ...clocks]);
  return [withNamed(asWritten), withNamed(asSwapped)];
}

/** Stops with the same readings share them, so that each setback is worked out once. */
class Borders {
  private readonly byPoint = new Map<Id, Readings>();
  private readonly byText = new Map<string, Readings>();
  private readonly setbacks = new Map<Readings, Map<Readings, Setback>>();

  constructor(private readonly delivery: Delivery) {}

  private ofStop(point: Id): Readings {
    const known = this.byPoint.get(point);
    if (known) return known;
    const found = readingsOf(this.delivery, point);
    const text = JSON.stringify(found);
    const readings = this.byText.get(text) ?? found;
    this.byText.set(text, readings);
    this.byPoint.set(point, readings);
    return readings;
  }

  between(from: Id, to: Id): Setback {
    const [start, end] = [this.ofStop(from), this.ofStop(to)];
    const onward = this.setbacks.get(start) ?? new Map<Readings, Setback>();
    const known = onward.get(end);
    if (known) return known;
    // Two positions that may be swapped are taken to be written alike.
    const hours = start.flatMap((clocks, order) =>
      clocks.flatMap((clock) => (end[order] ?? []).flatMap((other) => hoursBetween(clock, other))),
    );
    const setback = hours.length > 0 ? { least: 3600 * Math.min(...hours), most: 3600 * Math.max(...hours) } : UNKNOWN;
    this.setbacks.set(start, onward.set(end, setback));
    return setback;
  }
}

const bordersOf = perDelivery((delivery) => new Borders(delivery));

/**
 * How far the clock may be put back between two calls. A journey that may cross a border is noted as a gap, since its
 * times are checked only for what is wrong both in local times and on one clock.
 */
export function setbackBetween(journey: Journey, from: Call, to: Call): Setback {
  if (from.isInUtc && to.isInUtc) return NONE;
  const { delivery } = journey.spot.file;
  const setback = bordersOf(delivery).between(pointOf(journey, from), pointOf(journey, to));
  if (setback !== UNKNOWN && (setback.least !== 0 || setback.most !== 0)) gapsOf(delivery).acrossZones.add(journey);
  return setback;
}

/** The seconds by which the time at a call may be too early to compare with that at an earlier one. */
export const slackBetween = (journey: Journey, from: Call, to: Call): number =>
  Math.max(0, setbackBetween(journey, from, to).most);
