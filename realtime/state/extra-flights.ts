// Makes extra journeys of Avinor's rows that match no planned flight. A row is one arrival or departure. Rows are
// paired into legs, and legs are chained into journeys. A row's `route` is the airports after that departure or before
// that arrival.
import { HOUR, utcTime } from '../../base/dates.js';
import { cityOf } from '../../formats/avinor/cities.js';
import {
  eventAt,
  type LiveEvent,
  type LiveJourney,
  type LiveLine,
  type LiveStop,
} from '../../formats/live/live-journey.js';
import { legIdIn } from '../../formats/live/observation.js';
import type { Catalog } from '../plan/catalog.js';
import type { Claims } from './claims.js';
import { extraCall, extraJourney, idPart } from './extra.js';
import type { FlightRow } from './flight-rows.js';
import { takeNews } from './planned-flights.js';

/** One hop, from take-off to landing. An end has no row if Avinor's feed does not cover its airport. */
interface Leg {
  from: string;
  to: string;
  departure?: FlightRow;
  arrival?: FlightRow;
}

const LONGEST_LEG = 20 * HOUR;

const firstRow = ({ departure, arrival }: Leg): FlightRow => (departure ?? arrival) as FlightRow;

function legsOf(rows: readonly FlightRow[]): Leg[] {
  const sorted = rows.toSorted((a, b) => a.aimed_at - b.aimed_at);
  const arrivals = new Set(sorted.filter(({ kind }) => kind === 'arrival'));
  const legs = sorted
    .filter(({ kind }) => kind === 'departure')
    .map((departure): Partial<Leg> => {
      const arrival = [...arrivals].find(
        ({ subject, aimed_at }) =>
          legIdIn(subject) === legIdIn(departure.subject) &&
          aimed_at > departure.aimed_at &&
          aimed_at - departure.aimed_at < LONGEST_LEG,
      );
      if (arrival) arrivals.delete(arrival);
      return { from: departure.stop_ref, to: arrival?.stop_ref ?? departure.route?.[0], departure, arrival };
    });
  return [
    ...legs,
    ...[...arrivals].map((arrival) => ({ from: arrival.route?.at(-1), to: arrival.stop_ref, arrival })),
  ].filter((leg): leg is Leg => Boolean(leg.from && leg.to));
}

/** Chains legs into journeys. B-C follows A-B if the route from A is B, followed by the route that is given at B. */
function chainsOf(legs: Leg[], catalog: Catalog): Leg[][] {
  const isWhole = ({ from, to, departure, arrival }: Leg): boolean =>
    Boolean(departure && arrival && catalog.stop(from) && catalog.stop(to));
  const chains: Leg[][] = [];
  for (const leg of legs) {
    const chain = chains.find((earlier) => {
      const last = earlier.at(-1) as Leg;
      const wait = firstRow(leg).aimed_at - (last.arrival?.aimed_at ?? 0);
      return (
        isWhole(last) &&
        isWhole(leg) &&
        wait >= 0 &&
        wait < 12 * HOUR &&
        String(last.departure?.route) === String([leg.from, leg.departure?.route])
      );
    });
    if (!chain?.push(leg)) chains.push([leg]);
  }
  return chains;
}

const airportOf = (code: string, instant: number, catalog: Catalog): LiveStop =>
  catalog.airportAt(code, instant) ?? {
    stopId: `${catalog.codespace}:ScheduledStopPoint:${idPart(code)}`,
    quayId: null,
    code,
    name: catalog.stop(code)?.name ?? cityOf(code),
    platformCode: null,
    sourceStop: null,
    gtfsStop: code,
  };

/** The airline's line between its two ends, if the timetable has one. */
function lineOf(flight: string, ends: LiveStop[], catalog: Catalog): LiveLine {
  const [, airline = flight] = /^([A-Z]{3}|..)\d/.exec(flight) ?? [];
  const idOf = (stops: LiveStop[]): string =>
    `${catalog.codespace}:Line:${idPart(`${airline}_${stops.map(({ code }) => code).join('-')}`)}`;
  const sorted = ends.toSorted((a, b) => a.stopId.localeCompare(b.stopId));
  return (
    catalog.line(idOf(sorted)) ??
    catalog.line(idOf(sorted.toReversed())) ?? {
      lineId: idOf(sorted),
      lineName: sorted.map(({ name }) => name).join('-'),
      lineCode: null,
      operatorId: `${catalog.codespace}:Operator:${idPart(airline)}`,
      operator: catalog.airlines.get(airline) ?? airline,
      mode: 'air',
      gtfsRoute: idOf(sorted),
    }
  );
}

/**
 * The flights that the plan lacks, from the rows of one flight number, on the feed's own scheduled times.
 * Their events are added to `claims`, which has the rows that are about each event.
 */
export function extraFlights(rows: readonly FlightRow[], catalog: Catalog, claims: Claims): LiveJourney[] {
  function eventOf(row: FlightRow | undefined, leg: Leg): LiveEvent | null {
    if (!row) return null;
    const event = eventAt(row.aimed_at);
    takeNews(event, row);
    event.isSkipped = [leg.departure, leg.arrival].some((end) => end?.is_cancelled || end?.status === 'gone');
    claims.set(event, [row]);
    return event;
  }
  return chainsOf(legsOf(rows), catalog).map((legs) => {
    const { flight = '', stop_ref, kind, firstAimed } = firstRow(legs[0] as Leg);
    const stops = [legs[0]?.from ?? '', ...legs.map(({ to }) => to)].map((code, index) => {
      // As in the timetable, a call's time is its departure, or else its arrival.
      const row = legs[index]?.departure ?? legs[index - 1]?.arrival ?? firstRow(legs[0] as Leg);
      return airportOf(code, row.aimed_at, catalog);
    });
    const own = legs.flatMap(({ departure, arrival }) => [departure ?? [], arrival ?? []].flat());
    const name = [
      flight,
      kind === 'arrival' ? `to-${stop_ref}` : stop_ref,
      utcTime(firstAimed).slice(11, 16).replace(':', ''),
    ].join('-');
    const calls = stops.map((stop, index) => {
      const before = legs[index - 1];
      const after = legs[index];
      return extraCall(
        stop,
        index + 1,
        before ? eventOf(before.arrival, before) : null,
        after ? eventOf(after.departure, after) : null,
      );
    });
    const line = lineOf(flight, [stops[0], stops.at(-1)] as LiveStop[], catalog);
    return {
      ...extraJourney(name, catalog.dateAt(firstAimed), line, calls, catalog),
      code: flight,
      isAbroad: stops.some(({ code }) => !catalog.stop(code ?? '')),
      source: 'avinor',
      isListed: own.some(({ status }) => status !== 'gone'),
      recordedAt: Math.max(...own.map(({ observed_at }) => observed_at)),
    };
  });
}
