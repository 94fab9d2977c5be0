import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digestFolder, digestText } from '../../base/digest.js';
import { writeWhole } from '../../base/files/whole-file.js';
import { packagePath } from '../../base/package.js';
import type { Outline } from './outline.js';
import type { SchemaSet } from './schema-set.js';
import type { SchemaFiles } from './specialise.js';
import type { Vocabulary } from './vocabulary.js';

/** A missing or damaged entry is made again. */
function readCached<Value>(path: string): Value | undefined {
  try {
    const [digest, json = ''] = readFileSync(path, 'utf8').split('\n');
    return digest === digestText(json) ? JSON.parse(json) : undefined;
  } catch {
    return undefined;
  }
}

/** A cache that cannot be written costs time and nothing else. */
const writeCached = (path: string, json: string): Promise<void> =>
  writeWhole(path, `${digestText(json)}\n${json}`).catch(() => {});

/**
 * An XSD, whose main file is `entry`, and the two things that are made from it to check files quickly. Those are cached
 * on disk, by the XSD's content and by the code that makes them.
 */
export class Schema {
  /** A digest of all its files. */
  readonly digest: string;
  private readonly identity: string;
  private set?: Promise<SchemaSet>;
  /** What was given last, since the next delivery mostly asks for the same. */
  private lastOutline?: Promise<Outline | null>;
  private readonly lastSpecialised = new Map<boolean, { names: string; files: Promise<SchemaFiles | null> }>();

  constructor(
    readonly entry: string,
    /** The cache's folder. Without it, the schema is used as it is. */
    private readonly cache?: string,
    /** Set to take libxml2's word even where it departs from XML Schema. */
    readonly isLibxml2Alone = false,
  ) {
    this.digest = digestFolder(dirname(entry), '.xsd');
    this.identity =
      entry.slice(dirname(entry).length) + this.digest + digestFolder(packagePath('dist/validation/xsd'), '.js');
  }

  /** Gives null for a schema that has to be used as it is. */
  private async cached<Value>(key: string, make: (set: SchemaSet) => Promise<Value>): Promise<Value | null> {
    if (this.cache === undefined) return null;
    const path = join(this.cache, `${digestText(`${this.identity} ${key}`)}.json`);
    const cached = readCached<Value | null>(path);
    if (cached !== undefined) return cached;
    const { readSchemaSet, UnmergeableSchema } = await import('./schema-set.js');
    this.set ??= readSchemaSet(this.entry);
    const value = await this.set
      .then(make)
      .catch((error) => (error instanceof UnmergeableSchema ? null : Promise.reject(error)));
    await writeCached(path, JSON.stringify(value));
    return value;
  }

  /** The schema's key constraints, and where a file may be cut into pieces. */
  outline(): Promise<Outline | null> {
    this.lastOutline ??= this.cached('<outline>', async (set) => (await import('./outline.js')).outlineOf(set));
    return this.lastOutline;
  }

  /**
   * A smaller schema, which serves for the documents that use only the names in `vocabulary`. It has the root's key
   * constraints only if `withKeys` is set.
   */
  specialised(vocabulary: Vocabulary, withKeys = false): Promise<SchemaFiles | null> {
    const names = [...vocabulary].sort().join(' ');
    let last = this.lastSpecialised.get(withKeys);
    if (last?.names !== names) {
      const files = this.cached(`${withKeys} ${names}`, async (set) =>
        (await import('./specialise.js')).specialise(set, vocabulary, withKeys),
      );
      last = { names, files };
      this.lastSpecialised.set(withKeys, last);
    }
    return last.files;
  }
}
