// Finds what the user's SQL reads besides tables: files and the clock. They decide its result as much as its own text.
// This goes by the text and not by DuckDB's parser, since a workspace is judged without opening a database.
import { existsSync, statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { utcDate } from '../base/dates.js';
import { badInput } from '../base/failure.js';
import { matchesInCode } from '../base/sql-text.js';

const CLOCK =
  /\b(current_(date|time|timestamp)|localtime(stamp)?)\b|\b(now|today|age|ago|get_current_time(stamp)?|current_localtime(stamp)?|transaction_timestamp)\s*\(/;

/** The date as a part of a fingerprint, if the SQL asks for the date or time, so that its result does not last. */
export const dateReadBy = (sql: string): Record<string, string> =>
  matchesInCode(sql, CLOCK).length > 0 ? { 'the date': utcDate(Date.now()) } : {};

/** A call such as `read_csv('a.csv')`, with its path if that is written out. `with read_times(a) as (…)` is none. */
const READER =
  /\b(?:read_\w+|\w+_scan|parquet_\w+|sniff_csv|glob)\s*\((?![\w\s,]*\)\s*as\s*(?:\(|materialized|not\b))\s*(?:'(?<path>(?:[^']|'')*)'\s*[,)])?/;

/** DuckDB takes a name with one of these endings for a file, where a table may stand. */
const ENDING = String.raw`\.(?:csv|tsv|json|jsonl|ndjson|parquet|xlsx|duckdb|ddb|db|gz|zst)`;
const FILE_AS_TABLE = new RegExp(
  String.raw`(?<before>,|(?<!distinct\s+)\b(?:from|join|pivot|unpivot|summarize|describe|table)\b)\s*` +
    String.raw`(?:'(?<text>(?:[^']|'')*${ENDING})'|"(?<name>[^"]*${ENDING})"|(?<bare>[\w.\x80-\uffff]+${ENDING})\b)`,
);

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** The files that a query reads. It is refused if they cannot be told. `place` names the query in a message. */
export function filesReadBy(query: string, place: string): string[] {
  const refusal = (fault: string): Error =>
    badInput(`${place}: ${fault}.\nName each file that it reads in full, so that rutefly can tell when one changes.`);

  const inCalls = matchesInCode(query, READER).map(({ 0: call, groups }) => {
    const path = groups?.path?.replaceAll("''", "'");
    if (!path) throw refusal(`${call}…) does not start with one path`);
    return path;
  });
  const asTables = matchesInCode(query, FILE_AS_TABLE).flatMap(({ groups: { before, text, name, bare } = {} }) => {
    const path = text?.replaceAll("''", "'") ?? name ?? bare ?? '';
    // After a comma it may be a mere value, and without quotes a column. It then counts only if there is such a file.
    const isSurelyRead = !bare && (before !== ',' || path.includes('*'));
    return isSurelyRead || isFile(path) ? path : [];
  });
  const paths = [...inCalls, ...asTables];
  const missing = paths.find((path) => !isFile(path));
  if (missing && /[*?[]|:\/\//.test(missing)) throw refusal(`there is no file ${missing}`);
  if (missing) {
    const advice = isAbsolute(missing) ? 'Correct the path.' : 'A relative path starts where you run the command.';
    throw badInput(`${place}: there is no file ${resolve(missing)}.\n${advice}`);
  }
  return paths;
}
