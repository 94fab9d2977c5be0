import type { Resources } from '../base/database.js';
import type { Settings } from './definitions.js';

/** What a database may use. It spills in `folder`, unless the settings name another. */
export const resourcesOf = (settings: Settings, folder?: string, signal?: AbortSignal): Resources => ({
  memory: settings.memoryLimit,
  scratchIn: settings.scratch ?? folder,
  signal,
});
