// Remembers all the interchanges of a delivery, and the calls of all its journeys, which the interchanges are checked
// against.
import { Column } from '../../base/compact/column.js';
import { SECONDS_PER_DAY } from '../../base/dates.js';
import type { Delivery, Id, Spot } from '../reading/delivery.js';
import { spotOf } from '../reading/element.js';
import { perDelivery } from '../reading/memory.js';
import { ROOT } from '../reading/steps.js';
import { callsOf, timedJourneys } from './journeys.js';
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

// The bits of the column `allows`.
const BOARDS = 1;
const ALIGHTS = 2;

/**
 * The calls of all journeys, since an interchange in a later file may name any of them. Each call is a row across the
 * four columns, with its times in seconds. A file's calls are added when its root element ends.
 */
const timetable = perDelivery(
  () => ({
    journeys: new Map<Id, { firstRow: number; rows: number; dayTypes: Id[] }>(),
    points: new Column(),
    allows: new Column(),
    arrivals: new Column(),
    departures: new Column(),
  }),
  {
    [ROOT]({ journeys, points, allows, arrivals, departures }, { file }): void {
      for (const journey of file.isShared ? [] : timedJourneys(file)) {
        const firstRow = points.length;
        for (const call of callsOf(journey)) {
          const arrival = call.timeOf('Arrival');
          const departure = call.timeOf('Departure');
          const arrivalDays = call.offsetOf('Arrival');
          const departureDays = call.offsetOf('Departure');
          if (!call.stop || call.arrival === undefined || arrivalDays < 0 || departureDays < 0) continue;
          points.push(call.stop.point);
          allows.push((call.stop.canBoard ? BOARDS : 0) | (call.stop.canAlight ? ALIGHTS : 0));
          // Entur takes a missing arrival from the departure, and the other way round, but without its day offset.
          const { isEntur } = file.delivery.reading;
          arrivals.push(isEntur ? (arrival ?? departure ?? 0) + arrivalDays * SECONDS_PER_DAY : call.arrival);
          departures.push(
            isEntur ? (departure ?? arrival ?? 0) + departureDays * SECONDS_PER_DAY : (call.departure ?? 0),
          );
        }
        journeys.set(journey.id, { firstRow, rows: points.length - firstRow, dayTypes: journey.dayTypes });
      }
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
  const { journeys, points, allows, arrivals, departures } = timetable(delivery);
  const found = journeys.get(journey);
  if (!found) return undefined;
  const visit = { hasCalls: found.rows > 0, dayTypes: found.dayTypes };
  for (let row = found.firstRow; row < found.firstRow + found.rows; row++) {
    if (points.get(row) !== point) continue;
    const canBoard = (allows.get(row) & BOARDS) > 0;
    const canAlight = (allows.get(row) & ALIGHTS) > 0;
    return { ...visit, call: { canBoard, canAlight, arrival: arrivals.get(row), departure: departures.get(row) } };
  }
  return visit;
}
