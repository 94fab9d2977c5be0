// Runs the SQL files of a stage, or the user's own in their place, and tests the tables that they fill.

import { defineSchema } from '../base/create-tables.js';
import type { Database, Parameters } from '../base/database.js';
import { badInput, checkFailed } from '../base/failure.js';
import { readSql } from '../base/package.js';
import { tableFilledBy } from '../base/sql-files.js';
import { runSteps, type Step } from '../base/step-order.js';
import { allTables, type Schema, type TableDefinition } from '../base/table-definitions.js';
import { type Analysis, analysisOf, isMet } from './analysed-sql.js';
import { type DataTest, isFailure, notesOf, runTest, type TestResult, testInFile } from './data-tests.js';
import { keyTestsOf } from './key-tests.js';
import { tablesReadBy } from './lineage.js';
import { type OwnSql, readOwnQuery } from './own-sql.js';
import { faultIn, mistakeIn, requireOneQuery } from './sql-errors.js';
import type { Warning } from './warning.js';

/** The table that a stage's SQL file fills: stages/legs/listings.status.sql fills `target.listings`. */
export const tableOf = (file: string): string => `target.${tableFilledBy(file)}`;

/**
 * The query in a stage's file, or in the user's `own` file in its place. That must be one query, since a second
 * statement could change any table of the target store.
 */
export async function queryIn(database: Database, file: string, own?: string): Promise<string> {
  if (!own) return readSql(file);
  const query = readOwnQuery(own);
  await requireOneQuery(database, query, own);
  return query;
}

/**
 * Fills a file's table with the rows of a query, and gives their number. `own` is the user's file that the query is
 * from, if it is.
 */
export const insertRows = (database: Database, file: string, query: string, own?: string): Promise<number> =>
  database.texts(`insert into ${tableOf(file)} by name (${query}\n)`).then(Number, (error: unknown) => {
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

interface ReadFile extends Analysis {
  file: string;
  query: string;
}

/** A query is large if the tables that it reads have more rows than this. */
const LARGE_ROWS = 150_000;

const PROGRESS_EVERY_MS = 500;

/** Work that is SQL: each file is one query, whose rows go to the target table that it is named after. */
export class SqlSteps {
  /** How many rows each table of the stores has, with any that were deleted. */
  private rows = new Map<string, number>();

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

  /** Reads a file, and tells the stage's run which tables it reads. */
  private async read(file: string): Promise<ReadFile> {
    const query = await queryIn(this.database, file, this.options.ownSql?.get(file));
    const tables = allTables().map(({ name }) => name);
    const analysis = analysisOf(query) ?? ((await tablesReadBy(this.database, [query], tables))[0] as Analysis);
    if (analysis.isExact) this.refuseLaterTables(file, analysis.tables);
    // The tests of its references read the tables that those point to.
    const references = allTables().find(({ name }) => name === tableOf(file))?.references ?? [];
    this.options.running?.(file, [...analysis.tables, ...references.map(({ table }) => table)]);
    return { ...analysis, file, query };
  }

  /** Despite its name, `estimated_size` counts each row that has been committed. */
  private async countRows(): Promise<void> {
    const counts = await this.database.texts(`
      select concat(database_name, '.', table_name, ' ', estimated_size) from duckdb_tables() where schema_name = 'main'`);
    this.rows = new Map(counts.map((text) => [text.replace(/ \d+$/, ''), Number(text.split(' ').at(-1))]));
  }

  private areLarge(tables: string[]): boolean {
    return tables.reduce((total, table) => total + (this.rows.get(table) ?? 0), 0) > LARGE_ROWS;
  }

  /** A step on a connection of its own. Planning a query takes longer than running it on a few rows, so it may be idle. */
  private step(name: string, reads: string[], isIdle: () => boolean, work: (own: Database) => Promise<void>): Step {
    const isLarge = (): boolean => this.areLarge(reads);
    const run = async (own: Database): Promise<void> => {
      if (isLarge()) {
        await own.useThreads();
        await own.trackProgress();
      }
      await this.reporting(name, own, work(own));
    };
    return { name, reads, isLarge, run: async () => (isIdle() ? undefined : this.database.aside(run)) };
  }

  private insertion({ file, query, tables, emptyIf }: ReadFile): Step {
    const table = tableOf(file);
    const givesNoRows = (): boolean => emptyIf !== undefined && isMet(emptyIf, (name) => this.rows.get(name) === 0);
    return this.step(table, tables, givesNoRows, async (database) => {
      const added = await insertRows(database, file, query, this.options.ownSql?.get(file));
      this.rows.set(table, (this.rows.get(table) ?? 0) + added);
    });
  }

  private workAfter(name: string, work: WorkAfter[string]): Step {
    const run = async (): Promise<void> => {
      await this.reporting(name, this.database, work(this.database));
      await this.countRows();
    };
    return { name, reads: [], isBarrier: true, isLarge: () => false, run };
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
    const reads = [table.name, ...table.references.map((reference) => reference.table)];
    const tests = (): DataTest[] => keyTestsOf(table, this.rows.get(table.name));
    const hasNone = (): boolean => tests().length === 0;
    return this.step(`checking ${table.name}`, reads, hasNone, async (database) => {
      for (const test of tests()) await this.runTest(database, test);
    });
  }

  /**
   * Fills the files' tables as if they ran in order, each followed by any work that `after` has for its table. Then it
   * tests keys and references.
   */
  async fill(files: readonly string[], after: WorkAfter = {}): Promise<void> {
    const steps: Step[] = [];
    for (const file of files) {
      steps.push(this.insertion(await this.read(file)));
      const work = after[tableOf(file)];
      if (work) steps.push(this.workAfter(tableOf(file), work));
    }
    const names = files.map(tableOf);
    const filled = this.schemas.flatMap(({ tables }) => tables).filter(({ name }) => names.includes(name));
    await this.countRows();
    await runSteps([...steps, ...filled.map((table) => this.testsOf(table))], this.database.threads);
  }

  /** Runs the tests in these files, and gives the notes of those that warn. */
  async test(files: readonly string[], parameters?: Parameters): Promise<Warning[]> {
    const notes = files.map((file) =>
      this.database.aside(async (database) =>
        notesOf(database, 'target', await this.runTest(database, testInFile(file), parameters)),
      ),
    );
    // A failure closes the database, so all tests must end first. Of several failures, the first in order is thrown.
    await Promise.allSettled(notes);
    return (await Promise.all(notes)).flat();
  }

  /** Reports the step's name and how far its query has come, until `work` ends. */
  private async reporting<Result>(what: string, database: Database, work: Promise<Result>): Promise<Result> {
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
    const timer = setInterval(() => report(database.percentDone), PROGRESS_EVERY_MS);
    return work.finally(() => clearInterval(timer));
  }
}
