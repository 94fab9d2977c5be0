// The ledger is a folder of JSON files in which a workspace records its runs, publications and polls.
// A claim is the lock that lets one process at a time do a kind of work there, such as a run.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { newerFormat, unreadable } from '../base/failure.js';
import { appendJsonLines, parseJsonLines, toJsonLines } from '../base/files/json-lines.js';
import { withLock } from '../base/files/lock.js';
import type { Settings } from '../settings/definitions.js';
import type { Placing } from './draft.js';
import { damagedLedger } from './ledger-damage.js';
import { type LedgerFiles, readFormat1, removeFormat1 } from './ledger-format-1.js';
import { withDigests } from './ledger-format-2.js';
import type { StageRecord, StageRecords, StageReport, StageReports } from './stage.js';
import type { FileDigests } from './workspace.js';

/** Format 1 was one LMDB database. Format 2 had no digests of what each stage read and made. */
export const LEDGER_FORMAT = 3;

/** What a workspace holds: the last good result of each stage. */
export interface Contents {
  stages: StageRecords;
  /** The digest of each store and output file as it was written, by which a later change to it is noticed. */
  files: FileDigests;
  /** The settings that shaped those results. */
  settings: Partial<Settings>;
  /** The flags that the last run had for stages that it did not get to. */
  waiting?: Partial<Settings>;
  /** Set between deciding to put a run's files in place and having done so. */
  placing?: Placing;
  /** Set while the reports leave out the user's tests, which were stale when they were written. */
  reportsLackTests?: boolean;
}

export interface RunRecord {
  id: string;
  startedAt: string;
  finishedAt?: string;
  outcome: 'running' | 'succeeded' | 'failed';
  planned: string[];
  /** The stage that is running, or that failed. */
  stage?: { name: string; startedAt: string };
  /** The stages that ran to their end. Their digests are only in the workspace's contents. */
  finished: StageReports;
  /** The stages that turned out not to need running, with the results that they kept. */
  skipped?: StageReports;
  error?: string;
  /** What it was given, if it has not succeeded. The workspace's contents then say nothing of that. */
  given?: { inputs?: string[]; settings: Partial<Settings> };
  /** The SQL folder that has a test which failed, in this run or an earlier one, and has not passed since. */
  failedFolder?: string;
}

export const withoutDigests = ({ read: _, made: __, ...record }: StageRecord): StageReport => record;

/**
 * A workspace's records: documents (NAME.json), which are replaced whole, and lists (NAME.jsonl), which only grow.
 * Anyone may read them at any time. Each has one writer: the holder of the claim that it belongs to.
 */
export class Ledger {
  private constructor(
    readonly folder: string,
    /**
     * The content of a ledger in format 1. A reader uses it in place of the folder's files, which a writer will make.
     */
    private readonly format1?: LedgerFiles,
  ) {}

  /** Opens a ledger for writing. It is made, or converted to this format, if need be. */
  static open(folder: string): Ledger {
    mkdirSync(folder, { recursive: true });
    const ledger = new Ledger(folder);
    if (!ledger.hasFormat()) ledger.exclusively(() => ledger.hasFormat() || ledger.create());
    if (ledger.get<{ format: number }>('format')?.format !== LEDGER_FORMAT)
      ledger.exclusively(() => ledger.put('format', { format: LEDGER_FORMAT }));
    removeFormat1(folder);
    return ledger;
  }

  /** Opens a ledger for reading, and changes nothing. */
  static read(folder: string): Ledger | undefined {
    if (!existsSync(folder)) return undefined;
    const ledger = new Ledger(folder);
    if (ledger.hasFormat()) return ledger;
    const earlier = new Ledger(folder, readFormat1(folder));
    return earlier.hasFormat() ? earlier : ledger;
  }

  /** Whether the folder says which format it has. A format that is newer than this release knows is refused. */
  private hasFormat(): boolean {
    const document = this.get<{ format: number }>('format');
    if (!document) return false;
    if (!Number.isInteger(document.format)) throw damagedLedger(this.folder, 'format.json names no format');
    if (document.format > LEDGER_FORMAT) throw newerFormat(this.folder, document.format, LEDGER_FORMAT);
    return true;
  }

