import { badInput } from './failure.js';
import { nearMatches } from './wording.js';

const isText = (value: unknown): boolean => typeof value === 'string';
const isList = (value: unknown): boolean => Array.isArray(value) && value.every(isText);
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isSettingValue = (value: unknown): boolean =>
  value === null || isList(value) || ['string', 'number', 'boolean', 'undefined'].includes(typeof value);

/** The command line gives its settings as a list, in which each has its name and the place where it was given. */
const areSettings = (value: unknown): boolean =>
  Array.isArray(value)
    ? value.every((entry) => isObject(entry) && isText(entry.name) && (isText(entry.value) || isList(entry.value)))
    : isObject(value) && Object.values(value).every(isSettingValue);

/** The types that an option of a library function can have. */
const TYPES = {
  required: { takes: 'a string', fits: isText },
  text: { takes: 'a string', fits: isText },
  flag: { takes: 'true or false', fits: (value) => typeof value === 'boolean' },
  list: { takes: 'a list of strings', fits: isList },
  textOrList: { takes: 'a string or a list of strings', fits: (value) => isText(value) || isList(value) },
  textOrNumber: { takes: 'a number or a string', fits: (value) => isText(value) || typeof value === 'number' },
  textOrObject: { takes: 'a path or an object', fits: (value) => isText(value) || isObject(value) },
  callback: { takes: 'a function', fits: (value) => typeof value === 'function' },
  signal: { takes: 'an AbortSignal', fits: (value) => value instanceof AbortSignal },
  settings: { takes: "an object of plain values, such as { 'fetch.ahead': '30d' }", fits: areSettings },
} satisfies Record<string, { takes: string; fits(value: unknown): boolean }>;

export type Shape<Options> = Record<keyof Options, keyof typeof TYPES>;

/** An option as it is typed on the command line, where `input` is an argument and has no name. */
const asTyped = (name: string): string =>
  name === 'input' ? 'an input' : `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** In each list of `conflicts`, the first option cannot be given together with any of the others. */
export function refuseConflicts<Name extends string>(
  options: Partial<Record<Name, unknown>>,
  conflicts: [Name, ...Name[]][],
): void {
  for (const [name, ...others] of conflicts) {
    const other = options[name] ? others.find((each) => options[each]) : undefined;
    if (other) throw badInput(`${asTyped(name)} and ${asTyped(other)} cannot be given together. Leave one out.`);
  }
}

/** Refuses an option that is misspelt, missing or of the wrong type. Plain JavaScript has no compiler to do so. */
export function checkOptions(
  options: unknown,
  shape: Shape<Record<string, unknown>>,
  settingKeys: readonly string[],
): void {
  if (!isObject(options)) throw badInput("The function takes one object of options, such as { work: 'work' }.");
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    const type = Object.hasOwn(shape, name) ? shape[name] : undefined;
    if (!type) {
      const [near] = nearMatches(name, Object.keys(shape));
      const ofSetting = settingKeys.includes(name) ? ' It is a setting, so put it in the option settings.' : undefined;
      throw badInput(`There is no option "${name}".${ofSetting ?? (near ? ` Did you mean ${near}?` : '')}`);
    }
    if (!TYPES[type].fits(value)) throw badInput(`The option ${name} takes ${TYPES[type].takes}.`);
  }
  const missing = Object.keys(shape).find((name) => shape[name] === 'required' && options[name] === undefined);
  if (missing) throw badInput(`The option ${missing} is required, as a string.`);
}
