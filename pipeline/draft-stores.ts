// A run works on DuckDB files, called stores: `source` has the input as it was read, `target` has the timetable made
// from it, and `own` has the user's own tables. A run writes only to the stores in its draft, the folder that has its
// files until it succeeds.
import { statSync } from 'node:fs';
import { commentsFor } from '../base/create-tables.js';
import { Database, withDatabase } from '../base/database.js';
import { NewerFormat } from '../base/failure.js';
import type { Resources } from '../base/resources.js';
import type { Draft } from './draft.js';
import { attachAsItIs, attachStore, createStore } from './stores.js';
import { FILES, type StoreName } from './workspace.js';

// DuckDB would try each method of compression, which takes most of a checkpoint's time. This one suits a timetable,
// whose columns have few distinct values.
const QUICK_TO_WRITE = { force_compression: 'dictionary' };

/** A store over this size is saved and reopened read-only before the later stages run, which frees its memory. */
const LARGE_BYTES = 50e6;

/** A store over this size is saved on one thread, since each takes memory beyond DuckDB's limit. */
const HUGE_BYTES = 200e6;

/**
 * On stores below this size, DuckDB's threads spend more time waiting for each other than they save. It then uses only
 * one for each statement, until a stage meets large tables.
 */
const SMALL_BYTES = 4e6;

/** The stores of a run in progress, attached as its stages need them. */
export class DraftStores {
  private readonly attached = new Map<StoreName, 'read' | 'write'>();
  private saving?: Promise<void>;

  private constructor(
    readonly database: Database,
    private readonly draft: Draft,
    private readonly isInMemory: boolean,
  ) {}

  static async open(draft: Draft, resources: Resources, isInMemory = false): Promise<DraftStores> {
    const database = await Database.open(resources, QUICK_TO_WRITE);
    if (isInMemory)
      await database.run("attach ':memory:' as source; attach ':memory:' as target; attach ':memory:' as own");
    return new DraftStores(database, draft, isInMemory);
  }

  /**
   * Attaches the store `writes` for writing. The source store is always attached, and the target unless source is
   * written.
   */
  async use(writes?: StoreName): Promise<Database> {
    if (this.isInMemory) return this.database;
    const isFirstReading = writes !== 'source' && this.attached.get('source') !== 'read';
    await this.attach('source', writes === 'source' ? 'write' : 'read');
    if (isFirstReading && this.bytesOf('source') + this.bytesOf('target') < SMALL_BYTES)
      await this.database.useThreads(1);
    // The user's SQL may be heavy on any input.
    if (writes === 'own') await this.database.useThreads();
    if (writes === 'target') await this.attach('target', 'write');
    if (writes === 'own' || !writes) await this.useTargetToRead();
    if (writes === 'own') await this.attach('own', 'write');
    if (this.saving && this.bytesOf('target') > LARGE_BYTES) await this.attach('target', 'read');
    return this.database;
  }

  /** Makes the stores that the run has so far readable, and leaves those that it is writing as they are. */
  async readable(): Promise<Database> {
    for (const store of ['source', 'target'] as const)
      if (!this.isInMemory && !this.attached.has(store) && this.draft.has(FILES[store]))
        await this.attach(store, 'read');
    return this.database;
  }

  /**
   * Makes the target store readable. If this run wrote it, it is saved in the background, on the core that the reading
   * stage leaves free.
   */
  private async useTargetToRead(): Promise<void> {
    const access = this.attached.get('target');
    if (access === undefined) await this.attach('target', 'read');
    // A later stage may lower DuckDB's memory limit, which could fail a save that is still running.
    await this.saving;
    // `finish` saves again, and reports any failure.
    if (access === 'write') this.saving ??= this.save('target').catch(() => {});
  }

  private async attach(store: StoreName, access: 'read' | 'write'): Promise<void> {
    if (this.attached.get(store) === access) return;
    await this.detach(store);
    const { database, draft } = this;
    const size = store === 'target' && this.bytesOf('source') > LARGE_BYTES ? 'large' : 'small';
    if (access === 'read') await attachStore(database, store, draft.read(FILES[store]));
    else if (draft.has(FILES[store])) await attachStore(database, store, draft.edit(FILES[store]), 'read_write');
    else await createStore(database, store, draft.create(FILES[store]), size);
    this.attached.set(store, access);
  }

  private bytesOf = (store: StoreName): number =>
    this.draft.has(FILES[store]) ? statSync(this.draft.read(FILES[store])).size : 0;

  private async save(store: StoreName): Promise<void> {
    const isHuge = this.bytesOf(store) > HUGE_BYTES;
    const before = isHuge ? 'set threads = 1;' : '';
    const after = isHuge ? `set threads = ${this.database.threads}` : '';
    // `force` waits for other connections' statements, where it would otherwise fail.
    await this.database.aside(async (aside) =>
      aside.run(`${await commentsFor(aside, store)} ${before} force checkpoint ${store}; ${after}`),
    );
  }

  private async detach(store: StoreName): Promise<void> {
    await this.saving;
    // Detaching alone would hide a failure to write the file.
    if (this.attached.get(store) === 'write') await this.save(store);
    if (this.attached.delete(store)) await this.database.run(`detach ${store}`);
  }

  /** Leaves each store whole in its one file. */
  async finish(): Promise<void> {
    for (const store of [...this.attached.keys()]) await this.detach(store);
  }

  async close(): Promise<void> {
    await this.saving;
    this.database.close();
  }
}

/** Refuses a store that a later release made and, if the run needs what it holds, one that is damaged. */
export async function checkStore(path: string, isNeeded: boolean): Promise<void> {
  await withDatabase({}, (database) => attachAsItIs(database, 'store', path, 'read_only')).catch((error: unknown) => {
    if (isNeeded || error instanceof NewerFormat) throw error;
  });
}
