// An airport may move, and then has a row in the airports table for each place, with the dates that the row is valid on.
// This file checks that the rows of one airport fit together.
import { badInput } from '../../base/failure.js';

/** Both dates are inclusive. One that is missing leaves that end open. */
export interface Validity {
  valid_from?: string;
  valid_to?: string;
}

/** Where an airport is, for some dates. */
export interface Period extends Validity {
  name: string;
  latitude: number;
  longitude: number;
  quay?: string;
  stop_place?: string;
}

/** What an open end counts as. People also type dates such as 9999-12-31 to mean no end. */
export const EARLIEST_DATE = '1970-01-01';
export const LATEST_DATE = '9998-12-31';

export const firstDateOf = ({ valid_from = EARLIEST_DATE }: Validity): string =>
  valid_from < EARLIEST_DATE ? EARLIEST_DATE : valid_from;

export const lastDateOf = ({ valid_to = LATEST_DATE }: Validity): string =>
  valid_to > LATEST_DATE ? LATEST_DATE : valid_to;

export const isValidOn = (validity: Validity, date: string): boolean =>
  firstDateOf(validity) <= date && date <= lastDateOf(validity);

export const byFirstDate = (a: Validity, b: Validity): number => firstDateOf(a).localeCompare(firstDateOf(b));

interface TypedPeriod {
  /** The file and line. */
  place: string;
  row: Period & { iata: string } & Record<string, unknown>;
}

/** A line is named and classed by these, and it stays the same when one of its airports moves. */
const SAME_FOR_AN_AIRPORT = ['short_name', 'kind', 'hub_rank', 'country', 'covered'];

/** A delivery describes each quay once. */
const SAME_FOR_A_QUAY = ['name', 'latitude', 'longitude', 'stop_place'];

/** The first of the columns that both rows fill, and fill differently. */
const differingColumn = (a: TypedPeriod, b: TypedPeriod, columns: string[]): string | undefined =>
  columns.find((name) => a.row[name] !== undefined && b.row[name] !== undefined && a.row[name] !== b.row[name]);

function refuseOverlap({ place, row }: TypedPeriod, earlier: TypedPeriod): void {
  const [, laterStart = ''] = [firstDateOf(row), firstDateOf(earlier.row)].sort();
  if (!isValidOn(row, laterStart) || !isValidOn(earlier.row, laterStart)) return;
  const when = laterStart === EARLIEST_DATE ? '' : `, and both rows are valid on ${laterStart}`;
  throw badInput(
    `${place}: ${row.iata} is already listed at ${earlier.place}${when}. Keep it in one of the rows. ` +
      'If the airport moves, give the old row a valid_to, and the new row a later valid_from.',
  );
}

function refuseContradiction(later: TypedPeriod, earlier: TypedPeriod): void {
  const { place, row } = later;
  const isSameQuay = row.quay !== undefined && row.quay === earlier.row.quay;
  if (row.iata !== earlier.row.iata) {
    if (!isSameQuay) return;
    throw badInput(`${place}: ${row.quay} is already listed at ${earlier.place}. Keep it in one of the rows.`);
  }
  refuseOverlap(later, earlier);
  const ofAirport = differingColumn(later, earlier, SAME_FOR_AN_AIRPORT);
  if (ofAirport)
    throw badInput(
      `${place}: ${row.iata} has another ${ofAirport} at ${earlier.place}. ` +
        'Make them the same, since an airport keeps its lines when it moves.',
    );
  const ofQuay = isSameQuay && differingColumn(later, earlier, SAME_FOR_A_QUAY);
  if (ofQuay)
    throw badInput(
      `${place}: ${row.quay} has another ${ofQuay} at ${earlier.place}. ` +
        'Make them the same, or give the new place its own quay.',
    );
}

/** Refuses a row that ends before it starts, and two rows that cannot both be true. */
export function checkPeriods(rows: TypedPeriod[]): void {
  for (const [index, typed] of rows.entries()) {
    const { valid_from, valid_to } = typed.row;
    if (valid_from && valid_to && valid_to < valid_from)
      throw badInput(`${typed.place}: valid_to (${valid_to}) is before valid_from (${valid_from}).`);
    for (const earlier of rows.slice(0, index)) refuseContradiction(typed, earlier);
  }
}
