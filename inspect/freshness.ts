// Commands such as `export` and `sql` read a workspace's stores (its DuckDB files) without running any stage. This
// tells them whether the stores are out of date, by the ledger, which is the workspace's record of its runs.
import { existsSync } from 'node:fs';
import { badInput } from '../base/failure.js';
import { isOnlyUpgraded } from '../pipeline/fingerprint.js';
import type { Invocation } from '../pipeline/invocation.js';
import { type Fingerprint, makesTimetable, type Stage } from '../pipeline/stage.js';
import type { StageState } from '../pipeline/stage-states.js';
import { workspaceStatus } from '../pipeline/status.js';
import { FILES } from '../pipeline/workspace.js';
import { loadSettings } from '../settings/load.js';
import { own } from '../stages/own/stage.js';
import { stagesOf } from '../stages/stages.js';

interface Staleness {
  message: string;
  /** The command that brings the stores up to date. */
  command: string;
  /** False if the tables hold together and no input is known to have changed, as after an upgrade or a move. */
  isWrong: boolean;
}

const makesTables = (stage: Stage): boolean => makesTimetable(stage) || stage.name === own.name;

/** Whether a stage has nothing to do but the user's tests, now and when it last ran. No table then depends on it. */
const onlyTests = ({ stage, record, fingerprint }: StageState): boolean =>
  stage.name === own.name &&
  !Object.keys({ ...record?.fingerprint, ...fingerprint }).some((part) => /^your tables\//i.test(part));

const withoutTests = (fingerprint: Fingerprint = {}): Fingerprint =>
  Object.fromEntries(Object.entries(fingerprint).filter(([part]) => !/^your tests\/.*\.sql$/i.test(part)));

/**
 * Whether a stage's result is missing or out of step with an earlier one (`unusable`), or the user has changed
 * something that it depends on. An input that cannot be read now (`failure`) is not known to have changed.
 */
const isWrong = ({ unusable, failure, record, fingerprint }: StageState): boolean =>
  unusable !== undefined || (!failure && !isOnlyUpgraded(withoutTests(record?.fingerprint), withoutTests(fingerprint)));

/** Says how the stores are out of date, if they are. A folder without a ledger, such as failed/, is taken as it is. */
export async function staleness(
  { workspace, given }: Invocation,
  isJudged: (stage: Stage) => boolean = makesTimetable,
  isIgnored: (state: StageState) => boolean = () => false,
): Promise<Staleness | undefined> {
  if (!existsSync(workspace.ledger) || !existsSync(workspace.path(FILES.source))) return undefined;
  const stages = await stagesOf(workspace);
  const { states, command } = await workspaceStatus(stages, workspace, given, isJudged);
  const judged = states.filter((state) => !isIgnored(state));
  const behind = judged.find(isWrong) ?? judged.find(({ state }) => state !== 'current');
  if (!behind) return undefined;
  const how = behind.unusable ?? `is stale: ${behind.reason}`;
  return { message: `In ${workspace.folder}, ${behind.stage.name} ${how}.`, command, isWrong: isWrong(behind) };
}

/**
 * Refuses to read stores that are known to be wrong, and warns of those that are only stale. It judges by the settings
 * that the stages had, since the command's own may mean something else: `export --stops` changes no stage.
 * The user's own tables count only for a command that reads them.
 */
export async function refuseStale(invocation: Invocation, { withOwnTables = false } = {}): Promise<void> {
  const isJudged = withOwnTables ? makesTables : makesTimetable;
  const stale = await staleness({ ...invocation, given: await loadSettings({}) }, isJudged, onlyTests);
  if (stale?.isWrong) throw badInput(`${stale.message}\nTo bring it up to date: ${stale.command}`);
  if (stale)
    invocation.observer?.warn?.(
      `${stale.message} The timetable is used as it is. To bring it up to date: ${stale.command}`,
    );
}
