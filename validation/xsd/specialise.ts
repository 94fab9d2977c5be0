// Cuts a schema down to a vocabulary, which is the element and type names that a delivery uses, so that it compiles
// quickly. A `Part` is an element of the XSD, and a key such as `element n1:Line` names a top-level one. A head is the
// element that the members of a substitution group may stand in for.
import { append } from '../../base/grouping.js';
import { element, type XmlElement } from '../../base/xml/builder.js';
import { localName } from '../../base/xml/tree.js';
import { xmlDocument } from '../../base/xml/writer.js';
import { constraintOf, isConstraint, lastStepOf, rootOf } from './outline.js';
import { type Part, type SchemaSet, XML_NAMESPACE, XSD_NAMESPACE } from './schema-set.js';
import type { Vocabulary } from './vocabulary.js';

/** Schema documents by file name. The first is the entry point. */
export type SchemaFiles = Record<string, string>;

const nameOf = (key: string): string => localName(key.slice(key.indexOf(' ') + 1));
const headOf = (part?: Part): string | undefined =>
  part?.attributes.substitutionGroup && `element ${part.attributes.substitutionGroup}`;
const hasConstraints = (part: Part): boolean => part.children.some(isConstraint);

/** An element that never occurs keeps its place in each content model, but needs no type. */
function withoutType({ kind, attributes }: Part): Part {
  const { type, default: usual, fixed, ...rest } = attributes;
  return { kind, attributes: rest, children: [] };
}

/** The components that a part names. */
function needs({ kind, attributes }: Part): string[] {
  const { ref, substitutionGroup, type, base, itemType, memberTypes } = attributes;
  const types = [type, base, itemType, ...(memberTypes?.split(/\s+/) ?? [])];
  return [
    ref && `${kind} ${ref}`,
    substitutionGroup && `element ${substitutionGroup}`,
    ...types.map((name) => name && `type ${name}`),
  ].filter((key): key is string => Boolean(key));
}

function* headsOf(set: SchemaSet, key: string): Generator<string> {
  for (let head = headOf(set.components.get(key)); head; head = headOf(set.components.get(head))) yield head;
}

/** After "Expected is", libxml2 names this many elements at most. */
const MOST_EXPECTED = 10;

/**
 * The members that each head keeps, whether or not they occur. With those that libxml2 could name in a message, the
 * message does not depend on the vocabulary. It would also take an abstract head without members for an empty particle.
 */
function firstMembers(set: SchemaSet): Map<string, string[]> {
  const members = new Map<string, string[]>();
  for (const [key, part] of set.components) {
    if (part.attributes.abstract === 'true') continue;
    for (const head of headsOf(set, key))
      if ((members.get(head)?.length ?? 0) < MOST_EXPECTED) append(members, head, key);
  }
  return members;
}

function reachable(set: SchemaSet, vocabulary: Vocabulary): Map<string, Part> {
  // A wildcard lets any top-level attribute in, and attributes are not in the vocabulary.
  const isUsed = ([key, part]: [string, Part]): boolean =>
    part.kind === 'attribute' ||
    (/^(element|type) /.test(key) && (vocabulary.has(nameOf(key)) || hasConstraints(part)));
  const typed = new Set([...set.components].filter(isUsed).flatMap(([key]) => [key, ...headsOf(set, key)]));
  const members = firstMembers(set);
  const wanted = new Set(typed);

  function trimmed(part: Part, keepsType: boolean): Part {
    const kept = keepsType || part.kind !== 'element' ? part : withoutType(part);
    for (const key of needs(kept)) wanted.add(key);
    if (kept.kind === 'element')
      for (const member of members.get(`element ${kept.attributes.ref}`) ?? []) wanted.add(member);
    const children = kept.children.map((child) =>
      trimmed(child, vocabulary.has(child.attributes.name ?? '') || hasConstraints(child)),
    );
    return { ...kept, children };
  }

  const found = new Map<string, Part>();
  // A Set's iterator also visits what is added on the way.
  for (const key of wanted) {
    const part = set.components.get(key);
    if (part) found.set(key, trimmed(part, typed.has(key)));
  }
  return found;
}

/** The constraints that may select an element of the vocabulary, and those that they refer to. */
function constraintsFor(root: Part, vocabulary: Vocabulary): Set<Part> {
  const constraints = root.children.filter(isConstraint).map((part) => ({ part, ...constraintOf(part) }));
  const mayOccur = (name: string): boolean => name === '*' || vocabulary.has(localName(name));
  const selecting = constraints.filter(({ selectors }) => selectors.map(lastStepOf).some(mayOccur));
  const names = new Set(selecting.flatMap(({ name, refer }) => [name, refer]));
  return new Set(constraints.filter(({ name }) => names.has(name)).map(({ part }) => part));
}

const toXml = ({ kind, attributes, children }: Part): XmlElement =>
  element(`xsd:${kind}`, attributes, children.map(toXml));

/**
 * A smaller schema that judges documents with this vocabulary as the whole one does.
 * Every particle of every content model stays. What goes is most of the substitution-group members that do not occur,
 * the types that only absent elements reach, and the root's identity constraints, which keys.ts checks. `withKeys`
 * keeps those of the constraints that can apply.
 */
export function specialise(set: SchemaSet, vocabulary: Vocabulary, withKeys: boolean): SchemaFiles {
  const kept = reachable(set, vocabulary);
  const root = kept.get(`element ${rootOf(set)?.declares}`);
  if (root) {
    const keys = withKeys ? constraintsFor(root, vocabulary) : new Set();
    root.children = root.children.filter((child) => !isConstraint(child) || keys.has(child));
  }
  const namespaces = [...set.prefixes].filter(([namespace]) => namespace !== XSD_NAMESPACE);
  const declarations = Object.fromEntries(
    [...set.prefixes]
      .filter(([namespace]) => namespace !== XML_NAMESPACE)
      .map(([namespace, prefix]) => [`xmlns:${prefix}`, namespace]),
  );
  const files = namespaces.map(([targetNamespace, prefix]) => {
    const schema = element(
      'xsd:schema',
      { ...declarations, targetNamespace, elementFormDefault: 'qualified' },
      namespaces
        .filter(([, other]) => other !== prefix)
        .map(([namespace, other]) => element('xsd:import', { namespace, schemaLocation: `${other}.xsd` })),
      [...set.components.keys()]
        .filter((key) => kept.has(key) && key.includes(` ${prefix}:`))
        .map((key) => toXml(kept.get(key) as Part)),
    );
    return [`${prefix}.xsd`, xmlDocument(schema)];
  });
  return Object.fromEntries(files);
}
