// Answers questions about one type of a schema: which children and attributes it allows, and what its values are.
// A `Part` is one element of the XSD itself. A type is the part of an xsd:complexType or xsd:simpleType, or a made-up
// part for one of XML Schema's built-in types. Names have the schema set's prefixes, as in `n1:Line` and `xsd:date`.
import { localName } from '../../base/xml/tree.js';
import { type Outline, unpacked } from './outline.js';
import type { Part } from './schema-set.js';

/** A place in a content model where a child may stand: an xsd:element or an xsd:any. */
export interface Particle {
  part: Part;
  /** Set if the validator counts its rounds, and starts counting again in each round of another repetition. */
  isCountedInRounds: boolean;
}

/** The values of an attribute, or of an element's text. */
export interface ValueType {
  /** The built-in type that it comes from, such as `date`. It is `other` for a union, and where that does not tell. */
  builtIn: string;
  /** Set for a list, whose items have the built-in type. */
  isList?: boolean;
  /** Set if the schema lists the values. */
  isEnumerated?: boolean;
  /** Set if the schema allows only some values of the built-in type, as by a pattern or a length. */
  isRestricted?: boolean;
  /** The schema's default or fixed value. */
  usual?: string;
  /** Set for an element's text, if it must be the usual value. */
  isFixed?: boolean;
}

export const OTHER_VALUES: ValueType = { builtIn: 'other' };

export const builtInType = (name: string, ...children: Part[]): Part => ({
  kind: 'builtIn',
  attributes: { name },
  children,
});

const LAX = { processContents: 'lax', maxOccurs: 'unbounded' };
/** The type of an element that has no declaration. What it holds is checked wherever that has a top-level one. */
export const ANY_TYPE = builtInType(
  'anyType',
  { kind: 'any', attributes: LAX, children: [] },
  { kind: 'anyAttribute', attributes: LAX, children: [] },
);

const isType = ({ kind }: Part): boolean => kind === 'complexType' || kind === 'simpleType';
const isDerivation = ({ kind }: Part): boolean => kind === 'extension' || kind === 'restriction';
/** Whether a child of a derivation narrows its values. */
const isFacet = (part: Part): boolean => !isType(part) && !/^(attribute|attributeGroup|anyAttribute)$/.test(part.kind);

export class Types {
  private readonly components = new Map<string, Part>([['type xsd:anyType', ANY_TYPE]]);
  private readonly particles = new Map<Part, Particle[]>();
  private readonly attributes = new Map<Part, Map<string, Part>>();

  private topLevelAttributes?: [string, Part][];

  constructor(private readonly outline: Pick<Outline, 'components'>) {}

  /** A top-level component, by a key such as `element n1:Line`. */
  component(key: string): Part | undefined {
    const known = this.components.get(key);
    if (known) return known;
    const json = this.outline.components[key];
    const builtIn = key.startsWith('type xsd:') ? builtInType(localName(key)) : undefined;
    const found = json ? unpacked(JSON.parse(json)) : builtIn;
    if (found) this.components.set(key, found);
    return found;
  }

  /** The part itself, or the top-level one that its `ref` names. */
  resolved(part: Part): Part {
    return (part.attributes.ref && this.component(`${part.kind} ${part.attributes.ref}`)) || part;
  }

  /** The type of an element's or an attribute's declaration. */
  typeOf({ kind, attributes, children }: Part): Part {
    const own = attributes.type ? this.component(`type ${attributes.type}`) : children.find(isType);
    if (own) return own;
    const head = this.component(`element ${attributes.substitutionGroup}`);
    if (head) return this.typeOf(head);
    return kind === 'element' ? ANY_TYPE : builtInType('anySimpleType');
  }

  /** An element's name, and the names of the heads that it may stand in for. */
  namesOf(name: string): string[] {
    const head = this.component(`element ${name}`)?.attributes.substitutionGroup;
    return head ? [name, ...this.namesOf(head)] : [name];
  }

  private baseOf(part: Part): Part | undefined {
    return isDerivation(part) ? this.component(`type ${part.attributes.base}`) : undefined;
  }

  /** Whether a type is another one, or is made from it in one or more steps. */
  isDerivedFrom(type: Part | undefined, ancestor: Part): boolean {
    if (!type || type === ancestor) return type === ancestor;
    const derivation = type.children.flatMap(({ children }) => children).find(isDerivation);
    return this.isDerivedFrom(derivation && this.baseOf(derivation), ancestor);
  }

