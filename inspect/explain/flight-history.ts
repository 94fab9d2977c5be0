import { uncoveredIn, uncoveredLines } from '../../archive/history/coverage.js';
import { attachHistory } from '../../archive/history/views.js';
import type { Database } from '../../base/database.js';
import { foldDates } from '../../base/dates.js';
import { badInput } from '../../base/failure.js';
import { groupBy } from '../../base/grouping.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import { didYouMean, normalFlightName, sameButForZeros } from './names.js';

/** What a dump did to a leg. Times are on Oslo's clocks. */
export interface LegChange {
  dump: string;
  change: string;
  origin: string;
  destination: string;
  turn: number;
  departs: string;
  arrives: string;
  oldDeparts: string | null;
  oldArrives: string | null;
}

export interface FlightHistory {
  flight: string;
  date?: string;
  /** For a date, each change in order, and each leg as it was last known. */
  changes: LegChange[];
  latest: (Pick<LegChange, 'dump' | 'origin' | 'destination' | 'departs' | 'arrives'> & {
    status: string;
    journeyId: string | null;
  })[];
  /** Without a date, the dates that the flight has in each status, and those that each dump changed other than by adding them. */
  statuses: { status: string; days: number; dates: string[] }[];
  byDump: { dump: string; change: string; dates: string[] }[];
  /** Why the dumps may not tell of the date. */
  notes: string[];
}

const CLOCK = "create temp macro clock(instant) as strftime(timezone('Europe/Oslo', instant), '%H:%M')";

const LATEST = `
  select date, dump, status, origin, destination, clock(departs_at) as departs, clock(arrives_at) as arrives, journey_id as journeyId
  from history.latest where flight = $flight order by departs_at, origin`;

const CHANGES = `
  select date, dump, change, origin, destination, turn, clock(departs_at) as departs, clock(arrives_at) as arrives,
    clock(old_departs_at) as oldDeparts, clock(old_arrives_at) as oldArrives
  from history.changes where flight = $flight order by dump_time, dump, departs_at, origin`;

type Dated<Row> = Row & { date: string };

const datesOf = (rows: Dated<object>[]): string[] => [...new Set(rows.map(({ date }) => date))].sort();

async function historyOf(database: Database, flight: string, date?: string): Promise<FlightHistory> {
  const changes = await database.rows<Dated<LegChange>>(CHANGES, { flight });
  if (changes.length === 0) {
    const known = await database.texts('select distinct flight from history.changes order by all');
    const meant = sameButForZeros(flight, known);
    if (meant) return historyOf(database, meant, date);
    throw badInput(`No dump has a leg of ${flight} that could be published.${didYouMean(flight, known)}`);
  }
  const latest = await database.rows<Dated<FlightHistory['latest'][number]>>(LATEST, { flight });
  const onDate = <Row>(rows: Dated<Row>[]): Row[] =>
    rows.filter((row) => row.date === date).map(({ date: _, ...row }) => row as Row);
  const story = { flight, date, changes: onDate(changes), latest: onDate(latest), statuses: [], byDump: [], notes: [] };
  if (date)
    return { ...story, notes: uncoveredLines(await uncoveredIn(database, Number.MAX_SAFE_INTEGER, date, date)) };
  const notable = changes.filter(({ change }) => change !== 'added');
  return {
    ...story,
    statuses: [...groupBy(latest, ({ status }) => status)].map(([status, legs]) => ({
      status,
      days: datesOf(legs).length,
      dates: foldDates(datesOf(legs)),
    })),
    byDump: [...groupBy(notable, ({ dump, change }) => `${change} ${dump}`).values()].map((some) => ({
      dump: some[0]?.dump ?? '',
      change: some[0]?.change ?? '',
      dates: foldDates(datesOf(some)),
    })),
  };
}

/** A flight's story across the dumps of a backfill. */
export const flightHistoryIn = (invocation: Invocation, typed: string, date?: string): Promise<FlightHistory> =>
  withWorkDatabase(invocation, async (database) => {
    await attachHistory(database, invocation);
    await database.run(CLOCK);
    return historyOf(database, normalFlightName(typed), date);
  });
