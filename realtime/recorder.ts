import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Database, type Resources } from '../base/database.js';
import { DAY, utcDate } from '../base/dates.js';
import { badInput } from '../base/failure.js';
import { readSql } from '../base/package.js';
import type { TimedResponse } from '../formats/live/observation.js';
import { claimWhenFree } from '../pipeline/claim.js';
import { Ledger } from '../pipeline/ledger.js';
import type { Workspace } from '../pipeline/workspace.js';
import { LastValues, REMEMBERED_FOR, type Values } from './last-values.js';
import { LogFiles } from './log-files.js';
import { type Progress, WatchState } from './watch-state.js';

/** Keeps the work of a poll from growing with the log. An actual time stays true, and a flight's earlier times help to match it. */
const DROP_SUPERSEDED = `
  delete from observations.log
  where flight is null and (subject in (select subject from batch where actual_at is not null) or (actual_at is null and subject in (select subject from batch)))`;

/** The one writer of a workspace's observation log. Its database has what still holds of the recent log as `observations.log`. */
export class Recorder {
  private readonly lastValues = new LastValues();
  private lastNumber = 0;
  private day = '';

  private constructor(
    readonly database: Database,
    readonly files: LogFiles,
    readonly state: WatchState,
    private readonly release: () => void,
  ) {}

  /** A synthetic log starts afresh, and is never mixed with a real one. */
  static async open(workspace: Workspace, resources: Resources, isSynthetic = false): Promise<Recorder> {
    const ledger = Ledger.open(workspace.ledger);
    const release = await claimWhenFree(workspace.ledger, 'watch', workspace.folder, resources);
    let database: Database | undefined;
    try {
      database = await Database.open(resources);
      const recorder = new Recorder(database, new LogFiles(workspace), new WatchState(ledger), release);
      await recorder.prepare(isSynthetic);
      return recorder;
    } catch (error) {
      database?.close();
      release();
      throw error;
    }
  }

  private async prepare(isSynthetic: boolean): Promise<void> {
    const { files, state, database } = this;
    if (files.exists && files.isSynthetic !== isSynthetic) {
      throw badInput(
        `${files.folder} holds a ${isSynthetic ? 'real' : 'synthetic'} log, and the two must not mix.\nUse another workspace, or move that folder away.`,
      );
    }
    if (isSynthetic) rmSync(files.folder, { recursive: true, force: true });
    if (!files.exists) state.clear();
    await files.create();
    if (isSynthetic) writeFileSync(files.syntheticMarker, '');

    state.recover((file) => existsSync(join(files.folder, file)));

    await database.run(
      `create schema observations; ${readSql('schemas/observations.sql')} create table batch as from observations.log`,
    );
    this.lastNumber = files.lastNumber;
    if (this.lastNumber === 0) return;
    const log = files.scan(files.log);
    await database.run(`
      insert into observations.log
      with recent as not materialized (select * exclude (day) from ${log} where day >= (select max(day) from ${log}) - ${REMEMBERED_FOR / DAY + 1})
      from recent where flight is not null or number in (select max(number) from recent group by subject, actual_at is null)`);
    await this.lastValues.load(database, state.seen);
  }

  /**
   * Appends what has changed, as one file. The responses are of one UTC day, in time order.
   * `progressFor` is told how many rows each gave.
   */
  async append(responses: readonly TimedResponse[], progressFor: (changes: number[]) => Progress): Promise<number> {
    const values: Values = new Map();
    const changes = responses.map((response) => this.lastValues.changesIn(response, values));
    const rows = changes.flat().map((row, index) => ({ ...row, number: this.lastNumber + index + 1 }));
    const progress = progressFor(changes.map(({ length }) => length));
    const at = responses.at(-1)?.at ?? 0;
    if (rows.length > 0) {
      const file = this.files.nameFor(utcDate(at), this.lastNumber + 1, this.lastNumber + rows.length);
      await this.database.run('truncate batch');
      await this.database.insert('memory.batch', rows);
      this.state.announce(file, progress);
      await this.files.write(this.database, file, 'from batch');
      this.lastNumber += rows.length;
      await this.database.run(`${DROP_SUPERSEDED}; insert into observations.log from batch`);
    }
    this.lastValues.keep(values);
    this.state.save(progress);
    if (rows.length > 0 && utcDate(at) > this.day) await this.beginDay(at);
    return rows.length;
  }

  private async beginDay(at: number): Promise<void> {
    this.day = utcDate(at);
    this.lastValues.forgetBefore(at - REMEMBERED_FOR - DAY);
    await this.database.run('delete from observations.log where epoch_ms(observed_at) < $oldest::double', {
      oldest: at - REMEMBERED_FOR,
    });
    await this.files.compact(this.database);
  }

  async close(): Promise<void> {
    const { repeated } = this.lastValues;
    try {
      if (repeated.length > 0) this.state.seen = repeated;
    } finally {
      this.database.close();
      this.release();
    }
  }
}
