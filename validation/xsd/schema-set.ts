// Reads an XSD, with all the files that it includes or imports, into one map of its top-level components. That is what
// a smaller, quicker schema is later made from.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { unreadable } from '../../base/failure.js';
import type { Attributes } from '../../base/xml/handler.js';
import { readTree, type XmlNode } from '../../base/xml/tree.js';

export const XSD_NAMESPACE = 'http://www.w3.org/2001/XMLSchema';
export const XML_NAMESPACE = 'http://www.w3.org/XML/1998/namespace';

/** The attributes that name other components. */
const NAMING = ['ref', 'type', 'base', 'substitutionGroup', 'refer', 'itemType', 'memberTypes'];

/** An element of an XSD, of a `kind` such as `complexType`. Its names have one prefix per namespace, in all files. */
export interface Part {
  kind: string;
  attributes: Attributes;
  children: Part[];
  /** The element or attribute that it declares, such as `n1:Line`. An attribute in no namespace has no prefix. */
  declares?: string;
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
  if (!namespace?.includes(':')) throw new UnmergeableSchema(`namespace ${namespace}`);
  if (!set.prefixes.has(namespace))
    set.prefixes.set(namespace, namespace === XML_NAMESPACE ? 'xml' : `n${set.prefixes.size}`);
  return set.prefixes.get(namespace) as string;
}

/** The name that an xsd:element or xsd:attribute declares. `schema` is the root of its file. */
function declaredBy(set: SchemaSet, node: XmlNode, schema: XmlNode): string | undefined {
  const { name, form = schema.attributes[`${node.name}FormDefault`] } = node.attributes;
  if (name === undefined || (node.name !== 'element' && node.name !== 'attribute')) return undefined;
  if (node.parent === schema || form === 'qualified')
    return `${prefixOf(set, schema.attributes.targetNamespace)}:${name}`;
  if (node.name === 'element') throw new UnmergeableSchema(`the element ${name} is in no namespace`);
  return name;
}

function toPart(set: SchemaSet, node: XmlNode, schema: XmlNode): Part {
  const rename = (prefix: string | undefined, name: string): string => {
    if (prefix === 'xml') return `${prefixOf(set, XML_NAMESPACE)}:${name}`;
    const declaration = prefix ? `xmlns:${prefix}` : 'xmlns';
    return `${prefixOf(set, node.closest((scope) => declaration in scope.attributes)?.attributes[declaration])}:${name}`;
  };
  const attributes: Attributes = {};
  for (const [key, value] of Object.entries(node.attributes)) {
    if (NAMING.includes(key))
      attributes[key] = value.trim().replace(/(?:([^\s:]+):)?([^\s:]+)/g, (_, prefix, name) => rename(prefix, name));
    else if (key === 'xpath')
      attributes[key] = value.replace(/([\w.-]+):(?!:)([\w.*-]+)/g, (_, prefix, name) => rename(prefix, name));
    else if (key !== 'id' && key !== 'xmlns' && !key.includes(':')) attributes[key] = value;
  }
  const children = node.children.map((child) => toPart(set, child, schema));
  return { kind: node.name, attributes, children, declares: declaredBy(set, node, schema) };
}

/** `seen` has the paths and the namespaces of the files that have been read. */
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
  const { targetNamespace, attributeFormDefault, blockDefault, finalDefault } = schema.attributes;
  if (attributeFormDefault === 'qualified' || blockDefault || finalDefault || schema.child('redefine'))
    throw new UnmergeableSchema(path);
  const prefix = prefixOf(set, targetNamespace);
  seen.add(targetNamespace as string);
  for (const node of schema.children) {
    const { name, namespace = '', schemaLocation } = node.attributes;
    // libxml2 and Xerces both follow only the first import of a namespace.
    if (node.name === 'import' && seen.has(namespace)) continue;
    if (schemaLocation) await addFile(set, resolve(dirname(path), schemaLocation), seen);
    else if (name) {
      const key = `${symbolSpace(node.name)} ${prefix}:${name}`;
      if (set.components.has(key)) throw new UnmergeableSchema(`${key} is defined twice`);
      set.components.set(key, toPart(set, node, schema));
    }
  }
}

export async function readSchemaSet(entry: string): Promise<SchemaSet> {
  const set: SchemaSet = { prefixes: new Map([[XSD_NAMESPACE, 'xsd']]), components: new Map() };
  await addFile(set, resolve(entry), new Set());
  return set;
}
