// Tells which of the user's tables and tests are stale when some of their files have changed. This is known for the
// stage own alone: it has no code that reads or fills a table, so its edges are all there is.
import { fingerprintOfOwn, ownFilesIn } from '../../pipeline/own-sql.js';
import type { Outline } from './outline.js';
import type { Standing } from './standing.js';

/** The paths of the user's files whose last results still hold, although their stage is stale. */
export function untouchedFiles({ ownChanges, settings }: Standing, { tables, tests }: Outline): Set<string> {
  if (!ownChanges) return new Set();
  const files = ownFilesIn(settings.sqlFolder).map(({ path, file }) => ({
    path,
    parts: Object.keys(fingerprintOfOwn(path, file)),
  }));
  // Any other change, such as an upgrade or a file that is gone, may bear on them all.
  if (!ownChanges.every((change) => files.some(({ parts }) => parts.includes(change)))) return new Set();

  const unchanged = files.filter(({ parts }) => !parts.some((part) => ownChanges.includes(part)));
  const untouched = new Set(unchanged.map(({ path }) => path));
  const fileOf = new Map(tables.map(({ name, sql }) => [name, sql[0]?.file ?? '']));
  const isStale = (table: string): boolean => table.startsWith('own.') && !untouched.has(fileOf.get(table) ?? '');
  // The tables are in the order in which they are made, so one pass reaches all that depend on a change.
  for (const { name, madeFrom } of tables) if (madeFrom.some(isStale)) untouched.delete(fileOf.get(name) ?? '');
  for (const test of tests) if (test.tables.some(isStale)) untouched.delete(test.file ?? '');
  return untouched;
}
