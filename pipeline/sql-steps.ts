import { readFileSync } from 'node:fs';
import type { Database } from './database.js';
import { broken, messageOf } from './failure.js';
import { packagePath } from './package.js';
import type { StageContext } from './stage.js';
import { defineTables } from './stores.js';

/** A stage that is SQL: each of its files is one query, whose rows go to the table that it is named after. */
export class SqlSteps {
  private constructor(
    readonly database: Database,
    private readonly stage: string,
    private readonly context: StageContext,
  ) {}

  /** Opens the target store, and empties the stage's tables. */
  static async begin(stage: string, context: StageContext): Promise<SqlSteps> {
    const database = await context.stores('target');
    await defineTables(database, stage);
    return new SqlSteps(database, stage, context);
  }

  /** Runs files in order. `listings.status` names `listings.status.sql`, one of several that fill `listings`. */
  async fill(...files: string[]): Promise<void> {
    for (const file of files) {
      const [table] = file.split('/').at(-1)?.split('.') ?? [];
      const path = `stages/${this.stage}/${file}.sql`;
      this.context.progress(table ?? '');
      try {
        await this.database.run(`insert into target.${table} by name (\n${readFileSync(packagePath(path), 'utf8')}\n)`);
      } catch (error) {
        throw /^(Parser|Binder|Catalog) Error/.test(messageOf(error)) ? broken(`${path}: ${messageOf(error)}`) : error;
      }
    }
  }
}
