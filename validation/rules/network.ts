import type { XmlNode } from '../../base/xml/tree.js';
import type { DeliveryFile } from '../delivery-file.js';
import { blank, each, lacks, type Rule, repeats } from './rule.js';

const inServiceFrames = (file: DeliveryFile, ...path: string[]): XmlNode[] =>
  file.all('ServiceFrame').flatMap((frame) => frame.all(...path));
const lineStrings = (link: XmlNode): readonly XmlNode[] =>
  link.all('projections', 'LinkSequenceProjection', 'LineString');

export const NETWORK: Rule[] = [
  {
    code: 'NETWORK_1',
    severity: 'error',
    fault: "A frame's Network has no AuthorityRef.",
    fix: 'Refer to the Authority that it belongs to.',
    find: (file) => inServiceFrames(file, 'Network').filter(lacks('AuthorityRef')),
  },
  {
    code: 'NETWORK_2',
    severity: 'error',
    fault: "A frame's Network has no Name.",
    fix: 'Add one.',
    find: (file) => inServiceFrames(file, 'Network').filter(blank('Name')),
  },
  {
    code: 'NETWORK_3',
    severity: 'error',
    fault: 'A GroupOfLines has no Name.',
    fix: 'Add one.',
    find: (file) => inServiceFrames(file, 'Network', 'groupsOfLines', 'GroupOfLines').filter(blank('Name')),
  },
  {
    code: 'SERVICE_FRAME_1',
    severity: 'error',
    fault: 'groupsOfLines sits directly in a ServiceFrame.',
    fix: 'Move it into the Network.',
    find: (file) => inServiceFrames(file, 'groupsOfLines'),
  },
  {
    code: 'SERVICE_FRAME_2',
    severity: 'warning',
    fault: 'A ServiceFrame has timingPoints.',
    fix: 'Remove them; the profile does not use them.',
    find: (file) => inServiceFrames(file, 'timingPoints'),
  },
  {
    code: 'SERVICE_FRAME_3',
    severity: 'error',
    fault: 'A RoutePoint has no projections.',
    fix: 'Project it on its ScheduledStopPoint.',
    find: each('RoutePoint', lacks('projections')),
  },
  {
    code: 'SERVICE_FRAME_IN_COMMON_FILE_1',
    severity: 'error',
    only: 'shared',
    fault: 'A shared file has a Line.',
    fix: 'Give the line a file of its own, whose name does not start with _.',
    find: each('Line'),
  },
  {
    code: 'SERVICE_FRAME_IN_COMMON_FILE_2',
    severity: 'error',
    only: 'shared',
    fault: 'A shared file has a Route.',
    fix: "Move it to its line's file.",
    find: each('Route'),
  },
  {
    code: 'SERVICE_FRAME_IN_COMMON_FILE_3',
    severity: 'error',
    only: 'shared',
    fault: 'A shared file has a journey pattern.',
    fix: "Move it to its line's file.",
    find: each(['JourneyPattern', 'ServiceJourneyPattern']),
  },
  {
    code: 'PASSENGER_STOP_ASSIGNMENT_1',
    severity: 'error',
    fault: 'A PassengerStopAssignment has no ScheduledStopPointRef.',
    fix: 'Name the stop point that it places.',
    find: each('PassengerStopAssignment', lacks('ScheduledStopPointRef')),
  },
  {
    code: 'PASSENGER_STOP_ASSIGNMENT_2',
    severity: 'error',
    fault: 'A PassengerStopAssignment has no QuayRef.',
    fix: 'Name a quay of the stop register.',
    find: each('PassengerStopAssignment', lacks('QuayRef')),
  },
  {
    code: 'PASSENGER_STOP_ASSIGNMENT_3',
    severity: 'warning',
    fault: 'Two stop assignments name the same quay.',
    fix: 'Use one ScheduledStopPoint for each quay.',
    find: (file) =>
      file
        .all('stopAssignments')
        .flatMap((list) => repeats(list.all('PassengerStopAssignment'), (node) => node.ref('QuayRef'))),
  },
  {
    code: 'DESTINATION_DISPLAY_1',
    severity: 'error',
    fault: 'A DestinationDisplay has no FrontText.',
    fix: 'Add the text of the sign.',
    find: each('DestinationDisplay', blank('FrontText')),
  },
  {
    code: 'DESTINATION_DISPLAY_2',
    severity: 'error',
    fault: 'A Via has no DestinationDisplayRef.',
    fix: 'Refer to a DestinationDisplay that names the place.',
    find: (file) =>
      file.all('DestinationDisplay').flatMap((node) => node.all('vias', 'Via').filter(lacks('DestinationDisplayRef'))),
  },
  {
    code: 'SERVICE_LINK_1',
    severity: 'error',
    fault: 'A ServiceLink has no FromPointRef.',
    fix: 'Name the stop point where it starts.',
    find: each('ServiceLink', lacks('FromPointRef')),
  },
  {
    code: 'SERVICE_LINK_2',
    severity: 'error',
    fault: 'A ServiceLink has no ToPointRef.',
    fix: 'Name the stop point where it ends.',
    find: each('ServiceLink', lacks('ToPointRef')),
  },
  {
    code: 'SERVICE_LINK_3',
    severity: 'warning',
    fault: 'A ServiceLink has no projections.',
    fix: 'Add its geometry, or leave the link out.',
    find: each('ServiceLink', lacks('projections')),
  },
  {
    code: 'SERVICE_LINK_4',
    severity: 'error',
    fault: "A ServiceLink's posList is empty.",
    fix: 'Add the coordinates, or remove the projection.',
    find: each('ServiceLink', (link) => lineStrings(link).some((line) => line.child('posList')?.text === '')),
  },
  {
    code: 'SERVICE_LINK_5',
    severity: 'warning',
    fault: "A ServiceLink's line string has only one position.",
    fix: 'Give at least both ends.',
    find: each('ServiceLink', (link) => lineStrings(link).some((line) => line.all('pos').length === 1)),
  },
];
