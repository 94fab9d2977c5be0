import type { Database } from '../base/database.js';
import type { Settings } from '../settings/definitions.js';
import type { Draft } from './draft.js';
import type { FileDigests, StoreName, WorkspaceFile } from './workspace.js';

/** Something that the engineer would want to know, though the run goes on. */
export interface Warning {
  kind: string;
  subject: string;
  message: string;
}

export interface StageResult<Facts = unknown> {
  rowsIn: number;
  rowsOut: number;
  facts: Facts;
  warnings?: Warning[];
  /** Set when the stage did its work and found the data wanting. */
  failedCheck?: string;
}

/** Each thing that a stage's result depends on, under a name that reads well before "changed". */
export type Fingerprint = Record<string, string>;

/** What the ledger keeps of a stage that ran. */
export interface StageRecord<Facts = unknown> extends StageResult<Facts> {
  runId: string;
  /** The run that made the result of the stage before, as this stage found it. */
  builtOn: string | null;
  fingerprint: Fingerprint;
  finishedAt: string;
  milliseconds: number;
}

export type StageRecords = Partial<Record<string, StageRecord>>;

export interface StageInputs {
  settings: Settings;
  /** Left out when the run goes on with the workspace's own data. */
  dump?: string;
  last?: StageRecord;
  /** The workspace's files as they are now. */
  files: FileDigests;
  isIntact(file: WorkspaceFile): boolean;
}

export interface StageContext {
  settings: Settings;
  dump?: string;
  draft: Draft;
  /** The result that this one replaces. */
  last?: StageRecord;
  /** The results of the stages so far. */
  records: StageRecords;
  /** A database with the stores attached; only `writes` can be changed. */
  stores(writes?: StoreName): Promise<Database>;
  progress(text: string): void;
}

/** A stage's description is light; `run` imports the code that does the work. */
export interface Stage<Facts = unknown> {
  name: string;
  outputs: WorkspaceFile[];
  /** The folders and schemas that it relies on, besides its own folder and the engine. */
  code: string[];
  settings: (keyof Settings)[];
  /** Digests of the files that it reads from outside the workspace. */
  inputs?(inputs: StageInputs): Fingerprint;
  /** Loads heavy code ahead of `run`. */
  preload?(): Promise<unknown>;
  run(context: StageContext): Promise<StageResult<Facts>>;
}

/** The facts that a stage reported when it last ran. */
export const factsOf = <Facts>(stage: Stage<Facts>, records: StageRecords): Facts | undefined =>
  records[stage.name]?.facts as Facts | undefined;
