import type { XmlNode } from '../base/xml/tree.js';

const NONE: readonly XmlNode[] = [];

/** One parsed file as the rules see it: indexed, and without its SiteFrames, which Entur disregards. */
export class DeliveryFile {
  readonly isShared: boolean;
  /** The elements that have an id, Codespaces apart. */
  readonly objects: XmlNode[] = [];
  readonly references: XmlNode[] = [];
  readonly versioned: XmlNode[] = [];
  readonly stopPlaces: XmlNode[] = [];
  /** Element names and xsi:type values, those in SiteFrames too. */
  readonly vocabulary = new Set<string>();
  private readonly byName = new Map<string, XmlNode[]>();
  private readonly byId = new Map<string, XmlNode[]>();

  constructor(
    readonly name: string,
    readonly root: XmlNode,
  ) {
    this.isShared = isSharedName(name);
    this.index(root, false);
  }

  private index(node: XmlNode, isInSiteFrame: boolean): void {
    const { name, attributes } = node;
    const isSite = isInSiteFrame || name === 'SiteFrame';
    this.vocabulary.add(name);
    for (const key in attributes) {
      if (key.endsWith(':type')) this.vocabulary.add(attributes[key]?.trim().split(':').at(-1) ?? '');
    }
    if (name === 'StopPlace') this.stopPlaces.push(node);
    if (!isSite) {
      addTo(this.byName, name, node);
      if (attributes.id !== undefined && name !== 'Codespace') {
        this.objects.push(node);
        addTo(this.byId, attributes.id, node);
      }
      if (attributes.ref !== undefined) this.references.push(node);
      if (attributes.version !== undefined && node.parent) this.versioned.push(node);
    }
    for (const child of node.children) this.index(child, isSite);
  }

  /** Every element with one of these names, at any depth. */
  all(...names: string[]): readonly XmlNode[] {
    return names.length === 1 ? (this.byName.get(names[0] as string) ?? NONE) : names.flatMap((name) => this.all(name));
  }

  /** Each version of the object with this id. */
  versionsOf(id = ''): readonly XmlNode[] {
    return this.byId.get(id) ?? NONE;
  }

  get lines(): readonly XmlNode[] {
    return this.all('Line', 'FlexibleLine');
  }
}

export const isSharedName = (name: string): boolean => /(^|\/)_[^/]*$/.test(name);

function addTo(index: Map<string, XmlNode[]>, key: string, node: XmlNode): void {
  const nodes = index.get(key);
  if (nodes) nodes.push(node);
  else index.set(key, [node]);
}
