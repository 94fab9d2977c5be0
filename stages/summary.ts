// Gathers the summary of a run from its stages' records. Each record has the stage's row counts, its warnings and its
// facts, which are the figures that it reports.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { NotRead } from '../formats/planners/wording.js';
import type { TestResult } from '../pipeline/data-tests.js';
import type { Made } from '../pipeline/made.js';
import type { RunOutcome } from '../pipeline/runner.js';
import { factsOf, type Warning } from '../pipeline/stage.js';
import { FILES, type Workspace, type WorkspaceFile } from '../pipeline/workspace.js';
import { importFacts } from './import/stage.js';
import { type OwnTable, own } from './own/stage.js';
import { figuresIn, type RunFigures } from './totals.js';
import { type ValidateFacts, validate } from './validate/stage.js';
import { write } from './write/stage.js';

/** What a run found and made. */
export interface RunSummary extends RunFigures {
  /** The stages that ran to their end. */
  ran: string[];
  /** The stages that did not have to run after all, since what they read turned out to be as it was. */
  skipped: string[];
  /** The stages whose results are out of date after the run. */
  stale: string[];
  /** What the delivery has and a journey planner will not read. */
  notRead?: NotRead[];
  validation?: ValidateFacts;
  warnings: Warning[];
  /** The results of the user's tests, and of those of rutefly's own that returned rows. */
  tests: TestResult[];
  /** The user's own tables, and which of them this run had to make. */
  ownTables?: (OwnTable & { built: boolean })[];
  /** The folder whose stores have this run's tables and the rows of its tests: the workspace, or its failed/. */
  stores: string;
  delivery?: string;
  report?: string;
  /** A delivery from an earlier run, which the stores have moved on from. */
  staleDelivery?: string;
  /** The user's SQL files that the stages ran. */
  ownSql: string[];
  /** Earlier stages that were taken as they stand, though something has changed since they ran. */
  taken: { stage: string; change: string }[];
  /** What each stage of a partial run made, and how that differs from before. */
  made?: Made[];
  /** The command that runs what is left, with the same settings. */
  next: string;
  error?: string;
}

/** What the import found no place for in the timetable, and then what the delivery has no place for. */
function notCarriedIn(records: RunOutcome['records']): Record<string, number> | undefined {
  const imported = importFacts(records)?.notCarried;
  if (!imported) return undefined;
  const totals = { ...imported };
  for (const [what, total] of Object.entries(factsOf(write, records)?.notCarried ?? {}))
    totals[what] = (totals[what] ?? 0) + total;
  return totals;
}

function ownTablesIn(records: RunOutcome['records'], ran: string[]): RunSummary['ownTables'] {
  const facts = factsOf(own, records);
  return facts?.tables.map((table) => ({
    ...table,
    built: ran.includes(own.name) && facts.built.includes(table.name),
  }));
}

export function summarise(
  workspace: Workspace,
  { ran, skipped, stale, records, tests, failure, taken, made, next }: RunOutcome,
): RunSummary {
  // What a failed run made is kept in a folder of its own.
  const folder = failure ? workspace.failed : workspace.folder;
  function pathOf(file: WorkspaceFile): string | undefined {
    const path = join(folder, file);
    return existsSync(path) ? path : undefined;
  }
  return {
    ran,
    skipped,
    stale,
    ...figuresIn(records),
    notCarried: notCarriedIn(records),
    notRead: factsOf(write, records)?.notRead,
    validation: factsOf(validate, records),
    warnings: Object.values(records).flatMap((record) => record?.warnings ?? []),
    tests,
    ownTables: ownTablesIn(records, ran),
    stores: folder,
    delivery: records.write && pathOf(FILES.delivery),
    report: records.validate && pathOf(FILES.reportHtml),
    staleDelivery: stale.includes('write') ? pathOf(FILES.delivery) : undefined,
    ownSql: Object.values(records).flatMap((record) => record?.ownSql ?? []),
    taken,
    made,
    next,
    error: failure?.message,
  };
}
