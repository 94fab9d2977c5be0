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

/**
 * A command for the user to paste, which runs with the `wanted` settings. It has a flag for each one that
 * would otherwise get another value from the defaults, the settings file or the environment.
 */
export function commandWith(work: string, given: GivenSettings, wanted: Partial<Settings>, ...words: string[]): string {
  const withoutFlags = { ...defaultSettings(), ...given.fromFile };
  const settings = { ...given.settings, ...wanted };
  const isNeeded = (key: SettingKey): boolean =>
    key in wanted &&
    [withoutFlags, given.settings].some((other) => showSetting(key, other) !== showSetting(key, settings));
  const options = [
    ...(given.file ? ['--config', given.file] : []),
    ...SETTING_KEYS.filter(isNeeded).flatMap((key) => flagFor(key, settings)),
  ];
  return [commandOn(work, ...words), ...options.map(quoted)].join(' ');
}

export const runCommand = (work: string, given: GivenSettings, wanted: Partial<Settings>, ...more: string[]): string =>
  commandWith(work, given, wanted, 'run', ...more);
