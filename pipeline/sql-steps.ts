// Runs the SQL files of a stage, or the user's own in their place, and checks the tables that they fill.

import { defineSchema } from '../base/create-tables.js';
import type { Database } from '../base/database.js';
import { badInput, broken, checkFailed, Failure, messageOf, refusalIn } from '../base/failure.js';
import { readSql } from '../base/package.js';
import { tableFilledBy } from '../base/sql-files.js';
import { faultIn } from '../base/table-checks.js';
import type { Schema, TableDefinition } from '../base/table-definitions.js';
import type { OwnSql } from './own-sql.js';

/** The table that a stage's SQL file fills: stages/legs/listings.status.sql fills `target.listings`. */
export const tableOf = (file: string): string => `target.${tableFilledBy(file)}`;

export interface SqlOptions {
  /** The paths of the user's files, by the file of ours that each replaces. */
  ownSql?: OwnSql;
  progress?(text: string): void;
  /** Is called with each file that is run. */
  ran?(file: string): void;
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

/** Reads the user's query, and drops any semicolon at its end, since it will stand inside another statement. */
const readOwn = async (path: string): Promise<string> =>
  (await import('../base/files/text-file.js'))
    .readTextFile(path)
    .replace(/^((?:(?!--).)*);(\s|;|--.*)*$(?![\s\S])/m, '$1');

/** Turns an error into a failure that names the file at fault: ours (`file`), or the user's (`own`). */
function blamed(error: unknown, file: string, own?: string): unknown {
  const message = messageOf(error);
  if (error instanceof Failure) return error;
  if (!own) return /^(Parser|Binder|Catalog) Error/.test(message) ? broken(`${file}: ${message}`) : refusalIn(error);
  if (!/^(Parser|Binder|Catalog|Constraint|Conversion|Invalid Input|Out of Range|Not implemented) Error/.test(message))
    return error;
  const [, line] = /^LINE (\d+)/m.exec(message) ?? [];
  return badInput(`${own}${line ? `:${line}` : ''}: ${message.split(/\n+LINE /)[0]}`);
}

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
    return new SqlSteps(database, schemas, options);
  }

  private async insertion(file: string): Promise<Step> {
    const { ownSql, ran } = this.options;
    const own = ownSql?.get(file);
    const query = own ? await readOwn(own) : readSql(file);
    ran?.(file);
    return {
      name: tableOf(file),
      reads: query.match(/\btarget\.\w+/g) ?? [],
      run: (database) =>
        database
          .run(`insert into ${tableOf(file)} by name (${query}\n)`)
          .catch((error: unknown) => Promise.reject(blamed(error, file, own))),
    };
  }

  private check(table: TableDefinition): Step {
    const own = [...(this.options.ownSql?.values() ?? [])];
    return {
      name: `checking ${table.name}`,
      reads: [table.name, ...table.references.map((reference) => reference.table)],
      async run(database: Database): Promise<void> {
        const fault = await faultIn(database, table);
        if (fault)
          throw checkFailed(`${fault}.${own.length > 0 ? `\nThis stage ran your own ${own.join(', ')}.` : ''}`);
      },
    };
  }

  private async steps(files: readonly string[]): Promise<Step[]> {
    const steps: Step[] = [];
    for (const file of files) steps.push(await this.insertion(file));
    const filled = this.schemas.flatMap(({ tables }) => tables).filter(({ name }) => files.map(tableOf).includes(name));
    return [...steps, ...filled.map((table) => this.check(table))];
  }

  /**
   * Runs files in order, each followed by any work that `after` has for its table. Then it checks keys and references.
   */
  async fill(files: readonly string[], after: WorkAfter = {}): Promise<void> {
    for (const { name, run } of await this.steps(files)) {
      await this.reporting(name, run(this.database));
      if (after[name]) await this.reporting(name, after[name](this.database));
    }
  }

  /**
   * Like `fill`, for small tables, whose queries keep only one core busy. Each query starts as soon as the tables that
   * it names are filled. If the user has SQL of their own, the files run in order, since it may name tables in other
   * ways.
   */
  async fillSideBySide(files: readonly string[]): Promise<void> {
    if (this.options.ownSql?.size) return this.fill(files);
    const started = new Map<string, Promise<void>>();
    for (const { name, reads, run } of await this.steps(files)) {
      const needed = Promise.all(reads.map((table) => started.get(table)));
      started.set(
        name,
        needed.then(() => this.reporting(name, this.database.aside(run))),
      );
    }
    // A failure closes the database, so all steps must end first. Of several failures, the first in order is reported.
    await Promise.allSettled(started.values());
    for (const step of started.values()) await step;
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
