// Makes the rows of source.airports and source.airport_periods. A site is one place that an airport has been or will be
// at, and becomes a stop. Its name is the last part of that stop's id: BOO for the first, and BOO-9003 for the site
// with the quay NSR:Quay:9003. No date of the flights goes into that name, so it is the same every night.
import { addDays, offsetOn, utcTime } from '../../base/dates.js';
import { badInput } from '../../base/failure.js';
import { FLIGHT_TIME_ZONE } from '../../formats/avinor/flights.js';
import {
  EARLIEST_DATE,
  firstDateOf,
  LATEST_DATE,
  lastDateOf,
  type Period,
} from '../../formats/reference/airport-periods.js';
import type { Airport } from '../../formats/reference/tables.js';
import { localPart } from '../../timetable/ids.js';

function startOf(date: string): string {
  const midnight = `${date}T00:00:00`;
  return utcTime(Date.parse(midnight + offsetOn(midnight, FLIGHT_TIME_ZONE)));
}

/**
 * The quay whose site has the airport's bare code. It is the table's first, unless a register has replaced the table's
 * only quay. So a table that has a move keeps its ids when the register forgets the old quay.
 */
function firstQuay(airport: Airport, periods: Period[]): string | undefined {
  const typed = airport.periods.flatMap(({ quay }) => quay ?? []);
  const used = periods.flatMap(({ quay }) => quay ?? []);
  const isTypedFirst = new Set(typed).size > 1 || used.some((quay) => quay === typed[0]);
  return isTypedFirst ? typed[0] : used[0];
}

/** A period without a quay can have no flights, but must not be taken for another site. */
function siteOf(iata: string, period: Period, first: string | undefined): string {
  if (period.quay === first) return iata;
  return `${iata}-${period.quay ? localPart(period.quay) : firstDateOf(period).replaceAll('-', '')}`;
}

const isAlwaysValid = (period: Period): boolean =>
  firstDateOf(period) === EARLIEST_DATE && lastDateOf(period) === LATEST_DATE;

/** `periods` are the airport's own, or those that a stop register gives it. */
export function airportRows(airport: Airport, periods: Period[]): { airport: object; periods: object[] } {
  const { periods: _, ...facts } = airport;
  const { iata } = airport;
  const first = firstQuay(airport, periods);
  const main = periods.find(({ quay }) => quay === first) ?? periods[0];
  if (!main)
    throw badInput(
      `The airports table and the stop register have no date on which ${iata} is valid in both. Check its valid_from and valid_to.`,
    );
  const dated = periods
    .filter((period) => !isAlwaysValid(period))
    .map((period) => ({
      ...period,
      iata,
      site: siteOf(iata, period, first),
      starts_at: startOf(firstDateOf(period)),
      ends_at: startOf(addDays(lastDateOf(period), 1)),
    }));
  return { airport: { ...facts, ...main }, periods: dated };
}
