import { foldDates, MINUTE } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { lineFileName } from '../../formats/netex/write/file-names.js';
import type { Reason } from '../../stages/legs/reasons.js';
import type { Flight, Leg, SourceRow } from './flight.js';

export interface ExplainedJourney {
  id: string;
  date: string;
  line: string;
  /** Its file in the zip. */
  file: string;
  legs: (Pick<Leg, 'origin' | 'destination' | 'departs' | 'arrives'> & { rows: SourceRow[] })[];
  /** Why it does not continue the leg of this flight that came before it that day. */
  notChained?: string;
}

export interface DayStory {
  flight: string;
  date: string;
  journeys: ExplainedJourney[];
  dropped: SourceRow[];
  /** The flight's nearest dates, if it has nothing on this one. */
  nearestDates: string[];
}

export interface FlightSummary {
  flight: string;
  rows: number;
  variants: { id: string; file: string; calls: string; days: number; dates: string[] }[];
  dropped: { reason: Reason; rows: number; dates: string[] }[];
  fixes: { fix: string; rows: number }[];
}

const minutes = (span: number): string => `${Math.round(span / MINUTE)} min`;

function whyNotChained(before: Leg, leg: Leg): string {
  const earlier = `${before.origin}-${before.destination}`;
  const layover = leg.departsAt - before.arrivesAt;
  if (before.destination !== leg.origin)
    return `${earlier} lands at ${before.destination}, and this leaves from ${leg.origin}`;
  if (before.suffix !== leg.suffix)
    return `${earlier} has ${before.suffix ? `the suffix ${before.suffix}` : 'no suffix'}, and this has ${leg.suffix || 'none'}`;
  if (layover < 0) return `this leaves ${minutes(-layover)} before ${earlier} lands`;
  if (layover >= leg.maxLayover)
    return `the layover after ${earlier} is ${minutes(layover)}, and maxLayover asks for less than ${minutes(leg.maxLayover)}`;
  return `${earlier} is continued by another leg, which leaves first`;
}

function breakBefore(first: Leg, legs: Leg[]): string | undefined {
  const isRecent = (leg: Leg): boolean =>
    leg.date === first.date || first.departsAt - leg.arrivesAt < 2 * first.maxLayover;
  const earlier = legs.slice(0, legs.indexOf(first)).filter(isRecent);
  const before = earlier.findLast(({ destination }) => destination === first.origin) ?? earlier.at(-1);
  return before && whyNotChained(before, first);
}

/** A leg that could have been continued, but lost to a later arrival. */
function passedOver(last: Leg, legs: Leg[]): string | undefined {
  const onward = legs.find((leg) => {
    const layover = leg.departsAt - last.arrivesAt;
    return leg.origin === last.destination && leg.suffix === last.suffix && layover >= 0 && layover < leg.maxLayover;
  });
  return onward && `${onward.origin}-${onward.destination} continues another leg, which lands no earlier`;
}

function journeysOf({ rows, legs }: Flight): ExplainedJourney[] {
  const rowsOf = groupBy(rows, ({ legId }) => legId);
  return [...groupBy(legs, ({ chainId }) => chainId).values()].map((chain) => {
    const [first] = chain as [Leg];
    return {
      id: first.journeyId,
      date: first.date,
      line: first.lineId,
      file: lineFileName(first.lineId.slice(0, 3), first.lineId),
      legs: chain.map(({ legId, origin, destination, departs, arrives }) => ({
        origin,
        destination,
        departs,
        arrives,
        rows: rowsOf.get(legId) ?? [],
      })),
      notChained:
        [breakBefore(first, legs), passedOver(chain.at(-1) as Leg, legs)].filter(Boolean).join('; ') || undefined,
    };
  });
}

const datesOf = (items: { date: string | null }[]): string[] =>
  [
    ...new Set(items.flatMap(({ date }) => (date && /^\d{4}-\d\d-\d\d$/.test(date) && Date.parse(date) ? date : []))),
  ].sort();

/** What became of a flight on a date: its operating date, or the Oslo date of its first departure. */
export function dayStory(flight: Flight, date: string): DayStory {
  const journeys = journeysOf(flight).filter(
    (journey) => journey.date === date || journey.legs[0]?.departs.startsWith(date),
  );
  const dropped = flight.rows.filter((row) => row.reason && row.date === date);
  const dates = journeys.length + dropped.length === 0 ? datesOf(flight.rows) : [];
  const nearestDates = [dates.findLast((other) => other < date), dates.find((other) => other > date)].filter(
    (other) => other !== undefined,
  );
  return { flight: flight.flight, date, journeys, dropped, nearestDates };
}

export function flightSummary(flight: Flight): FlightSummary {
  const variants = [...groupBy(journeysOf(flight), ({ id }) => id).values()].map((journeys) => {
    const [{ id, file, legs }] = journeys as [ExplainedJourney];
    const last = legs.at(-1);
    const calls = [
      ...legs.map(({ origin, departs }) => `${origin} ${departs.slice(11)}`),
      `${last?.destination} ${last?.arrives.slice(11)}`,
    ].join(' → ');
    const dates = datesOf(journeys);
    return { id, file, calls, days: dates.length, dates: foldDates(dates) };
  });
  const dropped = [...groupBy(flight.rows, ({ reason }) => reason)].flatMap(([reason, rows]) =>
    reason ? [{ reason, rows: rows.length, dates: foldDates(datesOf(rows)) }] : [],
  );
  const fixes = [
    ...groupBy(
      flight.rows.flatMap((row) => row.fixes),
      ({ fix }) => fix,
    ),
  ].map(([fix, rows]) => ({ fix, rows: rows.length }));
  return {
    flight: flight.flight,
    rows: flight.rows.length,
    variants: variants.sort((a, b) => b.days - a.days),
    dropped,
    fixes,
  };
}