  /** The format is written last, so a conversion that is killed counts for nothing and is done again. */
  private create(): void {
    for (const [file, text] of Ledger.read(this.folder)?.format1 ?? [])
      if (file !== 'format.json') this.replace(file, text);
    this.put('format', { format: LEDGER_FORMAT });
  }

  /** A file's bytes, or nothing if it is missing or empty. */
  private bytesOf(file: string): Buffer | undefined {
    const path = join(this.folder, file);
    try {
      const bytes = this.format1 ? Buffer.from(this.format1.get(file) ?? '') : readFileSync(path);
      return bytes.length > 0 ? bytes : undefined;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw unreadable(path, error);
    }
  }

  private parsed<Result>(file: string, parse: (bytes: Buffer) => Result): Result | undefined {
    const bytes = this.bytesOf(file);
    try {
      return bytes && parse(bytes);
    } catch {
      throw damagedLedger(this.folder, `${file} cannot be read`);
    }
  }

  private replace(file: string, text: string, flush = true): void {
    const draft = join(this.folder, `.${file}.new`);
    writeFileSync(draft, text, { flush });
    renameSync(draft, join(this.folder, file));
  }

  get<Value>(document: string): Value | undefined {
    return this.parsed(`${document}.json`, (bytes) => JSON.parse(String(bytes)));
  }

  put(document: string, value: object): void {
    this.replace(`${document}.json`, toJsonLines([value]));
  }

  /** The last value of each key, in the order that the keys first came. */
  list<Value>(list: string): Map<string, Value> {
    const values = new Map<string, Value>();
    this.parsed(`${list}.jsonl`, (bytes) => {
      for (const { key, value } of parseJsonLines<{ key: string; value: Value }>(bytes)) values.set(key, value);
    });
    return values;
  }

  /** Adds values by their keys. To add the same again changes nothing. */
  append(list: string, values: Record<string, unknown>): void {
    const lines = Object.entries(values).map(([key, value]) => ({ key, value }));
    if (lines.length === 0) return;
    const path = join(this.folder, `${list}.jsonl`);
    mkdirSync(dirname(path), { recursive: true });
    appendJsonLines(path, lines);
  }

  /** A list that would grow too long is kept in parts, as `NAME/PART`. These are their names, in order. */
  partsOf(list: string): string[] {
    const folder = join(this.folder, list);
    return existsSync(folder)
      ? readdirSync(folder)
          .flatMap((file) => /^(.*)\.jsonl$/.exec(file)?.[1] ?? [])
          .sort()
      : [];
  }

  /** Removes a document or a list. */
  remove(name: string): void {
    for (const file of [`${name}.json`, `${name}.jsonl`]) rmSync(join(this.folder, file), { force: true });
  }

  /** Does a moment's writing under the ledger's own lock, for a writer that has no claim on the workspace. */
  exclusively<Result>(work: () => Result): Result {
    return withLock(join(this.folder, 'ledger.lock'), work);
  }

  get contents(): Contents {
    const contents = this.get<Contents>('contents') ?? { stages: {}, files: {}, settings: {} };
    if (contents.stages && contents.files && contents.settings)
      return { ...contents, stages: withDigests(contents.stages) };
    throw damagedLedger(this.folder, 'contents.json is incomplete');
  }

  set contents(contents: Contents) {
    this.put('contents', contents);
  }

  get lastRun(): RunRecord | undefined {
    const bytes = this.bytesOf('last-run.json');
    try {
      return bytes && JSON.parse(String(bytes));
    } catch {
      // A run's progress is not flushed, so a power cut can spoil it.
      return undefined;
    }
  }

  saveRun(run: RunRecord): void {
    const isOver = run.outcome !== 'running';
    if (isOver) this.append('runs', { [`${run.startedAt}/${run.id}`]: run });
    this.replace('last-run.json', toJsonLines([run]), isOver);
  }
}

/** Looks at a ledger, if there is one, without changing it. */
export const readLedger = async <Result>(folder: string, look: (ledger?: Ledger) => Result): Promise<Result> =>
  look(Ledger.read(folder));
