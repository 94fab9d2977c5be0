import { randomUUID } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { asFailure, checkFailed, type Failure } from '../base/failure.js';
import type { Settings } from '../settings/definitions.js';
import { Draft } from './draft.js';
import { DraftStores } from './draft-stores.js';
import type { Ledger, RunRecord } from './ledger.js';
import type { StageRecords } from './stage.js';
import type { StageState } from './stage-states.js';
import type { Workspace, WorkspaceFile } from './workspace.js';

export interface RunObserver {
  started?(stage: string): void;
  progress?(text: string): void;
  finished?(stage: string, milliseconds: number): void;
}

export interface RunInputs {
  settings: Settings;
  dump?: string;
  /** How many cores the run may keep busy; without it, all. */
  cores?: number;
  observer?: RunObserver;
}

const now = (): string => new Date().toISOString();

/** One pass through some stages, on a draft, with its progress in the ledger. */
export class Run {
  readonly record: RunRecord;
  readonly draft: Draft;
  /** The results that the run builds on, and those it has made. */
  readonly records: StageRecords = {};
  private stores?: Promise<DraftStores>;

  constructor(
    workspace: Workspace,
    private readonly ledger: Ledger,
    private readonly states: readonly StageState[],
    private readonly planned: readonly StageState[],
    usable: ReadonlySet<WorkspaceFile>,
  ) {
    const names = planned.map(({ stage }) => stage.name);
    this.record = { id: randomUUID(), startedAt: now(), outcome: 'running', planned: names, finished: {} };
    this.draft = new Draft(workspace, this.record.id, usable);
    for (const state of states) {
      if (state === planned[0]) break;
      this.records[state.stage.name] = state.record;
    }
  }

  /** Runs the planned stages, and gives the failure that stopped them, if any. */
  async execute(inputs: RunInputs): Promise<Failure | undefined> {
    try {
      for (const state of this.planned) {
        await this.runStage(state, inputs);
        // From here on this thread mostly waits for DuckDB. A stage that cannot load says so in its turn.
        if (state === this.planned[0]) for (const { stage } of this.planned) stage.preload?.().catch(() => {});
      }
      await (await this.stores)?.finish();
      return undefined;
    } catch (error) {
      return asFailure(error);
    } finally {
      await (await this.stores?.catch(() => undefined))?.close();
    }
  }

  private async runStage(
    state: StageState,
    { settings, dump, cores = availableParallelism(), observer }: RunInputs,
  ): Promise<void> {
    const { stage, fingerprint } = state;
    this.record.stage = { name: stage.name, startedAt: now() };
    this.ledger.saveRun(this.record);
    observer?.started?.(stage.name);

    const started = performance.now();
    // Every stage uses the database, and it starts on another thread while the first loads its code.
    this.stores ??= DraftStores.open(this.draft, cores);
    const { stores } = this;
    stores.catch(() => {});
    const result = await stage.run({
      settings,
      dump,
      draft: this.draft,
      last: state.record,
      records: this.records,
      stores: async (writes) => (await stores).use(writes),
      progress: (text) => observer?.progress?.(text),
    });
    const milliseconds = Math.round(performance.now() - started);
    const before = this.states[this.states.indexOf(state) - 1]?.stage.name ?? '';
    const builtOn = this.records[before]?.runId ?? null;
    const record = { ...result, runId: this.record.id, builtOn, fingerprint, finishedAt: now(), milliseconds };
    this.records[stage.name] = record;
    this.record.finished[stage.name] = record;
    if (result.failedCheck) throw checkFailed(result.failedCheck);
    observer?.finished?.(stage.name, milliseconds);
  }

  fail({ message }: Failure): void {
    this.ledger.saveRun({ ...this.record, outcome: 'failed', error: message, finishedAt: now() });
  }
}
