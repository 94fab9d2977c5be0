import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { figure } from '../../base/wording.js';
import { columnList, Relations, speltRows, type Table, type View } from './relations.js';
import { quoted, Server } from './server.js';

/** A table that is sent whole each time, with a DuckDB query of its rows. */
export interface Replaced {
  table: Table;
  rows: string;
}

/** A table to which only what is new is sent. That waits in a second table until the load is whole. */
export interface Growing {
  table: Table;
  /** `real` and `waiting` are what to select from for the rows that the server has. */
  news(server: Server, real: string, waiting: string): Promise<{ chunks: string[]; isObsolete?: string }>;
}

export interface Load {
  /** Each after those that it refers to. */
  replaced: Replaced[];
  growing: Growing[];
  views: View[];
}

export interface Destination {
  address: string;
  schema: string;
}

const waitingFor = ({ name, columns }: Table): Table => ({
  name: `rutefly_waiting_${name}`,
  about: `The rows of ${name} that an export has sent, until it has sent them all.`,
  columns,
});

const POSTGIS = "select extnamespace::regnamespace::text as schema from pg_extension where extname = 'postgis'";

async function enter(server: Server, schema: string): Promise<void> {
  const [{ is_free }] = (await server.rows(
    "select pg_try_advisory_lock(hashtext('rutefly'), hashtext($1)) as is_free",
    schema,
  )) as [{ is_free: boolean }];
  if (!is_free) throw badInput(`Another export is loading the schema ${schema}.\nWait for it to end.`);
  if ((await server.rows(POSTGIS)).length === 0)
    await server.run('create extension postgis').catch((error: Error) => {
      throw badInput(
        `The database has no PostGIS, and it cannot be added (${error.message}).\nHave its administrator run: create extension postgis`,
      );
    });
  if ((await server.rows('select from pg_namespace where nspname = $1', schema)).length === 0)
    await server.run(`create schema ${quoted(schema)}`);
  const [postgis] = await server.rows<{ schema: string }>(POSTGIS);
  // Without this right, PostgreSQL would pass over the schema and make the tables in the next.
  if ((await server.rows("select where has_schema_privilege($1, 'usage')", schema)).length === 0)
    throw badInput(`This user may not use the schema ${schema}.`);
  await server.run(`set search_path = ${quoted(schema)}, ${postgis?.schema}`);
}

/** Loads a schema so that its readers see all of it at once, and gives the number of rows that were sent to each table. */
export function load(
  database: Database,
  { address, schema }: Destination,
  { replaced, growing, views }: Load,
  progress: (text: string) => void,
  signal?: AbortSignal,
): Promise<Record<string, number>> {
  return Server.use(address, signal, async (server) => {
    await enter(server, schema);
    const tables = [...replaced, ...growing].map(({ table }) => table);
    const relations = await Relations.of(
      server,
      schema,
      [...tables, ...views, ...growing.map(({ table }) => waitingFor(table))].map(({ name }) => name),
    );
    const sent = Object.fromEntries(tables.map(({ name }) => [name, 0]));
    async function send(table: Table, rows: string, to: string): Promise<void> {
      progress(`${table.name}${sent[table.name] ? `, ${figure(sent[table.name] ?? 0)} rows` : ''}`);
      sent[table.name] = (sent[table.name] ?? 0) + (await server.copy(database, speltRows(table, rows), to));
    }

    const moves: string[] = [];
    for (const { table, news } of growing) {
      const waiting = waitingFor(table);
      await relations.define(waiting);
      const { chunks, isObsolete = 'false' } = await news(
        server,
        relations.has(table) ? table.name : `(select * from ${waiting.name} where false) as nothing`,
        waiting.name,
      );
      await server.run(`delete from ${waiting.name} where ${isObsolete}`);
      for (const chunk of chunks) await send(table, chunk, waiting.name);
      moves.push(`
        delete from ${table.name} where ${isObsolete};
        insert into ${table.name} (${columnList(table)}) select ${columnList(table)} from ${waiting.name};
        truncate ${waiting.name}`);
    }

    await server.run('begin; set constraints all deferred');
    for (const relation of [...tables, ...views]) await relations.define(relation);
    for (const { table, rows } of replaced) {
      // Unlike `truncate`, this lets readers go on with the old rows.
      await server.run(`delete from ${table.name}`);
      await send(table, rows, table.name);
    }
    for (const move of moves) await server.run(move);
    progress('checking the references');
    await server.run(`analyze ${tables.map(({ name }) => name)}; commit`);
    return sent;
  });
}
