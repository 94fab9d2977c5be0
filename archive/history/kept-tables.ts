// A dump's record keeps a copy of each of the user's own tables that it was made with, since their files may change.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '../../settings/definitions.js';

/** The tables that a timetable needs besides its legs. */
const KEPT_TABLES = ['airports', 'airlines', 'authority'] as const;

type ByTable = Partial<Record<(typeof KEPT_TABLES)[number], string>>;

/** The content of those that the user has given, in base64. */
export const tablesToKeep = (explicit: Partial<Settings>): ByTable =>
  Object.fromEntries(
    KEPT_TABLES.flatMap((key) => (explicit[key] ? [[key, readFileSync(explicit[key], 'base64')]] : [])),
  );

/** Writes the tables in a record's `settings` to a folder, and gives their paths. */
export function tablesKeptIn(settings: string | null, folder: string): ByTable {
  const { tables = {} }: { tables?: ByTable } = JSON.parse(settings ?? '{}');
  const paths: ByTable = {};
  for (const key of KEPT_TABLES) {
    if (tables[key] === undefined) continue;
    paths[key] = join(folder, `${key}.csv`);
    writeFileSync(paths[key], tables[key], 'base64');
  }
  return paths;
}
