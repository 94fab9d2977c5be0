// Works out what is checked of an element apart from libxml2: the key, keyref and unique constraints that select it,
// and the values that libxml2 misjudges. A `Step` stands for one path from the root, so this is worked out
// once for all the elements at that path. A field is `@name` for an attribute, or `.` for the element's text.
import { groupBy } from '../../base/grouping.js';
import { interned } from '../../base/xml/handler.js';
import { localName } from '../../base/xml/tree.js';
import type { Element } from '../reading/element.js';
import { type Step, wayTo } from '../reading/steps.js';
import type { Declarations } from './declarations.js';
import { type Constraint, lastStepOf, type Selector } from './outline.js';
import type { ValueType } from './types.js';
import { comparableFormOf, fixedValueTestOf, missedValuesOf } from './values.js';

/** Gives a field's value as its number among the delivery's texts, or 0. `text` is the element's text, as written. */
type Reader = (node: Element, text: string) => number;

/** The constraints that select the elements at one step, and have the same fields. */
export interface Selection {
  /** Its index in `Selections.all`. */
  number: number;
  element: string;
  constraints: Constraint[];
  fields: string[];
  readers: Reader[];
  /** The depth of the element that has the constraints: 0 for the root, and more for a delivery inside Extensions. */
  scopeDepth: number;
}

/** A field whose type has wrong values that libxml2 accepts. */
export interface StrictField {
  field: string;
  builtIn: string;
  missed: RegExp;
  read(node: Element, text: string): string | undefined;
}

/** What is checked of the elements at one step. */
export interface Checks {
  selections: Selection[];
  strictFields: StrictField[];
  isFixedValue?(text: string): boolean;
  /** Set if only libxml2 can check the keys of a file that has such an element. It says why. */
  doubt?: string;
}

/** An attribute of type ID is unique in its document, as if by this constraint. */
export const UNIQUE_ID: Constraint = { kind: 'ID', name: 'xs:ID', selectors: [], fields: [] };

/** An element has these attributes' numbers already. */
const NUMBERED: Record<string, (node: Element) => number> = {
  '@id': ({ id }) => id,
  '@ref': ({ target }) => target,
  '@version': ({ version }) => version,
};

/** Reads a field as it is written, or else its default. */
function valueReader(field: string, { usual }: ValueType): StrictField['read'] {
  const attribute = interned(field.slice(1));
  if (!attribute) return (_, text) => text || (usual ?? '');
  if (NUMBERED[field]) return (node) => node.attributes[attribute] ?? usual;
  // Most elements have no other attributes, and V8 is slow to find that one is absent.
  return (node) => (node.hasOtherAttributes ? node.attributes[attribute] : undefined) ?? usual;
}

/** Undefined if the field's values cannot be compared here. A field without a type has no value, as in libxml2. */
function keyReader(field: string, type: ValueType | undefined): Reader | undefined {
  if (!type) return () => 0;
  const comparable = comparableFormOf(type);
  if (!comparable) return undefined;
  const read = valueReader(field, type);
  const numbered = type.usual === undefined ? NUMBERED[field] : undefined;
  const keepsSpaces = type.builtIn === 'string' || type.builtIn === 'normalizedString';
  return (node, text) => {
    if (numbered && keepsSpaces && !node.file.hasCharacterReferences) return numbered(node);
    const value = read(node, text);
    if (value === undefined) return 0;
    const form = comparable(value);
    return numbered && form === value ? numbered(node) : node.file.delivery.texts.numberOf(form);
  };
}

interface Scope {
  depth: number;
  constraints: Constraint[];
}

function selects({ isDeep, steps }: Selector, path: string[]): boolean {
  const above = path.length - steps.length;
  const fits = (test: string, name = ''): boolean =>
    test.endsWith('*') ? name.startsWith(test.slice(0, -1)) : test === name;
  return (isDeep ? above >= 0 : above === 0) && steps.every((test, index) => fits(test, path[above + index]));
}

