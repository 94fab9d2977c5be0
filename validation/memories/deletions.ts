// Remembers the objects that a delivery deletes, when it is read as a whole. No other memory or rule sees them.
// An object is deleted if it has modification="delete", or lies in a frame or an object that has.
import { append } from '../../base/grouping.js';
import type { Id, Spot } from '../reading/delivery.js';
import { spotOf } from '../reading/element.js';
import { perWhole } from '../reading/memory.js';

export interface Deletion {
  spot: Spot;
  /** The name of its element. */
  kind: string;
  version: Id;
}

/** By id. */
export const deletionsOf = perWhole(() => new Map<Id, Deletion[]>(), {
  '@deleted'(deletions, node): void {
    const { id, name: kind, version } = node;
    // Passing times are most of all ids, and a reference to one that is left out here still finds nothing.
    if (id && kind !== 'TimetabledPassingTime') append(deletions, id, { spot: spotOf(node), kind, version });
  },
});
