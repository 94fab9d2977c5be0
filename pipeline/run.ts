// Runs the stages that have been planned. The draft is the folder that has a run's files until it succeeds, the stores
// are its DuckDB files, and the ledger is the workspace's record of its runs.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '../base/database.js';
import { asFailure, broken, checkFailed, type Failure } from '../base/failure.js';
import { resourcesOf } from '../settings/resources.js';
import { isFailure, type TestResult } from './data-tests.js';
import { RunDigests } from './digests.js';
import { Draft } from './draft.js';
import { DraftStores } from './draft-stores.js';
import type { Invocation } from './invocation.js';
import { type Ledger, type RunRecord, withoutDigests } from './ledger.js';
import { compareWithWorkspace, type Made } from './made.js';
import { type Plan, type Selection, takenBy } from './plan.js';
import { type HeadStart, runsOwnTests, type Stage, type StageRecord, type StageRecords } from './stage.js';
import { type RunContext, StageRun } from './stage-run.js';
import { coherentRecords, mustRun, type StageState } from './stage-states.js';
import { standingTests, untriedFolder } from './standing-tests.js';
import { FILES, type StoreName, type WorkspaceFile } from './workspace.js';

/** `records` has the results of the stages that came to their end. */
export type UseOfStores = (database: Database, records: StageRecords) => Promise<void>;

export interface RunRequest extends Invocation, Selection {
  /** The path of the input. Without it, the run goes on with the rows that the workspace has. */
  dump?: string;
  /** The paths that the user gave for that: one, or several to merge. */
  inputs?: string[];
  /** If this is given, the stores stay in memory. It is called after the last stage, or after one that fails. */
  lastUseOfStores?: UseOfStores;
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
  private readonly stageRuns: StageRun[] = [];
  private readonly digests = new RunDigests();
  private readonly headStarts = new Map<Stage, Promise<HeadStart | undefined>>();
  private opened?: Promise<DraftStores>;
  /** Whether the target store is made anew, so that it lacks the tables of any stage that does not run. */
  private readonly startsTargetAfresh: boolean;

  constructor(
    private readonly request: RunRequest,
    private readonly ledger: Ledger,
    readonly plan: Plan,
    /** The workspace's files that the run may build on. */
    usable: Set<WorkspaceFile>,
  ) {
    const planned = plan.planned.map(({ stage }) => stage.name);
    this.record = { id: randomUUID(), startedAt: now(), outcome: 'running', planned, finished: {} };
    const stages = plan.states.map(({ stage }) => stage);
    const inputs = plan.planned[0]?.stage.outputs.includes(FILES.source) ? request.inputs : undefined;
    this.record.given = { inputs, settings: takenBy(stages, plan.settings, 'sqlFolder') };
    this.record.failedFolder = ledger.lastRun?.failedFolder;
    this.draft = new Draft(request.workspace, this.record.id, usable);
    this.startsTargetAfresh = !usable.has(FILES.target);
    for (const state of plan.states) if (!plan.planned.includes(state)) this.keep(state);
  }

  /** The results of the tests so far, with those of a stage that failed before it had a result. */
  get tests(): TestResult[] {
    const unfinished = this.stageRuns.filter(({ state }) => !this.records[state.stage.name]);
    return [...standingTests(this.records, this.plan).tests, ...unfinished.flatMap(({ tests }) => tests)];
  }

  /** Runs the planned stages, and gives the failure that stopped them, if any. */
  async execute(): Promise<Failure | undefined> {
    const { from, to, lastUseOfStores, signal } = this.request;
    try {
      await this.takeTurns();
      // Stores that stay in memory are never built on, so their tables need no digests.
      if (!lastUseOfStores) await this.recordDigests();
      await this.refreshReports();
      this.throwIfCheckFailed();
      const stores = await this.stores();
      if (from !== undefined || to !== undefined)
        this.made = await compareWithWorkspace(stores.database, this.draft, this.stageRuns, this.record.finished);
      await stores.finish();
      signal?.throwIfAborted();
      // A partial run may have gone round the user's tests.
      if (!this.made || this.stageRuns.some(({ state }) => runsOwnTests(state.stage)))
        this.record.failedFolder = untriedFolder(this.record, this.request.given);
      this.ledger.saveRun(this.record);
      return undefined;
    } catch (error) {
      return signal?.aborted ? broken('It was stopped by its caller.') : asFailure(error);
    } finally {
      await this.digests.idle();
      for (const headStart of this.headStarts.values()) await (await headStart)?.close();
      await (await this.opened?.catch(() => undefined))?.close();
    }
  }

