import type { XmlNode } from '../../base/xml/tree.js';
import type { DeliveryFile } from '../delivery-file.js';
import type { DeliveryIndex } from '../delivery-index.js';
import type { Hit, Rule } from './rule.js';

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

const THREE_PARTS = /^[^:]*:[^:]*:[^:]+$/;
const refOf = (node: XmlNode): string => node.attributes.ref ?? '';
const typeIn = (ref: string): string => ref.slice(ref.indexOf(':') + 1, ref.lastIndexOf(':'));

function mayDangle(node: XmlNode): boolean {
  const type = typeIn(refOf(node));
  const isInside = (name: string): boolean => node.closest((other) => other.name === name) !== undefined;
  return (
    (node.name === 'FromPointRef' && type === 'ScheduledStopPoint') ||
    (node.name === 'FromJourneyRef' && type === 'ServiceJourney') ||
    ((type === 'ServiceJourney' || type === 'DeadRun') && isInside('Block')) ||
    (node.name === 'LineRef' && isInside('InterchangeRule')) ||
    node.name === 'VehicleTypeRef' ||
    node.name === 'VehicleRef' ||
    refOf(node).startsWith('PEN:TrainElement:')
  );
}

function resolves(node: XmlNode, file: DeliveryFile, { sharedIds, known }: DeliveryIndex): boolean {
  const ref = refOf(node);
  if (
    sharedIds.has(ref) ||
    file.versionsOf(ref).some(({ attributes }) => attributes.version === node.attributes.version)
  )
    return true;
  return known.register ? known.register.has(ref) : /^NSR:(Quay|StopPlace):\d+$/.test(ref);
}

function suitsItsElement(node: XmlNode): boolean {
  const type = typeIn(refOf(node));
  return (
    node.name === `${type}Ref` ||
    node.name === `Default${type}Ref` ||
    OTHER_TARGETS.get(node.name)?.includes(type) === true
  );
}

const references = (file: DeliveryFile, isFaulty: (node: XmlNode) => boolean, problem: string): Hit[] =>
  file.references.filter(isFaulty).map((node) => [node, `${node.name} to ${refOf(node)} ${problem}.`]);

export const REFERENCES: Rule[] = [
  {
    code: 'NETEX_ID_5',
    severity: 'error',
    fault: 'A reference matches nothing in its own file, a shared file or the stop register.',
    fix: "Define the object, or correct the id or version. Quays must be the register's (NSR:Quay:…); those that the delivery defines do not count.",
    find: (file, delivery) =>
      delivery.hasAllSharedFiles
        ? references(file, (node) => !resolves(node, file, delivery) && !mayDangle(node), 'matches nothing')
        : [],
  },
  {
    code: 'NETEX_ID_6',
    severity: 'error',
    fault: 'A reference points at a type that does not suit its element.',
    fix: 'Refer to an object of the right type.',
    find: (file) =>
      references(file, (node) => !suitsItsElement(node) && THREE_PARTS.test(refOf(node)), 'points at the wrong type'),
  },
  {
    code: 'NETEX_ID_7',
    severity: 'error',
    fault: 'A reference does not have three parts.',
    fix: 'Write it as ABC:Type:value.',
    find: (file) => references(file, (node) => !THREE_PARTS.test(refOf(node)), 'does not have three parts'),
  },
  {
    code: 'NETEX_ID_9',
    severity: 'error',
    fault: 'A reference to an object in the same file has no version.',
    fix: "Add the object's version. Leave it out only when the object is in another file.",
    find: (file) =>
      references(
        file,
        (node) => node.attributes.version === undefined && file.versionsOf(refOf(node)).length > 0,
        'has no version',
      ),
  },
];
