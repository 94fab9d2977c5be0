// Reads all that a workspace's stores know of one flight: its rows in the dump, and the legs that they became.
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import type { RowOf, TableRow } from '../../base/sql-files.js';
import { readLedger } from '../../pipeline/ledger.js';
import type { Workspace } from '../../pipeline/workspace.js';
import { didYouMean, normalFlightName, sameButForZeros } from './names.js';

/**
 * A row of the dump or of the extra flights table, as `explain --json` gives it. `listed` is its airports and times as
 * written. `date` is the local date of its departure, or the date as written if it cannot be read. `borrowedFrom` is
 * when its file was fetched, if that is from an earlier dump. `reason` says why it was dropped, if it was.
 */
export type SourceRow = RowOf<'inspect/explain/flight_rows.sql'>;

type StoredLeg = RowOf<'inspect/explain/flight_legs.sql'>;

/** One take-off and landing that has its journey, its line and its chain: the flight's legs joined end to end. */
export type Leg = { [Field in keyof StoredLeg]: NonNullable<StoredLeg[Field]> };

/** Why a leg is not chained to another leg of its flight, with that other leg. */
export type Break = Leg['breaks'][number];

export interface Flight {
  flight: string;
  codespace: string;
  timeZone: string;
  rows: SourceRow[];
  legs: Leg[];
}

export interface FlightSearch {
  database: Database;
  dataset: TableRow<'target.dataset'>;
  /** These may tell why a flight is not found. */
  gapNotes: string[];
  /** The command that brings the workspace up to date, if it is not. */
  rerun?: string;
}

const GAP_KINDS = ['missing_airport', 'borrowed', 'not_covered'];

/** The last run's warnings about airports whose data is missing, or is from an earlier dump. */
export async function gapNotesIn(workspace: Workspace): Promise<string[]> {
  const warnings = await readLedger(workspace.ledger, (ledger) => ledger?.contents.stages.legs?.warnings ?? []);
  return warnings.filter(({ kind }) => GAP_KINDS.includes(kind)).map(({ message }) => message);
}

const isInJourney = (leg: StoredLeg): leg is Leg => Object.values(leg).every((value) => value !== null);

async function legsOf({ database, rerun = 'rutefly run' }: FlightSearch, rows: SourceRow[]): Promise<Leg[]> {
  const legIds = rows.flatMap(({ legId }) => legId ?? []).map(String);
  const legs = await database.rowsOf('inspect/explain/flight_legs.sql', { legs: legIds });
  // A leg can lack its journey when an earlier stage has been rerun by itself.
  if (!legs.every(isInJourney))
    throw badInput(`The stages do not agree on this flight.\nTo bring them up to date: ${rerun}`);
  return legs;
}

const KNOWN_FLIGHTS = 'select distinct concat(airline, flight_number) from target.listings order by all';

export async function findFlight(search: FlightSearch, typed: string): Promise<Flight> {
  const { database, dataset, gapNotes } = search;
  const flight = normalFlightName(typed);
  const rows: SourceRow[] = await database.rowsOf('inspect/explain/flight_rows.sql', { flight });
  if (rows.length > 0) {
    const legs = await legsOf(search, rows);
    return { flight, codespace: dataset.codespace, timeZone: dataset.time_zone, rows, legs };
  }
  const known = await database.texts(KNOWN_FLIGHTS);
  const meant = sameButForZeros(flight, known);
  if (meant) return findFlight(search, meant);
  throw badInput([`The dump has no flight ${flight}.${didYouMean(flight, known)}`, ...gapNotes].join('\n'));
}
