import { withoutPlaced } from '../base/secrets/parts.js';
import { definitionOf, SETTING_KEYS, type SettingKey, type Settings, showSetting } from './definitions.js';
import { DEFAULT_WORKSPACE, SETTING_FLAGS } from './flags.js';
import { defaultSettings, type GivenSettings } from './load.js';
import { secretsInSettings } from './secrets.js';

/** A word as a shell must be given it, to take it as it is. */
export const quoted = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** A command for the user to paste, on a workspace. */
export const commandOn = (work: string, ...words: string[]): string =>
  ['rutefly', ...words, ...(work === DEFAULT_WORKSPACE ? [] : ['--work', work])].map(quoted).join(' ');

/** An address keeps its host, so that the command cannot go to the default server instead. Its secrets are hidden. */
function flagFor(key: SettingKey, settings: Settings): string[] {
  const [flag] = Object.entries(SETTING_FLAGS).find(([, name]) => name === key) ?? [];
  if (settings[key] === null) return ['--set', `${key}=`];
  const value = showSetting(key, settings);
  const shown = definitionOf(key).kind.secretsIn
    ? withoutPlaced(value, secretsInSettings({ [key]: settings[key] }))
    : value;
  return flag ? [`--${flag}`, shown] : ['--set', `${key}=${shown}`];
}

/** The flags that give these settings. */
export const flagsFor = (keys: readonly SettingKey[], settings: Settings): string[] =>
  keys.flatMap((key) => flagFor(key, settings)).map(quoted);

/** No suggested command starts a service, and each can do without the webhook. */
const NEVER_CARRIED = /^(serve|watch|mqtt)\.|^publish\.webhook$/;

/** A setting with a secret must be typed again, so it is carried only if it names a server that the command asks. */
function isCarried(key: SettingKey, settings: Settings, words: string[]): boolean {
  if (NEVER_CARRIED.test(key)) return false;
  const isAsked = key.startsWith('google.') || (key.startsWith('fetch.') && words.includes('--fetch'));
  return isAsked || secretsInSettings({ [key]: settings[key] }).length === 0;
}

/**
 * A command for the user to paste, perhaps in another shell. It runs with the `wanted` settings, and otherwise with all
 * that were given. It has a flag for each one that could get another value from the defaults, the settings file or the
 * environment.
 */
export function commandWith(work: string, given: GivenSettings, wanted: Partial<Settings>, ...words: string[]): string {
  const withoutFlags = { ...defaultSettings(), ...given.fromFile };
  const settings = { ...given.settings, ...wanted };
  const isNeeded = (key: SettingKey): boolean =>
    (key in wanted || (key in given.explicit && isCarried(key, settings, words))) &&
    [withoutFlags, given.settings].some((other) => showSetting(key, other) !== showSetting(key, settings));
  const config = given.file ? ['--config', quoted(given.file)] : [];
  return [commandOn(work, ...words), ...config, ...flagsFor(SETTING_KEYS.filter(isNeeded), settings)].join(' ');
}

export const runCommand = (work: string, given: GivenSettings, wanted: Partial<Settings>, ...more: string[]): string =>
  commandWith(work, given, wanted, 'run', ...more);
