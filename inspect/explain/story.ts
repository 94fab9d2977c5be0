import { foldDates, MINUTE } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { lineFileName } from '../../formats/netex/write/file-names.js';
import type { Reason } from '../../stages/legs/reasons.js';
import type { Break, Flight, Leg, SourceRow } from './flight.js';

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

function breakText(leg: Leg, { reason, origin, destination, suffix, arrivesAt }: Break): string {
  const [other, layover] = [`${origin}-${destination}`, leg.departsAt - arrivesAt];
  return {
    other_airport: `${other} lands at ${destination}, and this leaves from ${leg.origin}`,
    other_suffix: `${other} has ${suffix ? `the suffix ${suffix}` : 'no suffix'}, and this has ${leg.suffix || 'none'}`,
    overlap: `this leaves ${minutes(-layover)} before ${other} lands`,
    long_layover: `the layover after ${other} is ${minutes(layover)}, and maxLayover asks for less than ${minutes(leg.maxLayover)}`,
    continued_by_other: `${other} is continued by another leg, which leaves first`,
    not_linked: `leg_links.sql does not link it to ${other}`,
    lost_to_other_arrival: `${other} continues another leg, which lands no earlier`,
  }[reason];
}

const isAtEnd = ({ reason }: Break): number => Number(reason === 'lost_to_other_arrival');

const breaksOf = (leg: Leg): string[] =>
  leg.breaks.toSorted((a, b) => isAtEnd(a) - isAtEnd(b)).map((each) => breakText(leg, each));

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
      notChained: chain.flatMap(breaksOf).join('; ') || undefined,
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
