import { createRequire } from 'node:module';
import type * as DuckDB from '@duckdb/node-api';

/** Loaded on first use, and by `require`, which takes half the time of `import` for this package. */
export const duckdb = (): typeof DuckDB => createRequire(import.meta.url)('@duckdb/node-api');

export type Value = string | number | boolean | null;
export type Parameters = Record<string, Value>;

/** Text as a SQL string, for the few statements that take no parameters. */
export const sqlString = (text: string): string => `'${text.replaceAll("'", "''")}'`;

const asJson = (query: string): string => `select to_json(result_row)::varchar from (${query}\n) as result_row`;

/** Adds rows to a table; each value is cast to its column's type. */
export interface Appender {
  append(row: readonly Value[]): void;
  close(): void;
}

/** One DuckDB in memory, to which stores are attached. */
export class Database {
  private constructor(
    private readonly instance: DuckDB.DuckDBInstance,
    readonly connection: DuckDB.DuckDBConnection,
  ) {}

  static async open(options: Record<string, string> = {}): Promise<Database> {
    const instance = await duckdb().DuckDBInstance.create(':memory:', {
      autoinstall_known_extensions: 'false',
      autoload_known_extensions: 'false',
      temp_directory: '',
      ...options,
    });
    const database = new Database(instance, await instance.connect());
    // ICU would otherwise take both from the machine.
    await database.run("set global TimeZone = 'UTC'; set global Calendar = 'gregorian'");
    return database;
  }

  async run(sql: string, parameters?: Parameters): Promise<void> {
    await this.connection.run(sql, parameters);
  }

  /** Runs a statement on a connection of its own, beside other queries. */
  async runAside(sql: string): Promise<void> {
    const connection = await this.instance.connect();
    await connection.run(sql).finally(() => connection.closeSync());
  }

  /** A query's rows as plain objects, with dates as text. */
  async rows<Row>(query: string, parameters?: Parameters): Promise<Row[]> {
    const result = await this.connection.runAndReadAll(asJson(query), parameters);
    return result.getRows().map(([json]) => JSON.parse(json as string));
  }

  async row<Row>(query: string, parameters?: Parameters): Promise<Row> {
    const [row] = await this.rows<Row>(query, parameters);
    if (row === undefined) throw new Error(`No row from: ${query}`);
    return row;
  }

  async count(table: string): Promise<number> {
    return (await this.row<{ total: number }>(`select count(*) as total from ${table}`)).total;
  }

  /**
   * Like `rows`, as JSON text, a chunk at a time.
   * The result waits in DuckDB, since the client's own streaming takes an error on the way for the end of the rows.
   */
  async *jsonChunks(query: string, parameters?: Parameters): AsyncGenerator<string[]> {
    for await (const chunk of await this.connection.run(asJson(query), parameters))
      yield chunk.getColumnValues(0) as string[];
  }

  async *stream<Row>(query: string, parameters?: Parameters): AsyncGenerator<Row> {
    for await (const chunk of this.jsonChunks(query, parameters)) for (const json of chunk) yield JSON.parse(json);
  }

  /** `table` is written as `store.table` or `store.schema.table`. */
  async appender(table: string): Promise<Appender> {
    const [store, ...rest] = table.split('.');
    const appender = await this.connection.createAppender(rest.at(-1) ?? '', rest.at(-2) ?? 'main', store);
    return {
      append(row: readonly Value[]): void {
        for (const value of row) {
          if (typeof value === 'string') appender.appendVarchar(value);
          else if (value === null) appender.appendNull();
          else if (typeof value === 'number') appender.appendDouble(value);
          else appender.appendBoolean(value);
        }
        appender.endRow();
      },
      close: () => appender.closeSync(),
    };
  }

  async columnsOf(table: string): Promise<string[]> {
    return (await this.connection.run(`from ${table} limit 0`)).columnNames();
  }

  /** Inserts a few rows, whose properties are named after the columns. */
  async insert(table: string, rows: readonly object[]): Promise<void> {
    const columns = await this.columnsOf(table);
    const appender = await this.appender(table);
    for (const row of rows) appender.append(columns.map((column) => (row as Parameters)[column] ?? null));
    appender.close();
  }

  close(): void {
    this.connection.closeSync();
    this.instance.closeSync();
  }
}
