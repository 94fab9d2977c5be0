// Reads the options that all commands and library functions share: the workspace, the settings and whom to tell of
// progress.
import { type Observer, observerOf, type Progress } from '../base/progress.js';
import type { SettingKey } from '../settings/definitions.js';
import type { Entry } from '../settings/entry.js';
import { DEFAULT_WORKSPACE } from '../settings/flags.js';
import { type GivenSettings, loadSettings } from '../settings/load.js';
import { refuseWrongPlaces } from './places.js';
import { Workspace } from './workspace.js';

/** Settings as they would be written in a settings file: `{ maxLayover: '2h' }`. */
export type SettingValues = Partial<Record<SettingKey, string | number | boolean | string[] | null>>;

/** What every function of the library takes. */
export interface Options {
  /** The workspace; without it, `work`. */
  work?: string;
  /** A settings file. */
  config?: string;
  /** These outrank `RUTEFLY_` variables and the file. As a list, each also says where it came from, for messages. */
  settings?: SettingValues | Entry[];
  onProgress?(progress: Progress): void;
  /** Stops the work, which then rejects with the signal's reason and leaves the workspace whole. */
  signal?: AbortSignal;
}

/** One use of a command or a library function: its options, read and checked. */
export interface Invocation {
  workspace: Workspace;
  /** The settings, with which of them the user gave. */
  given: GivenSettings;
  /** Is told of progress and warnings. */
  observer?: Observer;
  signal?: AbortSignal;
}

const entriesOf = (settings: SettingValues): Entry[] =>
  Object.entries(settings).flatMap(([name, value]) =>
    value === undefined ? [] : { name, value: Array.isArray(value) ? value : String(value ?? ''), place: 'settings' },
  );

export async function invocationOf({ work, config, settings = [], onProgress, signal }: Options): Promise<Invocation> {
  signal?.throwIfAborted();
  refuseWrongPlaces({ work });
  const flags = Array.isArray(settings) ? settings : entriesOf(settings);
  const given = await loadSettings({ file: config, environment: process.env, flags });
  const observer = observerOf(onProgress, signal);
  if (given.ignored.length > 0) observer.warn(`Ignored in ${config}: ${given.ignored.join(', ')}`);
  return { workspace: new Workspace(work ?? DEFAULT_WORKSPACE), given, observer, signal };
}