/** Which of a schema's constraints select what. */
export class Selections {
  readonly all: Selection[] = [];
  /** By the number of a step. */
  private readonly byStep: (Checks | undefined)[] = [];
  private readonly byLastStep: Map<string, { constraint: Constraint; selector: Selector }[]>;
  private readonly hasShallowKey: boolean;

  constructor(readonly declarations: Declarations) {
    const { constraints } = declarations.outline;
    this.hasShallowKey = constraints.some(
      ({ kind, selectors }) => kind !== 'keyref' && selectors.some(({ isDeep }) => !isDeep),
    );
    this.byLastStep = groupBy(
      constraints.flatMap((constraint) => constraint.selectors.map((selector) => ({ constraint, selector }))),
      ({ selector }) => lastStepOf(selector),
    );
  }

  /** `path` has the names of the steps below the element that has the constraints. */
  private constraintsAt(path: string[]): Constraint[] {
    const candidates = [path.at(-1) ?? '', '*'].flatMap((name) => this.byLastStep.get(name) ?? []);
    const selecting = candidates.filter(({ selector }) => selects(selector, path));
    return [...new Set(selecting.map(({ constraint }) => constraint))];
  }

  /** The constraints that select a step, for each element around it that has the root's constraints. */
  private scopesAt(last: Step): Scope[] {
    const steps = wayTo(last).slice(1);
    const names = steps.map((step) => this.declarations.nameOf(step));
    return steps.flatMap((step, depth) =>
      this.declarations.hasRootConstraints(step)
        ? { depth, constraints: this.constraintsAt(names.slice(depth + 1)) }
        : [],
    );
  }

  /** These are the conditions under which the keys can be checked apart from libxml2, with that in `keyReader`. */
  private doubtAt(step: Step, scopes: Scope[]): string | undefined {
    const { declarations } = this;
    const constraints = scopes.flatMap((scope) => scope.constraints);
    if (!declarations.isKnown(step)) return 'has a type that its path does not tell';
    // An outer keyref may refer to an inner key. That adds nothing if the outer key selects at any depth anyway.
    if (scopes.length > 1 && this.hasShallowKey) return 'has keys that count in the element around it';
    if (constraints.length > 0 && declarations.isSkipped(step)) return 'is part of a key, but is not to be checked';
    const hasChildField = constraints.some(({ fields }) => fields.some((field) => !/^[.@]/.test(field)));
    // No declared element is in no namespace, so only a wildcard lets such a child in.
    return hasChildField && declarations.hasWildcard(step) ? 'may have a child that is part of a key' : undefined;
  }

  private find(step: Step): Checks {
    const scopes = this.scopesAt(step);
    const types = this.declarations.fieldsOf(step);
    const checks: Checks = { selections: [], strictFields: [], doubt: this.doubtAt(step, scopes) };
    checks.isFixedValue = fixedValueTestOf(types.get('.') as ValueType);
    const select = (constraints: Constraint[], fields: string[], scopeDepth = 0): void => {
      const readers = fields.flatMap((field) => keyReader(field, types.get(field)) ?? []);
      if (readers.length < fields.length) checks.doubt ??= 'has a key that is neither a text nor a number';
      const selection = {
        number: this.all.length,
        element: localName(step.tag),
        constraints,
        fields,
        readers,
        scopeDepth,
      };
      this.all.push(selection);
      checks.selections.push(selection);
    };
    for (const { depth, constraints } of scopes)
      for (const alike of groupBy(constraints, ({ fields }) => fields.join()).values())
        select(alike, alike[0]?.fields ?? [], depth);
    for (const [field, type] of types) {
      if (type.builtIn === 'ID' && field !== '.') select([UNIQUE_ID], [field]);
      const missed = missedValuesOf(type);
      if (missed) checks.strictFields.push({ field, builtIn: type.builtIn, missed, read: valueReader(field, type) });
    }
    return checks;
  }

  at(step: Step): Checks {
    const { byStep } = this;
    while (byStep.length <= step.number) byStep.push(undefined);
    byStep[step.number] ??= this.find(step);
    return byStep[step.number] as Checks;
  }
}
