// The settings that a history is made with, as its last backfill left them in _settings.json.
import { existsSync, readFileSync } from 'node:fs';
import { badInput, newerFormat } from '../../base/failure.js';
import { writeWhole } from '../../base/files/whole-file.js';
import type { Fingerprint } from '../../pipeline/stage.js';
import { isPathSetting, type SettingKey, type Settings, showSetting } from '../../settings/definitions.js';
import { type GivenSettings, loadSettings } from '../../settings/load.js';
import type { HistoryFolder } from './folder.js';

export const SETTINGS_FILE = '_settings.json';
const SETTINGS_FORMAT = 1;

/** Settings as they would be written in a settings file. */
export type WrittenSettings = Partial<Record<SettingKey, string | string[]>>;

export interface Remembered {
  /** Those that the user has given. */
  settings: WrittenSettings;
  /** The value or digest of each setting and file that the history's content depends on. */
  madeWith?: Fingerprint;
}

export function written(values: Partial<Settings>, keys: readonly SettingKey[]): WrittenSettings {
  const entries = keys.flatMap((key) => {
    const value = values[key];
    if (value === undefined || value === null) return [];
    return [[key, Array.isArray(value) ? value : showSetting(key, values as Settings)]];
  });
  return Object.fromEntries(entries);
}

/** Nothing if the file is missing or damaged. */
export function readRemembered(history: HistoryFolder): Remembered | undefined {
  let stored: Remembered & { format: number };
  try {
    stored = JSON.parse(readFileSync(history.path(SETTINGS_FILE), 'utf8'));
  } catch {
    return undefined;
  }
  if (stored.format > SETTINGS_FORMAT) throw newerFormat(history.path(SETTINGS_FILE), stored.format, SETTINGS_FORMAT);
  return stored.settings && stored;
}

export const remember = (history: HistoryFolder, { settings, madeWith }: Remembered): Promise<void> =>
  writeWhole(
    history.path(SETTINGS_FILE),
    `${JSON.stringify({ format: SETTINGS_FORMAT, settings, madeWith }, null, 2)}\n`,
  );

/** Those of the remembered settings that the user does not give now. */
export const stillInForce = (remembered: WrittenSettings, { explicit }: GivenSettings): WrittenSettings =>
  Object.fromEntries(Object.entries(remembered).filter(([key]) => !(key in explicit)));

function requireFiles(key: SettingKey, value: string | string[]): void {
  // An item of a list may have a label before its path, as in 2.0=FOLDER.
  const paths = [value].flat().map((item) => item.replace(/^[\d.]+=/, ''));
  const gone = paths.find((path) => !path.startsWith('gs://') && !existsSync(path));
  if (gone)
    throw badInput(
      `The last backfill had ${gone} as its ${key}, which is gone.\n` +
        `Say where it is now, with --set ${key}=PATH, or do without it, with --set ${key}=`,
    );
}

/** The given settings, with these for those that are not given. */
export async function withRemembered(given: GivenSettings, remembered: WrittenSettings): Promise<GivenSettings> {
  const entries = Object.entries(stillInForce(remembered, given)) as [SettingKey, string | string[]][];
  for (const [key, value] of entries) if (isPathSetting(key)) requireFiles(key, value);
  const flags = entries.map(([name, value]) => ({ name, value, place: `history/${SETTINGS_FILE}` }));
  const { explicit } = await loadSettings({ flags });
  return { ...given, settings: { ...given.settings, ...explicit }, explicit: { ...explicit, ...given.explicit } };
}
