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
  /** The stores that are written, and have been saved in the background since or are being saved. */
  private readonly saving = new Map<StoreName, Promise<void>>();
  private hasReadSource = false;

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
    // A stage that only reads may lower DuckDB's memory limit, which could fail a save that is still running.
    if (this.saving.has('target')) await this.saved();
    if (writes === 'source') await this.attach('source', 'write');
    else await this.useToRead('source');
    if (writes !== 'source' && !this.hasReadSource) {
      this.hasReadSource = true;
      if (this.bytesOf('source') + this.bytesOf('target') < SMALL_BYTES) await this.database.useThreads(1);
    }
    // The user's SQL may be heavy on any input.
    if (writes === 'own') await this.database.useThreads();
    if (writes === 'target') await this.attach('target', 'write');
    if (writes === 'own' || !writes) await this.useToRead('target');
    if (writes === 'own') await this.attach('own', 'write');
    return this.database;
  }

  /** Makes the stores that the run has so far readable, and leaves those that it is writing as they are. */
  async readable(): Promise<Database> {
    for (const store of ['source', 'target'] as const)
      if (!this.isInMemory && !this.attached.has(store) && this.draft.has(FILES[store]))
        await this.attach(store, 'read');
    return this.database;
  }

  /** Makes a store readable. If this run wrote it and it is small, it is saved beside the stages that read it. */
  private async useToRead(store: StoreName): Promise<void> {
    if (this.attached.get(store) !== 'write' || this.isLarge(store)) return this.attach(store, 'read');
    // `finish` saves again, and reports any failure.
    if (!this.saving.has(store))
      this.saving.set(
        store,
        this.save(store).catch(() => {}),
      );
  }

  private async saved(): Promise<void> {
    await Promise.all(this.saving.values());
  }

  private async attach(store: StoreName, access: 'read' | 'write'): Promise<void> {
    if (this.attached.get(store) === access) return;
    await this.detach(store);
    const { database, draft } = this;
    const size = store === 'target' && this.isLarge('source') ? 'large' : 'small';
    if (access === 'read') await attachStore(database, store, draft.read(FILES[store]));
    else if (draft.has(FILES[store])) await attachStore(database, store, draft.edit(FILES[store]), 'read_write');
    else await createStore(database, store, draft.create(FILES[store]), size);
    this.attached.set(store, access);
  }

  private bytesOf = (store: StoreName): number =>
    this.draft.has(FILES[store]) ? statSync(this.draft.read(FILES[store])).size : 0;

  private isLarge = (store: StoreName): boolean => this.bytesOf(store) > LARGE_BYTES;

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
    await this.saving.get(store);
    // Detaching alone would hide a failure to write the file.
    if (this.attached.get(store) === 'write') await this.save(store);
    if (this.attached.delete(store)) await this.database.run(`detach ${store}`);
  }

  /** Leaves each store whole in its one file. */
  async finish(): Promise<void> {
    for (const store of [...this.attached.keys()]) await this.detach(store);
  }

  async close(): Promise<void> {
    await this.saved();
    this.database.close();
  }
}

/** Refuses a store that a later release made and, if the run needs what it holds, one that is damaged. */
export async function checkStore(path: string, isNeeded: boolean): Promise<void> {
  await withDatabase({}, (database) => attachAsItIs(database, 'store', path, 'read_only')).catch((error: unknown) => {
    if (isNeeded || error instanceof NewerFormat) throw error;
  });
}
