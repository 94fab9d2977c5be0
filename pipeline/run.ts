// Runs the stages that have been planned. The draft is the folder that has a run's files until it succeeds, the stores
// are its two DuckDB files, and the ledger is the workspace's record of its runs.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { Database } from '../base/database.js';
import { digestFile } from '../base/digest.js';
import { asFailure, broken, checkFailed, type Failure } from '../base/failure.js';
import { resourcesOf } from '../settings/resources.js';
import { Draft } from './draft.js';
import { DraftStores } from './draft-stores.js';
import type { Invocation } from './invocation.js';
import type { Ledger, RunRecord } from './ledger.js';
import { BEFORE, type Made, madeTables } from './made.js';
import { ownSqlFor } from './own-sql.js';
import { SqlSteps, tableOf } from './sql-steps.js';
import type { StageRecords } from './stage.js';
import type { StageState } from './stage-states.js';
import { attachStore } from './stores.js';
import { FILES, isStore, type Workspace, type WorkspaceFile } from './workspace.js';

export interface RunInputs extends Invocation {
  /** The path of the input. Without it, the run goes on with the rows that the workspace has. */
  dump?: string;
  /** How many cores the run may keep busy; without it, all. */
  cores?: number;
  /** If this is given, the stores stay in memory, and it is called before they are dropped. A backfill uses it. */
  lastUseOfStores?(database: Database, records: StageRecords): Promise<void>;
}

const now = (): string => new Date().toISOString();

/**
 * One pass through the planned stages. They write to a draft of the workspace, and their progress goes in the ledger.
 */
export class Run {
  readonly record: RunRecord;
  readonly draft: Draft;
  /** The results that the run builds on, and those it has made. */
  readonly records: StageRecords = {};
  /** After a run with --from or --to: what each stage made, compared with its last result. */
  made?: Made[];
  /** The SQL files that each stage ran. */
  private readonly sqlRun = new Map<StageState, string[]>();
  private stores?: Promise<DraftStores>;

  constructor(
    private readonly workspace: Workspace,
    private readonly ledger: Ledger,
    /** The state of each stage up to the last that is asked for. `planned` has those of them that are to run. */
    private readonly states: readonly StageState[],
    private readonly planned: readonly StageState[],
    /** The workspace's files that the run may build on. */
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
  async execute(inputs: RunInputs, isPartial: boolean): Promise<Failure | undefined> {
    try {
      for (const state of this.planned) await this.runStage(state, inputs);
      if (isPartial) this.made = await this.compare(await (this.stores as Promise<DraftStores>));
      await inputs.lastUseOfStores?.((await (this.stores as Promise<DraftStores>)).database, this.records);
      await (await this.stores)?.finish();
      inputs.signal?.throwIfAborted();
      return undefined;
    } catch (error) {
      return inputs.signal?.aborted ? broken('It was stopped by its caller.') : asFailure(error);
    } finally {
      await (await this.stores?.catch(() => undefined))?.close();
    }
  }

  private async runStage(
    state: StageState,
    { given: { settings }, dump, cores, lastUseOfStores, observer, signal }: RunInputs,
  ): Promise<void> {
    const { stage, fingerprint } = state;
    this.record.stage = { name: stage.name, startedAt: now() };
    this.ledger.saveRun(this.record);
    observer?.started?.(stage.name);

    const started = performance.now();
    // Every stage uses the database, and it starts on another thread while the first loads its code.
    this.stores ??= DraftStores.open(
      this.draft,
      { ...resourcesOf(settings, this.draft.folder, signal), cores },
      lastUseOfStores !== undefined,
    );
    const { stores } = this;
    stores.catch(() => {});
    const progress = (text: string): void => observer?.progress?.(text);
    const ownSql = ownSqlFor(stage.sql ?? [], settings.sqlFolder);
    const sqlRun: string[] = [];
    this.sqlRun.set(state, sqlRun);
    const result = await stage.run({
      settings,
      dump,
      draft: this.draft,
      last: state.record,
      records: this.records,
      stores: async (writes) => (await stores).use(writes),
      sqlSteps: async (...schemas) =>
        SqlSteps.begin(await (await stores).use('target'), schemas, {
          ownSql,
          progress,
          ran: (file) => {
            if (sqlRun.length === 0) this.preload();
            sqlRun.push(file);
          },
        }),
      progress,
      signal,
    });
    const milliseconds = Math.round(performance.now() - started);
    const before = this.states[this.states.indexOf(state) - 1]?.stage.name ?? '';
    const builtOn = this.records[before]?.runId ?? null;
    const own = sqlRun.flatMap((file) => ownSql.get(file) ?? []);
    const record = {
      ...result,
      ...(own.length > 0 && { ownSql: own }),
      runId: this.record.id,
      builtOn,
      fingerprint,
      finishedAt: now(),
      milliseconds,
    };
    this.records[stage.name] = record;
    this.record.finished[stage.name] = record;
    if (result.failedCheck) throw checkFailed(result.failedCheck);
    observer?.finished?.(stage.name, milliseconds);
  }

  /**
   * Loads the later stages' code while this thread waits for DuckDB. If that fails, the stage reports it when it runs.
   */
  private preload(): void {
    setTimeout(() => {
      for (const { stage } of this.planned) stage.preload().catch(() => {});
    }, 5);
  }

  /** Compares what each stage made in the draft with what the workspace still has. */
  private async compare({ database }: DraftStores): Promise<Made[]> {
    const { workspace, draft } = this;
    // A store that is missing or damaged has nothing to compare with.
    if (draft.written.has(FILES.target))
      await attachStore(database, BEFORE, workspace.path(FILES.target)).catch(() => {});
    const isSame = (file: WorkspaceFile): boolean | undefined =>
      existsSync(workspace.path(file)) ? digestFile(workspace.path(file)) === digestFile(draft.read(file)) : undefined;
    const made: Made[] = [];
    for (const state of this.planned) {
      const { name, counts, outputs } = state.stage;
      made.push({
        stage: name,
        unit: counts[1],
        count: this.records[name]?.rowsOut ?? 0,
        countBefore: state.record?.rowsOut,
        tables: await madeTables(database, state, this.sqlRun.get(state)?.map(tableOf) ?? []),
        files: outputs.filter((file) => !isStore(file)).map((file) => ({ file, isSame: isSame(file) })),
      });
    }
    return made;
  }

  fail({ message }: Failure): void {
    this.ledger.saveRun({ ...this.record, outcome: 'failed', error: message, finishedAt: now() });
  }
}
