// Loads tables and views into a schema in PostgreSQL, so that its readers see all of the change at once.
import type { Database } from '../../base/database.js';
import { figure } from '../../base/wording.js';
import { columnList, Relations, rowsAsText, type Table, type View } from './relations.js';
import { LAST_EXPORT, Schema } from './schema.js';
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

/** Sends the rows of a DuckDB query, which belong to `table`, to the server's table `to`. */
type Send = (table: Table, rows: string, to: string) => Promise<void>;

/** What a growing table lacks. */
interface News {
  table: Table;
  chunks: string[];
  isObsolete: string;
}

/** Makes the waiting table ready for what is new of a growing table. */
async function findNews(server: Server, relations: Relations, { table, news }: Growing): Promise<News> {
  const waiting = waitingTableOf(table);
  await relations.define(waiting);
  const real = relations.has(table) ? table.name : `(select * from ${waiting.name} where false) as nothing`;
  const { chunks, isObsolete = 'false' } = await news(server, real, waiting.name);
  await server.run(`delete from ${waiting.name} where ${isObsolete}`);
  return { table, chunks, isObsolete };
}

async function moveNews(server: Server, { table, isObsolete }: News): Promise<void> {
  const waiting = waitingTableOf(table);
  await server.run(`
    delete from ${table.name} where ${isObsolete};
    insert into ${table.name} (${columnList(table)}) select ${columnList(table)} from ${waiting.name};
    truncate ${waiting.name}`);
}

/** Gives the number of rows that were sent to each table. */
export function load(
  database: Database,
  { address, schema: schemaName }: Destination,
  { replaced, growing, views, onOwnDropped }: Load,
  progress: (text: string) => void,
  signal?: AbortSignal,
): Promise<Record<string, number>> {
  return Server.use(address, signal, async (server) => {
    const schema = await Schema.open(server, schemaName);
    const tables = [...replaced, ...growing].map(({ table }) => table);
    const waitingTables = growing.map(({ table }) => waitingTableOf(table));
    const names = [...tables, ...views, ...waitingTables, LAST_EXPORT].map(({ name }) => name);

    const sent = Object.fromEntries(tables.map(({ name }) => [name, 0]));
    const send: Send = async (table, rows, to) => {
      const sentBefore = sent[table.name] ?? 0;
      progress(sentBefore > 0 ? `${table.name}, ${figure(sentBefore)} rows` : table.name);
      sent[table.name] = sentBefore + (await server.copy(database, rowsAsText(table, rows), to));
    };

    const allNews: News[] = [];
    if (growing.length > 0)
      await schema.transaction(async () => {
        const relations = await Relations.of(server, schemaName, names);
        await schema.claim(relations);
        for (const each of growing) allNews.push(await findNews(server, relations, each));
      });
    // Each chunk has a transaction of its own, so an export that is cut off need not send the same rows again.
    for (const { table, chunks } of allNews)
      for (const chunk of chunks) await schema.transaction(() => send(table, chunk, waitingTableOf(table).name));

    const dropped = await schema.transaction(async () => {
      await server.run('set constraints all deferred');
      const relations = await Relations.of(server, schemaName, names);
      for (const relation of [...tables, ...views]) await relations.define(relation);
      const removedOwn = onOwnDropped ? await relations.dropRemovedOwn(schemaName) : [];
      for (const { table, rows } of replaced) {
        // Unlike `truncate`, this lets readers go on with the old rows.
        await server.run(`delete from ${quoted(table.name)}`);
        await send(table, rows, quoted(table.name));
      }
      for (const news of allNews) await moveNews(server, news);
      progress('checking the references');
      await server.run(`analyze ${tables.map(({ name }) => quoted(name))}`);
      return removedOwn;
    });
    if (dropped.length > 0) onOwnDropped?.(dropped);
    return sent;
  });
}
