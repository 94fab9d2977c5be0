// Remembers which files define each id, and in which versions.
// An `Id` is a number that stands for the text of an id or a version. A `Column` is a compact list of numbers, in which
// an entry that was never set is 0.
import { Column } from '../../base/compact/column.js';
import type { DeliveryFile, Id } from '../reading/delivery.js';
import { perDelivery } from '../reading/memory.js';

/**
 * Each column is indexed by id. `first` and `last` are the numbers of the first and last files that define the id, and
 * `versions` is its first version in the last file. Any more versions, which are rare, are in `otherVersions`.
 */
const definitions = perDelivery(
  () => ({ first: new Column(), last: new Column(), versions: new Column(), otherVersions: new Set<string>() }),
  {
    '@id'({ first, last, versions, otherVersions }, { id, version, file }): void {
      if (first.get(id) === 0) first.set(id, file.number);
      if (last.get(id) === file.number) otherVersions.add(`${file.number} ${id} ${version}`);
      else versions.set(id, version);
      last.set(id, file.number);
    },
  },
);

/** The first file that defines an id. Shared files are read first, so it is one of those if any has the id. */
export function firstFileWith({ delivery }: DeliveryFile, id: Id): DeliveryFile | undefined {
  const number = definitions(delivery).first.get(id);
  return number > 0 ? delivery.files[number - 1] : undefined;
}

/** Whether the file that is being read has defined the id so far, in this version if one is given. */
export function defines({ delivery, number }: DeliveryFile, id: Id, version?: Id): boolean {
  const { last, versions, otherVersions } = definitions(delivery);
  if (last.get(id) !== number) return false;
  return version === undefined || versions.get(id) === version || otherVersions.has(`${number} ${id} ${version}`);
}
