// Works out which declaration and type the schema gives the elements at each path, as libxml2 would. The keys need that
// to compare values, and the cutting needs it to know where a file may be cut.
// A `Step` stands for one path from the root, with any xsi:type on the way. A `Part` is one element of the XSD itself.
import { localName } from '../../base/xml/tree.js';
import type { Step } from '../reading/steps.js';
import { isConstraint, type Outline } from './outline.js';
import type { Part } from './schema-set.js';
import { ANY_TYPE, builtInType, OTHER_VALUES, type Particle, Types, type ValueType } from './types.js';

const XSI_NAMESPACE = 'http://www.w3.org/2001/XMLSchema-instance';

/** What the schema says of the elements at a step. */
interface Declared {
  /** With the schema set's prefix, as in `n1:Line`. */
  name: string;
  /** Unset for an element that has no declaration, as many inside Extensions. */
  element?: Part;
  type: Part;
  /** The places in its parent's content model where it may stand. */
  places: Particle[];
  /** Set when they are first asked for. */
  fields?: Map<string, ValueType>;
}

/** Stands for the type of an element that libxml2 does not look at, because a wildcard says so. */
const SKIPPED = builtInType('skipped');
/** Stands for the type of an element whose path does not tell its type, since that depends on its siblings too. */
const AMBIGUOUS = builtInType('ambiguous');
/** Stands for the type of an element that its parent has no place for. libxml2 reports it, and passes over it. */
const UNEXPECTED = builtInType('unexpected');

/** The deliveries that are held to one schema share what has been worked out of its types. */
const TYPES = new WeakMap<Outline, Types>();

export class Declarations {
  private readonly types: Types;
  private readonly byStep = new Map<Step, Declared>();

  constructor(readonly outline: Outline) {
    this.types = TYPES.get(outline) ?? new Types(outline);
    TYPES.set(outline, this.types);
  }

  /** A name that is written at a step, with the schema set's prefix in place of the file's. */
  private nameAt(step: Step, written: string): string {
    const namespace = step.namespaceOf(written.slice(0, Math.max(0, written.indexOf(':'))));
    if (!namespace) return written;
    const { prefixes } = this.outline;
    return `${Object.hasOwn(prefixes, namespace) ? prefixes[namespace] : 'other'}:${localName(written)}`;
  }

  /** The type that the step's xsi:type names, if it has one that the schema knows. */
  private givenType(step: Step): Part | undefined {
    for (const [key, value] of Object.entries(step.declarations)) {
      const [prefix = '', name] = key.split(':');
      if (name === 'type' && step.namespaceOf(prefix) === XSI_NAMESPACE)
        return this.types.component(`type ${this.nameAt(step, value.trim())}`);
    }
    return undefined;
  }

  /** libxml2 reports an xsi:type that is no kind of the declared complex type, and goes on with the declared one. */
  private typeAt(step: Step, declared: Part): Part {
    const given = this.givenType(step) ?? declared;
    return declared.kind !== 'complexType' || this.types.isDerivedFrom(given, declared) ? given : declared;
  }

  private find(step: Step): Declared {
    const { types } = this;
    const name = this.nameAt(step, step.tag);
    // The step above the root has no parent. The root is matched as if by a wildcard.
    const around = step.parent?.parent ? this.at(step.parent).type : ANY_TYPE;
    if ([SKIPPED, AMBIGUOUS, UNEXPECTED].includes(around)) return { name, type: around, places: [] };
    const names = types.namesOf(name);
    const places = types
      .particlesOf(around)
      .filter(({ part }) => part.kind === 'any' || part.declares === name || names.includes(part.attributes.ref ?? ''));
    const topLevel = types.component(`element ${name}`);
    const choices = places.map(({ part }) => {
      if (part.attributes.processContents === 'skip') return { type: SKIPPED };
      const element = part.declares ? part : topLevel;
      return { element, type: this.typeAt(step, element ? types.typeOf(element) : ANY_TYPE) };
    });
    const [first = { type: UNEXPECTED }] = choices;
    const isAgreed = choices.every((choice) => choice === first || isAlike(choice, first));
    return isAgreed ? { name, places, ...first } : { name, places, type: AMBIGUOUS };
  }

  private at(step: Step): Declared {
    let declared = this.byStep.get(step);
    if (!declared) {
      declared = this.find(step);
      this.byStep.set(step, declared);
    }
    return declared;
  }

  nameOf(step: Step): string {
    return this.at(step).name;
  }

  isKnown(step: Step): boolean {
    const { type } = this.at(step);
    return type !== AMBIGUOUS && type !== UNEXPECTED;
  }

  isSkipped(step: Step): boolean {
    return this.at(step).type === SKIPPED;
  }

  /** Whether its elements are declared as the root is, and so have the root's constraints. */
  hasRootConstraints(step: Step): boolean {
    const { element } = this.at(step);
    return element !== undefined && element === this.types.component(`element ${this.outline.root}`);
  }

  /** An element that has constraints of its own must be in one piece, since libxml2 checks those. */
  mayBeCut(step: Step): boolean {
    const { type, element } = this.at(step);
    return type !== AMBIGUOUS && !element?.children.some(isConstraint);
  }

  /** Whether the element's name alone tells how far its parent's content model has come, once any count is full. */
  hasOnePlace(step: Step): boolean {
    const { places } = this.at(step);
    return places.length <= 1 && !places[0]?.isCountedInRounds;
  }

  /** Whether its elements may have children that no declaration names. */
  hasWildcard(step: Step): boolean {
    return this.types.particlesOf(this.at(step).type).some(({ part }) => part.kind === 'any');
  }

  /** The ways in which an attribute's name can be written at a step. */
  private spellingsAt(step: Step, name: string): string[] {
    if (!name.includes(':')) return [name];
    const declared = (from?: Step): string[] =>
      from
        ? [...Object.keys(from.declarations).filter((key) => key.startsWith('xmlns:')), ...declared(from.parent)]
        : [];
    const spellings = ['xml', ...declared(step).map(localName)].map((prefix) => `${prefix}:${localName(name)}`);
    return spellings.filter((written) => this.nameAt(step, written) === name);
  }

  /** The values of the text, as `.`, and of each attribute that has a declaration, as `@` and its name as written. */
  fieldsOf(step: Step): ReadonlyMap<string, ValueType> {
    const declared = this.at(step);
    declared.fields ??= this.findFields(step);
    return declared.fields;
  }

  private findFields(step: Step): Map<string, ValueType> {
    const { element, type } = this.at(step);
    const { nillable = 'false', fixed, default: usual = fixed } = element?.attributes ?? {};
    const ofText = { ...this.types.valuesOf(type), usual, isFixed: fixed !== undefined };
    const fields = new Map([['.', nillable === 'false' ? ofText : OTHER_VALUES]]);
    for (const [name, values] of this.types.valuesOfAttributes(type))
      for (const written of this.spellingsAt(step, name)) fields.set(`@${written}`, values);
    return fields;
  }
}

/** Whether two declarations of one name say the same, but for how often the element may occur. */
function isAlike(one: Pick<Declared, 'element' | 'type'>, other: Pick<Declared, 'element' | 'type'>): boolean {
  const essence = ({ element, type }: typeof one): string => {
    const { fixed, default: usual, nillable } = element?.attributes ?? {};
    return JSON.stringify([type, fixed, usual, nillable, element?.children.some(isConstraint), element === undefined]);
  };
  return essence(one) === essence(other);
}
