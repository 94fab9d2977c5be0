// The connection to PostgreSQL, and what its errors mean to a user.
import { createReadStream, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import pg from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import { type Database, sqlString } from '../../base/database.js';
import { badInput, broken, Failure, messageOf } from '../../base/failure.js';
import { quoteOf, type Secret } from '../../base/secrets/registry.js';
import { connect } from './connect.js';
import { parametersOf, shownAddress } from './parameters.js';

export const { escapeIdentifier: quoted, escapeLiteral: literal } = pg;

/** The starts of the error codes that the user must mend: names, rights, and rows that other tables refer to. */
const USERS_FAULT = /^(3F|42501|23503|2BP01|0A000|58P01)/;

const FOREIGN_KEY_VIOLATION = '23503';

const FOREIGN_KEY_ADVICE =
  '\nA foreign key of yours must be deferrable, and refer only to rows that the new timetable has too.';

/** DuckDB's messages start in this way, as in "Binder Error: ". */
const DUCKDB_ERROR = /^[\w ]+ Error: /;

/** Turns an error of the server or its client into a failure that names the server. */
function serverFailure(error: unknown, server: string, sent: Secret[]): Failure {
  const code = String((error as { code?: string }).code ?? '');
  const cause = (quoteOf(messageOf(error), sent) || code).replace(/\.$/, '');
  const text = `${server}: ${cause}.${code === FOREIGN_KEY_VIOLATION ? FOREIGN_KEY_ADVICE : ''}`;
  return USERS_FAULT.test(code) ? badInput(text) : broken(text);
}

/** A connection. Nothing may be kept in its session, which a pooler shares with other clients. */
export class Server {
  private constructor(
    private readonly client: pg.Client,
    private readonly sent: Secret[],
  ) {}

  /** What the address leaves out is taken from PostgreSQL's own environment variables and password file. */
  static async use<Result>(
    address: string,
    signal: AbortSignal | undefined,
    work: (server: Server) => Promise<Result>,
  ): Promise<Result> {
    const parameters = parametersOf(address);
    const server = `PostgreSQL at ${shownAddress(address)}`;
    const { client, sent } = await connect(parameters, server, signal);
    const end = (): Promise<void> => client.end().catch(() => {});
    try {
      signal?.addEventListener('abort', end);
      return await work(new Server(client, sent));
    } catch (error) {
      if (error instanceof Failure || DUCKDB_ERROR.test(messageOf(error))) throw error;
      throw serverFailure(error, server, sent);
    } finally {
      signal?.removeEventListener('abort', end);
      await end();
    }
  }

  /** The settings that our statements rely on are set here, since a server or a pooled session may have others. */
  async transaction<Result>(work: () => Promise<Result>): Promise<Result> {
    await this.run('begin isolation level read committed; set local standard_conforming_strings = on');
    try {
      const result = await work();
      await this.run('commit');
      return result;
    } catch (error) {
      // This frees the locks before the failure is reported. It fails if the connection is lost, which frees them too.
      await this.run('rollback').catch(() => {});
      throw error;
    }
  }

  /** What the server said in an error, as a message may quote it. */
  quote = (words: string): string => quoteOf(words, this.sent);

  /** The names of a query's columns. */
  async columnsOf(query: string): Promise<string[]> {
    const { fields } = await this.client.query(`select * from (${query}\n) as described limit 0`);
    return fields.map(({ name }) => name);
  }

  /** Only PostgreSQL could describe these rows, so their type is not generated. */
  async rows<Row>(sql: string, ...values: unknown[]): Promise<Row[]> {
    return (await this.client.query(sql, values)).rows;
  }

  async hasRow(sql: string, ...values: unknown[]): Promise<boolean> {
    return (await this.rows(sql, ...values)).length > 0;
  }

  async run(sql: string): Promise<void> {
    await this.client.query(sql);
  }

  /** Sends the rows of a DuckDB query to a table that has its columns, all or none, and gives their number. */
  async copy(database: Database, query: string, table: string): Promise<number> {
    const path = join(database.scratch, 'postgres.csv');
    const columns = await database.columnsOf(`(${query})`);
    // PostgreSQL takes a line with only \. for the end of the data, unless that is in quotes.
    const options = `format csv, header false${columns.length === 1 ? ', force_quote *' : ''}`;
    const [rows] = await database.texts(`copy (${query}) to ${sqlString(path)} (${options})`);
    await pipeline(
      createReadStream(path),
      this.client.query(copyFrom(`copy ${table} (${columns.map(quoted)}) from stdin (format csv, encoding 'UTF8')`)),
    );
    rmSync(path);
    return Number(rows);
  }
}
