// Reads from a schema what is needed to check a file in pieces: its root's key constraints, and its declarations.
// A `Part` is one element of the XSD itself, such as an xsd:key, and a `SchemaSet` has the top-level ones of all its
// files. `UnmergeableSchema` is thrown for a schema that cannot be checked in this way, which is then used as it is.
import type { Attributes } from '../../base/xml/handler.js';
import { localName } from '../../base/xml/tree.js';
import { type Part, type SchemaSet, UnmergeableSchema } from './schema-set.js';

/** A step is a name as the schema set writes it, such as `n1:Line`, or `n1:*`, or `*` alone. */
export interface Selector {
  /** Whether the steps may start at any depth. */
  isDeep: boolean;
  steps: string[];
}

/** A key, keyref or unique of the root element. A field is `.`, `@name`, or a child that is in no namespace. */
export interface Constraint {
  kind: string;
  name: string;
  refer?: string;
  selectors: Selector[];
  fields: string[];
}

/** What it takes to cut a schema's documents into pieces, and to check what spans the pieces. */
export interface Outline {
  /** The element whose constraints are checked apart from libxml2, if any has some. */
  root?: string;
  constraints: Constraint[];
  /** By namespace. */
  prefixes: Record<string, string>;
  /** The schema set's components, each a `PackedPart` as JSON, since a delivery needs few of them. */
  components: Record<string, string>;
  /** The greatest number of occurrences that any content model counts to. */
  highestCount: number;
  /** The name of every element that the schema declares. */
  names: string[];
}

export const isConstraint = ({ kind }: Part): boolean => kind === 'key' || kind === 'keyref' || kind === 'unique';

/** The name that a selector ends in, or `*` if it may end in any of several. */
export const lastStepOf = ({ steps }: Selector): string => (steps.at(-1)?.endsWith('*') ? '*' : (steps.at(-1) ?? '*'));

const partsOf = (part: Part): Part[] => [part, ...part.children.flatMap(partsOf)];
const constraintCount = (part?: Part): number => part?.children.filter(isConstraint).length ?? 0;

/** The top-level element with the most constraints, which is a document's root. Undefined if none has any. */
export function rootOf(set: SchemaSet): Part | undefined {
  let root: Part | undefined;
  for (const part of set.components.values()) if (constraintCount(part) > constraintCount(root)) root = part;
  return root;
}

const stepsOf = (xpath: string): string[] =>
  xpath
    .split('/')
    .map((step) => step.trim().replace('child::', '').replace('attribute::', '@'))
    .filter((step) => step !== '.' && step !== '');

function fieldOf(xpath: string): string {
  const [field = '.', ...more] = stepsOf(xpath);
  if (more.length > 0 || /[|:*]|\/\//.test(field + xpath.replace(/\w+::/g, ''))) throw new UnmergeableSchema(xpath);
  return field;
}

export function constraintOf({ kind, attributes, children }: Part): Constraint {
  const [selector = '', ...fields] = children.map((child) => child.attributes.xpath ?? '');
  return {
    kind,
    name: attributes.name ?? '',
    refer: attributes.refer && localName(attributes.refer),
    selectors: selector.split('|').map((xpath) => ({ isDeep: xpath.includes('//'), steps: stepsOf(xpath) })),
    fields: fields.map(fieldOf),
  };
}

/** The root's constraints can only be checked apart from the others if no keyref goes from one kind to the other. */
function refuseCrossing(constraints: Part[], ofRoot: Set<Part>): void {
  const names = new Set([...ofRoot].map(({ attributes }) => attributes.name));
  for (const constraint of constraints) {
    const { name, refer } = constraint.attributes;
    if (refer && names.has(localName(refer)) !== ofRoot.has(constraint)) throw new UnmergeableSchema(name);
  }
}

/** A part in few bytes, since every validation reads thousands of them from the cache. */
export type PackedPart = [kind: string, attributes: Attributes, children: PackedPart[], declares?: string];

/** Leaves out what has no bearing on which type an element has, or on how its values are compared. */
function packed(part: Part): PackedPart {
  const bears = ([key, value]: [string, string]): boolean =>
    key !== 'name' && key !== 'value' && !(key === 'minOccurs' && value === '0');
  const attributes = Object.fromEntries(Object.entries(part.attributes).filter(bears));
  // One value of an enumeration is enough to tell that there is one.
  const firstValue = part.children.find(({ kind }) => kind === 'enumeration');
  const isKept = (child: Part): boolean =>
    !isConstraint(part) && (child.kind !== 'enumeration' || child === firstValue);
  const children = part.children.filter(isKept).map(packed);
  return part.declares ? [part.kind, attributes, children, part.declares] : [part.kind, attributes, children];
}

export const unpacked = ([kind, attributes, children, declares]: PackedPart): Part => ({
  kind,
  attributes,
  children: children.map(unpacked),
  declares,
});

export function outlineOf(set: SchemaSet): Outline {
  const root = rootOf(set);
  const parts = [...set.components.values()].flatMap(partsOf);
  const ofRoot = root?.children.filter(isConstraint) ?? [];
  refuseCrossing(parts.filter(isConstraint), new Set(ofRoot));
  const counts = parts.flatMap(({ attributes }) => [attributes.minOccurs, attributes.maxOccurs].map(Number));
  const elements = parts.filter(({ kind, declares }) => kind === 'element' && declares);
  const components = [...set.components].map(([key, part]) => {
    const children = part.children.filter((child) => part !== root || !isConstraint(child));
    return [key, JSON.stringify(packed({ ...part, children }))];
  });
  return {
    root: root?.declares,
    constraints: ofRoot.map(constraintOf),
    prefixes: Object.fromEntries(set.prefixes),
    components: Object.fromEntries(components),
    highestCount: Math.max(1, ...new Set(counts.filter(Number.isFinite))),
    names: [...new Set(elements.map(({ attributes }) => attributes.name ?? ''))],
  };
}
