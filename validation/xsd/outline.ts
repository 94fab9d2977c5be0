// Reads from a schema what is needed to check a file in pieces: its key constraints, and where a file may be cut.
// A `Part` is one element of the XSD itself, such as an xsd:key, and a `SchemaSet` has the top-level ones of all its
// files. `UnmergeableSchema` is thrown for a schema that cannot be checked in this way, which is then used as it is.
import { localName } from '../../base/xml/tree.js';
import { type Part, type SchemaSet, UnmergeableSchema } from './schema-set.js';

/** Names are `{namespace}name`, where the name may be `*`, or `*` alone. */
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

/** How a field's values are compared, where that is not as plain text. */
export interface ValueType {
  kind: 'text' | 'token' | 'number';
  /** The schema's default or fixed value. */
  usual?: string;
}

/** What it takes to cut a schema's documents into pieces, and to check what spans the pieces. */
export interface Outline {
  root: string;
  constraints: Constraint[];
  /** By an element's full name and a field, such as `{…}PointOnRoute @order`. */
  types: Record<string, ValueType>;
  /** The attributes of type ID. */
  idAttributes: string[];
  /** The elements with constraints of their own, which are left to libxml2 and so are never cut. */
  uncut: string[];
  /** The greatest number of occurrences that any content model counts to. */
  highestCount: number;
  /** The name of every element that the schema declares. */
  names: string[];
}

export const isConstraint = ({ kind }: Part): boolean => kind === 'key' || kind === 'keyref' || kind === 'unique';

/** The full name that a selector ends in, or `*` if it ends in any wildcard. */
export const lastStepOf = ({ steps }: Selector): string => (steps.at(-1)?.endsWith('*') ? '*' : (steps.at(-1) ?? '*'));

const partsOf = (part: Part): Part[] => [part, ...part.children.flatMap(partsOf)];
const constraintCount = ([, part]: [string, Part]): number => part.children.filter(isConstraint).length;

/** The key of the element with the most constraints, which is that of a document's root. */
export const rootKey = (set: SchemaSet): string =>
  [...set.components].reduce((most, other) => (constraintCount(other) > constraintCount(most) ? other : most))[0];

function fullName(set: SchemaSet, name: string): string {
  const [namespace = ''] = [...set.prefixes].find(([, prefix]) => name.startsWith(`${prefix}:`)) ?? [];
  return name === '*' ? name : `{${namespace}}${localName(name)}`;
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

function constraintOf(set: SchemaSet, { kind, attributes, children }: Part): Constraint {
  const [selector = '', ...fields] = children.map((child) => child.attributes.xpath ?? '');
  return {
    kind,
    name: attributes.name ?? '',
    refer: attributes.refer && localName(attributes.refer),
    selectors: selector
      .split('|')
      .map((xpath) => ({ isDeep: xpath.includes('//'), steps: stepsOf(xpath).map((step) => fullName(set, step)) })),
    fields: fields.map(fieldOf),
  };
}

/** What a part takes its type or its attributes from. */
function baseOf(set: SchemaSet, { kind, attributes, children }: Part): Part | undefined {
  const { type = attributes.base, ref, substitutionGroup } = attributes;
  if (type) return set.components.get(`type ${type}`);
  if (ref) return set.components.get(`${kind} ${ref}`);
  return substitutionGroup && children.length === 0 ? set.components.get(`element ${substitutionGroup}`) : undefined;
}

function attributeOf(set: SchemaSet, part: Part | undefined, name: string): Part | undefined {
  if (!part || part.kind === 'attribute') return part?.attributes.name === name ? part : undefined;
  for (const child of part.children) {
    const found = child.kind !== 'element' && child.kind !== 'group' && attributeOf(set, child, name);
    if (found) return found;
  }
  return attributeOf(set, baseOf(set, part), name);
}

function builtInTypeOf(set: SchemaSet, part?: Part): string {
  if (!part) return 'string';
  const type = part.attributes.type ?? part.attributes.base;
  if (type?.startsWith('xsd:')) return localName(type);
  const inner = part.children.find(({ kind }) => /Type|simpleContent|restriction|extension/.test(kind));
  return builtInTypeOf(set, baseOf(set, part) ?? inner);
}

function valueTypeOf(set: SchemaSet, part: Part): ValueType {
  const type = builtInTypeOf(set, part);
  const other = /integer|decimal|int$|long|short|byte/i.test(type) ? 'number' : 'token';
  return { kind: /string$/i.test(type) ? 'text' : other, usual: part.attributes.default ?? part.attributes.fixed };
}

/** Each declaration of an element, with its full name. */
const elementsOf = (set: SchemaSet): [string, Part][] =>
  [...set.components].flatMap(([key, component]) =>
    partsOf(component)
      .filter(({ kind, attributes }) => kind === 'element' && attributes.name)
      .map((part): [string, Part] => [fullName(set, key.replace(/.* (.*:).*/, '$1') + part.attributes.name), part]),
  );

/** Types go by the element's name, so all the declarations of a name must agree. */
function typesOf(set: SchemaSet, constraints: Constraint[], elements: [string, Part][]): Outline['types'] {
  const fieldsByName = new Map<string, Set<string>>();
  for (const { selectors, fields } of constraints) {
    for (const name of selectors.map(lastStepOf))
      fieldsByName.set(name, new Set([...(fieldsByName.get(name) ?? []), ...fields]));
  }
  const types = new Map<string, ValueType>();
  for (const [name, element] of elements) {
    for (const field of [...(fieldsByName.get(name) ?? []), ...(fieldsByName.get('*') ?? [])]) {
      const part = field === '.' ? element : attributeOf(set, element, field.replace(/^[^@].*|^@/, ''));
      if (!part) continue;
      const key = `${name} ${field}`;
      const type = valueTypeOf(set, part);
      if (JSON.stringify(types.get(key) ?? type) !== JSON.stringify(type)) throw new UnmergeableSchema(key);
      types.set(key, type);
    }
  }
  return Object.fromEntries([...types].filter(([, { kind, usual }]) => kind !== 'text' || usual !== undefined));
}

export function outlineOf(set: SchemaSet): Outline {
  const key = rootKey(set);
  const root = set.components.get(key) as Part;
  const parts = [...set.components.values()].flatMap(partsOf);
  const named = elementsOf(set);
  const elements = named.map(([, part]) => part);
  const constraints = root.children.filter(isConstraint).map((part) => constraintOf(set, part));
  const namesOf = (some: Part[]): string[] => [...new Set(some.map(({ attributes }) => attributes.name ?? ''))];
  const nameIn = (component: string): string => fullName(set, component.slice(component.indexOf(' ') + 1));
  const counts = parts.flatMap(({ attributes }) => [attributes.minOccurs, attributes.maxOccurs].map(Number));
  return {
    root: nameIn(key),
    constraints,
    types: typesOf(set, constraints, named),
    idAttributes: [...set.components]
      .filter(([, part]) => part.kind === 'attribute' && builtInTypeOf(set, part) === 'ID')
      .map(([name]) => nameIn(name)),
    uncut: namesOf(elements.filter((element) => element !== root && element.children.some(isConstraint))),
    highestCount: Math.max(1, ...new Set(counts.filter(Number.isFinite))),
    names: namesOf(elements),
  };
}
