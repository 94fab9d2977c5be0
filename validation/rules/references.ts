// The rules on references: that each has a target, of the right type, and a version where it needs one.
// A shared file has a name that starts with an underscore, and other files may refer into it. NSR is Norway's national
// stop register. `outwardIn` gives the references that their own file does not resolve, or that lack only a version.
import { Column, SparseColumn } from '../../base/compact/column.js';
import { firstFileWith } from '../memories/ids.js';
import { afterDefinition, handOverOccurrence, ROLES } from '../memories/ids-across-files.js';
import { outwardIn, typeIn } from '../memories/references.js';
import type { DeliveryFile, Id } from '../reading/delivery.js';
import { Spots } from '../reading/element.js';
import { handover } from '../reading/handover.js';
import { perDelivery, perFile } from '../reading/memory.js';
import { at, type Check, type Rule } from './rule.js';

const POINTS = ['ScheduledStopPoint', 'RoutePoint', 'TimingPoint'];
const JOURNEYS = ['ServiceJourney', 'DatedServiceJourney'];

/** What a reference may point at, besides the type that it is named after. */
const OTHER_TARGETS = new Map(
  Object.entries({
    RepresentedByGroupRef: ['Network', 'GroupOfLines'],
    InverseRouteRef: ['Route'],
    LineRef: ['FlexibleLine'],
    JourneyPatternRef: ['ServiceJourneyPattern'],
    ProjectedPointRef: POINTS,
    ProjectToPointRef: POINTS,
    FromPointRef: POINTS,
    ToPointRef: POINTS,
    StartPointRef: POINTS,
    EndPointRef: POINTS,
    FromStopPointRef: ['ScheduledStopPoint'],
    ToStopPointRef: ['ScheduledStopPoint'],
    FromOperatingDayRef: ['OperatingDay'],
    ToOperatingDayRef: ['OperatingDay'],
    FromJourneyRef: JOURNEYS,
    ToJourneyRef: JOURNEYS,
    VehicleJourneyRef: [...JOURNEYS, 'DeadRun'],
    DatedVehicleJourneyRef: ['DatedServiceJourney'],
    NoticedObjectRef: [
      'Line',
      'FlexibleLine',
      'JourneyPattern',
      'ServiceJourneyPattern',
      'StopPointInJourneyPattern',
      'ServiceJourney',
      'TimetabledPassingTime',
    ],
    OrganisationRef: ['Authority'],
    PlaceRef: ['StopPlace', 'Quay'],
    ParentSiteRef: ['StopPlace', 'Quay'],
    MainPartRef: ['JourneyPart'],
    EquipmentRef: ['AccessVehicleEquipment'],
  }),
);

export const NATIONAL_STOP = /^NSR:(Quay|StopPlace):\d+$/;
const THREE_PARTS = /^[^:]*:[^:]*:[^:]+$/;

/** What the check for missing targets (NETEX_ID_5) let pass on trust. The report lists it as not checked. */
export const assumptionsOf = perDelivery(() => ({
  /** The shared files that refer into an earlier one, which holds only if Entur happens to take them in this order. */
  dependOnOrder: new Set<string>(),
  trustsQuays: false,
}));

const handOverAssumptions = handover('assumptions', (row) => {
  const all = assumptionsOf(row.delivery);
  if (row.value<boolean>()) all.dependOnOrder.add(row.file.name);
  if (row.value<boolean>()) all.trustsQuays = true;
});

/** Whether a reference out of a file has a target: in a shared file, or in the stop register. */
function isKnown(file: DeliveryFile, target: Id): boolean {
  const { reading, registers } = file.delivery;
  const first = firstFileWith(file, target);
  const isInTurn = reading.takesSharedFilesInTurn && file.isShared;
  if (first?.isShared && isInTurn && first.number < file.number)
    assumptionsOf(file.delivery).dependOnOrder.add(file.name);
  if (first?.isShared && !(isInTurn && first.number > file.number)) return true;
  const ref = file.textOf(target);
  if (registers.stops) return registers.stops.has(ref);
  const isTrusted = NATIONAL_STOP.test(ref);
  assumptionsOf(file.delivery).trustsQuays ||= isTrusted;
  return isTrusted;
}

/** On the main thread, by file, its references that match nothing, each with the name of its element. */
const brokenIn = perFile((file) => ({ spots: new Spots(file), names: new Column(), targets: new Column() }));

