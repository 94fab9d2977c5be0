// Remembers the frames of each file, and whether each says when it is valid.
import type { DeliveryFile, Spot } from '../reading/delivery.js';
import { type Element, spotOf } from '../reading/element.js';
import { gathered } from '../reading/memory.js';

export interface Frame {
  name: string;
  spot: Spot;
  hasConditions: boolean;
  hasValidBetween: boolean;
}

/** The path `*` matches every frame, whether or not it is inside a CompositeFrame. */
const frames = gathered(
  '*',
  (node): Frame => ({
    name: node.name,
    spot: spotOf(node),
    hasConditions: node.child('validityConditions') !== undefined,
    hasValidBetween: node.child('ValidBetween') !== undefined,
  }),
);

export const framesIn = (file: DeliveryFile, ...names: string[]): Frame[] =>
  frames(file).filter(({ name }) => names.includes(name));

/** A number that is the same for all objects in one CompositeFrame, and for all that are in none. */
export const frameSetOf = (node: Element): number =>
  node.closest(({ name }) => name === 'frames' || name === 'dataObjects')?.ordinal ?? 0;
