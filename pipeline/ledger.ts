import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { RootDatabase } from 'lmdb';
import { newerFormat } from '../base/failure.js';
import type { Settings } from '../settings/definitions.js';
import { closeLmdb, ledgerFailure, openLmdb } from './lmdb-file.js';
import type { StageRecords } from './stage.js';
import type { FileDigests, WorkspaceFile } from './workspace.js';

export const LEDGER_FORMAT = 1;

/** What a workspace holds: the last good result of each stage. */
export interface Contents {
  stages: StageRecords;
  files: FileDigests;
  /** The settings that shaped those results. */
  settings: Partial<Settings>;
  /** Set between deciding to put a run's files in place and having done so. */
  placing?: { runId: string; put: WorkspaceFile[]; remove: WorkspaceFile[] };
}

export interface RunRecord {
  id: string;
  startedAt: string;
  finishedAt?: string;
  outcome: 'running' | 'succeeded' | 'failed';
  planned: string[];
  /** The stage that is running, or that failed. */
  stage?: { name: string; startedAt: string };
  finished: StageRecords;
  error?: string;
}

/** A workspace's records, in LMDB so that several processes can share them. */
export class Ledger {
  private constructor(
    private readonly lmdb: RootDatabase,
    private readonly folder: string,
  ) {}

  static open(folder: string): Ledger {
    const ledger = Ledger.connect(folder, false);
    if (ledger.get('format') === undefined) ledger.put('format', LEDGER_FORMAT);
    return ledger;
  }

  /** Opens a ledger for reading, and makes none where there is none. */
  static read(folder: string): Ledger | undefined {
    return statSync(join(folder, 'data.mdb'), { throwIfNoEntry: false })?.size
      ? Ledger.connect(folder, true)
      : undefined;
  }

  private static connect(folder: string, readOnly: boolean): Ledger {
    const ledger = new Ledger(openLmdb(folder, readOnly), folder);
    const format = ledger.get<number>('format') ?? LEDGER_FORMAT;
    if (format > LEDGER_FORMAT) throw newerFormat(folder, format, LEDGER_FORMAT);
    return ledger;
  }

  private guarded<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw ledgerFailure(this.folder, error);
    }
  }

  get<Value>(key: string): Value | undefined {
    this.lmdb.resetReadTxn();
    return this.guarded(() => this.lmdb.get(key));
  }

  put(key: string, value: unknown): void {
    this.guarded(() => this.lmdb.putSync(key, value));
  }

  remove(key: string): void {
    this.lmdb.removeSync(key);
  }

  /** The values whose keys start with `prefix`, last key first. */
  latest<Value>(prefix: string, limit?: number): Value[] {
    this.lmdb.resetReadTxn();
    const range = this.lmdb.getRange({ start: `${prefix}\uffff`, end: prefix, reverse: true, limit });
    return this.guarded(() => [...range].map(({ value }) => value));
  }

  removeAll(prefix: string): void {
    this.exclusively(() => {
      for (const key of [...this.lmdb.getKeys({ start: prefix, end: `${prefix}\uffff` })]) this.lmdb.removeSync(key);
    });
  }

  /** Runs `work` while no other process writes. */
  exclusively<Result>(work: () => Result): Result {
    return this.guarded(() => this.lmdb.transactionSync(work));
  }

  get contents(): Contents {
    return this.get<Contents>('contents') ?? { stages: {}, files: {}, settings: {} };
  }

  set contents(contents: Contents) {
    this.put('contents', contents);
  }

  get lastRun(): RunRecord | undefined {
    return this.latest<RunRecord>('run/', 1)[0];
  }

  saveRun(run: RunRecord): void {
    this.put(`run/${run.startedAt}/${run.id}`, run);
  }

  close(): Promise<void> {
    return closeLmdb(this.lmdb, this.folder);
  }
}

/** Looks at a ledger, if there is one, without changing it. */
export async function readLedger<Result>(folder: string, look: (ledger?: Ledger) => Result): Promise<Result> {
  const ledger = Ledger.read(folder);
  try {
    return look(ledger);
  } finally {
    await ledger?.close();
  }
}