  private stores(): Promise<DraftStores> {
    const { lastUseOfStores, signal } = this.request;
    const resources = resourcesOf(this.plan.settings, this.draft.folder, signal);
    this.opened ??= DraftStores.open(this.draft, resources, lastUseOfStores !== undefined);
    return this.opened;
  }

  private readonly readable = async (): Promise<Database> => (await this.stores()).readable();

  private async useStores(writes?: StoreName): Promise<Database> {
    await this.digests.idle();
    // The stage that fills the source store keeps this thread busy, whereas those after it mostly wait for DuckDB.
    if (writes !== 'source') this.preload();
    const database = await (await this.stores()).use(writes);
    // A stage that only reads is busy on this thread, which leaves a core for the digests.
    if (!writes && !this.request.lastUseOfStores) this.digests.completeAside(database, this.allReads);
    return database;
  }

  private keep({ stage, record }: StageState): void {
    this.records[stage.name] = record;
    this.digests.add(record?.made ?? {});
  }

  private async takeTurns(): Promise<void> {
    try {
      for (const state of this.plan.planned) await this.takeTurn(state);
    } catch (error) {
      // What broke the stage may have broken the database, and it is the first failure that the user must see.
      await this.lendStores().catch(() => {});
      throw error;
    }
    await this.lendStores();
  }

  private async lendStores(): Promise<void> {
    const { lastUseOfStores } = this.request;
    if (lastUseOfStores) await (await this.readable()).aside((aside) => lastUseOfStores(aside, this.records));
  }

  private async takeTurn(state: StageState): Promise<void> {
    const isUnchanged = !this.plan.isForced && !mustRun(state);
    if (!isUnchanged || !(await this.digests.areAll(state.record?.read ?? {}, this.readable)))
      return this.runStage(state);
    this.keep(state);
    this.record.skipped = { ...this.record.skipped, [state.stage.name]: state.record && withoutDigests(state.record) };
    this.record.planned = this.record.planned.filter((name) => name !== state.stage.name);
  }

  private stageRunOf(state: StageState, records: StageRecords): StageRun {
    const { dump, observer, signal } = this.request;
    const shared: RunContext = {
      settings: this.plan.settings,
      dump,
      draft: this.draft,
      isForced: this.plan.isForced,
      records,
      standingTests: () => standingTests(records, this.plan),
      stores: (writes) => this.useStores(writes),
      headStart: this.headStarts.get(state.stage),
      progress: (text) => observer?.progress?.(text),
      signal,
    };
    return new StageRun(state, shared, this.digests);
  }

  private async runStage(state: StageState): Promise<void> {
    const { stage, fingerprint } = state;
    const { observer } = this.request;
    this.record.stage = { name: stage.name, startedAt: now() };
    this.ledger.saveRun(this.record);
    observer?.started?.(stage.name);

    const started = performance.now();
    // Every stage uses the database, and it starts on another thread while the first loads its code.
    this.stores().catch(() => {});
    const writers = this.allStates.filter((each) => each.stage.outputs.includes(FILES.target));
    if (writers.length === 1 && writers[0] === state) this.draft.forget(FILES.target);
    const stageRun = this.stageRunOf(state, this.records);
    this.stageRuns.push(stageRun);
    const result = await stageRun.run();
    const made = await stageRun.made((await this.stores()).database);
    this.digests.add(made);
    const { ownSqlRun } = stageRun;
    const record: StageRecord = {
      ...result,
      ...(ownSqlRun.length > 0 && { ownSql: ownSqlRun }),
      runId: this.record.id,
      fingerprint,
      finishedAt: now(),
      milliseconds: Math.round(performance.now() - started),
      // `recordDigests` fills in the digests when all stages have run.
      read: {},
      made,
    };
    this.record.finished[stage.name] = withoutDigests(record);
    if (!stage.isIdle?.(this.plan.settings)) this.records[stage.name] = record;
    if (!result.failedCheck) observer?.finished?.(stage.name, record.milliseconds);
  }

