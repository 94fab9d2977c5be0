import { join } from 'node:path';
import { Database } from './database.js';
import type { Draft } from './draft.js';
import { attachStore, createStore, NewerStore } from './stores.js';
import { FILES, type StoreName } from './workspace.js';

/** The stores of a run in progress, attached as its stages need them. */
export class DraftStores {
  private readonly attached = new Map<StoreName, 'read' | 'write'>();

  private constructor(
    private readonly database: Database,
    private readonly draft: Draft,
  ) {}

  static async open(draft: Draft): Promise<DraftStores> {
    return new DraftStores(await Database.open({ temp_directory: join(draft.folder, 'spill') }), draft);
  }

  /** Attaches `writes` for writing, and the source store read-only otherwise. */
  async use(writes?: StoreName): Promise<Database> {
    await this.attach('source', writes === 'source' ? 'write' : 'read');
    if (writes === 'target') await this.attach('target', 'write');
    else if (!writes && !this.attached.has('target')) await this.attach('target', 'read');
    return this.database;
  }

  private async attach(store: StoreName, access: 'read' | 'write'): Promise<void> {
    if (this.attached.get(store) === access) return;
    await this.detach(store);
    const { database, draft } = this;
    if (access === 'read') await attachStore(database, store, draft.read(FILES[store]));
    else if (draft.has(FILES[store])) await attachStore(database, store, draft.edit(FILES[store]), 'read_write');
    else await createStore(database, store, draft.create(FILES[store]));
    this.attached.set(store, access);
  }

  private async detach(store: StoreName): Promise<void> {
    // Detaching alone would hide a failure to write the file.
    if (this.attached.get(store) === 'write') await this.database.run(`checkpoint ${store}`);
    if (this.attached.delete(store)) await this.database.run(`detach ${store}`);
  }

  /** Leaves each store whole in its one file. */
  async finish(): Promise<void> {
    for (const store of [...this.attached.keys()]) await this.detach(store);
  }

  close(): void {
    this.database.close();
  }
}

/** Refuses to go on if a store that the run would replace was made by a later release. */
export async function refuseNewerStore(store: StoreName, path: string): Promise<void> {
  const database = await Database.open();
  try {
    await attachStore(database, store, path);
  } catch (error) {
    if ((error as Error).cause instanceof NewerStore) throw error;
  } finally {
    database.close();
  }
}
