import { dirname, resolve } from 'node:path';
import { badInput } from '../base/failure.js';
import { secretsInArgument, withoutPlaced } from '../base/secrets/parts.js';
import { MASK, registerSecrets } from '../base/secrets/registry.js';
import { nearMatches } from '../base/wording.js';
import { checkTogether } from './combinations.js';
import { definitionOf, SETTING_KEYS, type SettingKey, type Settings, variableOf } from './definitions.js';
import type { Entry } from './entry.js';
import type { Kind } from './kinds.js';
import { secretsInSettings } from './secrets.js';

export interface SettingSources {
  file?: string;
  environment?: NodeJS.ProcessEnv;
  flags?: Entry[];
}

export interface GivenSettings {
  settings: Settings;
  /** The settings that the user gave, in any way. */
  explicit: Partial<Settings>;
  /** The settings that were given as flags, or to a library function. */
  flags: Partial<Settings>;
  file?: string;
  fromFile: Partial<Settings>;
  /** The keys of a properties file that mean nothing to rutefly. */
  ignored: string[];
}

const PREFIX = 'RUTEFLY_';
// Kubernetes sets these in every pod of a namespace that has a Service called rutefly.
const SERVICE_LINK = /_SERVICE_(HOST|PORT)|_PORT_\d+_(TCP|UDP)/;

const plain = (name: string): string => name.toLowerCase().replace(/[-_. ]/g, '');
const KEYS_BY_PLAIN_NAME = new Map(SETTING_KEYS.map((key) => [plain(key), key]));

function keyOf({ name, place }: Entry): SettingKey {
  const key = KEYS_BY_PLAIN_NAME.get(plain(name));
  if (key) return key;
  const near = KEYS_BY_PLAIN_NAME.get(nearMatches(plain(name), [...KEYS_BY_PLAIN_NAME.keys()])[0] ?? '');
  const advice = near
    ? `Did you mean ${place.startsWith(PREFIX) ? variableOf(near) : near}?`
    : 'They are listed in docs/reference/settings.md.';
  throw badInput(`${place}: there is no setting "${name}". ${advice}`);
}

function parseList({ isList, isPath, label, parse }: Kind<unknown>, items: string[]): unknown[] | undefined {
  const values = isPath && !label ? items : items.flatMap((item) => parse(item.trim()));
  return isList && !values.includes(undefined) ? values : undefined;
}

function parseEntry(key: SettingKey, { value, place }: Entry, folder: string): unknown {
  const { kind, fallback } = definitionOf(key);
  const text = String(value).trim();
  if (text === '' && fallback === undefined) return null;
  const parsed = Array.isArray(value) ? parseList(kind, value) : text ? kind.parse(text) : undefined;
  if (parsed === undefined) {
    const found = kind.secretsIn ? '' : `, not "${withoutPlaced(String(value), secretsInArgument(text))}"`;
    throw badInput(`${place}: ${key} must be ${kind.expects}${found}.`);
  }
  if (kind.secretsIn && text.includes(MASK) && place === '--set')
    throw badInput(`${place}: ${key} has ${MASK} where a secret was left out. Write the secret in its place.`);
  if (!kind.isPath || text.startsWith('gs://')) return parsed;
  const resolved = (path: string): string => {
    const label = kind.label?.exec(path)?.[0] ?? '';
    return label + resolve(folder, path.slice(label.length));
  };
  return Array.isArray(parsed) ? parsed.map(resolved) : resolved(text);
}

/** Relative paths start at `folder`. */
function parseEntries(entries: readonly Entry[], folder = '.'): Partial<Settings> {
  const values: Partial<Record<SettingKey, unknown>> = {};
  for (const entry of entries) {
    // An address may be given for the wrong setting, or in place of a setting's name.
    registerSecrets([entry.name, entry.value].flat().map(String).flatMap(secretsInArgument));
    const key = keyOf(entry);
    if (key in values) throw badInput(`${entry.place}: ${key} is given twice. Keep one.`);
    values[key] = parseEntry(key, entry, folder);
  }
  registerSecrets(secretsInSettings(values as Partial<Settings>));
  return values as Partial<Settings>;
}

function environmentEntries(environment: NodeJS.ProcessEnv): Entry[] {
  return Object.entries(environment).flatMap(([variable, value]) =>
    variable.startsWith(PREFIX) && value && !SERVICE_LINK.test(variable) && !value.startsWith('tcp://')
      ? [{ name: variable.slice(PREFIX.length), value, place: variable }]
      : [],
  );
}

export const defaultSettings = (): Settings =>
  parseEntries(
    SETTING_KEYS.map((name) => ({ name, value: definitionOf(name).fallback ?? '', place: 'default' })),
  ) as Settings;

async function readFile(
  file: string,
  environment: NodeJS.ProcessEnv,
): Promise<{ values: Partial<Settings>; ignored: string[] }> {
  if (!/\.properties$/i.test(file))
    return {
      values: parseEntries((await import('./yaml-file.js')).readYamlSettings(file), dirname(file)),
      ignored: [],
    };
  const { entries, ignored } = (await import('./extime-properties.js')).readExtimeSettings(file, environment);
  // Extime's relative paths start at the working directory.
  return { values: parseEntries(entries), ignored };
}

/** Reads and checks all settings. Flags outrank the environment, which outranks the file. */
export async function loadSettings({ file, environment = {}, flags = [] }: SettingSources): Promise<GivenSettings> {
  const { values, ignored } = file ? await readFile(file, environment) : { values: {}, ignored: [] };
  const fromEnvironment = parseEntries(environmentEntries(environment));
  const fromFlags = parseEntries(flags);
  const explicit = { ...values, ...fromEnvironment, ...fromFlags };
  const settings = { ...defaultSettings(), ...explicit };
  await checkTogether(settings);
  return { settings, explicit, flags: fromFlags, file, fromFile: values, ignored };
}
