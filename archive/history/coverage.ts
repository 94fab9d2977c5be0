// Finds the dates and airports that a history's dumps have no data for, so that a gap is not taken for a day without
// flights.
import type { Database } from '../../base/database.js';
import { foldDates } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import type { RowOf } from '../../base/sql-files.js';
import { counted, figure, listed, listedDates } from '../../base/wording.js';
import { FLIGHT_TIME_ZONE } from '../../formats/avinor/flights.js';

/** What no dump says of the dates that were asked for. Dates are given as runs, as in `2026-01-01..2026-01-05`. */
export interface Uncovered {
  dates: string[];
  /** Such as "2026-01-12 before 06:10", where the data starts or ends within a date. */
  parts: string[];
  /** The airports whose data looked missing in every dump that covers these dates. */
  airports: { airport: string; dates: string[] }[];
  /** The dates whose last dump had lost too much to be trusted. */
  doubtfulDates: string[];
  /** The legs that such a dump does not list. They are neither scheduled nor withdrawn, `since` that dump. */
  inDoubt: RowOf<'archive/history/known/doubts.sql'>[];
}

type Day = RowOf<'archive/history/known/covered_dates.sql'>;

const datesOf = (days: { date: string }[]): string[] => foldDates(days.map(({ date }) => date));

function uncoveredPartsOf({ date, starts, ends, has_gap }: Day): string[] {
  const parts: string[] = [];
  if (starts) parts.push(`${date} before ${starts}`);
  if (has_gap) parts.push(`${date} between two dumps`);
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
  const days = await database.rowsOf('archive/history/known/covered_dates.sql', parameters);
  const airportDays = days.flatMap(({ date, missing }) => missing.map((airport) => ({ airport, date })));
  const byAirport = groupBy(airportDays, ({ airport }) => airport);
  return {
    dates: datesOf(days.filter(({ has_dump }) => !has_dump)),
    parts: days.flatMap(uncoveredPartsOf),
    airports: [...byAirport].map(([airport, own]) => ({ airport, dates: datesOf(own) })),
    doubtfulDates: datesOf(days.filter(({ doubted_dump }) => doubted_dump)),
    inDoubt: await database.rowsOf('archive/history/known/doubts.sql', { position, first, last }),
  };
}

export const legsIn = (doubts: Uncovered['inDoubt']): number => doubts.reduce((sum, { legs }) => sum + legs, 0);

/** Such as "427 legs are in doubt since the dump 2017-03-02 (DY 425, SK 2)." */
export function doubtSentence(doubts: Uncovered['inDoubt']): string {
  const total = legsIn(doubts);
  const dumps = [...new Set(doubts.map(({ since }) => since))];
  const airlines = [...groupBy(doubts, ({ airline }) => airline)].map(
    ([code, own]) => `${code} ${figure(legsIn(own))}`,
  );
  const since = `the ${dumps.length === 1 ? 'dump' : 'dumps'} ${listed(dumps, 3)}`;
  return `${counted(total, 'leg')} ${total === 1 ? 'is' : 'are'} in doubt since ${since} (${listed(airlines, 4)}).`;
}

/** What no dump says, in words. The legs in doubt are left to `doubtSentence`. */
export function uncoveredLines({ dates, parts, airports, doubtfulDates }: Uncovered): string[] {
  const lines: string[] = [];
  const gaps = [...dates, ...parts].sort();
  if (gaps.length > 0) lines.push(`No dump covers ${listed(gaps)}.`);
  for (const { airport, dates } of airports) lines.push(`No dump has ${airport}'s data for ${listedDates(dates)}.`);
  if (doubtfulDates.length > 0)
    lines.push(`The last dump for ${listedDates(doubtfulDates)} differs too much from those before it to be trusted.`);
  return lines;
}
