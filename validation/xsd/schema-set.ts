// Reads an XSD, with all the files that it includes or imports, into one map of its top-level components. That is what
// a smaller, quicker schema is later made from.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { unreadable } from '../../base/failure.js';
import type { Attributes } from '../../base/xml/parse.js';
import { readTree, type XmlNode } from '../../base/xml/tree.js';

export const XSD_NAMESPACE = 'http://www.w3.org/2001/XMLSchema';

/** The attributes that name other components. */
const NAMING = ['ref', 'type', 'base', 'substitutionGroup', 'refer', 'itemType', 'memberTypes'];

/** An element of an XSD, of a `kind` such as `complexType`. Its names have one prefix per namespace, in all files. */
export interface Part {
  kind: string;
  attributes: Attributes;
  children: Part[];
}

/** The top-level components of a schema and all that it includes or imports. */
export interface SchemaSet {
  /** By namespace. The entry point's comes first after XML Schema's own. */
  prefixes: Map<string, string>;
  /** By symbol space and name, such as `type n1:LineStructure`. */
  components: Map<string, Part>;
}

/** The schema uses a feature whose meaning would change if its files were merged, or its documents cut. */
export class UnmergeableSchema extends Error {}

const symbolSpace = (kind: string): string => (kind.endsWith('Type') ? 'type' : kind);

function prefixOf(set: SchemaSet, namespace: string | undefined): string {
  if (!namespace?.includes(':') || namespace.includes('/XML/1998/'))
    throw new UnmergeableSchema(`namespace ${namespace}`);
  if (!set.prefixes.has(namespace)) set.prefixes.set(namespace, `n${set.prefixes.size}`);
  return set.prefixes.get(namespace) as string;
}

function toPart(set: SchemaSet, node: XmlNode): Part {
  const rename = (prefix: string | undefined, name: string): string => {
    const declaration = prefix ? `xmlns:${prefix}` : 'xmlns';
    return `${prefixOf(set, node.closest((scope) => declaration in scope.attributes)?.attributes[declaration])}:${name}`;
  };
  const attributes: Attributes = {};
  for (const [key, value] of Object.entries(node.attributes)) {
    if (NAMING.includes(key))
      attributes[key] = value.replace(/(?:([^\s:]+):)?([^\s:]+)/g, (_, prefix, name) => rename(prefix, name));
    else if (key === 'xpath')
      attributes[key] = value.replace(/([\w.-]+):(?!:)([\w.*-]+)/g, (_, prefix, name) => rename(prefix, name));
    else if (key !== 'id' && key !== 'xmlns' && !key.includes(':')) attributes[key] = value;
  }
  return { kind: node.name, attributes, children: node.children.map((child) => toPart(set, child)) };
}

async function addFile(set: SchemaSet, path: string, seen: Set<string>): Promise<void> {
  if (seen.has(path)) return;
  seen.add(path);
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw unreadable(path, error);
  }
  const schema = await readTree(path, [bytes], ({ name }) => name === 'annotation');
  const { targetNamespace, elementFormDefault, attributeFormDefault, blockDefault, finalDefault } = schema.attributes;
  if (
    elementFormDefault !== 'qualified' ||
    attributeFormDefault === 'qualified' ||
    blockDefault ||
    finalDefault ||
    schema.child('redefine')
  ) {
    throw new UnmergeableSchema(path);
  }
  const prefix = prefixOf(set, targetNamespace);
  for (const node of schema.children) {
    const { name, schemaLocation } = node.attributes;
    if (schemaLocation) await addFile(set, resolve(dirname(path), schemaLocation), seen);
    else if (name) set.components.set(`${symbolSpace(node.name)} ${prefix}:${name}`, toPart(set, node));
  }
}

export async function readSchemaSet(entry: string): Promise<SchemaSet> {
  const set: SchemaSet = { prefixes: new Map([[XSD_NAMESPACE, 'xsd']]), components: new Map() };
  await addFile(set, resolve(entry), new Set());
  return set;
}
