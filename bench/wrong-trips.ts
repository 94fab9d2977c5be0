// Tries what happens when a bus reports the wrong trip. One synthetic bus of each pattern is paired with one trip of each
// other pattern. Its clock is shifted so that it starts when that trip should, which is the hardest case.
import { metresBetween } from '../base/geography.js';
import { groupBy } from '../base/grouping.js';
import { seededRandom } from '../formats/avinor/synthetic-flights.js';
import { Course } from '../realtime/inference/course.js';
import { Path } from '../realtime/inference/path.js';
import { Trail } from '../realtime/inference/trail.js';
import { type Call, type Drive, positionsOf } from './synthetic-buses.js';

export interface WrongTrips {
  pairings: number;
  /** The pairings in which the trip got any time. */
  withTimes: number;
  /** Of those, the ones whose two journeys share most of their stops. Positions cannot tell such buses apart. */
  onSameStops: number;
  /** Of those with times, the ones that gave a time to a stop which the bus's own journey lacks and it never came near. */
  withStopNotPassed: number;
}

/** Two lines may have their own platforms at one stop. */
const SAME_STOP_METRES = 100;

const isNear = (a: Call['point'], b: Call['point']): boolean => metresBetween(a, b) <= SAME_STOP_METRES;

/** Whether nine tenths of the shorter journey's stops are also the other's. */
function shareStops(a: Call[], b: Call[]): boolean {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  const shared = shorter.filter(({ point }) => longer.some((other) => isNear(point, other.point)));
  return shared.length >= 0.9 * shorter.length;
}

/** `calls` are those of the drives' day, with or without shapes. The trips are those of the bus's own line, or of the others. */
export function tryWrongTrips(
  drives: readonly Drive[],
  calls: readonly Call[],
  lines: 'own' | 'other',
  seed = 1,
): WrongTrips {
  const random = seededRandom(seed);
  const callsByJourney = groupBy(calls, ({ journey }) => journey);
  const all = drives.map((drive) => {
    const own = callsByJourney.get(drive.journey) as Call[];
    return { drive, calls: own, first: own[0] as Call };
  });
  const samples = [...new Map(all.map((each) => [each.first.pattern, each])).values()];
  const found: WrongTrips = { pairings: 0, withTimes: 0, onSameStops: 0, withStopNotPassed: 0 };
  for (const trip of samples) {
    const times = trip.calls.map(({ arrives, departs }) => [1000 * arrives, 1000 * departs]);
    const course = new Course(new Path(trip.calls), times);
    for (const bus of samples) {
      if (bus === trip || (bus.first.line === trip.first.line) !== (lines === 'own')) continue;
      const trail = new Trail({ id: trip.drive.journey, date: trip.drive.date }, course);
      const from = bus.drive.from + trip.first.departs - bus.first.departs;
      for (const position of positionsOf({ ...bus.drive, from }, random)) trail.add('bus', position);
      const timed = trail.find().passings.map(({ position }) => (trip.calls[position - 1] as Call).point);
      found.pairings += 1;
      if (timed.length === 0) continue;
      found.withTimes += 1;
      if (shareStops(bus.calls, trip.calls)) found.onSameStops += 1;
      const passed = [...bus.calls.map(({ point }) => point), ...bus.drive.points];
      if (timed.some((stop) => !passed.some((point) => isNear(stop, point)))) found.withStopNotPassed += 1;
    }
  }
  return found;
}
