// The types of SQL files and tables, by their names. `npm run types` generates them from the SQL itself.
import { basename } from 'node:path';
import type { Queries, SqlFiles, Tables } from '../generated/sql-types.js';

export type Value = string | number | boolean | null;
export type Field = Value | readonly string[];
export type Parameters = Record<string, Field>;

/** The path of a SQL file in the package. */
export type SqlFile = keyof SqlFiles;

/** A SQL file that is one query, and whose header says which of its columns can be null. */
export type QueryFile = keyof Queries;

export type RowOf<Path extends QueryFile> = Queries[Path];

/** A table of the files in schemas/, with its store, as in `target.lines`. */
export type TableName = keyof Tables;

export type TableRow<Name extends TableName> = Tables[Name];

/** The values of a file's `$names`. A file without any needs no argument. */
export type ParametersOf<Path extends SqlFile> = [SqlFiles[Path]] extends [never]
  ? [parameters?: Parameters]
  : [parameters: Record<SqlFiles[Path], Field>];

/** A file is named after the table that it fills. `listings.status.sql` is one of several that fill `listings`. */
export const tableFilledBy = (path: string): string => basename(path).split('.')[0] ?? path;
