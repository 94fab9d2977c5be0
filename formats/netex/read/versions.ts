// A file may have one object in several versions. The highest keeps the id, and each lower one gets an id of its own.
// The first reading of a delivery notes the versions, and a second reading asks for their ids.
import type { Database } from '../../../base/database.js';
import { digestText } from '../../../base/digest.js';
import type { XmlNode } from '../../../base/xml/tree.js';
import { versionOf } from '../version-number.js';

/** The versions of each id that some file has in more than one. */
export type SeveralVersions = Map<string, Set<number>>;

/** For each such id, the id that each of its lower versions gets. */
export type LowerVersions = Map<string, Map<number, string>>;

function addVersions(several: SeveralVersions, id: string, versions: Iterable<number>): void {
  const all = several.get(id) ?? new Set();
  for (const version of versions) all.add(version);
  several.set(id, all);
}

/** Joins what was noted in the parts of a delivery. */
export function allVersions(parts: SeveralVersions[]): SeveralVersions {
  const several: SeveralVersions = new Map();
  for (const part of parts) for (const [id, versions] of part) addVersions(several, id, versions);
  return several;
}

/** Gives each lower version its id with a suffix. This comes between the two readings. */
export async function lowerVersionsOf(several: SeveralVersions, database: Database): Promise<LowerVersions> {
  const numbers = [...new Set([...several.values()].flatMap((all) => [...all]))];
  const digests = numbers.map((version) => digestText(String(version)));
  const query = "select unnest([with_id_suffix('', digest) for digest in $digests::varchar[]])";
  const texts = await database.texts(query, { digests });
  const suffixes = new Map(numbers.map((version, index) => [version, texts[index] as string]));
  const lowerVersions: LowerVersions = new Map();
  for (const [id, all] of several) {
    const lower = [...all].sort((a, b) => a - b).slice(0, -1);
    lowerVersions.set(id, new Map(lower.map((version) => [version, id + suffixes.get(version)])));
  }
  return lowerVersions;
}

export class Versions {
  readonly several: SeveralVersions = new Map();
  /** The first version of each object in the current file. */
  private seen = new Map<string, number>();

  /** `lower` is given in the second reading. */
  constructor(readonly lower?: LowerVersions) {}

  startFile(): void {
    this.seen = new Map();
  }

  note(node: XmlNode): void {
    const { id } = node.attributes;
    if (id === undefined) return;
    const object = `${node.name} ${id}`;
    const version = versionOf(node);
    const first = this.seen.get(object);
    if (first === undefined) this.seen.set(object, version);
    else if (first !== version) addVersions(this.several, id, [first, version]);
  }

  /** The id for the version that an object is, or that a reference names. A reference to none means the highest. */
  idOf(id: string, node: XmlNode): string {
    return this.lower?.get(id)?.get(versionOf(node)) ?? id;
  }
}
