import type { Database } from '../base/database.js';
import { badInput } from '../base/failure.js';
import { readSchema, type TableDefinition } from '../base/table-definitions.js';
import type { Growing, Load } from '../formats/postgres/load.js';
import { PLACE } from '../formats/postgres/timetable.js';

const ROWS_PER_CHUNK = 100_000;

const LOG = 'memory.observations.log';

/** The log that is attached. Its rows are numbered and never change, so the server gets those after its last. */
export function logLoad(database: Database): Load {
  const { about, columns } = readSchema('schemas/observations.sql').tables[0] as TableDefinition;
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
  return { replaced: [], growing: [{ table, news }], views: [] };
}
