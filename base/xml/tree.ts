import { badInput } from '../failure.js';
import { LIMITS } from '../files/limits.js';
import { figure } from '../wording.js';
import { type Attributes, interned } from './handler.js';
import { parseXml } from './parse.js';

const NO_CHILDREN: readonly never[] = [];

/** A parsed element, named without its namespace prefix. */
export class XmlNode {
  children: readonly this[] = NO_CHILDREN;
  /** Trimmed; empty for an element that has children. */
  text = '';
  readonly parent: this | undefined;

  constructor(
    readonly name: string,
    readonly attributes: Attributes,
    /** The line and the column are those at which its start tag ends. */
    readonly line: number,
    readonly column: number,
    parent?: XmlNode,
  ) {
    this.parent = parent as this | undefined;
  }

  add(child: this): void {
    if (this.children === NO_CHILDREN) this.children = [child];
    else (this.children as this[]).push(child);
  }

  /** The elements at a path of child names, where `*` is any name. */
  all(...path: string[]): readonly this[] {
    return this.collect(path, 0, undefined) ?? NO_CHILDREN;
  }

  /** Most paths find nothing, so `found` is made only for the first match. */
  private collect(path: string[], step: number, found: this[] | undefined): this[] | undefined {
    if (step === path.length) {
      found?.push(this);
      return found ?? [this];
    }
    const name = path[step];
    for (const child of this.children)
      if (child.name === name || name === '*') found = child.collect(path, step + 1, found);
    return found;
  }

  child(name: string): this | undefined {
    for (const child of this.children) if (child.name === name) return child;
    return undefined;
  }

  /** The text at a path; undefined if it is absent or blank. */
  value(...path: string[]): string | undefined {
    return (path.length === 1 ? this.child(path[0] as string) : this.all(...path)[0])?.text || undefined;
  }

  /** The `ref` attribute of a child. */
  ref(name: string): string | undefined {
    return this.child(name)?.attributes.ref;
  }

  /** This element or the nearest one around it that passes a test. */
  closest(test: (node: this) => boolean): this | undefined {
    return test(this) ? this : this.parent?.closest(test);
  }

  /** This element and all inside it, in document order. */
  descendants(found: this[] = []): this[] {
    found.push(this);
    for (const child of this.children) child.descendants(found);
    return found;
  }
}

export const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Gives one string for each name, which takes less memory and compares at once. */
class LocalNames {
  private readonly known = new Map<string, { name: string; local: string }>();
  /** The last name of each length. To compare a name with it takes half as long as to hash it. */
  private readonly recent: ({ name: string; local: string } | undefined)[] = Array.from({ length: 64 });

  of(name: string): string {
    const slot = name.length % this.recent.length;
    let found = this.recent[slot];
    if (found?.name !== name) {
      if (this.known.size > 5000) this.known.clear();
      found = this.known.get(name) ?? { name: interned(name), local: interned(localName(name)) };
      this.known.set(found.name, found);
      this.recent[slot] = found;
    }
    return found.local;
  }
}

/**
 * Called as each element ends. Returning true takes the element out of the tree, so a large file needs little memory.
 */
export type Consumer<Node> = (node: Node) => boolean;

/** Parses a document into a tree, and gives its root. `Kind` is the class of its nodes. */
export async function readTree<Node extends XmlNode = XmlNode>(
  place: string,
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  consume?: Consumer<Node>,
  Kind = XmlNode as new (
    ...parts: ConstructorParameters<typeof XmlNode>
  ) => Node,
): Promise<Node> {
  const open: Node[] = [];
  const keptBefore: number[] = [];
  let kept = 0;
  const names = new LocalNames();
  await parseXml(place, bytes, {
    open(name, attributes, depth, { line, column }): void {
      keptBefore[depth] = kept++;
      if (kept > LIMITS.elements)
        throw badInput(`${place}:${line}: the file has more than the limit of ${figure(LIMITS.elements)} elements.`);
      open[depth] = new Kind(names.of(name), attributes, line, column, open[depth - 1]);
    },
    close(_, text, depth): void {
      const node = open[depth] as Node;
      if (node.children === NO_CHILDREN) node.text = text.trim();
      if (consume?.(node)) kept = keptBefore[depth] as number;
      else node.parent?.add(node);
    },
  });
  return open[0] as Node;
}
