import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as DuckDB from '@duckdb/node-api';
import { makeScratch, type Scratch } from './files/scratch.js';
import { readSql } from './package.js';
import { type Inputs, queryOver } from './query-over.js';
import { type Resources, threadsWithin, workersWithin } from './resources.js';
import {
  type Field,
  type Parameters,
  type ParametersOf,
  type QueryFile,
  type RowOf,
  type SqlFile,
  type TableName,
  type TableRow,
  tableFilledBy,
} from './sql-files.js';

/** DuckDB is loaded on first use, and by `require`, which takes half the time of `import` for this package. */
const duckdb = (): typeof DuckDB => createRequire(import.meta.url)('@duckdb/node-api');

export type { Field, Parameters, Value } from './sql-files.js';

/** Text as a SQL string, for the few statements that take no parameters. */
export const sqlString = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** A file's path as a SQL string. It is escaped, since DuckDB's readers take it for a pattern. */
export const sqlPath = (path: string): string => sqlString(path.replace(/[[*?]/g, '[$&]'));

export const asJson = (query: string): string => `select to_json(result_row)::varchar from (${query}\n) as result_row`;

/** Adds rows to a table; each value is cast to its column's type. */
export interface Appender {
  append(row: readonly Field[]): void;
  close(): void;
}

/** What the connections to one DuckDB have in common. */
interface Engine {
  instance: DuckDB.DuckDBInstance;
  scratch: Scratch;
  resources: Resources;
}

/** What `forgetCachedBlocks` leaves, in bytes. */
const KEPT_CACHE = 20e6;

/** Gives a statement the values of the `$names` that it has. The other values may be for other statements. */
function bind(statement: DuckDB.DuckDBPreparedStatement, parameters: Parameters): void {
  const { LIST, VARCHAR } = duckdb();
  for (let index = 1; index <= statement.parameterCount; index++) {
    const name = statement.parameterName(index);
    const value = parameters[name];
    if (value === undefined) throw new Error(`No value was given for $${name}.`);
    if (typeof value === 'object' && value !== null) statement.bindList(index, value, LIST(VARCHAR));
    else statement.bind({ [name]: value });
  }
}

/** A connection to a DuckDB in memory, to which stores are attached. */
export class Database {
  private readonly interrupt = (): void => this.connection.interrupt();

  /** A folder that lasts until the database is closed. */
  readonly scratch: string;
  readonly threads: number;
  readonly workers: number;
  private readonly signal?: AbortSignal;

  private constructor(
    private readonly engine: Engine,
    readonly connection: DuckDB.DuckDBConnection,
    private readonly isFirstConnection = false,
  ) {
    this.scratch = engine.scratch.folder;
    this.threads = threadsWithin(engine.resources);
    this.workers = workersWithin(engine.resources);
    this.signal = engine.resources.signal;
    this.signal?.addEventListener('abort', this.interrupt);
  }

  static async open(resources: Resources = {}, options: Record<string, string> = {}): Promise<Database> {
    const { memory, scratchIn } = resources;
    const scratch = makeScratch(scratchIn);
    const instance = await duckdb().DuckDBInstance.create(':memory:', {
      autoinstall_known_extensions: 'false',
      autoload_known_extensions: 'false',
      temp_directory: join(scratch.folder, 'spill'),
      threads: String(threadsWithin(resources)),
      ...(memory && { memory_limit: `${memory}B` }),
      // By default, hundreds of megabytes that DuckDB has freed stay with the process.
      allocator_flush_threshold: '2MB',
      allocator_bulk_deallocation_flush_threshold: '4MB',
      // The system caches files already, and DuckDB would fill its memory with those of a long history.
      enable_external_file_cache: 'false',
      ...options,
    });
    const connection = await instance.connect();
    // DuckDB would otherwise take its time zone and calendar from the machine.
    await connection.run(`
      set global TimeZone = 'UTC'; set global Calendar = 'gregorian';
      ${readSql('base/macros.sql')} ${readSql('data/national-register.sql')}`);
    return new Database({ instance, scratch, resources }, connection, true);
  }

  /** Does `work` on a connection of its own, which has its own temporary tables and runs beside other queries. */
  async aside<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
    const other = new Database(this.engine, await this.engine.instance.connect());
    try {
      return await work(other);
    } finally {
      other.close();
    }
  }

  private async execute(sql: string, parameters?: Parameters): Promise<DuckDB.DuckDBMaterializedResult> {
    this.signal?.throwIfAborted();
    // A statement that is given parameters is planned twice.
    const result = parameters && /\$\w/.test(sql) ? this.executeWith(sql, parameters) : this.connection.run(sql);
    return result.finally(() => this.signal?.throwIfAborted());
  }

  /** DuckDB takes parameters for only one statement at a time. The result is that of the last. */
  private async executeWith(sql: string, parameters: Parameters): Promise<DuckDB.DuckDBMaterializedResult> {
    const statements = await this.connection.extractStatements(sql);
    for (let index = 0; ; index++) {
      const statement = await statements.prepare(index);
      try {
        bind(statement, parameters);
        const result = await statement.run();
        if (index === statements.count - 1) return result;
      } finally {
        statement.destroySync();
      }
      this.signal?.throwIfAborted();
    }
  }

  async run(sql: string, parameters?: Parameters): Promise<void> {
    await this.execute(sql, parameters);
  }

  /** Makes bare table names on this connection mean those of a store. DuckDB's own `use` would hide our macros. */
  use(store: string): Promise<void> {
    return this.run(`set search_path = '${store}.main,memory.main'`);
  }

  /** Runs the statements of a SQL file. */
  async runFile<Path extends SqlFile>(path: Path, ...[parameters]: ParametersOf<Path>): Promise<void> {
    await this.execute(readSql(path), parameters);
  }

  /** Stores the rows of a file's query in the temporary table that the file is named after. */
  async fillTemporary<Path extends SqlFile>(path: Path, ...[parameters]: ParametersOf<Path>): Promise<void> {
    await this.execute(`create or replace temp table ${tableFilledBy(path)} as (${readSql(path)}\n)`, parameters);
  }

  /** The rows of a file's query. A result that may be large is read with `inBatches` or `listed`. */
  rowsOf<Path extends QueryFile & SqlFile>(path: Path, ...[parameters]: ParametersOf<Path>): Promise<RowOf<Path>[]> {
    return this.rows(readSql(path), parameters) as Promise<RowOf<Path>[]>;
  }

  /** The same, for a file that reads some rows which are given as SQL: see query-over.ts. */
  rowsOver<Path extends QueryFile & SqlFile>(
    path: Path,
    inputs: Inputs,
    ...[parameters]: ParametersOf<Path>
  ): Promise<RowOf<Path>[]> {
    return this.rows(queryOver(path, inputs), parameters) as Promise<RowOf<Path>[]>;
  }

  /** The row of a file's query that always gives one. */
  async rowOf<Path extends QueryFile & SqlFile>(path: Path, ...parameters: ParametersOf<Path>): Promise<RowOf<Path>> {
    const [row] = await this.rowsOf(path, ...parameters);
    if (row === undefined) throw new Error(`${path} gave no row.`);
    return row;
  }

  /** Whole rows of a small table. `clauses` may filter and order them, as in `where id = $id order by name`. */
  tableRows<Name extends TableName>(table: Name, clauses = '', parameters?: Parameters): Promise<TableRow<Name>[]> {
    return this.rows(`from ${table} ${clauses}`, parameters) as Promise<TableRow<Name>[]>;
  }

  /** Sets how many threads DuckDB uses, for all connections. Each connection's own statement counts as one. */
  useThreads(count = this.threads): Promise<void> {
    return this.run(`set threads = ${count}`);
  }

  /**
   * Gives back the memory that holds the stores' blocks, before long work that is not DuckDB's. DuckDB drops them when
   * its limit is lowered for a moment, which may fail a statement that is running on another connection.
   */
  async forgetCachedBlocks(): Promise<void> {
    const { cached, others } = await this.rowOf('base/memory_in_use.sql');
    if (cached < 2 * KEPT_CACHE) return;
    const { memory } = this.engine.resources;
    const restore = memory ? `set memory_limit = '${memory}B'` : 'reset memory_limit';
    await this.run(`set memory_limit = '${others + KEPT_CACHE}B'; ${restore}`);
  }

  /** Makes `percentDone` known for this connection. That adds a twentieth to the time of small statements. */
  trackProgress(): Promise<void> {
    return this.run('set enable_progress_bar = true; set enable_progress_bar_print = false');
  }

  /** How far the running statement has come, from 0 to 100, if DuckDB can tell. */
  get percentDone(): number | undefined {
    const { percentage } = this.connection.progress;
    return percentage >= 0 ? percentage : undefined;
  }

  /** The values of a query's first column, which is text. */
  async texts(query: string, parameters?: Parameters): Promise<string[]> {
    const result = await this.execute(query, parameters);
    return Array.from({ length: result.chunkCount }, (_, index) => result.getChunk(index)).flatMap(
      (chunk) => chunk.getColumnValues(0) as string[],
    );
  }

  /**
   * A query's rows as plain objects, with dates as text. It is for SQL that is only known at run time, so the rows have
   * no type. A result that may be large is read with `inBatches`.
   */
  async rows(query: string, parameters?: Parameters): Promise<unknown[]> {
    return (await this.texts(asJson(query), parameters)).map((json) => JSON.parse(json));
  }

  /** `table` may be followed by a `where`. */
  async count(table: string, parameters?: Parameters): Promise<number> {
    return Number((await this.texts(`select count(*)::varchar from ${table}`, parameters))[0]);
  }

  /** A store lacks a table if the stage that makes it has not run, or ran in a release that did not have it. */
  async hasTable(store: string, name: string): Promise<boolean> {
    return (await this.count('duckdb_tables where database_name = $store and table_name = $name', { store, name })) > 0;
  }

  /** `table` is written as `store.table` or `store.schema.table`. */
  async appender(table: string): Promise<Appender> {
    const [store, ...rest] = table.split('.');
    const appender = await this.connection.createAppender(rest.at(-1) ?? '', rest.at(-2) ?? 'main', store);
    const { LIST, VARCHAR } = duckdb();
    return {
      append(row: readonly Field[]): void {
        for (const value of row) {
          if (typeof value === 'string') appender.appendVarchar(value);
          else if (value === null) appender.appendNull();
          else if (typeof value === 'number') appender.appendDouble(value);
          else if (typeof value === 'boolean') appender.appendBoolean(value);
          else appender.appendList(value, LIST(VARCHAR));
        }
        appender.endRow();
      },
      close: () => appender.closeSync(),
    };
  }

  async columnsOf(table: string): Promise<string[]> {
    return (await this.execute(`from ${table} limit 0`)).columnNames();
  }

  /** Inserts a few rows, whose properties are named after the columns. */
  async insert(table: string, rows: readonly object[]): Promise<void> {
    if (rows.length === 0) return;
    const columns = await this.columnsOf(table);
    const appender = await this.appender(table);
    for (const row of rows) appender.append(columns.map((column) => (row as Parameters)[column] ?? null));
    appender.close();
  }

  close(): void {
    this.signal?.removeEventListener('abort', this.interrupt);
    this.connection.closeSync();
    if (!this.isFirstConnection) return;
    this.engine.instance.closeSync();
    this.engine.scratch.remove();
  }
}

/** Opens a database for the time of `work`. */
export async function withDatabase<Result>(
  resources: Resources,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const database = await Database.open(resources);
  try {
    return await work(database);
  } finally {
    database.close();
  }
}