  private get allStates(): StageState[] {
    return [...this.plan.states, ...this.plan.later];
  }

  /** What this run's stages have read, and what the stages after --to read when they last ran. */
  private get allReads(): string[] {
    const ofLater = this.plan.later.flatMap(({ record }) => Object.keys(record?.read ?? {}));
    return [...this.stageRuns.flatMap(({ reads }) => reads), ...ofLater];
  }

  private async recordDigests(): Promise<void> {
    await this.digests.of(await this.readable(), this.allReads);
    for (const [name, record] of Object.entries(this.records)) {
      if (!record) continue;
      const reads = this.stageRuns.find(({ state }) => state.stage.name === name)?.reads;
      const read = reads ? this.digests.known(reads) : record.read;
      // A stage that did not run may have a table that has now been read for the first time.
      this.records[name] = { ...record, read, made: this.digests.known(Object.keys(record.made)) };
    }
  }

  /** The records that the workspace has if this run succeeds, given those that it had before. */
  recordsAfter(stages: readonly Stage[], before: StageRecords): StageRecords {
    const isTargetNew = this.startsTargetAfresh && this.draft.written.has(FILES.target);
    const later = this.plan.later.filter(({ stage }) => !(isTargetNew && stage.outputs.includes(FILES.target)));
    const isLater = (stage: Stage): boolean => later.some((state) => state.stage === stage);
    return Object.fromEntries(
      stages.map((stage) => [stage.name, (isLater(stage) ? before : this.records)[stage.name]]),
    );
  }

  /** A stage that had nothing to do may still have to tell of the others' new results in its files. */
  private async refreshReports(): Promise<void> {
    const stages = this.allStates.map(({ stage }) => stage);
    const before = Object.fromEntries(this.allStates.map(({ stage, record }) => [stage.name, record]));
    const records = coherentRecords(stages, this.recordsAfter(stages, before));
    for (const state of this.allStates) {
      const { name, showsRun } = state.stage;
      const isReadable = !state.loss && state.record?.fingerprint['its code'] === state.fingerprint['its code'];
      if (showsRun && records[name] && isReadable && !this.record.finished[name])
        await state.stage.refresh(this.stageRunOf(state, records).context);
    }
  }

  private throwIfCheckFailed(): void {
    const failed = Object.entries(this.record.finished).filter(([, record]) => record?.failedCheck);
    const [name, record] = failed[0] ?? [];
    if (!name || !record) return;
    this.record.stage = {
      name,
      startedAt: new Date(Date.parse(record.finishedAt) - record.milliseconds).toISOString(),
    };
    throw checkFailed(failed.map(([, each]) => each?.failedCheck).join('\n'));
  }

  /**
   * Gets the later stages ready while this thread waits for DuckDB. If that fails, the stage meets the failure again
   * when it runs, and reports it.
   */
  private preload(): void {
    if (this.headStarts.size > 0) return;
    const context = { settings: this.plan.settings, signal: this.request.signal };
    // DuckDB is first given its next work, which is often to save the source store.
    const workStarted = sleep(10);
    const isToCome = (state: StageState): boolean =>
      !this.record.skipped?.[state.stage.name] && !this.stageRuns.some((each) => each.state === state);
    for (const { stage } of this.plan.planned.filter(isToCome))
      this.headStarts.set(
        stage,
        workStarted.then(() => stage.preload(context)).catch(() => undefined),
      );
  }

  fail({ message }: Failure): void {
    if (this.tests.some((test) => test.file && isFailure(test)))
      this.record.failedFolder = this.plan.settings.sqlFolder ?? undefined;
    this.ledger.saveRun({ ...this.record, outcome: 'failed', error: message, finishedAt: now() });
  }
}
