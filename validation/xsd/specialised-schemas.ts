import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digestFolder, digestText } from '../../base/digest.js';
import { writeWhole } from '../../base/files/whole-file.js';
import { packagePath } from '../../base/package.js';
import type { SchemaSet } from './schema-set.js';
import type { SchemaFiles } from './specialise.js';
import type { Vocabulary } from './vocabulary.js';

/** A missing or damaged entry is made again. */
function readCached(path: string): SchemaFiles | undefined {
  try {
    const { files, digest } = JSON.parse(readFileSync(path, 'utf8'));
    return digest === digestText(JSON.stringify(files)) ? files : undefined;
  } catch {
    return undefined;
  }
}

/** A cache that cannot be written costs time and nothing else. */
const writeCached = (path: string, files: SchemaFiles): Promise<void> =>
  writeWhole(path, JSON.stringify({ files, digest: digestText(JSON.stringify(files)) })).catch(() => {});

/** The specialisations of one schema, cached on disk by its content, the vocabulary and the code that makes them. */
export class SpecialisedSchemas {
  private readonly identity: string;
  private set?: Promise<SchemaSet | undefined>;

  constructor(
    private readonly entry: string,
    private readonly cache: string,
  ) {
    const folders = digestFolder(dirname(entry), '.xsd') + digestFolder(packagePath('dist/validation/xsd'), '.js');
    this.identity = entry.slice(dirname(entry).length) + folders;
  }

  /** Undefined for a schema that has to be used as it is. */
  async for(vocabulary: Vocabulary): Promise<SchemaFiles | undefined> {
    const path = join(this.cache, `${digestText([this.identity, ...[...vocabulary].sort()].join(' '))}.json`);
    const cached = readCached(path);
    if (cached) return cached;

    const { readSchemaSet, UnmergeableSchema } = await import('./schema-set.js');
    this.set ??= readSchemaSet(this.entry).catch((error) =>
      error instanceof UnmergeableSchema ? undefined : Promise.reject(error),
    );
    const set = await this.set;
    const files = set && (await import('./specialise.js')).specialise(set, vocabulary);
    if (files) await writeCached(path, files);
    return files;
  }
}
