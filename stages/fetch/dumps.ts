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

/** Notes in a fetched dump whether its delivery stands refused, so that no later fetch borrows from it. */
export function markDump(dump: string, isRefused: boolean): void {
  if (!instantOfStamp(basename(dump)) || wasRefused(dump) === isRefused) return;
  try {
    if (isRefused) writeFileSync(join(dump, REFUSED), '');
    else rmSync(join(dump, REFUSED));
  } catch {
    // No fetch works in a folder that is gone or read-only.
  }
}

/** Removes what killed fetches left and, if the settings ask, old dumps. Only folders named by a fetch are touched. */
export function prune(folder: string, keep: number | null, now: number): string[] {
  const old = fetchedDumps(folder).flatMap(({ name, fetchedAt }) =>
    keep !== null && fetchedAt < now - keep ? name : [],
  );
  const abandoned = readdirSync(folder).filter(
    (name) =>
      name.startsWith(PARTIAL) && (statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? now) < now - DAY,
  );
  for (const name of [...old, ...abandoned]) rmSync(join(folder, name), { recursive: true, force: true });
  return old.reverse();
}
