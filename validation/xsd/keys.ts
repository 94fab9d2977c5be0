// Checks a schema's key, keyref and unique constraints in one file, with libxml2's messages. For example, a keyref
// demands that a LineRef's `ref` and `version` are the `id` and `version` of some Line in the file.
// A `Selection` is the constraints that apply at one path and read the same fields. An element's values for those
// fields are turned into one number, its key. An ordinal is an element's number in the order of the delivery.
import { Column } from '../../base/compact/column.js';
import { ClusteredPairNumbers } from '../../base/compact/numbering.js';
import { localName } from '../../base/xml/tree.js';
import type { DeliveryFile, Spot } from '../reading/delivery.js';
import { type Element, Spots } from '../reading/element.js';
import { wayTo } from '../reading/steps.js';
import type { Constraint } from './outline.js';
import { type Selection, type Selections, UNIQUE_ID } from './selections.js';
import { NUMBER_MARK } from './values.js';

/** What libxml2 made of a file, which decides what takes part in its keys. */
export interface ContentErrors {
  isSkipped(ordinal: number): boolean;
  /** `field` is `.` or `@name`. */
  isFaulty(ordinal: number, field: string): boolean;
}

/** A set of keys, with a bit for each. */
class KeySet {
  private readonly bits: Uint8Array;

  constructor(keys: number) {
    this.bits = new Uint8Array((keys >> 3) + 1);
  }

  has(key: number): boolean {
    return ((this.bits[key >> 3] as number) & (1 << (key & 7))) !== 0;
  }

  add(key: number): void {
    this.bits[key >> 3] = (this.bits[key >> 3] as number) | (1 << (key & 7));
  }
}

/** A file's key, keyref and unique constraints, which libxml2 spends most of its time on and cannot check in pieces. */
export class Keys {
  private readonly pairs = new ClusteredPairNumbers();
  /** This and the next three have a row for each element and selection: its place, ordinal, selection and key. */
  private readonly spots: Spots;
  private readonly ordinals = new Column();
  private readonly selected = new Column();
  /** 0 where a field is missing. */
  private readonly keys = new Column();

  constructor(
    private readonly file: DeliveryFile,
    private readonly selections: Selections,
  ) {
    this.spots = new Spots(file);
  }

  /**
   * An element's key, or 0 if it lacks a field. The values a, b and c become the number of the pair ((a, b), c). A
   * pair's number is negated where it is the left half of another pair, to tell it from a value. In a delivery inside
   * another, the inner one's ordinal is a last value, so that its keys equal no others.
   */
  private keyOf(node: Element, text: string, { readers, scopeDepth }: Selection): number {
    let left = 0;
    for (let index = 0; index < readers.length; index++) {
      const value = readers[index]?.(node, text);
      if (!value) return 0;
      left = index === 0 && readers.length > 1 ? value : -this.pairs.numberOf(left, value);
    }
    if (scopeDepth === 0) return -left;
    const scope = wayTo(node)[scopeDepth] as Element;
    return this.pairs.numberOf(left, this.file.delivery.texts.numberOf(String(scope.ordinal)));
  }

  private valuesOf(key: number): string[] {
    const [left, value] = this.pairs.pairOf(key);
    const before = left < 0 ? this.valuesOf(-left) : [left].filter(Boolean).map((id) => this.file.textOf(id));
    return [...before, this.file.textOf(value)].map((text) => text.replace(NUMBER_MARK, ''));
  }

  add(node: Element, text: string, selections: Selection[]): void {
    for (const selection of selections) {
      const key = this.keyOf(node, text, selection);
      if (key === 0 && !selection.constraints.some(({ kind }) => kind === 'key')) continue;
      this.spots.push(node);
      this.ordinals.push(node.ordinal);
      this.selected.push(selection.number);
      this.keys.push(key);
    }
  }

  /** As libxml2 words it. */
  private messageOf({ element, fields, scopeDepth }: Selection, constraint: Constraint, key: number): string {
    const { kind, name } = constraint;
    if (key === 0)
      return `Element '${element}': Not all fields of key identity-constraint '${name}' evaluate to a node.`;
    const values = this.valuesOf(key)
      .slice(0, scopeDepth > 0 ? -1 : undefined)
      .map((value) => `'${value}'`)
      .join(', ');
    if (constraint === UNIQUE_ID)
      return `Element '${element}', attribute '${localName(fields[0] ?? '')}': ${values} is not a valid value of the atomic type 'xs:ID'.`;
    return kind === 'keyref'
      ? `Element '${element}': No match found for key-sequence [${values}] of keyref '${name}'.`
      : `Element '${element}': Duplicate key-sequence [${values}] in ${kind} identity-constraint '${name}'.`;
  }

  check(content: ContentErrors, raise: (spot: Spot, message: string) => void): void {
    const sets = new Map<string, KeySet>();
    function isBroken({ kind, name, refer = '' }: Constraint, key: number, keys: number): boolean {
      if (key === 0) return kind === 'key';
      if (kind === 'keyref') return !sets.get(refer)?.has(key);
      const set = sets.get(name) ?? (sets.set(name, new KeySet(keys)).get(name) as KeySet);
      const isRepeated = set.has(key);
      set.add(key);
      return isRepeated;
    }
    // A reference may come before its key.
    for (const takesReferences of [false, true]) {
      for (let row = 0; row < this.keys.length; row++) {
        const selection = this.selections.all[this.selected.get(row)] as Selection;
        const ordinal = this.ordinals.get(row);
        if (content.isSkipped(ordinal)) continue;
        const key = selection.fields.some((field) => content.isFaulty(ordinal, field)) ? 0 : this.keys.get(row);
        for (const constraint of selection.constraints) {
          if ((constraint.kind === 'keyref') === takesReferences && isBroken(constraint, key, this.pairs.size))
            raise(this.spots.at(row), this.messageOf(selection, constraint, key));
        }
      }
    }
  }
}
