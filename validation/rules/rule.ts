// What a validation rule is, and the small functions that rules are built from. For example, the rule for a line
// without a name has `find: each(LINE, blank('Name'))`.
import type { Journey } from '../memories/journeys.js';
import type { Call } from '../memories/passing-times.js';
import type { Delivery, DeliveryFile, Spot } from '../reading/delivery.js';
import { type Element, spotOf } from '../reading/element.js';
import type { HandOver, RowReader } from '../reading/handover.js';
import { gathered } from '../reading/memory.js';
import type { Severity } from '../severity.js';

/** What a report and the rule reference say of a rule. The code and severity are Entur's. */
export interface RuleText {
  code: string;
  severity: Severity;
  /** One sentence that says what is wrong. */
  fault: string;
  /** What the publisher should do about it. */
  fix: string;
  /** Gives the reason why a finding is to be expected at this spot, if it is. */
  expected?(spot: Spot): string | undefined;
}

/** Makes a finding, with a message where the rule's own would not say enough. */
export type Raise = (spot: Spot | undefined, message?: string) => void;

/** How a rule looks for faults. Each of a check's functions is called at its own time. */
export interface Check {
  /** The paths of the elements that `inElement` is called for, as they end. `Watch` describes the paths. */
  at?: string[];
  inElement?(node: Element, raise: Raise, handOver: HandOver): void;
  /** In place of `inElement`, for a check that only picks the elements that are findings. */
  isFaulty?: Test;
  /** Called once the file and all the shared files have been read. */
  inFile?(file: DeliveryFile, raise: Raise, handOver: HandOver): void;
  /** Called at the same time for each journey, with its calls in the order of their stops. */
  inJourney?(journey: Journey, calls: Call[], raise: Raise): void;
  /**
   * A check that needs to know of other line files hands rows over from one of the functions above. This is called for
   * each of them, on the main thread and in the order of the files.
   */
  inTurn?(row: RowReader, raise: Raise): void;
  /** Called on the main thread after the last file. It sees only what has been handed over, except in a whole. */
  inDelivery?(delivery: Delivery, raise: Raise): void;
}

export interface Rule extends RuleText {
  /** The kind of file that the rule is for. Without this, it is for both. */
  only?: 'line' | 'shared';
  /** Set for those that Entur checks after structure and ids. Some profiles stop before them. */
  isSemanticCheck?: boolean;
  find: Check | Check[];
}

export type Test = (node: Element) => boolean;
type Paths = string | string[];

export const at = (paths: Paths, inElement: Check['inElement']): Check => ({ at: [paths].flat(), inElement });

/** Finds the elements at these paths that pass a test. */
export const each = (paths: Paths, test: Test = () => true): Check => ({ at: [paths].flat(), isFaulty: test });

/** Finds what `pick` takes from the elements at a path. */
export const picked = (paths: Paths, pick: (node: Element) => readonly Element[]): Check =>
  at(paths, (node, raise) => {
    for (const found of pick(node)) raise(found);
  });

/** Finds what `pick` takes from what is remembered of a file. */
export const inFile = (pick: (file: DeliveryFile) => readonly Spot[]): Check => ({
  inFile(file, raise): void {
    for (const spot of pick(file)) raise(spot);
  },
});

/** Like `each`, but only in the files that pass `applies` once they have been read. */
export function eachIf(applies: (file: DeliveryFile) => boolean, path: string, test: Test): Check {
  const spots = gathered(path, (node) => test(node) && spotOf(node));
  return inFile((file) => (applies(file) ? spots(file) : []));
}

/** Finds the items of a list whose key an earlier one had. */
export function repeatedInList(paths: Paths, keyOf: (node: Element) => unknown): Check {
  const lists = new WeakMap<object, Set<unknown>>();
  return each(paths, (node) => {
    const list = node.parent ?? node;
    const key = keyOf(node);
    if (!key) return false;
    let seen = lists.get(list);
    if (!seen) {
      seen = new Set();
      lists.set(list, seen);
    }
    const isRepeated = seen.has(key);
    seen.add(key);
    return isRepeated;
  });
}

/** Tests that an element has nothing at this path. */
export const lacks =
  (...path: string[]): Test =>
  (node) =>
    node.all(...path).length === 0;

export const has =
  (...path: string[]): Test =>
  (node) =>
    node.all(...path).length > 0;

/** Tests that an element has none of these children. */
export const lacksAll =
  (...names: string[]): Test =>
  (node) => {
    for (const name of names) if (node.child(name)) return false;
    return true;
  };

/** Tests that an element has no text at this path. */
export const blank =
  (...path: string[]): Test =>
  (node) =>
    node.value(...path) === undefined;

/** Whether a child is a flag with this value. Entur's rules know only `true` and `false`, and not 1 and 0. */
export const says = (node: Element, name: string, value: boolean): boolean =>
  node.value(name) === String(value) ||
  (!node.file.delivery.reading.isEntur && node.value(name) === String(Number(value)));

/** Finds the elements whose text is none of these. */
export const notAmong = (paths: Paths, allowed: readonly string[]): Check =>
  at(paths, (node, raise) => {
    if (!allowed.includes(node.text))
      raise(node, `${node.name} is ${JSON.stringify(node.text)}, which is not allowed.`);
  });

/** The items whose key an earlier one had. */
export function repeats<Item>(items: readonly Item[], keyOf: (item: Item) => string | undefined): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => {
    const key = keyOf(item);
    if (key === undefined) return false;
    const isRepeated = seen.has(key);
    seen.add(key);
    return isRepeated;
  });
}

/** Each item with the one after it. */
export const neighbours = <Item>(items: readonly Item[]): [Item, Item][] =>
  items.slice(1).map((item, index) => [items[index] as Item, item]);

/** Entur compares the dates as text. */
export const endsBeforeItStarts: Test = (node) => {
  const from = node.value('FromDate');
  const to = node.value('ToDate');
  return from !== undefined && to !== undefined && to < from;
};

export const asSemanticChecks = (rules: Rule[]): Rule[] => rules.map((rule) => ({ ...rule, isSemanticCheck: true }));
