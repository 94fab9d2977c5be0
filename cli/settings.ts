import { badInput } from '../base/failure.js';
import { type Entry, type GivenSettings, loadSettings } from '../settings/load.js';
import { SETTING_FLAGS, type SettingArguments } from './options.js';
import { type Places, refuseWrongPlaces } from './places.js';
import { warn } from './text/terminal.js';

function assignment(text: string): Entry {
  const at = text.indexOf('=');
  if (at < 1) throw badInput(`--set takes KEY=VALUE, not "${text}".`);
  return { name: text.slice(0, at), value: text.slice(at + 1), place: '--set' };
}

/** The settings of a call: its file, the environment and its flags. */
export function readSettings(args: SettingArguments): Promise<GivenSettings> {
  const named = Object.entries(SETTING_FLAGS).flatMap(([flag, name]) => {
    const value = args[flag as keyof typeof SETTING_FLAGS];
    return value === undefined ? [] : [{ name, value, place: `--${flag}` }];
  });
  return loadSettings({
    file: args.config,
    environment: process.env,
    flags: [...named, ...(args.set ?? []).map(assignment)],
  });
}

/** The same, after telling the user of any keys that are ignored. */
export async function settingsOf(args: SettingArguments & Places): Promise<GivenSettings> {
  refuseWrongPlaces(args);
  const given = await readSettings(args);
  if (given.ignored.length > 0) warn(`Ignored in ${args.config}: ${given.ignored.join(', ')}`);
  return given;
}
