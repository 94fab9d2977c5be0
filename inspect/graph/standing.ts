// Finds the run whose counts and test results the graph shows, and tells which of its stages are still current.
// That is the workspace's last good run, unless a later one failed a test and left its stores in failed/.

import { existsSync } from 'node:fs';
import type { Database } from '../../base/database.js';
import type { InputFormat } from '../../formats/formats.js';
import { changeBetween, changedParts } from '../../pipeline/fingerprint.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { Ledger, type RunRecord } from '../../pipeline/ledger.js';
import { asTheyStand } from '../../pipeline/plan.js';
import type { Fingerprint, Stage, StageReports } from '../../pipeline/stage.js';
import { type StageState, stageStates } from '../../pipeline/stage-states.js';
import { statusIn } from '../../pipeline/status.js';
import { attachAsItIs } from '../../pipeline/stores.js';
import { FILES, Workspace } from '../../pipeline/workspace.js';
import { commandOn } from '../../settings/command.js';
import type { Settings } from '../../settings/definitions.js';
import { own } from '../../stages/own/stage.js';
import { formatIn, stagesFor } from '../../stages/stages.js';
import type { GraphCounts, GraphStage } from './model.js';

type Judged = Omit<GraphStage, 'codeReads'>;

export interface Standing {
  /** The workspace, or its folder failed/. */
  place: Workspace;
  format: InputFormat;
  stages: Stage[];
  settings: Settings;
  records: StageReports;
  states: Judged[];
  counts: GraphCounts;
  /** The parts of the own stage's fingerprint that have changed, if nothing else makes it stale. */
  ownChanges?: string[];
}

/**
 * Whether a run failed a test or the validation. A failed test of rutefly's ends its stage before that has a record, so
 * it is known only by the rows that it left. Their `message` is the run's error.
 */
async function failedACheck(database: Database, run: RunRecord, failed: Workspace): Promise<boolean> {
  if (!existsSync(failed.path(FILES.target))) return false;
  if (Object.values(run.finished).some((record) => record?.failedCheck)) return true;
  await attachAsItIs(database, 'failed', failed.path(FILES.target), 'read_only');
  const tests = await database.texts(
    "select table_name from duckdb_columns where database_name = 'failed' and schema_name = 'tests' and column_name = 'message'",
  );
  let found = 0;
  for (const test of tests)
    found += await database.count(`failed.tests.${test} where starts_with($error, message)`, {
      error: run.error ?? '',
    });
  await database.run('detach failed');
  return found > 0;
}

/** The results that a failed run made, and those of the earlier stages that it built on. */
function recordsOf(run: RunRecord, stages: Stage[], before: StageReports): StageReports {
  const made = { ...run.skipped, ...run.finished };
  const first = stages.findIndex(({ name }) => made[name] || run.planned.includes(name));
  return { ...Object.fromEntries(stages.slice(0, first).map(({ name }) => [name, before[name]])), ...made };
}

/** The parts that tell of the input are left out, since the failed run's stores have it as it was read. */
const comparable = (fingerprint: Fingerprint): Fingerprint =>
  Object.fromEntries(Object.entries(fingerprint).filter(([part]) => !/^(the dump$|the input |its reading)/.test(part)));

function ownChangesIn(now: StageState[], states: Judged[], records: StageReports): string[] | undefined {
  const at = now.findIndex(({ stage }) => stage === own);
  const [state, record] = [now[at], records[own.name]];
  const isBehind = states.slice(0, at).some((earlier) => earlier.state !== 'current');
  if (!state || !record || state.failure || (state.record && state.unusable) || isBehind) return undefined;
  return changedParts(record.fingerprint, state.fingerprint);
}

function statesOfFailed(run: RunRecord, now: StageState[], records: StageReports): Judged[] {
  let behind: string | undefined;
  return now.map(({ stage, fingerprint, failure }): Judged => {
    const { name } = stage;
    const record = records[name];
    if (!record) return { name, state: name === run.stage?.name ? 'failed' : 'not run' };
    const change =
      failure?.message.split('\n')[0] ?? changeBetween(comparable(record.fingerprint), comparable(fingerprint));
    const reason = change ?? behind;
    // No stage reads the user's own tables.
    if (change && stage !== own) behind = `${name} is stale`;
    return { name, state: reason ? 'stale' : 'current', reason };
  });
}

function countsOf(from: GraphCounts['from'], place: Workspace, states: Judged[], run?: RunRecord): GraphCounts {
  const error = run?.outcome === 'failed' ? run.error : undefined;
  const listTables = existsSync(place.deliveries) ? commandOn(place.folder, 'sql', 'show all tables') : undefined;
  if (!existsSync(place.path(FILES.source))) return { from: 'nowhere', isStale: false, listTables, error };
  return { from, folder: place.folder, isStale: states.some(({ state }) => state === 'stale'), error };
}

async function ofFailedRun({ workspace, given }: Invocation, ledger: Ledger, run: RunRecord): Promise<Standing> {
  const place = new Workspace(workspace.failed);
  const format = await formatIn(place);
  const stages = stagesFor(format);
  const records = recordsOf(run, stages, ledger.contents.stages);
  const settings = asTheyStand(given, { ...ledger.contents.settings, ...run.given?.settings });
  const now = stageStates(stages, { stages: {}, files: {}, settings: {} }, {}, { settings });
  const states = statesOfFailed(run, now, records);
  const counts = { ...countsOf('failed run', place, states, run), finishedAt: run.finishedAt };
  return { place, format, stages, settings, records, states, counts, ownChanges: ownChangesIn(now, states, records) };
}

async function ofWorkspace({ workspace, given }: Invocation, ledger?: Ledger): Promise<Standing> {
  const format = await formatIn(workspace);
  const stages = stagesFor(format);
  const records = ledger?.contents.stages ?? {};
  const { settings, ...status } = statusIn(ledger, stages, workspace, given);
  // Stores without a ledger, as when --work names failed/ itself, cannot be judged.
  const isUnrecorded = !ledger && existsSync(workspace.path(FILES.source));
  const states = status.states.map(
    ({ stage, state, reason }): Judged => ({ name: stage.name, state: isUnrecorded ? 'unknown' : state, reason }),
  );
  const times = Object.values(records).flatMap((record) => record?.finishedAt ?? []);
  const counts = { ...countsOf('workspace', workspace, states, ledger?.lastRun), finishedAt: times.sort().at(-1) };
  const ownChanges = ownChangesIn(status.states, states, records);
  return { place: workspace, format, stages, settings, records, states, counts, ownChanges };
}

export async function standingOf(database: Database, invocation: Invocation): Promise<Standing> {
  const { workspace } = invocation;
  const ledger = Ledger.read(workspace.ledger);
  const run = ledger?.lastRun;
  if (ledger && run?.outcome === 'failed' && (await failedACheck(database, run, new Workspace(workspace.failed))))
    return ofFailedRun(invocation, ledger, run);
  return ofWorkspace(invocation, ledger);
}
