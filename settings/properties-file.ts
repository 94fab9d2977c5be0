import { type Pair, parseLines } from 'dot-properties';
import { badInput } from '../base/failure.js';
import { readTextFile } from '../base/files/text-file.js';

export interface Property {
  value: string;
  /** The file, line and key, for messages. */
  place: string;
}

/** Spring does not mind letter case, dashes or underscores in a key. */
const relaxed = (key: string): string => key.toLowerCase().replace(/[-_]/g, '');

/** A Spring properties file, which keeps track of the keys that were asked for. */
export class PropertiesFile {
  private readonly pairs = new Map<string, Property & { key: string }>();
  private readonly used = new Set<string>();

  constructor(
    readonly path: string,
    private readonly environment: NodeJS.ProcessEnv,
  ) {
    const text = readTextFile(path);
    let line = 1;
    let countedTo = 0;
    for (const node of parseLines(text, true)) {
      if (node.type !== 'PAIR') continue;
      const { key, value } = node as Pair;
      line += text.slice(countedTo, node.range[0]).split('\n').length - 1;
      countedTo = node.range[0];
      this.pairs.set(relaxed(key), { key, value: value.trim(), place: `${path}:${line} (${key})` });
    }
  }

  /** The first of these keys that has a value, with `${NAME:fallback}` filled in. */
  get(...keys: string[]): Property | undefined {
    const pair = keys.map((key) => this.pairs.get(relaxed(key))).find((found) => found?.value);
    if (!pair) return undefined;
    this.used.add(pair.key);
    const value = pair.value.replace(/\$\{([^}:]+)(?::([^}]*))?\}/g, (_, name: string, fallback?: string) => {
      const filling = this.environment[name] ?? this.valueOfOther(name) ?? fallback;
      if (filling === undefined || filling.includes('${'))
        throw badInput(`${pair.place}: ${name} is not set, here or in the environment.`);
      return filling;
    });
    return value ? { value, place: pair.place } : undefined;
  }

  /**
   * The value for a `${NAME}` that names another key. A key that was asked for before is not filled in, which ends a
   * cycle.
   */
  private valueOfOther(name: string): string | undefined {
    const other = this.pairs.get(relaxed(name));
    if (!other || this.used.has(other.key)) return other?.value;
    return this.get(name)?.value;
  }

  /** The keys that nobody has asked for. */
  get unused(): string[] {
    return [...this.pairs.values()].map(({ key }) => key).filter((key) => !this.used.has(key));
  }
}
