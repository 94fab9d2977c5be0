// The setting sqlFolder names a folder of the user's SQL files. Those in its tables/ and tests/ are the user's own tables
// and tests. Each of the others is run in place of the stage's file of that name.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { digestFile } from '../base/digest.js';
import { badInput, unreadable } from '../base/failure.js';
import { isHidden } from '../base/files/bundle.js';
import { readTextFile } from '../base/files/text-file.js';
import { withoutClosingSemicolon } from '../base/sql-text.js';
import { nearMatches } from '../base/wording.js';
import { dateReadBy, filesReadBy } from './outside-reads.js';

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

/** A file in tables/ or tests/, at any depth. */
export interface OwnFile {
  kind: 'table' | 'test';
  /** The file's name without its ending, which is the name of the table or test. */
  name: string;
  /** Its path inside the folder. */
  file: string;
  path: string;
}

const OWN_FILE = /^(table|test)s\/(?:.*\/)?([^/]+)\.sql$/i;

export function ownFilesIn(folder: string | null): OwnFile[] {
  const files = folder && existsSync(folder) ? filesIn(folder) : [];
  return files.flatMap((file) => {
    const [, kind, name = ''] = OWN_FILE.exec(file) ?? [];
    if (!kind) return [];
    // macOS stores the letter å in a file's name as two characters, and a query has it as one.
    return {
      kind: kind.toLowerCase() as OwnFile['kind'],
      name: name.normalize(),
      file,
      path: join(folder ?? '', file),
    };
  });
}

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

/** Reads a query of the user's, without any semicolon at its end, since it will stand inside another statement. */
export const readOwnQuery = (path: string): string => withoutClosingSemicolon(readTextFile(path));

/** What decides the result of one of the user's files, besides the tables that it reads. `name` is for messages. */
export function fingerprintOfOwn(path: string, name: string): Record<string, string> {
  const query = readTextFile(path);
  return {
    [`your ${name}`]: digestFile(path),
    ...Object.fromEntries(filesReadBy(query, path).map((file) => [`your ${file}`, digestFile(file)])),
    ...dateReadBy(query),
  };
}

/** Refuses a file that replaces none of ours, since the user would believe that it was being run. */
export function refuseIdleSql(files: readonly string[], folder: string | null): void {
  if (!folder) return;
  if (statSync(folder, { throwIfNoEntry: false })?.isFile())
    throw badInput(`sqlFolder needs a folder, and ${folder} is a file. Name the folder that it is in.`);
  const idle = filesIn(folder).find((name) => !OWN_FILE.test(name) && !files.some((file) => replaces(name, file)));
  if (idle === undefined) return;
  if (OWN_FILE.test(idle.replace(/\.txt$/i, '')))
    throw badInput(`${join(folder, idle)} ends in .txt, so it would not be run. Take that ending off its name.`);
  const [near] = nearMatches(
    basename(idle, '.txt'),
    files.map((file) => basename(file)),
  );
  const advice = near ? `Did you mean ${join(folder, near)}?` : 'Rename it, or move it out of that folder.';
  throw badInput(
    `${join(folder, idle)} does not have the name of any stage's SQL file.\n${advice} A table of your own goes in ${join(folder, 'tables')}, and a test in ${join(folder, 'tests')}.`,
  );
}
