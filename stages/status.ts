import { existsSync } from 'node:fs';
import type { Invocation } from '../pipeline/invocation.js';
import { readLedger } from '../pipeline/ledger.js';
import { factsOf, type Warning } from '../pipeline/stage.js';
import { type WorkspaceStatus, workspaceStatus } from '../pipeline/status.js';
import { FILES } from '../pipeline/workspace.js';
import { lastPublications, type Publication } from './publish/publications.js';
import { checkSqlFolder, stagesOf } from './stages.js';
import { type ValidateFacts, validate } from './validate/stage.js';

export interface Status {
  stages: StageStatus[];
  delivery: { path: string; state: 'current' | 'stale'; validation: ValidateFacts | null } | null;
  warnings: Warning[];
  published: Publication | null;
  lastRun: Omit<NonNullable<WorkspaceStatus['lastRun']>, 'finished'> | null;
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
  milliseconds?: number;
  finishedAt?: string;
  /** The user's SQL files that it ran. */
  ownSql?: string[];
}

/** The stages of a run in progress are shown as that run has them, and the others as the workspace has. */
function stagesIn({ states, lastRun }: WorkspaceStatus): StageStatus[] {
  const running = lastRun?.outcome === 'running' ? lastRun : undefined;
  return states.map(({ stage: { name }, state, reason, record }): StageStatus => {
    if (running?.stage?.name === name)
      return { name, state: 'running', milliseconds: Date.now() - Date.parse(running.stage.startedAt) };
    const isPlanned = running?.planned.includes(name);
    const { rowsIn, rowsOut, milliseconds, finishedAt, ownSql } = (isPlanned ? running?.finished[name] : record) ?? {};
    const standing = isPlanned ? ({ state: finishedAt ? 'done' : 'waiting' } as const) : { state, reason };
    return { name, ...standing, rowsIn, rowsOut, milliseconds, finishedAt, ownSql };
  });
}

export async function status({ workspace, given }: Invocation): Promise<Status> {
  checkSqlFolder(given.settings);
  const found = await workspaceStatus(await stagesOf(workspace), workspace, given);
  const path = workspace.path(FILES.delivery);
  const validation = factsOf(validate, found.records) ?? null;
  const { finished: _, ...lastRun } = found.lastRun ?? {};
  return {
    stages: stagesIn(found),
    delivery: existsSync(path) ? { path, state: found.records.write ? 'current' : 'stale', validation } : null,
    warnings: Object.values(found.records).flatMap((record) => record?.warnings ?? []),
    published: await readLedger(workspace.ledger, (ledger) => lastPublications(ledger, 1)[0] ?? null),
    lastRun: found.lastRun ? (lastRun as Status['lastRun']) : null,
    next: found.command,
    isBackfill: existsSync(workspace.deliveries),
  };
}
