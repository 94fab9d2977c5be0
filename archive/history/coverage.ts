import type { Database } from '../../base/database.js';
import { foldDates } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { readSql } from '../../base/package.js';
import { listed } from '../../base/wording.js';

/** What no dump says of the dates that were asked for. Dates are folded, as in `2026-01-01..2026-01-05`. */
export interface Uncovered {
  dates: string[];
  /** Such as "2026-01-12 before 06:10", where the data starts or ends within a date. */
  parts: string[];
  /** Those whose data looked missing in every dump that covers these dates. */
  airports: { airport: string; dates: string[] }[];
  /** Those whose last dump had lost too much to be trusted, so that they may have flights that are withdrawn. */
  doubtfulDates: string[];
}

interface Day {
  date: string;
  dumps: number;
  starts: string | null;
  ends: string | null;
  missing: string[];
  refused: string | null;
}

export async function uncoveredIn(
  database: Database,
  position: number,
  first: string,
  last: string,
): Promise<Uncovered> {
  const days = await database.rows<Day>(readSql('archive/history/coverage.sql'), { position, first, last });
  const folded = (some: { date: string }[]): string[] => foldDates(some.map(({ date }) => date));
  const lacks = days.flatMap(({ date, missing }) => missing.map((airport) => ({ airport, date })));
  return {
    dates: folded(days.filter(({ dumps }) => dumps === 0)),
    parts: days.flatMap(({ date, starts, ends }) =>
      [starts ? `${date} before ${starts}` : [], ends ? `${date} after ${ends}` : []].flat(),
    ),
    airports: [...groupBy(lacks, ({ airport }) => airport)].map(([airport, some]) => ({
      airport,
      dates: folded(some),
    })),
    doubtfulDates: folded(days.filter(({ refused }) => refused)),
  };
}

export const uncoveredLines = ({ dates, parts, airports, doubtfulDates }: Uncovered): string[] => [
  ...(dates.length + parts.length > 0 ? [`No dump covers ${listed([...dates, ...parts].sort())}.`] : []),
  ...airports.map(({ airport, dates }) => `No dump has ${airport}'s data for ${listed(dates)}.`),
  ...(doubtfulDates.length > 0
    ? [`The last dump for ${listed(doubtfulDates)} has lost too many flights to be trusted, so it withdraws none.`]
    : []),
];
