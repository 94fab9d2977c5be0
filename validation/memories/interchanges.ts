// Remembers all the interchanges of a delivery, and the calls of all its journeys, which the interchanges are checked
// against.
import { Column } from '../../base/compact/column.js';
import { StoredLists } from '../../base/compact/stored-lists.js';
import { SECONDS_PER_DAY } from '../../base/dates.js';
import type { Delivery, Id, Spot } from '../reading/delivery.js';
import { spotOf } from '../reading/element.js';
import { handover } from '../reading/handover.js';
import { gathered, perDelivery } from '../reading/memory.js';
import type { Journey } from './journeys.js';
import type { Call } from './passing-times.js';
import { INTERCHANGE } from './paths.js';
import type { PatternStop } from './patterns.js';

/** A journey and the stop point at which travellers leave it or board it. */
export interface Side {
  journey: Id;
  point: Id;
}

export interface Interchange {
  spot: Spot;
  feeder: Side;
  onward: Side;
}

/** On the main thread, the interchanges of all the line files. */
export const interchangesOf = perDelivery((): Interchange[] => []);

const handOverInterchange = handover('interchange', (row) =>
  interchangesOf(row.delivery).push({
    spot: row.spot(),
    feeder: { journey: row.id(), point: row.id() },
    onward: { journey: row.id(), point: row.id() },
  }),
);

export const interchangesIn = gathered(INTERCHANGE, (node): Interchange | false => {
  if (node.file.isShared) return false;
  const feeder = { journey: node.targetOf('FromJourneyRef'), point: node.targetOf('FromPointRef') };
  const onward = { journey: node.targetOf('ToJourneyRef'), point: node.targetOf('ToPointRef') };
  handOverInterchange(node.file).spot(node).id(feeder.journey).id(feeder.point).id(onward.journey).id(onward.point);
  return { spot: spotOf(node), feeder, onward };
});

// A call is stored as this many numbers: its stop point, what it allows, its arrival and its departure.
const CALL_LENGTH = 4;
// The bits of what it allows.
const BOARDS = 1;
const ALIGHTS = 2;

/**
 * On the main thread, all journeys, since an interchange in any file may name any of them. By a journey's id, `places`
 * has its place in `lists` plus 1. A list has the number of the journey's day types, those, and then its calls, with
 * their times in seconds.
 */
const timetable = perDelivery(({ spillFile }) => ({
  places: new Column(),
  lists: new StoredLists(spillFile),
}));

const handOverJourney = handover('journey', (row) => {
  const { places, lists } = timetable(row.delivery);
  const journey = row.id();
  const dayTypes = row.number();
  const numbers = [dayTypes];
  for (let index = 0; index < dayTypes; index++) numbers.push(row.id());
  for (let calls = row.number(); calls > 0; calls--) numbers.push(row.id(), row.number(), row.number(), row.number());
  places.set(journey, lists.add(new Int32Array(numbers)) + 1);
});

const isTimedStop = (call: Call): boolean =>
  call.stop !== undefined &&
  call.arrival !== undefined &&
  call.offsetOf('Arrival') >= 0 &&
  call.offsetOf('Departure') >= 0;

/** Entur takes a missing arrival from the departure, and the other way round, but without its day offset. */
const secondsAtEntur = (call: Call, kind: 'Arrival' | 'Departure'): number =>
  (call.timeOf(kind) ?? call.timeOf(kind === 'Arrival' ? 'Departure' : 'Arrival') ?? 0) +
  call.offsetOf(kind) * SECONDS_PER_DAY;

/** `written` has the journey's calls in the order of the document. */
export function handOverWithCalls(journey: Journey, written: Call[]): void {
  const { file } = journey.spot;
  const { isEntur } = file.delivery.reading;
  const row = handOverJourney(file).id(journey.id).number(journey.dayTypes.length);
  for (const dayType of journey.dayTypes) row.id(dayType);
  const calls = written.filter(isTimedStop);
  row.number(calls.length);
  for (const call of calls) {
    const { point, canBoard, canAlight } = call.stop as PatternStop;
    row.id(point).number((canBoard ? BOARDS : 0) | (canAlight ? ALIGHTS : 0));
    row.number(isEntur ? secondsAtEntur(call, 'Arrival') : (call.arrival ?? 0));
    row.number(isEntur ? secondsAtEntur(call, 'Departure') : (call.departure ?? 0));
  }
}

/** One side of an interchange, as the timetable has it. */
export interface Visit {
  hasCalls: boolean;
  dayTypes: Id[];
  /** The journey's first call at the stop point. */
  call?: { canBoard: boolean; canAlight: boolean; arrival: number; departure: number };
}

/** Undefined if no line file has the journey. */
export function visitOf(delivery: Delivery, { journey, point }: Side): Visit | undefined {
  const { places, lists } = timetable(delivery);
  const place = places.get(journey) - 1;
  if (place < 0) return undefined;
  const numbers = lists.get(place);
  const firstCall = 1 + (numbers[0] as number);
  const visit = { hasCalls: numbers.length > firstCall, dayTypes: [...numbers.subarray(1, firstCall)] };
  for (let at = firstCall; at < numbers.length; at += CALL_LENGTH) {
    if (numbers[at] !== point) continue;
    const [, allows = 0, arrival = 0, departure = 0] = numbers.subarray(at, at + CALL_LENGTH);
    return {
      ...visit,
      call: { canBoard: (allows & BOARDS) > 0, canAlight: (allows & ALIGHTS) > 0, arrival, departure },
    };
  }
  return visit;
}
