// Remembers all the interchanges of a delivery, and the calls of all its journeys, which the interchanges are checked
// against.
import { StoredLists } from '../../base/compact/stored-lists.js';
import { SECONDS_PER_DAY } from '../../base/dates.js';
import type { Delivery, Id, Spot } from '../reading/delivery.js';
import { spotOf } from '../reading/element.js';
import { perDelivery } from '../reading/memory.js';
import { ROOT } from '../reading/steps.js';
import { callsOf, type Journey, timedJourneys } from './journeys.js';
import { INTERCHANGE } from './paths.js';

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

export const interchangesOf = perDelivery((): Interchange[] => [], {
  [INTERCHANGE]: (all, node) => {
    if (node.file.isShared) return;
    all.push({
      spot: spotOf(node),
      feeder: { journey: node.targetOf('FromJourneyRef'), point: node.targetOf('FromPointRef') },
      onward: { journey: node.targetOf('ToJourneyRef'), point: node.targetOf('ToPointRef') },
    });
  },
});

// A call is stored as this many numbers: its stop point, what it allows, its arrival and its departure.
const CALL_LENGTH = 4;
// The bits of what it allows.
const BOARDS = 1;
const ALIGHTS = 2;

/** A journey as numbers: how many day types it has, those, and then its calls, with their times in seconds. */
function numbersOf(journey: Journey): number[] {
  const { isEntur } = journey.spot.file.delivery.reading;
  const numbers = [journey.dayTypes.length, ...journey.dayTypes];
  for (const call of callsOf(journey)) {
    const arrival = call.timeOf('Arrival');
    const departure = call.timeOf('Departure');
    const arrivalDays = call.offsetOf('Arrival');
    const departureDays = call.offsetOf('Departure');
    if (!call.stop || call.arrival === undefined || arrivalDays < 0 || departureDays < 0) continue;
    numbers.push(
      call.stop.point,
      (call.stop.canBoard ? BOARDS : 0) | (call.stop.canAlight ? ALIGHTS : 0),
      // Entur takes a missing arrival from the departure, and the other way round, but without its day offset.
      isEntur ? (arrival ?? departure ?? 0) + arrivalDays * SECONDS_PER_DAY : call.arrival,
      isEntur ? (departure ?? arrival ?? 0) + departureDays * SECONDS_PER_DAY : (call.departure ?? 0),
    );
  }
  return numbers;
}

/**
 * All journeys, since an interchange in a later file may name any of them. `places` says where each is in `lists`. A
 * file's journeys are added when its root element ends.
 */
const timetable = perDelivery(
  ({ spillFile }) => ({ places: new Map<Id, number>(), lists: new StoredLists(spillFile) }),
  {
    [ROOT]({ places, lists }, { file }): void {
      for (const journey of file.isShared ? [] : timedJourneys(file))
        places.set(journey.id, lists.add(numbersOf(journey)));
    },
  },
);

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
  const place = places.get(journey);
  if (place === undefined) return undefined;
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