/** `first` is the first file that has the target, among this file and the earlier ones. */
function whyUnknown(file: DeliveryFile, first?: DeliveryFile): string {
  if (!first) return 'matches nothing';
  if (first === file) return 'does not have the version of the object';
  return first.isShared
    ? `points into ${first.name}, and Entur checks a shared file without those that it takes later`
    : `points into ${first.name}, which is no shared file`;
}

/** Finds the references that match nothing. Like Entur, it reports each missing id once for a file. */
const dangling: Check = {
  inFile(file, _, handOver): void {
    if (!file.delivery.hasAllSharedFiles) return;
    const raised = new Set<Id>();
    const isUnknown = (target: Id): boolean => !raised.has(target) && !isKnown(file, target);
    for (const { spot, name, target, mayDangle } of outwardIn(file, isUnknown)) {
      if (mayDangle || !isUnknown(target)) continue;
      raised.add(target);
      handOver(file).spot(spot).id(file.delivery.texts.numberOf(name)).id(target);
      handOverOccurrence(target, ROLES.brokenReference, spot);
    }
    const { dependOnOrder, trustsQuays } = assumptionsOf(file.delivery);
    handOverAssumptions(file).value(dependOnOrder.has(file.name)).value(trustsQuays);
  },
  inTurn(row): void {
    const { spots, names, targets } = brokenIn(row.file);
    spots.push(row.spot());
    names.push(row.id());
    targets.push(row.id());
  },
  // The message says if an earlier line file has the target.
  inDelivery(delivery, raise): void {
    // This gives only the broken references whose target some file defines, in the same order as the loop below.
    const defined = afterDefinition(delivery, ROLES.brokenReference);
    let next = defined.next().value;
    for (const file of delivery.files) {
      const { spots, names, targets } = brokenIn(file);
      for (let row = 0; row < spots.length; row++) {
        const target = file.textOf(targets.get(row));
        const first = next?.file === file && next.id === target ? next.first : undefined;
        raise(spots.at(row), `${file.textOf(names.get(row))} to ${target} ${whyUnknown(file, first)}.`);
        if (first) next = defined.next().value;
      }
    }
  },
};

const unversioned: Check = {
  inFile(file, raise): void {
    // With a test that wants no target, only the references that lack a version are given.
    for (const { spot, name, target } of outwardIn(file, () => false))
      raise(spot, `${name} to ${file.textOf(target)} has no version.`);
  },
};

/** Whether a reference's element, such as LineRef, suits the type in the id that it names. */
function suits(name: string, ref: string): boolean {
  const type = typeIn(ref);
  if (name.length === type.length + 3 && name.startsWith(type) && name.endsWith('Ref')) return true;
  return name === `Default${type}Ref` || OTHER_TARGETS.get(name)?.includes(type) === true;
}

/**
 * Finds the references that `isFaulty` picks. Most references repeat an earlier one, so the test is skipped for a
 * target that has already passed at the same path.
 */
function references(isFaulty: (name: string, ref: string) => boolean, problem: string): Check {
  const passed = perFile(() => new SparseColumn());
  return at('@ref', (node, raise) => {
    const { name, target, file, step } = node;
    const steps = passed(file);
    if (steps.get(target) === step.number) return;
    const { ref = '' } = node.attributes;
    if (isFaulty(name, ref)) raise(node, `${name} to ${ref} ${problem}.`);
    else steps.set(target, step.number);
  });
}

export const REFERENCES: Rule[] = [
  {
    code: 'NETEX_ID_5',
    severity: 'error',
    fault: 'A reference matches nothing in its own file, a shared file or the stop register.',
    fix: "Define the object, or correct the id or version. Under the profile entur, quays must be the register's (NSR:Quay:…), and those that the delivery defines do not count.",
    find: dangling,
  },
  {
    code: 'NETEX_ID_6',
    severity: 'error',
    fault: 'A reference points at a type that does not suit its element.',
    fix: 'Refer to an object of the right type.',
    find: references((name, ref) => !suits(name, ref) && THREE_PARTS.test(ref), 'points at the wrong type'),
  },
  {
    code: 'NETEX_ID_7',
    severity: 'error',
    fault: 'A reference does not have three parts.',
    fix: 'Write it as ABC:Type:value.',
    find: references((_, ref) => !THREE_PARTS.test(ref), 'does not have three parts'),
  },
  {
    code: 'NETEX_ID_9',
    severity: 'error',
    fault: 'A reference to an object in the same file has no version.',
    fix: "Add the object's version. Leave it out only when the object is in another file.",
    find: unversioned,
  },
];
