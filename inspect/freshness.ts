import { existsSync } from 'node:fs';
import { badInput } from '../base/failure.js';
import { workspaceStatus } from '../pipeline/status.js';
import { FILES, type Workspace } from '../pipeline/workspace.js';
import { type GivenSettings, loadSettings } from '../settings/load.js';
import { stagesOf } from '../stages/stages.js';

/** Says how the stores are out of date, if they are. A folder without a ledger, such as failed/, is taken as it is. */
export async function staleness(workspace: Workspace, given?: GivenSettings): Promise<string | undefined> {
  if (!existsSync(workspace.ledger) || !existsSync(workspace.path(FILES.source))) return undefined;
  const writesStore = ({ outputs }: { outputs: string[] }): boolean => outputs.some((file) => file.endsWith('.duckdb'));
  const { states } = await workspaceStatus(
    (await stagesOf(workspace)).filter(writesStore),
    workspace,
    given ?? (await loadSettings({})),
  );
  const behind = states.find(({ state }) => state !== 'current');
  return (
    behind &&
    `In ${workspace.folder}, ${behind.stage.name} ${behind.reason ? `is stale (${behind.reason})` : 'has not run'}.`
  );
}

export async function refuseStale(workspace: Workspace, given?: GivenSettings): Promise<void> {
  const problem = await staleness(workspace, given);
  if (problem) throw badInput(`${problem}\n"rutefly run" brings it up to date.`);
}
