// Runs the SQL files of a stage, or the user's own in their place, and tests the tables that they fill.

import { defineSchema } from '../base/create-tables.js';
import type { Database, Parameters } from '../base/database.js';
import { badInput, checkFailed } from '../base/failure.js';
import { readSql } from '../base/package.js';
import { tableFilledBy } from '../base/sql-files.js';
import { allTables, type Schema, type TableDefinition } from '../base/table-definitions.js';
import { type DataTest, isFailure, notesOf, runTest, type TestResult, testInFile } from './data-tests.js';
import { keyTestsOf } from './key-tests.js';
import { tablesReadBy } from './lineage.js';
import { type OwnSql, readOwnQuery } from './own-sql.js';
import { faultIn, mistakeIn, requireOneQuery } from './sql-errors.js';
import type { Warning } from './warning.js';

/** The table that a stage's SQL file fills: stages/legs/listings.status.sql fills `target.listings`. */
export const tableOf = (file: string): string => `target.${tableFilledBy(file)}`;

/** Fills a file's table with the rows of a query. `own` is the user's file that the query is from, if it is. */
export const insertRows = (database: Database, file: string, query: string, own?: string): Promise<void> =>
  database.run(`insert into ${tableOf(file)} by name (${query}\n)`).catch((error: unknown) => {
    throw own ? mistakeIn(own, error) : faultIn(file, error);
  });

export interface SqlOptions {
  /** The paths of the user's files, by the file of ours that each replaces. */
  ownSql?: OwnSql;
  /** The tables that the earlier stages have made. The user's files may read no others but the stage's own. */
  available?: string[];
  progress?(text: string): void;
  /** Is called before each file is run, with the tables that it reads. */
  running?(file: string, reads: string[]): void;
  /** Is called with the result of each test. */
  tested?(result: TestResult): void;
}

/** Work that SQL cannot do. Each piece is listed under the table after which it is done. */
export type WorkAfter = Record<string, (database: Database) => Promise<void>>;

interface Step {
  /** For a step that fills a table, this is the table's name. */
  name: string;
  /** The tables that must be filled before it can run. */
  reads: string[];
  run(database: Database): Promise<void>;
}

const PROGRESS_EVERY_MS = 500;

/** Work that is SQL: each file is one query, whose rows go to the target table that it is named after. */
export class SqlSteps {
  private constructor(
    readonly database: Database,
    private readonly schemas: Schema[],
    private readonly options: SqlOptions,
  ) {}

  /** Creates the schemas' tables, empty. */
  static async begin(database: Database, schemas: Schema[], options: SqlOptions = {}): Promise<SqlSteps> {
    for (const schema of schemas) await defineSchema(database, schema);
    await database.run('create schema if not exists target.tests');
    return new SqlSteps(database, schemas, options);
  }

  /** The store may still have a later stage's tables from the last run, and DuckDB would read those old rows. */
  private refuseLaterTables(file: string, reads: string[]): void {
    const { ownSql, available } = this.options;
    const own = ownSql?.get(file);
    if (!own || !available) return;
    const made = [...available, ...this.schemas.flatMap(({ tables }) => tables.map(({ name }) => name))];
    const unmade = reads.find((table) => table.startsWith('target.') && !made.includes(table));
    if (unmade)
      throw badInput(
        `${own} reads ${unmade}, which neither its own stage nor an earlier one makes. Read only the tables of those stages.`,
      );
  }

  /** The user's file must be one query, since a second statement could change any table of the target store. */
  private async queryIn(file: string): Promise<string> {
    const own = this.options.ownSql?.get(file);
    if (!own) return readSql(file);
    const query = readOwnQuery(own);
    await requireOneQuery(this.database, query, own);
    return query;
  }

  /** Reads the files, and tells the stage's run which tables each of them reads. */
  private async read(files: readonly string[]): Promise<{ file: string; query: string; reads: string[] }[]> {
    const queries: string[] = [];
    for (const file of files) queries.push(await this.queryIn(file));
    const allReads = await tablesReadBy(
      this.database,
      queries,
      allTables().map(({ name }) => name),
    );
    return files.map((file, index) => {
      const { tables: reads = [], isExact } = allReads[index] ?? {};
      if (isExact) this.refuseLaterTables(file, reads);
      // The tests of its references read the tables that those point to.
      const references = allTables().find(({ name }) => name === tableOf(file))?.references ?? [];
      this.options.running?.(file, [...reads, ...references.map(({ table }) => table)]);
      return { file, query: queries[index] ?? '', reads };
    });
  }

