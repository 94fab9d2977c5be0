// Works out where a traveller can get to with each departure of a flight. That may be more or less than the journey's
// own calls: a flight may go on to Torp, abroad or after a night stop, and the feed may shorten it. A departure row's
// `route` is the airports that Avinor advertises after it, but that stays as it is when a later leg is cancelled.
import { DAY, HOUR } from '../../base/dates.js';
import {
  type LiveCall,
  type LiveEvent,
  type LiveJourney,
  type Side,
  sidesOf,
} from '../../formats/live/live-journey.js';
import type { Plan } from '../plan/keep.js';
import { type Claims, isGone, standingRows } from './claims.js';

const scheduledTime = ({ aimed, scheduled }: LiveEvent): number => scheduled ?? aimed;

/**
 * The codes of the airports that are advertised after the first of some calls. `numberAt` gives the flight number that
 * the feed has for the leg from a call.
 */
function advertised(calls: LiveCall[], claims: Claims, numberAt: (call?: LiveCall) => string | null): string[] {
  const [call, ...later] = calls;
  const codes = later.map(({ code }) => code ?? '');
  const route = standingRows(call?.departure ?? null, claims)[0]?.route;
  if (!route) return later.length > 0 ? [...codes.slice(0, 1), ...advertised(later, claims, numberAt)] : [];
  // The journey's own calls are followed as far as the route has them, and then the rest of the route.
  let followed = 0;
  let rest = route;
  for (const [index, code] of codes.entries()) {
    // No route has a leg that the user has added or taken from another flight.
    const goesOn = rest.length === 0 && followed === index && numberAt(calls[index]) !== numberAt(call);
    if (!goesOn && !rest.includes(code)) continue;
    followed = index + 1;
    rest = rest.slice(rest.indexOf(code) + 1);
  }
  // A cancelled departure shows where it would have gone, though its row may be about the flight that replaces it.
  if (call?.departure?.isSkipped && followed < codes.length) return codes;
  return [...codes.slice(0, followed), ...rest];
}

/** All arrivals and departures of one flight number, in its planned and its extra journeys. */
class Movements {
  private readonly sides: Side[];

  constructor(
    journeys: readonly LiveJourney[],
    private readonly claims: Claims,
  ) {
    this.sides = journeys.flatMap(sidesOf);
  }

  private isOff = (event?: LiveEvent): boolean =>
    event !== undefined && event.actual === null && (event.isSkipped || isGone(event, this.claims));

  /** The first event of a kind at an airport between two instants. One that replaces a cancelled one comes before it. */
  private next(code: string, kind: Side['kind'], from: number, until: number): LiveEvent | undefined {
    const rank = (event: LiveEvent): number => scheduledTime(event) + (this.isOff(event) ? HOUR : 0);
    return this.sides
      .filter((side) => side.call.code === code && side.kind === kind)
      .map(({ event }) => event)
      .filter((event) => scheduledTime(event) >= from && scheduledTime(event) < until)
      .sort((a, b) => rank(a) - rank(b))[0];
  }

  /** Those of the advertised airports that a departure leads to: up to the first cancelled leg, less the skipped. */
  reached(start: LiveEvent, codes: string[]): string[] {
    const reached: string[] = [];
    let time = scheduledTime(start);
    const until = time + DAY;
    for (const code of codes) {
      const arrival = this.next(code, 'arrival', time, until);
      const departure = this.next(code, 'departure', time + 1, until);
      if (this.isOff(arrival)) {
        // A flight that leaves an airport without having landed there is broken. Otherwise it flies past.
        if (departure && !this.isOff(departure)) break;
        continue;
      }
      reached.push(code);
      if (this.isOff(departure)) break;
      if (departure) time = scheduledTime(departure);
    }
    return reached;
  }
}

/** Sets `onward` at each departure of the journeys of one flight number. They must have had their news. */
export function markOnward(journeys: readonly LiveJourney[], claims: Claims, { catalog, corrections }: Plan): void {
  const movements = new Movements(journeys, claims);
  for (const { calls, code: flight } of journeys.filter(({ source }) => source === 'avinor')) {
    const numberAt = (call?: LiveCall): string | null =>
      corrections.numberInFeed(flight, call?.code ?? null, call?.departure?.aimed);
    for (const [index, call] of calls.entries()) {
      if (!call.departure) continue;
      const codes = advertised(calls.slice(index), claims, numberAt);
      const onward = call.departure.isSkipped ? codes : movements.reached(call.departure, codes);
      const nameOf = (code: string): string =>
        calls.find((own) => own.code === code)?.name ?? catalog.airportName(code);
      call.onward = onward.map(nameOf);
    }
  }
}
