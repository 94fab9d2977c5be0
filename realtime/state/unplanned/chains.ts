// Runs the nightly job's SQL on those of Avinor's real-time rows that no planned flight has. So an extra flight has the
// legs, chain, date, line and destination that the timetable would have given it.
import { defineSchema } from '../../../base/create-tables.js';
import type { Database } from '../../../base/database.js';
import { utcTime } from '../../../base/dates.js';
import type { RowOf } from '../../../base/sql-files.js';
import { readSchema } from '../../../base/table-definitions.js';
import { cityOf } from '../../../formats/avinor/cities.js';
import { legIdIn } from '../../../formats/live/observation.js';
import type { Invocation } from '../../../pipeline/invocation.js';
import { withWorkDatabase } from '../../../pipeline/stores.js';
import { schemas as chainsSchemas } from '../../../stages/chains/stage.js';
import { storeFlightDataset } from '../../../stages/flight-dataset.js';
import { schemas as legsSchemas } from '../../../stages/legs/stage.js';
import { schemas as patternsSchemas } from '../../../stages/patterns/stage.js';
import { type FlightTables, fill } from '../../plan/flight-tables.js';
import { type FlightRow, flightIdOf } from '../flight-rows.js';

type ChainRow = RowOf<'realtime/state/unplanned/chains.sql'>;

/** One take-off and landing. It has rows for only one end if the nightly job would not publish it, as to Torp. */
export interface Leg extends Omit<ChainRow['legs'][number], 'rowIds'> {
  rows: FlightRow[];
}

export interface Chain extends Omit<ChainRow, 'legs'> {
  legs: Leg[];
}

const PARSING = ['stages/legs/status_events.sql'];
const PAIRING = ['stages/legs/listings.status.sql', 'stages/legs/dropped_rows.sql', 'stages/legs/legs.sql'];
const CHAINING = [
  'stages/chains/leg_links.sql',
  'stages/chains/chain_legs.sql',
  'stages/chains/chains.sql',
  'stages/patterns/flight_routes.sql',
  'stages/patterns/lines.sql',
  'stages/patterns/pattern_stops.sql',
  'stages/patterns/destinations.sql',
  'stages/journeys/chain_journeys.sql',
];

/** The log does not have a row's airline apart from its flight. A call sign without a number is an airline of its own. */
const airlineOf = (flight = ''): string => /^([A-Z]{3}|..)\d/.exec(flight)?.[1] ?? flight;

/** A row of the log as a dump of the status feed has it. One that is no longer listed counts as cancelled. */
function statusRow(row: FlightRow, index: number): object {
  const isDeparture = row.kind === 'departure';
  const vias = [...(row.route ?? [])];
  const farEnd = isDeparture ? vias.pop() : vias.shift();
  return {
    row_id: index,
    file: row.stop_ref,
    line: index,
    root_airport: row.stop_ref,
    unique_id: legIdIn(row.subject) || null,
    airline: airlineOf(row.flight),
    flight_id: flightIdOf(row),
    schedule_time: utcTime(row.aimed_at),
    arr_dep: isDeparture ? 'D' : 'A',
    airport: farEnd,
    via_airport: vias.join(),
    status_code: row.is_cancelled || row.status === 'gone' ? 'C' : null,
  };
}

async function createTables(database: Database, tables: FlightTables): Promise<void> {
  await database.run("attach ':memory:' as source; attach ':memory:' as target");
  for (const path of ['schemas/reference.sql', 'schemas/dump.sql']) await defineSchema(database, readSchema(path));
  const stages = [...legsSchemas(), ...chainsSchemas(), ...patternsSchemas(), readSchema('schemas/journeys.sql')];
  for (const schema of stages) await defineSchema(database, schema);
  await storeFlightDataset(database);
  for (const [table, rows] of Object.entries(tables)) await database.insert(table, rows);
}

/** The codes among `named` that are not among `listed`, each once. */
const unlisted = (named: string[], listed: string[]): string[] =>
  [...new Set(named)].filter((code) => !listed.includes(code));

/** The nightly job leaves other airlines out. Here their legs are chained like any other. */
function otherAirlines(rows: readonly FlightRow[], tables: FlightTables): object[] {
  const listed = tables['source.airlines'].map(({ code }) => code);
  const named = rows.map(({ flight }) => airlineOf(flight));
  return unlisted(named, listed).map((code) => ({ code, name: code }));
}

/** An airport that the table lacks has the lowest rank. Its position is not known, and no line or sign depends on it. */
async function otherAirports(database: Database, tables: FlightTables): Promise<object[]> {
  const listed = tables['source.airports'].map(({ iata }) => iata);
  const named = await database.texts('select unnest([origin, destination]) from target.legs');
  return unlisted(named, listed).map((iata) => {
    const name = cityOf(iata);
    return { iata, name, short_name: name, kind: 'airport', hub_rank: 0, latitude: 0, longitude: 0 };
  });
}

/** The chains that some rows make. The rows may be of many flight numbers, and must include all that each has left. */
export async function chainsOf(
  rows: readonly FlightRow[],
  tables: FlightTables,
  invocation: Invocation,
): Promise<Chain[]> {
  if (rows.length === 0) return [];
  const { sqlFolder } = invocation.given.settings;
  const chains = await withWorkDatabase(invocation, async (database) => {
    await createTables(database, tables);
    await database.insert('source.status_rows', rows.map(statusRow));
    // Only a listed airline's flight numbers are checked, so the others are added after the parsing.
    await fill(database, PARSING, sqlFolder);
    await database.insert('source.airlines', otherAirlines(rows, tables));
    await fill(database, PAIRING, sqlFolder);
    await database.runFile('realtime/state/unplanned/other_legs.sql');
    await database.insert('source.airports', await otherAirports(database, tables));
    await fill(database, CHAINING, sqlFolder);
    return database.rowsOf('realtime/state/unplanned/chains.sql');
  });
  return chains.map((chain) => ({
    ...chain,
    legs: chain.legs.map(({ rowIds, ...leg }) => ({ ...leg, rows: rowIds.flatMap((id) => rows[id] ?? []) })),
  }));
}
