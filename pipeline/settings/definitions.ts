import { homedir } from 'node:os';
import { join } from 'node:path';
import { duration, type Kind, path, percentage, wholeNumber } from './kinds.js';

export interface Definition<Value> {
  kind: Kind<NonNullable<Value>>;
  about: string;
  /** As a user would write it. */
  fallback?: string;
}

const setting = <Value>(
  kind: Kind<NonNullable<Value>>,
  fallback: string,
  about: string,
): Definition<NonNullable<Value>> => ({ kind, fallback, about });
const optional = <Value>(kind: Kind<NonNullable<Value>>, about: string): Definition<NonNullable<Value> | null> => ({
  kind,
  about,
});

/** Every setting. docs/settings.md is generated from this. */
export const DEFINITIONS = {
  airports: optional(path, 'Your own copy of `data/airports.csv`'),
  airlines: optional(path, 'Your own copy of `data/airlines.csv`'),
  authority: optional(path, 'Your own copy of `data/authority.csv`'),
  xsd: optional(path, 'A copy of the entur/NeTEx repository, in place of the `xsd` submodule'),
  cache: optional(path, 'Where specialised schemas are kept, in place of `rutefly` in `$XDG_CACHE_HOME` or `~/.cache`'),
  maxLayover: setting(duration('0min', '24h'), '3h', 'A leg continues one that landed less than this long before'),
  maxUnreadable: setting(percentage, '1%', 'A larger share of unreadable rows stops the run'),
  missingAirportRows: setting(
    wholeNumber(1, 1_000_000),
    '10',
    "An airport's data looks missing when this many rows point at flights that it does not list",
  ),
};

export type SettingKey = keyof typeof DEFINITIONS;
export type Settings = {
  [Key in SettingKey]: (typeof DEFINITIONS)[Key] extends Definition<infer Value> ? Value : never;
};

export const SETTING_KEYS = Object.keys(DEFINITIONS) as SettingKey[];
export const definitionOf = (key: SettingKey): Definition<unknown> => DEFINITIONS[key] as Definition<unknown>;
export const isPathSetting = (key: SettingKey): boolean => definitionOf(key).kind.isPath === true;

export function showSetting(key: SettingKey, settings: Settings): string {
  const value = settings[key];
  return value === null ? 'nothing' : definitionOf(key).kind.show(value);
}

/** `maxLayover` is `RUTEFLY_MAX_LAYOVER`. */
export const variableOf = (key: SettingKey): string => `RUTEFLY_${key.replace(/\.|(?=[A-Z])/g, '_').toUpperCase()}`;

export const cacheFolder = ({ cache }: Settings): string =>
  cache ?? join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'rutefly');
