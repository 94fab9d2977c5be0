import { DAY, HOUR, MINUTE, utcTime } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { element, field, type XmlElement, xmlDocument } from '../../base/xml/builder.js';
import { type SyntheticLeg, seededRandom } from './synthetic-flights.js';

/** What really became of a made-up leg. */
export interface Fate {
  leg: SyntheticLeg;
  delayMinutes: number;
  isCancelled: boolean;
  /** False if it left during the outage, so that its departure was never reported. */
  isReported: boolean;
}

export interface SyntheticDay {
  fates: Fate[];
  /** Each poll's responses, which hold what changed since the last. During the outage there are none. */
  polls: { at: number; responses: { airport: string; xml: string }[] }[];
}

const POLL_EVERY = 3 * MINUTE;
const OUTAGE = { from: 12 * HOUR, to: 14 * HOUR };

interface News {
  at: number;
  airport: string;
  code?: string;
  row: XmlElement;
}

function newsOf({ leg, delayMinutes, isCancelled }: Fate, id: number, midnight: number): News[] {
  return (['D', 'A'] as const).flatMap((side) => {
    const [airport, aimed] = side === 'D' ? [leg.origin, leg.departs] : [leg.destination, leg.arrives];
    const actual = aimed + delayMinutes * MINUTE;
    const news = (at: number, code?: string, time?: number): News => ({
      at,
      airport,
      code,
      row: element(
        'flight',
        { uniqueID: id },
        field('airline', leg.airline),
        field('flight_id', leg.airline + leg.number),
        field('schedule_time', utcTime(aimed)),
        field('arr_dep', side),
        field('airport', leg.stops.at(side === 'D' ? -1 : 0)),
        field(
          'via_airport',
          (side === 'D' ? leg.stops.slice(leg.position + 1, -1) : leg.stops.slice(1, leg.position + 1)).join(),
        ),
        field('gate', side === 'D' ? 10 + (id % 9) : null),
        code !== undefined && element('status', { code, time: time && utcTime(time) }),
      ),
    });
    if (isCancelled) return [news(midnight), news(leg.departs - 4 * HOUR, 'C')];
    return [
      news(midnight),
      ...(delayMinutes >= 5 ? [news(leg.departs - 90 * MINUTE, 'E', actual)] : []),
      news(actual, side, actual),
    ];
  });
}

/** One UTC day of the status feed for a made-up timetable, with delays, cancellations and, unless told otherwise, a two-hour outage. */
export function syntheticDay(
  timetable: Iterable<SyntheticLeg>,
  date: string,
  seed: number,
  hasOutage = true,
): SyntheticDay {
  const midnight = Date.parse(date);
  const random = seededRandom(seed);
  const pollAfter = (time: number): number => Math.max(midnight, Math.ceil(time / POLL_EVERY) * POLL_EVERY);
  const isOut = (poll: number): boolean => hasOutage && poll >= midnight + OUTAGE.from && poll < midnight + OUTAGE.to;
  const legs = [...timetable].filter(
    (leg) => leg.serviceType === 'J' && leg.departs >= midnight && leg.departs < midnight + DAY,
  );

  const fates = [...groupBy(legs, ({ number }) => number).values()].flatMap((flight, index) => {
    const [delayMinutes, isCancelled] = [Math.floor(60 * random() ** 3) - 3, index % 7 === 3];
    return flight.map((leg) => ({
      leg,
      delayMinutes,
      isCancelled: isCancelled || leg.isCancelled,
      isReported: !isOut(pollAfter(leg.departs + delayMinutes * MINUTE)),
    }));
  });
  // What the timetable already has as cancelled is no news.
  const news = fates.flatMap((fate, id) => (fate.leg.isCancelled ? [] : newsOf(fate, id, midnight)));
  // A cancellation is still in the feed after the outage.
  const pollOf = ({ at, code }: News): number =>
    isOut(pollAfter(at)) && code === 'C' ? midnight + OUTAGE.to : pollAfter(at);
  const byPoll = groupBy(news, pollOf);

  const polls = Array.from({ length: DAY / POLL_EVERY }, (_, turn) => midnight + turn * POLL_EVERY).map((at) => {
    const byAirport = new Map([['OSL', []], ...groupBy(byPoll.get(at) ?? [], ({ airport }) => airport)]);
    const responses = [...byAirport].map(([airport, rows]) => ({
      airport,
      xml: xmlDocument(
        element(
          'airport',
          { name: airport, synthetic: 'true' },
          element(
            'flights',
            { lastUpdate: utcTime(at) },
            rows.map(({ row }) => row),
          ),
        ),
      ),
    }));
    return { at, responses: isOut(at) ? [] : responses };
  });
  return { fates, polls };
}
