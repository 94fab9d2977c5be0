import type { Database } from '../base/database.js';
import { badInput, broken, messageOf } from '../base/failure.js';
import { readSql } from '../base/package.js';
import { defineTables } from '../base/table-definitions.js';
import type { StageContext } from './stage.js';

/** Work that is SQL: each file is one query, whose rows go to the target table that it is named after. */
export class SqlSteps {
  constructor(
    readonly database: Database,
    private readonly folder: string,
    private readonly progress?: (text: string) => void,
  ) {}

  /** Opens the target store for a stage, and empties the stage's tables. */
  static async begin(stage: string, context: StageContext): Promise<SqlSteps> {
    const database = await context.stores('target');
    await defineTables(database, stage);
    return new SqlSteps(database, `stages/${stage}`, context.progress);
  }

  /** Runs files in order. `listings.status` names `listings.status.sql`, one of several that fill `listings`. */
  async fill(...files: string[]): Promise<void> {
    for (const file of files) {
      const [table] = file.split('/').at(-1)?.split('.') ?? [];
      const path = `${this.folder}/${file}.sql`;
      this.progress?.(table ?? '');
      try {
        await this.database.run(`insert into target.${table} by name (\n${readSql(path)}\n)`);
      } catch (error) {
        // This is how a query's own error() comes back.
        const [, refusal] = /^Invalid Input Error: (.*)/.exec(messageOf(error)) ?? [];
        if (refusal) throw badInput(refusal);
        throw /^(Parser|Binder|Catalog) Error/.test(messageOf(error)) ? broken(`${path}: ${messageOf(error)}`) : error;
      }
    }
  }
}