  private async insertions(files: readonly string[]): Promise<Step[]> {
    return (await this.read(files)).map(({ file, query, reads }) => ({
      name: tableOf(file),
      reads,
      run: (database) => insertRows(database, file, query, this.options.ownSql?.get(file)),
    }));
  }

  /** Runs one of rutefly's tests. A failure ends the stage, since nothing can be built on a broken table. */
  private async runTest(database: Database, test: DataTest, parameters?: Parameters): Promise<TestResult> {
    const result = await runTest(database, 'target', test, parameters);
    this.options.tested?.(result);
    if (!isFailure(result)) return result;
    const own = [...(this.options.ownSql?.values() ?? [])];
    const suspects = own.length > 0 ? `\nThis stage ran your own ${own.join(', ')}.` : '';
    throw checkFailed(`${result.firstRows[0]?.message}${suspects}`);
  }

  private testsOf(table: TableDefinition): Step {
    return {
      name: `checking ${table.name}`,
      reads: [table.name, ...table.references.map((reference) => reference.table)],
      run: async (database) => {
        for (const test of keyTestsOf(table)) await this.runTest(database, test);
      },
    };
  }

  private async steps(files: readonly string[]): Promise<Step[]> {
    const filled = this.schemas.flatMap(({ tables }) => tables).filter(({ name }) => files.map(tableOf).includes(name));
    return [...(await this.insertions(files)), ...filled.map((table) => this.testsOf(table))];
  }

  /**
   * Runs files in order, each followed by any work that `after` has for its table. Then it tests keys and references.
   */
  async fill(files: readonly string[], after: WorkAfter = {}): Promise<void> {
    for (const { name, run } of await this.steps(files)) {
      await this.reporting(name, run(this.database));
      if (after[name]) await this.reporting(name, after[name](this.database));
    }
  }

  /**
   * Like `fill`, for small tables, whose queries keep only one core busy. Each query starts as soon as the tables that
   * it reads are filled, and the earlier queries that read its own table have ended.
   */
  async fillSideBySide(files: readonly string[]): Promise<void> {
    const started: (Step & { ended: Promise<void> })[] = [];
    for (const step of await this.steps(files)) {
      const awaited = started.filter(
        ({ name, reads }) => step.reads.includes(name) || reads.includes(step.name) || name === step.name,
      );
      const ready = Promise.all(awaited.map(({ ended }) => ended));
      started.push({ ...step, ended: ready.then(() => this.reporting(step.name, this.database.aside(step.run))) });
    }
    await this.allInOrder(started.map(({ ended }) => ended));
  }

  /** Runs the tests in these files, and gives the notes of those that warn. */
  async test(files: readonly string[], parameters?: Parameters): Promise<Warning[]> {
    const notes = files.map((file) =>
      this.database.aside(async (database) =>
        notesOf(database, 'target', await this.runTest(database, testInFile(file), parameters)),
      ),
    );
    return (await this.allInOrder(notes)).flat();
  }

  /** A failure closes the database, so all work must end first. Of several failures, the first in order is thrown. */
  private async allInOrder<Result>(work: Promise<Result>[]): Promise<Result[]> {
    await Promise.allSettled(work);
    return Promise.all(work);
  }

  /** Reports the step's name and how far its query has come, until `work` ends. */
  private async reporting<Result>(what: string, work: Promise<Result>): Promise<Result> {
    const report = (percent?: number): void => {
      try {
        this.options.progress?.(
          `${what.replace('target.', '')}${percent === undefined ? '' : ` ${Math.floor(percent)}%`}`,
        );
      } catch {
        // A report throws once the run is aborted, but the abort also interrupts the query, which then fails.
      }
    };
    report();
    const timer = setInterval(() => report(this.database.percentDone), PROGRESS_EVERY_MS);
    return work.finally(() => clearInterval(timer));
  }
}
