// When A-B-C skips B, Avinor lists A-C beside the cancelled legs A-B and B-C. A planned flight takes all those rows. With
// no plan, the cancelled legs are extra journeys of their own, which must not be shown at A or C.
import { type LiveCall, type LiveJourney, MOVED_BY } from '../../../formats/live/live-journey.js';

/**
 * Whether a cancelled call has given way to one that flies: its flight leaves that airport at about the same time or,
 * if the call has no departure, lands there. `journeys` are those of its flight number.
 */
export function isReplaced(call: LiveCall, journeys: readonly LiveJourney[]): boolean {
  const kind = call.departure ? 'departure' : 'arrival';
  const event = call[kind];
  if (!event) return false;
  return journeys
    .flatMap(({ calls }) => calls)
    .flatMap((other) => (other.code === call.code && other[kind]) || [])
    .some(({ isSkipped, aimed }) => !isSkipped && Math.abs(aimed - event.aimed) <= MOVED_BY);
}
