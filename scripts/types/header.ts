// Reads SQL files for the script that generates their TypeScript types. A file's header can tell two things that DuckDB
// cannot work out from the query alone: which fields can be null, and what must run first to make the tables it reads.
//
//   -- Nullable: remark, target.stops
//   -- Runs after: timetable/views.sql, schemas/timetable.sql as published, observations.plan as kept_calls
import { readSql } from '../../base/package.js';

/** The items of all the header's lines that start with a label, or nothing if there is no such line. */
function itemsUnder(label: string, path: string): string[] | undefined {
  const lines = [...readSql(path).matchAll(new RegExp(`^-- ${label}: (.*)$`, 'gm'))];
  if (lines.length === 0) return undefined;
  return lines
    .flatMap(([, items = '']) => items.split(',').map((item) => item.trim()))
    .filter((item) => item && item !== 'none');
}

/**
 * The fields of a query's result that can be null, at any depth. `name[]` stands for the items of a list, and a table's
 * name for all of that table's nullable columns. Only a file that has this line gets a row type.
 */
export const nullableIn = (path: string): string[] | undefined => itemsUnder('Nullable', path);

/** An item of a `Runs after` line, written `path` or `path as alias`. It makes what the file reads. */
export interface Prerequisite {
  /** A SQL file, or the name of a table in schemas/. A table stands in for rows that TypeScript supplies. */
  path: string;
  /**
   * The name that the file reads it by. For a query, this names the table of its rows, and for a table, a view of it.
   * In any other SQL file it replaces `target`, which is what SQL calls the database that a stage writes.
   */
  alias?: string;
}

export const prerequisitesOf = (path: string): Prerequisite[] =>
  (itemsUnder('Runs after', path) ?? []).map((item) => {
    const [path = '', alias] = item.split(' as ');
    return { path, alias };
  });

/** Whether a file's header has either line. DuckDB then tries the file on empty tables when the types are generated. */
export const isTried = (path: string): boolean =>
  nullableIn(path) !== undefined || itemsUnder('Runs after', path) !== undefined;

const COMMENT_OR_TEXT = /--.*|'(?:[^']|'')*'/g;

/** A file's SQL without its comments and strings. */
export const codeIn = (path: string): string => readSql(path).replace(COMMENT_OR_TEXT, '');

export function parameterNamesIn(path: string): string[] {
  const names = [...codeIn(path).matchAll(/\$([a-z_]\w*)/gi)].map(([, name = '']) => name);
  return [...new Set(names)].sort();
}
