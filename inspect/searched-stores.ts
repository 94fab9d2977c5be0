// Attaches the stores for `sql` and `graph`. No other store depends on the one that has the user's own tables, so
// damage to that one does not keep them from being read.
import type { Database } from '../base/database.js';
import type { Invocation } from '../pipeline/invocation.js';
import { SEARCHED_STORES } from '../pipeline/lineage.js';
import { workspaceStatus } from '../pipeline/status.js';
import { attachAnyStores, DamagedStore } from '../pipeline/stores.js';
import { FILES, type StoreName, type Workspace } from '../pipeline/workspace.js';
import { stagesOf } from '../stages/stages.js';

export interface SearchedStores {
  stores: StoreName[];
  /** If the store `own` is damaged, and so is not attached: a message that names it, and says how to rebuild it. */
  ownDamage?: string;
}

/** `place` is the workspace, or its folder failed/. */
export async function attachSearchedStores(
  database: Database,
  { workspace, given }: Invocation,
  place: Workspace = workspace,
): Promise<SearchedStores> {
  const others = SEARCHED_STORES.filter((store) => store !== 'own');
  const stores = await attachAnyStores(database, place, others);
  try {
    return { stores: [...stores, ...(await attachAnyStores(database, place, ['own']))] };
  } catch (error) {
    if (!(error instanceof DamagedStore)) throw error;
  }
  await database.run('detach database if exists own');
  const { command } = await workspaceStatus(await stagesOf(workspace), workspace, given);
  const damage = `${place.path(FILES.own)} is damaged, so your own tables and tests cannot be read.`;
  return { stores, ownDamage: `${damage}\nTo rebuild it: ${command}` };
}
