// Tells which stages of a workspace are current and how its last run ended. It reads the ledger, which is the
// workspace's record of its runs.
import { flagsFor, runCommand } from '../settings/command.js';
import { SETTING_KEYS, type Settings, showSetting } from '../settings/definitions.js';
import type { GivenSettings } from '../settings/load.js';
import { isClaimed } from './claim.js';
import { type Contents, type Ledger, type RunRecord, readLedger } from './ledger.js';
import { asTheyStand, flagsOfStages, settingsOfStages } from './plan.js';
import { runsOwnTests, type Stage, type StageRecords } from './stage.js';
import { currentRecords, type StageState, stageStates } from './stage-states.js';
import type { Workspace } from './workspace.js';

export interface WorkspaceStatus {
  states: StageState[];
  /** The results that are current. */
  records: StageRecords;
  /** The settings by which the stages were judged. */
  settings: Settings;
  /** The command that brings the workspace up to date with the same settings. */
  command: string;
  /** The flags for the settings that the stages had, and that this command was not given. */
  omitted: string[];
  lastRun?: Omit<RunRecord, 'outcome'> & { outcome: RunRecord['outcome'] | 'killed' };
}

/** A run holds a lock, its claim, while it lives. So a run that is recorded as running without one was killed. */
function lastRunIn(ledger: Ledger): WorkspaceStatus['lastRun'] {
  const seen = ledger.lastRun;
  if (seen?.outcome !== 'running' || isClaimed(ledger.folder, 'run')) return seen;
  // The run may have ended by itself just before the claim was looked at, so its record is read again.
  const run = ledger.lastRun;
  return run?.id === seen.id && run.outcome === 'running' ? { ...run, outcome: 'killed' } : run;
}

/** The command that does what a run which did not succeed was to do. */
export function commandToRetry(workspace: Workspace, given: GivenSettings, run: Pick<RunRecord, 'given'>): string {
  // A setting that the run lacked, and that a flag or a variable now gives, may be the very remedy.
  const wanted = Object.entries(run.given?.settings ?? {}).filter(
    ([key, value]) => value !== null || key in given.fromFile || !(key in given.explicit),
  );
  return runCommand(workspace.folder, given, Object.fromEntries(wanted), ...(run.given?.inputs ?? []));
}

/** The status of the stages that `isJudged` picks. */
export function statusIn(
  ledger: Ledger | undefined,
  stages: readonly Stage[],
  workspace: Workspace,
  given: GivenSettings,
  isJudged: (stage: Stage) => boolean = () => true,
): WorkspaceStatus {
  const contents: Contents = ledger?.contents ?? { stages: {}, files: {}, settings: {} };
  const lastRun = ledger && lastRunIn(ledger);
  const isEmpty = Object.keys(contents.stages).length === 0;
  const settings = asTheyStand(given, (isEmpty && lastRun?.given?.settings) || contents.settings);
  // A failed run changes nothing, so the workspace may never have had the folder. Its tests are owed all the same.
  const owed = lastRun?.failedFolder ? { sqlFolder: given.settings.sqlFolder ?? lastRun.failedFolder } : {};
  const states = stageStates(stages.filter(isJudged), contents, workspace.digests(), {
    settings,
    settingsOf: (stage) => (runsOwnTests(stage) ? owed : {}),
  });
  const wanted = {
    ...settingsOfStages(stages, contents.stages, settings),
    ...contents.waiting,
    ...owed,
    ...flagsOfStages(stages, given),
  };
  const command = runCommand(workspace.folder, given, wanted);
  const had = { ...settings, ...contents.settings };
  const omittedKeys = SETTING_KEYS.filter(
    (key) => !(key in given.explicit) && showSetting(key, had) !== showSetting(key, settings),
  );
  const omitted = flagsFor(omittedKeys, had);
  return { states, records: currentRecords(states), settings: { ...settings, ...owed }, command, omitted, lastRun };
}

/** How a workspace stands. It takes no claim, so it answers during a run. */
export const workspaceStatus = (
  stages: readonly Stage[],
  workspace: Workspace,
  given: GivenSettings,
  isJudged?: (stage: Stage) => boolean,
): Promise<WorkspaceStatus> =>
  readLedger(workspace.ledger, (ledger) => statusIn(ledger, stages, workspace, given, isJudged));
