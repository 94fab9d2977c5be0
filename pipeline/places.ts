// Checks the paths that the user gives as --work (the workspace) and --out (a file to write).
import { existsSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import { badInput } from '../base/failure.js';
import { FILES } from './workspace.js';

export interface Places {
  work?: string;
  out?: string;
}

const OWN_FOLDER = /^(ledger|published|dumps|observations|history|deliveries|inputs)([/\\]|$)/;

/** Refuses a --work that is a file, and an --out that would overwrite something of the workspace's own. */
export function refuseWrongPlaces({ work, out }: Places): void {
  if (work === undefined) return;
  if (existsSync(work) && !statSync(work).isDirectory())
    throw badInput(`--work needs a folder, and ${work} is a file. Name a folder.`);
  const inside = relative(work, out ?? work);
  if (OWN_FOLDER.test(inside) || Object.values<string>(FILES).includes(inside))
    throw badInput(`${out} belongs to the workspace. Give --out another place.`);
}
