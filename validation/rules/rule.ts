import type { XmlNode } from '../../base/xml/tree.js';
import type { DeliveryFile } from '../delivery-file.js';
import type { DeliveryIndex } from '../delivery-index.js';
import type { Severity } from '../severity.js';

/** What a report and the rule reference say of a rule. The code and severity are Entur's. */
export interface RuleText {
  code: string;
  severity: Severity;
  fault: string;
  fix: string;
}

/** An element at fault, with a message where the rule's own would not say enough. */
export type Hit = XmlNode | [node: XmlNode, message: string];

export interface Rule extends RuleText {
  /** Without it, the rule holds for both kinds of file. */
  only?: 'line' | 'shared';
  find(file: DeliveryFile, delivery: DeliveryIndex): Iterable<Hit>;
}

type Test = (node: XmlNode) => boolean;
type Find = (file: DeliveryFile) => readonly XmlNode[];

/** Finds the elements of these names that pass a test. */
export const each =
  (names: string | string[], test: Test = () => true): Find =>
  (file) =>
    file.all(...[names].flat()).filter(test);

/** Has no element at this path. */
export const lacks =
  (...path: string[]): Test =>
  (node) =>
    node.all(...path).length === 0;

export const has =
  (...path: string[]): Test =>
  (node) =>
    node.all(...path).length > 0;

export const lacksAll =
  (...names: string[]): Test =>
  (node) =>
    !node.children.some(({ name }) => names.includes(name));

/** Has no text at this path. */
export const blank =
  (...path: string[]): Test =>
  (node) =>
    node.value(...path) === undefined;

/** The items whose key an earlier one had. */
export function repeats<Item>(items: readonly Item[], keyOf: (item: Item) => string | undefined): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => {
    const key = keyOf(item);
    return key !== undefined && seen.size === seen.add(key).size;
  });
}

/** Each item with the one after it. */
export const neighbours = <Item>(items: readonly Item[]): [Item, Item][] =>
  items.slice(1).map((item, index) => [items[index] as Item, item]);

/** Entur compares the dates as text. */
export const endsBeforeItStarts: Test = (node) => {
  const [from, to] = [node.value('FromDate'), node.value('ToDate')];
  return from !== undefined && to !== undefined && to < from;
};
