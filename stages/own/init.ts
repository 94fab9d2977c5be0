// The `init` command: starts a user's folder with a settings file, and an example each of a table and a test.
import { lstatSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { badInput } from '../../base/failure.js';
import { packagePath } from '../../base/package.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { FILES } from '../../pipeline/workspace.js';
import { commandOn } from '../../settings/command.js';
import { loadSettings } from '../../settings/load.js';

export interface InitChoices {
  /** It is made if need be. Without it, the current folder. */
  folder?: string;
}

export interface Initialised {
  /** The paths of the files that were written. */
  created: string[];
  /** The paths of those that were there already, and are as they were. */
  kept: string[];
  /** The command that makes the example table and runs the example test. */
  next: string;
}

const SETTINGS_FILE = 'rutefly.yaml';
const SQL_FOLDER = 'sql';
const STARTER_FILES = [SETTINGS_FILE, 'sql/tables/daily_journeys.sql', 'sql/tests/plausible_days.sql'];

/** A link counts, even if it leads nowhere. */
const isThere = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** Refuses a file that stands where one of the path's folders must be. */
function refuseFilesAbove(path: string): void {
  const folder = dirname(path);
  if (folder === path) return;
  refuseFilesAbove(folder);
  if (isThere(folder) && !statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw badInput(`init needs ${folder} to be a folder, and it is a file. Move it away, or name another folder.`);
}

async function nextCommand({ workspace }: Invocation, folder: string): Promise<string> {
  const [config, sqlFolder] = [join(folder, SETTINGS_FILE), join(folder, SQL_FOLDER)];
  // A settings file that was there already may name another folder, or none.
  const namesFolder =
    !isThere(config) || (await loadSettings({ file: config })).settings.sqlFolder === resolve(sqlFolder);
  // The sample would replace the data that a workspace has.
  const input = isThere(workspace.path(FILES.source)) ? [] : ['--sample'];
  const settings = ['--config', config, ...(namesFolder ? [] : ['--sql-folder', sqlFolder])];
  return commandOn(workspace.folder, 'run', ...input, ...settings);
}

export async function init(invocation: Invocation, { folder = '.' }: InitChoices): Promise<Initialised> {
  for (const file of STARTER_FILES) refuseFilesAbove(join(folder, file));
  const result: Initialised = { created: [], kept: [], next: await nextCommand(invocation, folder) };
  invocation.signal?.throwIfAborted();
  for (const file of STARTER_FILES) {
    const path = join(folder, file);
    if (isThere(path)) {
      result.kept.push(path);
      continue;
    }
    mkdirSync(dirname(path), { recursive: true });
    // A copy would keep the mode of the package's file, which may be read-only.
    writeFileSync(path, readFileSync(packagePath('data/starter', file)), { flag: 'wx' });
    result.created.push(path);
  }
  return result;
}
