// A file may have one object in several versions. The highest keeps the id, and each lower one gets an id of its own.
import type { Database } from '../../../base/database.js';
import { digestText } from '../../../base/digest.js';
import type { XmlNode } from '../../../base/xml/tree.js';
import { versionOf } from '../version-number.js';

/** The first reading of a delivery notes the versions, and a second reading asks for their ids. */
export class Versions {
  /** The versions of each id that some file has in more than one. */
  private readonly several = new Map<string, Set<number>>();
  /** What is added to the id of a lower version, by its number. */
  private suffixes = new Map<number, string>();
  /** The first version of each object in the current file. */
  private seen = new Map<string, number>();

  /** How many ids have several versions. */
  get count(): number {
    return this.several.size;
  }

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
    else if (first !== version) {
      const all = this.several.get(id) ?? new Set([first]);
      this.several.set(id, all.add(version));
    }
  }

  /** Gives each version its suffix. This comes between the two readings. */
  async makeSuffixes(database: Database): Promise<void> {
    const numbers = [...new Set([...this.several.values()].flatMap((all) => [...all]))];
    const digests = numbers.map((version) => digestText(String(version)));
    const query = "select unnest([with_id_suffix('', digest) for digest in $digests::varchar[]])";
    const suffixes = await database.texts(query, { digests });
    this.suffixes = new Map(numbers.map((version, index) => [version, suffixes[index] as string]));
  }

  /** The id for the version that an object is, or that a reference names. A reference to none means the highest. */
  idOf(id: string, node: XmlNode): string {
    const all = this.several.get(id);
    if (!all) return id;
    const version = versionOf(node);
    const isLower = all.has(version) && version < Math.max(...all);
    // During the first reading there are no suffixes yet, and its rows are thrown away.
    return isLower ? id + (this.suffixes.get(version) ?? '') : id;
  }
}
