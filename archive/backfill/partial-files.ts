// A file is written under a name that ends in .partial, and renamed when it is whole. A shard is one of several
// backfills that each do a share of an archive, and they may have one workspace, `work`.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { HOUR } from '../../base/dates.js';

/**
 * Removes the half-written files that a killed backfill left of the dumps with these names, and any old one in the
 * history. Other half-written files stay, since another shard may be writing them now.
 */
export function removePartialFiles(work: string, names: readonly string[]): void {
  const partialFiles = readdirSync(work, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.partial'))
    .map((file) => file.replaceAll(sep, '/'));
  for (const file of partialFiles) {
    const path = join(work, file);
    const isOurs = names.some((name) => file.startsWith(`deliveries/${name}/`) || file.includes(`/.${name}.parquet.`));
    const changedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const isAbandoned = file.startsWith('history/') && changedAt < Date.now() - HOUR;
    if (isOurs || isAbandoned) rmSync(path, { force: true });
  }
}
