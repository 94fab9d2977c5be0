// Finds the dates and airports that a history's dumps have no data for, so that a gap is not taken for a day without
// flights.
import type { Database } from '../../base/database.js';
import { foldDates } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import type { RowOf } from '../../base/sql-files.js';
import { listed } from '../../base/wording.js';
import { FLIGHT_TIME_ZONE } from '../../formats/avinor/flights.js';

/** What no dump says of the dates that were asked for. Dates are given as runs, as in `2026-01-01..2026-01-05`. */
export interface Uncovered {
  dates: string[];
  /** Such as "2026-01-12 before 06:10", where the data starts or ends within a date. */
  parts: string[];
  /** The airports whose data looked missing in every dump that covers these dates. */
  airports: { airport: string; dates: string[] }[];
  /** The dates whose last dump had lost too much to be trusted. They may show flights that no longer fly. */
  doubtfulDates: string[];
}

type Day = RowOf<'archive/history/coverage.sql'>;

const datesOf = (days: { date: string }[]): string[] => foldDates(days.map(({ date }) => date));

function uncoveredPartsOf({ date, starts, ends }: Day): string[] {
  const parts: string[] = [];
  if (starts) parts.push(`${date} before ${starts}`);
  if (ends) parts.push(`${date} after ${ends}`);
  return parts;
}

/** What the first `position` dumps leave uncovered from `first` to `last`. `attachHistory` must have run. */
export async function uncoveredIn(
  database: Database,
  position: number,
  first: string,
  last: string,
): Promise<Uncovered> {
  const parameters = { position, first, last, time_zone: FLIGHT_TIME_ZONE };
  const days = await database.rowsOf('archive/history/coverage.sql', parameters);
  const airportDays = days.flatMap(({ date, missing }) => missing.map((airport) => ({ airport, date })));
  const byAirport = groupBy(airportDays, ({ airport }) => airport);
  return {
    dates: datesOf(days.filter(({ dumps }) => dumps === 0)),
    parts: days.flatMap(uncoveredPartsOf),
    airports: [...byAirport].map(([airport, own]) => ({ airport, dates: datesOf(own) })),
    doubtfulDates: datesOf(days.filter(({ refused }) => refused)),
  };
}

export function uncoveredLines({ dates, parts, airports, doubtfulDates }: Uncovered): string[] {
  const lines: string[] = [];
  const gaps = [...dates, ...parts].sort();
  if (gaps.length > 0) lines.push(`No dump covers ${listed(gaps)}.`);
  for (const { airport, dates } of airports) lines.push(`No dump has ${airport}'s data for ${listed(dates)}.`);
  if (doubtfulDates.length > 0)
    lines.push(
      `The last dump for ${listed(doubtfulDates)} has lost too many flights to be trusted, so it withdraws none.`,
    );
  return lines;
}
