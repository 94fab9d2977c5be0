import { digestText } from '../../../base/digest.js';
import type { XmlNode } from '../../../base/xml/tree.js';

/** A version such as 3 or 1.0.2, as a number that is in the same order. */
export function versionOf({ attributes: { version = '' } }: XmlNode): number {
  const parts = /^v?\d+(\.\d+){2,}$/i.test(version) ? (version.match(/\d+/g) ?? []) : [];
  return Number(version) || parts.reduce((sum, part, place) => sum + Number(part) / 1000 ** place, 0);
}

/** The objects that a file has in several versions. The highest keeps the id, and each other gets one of its own. */
export class Versions {
  private readonly several = new Map<string, Set<number>>();
  private seen = new Map<string, number>();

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
    const [version, other] = [versionOf(node), this.seen.get(object)];
    if (other === undefined) this.seen.set(object, version);
    else if (other !== version) this.several.set(id, (this.several.get(id) ?? new Set([other])).add(version));
  }

  /** The id of the version that an object is, or that a reference names. One that names none means the highest. */
  idOf(id: string, node: XmlNode): string {
    const all = this.several.get(id);
    const version = all && versionOf(node);
    const isLower = version !== undefined && all?.has(version) && version < Math.max(...all);
    return isLower ? `${id}-in-${digestText(String(version)).slice(0, 6)}` : id;
  }
}
