import type { Delivery, DeliveryFile } from './delivery.js';
import type { Element } from './element.js';
import type { Watch } from './steps.js';

// A rule sees one object at a time. What it needs of the others is kept in a memory, as numbers.

/** What fills the memories, in the order in which they are defined. Each is filled before any rule sees the element. */
export const REMEMBERING: Watch[] = [];

type Takes<State> = Record<string, (state: State, node: Element) => unknown>;

function memory<Owner extends Delivery | DeliveryFile, State>(
  start: (owner: Owner) => State,
  takes: Takes<State>,
  ownerOf: (node: Element) => Owner,
): (owner: Owner) => State {
  function stateOf(owner: Owner): State {
    const state = owner.memories.get(stateOf) as State | undefined;
    return state ?? (owner.memories.set(stateOf, start(owner)).get(stateOf) as State);
  }
  for (const [at, take] of Object.entries(takes))
    REMEMBERING.push({ at, take: (node) => void take(stateOf(ownerOf(node)), node) });
  return stateOf;
}

/** Something that is kept until a file has been judged, with what each path adds to it. */
export const perFile = <State>(
  start: (file: DeliveryFile) => State,
  takes: Takes<State> = {},
): ((file: DeliveryFile) => State) => memory(start, takes, ({ file }) => file);

export const perDelivery = <State>(start: () => State, takes: Takes<State> = {}): ((delivery: Delivery) => State) =>
  memory<Delivery, State>(start, takes, ({ file }) => file.delivery);

/** A list for each file, of what `pick` makes of the elements at a path. */
export const gathered = <Item>(at: string, pick: (node: Element) => Item | false): ((file: DeliveryFile) => Item[]) =>
  perFile((): Item[] => [], {
    [at](items: Item[], node: Element): void {
      const item = pick(node);
      if (item !== false) items.push(item);
    },
  });
