import { basename } from 'node:path';
import type { Database } from '../base/database.js';
import { badInput, broken, checkFailed, Failure, messageOf, refusalIn } from '../base/failure.js';
import { readSql } from '../base/package.js';
import { faultIn } from '../base/table-checks.js';
import { defineSchema, type Schema } from '../base/table-definitions.js';
import type { OwnSql } from './own-sql.js';

/** `listings.status.sql` is one of several files that fill `listings`. */
export const tableOf = (file: string): string => `target.${basename(file).split('.')[0]}`;

export interface SqlOptions {
  ownSql?: OwnSql;
  progress?(text: string): void;
  /** Told of each file that has been run. */
  ran?(file: string): void;
}

const PROGRESS_EVERY_MS = 500;

/** As people save a query: perhaps with a semicolon at its end. */
const readOwn = async (path: string): Promise<string> =>
  (await import('../base/files/text-file.js'))
    .readTextFile(path)
    .replace(/^((?:(?!--).)*);(\s|;|--.*)*$(?![\s\S])/m, '$1');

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

  /** Runs files in order. */
  async fill(files: readonly string[]): Promise<void> {
    for (const file of files) {
      const own = this.options.ownSql?.get(file);
      const query = own ? await readOwn(own) : readSql(file);
      await this.reporting(tableOf(file), this.database.run(`insert into ${tableOf(file)} by name (${query}\n)`)).catch(
        (error: unknown) => Promise.reject(blamed(error, file, own)),
      );
      this.options.ran?.(file);
    }
  }

  /** Holds each table to its key and references. */
  async check(): Promise<void> {
    for (const table of this.schemas.flatMap(({ tables }) => tables)) {
      const fault = await this.reporting(`checking ${table.name}`, faultIn(this.database, table));
      const own = [...(this.options.ownSql?.values() ?? [])];
      if (fault) throw checkFailed(`${fault}.${own.length > 0 ? `\nThis stage ran your own ${own.join(', ')}.` : ''}`);
    }
  }

  private async reporting<Result>(what: string, work: Promise<Result>): Promise<Result> {
    const report = (percent?: number): void => {
      try {
        this.options.progress?.(
          `${what.replace('target.', '')}${percent === undefined ? '' : ` ${Math.floor(percent)}%`}`,
        );
      } catch {
        // An abort reaches the query by itself.
      }
    };
    report();
    const timer = setInterval(() => report(this.database.percentDone), PROGRESS_EVERY_MS);
    return work.finally(() => clearInterval(timer));
  }
}
