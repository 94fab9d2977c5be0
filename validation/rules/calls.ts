import type { XmlNode } from '../../base/xml/tree.js';
import { orderOf, passingTimesOf, secondsOf } from '../../formats/netex/values.js';
import type { DeliveryFile } from '../delivery-file.js';

/** A passing time with its stop. Times are seconds after midnight, day offsets included; a missing one is taken from its partner. */
export interface Call {
  node: XmlNode;
  stop?: XmlNode;
  arrival?: number;
  departure?: number;
  /** Whether it gives a window, as at a flexible area, and no fixed time. */
  isWindow: boolean;
}

function callOf(node: XmlNode, file: DeliveryFile): Call {
  const [stop] = file.versionsOf(node.ref('StopPointInJourneyPatternRef'));
  const [arrival, departure] = [secondsOf(node, 'Arrival'), secondsOf(node, 'Departure')];
  const isWindow =
    (arrival ?? departure) === undefined &&
    secondsOf(node, 'EarliestDeparture') !== undefined &&
    secondsOf(node, 'LatestArrival') !== undefined;
  return { node, stop, arrival: arrival ?? departure, departure: departure ?? arrival, isWindow };
}

/** Remembers what several rules derive from one file. */
export function oncePerFile<Rest extends unknown[], Result>(
  derive: (file: DeliveryFile, ...rest: Rest) => Result,
): (file: DeliveryFile, ...rest: Rest) => Result {
  const results = new WeakMap<DeliveryFile, Result>();
  return (file, ...rest) => {
    if (!results.has(file)) results.set(file, derive(file, ...rest));
    return results.get(file) as Result;
  };
}

/** Each journey with its calls, in the order of their stops. */
export const journeyCalls = oncePerFile((file): [XmlNode, Call[]][] =>
  file.all('ServiceJourney').map((journey) => {
    const calls = passingTimesOf(journey).map((node) => callOf(node, file));
    return [journey, calls.every(({ stop }) => stop) ? calls.sort((a, b) => orderOf(a.stop) - orderOf(b.stop)) : calls];
  }),
);
