// The header of a SQL file can tell two things that DuckDB cannot work out from the query alone:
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

/** A file that makes tables, views or macros which another file reads. */
export interface Prerequisite {
  /** Or the name of a table in schemas/, which stands for a view that TypeScript makes with the same columns. */
  path: string;
  /** The name of the table that a query fills, or of the store that stands for `target`, if it is not the usual one. */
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
