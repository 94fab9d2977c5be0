// Invents a day of the status feed for a synthetic timetable, with what really happened, to hold real time against.
import { DAY, HOUR, MINUTE, utcTime } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { element, field, type XmlElement } from '../../base/xml/builder.js';
import { xmlDocument } from '../../base/xml/writer.js';
import { type SyntheticLeg, seededRandom } from './synthetic-flights.js';

/** What really became of a synthetic leg. */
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

/** A row that an airport's feed starts to show at the time `at`. */
interface News {
  at: number;
  airport: string;
  /** The row's status: E for a new time, D for departed, A for arrived and C for cancelled. */
  code?: string;
  row: XmlElement;
}

/** All the rows that the feed shows of a leg through the day, for its departure (D) and its arrival (A). */
function newsOf({ leg, delayMinutes, isCancelled }: Fate, id: number, midnight: number): News[] {
  return (['D', 'A'] as const).flatMap((side) => {
    const isDeparture = side === 'D';
    const airport = isDeparture ? leg.origin : leg.destination;
    const aimed = isDeparture ? leg.departs : leg.arrives;
    const vias = isDeparture ? leg.stops.slice(leg.position + 1, -1) : leg.stops.slice(1, leg.position + 1);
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
        field('airport', leg.stops.at(isDeparture ? -1 : 0)),
        field('via_airport', vias.join()),
        field('gate', isDeparture ? 10 + (id % 9) : null),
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

function responseXml(airport: string, at: number, news: News[]): string {
  const rows = news.map(({ row }) => row);
  const flights = element('flights', { lastUpdate: utcTime(at) }, rows);
  return xmlDocument(element('airport', { name: airport, synthetic: 'true' }, flights));
}

/** One UTC day of the status feed, with delays, cancellations and, unless `hasOutage` is false, a two-hour outage. */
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
    // Most flights are about on time, and a few are up to an hour late. Every seventh is cancelled.
    const delayMinutes = Math.floor(60 * random() ** 3) - 3;
    const isCancelled = index % 7 === 3;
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
    // OSL answers at every poll, also when it has no news.
    const byAirport = new Map([['OSL', []], ...groupBy(byPoll.get(at) ?? [], ({ airport }) => airport)]);
    const responses = [...byAirport].map(([airport, rows]) => ({ airport, xml: responseXml(airport, at, rows) }));
    return { at, responses: isOut(at) ? [] : responses };
  });
  return { fates, polls };
}
