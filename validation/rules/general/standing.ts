// Decides what a reference amounts to, once all files are read: whether it finds its object, and if not, whether that
// is a fault or the object is in a register outside the delivery. An object's kind is the name of its element.
import { deletionsOf } from '../../memories/deletions.js';
import { objectsOf } from '../../memories/objects.js';
import { type OpenReference, roleOf } from '../../memories/open-references.js';
import { kindsFor, subjectOf } from '../../memories/reference-kinds.js';
import type { Delivery } from '../../reading/delivery.js';
import { perDelivery, perWhole } from '../../reading/memory.js';
import { NATIONAL_STOP } from '../references.js';

export type Standing = 'found' | 'otherVersion' | 'wrongKind' | 'missing' | 'doubtful' | 'outside';

const STOPS = /^(Quay|StopPlace|Site|BoardingPosition)$/;
/** What countries keep in registers, so that a delivery may refer to it without holding any. */
const IN_REGISTERS = /Zone$|^Topographic|^(Simple)?Vehicle(Type)?$|^Train(Element)?$|^Area$/;
/** What a journey cannot be read without, and no register holds. */
const ESSENTIAL = /(DayType|Pattern|OperatingDay|OperatingPeriod|TimeDemandType|AvailabilityCondition)$/;
/** The lists of values that a profile defines for all who use it. */
const VALUES = /^(TypeOf|PurposeOf)|^(Layer|Branding)$/;

/** The start of an id that says whose it is: `NSR` in `NSR:Quay:1`, and `NL:CHB` in `NL:CHB:Quay:1`. */
export const codespaceOf = (id: string): string =>
  /^[A-Za-z]{2}:(?![A-Z][a-z])[^:]+(?=:[A-Z][a-z]\w+:)|^[^:]*(?=:)/.exec(id)?.[0] ?? '';

const declaredCodespaces = perWhole(() => new Set<string>(), {
  '//Codespace': (declared, node) => declared.add(structuredClone(node.value('Xmlns') ?? '').toUpperCase()),
});

/** Which kinds of object the delivery defines, in which codespaces. */
class Holdings {
  readonly codespaces = new Set<string>();
  private readonly byKind = new Map<string, Set<string>>();
  private readonly byReference = new Map<string, Set<string>>();

  constructor(delivery: Delivery) {
    const objects = objectsOf(delivery);
    for (const id of objects.ids()) {
      for (const kind of objects.kindsOf(id)) {
        // Passing times are most of all ids, and tell nothing that their journeys do not.
        if (kind === 'TimetabledPassingTime' || kind === 'Codespace') continue;
        const codespace = codespaceOf(delivery.texts.textOf(id));
        this.codespaces.add(codespace);
        this.byKind.set(kind, (this.byKind.get(kind) ?? new Set<string>()).add(codespace));
      }
    }
  }

  /** Whether an id spells out a kind that suits a reference, and that the delivery has no object of. */
  lacksKindIn(id: string, reference: string): boolean {
    const [kind] = /(?<=:)[A-Z][a-z]\w+(?=:)/.exec(id) ?? [];
    return kind !== undefined && roleOf(reference).suits(kind) && !this.byKind.has(kind);
  }

  /** The codespaces of the objects that are of a kind for this reference. */
  codespacesFor(reference: string): Set<string> {
    let found = this.byReference.get(reference);
    if (!found) {
      const suits = (kind: string): boolean => kindsFor(reference)?.test(kind) ?? kind.endsWith(subjectOf(reference));
      found = new Set([...this.byKind].flatMap(([kind, codespaces]) => (suits(kind) ? [...codespaces] : [])));
      this.byReference.set(reference, found);
    }
    return found;
  }
}

const holdingsOf = perDelivery((delivery) => new Holdings(delivery));

/** The standing of a reference whose object should have been in the delivery. */
const whenLacking = ({ name, isMarked, isLoose }: OpenReference): Standing =>
  isLoose || (isMarked && !ESSENTIAL.test(subjectOf(name))) ? 'doubtful' : 'missing';

/** Whether the delivery deletes a reference's object. If another version lives, it must delete the one that is named. */
export function findsDeleted({ name, target, version }: OpenReference, delivery: Delivery): boolean {
  const { suits } = roleOf(name);
  const deletions = deletionsOf(delivery)
    .get(target)
    ?.filter(({ kind }) => suits(kind));
  if (!deletions?.length) return false;
  const objects = objectsOf(delivery);
  if (!objects.kindsOf(target).some(suits)) return true;
  return version !== 0 && !objects.hasVersion(target, version) && deletions.some((each) => each.version === version);
}

/** The standing of a reference that finds no object. */
function whenAbsent(reference: OpenReference, delivery: Delivery): Standing {
  const { name, target, isMarked, isLoose, isCrossing } = reference;
  const id = delivery.texts.textOf(target);
  const subject = subjectOf(name);
  const isStop = STOPS.test(subject);
  const { stops } = delivery.registers;
  if (isStop && stops) return stops.has(id) ? 'found' : 'missing';
  if (NATIONAL_STOP.test(id) && isStop) return 'outside';

  const holdings = holdingsOf(delivery);
  const codespace = codespaceOf(id);
  const held = holdings.codespacesFor(name);
  const lacking = isMarked || isLoose ? 'doubtful' : 'missing';
  // The delivery has others like it, so this one should have been there too.
  if (held.has(codespace)) return whenLacking(reference);
  const isRegistered = isStop || IN_REGISTERS.test(subject);
  if (isMarked || VALUES.test(subject) || (isRegistered && held.size === 0)) return 'outside';
  const isForeign = codespace !== '' && !holdings.codespaces.has(codespace);
  if (!isForeign) return lacking;
  if (held.size === 0 || isCrossing || holdings.lacksKindIn(id, name)) return 'outside';
  const isDeclared = declaredCodespaces(delivery).has(codespace.toUpperCase());
  if (isRegistered) return isDeclared ? 'outside' : 'doubtful';
  return isDeclared ? 'doubtful' : lacking;
}

export function standingOf(reference: OpenReference, delivery: Delivery): Standing {
  if (findsDeleted(reference, delivery)) return whenLacking(reference);
  const { name, target, version, isMarked } = reference;
  const objects = objectsOf(delivery);
  const kinds = objects.kindsOf(target);
  if (kinds.some(roleOf(name).suits)) {
    const versions = [version, 0, delivery.versionOf('any')];
    return version === 0 || versions.some((each) => objects.hasVersion(target, each)) ? 'found' : 'otherVersion';
  }
  const standing = whenAbsent(reference, delivery);
  if (kinds.length === 0 || standing === 'found') return standing;
  // An outside register may have the same id for another kind of object, unless the id itself spells out its kind.
  const spellsKind = kinds.some((kind) => delivery.texts.textOf(target).includes(kind));
  return (standing === 'outside' || isMarked) && !spellsKind ? standing : 'wrongKind';
}
