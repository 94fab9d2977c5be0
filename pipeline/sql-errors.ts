// Turns DuckDB's errors into failures that name the SQL file at fault.
import type { Database } from '../base/database.js';
import { badInput, broken, Failure, messageOf, refusalIn } from '../base/failure.js';
import { withoutComments } from '../base/sql-text.js';

/** The errors that a query can cause, as opposed to those of the machine, such as a full disk. */
const MISTAKE =
  /^(Parser|Syntax|Binder|Catalog|Constraint|Conversion|Mismatch Type|Invalid Input|Invalid type|Out of Range|Divide by Zero|Parameter Not Allowed|Missing Extension|Extension Autoloading|Not implemented|Permission|TransactionContext|Dependency|Sequence|Decimal) Error|^IO Error: No files found/;

/** Blames a file of the user's, with the line if DuckDB gives one. The statement must start on the file's first line. */
export function mistakeIn(path: string, error: unknown): unknown {
  const message = messageOf(error).replace(/^Failed to extract statements: /, '');
  if (error instanceof Failure || !MISTAKE.test(message)) return error;
  const [, line] = /^LINE (\d+)/m.exec(message) ?? [];
  return badInput(`${path}${line ? `:${line}` : ''}: ${message.split(/\n+LINE /)[0]}`);
}

/** Refuses a text of the user's that cannot stand between brackets as one query. */
export async function requireOneQuery({ connection }: Database, query: string, path: string): Promise<void> {
  if (withoutComments(query).replaceAll(';', '').trim() === '')
    throw badInput(`${path} has no query. Write a select in it, or remove the file.`);
  // It is parsed as it was typed first, so that an error quotes the user's own text.
  await connection.extractStatements(query).catch((error: unknown) => Promise.reject(mistakeIn(path, error)));
  await connection.extractStatements(`from (${query}\n)`).catch((error: unknown) => {
    const { message } = mistakeIn(path, error) as Error;
    throw badInput(`${message}\nIt must be one query, such as a select, with no statement before or after it.`);
  });
}

/** Blames one of rutefly's files, unless it is refusing its input. */
export function faultIn(file: string, error: unknown): unknown {
  const message = messageOf(error);
  return /^(Parser|Binder|Catalog) Error/.test(message) ? broken(`${file}: ${message}`) : refusalIn(error);
}
