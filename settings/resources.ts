import { usableCores } from '../base/cores.js';
import type { Resources } from '../base/resources.js';
import type { Settings } from './definitions.js';

/** How many cores a command may keep busy. Every number of threads or processes comes from this. */
export const coresOf = (settings: Settings): number => settings.cores ?? usableCores();

/** What a database may use. It spills in `folder`, unless the settings name another. */
export const resourcesOf = (settings: Settings, folder?: string, signal?: AbortSignal): Resources => ({
  memory: settings.memoryLimit,
  scratchIn: settings.scratch ?? folder,
  cores: coresOf(settings),
  signal,
});
