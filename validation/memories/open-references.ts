// Remembers the references of a delivery that is read as a whole: which objects are used, and which references found
// no object of the right kind and version when they were read. Those are open until all files have been read.
import { Column } from '../../base/compact/column.js';
import { PairNumbers } from '../../base/compact/numbering.js';
import type { Delivery, DeliveryFile, Id, Spot } from '../reading/delivery.js';
import { type Element, Spots } from '../reading/element.js';
import { perFile, perWhole } from '../reading/memory.js';
import { objectsOf } from './objects.js';
import { kindsFor } from './reference-kinds.js';

export interface OpenReference {
  spot: Spot;
  name: string;
  target: Id;
  /** 0 if any will do. */
  version: Id;
  /** Set if it says that its object may be in another document. */
  isMarked: boolean;
  /** Set if no journey depends on it, and deliveries often name more there than they hold. */
  isLoose: boolean;
  /** Set if it is in an interchange or a connection, which may lead to another publisher's journeys and stops. */
  isCrossing: boolean;
}

/** The bits that say how an id is used. */
export const USES = { any: 1, line: 2, stopPoint: 4, place: 8 };

/** What follows from the name of a reference's element. */
interface Role {
  name: string;
  isChecked: boolean;
  use: number;
  suits(kind: string): boolean;
}

/** These have a `ref` that is a code, or the id of something in another system or an earlier delivery. */
const NOT_TO_OBJECTS = /^External|(Country|Codespace|Version|Participant)Ref$|^(Object|Mode)Ref$|:/;

const roles = new Map<string, Role>();

export function roleOf(name: string): Role {
  const known = roles.get(name);
  if (known) return known;
  const kinds = kindsFor(name);
  const answers = new Map<string, boolean>();
  const useIf = (kind: string, use: number): number => (kinds?.test(kind) ? use : 0);
  const role = {
    name,
    isChecked: name.endsWith('Ref') && !NOT_TO_OBJECTS.test(name),
    use:
      USES.any |
      useIf('Line', USES.line) |
      useIf('ScheduledStopPoint', USES.stopPoint) |
      (/^(Quay|StopPlace|ParentSite|Place)Ref$/.test(name) ? USES.place : 0),
    suits(kind: string): boolean {
      if (!answers.has(kind)) answers.set(kind, kinds?.test(kind) ?? true);
      return answers.get(kind) === true;
    },
  };
  roles.set(name, role);
  return role;
}

/** To be listed in a group, or to be tied to a quay, is not to be used. */
function isMereMention({ name, parent }: Element): boolean {
  if (parent?.name === 'members' || parent?.name === 'quays') return true;
  return name === 'ScheduledStopPointRef' && parent?.name.endsWith('StopAssignment') === true;
}

/** By id, the bits of USES. */
export const usesOf = perWhole(() => new Column(), {
  '@ref'(uses, node): void {
    const use = isMereMention(node) ? USES.any : roleOf(node.name).use;
    uses.set(node.target, uses.get(node.target) | use);
  },
});

const MARKED = 1;
const LOOSE = 2;
const CROSSING = 4;

const LOOSE_INSIDE = /^(prerequisites|Block|TrainBlock|InterchangeRule)$/;
const CROSSING_INSIDE = /Interchange(Rule)?$|Connection$|^JourneyMeeting/;
const PROVENANCE = /(DataSource|ResponsibilitySet)Ref$/;

/**
 * The standard marks a reference to another document by `versionRef`, and its examples by the text EXTERNAL. The French
 * profile puts the version in the text.
 */
function flagsOf(node: Element, name: string): number {
  // A frame of changes refers to whatever earlier deliveries have had.
  const isChange = node.closest(({ attributes }) => attributes.modification === 'delta') !== undefined;
  const isMarked =
    isChange || node.attributes.versionRef !== undefined || /^(EXTERNAL|EXCLUDED|version=)/.test(node.text);
  const isInside = (pattern: RegExp): boolean => node.closest((outer) => pattern.test(outer.name)) !== undefined;
  const isLoose = isChange || node.parent?.name === 'members' || PROVENANCE.test(name) || isInside(LOOSE_INSIDE);
  return (isMarked ? MARKED : 0) | (isLoose ? LOOSE : 0) | (isInside(CROSSING_INSIDE) ? CROSSING : 0);
}

/** A file's open references. Of those that are alike, only the first is kept. */
class OpenReferences {
  readonly spots: Spots;
  readonly roles: Role[] = [];
  readonly targets = new Column();
  readonly versions = new Column();
  readonly flags = new Column();
  private readonly roleNumbers = new Map<Role, number>();
  private readonly forms = new PairNumbers();
  private readonly seen = new PairNumbers();

  constructor(private readonly file: DeliveryFile) {
    this.spots = new Spots(file);
  }

  take(node: Element, role: Role, target: Id, version: Id): void {
    const objects = objectsOf(this.file.delivery);
    const kind = objects.firstKindOf(target);
    if (kind && role.suits(kind) && (version === 0 || objects.hasVersion(target, version))) return;
    const flags = flagsOf(node, role.name);
    if (!this.roleNumbers.has(role)) this.roleNumbers.set(role, this.roleNumbers.size);
    const form = this.forms.numberOf(8 * (this.roleNumbers.get(role) ?? 0) + flags, version);
    if (this.seen.numberOf(target, form) <= this.spots.length) return;
    this.spots.push(node);
    this.roles.push(role);
    this.targets.push(target);
    this.versions.push(version);
    this.flags.push(flags);
  }
}

/** The attributes that are references, with the names that they have as elements. */
const ATTRIBUTES = [
  ['responsibilitySetRef', 'ResponsibilitySetRef'],
  ['dataSourceRef', 'DataSourceRef'],
] as const;

const pending = perFile(
  (file) => new OpenReferences(file),
  {},
  {
    '@end'(open, node): void {
      const { target, attributes } = node;
      const role = target ? roleOf(node.name) : undefined;
      if (role?.isChecked) open.take(node, role, target, attributes.version === 'any' ? 0 : node.version);
      if (!node.id) return;
      for (const [attribute, name] of ATTRIBUTES) {
        const ref = attributes[attribute];
        if (ref) open.take(node, roleOf(name), node.file.delivery.texts.numberOf(ref), 0);
      }
    },
  },
);

export function* openReferencesIn(file: DeliveryFile): Generator<OpenReference> {
  const { spots, roles, targets, versions, flags } = pending(file);
  for (const [row, { name }] of roles.entries()) {
    const has = (flag: number): boolean => (flags.get(row) & flag) > 0;
    yield {
      spot: spots.at(row),
      name,
      target: targets.get(row),
      version: versions.get(row),
      isMarked: has(MARKED),
      isLoose: has(LOOSE),
      isCrossing: has(CROSSING),
    };
  }
}

export const isUsed = (delivery: Delivery, id: Id, use: number): boolean => (usesOf(delivery).get(id) & use) > 0;
