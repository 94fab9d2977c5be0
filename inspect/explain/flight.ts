import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { readSql } from '../../base/package.js';
import { listed, nearMatches } from '../../base/wording.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { readLedger } from '../../pipeline/ledger.js';
import { withStores } from '../../pipeline/stores.js';
import type { Reason } from '../../stages/legs/reasons.js';
import { staleness } from '../freshness.js';

export interface SourceRow {
  rowId: number;
  file: string;
  line: number;
  flight: string;
  listed: string | null;
  /** The Oslo date of its departure, or the date as written if it cannot be read. */
  date: string | null;
  fixes: { fix: string; change: string }[];
  /** When its file was fetched, if that is from an earlier dump. */
  borrowedFrom: string | null;
  reason: Reason | null;
  detail: string | null;
  legId: number | null;
}

/** A row of `chain_breaks`, with the other leg. */
export interface Break {
  reason:
    | 'other_airport'
    | 'other_suffix'
    | 'overlap'
    | 'long_layover'
    | 'continued_by_other'
    | 'not_linked'
    | 'lost_to_other_arrival';
  origin: string;
  destination: string;
  suffix: string;
  arrivesAt: number;
}

export interface Leg {
  legId: number;
  suffix: string;
  origin: string;
  destination: string;
  departs: string;
  arrives: string;
  departsAt: number;
  breaks: Break[];
  chainId: number;
  date: string;
  journeyId: string;
  lineId: string;
  maxLayover: number;
}

export interface Flight {
  flight: string;
  rows: SourceRow[];
  legs: Leg[];
}

const withoutZeros = (flight: string): string => flight.replace(/(?<=[A-Z])0+(?=\d)/, '');

export const typedFlight = (typed: string): string => typed.toUpperCase().replace(/[\s-]/g, '');

/** For a flight that is not known: the one that differs only in leading zeros, or else a question about near ones. */
export function meantFlight(flight: string, known: string[]): { same?: string; advice: string } {
  const [same, other] = known.filter((code) => code !== flight && withoutZeros(code) === withoutZeros(flight));
  const near = nearMatches(flight, known).slice(0, 5);
  return { same: other ? undefined : same, advice: near.length > 0 ? ` Did you mean ${listed(near)}?` : '' };
}

/** Everything that the stores know of a flight, however its name was typed. */
async function findFlight(database: Database, typed: string, gaps: string[]): Promise<Flight> {
  const flight = typedFlight(typed);
  const rows = await database.rows<SourceRow>(readSql('inspect/explain/flight_rows.sql'), { flight });
  if (rows.length > 0) {
    const legs = JSON.stringify(rows.flatMap(({ legId }) => legId ?? []));
    return { flight, rows, legs: await database.rows<Leg>(readSql('inspect/explain/flight_legs.sql'), { legs }) };
  }
  const known = (
    await database.rows<{ code: string }>(
      'select distinct concat(airline, flight_number) as code from target.listings order by code',
    )
  ).map(({ code }) => code);
  const { same, advice } = meantFlight(flight, known);
  if (same) return findFlight(database, same, gaps);
  throw badInput([`The dump has no flight ${flight}.${advice}`, ...gaps].join('\n'));
}

const GAP_KINDS = ['missing_airport', 'borrowed', 'not_covered'];

/** The same from a workspace, with the airports whose data is not the night's own, and how its stores are out of date, if they are. */
export async function flightIn(
  invocation: Invocation,
  typed: string,
): Promise<{ flight: Flight; gaps: string[]; stale?: string }> {
  const warnings = await readLedger(
    invocation.workspace.ledger,
    (ledger) => ledger?.contents.stages.legs?.warnings ?? [],
  );
  const gaps = warnings.filter(({ kind }) => GAP_KINDS.includes(kind)).map(({ message }) => message);
  const stale = await staleness(invocation);
  const flight = await withStores(invocation, async (database) => {
    if ((await database.count("duckdb_tables where table_name in ('chains', 'chain_journeys')")) < 2)
      throw badInput(
        `${invocation.workspace.folder} has no journeys made from Avinor's flights.\nMake them with: ${stale?.command ?? 'rutefly run DUMP'}`,
      );
    return findFlight(database, typed, gaps);
  });
  if (flight.legs.some(({ lineId }) => lineId === null))
    throw badInput(
      `The stages do not agree on this flight.\nTo bring them up to date: ${stale?.command ?? 'rutefly run'}`,
    );
  return { flight, gaps, stale: stale?.message };
}
