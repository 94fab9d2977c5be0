// Remembers which files define each id, and in which versions.
// An `Id` is a number that stands for the text of an id or a version. A `Column` is a compact list of numbers, in which
// an entry that was never set is 0.
import { Column, SparseColumn } from '../../base/compact/column.js';
import type { DeliveryFile, Id } from '../reading/delivery.js';
import { perDelivery, perFile } from '../reading/memory.js';

/** By id, the number of the first shared file that defines it. A line file needs only its own `definitions`. */
const firstFiles = perDelivery(() => new Column());

/** `versions` has, by id, its first version in the file plus 1. Any more versions are rare, and in `otherVersions`. */
const definitions = perFile(() => ({ versions: new SparseColumn(), otherVersions: new Set<string>() }), {
  '@id'({ versions, otherVersions }, { id, version, file }): void {
    if (file.isShared && firstFiles(file.delivery).get(id) === 0) firstFiles(file.delivery).set(id, file.number);
    if (versions.get(id) === 0) versions.set(id, version + 1);
    else otherVersions.add(`${id} ${version}`);
  },
});

/** The first shared file that defines an id, or else the file itself if that does. */
export function firstFileWith(file: DeliveryFile, id: Id): DeliveryFile | undefined {
  const { shared } = file.delivery;
  const number = firstFiles(shared).get(id);
  if (number > 0) return shared.files[number - 1];
  return defines(file, id) ? file : undefined;
}

/** Whether the file that is being read has defined the id so far, in this version if one is given. */
export function defines(file: DeliveryFile, id: Id, version?: Id): boolean {
  const { versions, otherVersions } = definitions(file);
  const first = versions.get(id);
  if (first === 0) return false;
  return version === undefined || first === version + 1 || otherVersions.has(`${id} ${version}`);
}
