// Arranges a flight's rows and legs into what `explain` tells: one day in full, or a summary of all its days.
// A row is an entry of Avinor's feed, and a leg is one take-off and landing. A chain is the legs that were joined into
// one flight on one date, and a break is the reason why two legs were not. foldDates writes dates as ranges.
import { foldDates, isDate, MINUTE } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { lineFileName } from '../../formats/netex/write/file-names.js';
import type { Break, Flight, Leg, SourceRow } from './flight.js';

export interface ExplainedJourney {
  id: string;
  date: string;
  line: string;
  /** Its file in the zip. */
  file: string;
  /** The times are local, as in "2026-01-12 07:05". */
  legs: { origin: string; destination: string; departs: string; arrives: string; rows: SourceRow[] }[];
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
  /** One for each journey: a set of stops and times that the flight has on some days. */
  variants: { id: string; file: string; calls: string; days: number; dates: string[] }[];
  dropped: { reason: string; rows: number; dates: string[] }[];
  fixes: { fix: string; rows: number }[];
}

/** The "07:05" of "2026-01-12 07:05". */
export const timeOfDay = (dateAndTime: string): string => dateAndTime.slice(11);

const minutes = (milliseconds: number): string => `${Math.round(milliseconds / MINUTE)} min`;

function breakText(leg: Leg, { reason, origin, destination, suffix, arrivesAt }: Break): string {
  const other = `${origin}-${destination}`;
  const layover = leg.departsAt - arrivesAt;
  const texts: Record<string, string> = {
    other_airport: `${other} lands at ${destination}, and this leaves from ${leg.origin}`,
    other_suffix: `${other} has ${suffix ? `the suffix ${suffix}` : 'no suffix'}, and this has ${leg.suffix || 'none'}`,
    overlap: `this leaves ${minutes(-layover)} before ${other} lands`,
    long_layover: `the layover after ${other} is ${minutes(layover)}, and maxLayover asks for less than ${minutes(leg.maxLayover)}`,
    continued_by_other: `${other} is continued by another leg, which leaves first`,
    not_linked: `leg_links.sql does not link it to ${other}`,
    lost_to_other_arrival: `${other} continues another leg, which lands at the same time or later`,
  };
  // The user's own chain_breaks.sql may give other reasons.
  return texts[reason] ?? `${reason}, with ${other}`;
}

/** Why a leg starts a chain is told before why it ends one. */
function breaksOf(leg: Leg): string[] {
  const atStart = leg.breaks.filter(({ reason }) => reason !== 'lost_to_other_arrival');
  const atEnd = leg.breaks.filter(({ reason }) => reason === 'lost_to_other_arrival');
  return [...atStart, ...atEnd].map((each) => breakText(leg, each));
}

/** One for each chain, and so for each date that the flight is published on. */
function journeysOf({ rows, legs, codespace }: Flight): ExplainedJourney[] {
  const rowsByLeg = groupBy(rows, ({ legId }) => legId);
  return [...groupBy(legs, ({ chainId }) => chainId).values()].map((chain) => {
    const [first] = chain as [Leg];
    return {
      id: first.journeyId,
      date: first.date,
      line: first.lineId,
      file: lineFileName(codespace, first.lineId),
      legs: chain.map(({ legId, origin, destination, departs, arrives }) => ({
        origin,
        destination,
        departs,
        arrives,
        rows: rowsByLeg.get(legId) ?? [],
      })),
      notChained: chain.flatMap(breaksOf).join('; ') || undefined,
    };
  });
}

/** The real dates, in order. An unreadable row has its date as it was written, which may be anything. */
function datesOf(items: { date: string | null }[]): string[] {
  const dates = items.flatMap(({ date }) => (date !== null && isDate(date) ? date : []));
  return [...new Set(dates)].sort();
}

function nearestDatesTo(date: string, rows: SourceRow[]): string[] {
  const dates = datesOf(rows);
  const before = dates.findLast((other) => other < date);
  const after = dates.find((other) => other > date);
  return [before, after].filter((other) => other !== undefined);
}

/** What became of a flight on a date: its operating date, or the local date of its first departure. */
export function dayStory(flight: Flight, date: string): DayStory {
  const journeys = journeysOf(flight).filter(
    (journey) => journey.date === date || journey.legs[0]?.departs.startsWith(date),
  );
  const dropped = flight.rows.filter((row) => row.reason && row.date === date);
  const isListed = journeys.length + dropped.length > 0;
  const nearestDates = isListed ? [] : nearestDatesTo(date, flight.rows);
  return { flight: flight.flight, date, journeys, dropped, nearestDates };
}

/** As in "BOO 07:00 → RET 07:40 → LKN 08:05". */
function callsOf({ legs }: ExplainedJourney): string {
  const departures = legs.map(({ origin, departs }) => `${origin} ${timeOfDay(departs)}`);
  const lastArrival = legs.slice(-1).map(({ destination, arrives }) => `${destination} ${timeOfDay(arrives)}`);
  return [...departures, ...lastArrival].join(' → ');
}

export function flightSummary(flight: Flight): FlightSummary {
  const journeysById = groupBy(journeysOf(flight), ({ id }) => id);
  const variants = [...journeysById].map(([id, journeys]) => {
    const [first] = journeys as [ExplainedJourney];
    const dates = datesOf(journeys);
    return { id, file: first.file, calls: callsOf(first), days: dates.length, dates: foldDates(dates) };
  });
  const dropped = [...groupBy(flight.rows, ({ reason }) => reason)].flatMap(([reason, rows]) =>
    reason ? [{ reason, rows: rows.length, dates: foldDates(datesOf(rows)) }] : [],
  );
  const changes = flight.rows.flatMap((row) => row.fixes);
  const fixes = [...groupBy(changes, ({ fix }) => fix)].map(([fix, rows]) => ({ fix, rows: rows.length }));
  return {
    flight: flight.flight,
    rows: flight.rows.length,
    variants: variants.sort((a, b) => b.days - a.days),
    dropped,
    fixes,
  };
}
