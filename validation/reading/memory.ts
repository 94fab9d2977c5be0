// A rule sees one object at a time. What it needs to know of other objects is kept in a memory.
// A memory is a state, such as a set of ids, and a function for each path that adds the elements there to the state.
// `perFile` and `perDelivery` each define one, and give the function that finds its state.
import type { Delivery, DeliveryFile } from './delivery.js';
import type { Element } from './element.js';
import type { Watch } from './steps.js';

/**
 * The watches that fill the memories, in the order of their definition. They see each element before any rule does.
 * A delivery that is read by file has one list, and one that is read as a whole has the other.
 */
export const REMEMBERING: Record<'byFile' | 'whole', Watch[]> = { byFile: [], whole: [] };

/** By path, what an element there adds to the state. */
type Takes<State> = Record<string, (state: State, node: Element) => unknown>;

/** Each memory has its own place in the lists of states that files and deliveries have. */
let places = 0;

function memory<Owner extends Delivery | DeliveryFile, State>(start: (owner: Owner) => State): (owner: Owner) => State {
  const place = places++;
  return (owner) => {
    const { memories } = owner;
    while (memories.length <= place) memories.push(undefined);
    memories[place] ??= start(owner);
    return memories[place] as State;
  };
}

function watch<State>(
  byFile: Takes<State>,
  whole: Takes<State>,
  bind: (take: Takes<State>[string]) => Watch['take'],
): void {
  for (const [at, take] of Object.entries(byFile)) REMEMBERING.byFile.push({ at, take: bind(take) });
  for (const [at, take] of Object.entries(whole)) REMEMBERING.whole.push({ at, take: bind(take) });
}

/** Defines a memory that each file has for itself, until the file has been judged. */
export function perFile<State>(
  start: (file: DeliveryFile) => State,
  byFile: Takes<State> = {},
  whole: Takes<State> = {},
): (file: DeliveryFile) => State {
  const stateOf = memory(start);
  watch(byFile, whole, (take) => (node) => take(stateOf(node.file), node));
  return stateOf;
}

/** Defines a memory of a `Delivery`. A line file has its own, and must look in that of `delivery.shared` too. */
export function perDelivery<State>(
  start: (delivery: Delivery) => State,
  byFile: Takes<State> = {},
  whole: Takes<State> = {},
): (delivery: Delivery) => State {
  const stateOf = memory(start);
  watch(byFile, whole, (take) => (node) => take(stateOf(node.file.delivery), node));
  return stateOf;
}

/** Defines a memory of the delivery that is filled only when that is read as a whole. */
export const perWhole = <State>(start: () => State, takes: Takes<State>): ((delivery: Delivery) => State) =>
  perDelivery(start, {}, takes);

/** Has each element at a path hand something over, in a delivery that is read by file. */
export function handOverAt(at: string, take: Watch['take']): void {
  REMEMBERING.byFile.push({ at, take });
}

/** Defines a list for each file, of what `pick` makes of the elements at a path. `false` skips an element. */
export const gathered = <Item>(at: string, pick: (node: Element) => Item | false): ((file: DeliveryFile) => Item[]) =>
  perFile((): Item[] => [], {
    [at](items: Item[], node: Element): void {
      const item = pick(node);
      if (item !== false) items.push(item);
    },
  });
