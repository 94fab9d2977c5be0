// Loads tables and views into a schema in PostgreSQL, so that its readers see all of the change at once.
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { figure } from '../../base/wording.js';
import { columnList, Relations, rowsAsText, type Table, type View } from './relations.js';
import { quoted, Server } from './server.js';

/** A table that is sent whole each time, with a DuckDB query of its rows. */
export interface Replaced {
  table: Table;
  rows: string;
}

/** A table to which only what is new is sent. The new rows wait in a second table until all have come. */
export interface Growing {
  table: Table;
  /**
   * Finds out what the server lacks. It can select the server's rows from `real` and from `waiting`.
   * It gives DuckDB queries of the rows to send, and a condition for those that the server must delete.
   */
  news(server: Server, real: string, waiting: string): Promise<{ chunks: string[]; isObsolete?: string }>;
}

export interface Load {
  /** Each comes after those that it refers to. */
  replaced: Replaced[];
  growing: Growing[];
  views: View[];
  /** If this is given, the user's own tables that are not in `replaced` are dropped, and it gets their names. */
  onOwnDropped?(names: string[]): void;
}

export interface Destination {
  address: string;
  schema: string;
}

const waitingTableOf = ({ name, columns }: Table): Table => ({
  name: `rutefly_waiting_${name}`,
  about: `The rows of ${name} that an export has sent, until it has sent them all.`,
  columns,
});

const POSTGIS_SCHEMA = "select extnamespace::regnamespace::text as schema from pg_extension where extname = 'postgis'";

/** Locks the schema against other exports, makes it and PostGIS if they are missing, and makes bare names mean it. */
async function enter(server: Server, schema: string): Promise<void> {
  if (!(await server.hasRow("select where pg_try_advisory_lock(hashtext('rutefly'), hashtext($1))", schema)))
    throw badInput(`Another export is loading the schema ${schema}.\nWait for it to end.`);
  if (!(await server.hasRow(POSTGIS_SCHEMA)))
    await server.run('create extension postgis').catch((error: Error) => {
      throw badInput(
        `The database has no PostGIS, and it cannot be added (${error.message}).\n` +
          'Have its administrator run: create extension postgis',
      );
    });
  if (!(await server.hasRow('select from pg_namespace where nspname = $1', schema)))
    await server.run(`create schema ${quoted(schema)}`);
  // Without this right, PostgreSQL would pass over the schema and make the tables in the next.
  if (!(await server.hasRow("select where has_schema_privilege($1, 'usage')", schema)))
    throw badInput(`This user may not use the schema ${schema}.`);
  const [postgis] = await server.rows<{ schema: string }>(POSTGIS_SCHEMA);
  await server.run(`set search_path = ${quoted(schema)}, ${postgis?.schema}`);
}

/** Sends the rows of a DuckDB query, which belong to `table`, to the server's table `to`. */
type Send = (table: Table, rows: string, to: string) => Promise<void>;

/**
 * Sends what is new of a growing table to its waiting table, and gives the SQL that moves it on from there.
 * This is done outside the transaction, so an export that is cut off need not send the same rows again.
 */
async function sendNews(server: Server, relations: Relations, { table, news }: Growing, send: Send): Promise<string> {
  const waiting = waitingTableOf(table);
  await relations.define(waiting);
  const real = relations.has(table) ? table.name : `(select * from ${waiting.name} where false) as nothing`;
  const { chunks, isObsolete = 'false' } = await news(server, real, waiting.name);
  await server.run(`delete from ${waiting.name} where ${isObsolete}`);
  for (const chunk of chunks) await send(table, chunk, waiting.name);
  return `
    delete from ${table.name} where ${isObsolete};
    insert into ${table.name} (${columnList(table)}) select ${columnList(table)} from ${waiting.name};
    truncate ${waiting.name}`;
}

/** Gives the number of rows that were sent to each table. */
export function load(
  database: Database,
  { address, schema }: Destination,
  { replaced, growing, views, onOwnDropped }: Load,
  progress: (text: string) => void,
  signal?: AbortSignal,
): Promise<Record<string, number>> {
  return Server.use(address, signal, async (server) => {
    await enter(server, schema);
    const tables = [...replaced, ...growing].map(({ table }) => table);
    const waitingTables = growing.map(({ table }) => waitingTableOf(table));
    const names = [...tables, ...views, ...waitingTables].map(({ name }) => name);
    const relations = await Relations.of(server, schema, names);

    const sent = Object.fromEntries(tables.map(({ name }) => [name, 0]));
    const send: Send = async (table, rows, to) => {
      const sentBefore = sent[table.name] ?? 0;
      progress(sentBefore > 0 ? `${table.name}, ${figure(sentBefore)} rows` : table.name);
      sent[table.name] = sentBefore + (await server.copy(database, rowsAsText(table, rows), to));
    };

    const moves: string[] = [];
    for (const each of growing) moves.push(await sendNews(server, relations, each, send));

    await server.run('begin; set constraints all deferred');
    for (const relation of [...tables, ...views]) await relations.define(relation);
    const dropped = onOwnDropped ? await relations.dropRemovedOwn(schema) : [];
    for (const { table, rows } of replaced) {
      // Unlike `truncate`, this lets readers go on with the old rows.
      await server.run(`delete from ${quoted(table.name)}`);
      await send(table, rows, quoted(table.name));
    }
    for (const move of moves) await server.run(move);
    progress('checking the references');
    await server.run(`analyze ${tables.map(({ name }) => quoted(name))}; commit`);
    if (dropped.length > 0) onOwnDropped?.(dropped);
    return sent;
  });
}
