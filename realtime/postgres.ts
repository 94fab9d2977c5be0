import { type Database, sqlString } from '../base/database.js';
import { badInput } from '../base/failure.js';
import { groupBy } from '../base/grouping.js';
import type { Growing, Load } from '../formats/postgres/load.js';
import type { Table } from '../formats/postgres/relations.js';
import { columnsOf, PLACE } from '../formats/postgres/timetable.js';
import { LOG_TABLE } from './log-rows.js';

const ROWS_PER_CHUNK = 100_000;

const LOG = 'memory.observations.log';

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

/** A line needs two points. */
const trackedFlights = (ids: string, first: string, last: string): string => `
  select *, if(len(points) = 1, points || points, points) as geom
  from memory.observations.flights
  left join (
    select flight_id as id, list([longitude, latitude] order by number) as points
    from memory.observations.tracks where flight_id in (${ids}) and number between ${first} and ${last} group by all
  ) using (id)
  where id in (${ids})`;

/** A flight that has gone on since the server got it is sent again. */
function flightsLoad(database: Database): Growing {
  const news: Growing['news'] = async (server, real, waiting) => {
    const [sent] = await server.rows<{ last: number }>(
      `select coalesce(max(last_number), 0)::float8 as last from ${real}`,
    );
    const waits = new Set(
      (await server.rows<{ key: string }>(`select id || ' ' || last_number as key from ${waiting}`)).map(
        ({ key }) => key,
      ),
    );
    const changed = await database.rows<{ id: string; key: string; first: number; last: number }>(
      `select id, id || ' ' || last_number as key, first_number as first, last_number as last from memory.observations.flights where last_number > $last order by first`,
      { last: sent?.last ?? 0 },
    );
    const missing = changed.filter(({ key }) => !waits.has(key));
    const listOf = (some: typeof changed, field: 'id' | 'key'): string =>
      some.map((flight) => sqlString(flight[field])).join();
    const chunks = [...groupBy(missing.entries(), ([index]) => Math.floor(index / FLIGHTS_PER_CHUNK)).values()].map(
      (entries) => {
        const some = entries.map(([, flight]) => flight);
        return trackedFlights(
          listOf(some, 'id'),
          String(some[0]?.first),
          String(Math.max(...some.map(({ last }) => last))),
        );
      },
    );
    const isObsolete = `id in (${listOf(changed, 'id')}) and id || ' ' || last_number not in (${listOf(changed, 'key')})`;
    return { chunks, isObsolete: changed.length > 0 ? isObsolete : undefined };
  };
  return { table: FLIGHTS, news };
}

/** The log that is attached. Its rows are numbered and never change, so the server gets those after its last. */
export async function logLoad(database: Database): Promise<Load> {
  const { about, columns } = LOG_TABLE;
  const news: Growing['news'] = async (server, real, waiting) => {
    const lastOf = (table: string): string =>
      `(select number::float8, subject, digest from ${table} order by number desc limit 1)`;
    const [last] = await server.rows<{ number: number; subject: string; digest: string }>(
      `${lastOf(real)} union all ${lastOf(waiting)} order by number desc limit 1`,
    );
    const { first, end, isOther } = await database.row<{
      first: number | null;
      end: number | null;
      isOther: boolean | null;
    }>(
      `select min(number) filter (number > $number) as first, max(number) as "end", bool_or(number = $number and digest is distinct from $digest::varchar) as isOther
      from ${LOG} where number >= $number`,
      { number: last?.number ?? 0, digest: last?.digest ?? null },
    );
    if (last && (isOther || end === null))
      throw badInput(
        'The schema has the observations of another log, which would be mixed with these.\nName another schema with --schema.',
      );
    const chunks: string[] = [];
    for (let from = first ?? Number.POSITIVE_INFINITY; from <= (end ?? 0); from += ROWS_PER_CHUNK)
      chunks.push(
        `select *, [longitude, latitude] as geom from ${LOG} where number between ${from} and ${from + ROWS_PER_CHUNK - 1}`,
      );
    return { chunks };
  };
  const table = {
    name: 'observations',
    about,
    columns: [...columns, PLACE],
    key: ['number'],
    indexes: ['observed_at', 'flight', 'vehicle'],
  };
  const hasFlights = (await database.count('memory.observations.flights')) > 0;
  return { replaced: [], growing: [{ table, news }, ...(hasFlights ? [flightsLoad(database)] : [])], views: [] };
}
