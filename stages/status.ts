// The `status` command: which stages of a workspace are current, and what it has delivered and published.
import { existsSync } from 'node:fs';
import type { TestResult } from '../pipeline/data-tests.js';
import type { Invocation } from '../pipeline/invocation.js';
import { Ledger } from '../pipeline/ledger.js';
import { factsOf, type StageReport, testsIn, type Warning } from '../pipeline/stage.js';
import { commandToRetry, type WorkspaceStatus, workspaceStatus } from '../pipeline/status.js';
import { FILES } from '../pipeline/workspace.js';
import { SETTING_KEYS, type Settings, showSetting } from '../settings/definitions.js';
import { type OwnTable, own } from './own/stage.js';
import { type Hold, holdIn } from './publish/night/hold.js';
import { nightsIn } from './publish/night/record.js';
import { described, type Night } from './publish/night/wording.js';
import { lastPublications, type Publication } from './publish/publications.js';
import { checkSqlFolder, stagesOf } from './stages.js';
import { type ValidateFacts, validate } from './validate/stage.js';

export interface Status {
  /** The last night that has ended. It says whether that reached travellers, and until when they have a timetable. */
  night: Night | null;
  /** A night that is under way. */
  nightUnderWay: Night | null;
  /** Whether a run has made another delivery since that night. */
  isBuiltSince: boolean;
  hold: Hold | null;
  stages: StageStatus[];
  /** The settings that the stages had and are judged by, though this command was not given them, as `KEY=VALUE`. */
  lastSettings: string[];
  /** The path of the report page, if there is one. */
  report: string | null;
  delivery: { path: string; state: 'current' | 'stale'; validation: ValidateFacts | null } | null;
  warnings: Warning[];
  /** The user's own tables, as the workspace has them. */
  ownTables: OwnTable[];
  /** The results of the user's tests, and of those of rutefly's own that returned rows, where they are current. */
  tests: TestResult[];
  published: Publication | null;
  lastRun: Omit<LastRun, 'finished' | 'skipped' | 'given' | 'failedFolder'> | null;
  /** The command that tries the last run again, if that failed or was killed. */
  retry?: string;
  /** The command that brings the workspace up to date, with the same settings. */
  next: string;
  /** Whether it is a backfill's workspace, which has no stages of its own. */
  isBackfill: boolean;
}

export interface StageStatus {
  name: string;
  state: 'current' | 'stale' | 'not run' | 'done' | 'running' | 'waiting';
  reason?: string;
  rowsIn?: number;
  rowsOut?: number;
  /** What those two count, such as `leg` and `chain`. */
  units: [rowsIn: string, rowsOut: string];
  milliseconds?: number;
  finishedAt?: string;
  /** The user's SQL files that it ran. */
  ownSql?: string[];
}

type LastRun = NonNullable<WorkspaceStatus['lastRun']>;

function figuresOf(record?: StageReport): Partial<StageStatus> {
  const { rowsIn, rowsOut, milliseconds, finishedAt, ownSql } = record ?? {};
  return { rowsIn, rowsOut, milliseconds, finishedAt, ownSql };
}

function statusDuring(run: LastRun, name: string): Omit<StageStatus, 'units'> {
  if (run.stage?.name === name)
    return { name, state: 'running', milliseconds: Date.now() - Date.parse(run.stage.startedAt) };
  const record = run.finished[name];
  return { name, state: record ? 'done' : 'waiting', ...figuresOf(record) };
}

/** The stages of a run in progress are shown as far as that run has come, and the others as the workspace has them. */
const stagesIn = ({ states, lastRun }: WorkspaceStatus): StageStatus[] =>
  states.map(({ stage: { name, counts: units }, state, reason, record }) =>
    lastRun?.outcome === 'running' && lastRun.planned.includes(name)
      ? { ...statusDuring(lastRun, name), units }
      : { name, state, reason, ...figuresOf(record), units },
  );

function withoutRecords({ id, startedAt, finishedAt, outcome, planned, stage, error }: LastRun): Status['lastRun'] {
  return {
    id,
    startedAt,
    outcome,
    planned,
    ...(finishedAt && { finishedAt }),
    ...(stage && { stage }),
    ...(error && { error }),
  };
}

const differingSettings = (had: Settings, given: Settings): string[] =>
  SETTING_KEYS.filter((key) => had[key] !== null && showSetting(key, had) !== showSetting(key, given)).map(
    (key) => `${key}=${showSetting(key, had)}`,
  );

export async function status({ workspace, given }: Invocation): Promise<Status> {
  checkSqlFolder(given.settings);
  const found = await workspaceStatus(await stagesOf(workspace), workspace, given);
  const path = workspace.path(FILES.delivery);
  const report = workspace.path(FILES.reportHtml);
  const validation = factsOf(validate, found.records) ?? null;
  const { lastRun } = found;
  const ledger = Ledger.read(workspace.ledger);
  const nights = nightsIn(ledger);
  const ended = nights.findLast(({ outcome }) => outcome !== 'running');
  const underWay = nights.findLast(({ outcome }) => outcome === 'running');
  return {
    night: ended ? described(ended) : null,
    nightUnderWay: underWay ? described(underWay) : null,
    isBuiltSince: ended?.digest !== undefined && ended.digest !== ledger?.contents.files[FILES.delivery],
    hold: holdIn(ledger),
    stages: stagesIn(found),
    lastSettings: differingSettings(found.settings, given.settings),
    delivery: existsSync(path) ? { path, state: found.records.write ? 'current' : 'stale', validation } : null,
    report: existsSync(report) ? report : null,
    warnings: Object.values(found.records).flatMap((record) => record?.warnings ?? []),
    ownTables: factsOf(own, { own: found.states.find(({ stage }) => stage === own)?.record })?.tables ?? [],
    tests: testsIn(found.records),
    published: lastPublications(ledger, 1)[0] ?? null,
    lastRun: lastRun ? withoutRecords(lastRun) : null,
    ...(lastRun?.given && lastRun.outcome !== 'running' && { retry: commandToRetry(workspace, given, lastRun) }),
    next: found.command,
    isBackfill: existsSync(workspace.deliveries),
  };
}
