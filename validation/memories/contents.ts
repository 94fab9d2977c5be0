// Digests what each element holds while it streams by, so that two definitions of an object can be compared later.
// A field is one child of an element, as a 32-bit number: 12 bits for its name, and 20 for a hash of all that is in it.
import { mixed } from '../../base/compact/numbering.js';
import { groupBy } from '../../base/grouping.js';
import type { Element } from '../reading/element.js';

const HASH_BITS = 20;
const MOST_NAMES = 2 ** (32 - HASH_BITS);
const NO_FIELDS: readonly number[] = [];

/** Lists whose order means nothing. */
const UNORDERED = new Set(['dayTypes', 'properties', 'runTimes', 'waitTimes', 'validityConditions']);

/**
 * The lists that make an object what it is. Any other list, such as a stop place's quays, may have only the items that
 * its file needs, and so is left out.
 */
const DEFINING = new Set(['pointsInSequence', 'linksInSequence', 'passingTimes', 'calls', ...UNORDERED]);

/** NeTEx's lists have names that start in lower case. 97 is the code of the letter a. */
const isPartialList = (name: string): boolean =>
  name.charCodeAt(0) >= 97 && !DEFINING.has(name) && !name.startsWith('gml:');

/** An element's text, spelt in one way where XML Schema has several for the same value. */
function valueIn({ name, text }: Element): string {
  if (text === 'true') return '1';
  if (text === 'false') return '0';
  return name === 'Latitude' || name === 'Longitude' ? String(Number(text)) : text;
}

export class Contents {
  private readonly numbers = new Map<string, number>();
  private readonly names: string[] = [];
  /** The fields of the elements that are open, each with the ordinal of the child that it is from. */
  private readonly fields: number[] = [];
  private readonly ordinals: number[] = [];

  numberOf(name: string): number {
    let number = this.numbers.get(name);
    if (number === undefined) {
      number = this.names.push(name) - 1;
      this.numbers.set(name, number);
    }
    return number;
  }

  nameOf(number: number): string {
    return this.names[number] ?? '';
  }

  /** Takes an element as it ends, and gives its fields. */
  end(node: Element): readonly number[] {
    const { fields, ordinals } = this;
    let start = ordinals.length;
    while (start > 0 && (ordinals[start - 1] as number) > node.ordinal) start--;
    const own = start < fields.length ? fields.splice(start) : NO_FIELDS;
    if (own !== NO_FIELDS) ordinals.length = start;
    if (!node.parent || isPartialList(node.name) || isPartialList(node.parent.name)) return own;

    let hash = mixed(1, node.target);
    for (const field of own.length > 1 && UNORDERED.has(node.name) ? own.toSorted() : own) hash = mixed(hash, field);
    // The text of a reference is only a remark on it.
    const text = node.target ? '' : valueIn(node);
    for (let index = 0; index < text.length; index++) hash = mixed(hash, text.charCodeAt(index));
    const name = this.numberOf(node.name);
    if (name < MOST_NAMES && (text !== '' || node.target !== 0 || own.length > 0)) {
      fields.push((name << HASH_BITS) | (hash >>> (32 - HASH_BITS)));
      ordinals.push(node.ordinal);
    }
    return own;
  }

  /** The names of the children that two elements both have, and in which they differ. */
  differences(first: readonly number[], second: readonly number[]): string[] {
    if (first.length === second.length && first.every((field, index) => field === second[index])) return [];
    const firsts = groupBy(first, (field) => field >>> HASH_BITS);
    const differing = [...groupBy(second, (field) => field >>> HASH_BITS)].filter(([name, fields]) => {
      const others = new Set(firsts.get(name));
      return others.size > 0 && !fields.some((field) => others.has(field));
    });
    return differing.map(([name]) => this.nameOf(name));
  }
}
