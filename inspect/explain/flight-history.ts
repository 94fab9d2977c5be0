// `explain` in a backfill's workspace: what each dump in turn said of one flight.
// A backfill converts an archive of dumps, which are copies of Avinor's feed from different days. Its history has each
// change that a dump made to a leg, which is one take-off and landing. foldDates writes dates as ranges.
import { doubtSentence, uncoveredIn, uncoveredLines } from '../../archive/history/coverage.js';
import { attachHistory } from '../../archive/history/views.js';
import type { Database } from '../../base/database.js';
import { foldDates } from '../../base/dates.js';
import { badInput } from '../../base/failure.js';
import { groupBy } from '../../base/grouping.js';
import type { RowOf } from '../../base/sql-files.js';
import { FLIGHT_TIME_ZONE } from '../../formats/avinor/flights.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import { didYouMean, normalFlightName, sameButForZeros } from './names.js';

type ChangeRow = RowOf<'inspect/explain/history_changes.sql'>;
type LatestRow = RowOf<'inspect/explain/history_latest.sql'>;

/** What a dump did to a leg. Times are on Oslo's clocks. `turn` tells apart legs that leave one airport on one date. */
export type LegChange = Omit<ChangeRow, 'date'>;

/** A leg as it was last known, and the dump that last listed it, withdrew it or put it in doubt. */
type LatestLeg = Omit<LatestRow, 'date'>;

/** With a date, `changes`, `latest` and `notes` are filled. Without one, `statuses` and `byDump` are. */
export interface FlightHistory {
  flight: string;
  date?: string;
  /** Each change to a leg on the date, in order. */
  changes: LegChange[];
  latest: LatestLeg[];
  /** The dates on which the flight has each status. */
  statuses: { status: string; days: number; dates: string[] }[];
  /** The dates that each dump changed, other than by adding them. */
  byDump: { dump: string; change: string; dates: string[] }[];
  /** Why the dumps may not tell of the date. */
  notes: string[];
}

const datesOf = (rows: { date: string }[]): string[] => [...new Set(rows.map(({ date }) => date))].sort();

const onDate = <Row extends { date: string }>(rows: Row[], date: string): Omit<Row, 'date'>[] =>
  rows.filter((row) => row.date === date).map(({ date: _, ...row }) => row);

function datesByStatus(latest: LatestRow[]): FlightHistory['statuses'] {
  return [...groupBy(latest, ({ status }) => status)].map(([status, legs]) => {
    const dates = datesOf(legs);
    return { status, days: dates.length, dates: foldDates(dates) };
  });
}

function datesByDump(changes: ChangeRow[]): FlightHistory['byDump'] {
  const notable = changes.filter(({ change }) => change !== 'added');
  return [...groupBy(notable, ({ dump, change }) => `${change} ${dump}`).values()].map((alike) => {
    const [{ dump, change }] = alike as [ChangeRow];
    return { dump, change, dates: foldDates(datesOf(alike)) };
  });
}

async function historyOf(database: Database, flight: string, date?: string): Promise<FlightHistory> {
  const parameters = { flight, time_zone: FLIGHT_TIME_ZONE };
  const changes = await database.rowsOf('inspect/explain/history_changes.sql', parameters);
  if (changes.length === 0) {
    const known = await database.texts('select distinct flight from history.changes order by all');
    const meant = sameButForZeros(flight, known);
    if (meant) return historyOf(database, meant, date);
    throw badInput(`No dump has a leg of ${flight} that could be published.${didYouMean(flight, known)}`);
  }
  const latest = await database.rowsOf('inspect/explain/history_latest.sql', parameters);
  const empty: FlightHistory = { flight, date, changes: [], latest: [], statuses: [], byDump: [], notes: [] };
  if (!date) return { ...empty, statuses: datesByStatus(latest), byDump: datesByDump(changes) };
  // The dumps up to this position are looked at, so the largest number means all of them.
  const uncovered = await uncoveredIn(database, Number.MAX_SAFE_INTEGER, date, date);
  const notes = uncoveredLines(uncovered);
  if (uncovered.inDoubt.length > 0) notes.push(`On this date, ${doubtSentence(uncovered.inDoubt)}`);
  return { ...empty, changes: onDate(changes, date), latest: onDate(latest, date), notes };
}

export const flightHistoryIn = (invocation: Invocation, typed: string, date?: string): Promise<FlightHistory> =>
  withWorkDatabase(invocation, async (database) => {
    await attachHistory(database, invocation);
    return historyOf(database, normalFlightName(typed), date);
  });
