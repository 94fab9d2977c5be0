import { badInput } from './failure.js';
import { nearMatches } from './wording.js';

/** How each option of a library function must be given: as a required string, a string, a boolean, a list, or in any way. */
export type Shape<Options> = Record<keyof Options, 'required' | 'text' | 'flag' | 'list' | 'optional'>;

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

/** Refuses a misspelt or missing option. Callers in plain JavaScript have no compiler to tell them. */
export function checkOptions(options: object, shape: Record<string, string>): void {
  const given = new Map(Object.entries(options).filter(([, value]) => value !== undefined));
  for (const [name, value] of given) {
    if (!Object.hasOwn(shape, name)) {
      const [near] = nearMatches(name, Object.keys(shape));
      throw badInput(`There is no option "${name}".${near ? ` Did you mean ${near}?` : ''}`);
    }
    if (shape[name] === 'list' && !Array.isArray(value)) throw badInput(`The option ${name} takes a list.`);
    if (shape[name] === 'text' && typeof value !== 'string') throw badInput(`The option ${name} takes a string.`);
    if (shape[name] === 'flag' && typeof value !== 'boolean') throw badInput(`The option ${name} takes true or false.`);
  }
  const missing = Object.keys(shape).find((name) => shape[name] === 'required' && typeof given.get(name) !== 'string');
  if (missing) throw badInput(`The option ${missing} is required, as a string.`);
}
