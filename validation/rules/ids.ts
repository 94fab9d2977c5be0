import type { XmlNode } from '../../base/xml/tree.js';
import type { DeliveryFile } from '../delivery-file.js';
import { COMMON_CODESPACES, type DeliveryIndex } from '../delivery-index.js';
import { each, type Hit, type Rule } from './rule.js';

const WELL_FORMED = /^[A-Z]{3}:[A-Za-z]*:[\w-]*$/;
const MAY_REPEAT =
  /^((Composite|Resource|Site|Service|ServiceCalendar|Timetable|VehicleSchedule)Frame|AvailabilityCondition|Block|NoticeAssignment|PassengerStopAssignment|PointProjection|RoutePoint|ScheduledStopPoint|ServiceFacilitySet|ServiceLinkInJourneyPattern)$/;

const idOf = (node: XmlNode): string => node.attributes.id ?? '';
const wellFormed = (file: DeliveryFile): XmlNode[] => file.objects.filter((node) => WELL_FORMED.test(idOf(node)));
const isAllowed = (code: string, { codespace }: DeliveryIndex): boolean =>
  !codespace || code === codespace || COMMON_CODESPACES.includes(code);
const hasItsUrl = (node: XmlNode): boolean =>
  node.value('XmlnsUrl') === `http://www.rutebanken.org/ns/${node.value('Xmlns')?.toLowerCase()}`;

const definedBefore = (file: DeliveryFile, { firstDefinitions }: DeliveryIndex): Hit[] =>
  file.objects
    .filter((node) => firstDefinitions.has(idOf(node)) && !MAY_REPEAT.test(node.name))
    .map((node) => [node, `${idOf(node)} is also defined in ${firstDefinitions.get(idOf(node))}.`]);

export const IDS: Rule[] = [
  {
    code: 'NETEX_ID_1',
    severity: 'error',
    only: 'line',
    fault: 'A line file defines an id that another file defines too.',
    fix: 'Give each object its own id, or move the object to a shared file.',
    find: definedBefore,
  },
  {
    code: 'NETEX_ID_10',
    severity: 'warning',
    only: 'shared',
    fault: 'Two shared files define the same id.',
    fix: 'Define the object in one of them.',
    find: definedBefore,
  },
  {
    code: 'NETEX_ID_2',
    severity: 'error',
    fault: 'An id is not of the form ABC:Type:value.',
    fix: 'Use three capitals, the element name, and a value of ASCII letters, digits, _ and -.',
    find: (file) => file.objects.filter((node) => !WELL_FORMED.test(idOf(node))),
  },
  {
    code: 'NETEX_ID_3',
    severity: 'error',
    fault: "An id's middle part is not the name of its element.",
    fix: 'Put the element name there.',
    find: (file) => wellFormed(file).filter((node) => !idOf(node).startsWith(`${node.name}:`, 4)),
  },
  {
    code: 'NETEX_ID_4',
    severity: 'error',
    fault: "An id's codespace is not the provider's, NSR or PEN.",
    fix: 'Start every id with your codespace. If rutefly took the wrong one for yours, give --codespace.',
    find: (file, delivery) => wellFormed(file).filter((node) => !isAllowed(idOf(node).slice(0, 3), delivery)),
  },
  {
    code: 'NETEX_ID_8',
    severity: 'error',
    fault: 'An element has an id but no version.',
    fix: 'Add a version attribute.',
    find: (file) => file.objects.filter(({ attributes }) => attributes.version === undefined),
  },
  {
    code: 'VERSION_NON_NUMERIC',
    severity: 'warning',
    fault: 'A version is neither a number nor "any".',
    fix: 'Use a whole number.',
    find: (file) =>
      file.versioned.filter(({ attributes }) => !/^\s*(-?\d+(\.\d*)?|any)\s*$/.test(attributes.version ?? '')),
  },
  {
    code: 'CODESPACE',
    severity: 'error',
    fault: "A Codespace is not the provider's, NSR's or PEN's, with its URL.",
    fix: 'Declare only those. The URL is http://www.rutebanken.org/ns/ and the code in lower case.',
    find: (file, delivery) =>
      file.all('Codespace').filter((node) => !isAllowed(node.value('Xmlns') ?? '', delivery) || !hasItsUrl(node)),
  },
  {
    code: 'NSR_CODESPACE',
    severity: 'error',
    fault: 'A CompositeFrame does not declare the NSR codespace exactly once.',
    fix: 'Declare a Codespace with Xmlns NSR and XmlnsUrl http://www.rutebanken.org/ns/nsr.',
    find: each(
      'CompositeFrame',
      (frame) =>
        frame.all('codespaces', 'Codespace').filter((node) => node.value('Xmlns') === 'NSR' && hasItsUrl(node))
          .length !== 1,
    ),
  },
];
