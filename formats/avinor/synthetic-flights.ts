// Invents a timetable of flights. The same plan always gives the same legs.
import { DAY, MINUTE } from '../../base/dates.js';

/** A synthetic leg. Times are milliseconds since 1970. */
export interface SyntheticLeg {
  airline: string;
  number: string;
  origin: string;
  destination: string;
  departs: number;
  arrives: number;
  /** J for a scheduled passenger flight, or C for a charter. */
  serviceType: string;
  isCancelled: boolean;
  /** All the stops of its flight, and the place of its origin among them. */
  stops: string[];
  position: number;
}

export interface SyntheticPlan {
  seed: number;
  /** The first date, as YYYY-MM-DD. */
  from: string;
  days: number;
  /** How many flight numbers there are. With 400 and 120 days, a dump is as large as a real one. */
  flights: number;
}

// An airline, then stops with the minutes in the air between them. Those that go abroad are never published.
const ROUTES = [
  'WF BOO 25 RET 25 LKN 30 BOO',
  'SK OSL 55 BGO',
  'DY OSL 55 TRD',
  'WF TOS 40 HFT 25 HVG 25 MEH 20 BVG 25 VDS 15 KKN',
  'SK OSL 110 TOS 100 LYR',
  'LTR BOO 25 VRY',
  'WF BGO 35 SOG 50 OSL',
  'KL BGO 105 AMS',
  'WF TRD 45 BNN 20 SSJ 40 BOO',
  'SK OSL 90 BOO 45 TOS',
  'WF BOO 25 SVJ',
  'DY BGO 60 TRD',
  'DX OSL 55 FRO',
  'SK BGO 35 SVG',
  'DY OSL 100 EVE',
  'SK OSL 55 AES',
  'WF TOS 35 ALF',
  'DY OSL 50 KRS',
  'DY OSL 50 SVG',
  'SK OSL 70 CPH',
];

/** Numbers from 0 up to 1, always the same for a seed (a linear congruential generator). */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed, 2654435761) >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/**
 * Invents flights between real airports: there and back, on some weekdays, with retimings, charters and cancellations.
 */
export function* syntheticLegs({ seed, from, days, flights }: SyntheticPlan): Generator<SyntheticLeg> {
  const random = seededRandom(seed);
  const below = (limit: number): number => Math.floor(random() * limit);
  for (let flight = 0; flight < flights; flight++) {
    // Two flight numbers in a row share a route, and the second flies it backwards.
    const [airline = '', ...route] = ROUTES[Math.floor(flight / 2) % ROUTES.length]?.split(' ') ?? [];
    if (flight % 2 === 1) route.reverse();
    const stops = route.filter((_, index) => index % 2 === 0);
    // In minutes after midnight, UTC.
    const usualStart = 300 + 5 * below(190);
    // Weekdays count from 0 to 6. The first number may be none of them, so some flights rest on one day and not two.
    const restDays = [below(12), below(7)];
    for (let day = 0; day < days; day++) {
      const midnight = Date.parse(from) + day * DAY;
      const weekday = new Date(midnight).getUTCDay();
      const luck = random();
      if (restDays.includes(weekday)) continue;
      const laterOnSunday = weekday === 0 ? 90 : 0;
      const retiming = luck > 0.99 ? 15 : 0;
      let clock = midnight + (usualStart + laterOnSunday + retiming) * MINUTE;
      for (let position = 0; position < stops.length - 1; position++) {
        const arrives = clock + Number(route[2 * position + 1]) * MINUTE;
        const [origin = '', destination = ''] = stops.slice(position);
        yield {
          airline,
          number: String(100 + flight),
          origin,
          destination,
          departs: clock,
          arrives,
          stops,
          position,
          serviceType: luck < 0.005 ? 'C' : 'J',
          isCancelled: luck > 0.5 && luck < 0.51,
        };
        clock = arrives + 20 * MINUTE;
      }
    }
  }
}
