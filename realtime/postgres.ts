// What an export to PostgreSQL sends of real time: the log's new rows, and the flights on VATSIM that have changed.
import { type Database, sqlString } from '../base/database.js';
import { badInput } from '../base/failure.js';
import type { RowOf } from '../base/sql-files.js';
import type { Growing, Load } from '../formats/postgres/load.js';
import type { Table } from '../formats/postgres/relations.js';
import { columnsOf, PLACE } from '../formats/postgres/timetable.js';
import { FILED_TABLES, storedColumnsOf } from './tables.js';

const ROWS_PER_CHUNK = 100_000;

const OBSERVATIONS: Table = {
  name: 'observations',
  about: FILED_TABLES.log.about,
  columns: [...storedColumnsOf('log'), PLACE],
  key: ['number'],
  indexes: ['observed_at', 'flight', 'vehicle'],
};

const FLIGHTS: Table = {
  name: 'flights',
  about: 'One row per flight on VATSIM.',
  key: ['id'],
  indexes: ['callsign', 'first_at'],
  columns: columnsOf(`
    id varchar Its callsign, and when it was first seen
    callsign varchar Its callsign
    departure varchar The airport that its flight plan starts at
    arrival varchar And ends at
    aircraft varchar Its type
    flight_plan json Without remarks
    first_at timestamptz When it was first seen
    last_at timestamptz When it last moved
    last_number bigint Its last row in observations
    geom line Its track`),
};

/** DuckDB cannot spill the lists that it is building, so only so many tracks are made at a time. */
const FLIGHTS_PER_CHUNK = 250;

type UnsentFlight = RowOf<'realtime/unsent_flights.sql'>;

const listOf = (flights: UnsentFlight[], field: 'id' | 'version'): string =>
  flights.map((flight) => sqlString(flight[field])).join();

/** A query of some flights with their tracks. */
function withTracks(flights: UnsentFlight[]): string {
  const first = Math.min(...flights.map(({ first_number }) => first_number));
  const last = Math.max(...flights.map(({ last_number }) => last_number));
  return `from tracked_flights([${listOf(flights, 'id')}], ${first}, ${last})`;
}

/**
 * A flight that has gone on since the server got it is sent again, and its old row is then obsolete. `news` finds what
 * the server lacks. `real` is the server's table, and `waiting` is where new rows wait until all have come.
 */
function flightsLoad(database: Database): Growing {
  const news: Growing['news'] = async (server, real, waiting) => {
    const [sent] = await server.rows<{ last: number }>(
      `select coalesce(max(last_number), 0)::float8 as last from ${real}`,
    );
    const changed = await database.rowsOf('realtime/unsent_flights.sql', { last_sent: sent?.last ?? 0 });
    if (changed.length === 0) return { chunks: [] };
    // An export that was cut off has left some of them in the waiting table.
    const version = "id || ' ' || last_number";
    const waitingRows = await server.rows<{ version: string }>(`select ${version} as version from ${waiting}`);
    const waitingVersions = new Set(waitingRows.map((row) => row.version));
    const missing = changed.filter((flight) => !waitingVersions.has(flight.version));
    await database.runFile('realtime/tracked_flights.sql');
    const chunks: string[] = [];
    for (let start = 0; start < missing.length; start += FLIGHTS_PER_CHUNK)
      chunks.push(withTracks(missing.slice(start, start + FLIGHTS_PER_CHUNK)));
    const isObsolete = `id in (${listOf(changed, 'id')}) and ${version} not in (${listOf(changed, 'version')})`;
    return { chunks, isObsolete };
  };
  return { table: FLIGHTS, news };
}

/** The log's rows are numbered and never change, so the server gets those after its last. */
function observationsLoad(database: Database): Growing {
  const news: Growing['news'] = async (server, real, waiting) => {
    const lastOf = (table: string): string =>
      `(select number::float8, digest from ${table} order by number desc limit 1)`;
    const [sent] = await server.rows<{ number: number; digest: string }>(
      `${lastOf(real)} union all ${lastOf(waiting)} order by number desc limit 1`,
    );
    const { first_unsent, last_number, is_other_log } = await database.rowOf('realtime/unsent_rows.sql', {
      number: sent?.number ?? 0,
      digest: sent?.digest ?? null,
    });
    if (sent && (is_other_log || last_number === null))
      throw badInput(
        'The schema has the observations of another log, which would be mixed with these.\n' +
          'Name another schema with --schema.',
      );
    if (first_unsent === null || last_number === null) return { chunks: [] };
    const rows = 'select *, [longitude, latitude] as geom from memory.observations.log';
    const chunks: string[] = [];
    for (let first = first_unsent; first <= last_number; first += ROWS_PER_CHUNK)
      chunks.push(`${rows} where number between ${first} and ${first + ROWS_PER_CHUNK - 1}`);
    return { chunks };
  };
  return { table: OBSERVATIONS, news };
}

/** What to load of the log that `attachObservations` has attached. */
export async function logLoad(database: Database): Promise<Load> {
  const growing = [observationsLoad(database)];
  if ((await database.count('memory.observations.flights')) > 0) growing.push(flightsLoad(database));
  return { replaced: [], growing, views: [] };
}