  /** `repeats` is the number of repeating particles around the part, and `isCounted` whether one of them is counted. */
  private particlesIn(part: Part, repeats = 0, isCounted = false): Particle[] {
    if (part.kind.startsWith('attribute') || part.kind === 'simpleContent') return [];
    const { minOccurs = '1', maxOccurs = '1' } = part.attributes;
    if (Number(maxOccurs) === 0) return [];
    const repeatsHere = repeats + (Number(maxOccurs) === 1 ? 0 : 1);
    const isCountedHere = isCounted || Number(minOccurs) > 1 || Number(maxOccurs) > 1;
    if (part.kind === 'element' || part.kind === 'any')
      return [{ part, isCountedInRounds: isCountedHere && repeatsHere > 1 }];
    const base = part.kind === 'extension' ? this.baseOf(part) : undefined;
    const own = this.resolved(part).children.flatMap((child) => this.particlesIn(child, repeatsHere, isCountedHere));
    return base ? [...this.particlesOf(base), ...own] : own;
  }

  particlesOf(type: Part): Particle[] {
    if (!this.particles.has(type)) this.particles.set(type, this.particlesIn(type));
    return this.particles.get(type) as Particle[];
  }

  /** A type's own attributes come after those of its base, and so replace them. */
  private attributesIn(part: Part): [string, Part][] {
    if (part.kind === 'anyAttribute') return [['*', part]];
    if (part.kind === 'attribute') return [[part.attributes.ref ?? part.declares ?? '', part]];
    if (part.kind === 'element' || part.kind === 'group') return [];
    const base = this.baseOf(part);
    // A restriction does not inherit a wildcard.
    const inherited = base
      ? [...this.attributesOf(base)].filter(([name]) => name !== '*' || part.kind === 'extension')
      : [];
    return [...inherited, ...this.resolved(part).children.flatMap((child) => this.attributesIn(child))];
  }

  /** The xsd:attribute parts of a type, by name. Any xsd:anyAttribute is under `*`. */
  private attributesOf(type: Part): Map<string, Part> {
    if (!this.attributes.has(type)) {
      const allowed = [...new Map(this.attributesIn(type))].filter(([, part]) => part.attributes.use !== 'prohibited');
      this.attributes.set(type, new Map(allowed));
    }
    return this.attributes.get(type) as Map<string, Part>;
  }

  /** The values of a simple type, or of a complex type with simple content. */
  valuesOf(part: Part | undefined): ValueType {
    if (!part || part.children.some(({ kind }) => kind === 'whiteSpace')) return OTHER_VALUES;
    if (part.kind === 'builtIn') return { builtIn: part.attributes.name ?? '' };
    const inner = part.children.find(isType);
    if (isDerivation(part)) {
      const values = this.valuesOf(inner ?? this.baseOf(part));
      return {
        ...values,
        isEnumerated: values.isEnumerated || part.children.some(({ kind }) => kind === 'enumeration'),
        isRestricted: values.isRestricted || part.children.some(isFacet),
      };
    }
    if (part.kind === 'list')
      return { ...this.valuesOf(inner ?? this.component(`type ${part.attributes.itemType}`)), isList: true };
    return this.valuesOf(
      part.children.find((child) => isDerivation(child) || child.kind === 'simpleContent' || child.kind === 'list'),
    );
  }

  /** The values of each attribute that a type has a declaration for, by name. A wildcard brings the top-level ones. */
  valuesOfAttributes(type: Part): [string, ValueType][] {
    const own = this.attributesOf(type);
    const wildcard = own.get('*');
    const all = wildcard && wildcard.attributes.processContents !== 'skip' ? [...this.topLevel(), ...own] : [...own];
    return all
      .filter(([name]) => name !== '*')
      .map(([name, use]) => {
        const declaration = this.resolved(use);
        const { fixed, default: usual = fixed } = { ...declaration.attributes, ...use.attributes };
        return [name, { ...this.valuesOf(this.typeOf(declaration)), usual }];
      });
  }

  private topLevel(): [string, Part][] {
    this.topLevelAttributes ??= Object.keys(this.outline.components)
      .filter((key) => key.startsWith('attribute '))
      .map((key) => [key.slice(key.indexOf(' ') + 1), this.component(key) as Part]);
    return this.topLevelAttributes;
  }
}
