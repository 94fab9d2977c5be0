// The rules on references and ids that hold in any NeTEx. They look at the delivery as a whole.
import { listed } from '../../../base/wording.js';
import { versionNumber } from '../../../formats/netex/version-number.js';
import { deletionsOf } from '../../memories/deletions.js';
import { gapsOf, isAllRead } from '../../memories/gaps.js';
import { type Conflict, objectsOf } from '../../memories/objects.js';
import { isUsed, type OpenReference, openReferencesIn, USES } from '../../memories/open-references.js';
import { kindsFor } from '../../memories/reference-kinds.js';
import type { Delivery, DeliveryFile, Id } from '../../reading/delivery.js';
import { perFile } from '../../reading/memory.js';
import type { Check, Rule } from '../rule.js';
import { findsDeleted, type Standing, standingOf } from './standing.js';

/** A file's references that are at fault, with each id once for each fault. Those to outside registers are counted. */
const faultyIn = perFile((file) => {
  const faulty: [OpenReference, Standing][] = [];
  const seen = new Set<string>();
  for (const reference of openReferencesIn(file)) {
    const standing = standingOf(reference, file.delivery);
    if (standing === 'outside') gapsOf(file.delivery).outside.add(reference.target);
    if (standing === 'found' || standing === 'outside' || seen.has(`${standing} ${reference.target}`)) continue;
    seen.add(`${standing} ${reference.target}`);
    faulty.push([reference, standing]);
  }
  return faulty;
});

const references = (wanted: Standing, problem: (reference: OpenReference, file: DeliveryFile) => string): Check => ({
  inFile(file, raise): void {
    if (!isAllRead(file.delivery)) return;
    for (const [reference, standing] of faultyIn(file)) {
      const { spot, name, target } = reference;
      if (standing === wanted) raise(spot, `${name} to ${file.textOf(target)} ${problem(reference, file)}.`);
    }
  },
});

const absence = (reference: OpenReference, { delivery }: DeliveryFile): string =>
  findsDeleted(reference, delivery) ? 'finds an object that the delivery deletes' : 'matches nothing';

/** Finds the objects in use that live in one version, and are deleted in the same or a later one. Readers differ on those. */
const deletedLater: Check = {
  inDelivery(delivery, raise): void {
    const objects = objectsOf(delivery);
    const numberOf = (version: Id): number => (version ? versionNumber(delivery.texts.textOf(version)) : 0);
    for (const [id, deletions] of deletionsOf(delivery)) {
      if (!isUsed(delivery, id, USES.any)) continue;
      const kinds = objects.kindsOf(id);
      const highest = objects.versionsOf(id).reduce((most, version) => Math.max(most, numberOf(version)), 0);
      const last = deletions.find(({ kind, version }) => kinds.includes(kind) && numberOf(version) >= highest);
      if (!last) continue;
      const object = `The ${last.kind} ${delivery.texts.textOf(id)}`;
      raise(last.spot, `${object} is deleted here, but is also defined, and something refers to it.`);
    }
  },
};

/** Whether readers look an object up by its id, so that they may get the wrong one. */
function isLookedUp({ spot: { objectId }, kind }: Conflict, delivery: Delivery): boolean {
  if (/Journey$|^((Flexible)?Line|StopPlace|Quay)$/.test(kind)) return true;
  // Where an object and its parts have one id, a reference is to the object.
  const mayBeMeant = kindsFor(`${kind}Ref`) !== undefined || objectsOf(delivery).kindsOf(objectId).length === 1;
  return mayBeMeant && isUsed(delivery, objectId, USES.any);
}

const conflicts = (areLookedUp: boolean): Check => ({
  inDelivery(delivery, raise): void {
    for (const conflict of objectsOf(delivery).conflicts) {
      if (isLookedUp(conflict, delivery) !== areLookedUp) continue;
      const { spot, kind, field, earlier } = conflict;
      const place = `${delivery.files[earlier.file - 1]?.name}, line ${earlier.line}`;
      raise(spot, `The ${kind} ${spot.file.textOf(spot.objectId)} is also in ${place}, where its ${field} differs.`);
    }
  },
});

export const GENERAL_IDS: Rule[] = [
  {
    code: 'AMBIGUOUS_ID',
    severity: 'error',
    fault: 'One id and version stand for two different objects of one type.',
    fix: 'Give each its own id, or a higher version to the newer one. An object may be repeated if it is the same.',
    find: conflicts(true),
  },
  {
    code: 'REUSED_ID',
    severity: 'warning',
    fault: 'Two different objects have one type, id and version, but nothing refers to that id.',
    fix: 'Give each its own id. A reader that stores objects by their ids keeps only one of them.',
    find: conflicts(false),
  },
];

export const GENERAL_REFERENCES: Rule[] = [
  {
    code: 'REFERENCE_NOT_FOUND',
    severity: 'error',
    fault: 'A reference finds nothing in the whole delivery.',
    fix: 'Define the object, or correct the id. If the object is in another dataset, give the reference a versionRef.',
    find: references('missing', absence),
  },
  {
    code: 'REFERENCE_TO_WRONG_TYPE',
    severity: 'error',
    fault: 'A reference finds an object of a type that does not suit it.',
    fix: 'Refer to an object of the right type.',
    find: references(
      'wrongKind',
      ({ target }, { delivery }) => `finds the type ${listed(objectsOf(delivery).kindsOf(target))}`,
    ),
  },
  {
    code: 'REFERENCE_IN_DOUBT',
    severity: 'warning',
    fault:
      'A reference finds nothing in the delivery, and may or may not be to another dataset. Or the last version of its object is deleted.',
    fix: 'Define the object, or make sure that readers of the delivery have the dataset that does.',
    find: [references('doubtful', absence), deletedLater],
  },
  {
    code: 'REFERENCE_TO_OTHER_VERSION',
    severity: 'warning',
    fault: 'A reference names a version that its object does not have.',
    fix: 'Correct the version, or leave it out.',
    find: references('otherVersion', ({ version }, file) => `finds no version ${file.textOf(version)}`),
  },
];
