// Makes extra journeys of the chains that the nightly job's SQL has found in Avinor's unplanned rows. They then take
// their news from those rows just as planned flights do.
import { utcTime } from '../../../base/dates.js';
import {
  eventAt,
  eventsOf,
  KINDS,
  keyOf,
  type LiveEvent,
  type LiveJourney,
  type LiveLine,
  type LiveStop,
} from '../../../formats/live/live-journey.js';
import { localPart } from '../../../timetable/ids.js';
import type { Catalog } from '../../plan/catalog.js';
import { type Claims, isGone } from '../claims.js';
import { extraCall, extraId, extraJourney, idPart } from '../extra.js';
import { applyClaims } from '../flight-news.js';
import { type FlightRow, flightIdOf } from '../flight-rows.js';
import type { Chain } from './chains.js';
import { isReplaced } from './replaced.js';

const airportOf = (code: string, instant: number, catalog: Catalog): LiveStop =>
  catalog.airportAt(code, instant) ?? {
    stopId: `${catalog.codespace}:ScheduledStopPoint:${idPart(code)}`,
    quayId: null,
    code,
    name: catalog.airportName(code),
    platformCode: null,
    sourceStop: null,
    gtfsStop: code,
  };

/** The chain's line as the timetable has it, or else as it would have. */
function lineOf({ airline, lineId, lineName, operatorId }: Chain, catalog: Catalog): LiveLine {
  // A code that is in none of our tables may have any characters.
  const respelt = (id: string, kind: string): string => `${catalog.codespace}:${kind}:${idPart(localPart(id))}`;
  return (
    catalog.line(lineId) ?? {
      lineId: respelt(lineId, 'Line'),
      lineName,
      lineCode: null,
      operatorId: respelt(operatorId, 'Operator'),
      operator: catalog.airlines.get(airline) ?? airline,
      mode: 'air',
      gtfsRoute: respelt(lineId, 'Line'),
    }
  );
}

/**
 * Such as SK999-OSL-1000-2030-04-01. It has the UTC time and date that the flight's first row was first listed with, so
 * it lasts when the flight is retimed. `later` are any airports that must follow the first, to tell it from another.
 */
function nameOf(row: FlightRow, later: string[]): string {
  const { kind, stop_ref, firstAimed } = row;
  const time = utcTime(firstAimed);
  const place = kind === 'arrival' ? `to-${stop_ref}` : stop_ref;
  return [flightIdOf(row), place, ...later, time.slice(11, 16).replace(':', ''), time.slice(0, 10)].join('-');
}

/** An extra flight, and the id that it takes if another that starts at the same place and time has its own. */
interface ExtraFlight {
  journey: LiveJourney;
  spareId: string;
}

function flightOf(chain: Chain, catalog: Catalog, claims: Claims): ExtraFlight {
  const legs = chain.legs.map((leg) => {
    const [arrival = null, departure = null] = KINDS.map((kind): LiveEvent | null => {
      const rows = leg.rows.filter((row) => row.kind === kind);
      const event = rows[0] ? eventAt(rows[0].aimed_at) : null;
      if (event) claims.set(event, rows);
      return event;
    });
    return { ...leg, departure, arrival };
  });
  const rows = legs.flatMap((leg) => leg.rows);
  const [first] = rows.sort((a, b) => a.aimed_at - b.aimed_at || a.firstAimed - b.firstAimed) as [FlightRow];
  const codes = [legs[0]?.origin ?? '', ...legs.map(({ destination }) => destination)];
  const calls = codes.map((code, index) => {
    const arrival = legs[index - 1]?.arrival ?? null;
    const departure = legs[index]?.departure ?? null;
    // As in the timetable, a call's time is its departure, or else its arrival.
    const stop = airportOf(code, (departure ?? arrival)?.aimed ?? first.aimed_at, catalog);
    return { ...extraCall(stop, index + 1, arrival, departure), sign: legs[index]?.sign ?? null };
  });
  const journey = {
    ...extraJourney(nameOf(first, []), chain.date, lineOf(chain, catalog), calls, catalog),
    code: first.flight ?? null,
    isAbroad: codes.some((code) => !catalog.stop(code)),
  };
  applyClaims(journey, claims);
  // No timetable says that it flies, so a leg that Avinor stops listing is taken back.
  for (const { departure, arrival } of legs) {
    const events = [departure, arrival].filter((event) => event !== null);
    if (events.some((event) => isGone(event, claims))) for (const event of events) event.isSkipped = true;
  }
  return { journey, spareId: extraId(nameOf(first, codes.slice(1)), catalog) };
}

const isOff = (journey: LiveJourney): boolean => eventsOf(journey).every(({ isSkipped }) => isSkipped);

/** Whether a journey is one cancelled leg, and its flight leaves the same airport on another at about the same time. */
function isReplacedLeg(journey: LiveJourney, others: LiveJourney[]): boolean {
  const [start] = journey.calls;
  if (!start?.departure || journey.calls.length > 2 || !isOff(journey)) return false;
  return isReplaced(start, others);
}

/**
 * The extra journeys of one flight number's chains, on the feed's own scheduled times. Their events are added to
 * `claims`, which has the rows that are about each event.
 */
export function extraFlights(chains: readonly Chain[], catalog: Catalog, claims: Claims): LiveJourney[] {
  const flights = chains.map((chain) => flightOf(chain, catalog, claims));
  const journeys = flights.map(({ journey }) => journey);
  // Such a leg leaves the boards, but its cancellation must still reach those who were sent it.
  for (const journey of journeys) if (isReplacedLeg(journey, journeys)) journey.isListed = false;
  // Where two start at the same place and time, the one that flies has the id. Two with the same airports are one.
  const byKey = new Map<string, LiveJourney>();
  const spareIds = new Set<string>();
  for (const { journey, spareId } of flights.toSorted((a, b) => Number(isOff(a.journey)) - Number(isOff(b.journey)))) {
    if (spareIds.has(spareId)) continue;
    spareIds.add(spareId);
    if (byKey.has(keyOf(journey))) Object.assign(journey, { id: spareId, gtfsTrip: spareId });
    byKey.set(keyOf(journey), journey);
  }
  return [...byKey.values()];
}
