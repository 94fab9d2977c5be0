// The setting sqlFolder names a folder of the user's SQL files. Each is run in place of the stage's file of that name.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { badInput, unreadable } from '../base/failure.js';
import { isHidden } from '../base/files/bundle.js';
import { nearMatches } from '../base/wording.js';

/** The user's file in place of each of ours, by our path in the package. */
export type OwnSql = Map<string, string>;

function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .map((name) => name.replaceAll('\\', '/'))
      .filter((name) => /\.sql(\.txt)?$/i.test(name) && !isHidden(name))
      .sort();
  } catch (error) {
    throw unreadable(folder, error);
  }
}

/** Both `chains.sql` and `chains/chains.sql` replace `stages/chains/chains.sql`, but `legs/chains.sql` does not. */
const replaces = (own: string, ours: string): boolean => `/${ours}`.endsWith(`/${own.toLowerCase()}`);

export function ownSqlFor(files: readonly string[], folder: string | null): OwnSql {
  // The folder of an earlier run may have been deleted since. A folder that is given now is checked by `refuseIdleSql`.
  const names = folder && files.length > 0 && existsSync(folder) ? filesIn(folder) : [];
  return new Map(
    files.flatMap((file) => {
      const [own, other] = names.filter((name) => replaces(name, file)).map((name) => join(folder ?? '', name));
      if (other) throw badInput(`Both ${own} and ${other} would replace ${file}. Keep one.`);
      return own ? [[file, own]] : [];
    }),
  );
}

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

const COMMENT_OR_TEXT = /--.*|\/\*[\s\S]*?\*\/|('(?:[^']|'')*')/g;
/**
 * Matches `read_csv('a.csv')` and DuckDB's other readers, and `from 'a.csv'`. It captures a path that is written out.
 */
const READING =
  /\b(?:(?:read_\w+|\w+_scan|glob)\s*\(\s*(?:'((?:[^']|'')*)'\s*[,)])?|(?<!distinct\s+)(?:from|join)\s+(['"])([^'"]*\.(?:csv|tsv|json|jsonl|parquet|gz))\2)/gi;

/** The files that a query of the user's reads, which decide its result as much as its own text. */
export function filesReadBy(own: string): string[] {
  const query = readFileSync(own, 'utf8').replace(COMMENT_OR_TEXT, '$1');
  return [...query.matchAll(READING)].map(([call, inCall, , inPlace]) => {
    const path = inCall?.replaceAll("''", "'") ?? inPlace;
    if (path && isFile(path)) return path;
    throw badInput(
      `${own}: ${path ? `there is no file ${path}` : `${call}…) does not start with one path`}.\nName each file that it reads in full, so that rutefly can tell when one changes.`,
    );
  });
}

/** Refuses a file that replaces none of ours, since the user would believe that it was being run. */
export function refuseIdleSql(files: readonly string[], folder: string | null): void {
  if (!folder) return;
  if (isFile(folder))
    throw badInput(`sqlFolder needs a folder, and ${folder} is a file. Name the folder that it is in.`);
  const idle = filesIn(folder).find((name) => !files.some((file) => replaces(name, file)));
  if (idle === undefined) return;
  const [near] = nearMatches(
    basename(idle, '.txt'),
    files.map((file) => basename(file)),
  );
  throw badInput(
    `${join(folder, idle)} has the name of no stage's SQL file.\n${near ? `Did you mean ${join(folder, near)}?` : 'Rename it, or move it out of that folder.'}`,
  );
}
