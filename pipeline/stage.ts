// What a stage is. The pipeline is a list of stages, such as load, legs and write, and each builds on earlier ones.
// They work in two DuckDB files, the stores: `source` has the input as it was read, and `target` what is made from it.
// The ledger, which is the workspace's record of its runs, keeps each stage's last result.
import type { Database } from '../base/database.js';
import { importModule } from '../base/modules.js';
import type { Schema } from '../base/table-definitions.js';
import type { Settings } from '../settings/definitions.js';
import type { StandingTests, TestResult } from './data-tests.js';
import type { Draft } from './draft.js';
import type { SqlSteps } from './sql-steps.js';
import type { Warning } from './warning.js';
import { FILES, type FileDigests, isTimetableStore, type StoreName, type WorkspaceFile } from './workspace.js';

export type { Warning };

export interface StageResult<Facts = unknown> {
  rowsIn: number;
  rowsOut: number;
  /** What the stage has to tell the summary and later stages, such as how many lines it made. */
  facts: Facts;
  warnings?: Warning[];
  /** The results of all the user's tests, and of those of rutefly's own that returned rows. */
  tests?: TestResult[];
  /** Set when the stage did its work and found the data wanting. The run fails, once it has written its report. */
  failedCheck?: string;
}

/** A digest or value of each thing that a stage's result depends on. A key is shown as in "the fixes changed". */
export type Fingerprint = Record<string, string>;

/**
 * Digests of content, by the name of a table (`target.legs`) or a file (`out/netex.zip`). A stage's own name stands for
 * the views and macros that it defines, which any later stage may use.
 */
export type Digests = Record<string, string>;

/** What the ledger keeps of a stage that ran. */
export interface StageRecord<Facts = unknown> extends StageResult<Facts> {
  runId: string;
  /** What it read of the earlier stages' results. It need not run again while that stays the same. */
  read: Digests;
  /** A table that no later stage has read has an empty digest. */
  made: Digests;
  fingerprint: Fingerprint;
  finishedAt: string;
  milliseconds: number;
  /** The user's SQL files that it ran in place of its own. */
  ownSql?: string[];
}

export type StageRecords = Partial<Record<string, StageRecord>>;

/** A record without its digests, as the list of past runs has it. */
export type StageReport = Omit<StageRecord, 'read' | 'made'>;
export type StageReports = Partial<Record<string, StageReport>>;

export interface StageInputs {
  settings: Settings;
  /** Left out when the run goes on with the workspace's own data. */
  dump?: string;
  last?: StageRecord;
  /** The workspace's files as they are now. */
  files: FileDigests;
  /** Whether the file is there, and is as the last run left it. */
  isIntact(file: WorkspaceFile): boolean;
}

/** What a stage has set up ahead of its turn, while the earlier stages ran. The run closes it. */
export interface HeadStart {
  close(): Promise<void>;
}

/** What is known of a run before a stage's turn. */
export type EarlyContext = Pick<StageContext, 'settings' | 'signal'>;

export interface StageContext {
  settings: Settings;
  dump?: string;
  /** The folder in which the run writes its files until it succeeds. */
  draft: Draft;
  /** The result that this one replaces. */
  last?: StageRecord;
  /** Whether the user has asked for the stage to run, whatever has changed. */
  isForced: boolean;
  /** The results of the stages so far. */
  records: StageRecords;
  /** The results of tests that a report may show. */
  standingTests(): StandingTests;
  /** A database with the stores attached; only `writes` can be changed. */
  stores(writes?: StoreName): Promise<Database>;
  /** Opens the target store, and empties the tables of these schemas. */
  sqlSteps(...schemas: Schema[]): Promise<SqlSteps>;
  /** The tables of the source and target stores. */
  tables: string[];
  /** Records that the stage reads these tables, and gives the digests of all that such a reading depends on. */
  reading(tables: string[]): Promise<Digests>;
  /** What its module's `startEarly` gave, if that was called and did not fail. */
  headStart?: Promise<HeadStart | undefined>;
  progress(text: string): void;
  signal?: AbortSignal;
}

/** The part of the context that a stage needs if it only runs SQL. */
export type SqlContext = Pick<StageContext, 'settings' | 'sqlSteps'>;

/** A stage's description is light: its work is in a module that is loaded only when it runs. */
export interface StageDescription {
  name: string;
  /** The module that exports `run`. All that it imports or names is the stage's code. */
  work: URL;
  /** Other modules that count as its code, which the work is handed and does not import. */
  alsoRuns?: URL[];
  /** Other files of the package that count as its code, and that it does not name by their whole paths. */
  alsoReads?: string[];
  /** The tables, views and macros that it makes in the target store. */
  schemas?(): Schema[];
  /** Its SQL files, which the user's own can replace. */
  sql?: readonly string[];
  /** The SQL files of its tests, apart from those of keys and references. */
  tests?: readonly string[];
  /** Whether its TypeScript or its tests read a table or file. What its SQL files read is worked out from them. */
  reads?(name: string): boolean;
  /**
   * Set if its files also tell of the other stages' results. Its module then exports `refresh`, which brings them up to
   * date after a run in which this stage had nothing to do.
   */
  showsRun?: boolean;
  /** Whether there is nothing for it to do with these settings. It is then left out, once its last result is gone. */
  isIdle?(settings: Settings): boolean;
  outputs: WorkspaceFile[];
  settings: (keyof Settings)[];
  /** Digests of the files that it reads from outside the workspace. */
  inputs?(inputs: StageInputs): Fingerprint;
  /** The nouns for its `rowsIn` and `rowsOut`, such as row and leg. */
  counts: [rowsIn: string, rowsOut: string];
}

export interface Stage<Facts = unknown> extends StageDescription {
  /** Loads its code ahead of `run`, and lets it start on any work that needs no earlier result. */
  preload(context: EarlyContext): Promise<HeadStart | undefined>;
  run(context: StageContext): Promise<StageResult<Facts>>;
  refresh(context: StageContext): Promise<void>;
}

/** What a stage's module exports. Only one that `showsRun` has `refresh`. */
interface StageWork<Facts> {
  run(context: StageContext, ...more: unknown[]): Promise<StageResult<Facts>>;
  refresh(context: StageContext): Promise<void>;
  startEarly?(context: EarlyContext, ...more: unknown[]): Promise<HeadStart | undefined>;
}

/** `more` is passed to the module's `run` and `startEarly` after the context. */
export function defineStage<Facts>(description: StageDescription, ...more: unknown[]): Stage<Facts> {
  const work = (): Promise<StageWork<Facts>> => importModule(description.work);
  return {
    ...description,
    async preload(context: EarlyContext): Promise<HeadStart | undefined> {
      const [module] = await Promise.all([work(), ...(description.alsoRuns ?? []).map(importModule)]);
      return module.startEarly?.(context, ...more);
    },
    run: async (context) => (await work()).run(context, ...more),
    refresh: async (context) => (await work()).refresh(context),
  };
}

/** Whether a stage has a part in making the timetable, as opposed to reading it. */
export const makesTimetable = ({ outputs }: StageDescription): boolean => outputs.some(isTimetableStore);

export const runsOwnTests = ({ outputs }: StageDescription): boolean => outputs.includes(FILES.own);

/** The facts that a stage reported when it last ran. */
export const factsOf = <Facts>(stage: Stage<Facts>, records: StageReports): Facts | undefined =>
  records[stage.name]?.facts as Facts | undefined;

export const testsIn = (records: StageReports): TestResult[] =>
  Object.values(records).flatMap((record) => record?.tests ?? []);
