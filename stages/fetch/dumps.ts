// The folder that fetches put their dumps in. Each dump is a folder named by its time, as in 2026-01-12T030000Z.
import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DAY, instantOfStamp } from '../../base/dates.js';

/** Starts the name of a fetch in progress. It is hidden, so that nothing takes it for a dump. */
export const PARTIAL = '.partial-';

/** The dumps that fetches have put in a folder, newest first. */
export const fetchedDumps = (folder: string): { name: string; fetchedAt: number }[] =>
  readdirSync(folder)
    .flatMap((name) => {
      const fetchedAt = instantOfStamp(name);
      return fetchedAt ? { name, fetchedAt } : [];
    })
    .sort((a, b) => b.fetchedAt - a.fetchedAt);

const REFUSED = '.refused';

export const wasRefused = (dump: string): boolean => existsSync(join(dump, REFUSED));

/**
 * Notes in a fetched dump whether it is in doubt: its night has not passed the checks, or was held or rolled back. No
 * later fetch borrows from one that is.
 */
export function markDump(dump: string, isRefused: boolean): void {
  if (!instantOfStamp(basename(dump)) || wasRefused(dump) === isRefused) return;
  try {
    if (isRefused) writeFileSync(join(dump, REFUSED), '');
    else rmSync(join(dump, REFUSED));
  } catch {
    // The folder is gone or read-only. No fetch can work there, so none needs the mark.
  }
}

/**
 * Removes the dumps that are older than `maxAge`, if that is set, and gives their names. It also removes what killed
 * fetches left. Only folders that a fetch has named are touched.
 */
export function prune(folder: string, maxAge: number | null, now: number): string[] {
  const old = fetchedDumps(folder)
    .filter(({ fetchedAt }) => maxAge !== null && fetchedAt < now - maxAge)
    .map(({ name }) => name);
  const changedAt = (name: string): number => statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? now;
  const abandoned = readdirSync(folder).filter((name) => name.startsWith(PARTIAL) && changedAt(name) < now - DAY);
  for (const name of [...old, ...abandoned]) rmSync(join(folder, name), { recursive: true, force: true });
  return old.reverse();
}
