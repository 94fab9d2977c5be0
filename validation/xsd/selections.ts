// Works out which elements a schema's key, keyref and unique constraints select, and how to read their fields.
// A `Step` stands for one path from the root, so this is worked out once for all the elements at that path. A field is
// `@name` for an attribute, or `.` for the element's text.
import { groupBy } from '../../base/grouping.js';
import { localName } from '../../base/xml/tree.js';
import type { Element } from '../reading/element.js';
import type { Step } from '../reading/steps.js';
import { type Constraint, lastStepOf, type Outline, type Selector, type ValueType } from './outline.js';

/** The constraints that select the elements at one step, and have the same fields. */
export interface Selection {
  /** Its index in `Selections.all`. */
  number: number;
  element: string;
  constraints: Constraint[];
  fields: string[];
  /** Each gives a field's value as its number among the delivery's texts, or 0. */
  readers: ((node: Element) => number)[];
}

/** Is put before a numeric value among the texts, since to a schema the number 1 is not equal to the text "1". */
export const NUMBER_MARK = '\x01';

const fits = (test: string, { fullName }: Step): boolean =>
  test === fullName || test === '*' || (test.endsWith('}*') && fullName.startsWith(test.slice(0, -1)));

function selects({ isDeep, steps }: Selector, last: Step): boolean {
  let step: Step | undefined = last;
  for (const test of steps.toReversed()) step = step?.parent && fits(test, step) ? step.parent : undefined;
  // The step above the root has no parent.
  return step?.parent !== undefined && (isDeep || step.parent.parent === undefined);
}

/** A value in the form in which the schema compares it. For example, the numbers 01 and 1.0 both become 1. */
function comparable(value: string, { kind }: ValueType): string {
  if (kind === 'text') return value;
  const token = value.replace(/[ \t\r\n]+/g, ' ').replace(/^ | $/g, '');
  return kind === 'token'
    ? token
    : NUMBER_MARK +
        token
          .replace(/^\+?(-?)0*(?=\d)/, '$1')
          .replace(/(\.\d*?)0*$/, '$1')
          .replace(/\.$/, '');
}

const NUMBERED: Record<string, (node: Element) => number> = {
  '@id': ({ id }) => id,
  '@ref': ({ target }) => target,
  '@version': ({ version }) => version,
};

function readerOf(field: string, type?: ValueType): (node: Element) => number {
  // No element of a schema that can be cut is in no namespace.
  if (field !== '.' && !field.startsWith('@')) return () => 0;
  const attribute = field.slice(1);
  const read = (node: Element): number => {
    const value = (attribute ? node.attributes[attribute] : node.text) ?? type?.usual;
    return node.file.delivery.texts.numberOf(value !== undefined && type ? comparable(value, type) : value);
  };
  return type ? read : (NUMBERED[field] ?? read);
}

/** An attribute of type ID is unique in its document, as if by this constraint. */
export const UNIQUE_ID: Constraint = { kind: 'ID', name: 'xs:ID', selectors: [], fields: [] };

/** Which of a schema's constraints select what. */
export class Selections {
  readonly all: Selection[] = [];
  private readonly byStep = new Map<Step, Selection[]>();
  private readonly byLastStep: Map<string, { constraint: Constraint; selector: Selector }[]>;

  constructor(private readonly outline: Outline) {
    this.byLastStep = groupBy(
      outline.constraints.flatMap((constraint) => constraint.selectors.map((selector) => ({ constraint, selector }))),
      ({ selector }) => lastStepOf(selector),
    );
  }

  private add(step: Step, constraints: Constraint[], fields: string[], type?: ValueType): Selection {
    const element = localName(step.tag);
    const readers = fields.map((field) => readerOf(field, type ?? this.outline.types[`${step.fullName} ${field}`]));
    this.all.push({ number: this.all.length, element, constraints, fields, readers });
    return this.all.at(-1) as Selection;
  }

  private constraintsAt(step: Step): Constraint[] {
    const rootOf = (from: Step): Step => (from.parent?.parent ? rootOf(from.parent) : from);
    if (rootOf(step).fullName !== this.outline.root) return [];
    const candidates = [step.fullName, '*'].flatMap((name) => this.byLastStep.get(name) ?? []);
    return [
      ...new Set(candidates.filter(({ selector }) => selects(selector, step)).map(({ constraint }) => constraint)),
    ];
  }

  /** The ID attributes, as they can be written at a step. */
  private idFieldsAt(step: Step): string[] {
    const declared = (from?: Step): string[] =>
      from ? [...Object.keys(from.declarations), ...declared(from.parent)] : [];
    const prefixes = new Set(
      declared(step)
        .filter((key) => key !== 'xmlns')
        .map(localName),
    );
    return this.outline.idAttributes.flatMap((attribute) => {
      const name = attribute.replace(/.*}/, '');
      return [...prefixes]
        .filter((prefix) => attribute === `{${step.namespaceOf(prefix)}}${name}`)
        .map((prefix) => `@${prefix}:${name}`);
    });
  }

  at(step: Step): Selection[] {
    let selections = this.byStep.get(step);
    if (!selections) {
      const alike = [...groupBy(this.constraintsAt(step), ({ fields }) => fields.join()).values()];
      selections = [
        ...alike.map((constraints) => this.add(step, constraints, constraints[0]?.fields ?? [])),
        ...this.idFieldsAt(step).map((field) => this.add(step, [UNIQUE_ID], [field], { kind: 'token' })),
      ];
      this.byStep.set(step, selections);
    }
    return selections;
  }
}
