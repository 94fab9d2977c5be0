import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Database } from '../base/database.js';
import { DAY, utcDate } from '../base/dates.js';
import { badInput } from '../base/failure.js';
import { readSql } from '../base/package.js';
import type { TimedResponse } from '../formats/realtime/observation.js';
import { Claim } from '../pipeline/claim.js';
import { Ledger } from '../pipeline/ledger.js';
import type { Workspace } from '../pipeline/workspace.js';
import { LastWords, MEMORY, type Words } from './last-words.js';
import { LogFiles } from './log-files.js';
import { lastPolls, pollKey, WATCH_KEYS } from './polls.js';

/** Entries for the ledger, which are made if and only if the rows are in the log. */
export type Marks = Record<string, unknown>;

const PENDING = `${WATCH_KEYS}pending`;

/** Keeps the work of a poll from growing with the log. An actual time stays true, and a flight's earlier times help to match it. */
const FORGET_OVERTAKEN = `
  delete from observations.log
  where flight is null and (subject in (select subject from batch where actual_at is not null) or (actual_at is null and subject in (select subject from batch)))`;

const SEEN = `${WATCH_KEYS}seen`;

/** The one writer of a workspace's observation log. Its database has what still holds of the recent log as `observations.log`. */
export class Recorder {
  private readonly lastWords = new LastWords();
  private lastNumber = 0;
  private day = '';

  private constructor(
    readonly database: Database,
    readonly files: LogFiles,
    readonly ledger: Ledger,
    private readonly claim: Claim,
  ) {}

  /** A synthetic log starts afresh, and is never mixed with a real one. */
  static async open(workspace: Workspace, isSynthetic = false): Promise<Recorder> {
    const ledger = Ledger.open(workspace.ledger);
    const claim = new Claim(ledger, 'watch', workspace.folder);
    const recorder = new Recorder(await Database.open(), new LogFiles(workspace), ledger, claim);
    await recorder.prepare(isSynthetic).catch(async (error: unknown) => {
      await recorder.close();
      throw error;
    });
    return recorder;
  }

  private async prepare(isSynthetic: boolean): Promise<void> {
    const { files, ledger, database } = this;
    if (files.exists && files.isSynthetic !== isSynthetic) {
      throw badInput(
        `${files.folder} holds a ${isSynthetic ? 'real' : 'synthetic'} log, and the two must not mix.\nUse another workspace, or move that folder away.`,
      );
    }
    if (isSynthetic) rmSync(files.folder, { recursive: true, force: true });
    if (!files.exists) ledger.removeAll(WATCH_KEYS);
    await files.create();
    if (isSynthetic) writeFileSync(files.syntheticMarker, '');

    const pending = ledger.get<{ file: string; marks: Marks }>(PENDING);
    this.mark(pending && existsSync(join(files.folder, pending.file)) ? pending.marks : {});
    for (const poll of lastPolls(ledger, 10))
      if (poll.outcome === 'running') ledger.put(pollKey(poll.at), { ...poll, outcome: 'abandoned' });

    await database.run(
      `create schema observations; ${readSql('schemas/observations.sql')} create table batch as from observations.log`,
    );
    this.lastNumber = files.lastNumber;
    if (this.lastNumber === 0) return;
    const log = files.scan(files.log);
    await database.run(`
      insert into observations.log
      with recent as not materialized (select * exclude (day) from ${log} where day >= (select max(day) from ${log}) - ${MEMORY / DAY + 1})
      from recent where flight is not null or number in (select max(number) from recent group by subject, actual_at is null)`);
    await this.lastWords.recall(database, ledger.get(SEEN));
  }

  private mark(marks: Marks): void {
    this.claim.whileHeld(() => {
      for (const [key, value] of Object.entries(marks)) this.ledger.put(key, value);
      this.ledger.remove(PENDING);
    });
  }

  /**
   * Appends what has changed, as one file. The responses are of one UTC day, in time order.
   * `marksFor` is told how many rows each gave.
   */
  async append(responses: readonly TimedResponse[], marksFor: (changes: number[]) => Marks): Promise<number> {
    const words: Words = new Map();
    const news = responses.map((response) => this.lastWords.newsIn(response, words));
    const rows = news.flat().map((row, index) => ({ ...row, number: this.lastNumber + index + 1 }));
    const marks = marksFor(news.map(({ length }) => length));
    const at = responses.at(-1)?.at ?? 0;
    if (rows.length > 0) {
      const file = this.files.nameFor(utcDate(at), this.lastNumber + 1, this.lastNumber + rows.length);
      await this.database.run('truncate batch');
      await this.database.insert('memory.batch', rows);
      // After a kill, whether the file is there decides whether these marks hold.
      this.claim.whileHeld(() => this.ledger.put(PENDING, { file, marks }));
      await this.files.write(this.database, file, 'from batch');
      this.lastNumber += rows.length;
      await this.database.run(`${FORGET_OVERTAKEN}; insert into observations.log from batch`);
    }
    this.lastWords.keep(words);
    this.mark(marks);
    if (rows.length > 0 && utcDate(at) > this.day) await this.beginDay(at);
    return rows.length;
  }

  private async beginDay(at: number): Promise<void> {
    this.day = utcDate(at);
    this.lastWords.forgetBefore(at - MEMORY - DAY);
    await this.database.run('delete from observations.log where epoch_ms(observed_at) < $oldest::double', {
      oldest: at - MEMORY,
    });
    await this.files.compact(this.database);
  }

  async close(): Promise<void> {
    const { repeated } = this.lastWords;
    try {
      if (repeated.length > 0) this.ledger.put(SEEN, repeated);
    } finally {
      this.database.close();
      this.claim.release();
      await this.ledger.close();
    }
  }
}
