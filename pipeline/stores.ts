import { existsSync } from 'node:fs';
import { Database, sqlString } from '../base/database.js';
import { asFailure, badInput, type Failure, messageOf, newerFormat } from '../base/failure.js';
import { FILES, type StoreName, type Workspace } from './workspace.js';

export const STORE_FORMAT = 1;

// A draft that is cut off is thrown away, so it needs no write-ahead log.
// Row groups are DuckDB's unit of parallel work, and a whole dump would fit in one of the usual size.
const DRAFT_MODE = 'recovery_mode no_wal_writes, row_group_size 28672';

export const damagedStore = (path: string, error: unknown): Failure =>
  badInput(
    `${path} is damaged, or is not a rutefly store (${messageOf(error).split('\n')[0]}).\nRebuild it with: rutefly run DUMP`,
  );

async function formatOf(database: Database, store: string, path: string, mode: string): Promise<number> {
  await database.run(
    `attach ${sqlString(path)} as ${store} (type duckdb, ${mode === 'read_write' ? DRAFT_MODE : mode})`,
  );
  return (await database.row<{ version: number }>(`select version from ${store}.store_format`)).version;
}

/** Attaches an existing store under a name. */
export async function attachStore(
  database: Database,
  store: string,
  path: string,
  mode: 'read_only' | 'read_write' = 'read_only',
): Promise<void> {
  if (!existsSync(path)) throw badInput(`${path} does not exist.\nMake it with: rutefly run DUMP`);
  const format = await formatOf(database, store, path, mode).catch((error: unknown) => {
    throw /lock|Permission denied/i.test(messageOf(error)) ? asFailure(error) : damagedStore(path, error);
  });
  if (format > STORE_FORMAT) throw newerFormat(path, format, STORE_FORMAT);
}

/** Makes and attaches a store that holds nothing but its format version. */
export async function createStore(database: Database, store: StoreName, path: string): Promise<void> {
  if (path.includes('?'))
    throw badInput('DuckDB cannot write to a path that has a question mark. Choose another workspace.');
  // Each table takes whole blocks, and most are small.
  await database.run(`
    attach ${sqlString(path)} as ${store} (type duckdb, block_size 32768, ${DRAFT_MODE});
    create table ${store}.store_format as select ${STORE_FORMAT} as version;
    comment on table ${store}.store_format is 'One row: the format of this store.';
    comment on column ${store}.store_format.version is 'Raised when a release changes the tables in a way that needs a migration';
  `);
}

/** Does `work` with a workspace's stores attached read-only. */
export async function withStores<Result>(
  workspace: Workspace,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const database = await Database.open();
  try {
    for (const store of ['source', 'target'] as const) await attachStore(database, store, workspace.path(FILES[store]));
    return await work(database);
  } finally {
    database.close();
  }
}
