import { liveHolder } from './claim.js';
import { type Contents, Ledger, type RunRecord } from './ledger.js';
import type { GivenSettings } from './settings/load.js';
import type { Stage, StageRecords } from './stage.js';
import { type StageState, stageStates } from './stage-states.js';
import type { Workspace } from './workspace.js';

export interface WorkspaceStatus {
  states: StageState[];
  /** The results that are current. */
  records: StageRecords;
  lastRun?: Omit<RunRecord, 'outcome'> & { outcome: RunRecord['outcome'] | 'killed' };
}

/**
 * How a workspace stands. It takes no claim, so it answers during a run.
 * A setting that is not given is taken to be as the stages had it, so `status` needs none of the flags of `run`.
 */
export async function workspaceStatus(
  stages: readonly Stage[],
  workspace: Workspace,
  given: GivenSettings,
): Promise<WorkspaceStatus> {
  const ledger = Ledger.read(workspace.ledger);
  try {
    const contents: Contents = ledger?.contents ?? { stages: {}, files: {}, settings: {} };
    const settings = given.hasFile ? given.settings : { ...given.settings, ...contents.settings, ...given.explicit };
    const states = stageStates(stages, contents, workspace.digests(), { settings });
    const current = states.filter(({ state }) => state === 'current');
    const lastRun = ledger?.lastRun;
    const wasKilled = ledger && lastRun?.outcome === 'running' && !liveHolder(ledger, 'run');
    return {
      states,
      records: Object.fromEntries(current.map(({ stage, record }) => [stage.name, record])),
      lastRun: wasKilled ? { ...lastRun, outcome: 'killed' } : lastRun,
    };
  } finally {
    await ledger?.close();
  }
}
