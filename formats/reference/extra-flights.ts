// Reads the table that the setting extraFlights names: flights that the feed lacks, with a row for each leg.
import { basename } from 'node:path';
import { addDays, SECONDS_PER_DAY, WEEKDAYS } from '../../base/dates.js';
import { badInput } from '../../base/failure.js';
import type { TableRow } from '../../base/sql-files.js';
import { matching } from '../../settings/kinds.js';
import { clockText, clockTime } from './clock-times.js';
import type { Values } from './column.js';
import { dateColumn } from './typed-dates.js';
import { readTypedTable } from './typed-table.js';
import type { OnNote } from './unknown-columns.js';
import { weekdays } from './weekdays.js';

type ExtraFlight = TableRow<'source.extra_flights'>;

const asCode = (text: string): string => text.toUpperCase().replace(/[ -]/g, '');
const airport = matching(/^[A-Z]{3}$/i, "an airport's three letters", asCode);

const REQUIRED = {
  flight: matching(/^[A-Z0-9]{2,3}[ -]?\d{1,5}[A-Z]?$/i, 'a flight number such as WF412', asCode),
  origin: airport,
  departs: clockTime,
  destination: airport,
  arrives: clockTime,
  first_date: dateColumn,
  last_date: dateColumn,
};

type TypedFlight = Values<typeof REQUIRED> & { weekdays?: string[] };

/** WF412A is the airline WF, the number 412 and the suffix A. Where two airlines' codes fit, the longer is meant. */
function splitFlight(
  flight: string,
  airlines: string[],
): Pick<ExtraFlight, 'airline' | 'flight_number' | 'suffix'> | undefined {
  const candidates = airlines.filter((code) => flight.startsWith(code)).sort((a, b) => b.length - a.length);
  for (const airline of candidates) {
    const [, flight_number, suffix = ''] = /^(\d{1,5})([A-Z])?$/.exec(flight.slice(airline.length)) ?? [];
    if (flight_number) return { airline, flight_number, suffix };
  }
  return undefined;
}

/** Why a row could never give a leg, if so. */
function faultOf(row: TypedFlight, airports: string[]): string | undefined {
  const unlisted = [row.origin, row.destination].find((code) => !airports.includes(code));
  if (unlisted) return `${unlisted} is not in the airports table`;
  if (row.origin === row.destination) return 'it lands where it takes off';
  if (row.last_date < row.first_date) return 'last_date is before first_date';
  if (row.arrives - row.departs >= SECONDS_PER_DAY)
    return 'arrives is marked as the next day, so the leg takes 24 hours or more. Remove the mark, or mark departs too';
  return undefined;
}

/**
 * The stored dates and weekdays are those of the departure. So a leg that leaves at 24:00 or 00:30+1 moves on a day.
 */
function departureDays(row: TypedFlight): Pick<ExtraFlight, 'first_date' | 'last_date' | 'weekdays'> {
  const shift = Math.floor(row.departs / SECONDS_PER_DAY);
  const typedDays = row.weekdays ?? WEEKDAYS;
  return {
    first_date: addDays(row.first_date, shift),
    last_date: addDays(row.last_date, shift),
    weekdays: WEEKDAYS.filter((_, day) => typedDays.some((name) => name === WEEKDAYS.at(day - shift))),
  };
}

/** `airports` and `airlines` are the listed codes. A row that is wrong whatever the dump holds is refused. */
export function readExtraFlights(path: string, airports: string[], airlines: string[], onNote?: OnNote): ExtraFlight[] {
  const rows = readTypedTable(path, { required: REQUIRED, optional: { weekdays } }, onNote);
  return rows.map(({ place, line, row }) => {
    const flight = splitFlight(row.flight, airlines);
    if (!flight)
      throw badInput(
        `${place}: the airline of ${row.flight} is not in the airlines table. Add it there, or correct the flight.`,
      );
    const fault = faultOf(row, airports);
    if (fault) throw badInput(`${place}: ${fault}.`);
    return {
      file: basename(path),
      line,
      ...flight,
      origin: row.origin,
      departs: clockText(row.departs),
      destination: row.destination,
      arrives: clockText(row.arrives),
      ...departureDays(row),
    };
  });
}
