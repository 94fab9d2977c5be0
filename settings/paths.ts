import { homedir } from 'node:os';
import { join } from 'node:path';
import { digestText } from '../base/digest.js';
import { packagePath } from '../base/package.js';
import type { Settings } from './definitions.js';

export const referencePath = (table: 'airports' | 'airlines' | 'authority', settings: Settings): string =>
  settings[table] ?? packagePath('data', `${table}.csv`);

/** Where the stop register is read from. One in a bucket is downloaded to the cache before each run. */
export function registerPath(settings: Settings): string | undefined {
  const { stopRegister } = settings;
  return stopRegister?.startsWith('gs://')
    ? join(cacheFolder(settings), `register-${digestText(stopRegister)}.zip`)
    : (stopRegister ?? undefined);
}

export const cacheFolder = ({ cache }: Pick<Settings, 'cache'>): string =>
  cache ?? join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'rutefly');
