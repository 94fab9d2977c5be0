import { readdirSync } from 'node:fs';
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

/** A file in a subfolder replaces only one whose path ends the same way. */
const replaces = (own: string, ours: string): boolean => `/${ours}`.endsWith(`/${own.toLowerCase()}`);

export function ownSqlFor(files: readonly string[], folder: string | null): OwnSql {
  const names = folder && files.length > 0 ? filesIn(folder) : [];
  return new Map(
    files.flatMap((file) => {
      const [own, other] = names.filter((name) => replaces(name, file)).map((name) => join(folder ?? '', name));
      if (other) throw badInput(`Both ${own} and ${other} would replace ${file}. Keep one.`);
      return own ? [[file, own]] : [];
    }),
  );
}

/** A file that replaces nothing would leave the rule as it was, in silence. */
export function refuseIdleSql(files: readonly string[], folder: string | null): void {
  if (!folder) return;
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
