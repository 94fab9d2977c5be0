// Opens and creates a workspace's two DuckDB files, the source store and the target store.
// The source store has the input as it was read, and the target store has the timetable made from it.
import { chmodSync, constants, copyFileSync, existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { type Database, sqlString, withDatabase } from '../base/database.js';
import { asFailure, badInput, EXIT, Failure, messageOf, newerFormat } from '../base/failure.js';
import { resourcesOf } from '../settings/resources.js';
import type { Invocation } from './invocation.js';
import { isBehind, migrate, STORE_FORMAT, schemasDigest } from './migrations.js';
import { FILES, type StoreName, type Workspace } from './workspace.js';

// The options for a store that is written. That is always a draft or a copy, which is thrown away if the work is cut
// off, so it needs no write-ahead log.
// Row groups are DuckDB's unit of parallel work, and a whole dump would fit in one of the usual size. It writes a full
// one at once, so most of the source store is saved while the parser is still at work.
const draftMode = (store: string): string =>
  `recovery_mode no_wal_writes, row_group_size ${store === 'source' ? 8192 : 28_672}`;

export class DamagedStore extends Failure {}

export const damagedStore = (path: string, error: unknown): Failure =>
  new DamagedStore(
    EXIT.badInput,
    `${path} is damaged, or is not a rutefly store (${messageOf(error).split('\n')[0]}).\nRebuild it with: rutefly run DUMP`,
  );

/** Attaches the store, and reads the number of its format. */
async function formatOf(database: Database, store: string, path: string, mode: string): Promise<number> {
  await database.run(
    `attach ${sqlString(path)} as ${store} (type duckdb, ${mode === 'read_write' ? draftMode(store) : mode})`,
  );
  const [version] = await database.texts(`select version::varchar from ${store}.store_format`);
  if (version === undefined) throw new Error('it names no format');
  return Number(version);
}

type Mode = 'read_only' | 'read_write';

/** Attaches an existing store under a name, and gives its format. A newer one than this release knows is refused. */
export async function attachAsItIs(database: Database, store: string, path: string, mode: Mode): Promise<number> {
  if (!existsSync(path)) throw badInput(`${path} does not exist.\nMake it with: rutefly run DUMP`);
  const format = await formatOf(database, store, path, mode).catch((error: unknown) => {
    throw /\block\b|Permission denied|aborted/i.test(messageOf(error)) ? asFailure(error) : damagedStore(path, error);
  });
  if (format > STORE_FORMAT) throw newerFormat(path, format, STORE_FORMAT);
  return format;
}

/** Attaches a store in today's format. An older one that may not be written is migrated in a copy. */
export async function attachStore(
  database: Database,
  store: string,
  path: string,
  mode: Mode = 'read_only',
): Promise<void> {
  const format = await attachAsItIs(database, store, path, mode);
  // The user's own tables have no schema of ours, and are made anew after an upgrade.
  if (store === 'own' || !(await isBehind(database, store, format, mode === 'read_write'))) return;
  if (mode === 'read_write') return migrate(database, store, format);
  // `diff` attaches two workspaces' stores under one name, one after the other, so each copy needs its own folder.
  const copy = join(mkdtempSync(join(database.scratch, 'migrated-')), `${store}.duckdb`);
  await database.run(`detach ${store}`);
  copyFileSync(path, copy, constants.COPYFILE_FICLONE);
  chmodSync(copy, 0o600);
  await attachStore(database, store, copy, 'read_write');
  await database.run(`checkpoint ${store}; detach ${store}`);
  await attachAsItIs(database, store, copy, mode);
}

/**
 * Each table takes whole blocks, and most are small. But a large store fills DuckDB's memory, and only blocks of the
 * usual size can be reused for a sort or a join. The memory of smaller ones stays with the process.
 */
const BLOCK_BYTES = { small: 32_768, large: 262_144 };

/** Makes and attaches a store that holds nothing but its format version. */
export async function createStore(
  database: Database,
  store: StoreName,
  path: string,
  size: keyof typeof BLOCK_BYTES = 'small',
): Promise<void> {
  if (path.includes('?'))
    throw badInput('DuckDB cannot write to a path that has a question mark. Choose another workspace.');
  await database.run(
    `attach ${sqlString(path)} as ${store} (type duckdb, block_size ${BLOCK_BYTES[size]}, ${draftMode(store)})`,
  );
  await database.run(`
    create table ${store}.store_format as select ${STORE_FORMAT} as version, '${schemasDigest()}' as schemas_digest;
    comment on table ${store}.store_format is 'One row: the format of this store.';
    comment on column ${store}.store_format.version is 'Raised when a change to the tables needs a migration';
    comment on column ${store}.store_format.schemas_digest is 'Names the schemas whose columns the store has'`);
}

type Reading = Pick<Invocation, 'workspace' | 'given' | 'signal'>;

/** Does `work` with a database that keeps to the settings' memory limit, and spills in the workspace. */
export const withWorkDatabase = <Result>(
  { workspace, given, signal }: Reading,
  work: (database: Database) => Promise<Result>,
): Promise<Result> => withDatabase(resourcesOf(given.settings, workspace.folder, signal), work);

/** Like `withWorkDatabase`, with the workspace's stores attached read-only. */
export const withStores = <Result>(
  invocation: Reading,
  work: (database: Database) => Promise<Result>,
): Promise<Result> =>
  withWorkDatabase(invocation, async (database) => {
    for (const store of ['source', 'target'] as const)
      await attachStore(database, store, invocation.workspace.path(FILES[store]));
    return work(database);
  });

/** Attaches those of a workspace's stores that exist, read-only, and gives their names. */
export async function attachAnyStores(
  database: Database,
  workspace: Workspace,
  wanted: readonly StoreName[] = ['target', 'source'],
): Promise<StoreName[]> {
  const stores = wanted.filter((store) => existsSync(workspace.path(FILES[store])));
  const attached = await database.texts('select database_name from duckdb_databases');
  for (const store of stores)
    if (!attached.includes(store)) await attachStore(database, store, workspace.path(FILES[store]));
  return stores;
}
