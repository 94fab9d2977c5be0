// The rules on the rest of a ServiceFrame: networks, stop assignments, destination displays and service links.
import { ASSIGNMENT, LINK, PATTERN, ROUTE } from '../memories/paths.js';
import { at, blank, type Check, each, lacks, type Rule, repeatedInList } from './rule.js';

const NETWORK_PATH = 'ServiceFrame/Network';
const SIGN = 'ServiceFrame/destinationDisplays/DestinationDisplay';
const LINE_STRING = `${LINK}/projections/LinkSequenceProjection/gml:LineString`;

const unregistered = (network: string): Check =>
  at(`${network}/AuthorityRef`, (node, raise) => {
    const { ref = '' } = node.attributes;
    if (node.file.delivery.registers.organisations?.has(ref) === false)
      raise(node, `${ref} is not in the organisation register.`);
  });

export const NETWORK: Rule[] = [
  {
    code: 'NETWORK_1',
    severity: 'error',
    fault: "A frame's Network has no AuthorityRef.",
    fix: 'Refer to the Authority that it belongs to.',
    find: each(NETWORK_PATH, lacks('AuthorityRef')),
  },
  {
    code: 'NETWORK_2',
    severity: 'error',
    fault: "A frame's Network has no Name.",
    fix: 'Add one.',
    find: each(NETWORK_PATH, blank('Name')),
  },
  {
    code: 'NETWORK_3',
    severity: 'error',
    fault: 'A GroupOfLines has no Name.',
    fix: 'Add one.',
    find: each(`${NETWORK_PATH}/groupsOfLines/GroupOfLines`, blank('Name')),
  },
  {
    code: 'AUTHORITY_REF',
    severity: 'error',
    fault: "A frame's Network belongs to an authority that is not in the organisation register.",
    fix: 'Use the id that Entur has for the authority.',
    find: unregistered(NETWORK_PATH),
  },
  {
    code: 'AUTHORITY_REF_IN_ADDITIONAL_NETWORKS',
    severity: 'warning',
    fault: 'An additional Network belongs to an authority that is not in the organisation register.',
    fix: 'Use the id that Entur has for the authority.',
    find: unregistered('ServiceFrame/additionalNetworks/Network'),
  },
  {
    code: 'SERVICE_FRAME_1',
    severity: 'error',
    fault: 'groupsOfLines sits directly in a ServiceFrame.',
    fix: 'Move it into the Network.',
    find: each('ServiceFrame/groupsOfLines'),
  },
  {
    code: 'SERVICE_FRAME_2',
    severity: 'warning',
    fault: 'A ServiceFrame has timingPoints.',
    fix: 'Remove them; the profile does not use them.',
    find: each('ServiceFrame/timingPoints'),
  },
  {
    code: 'SERVICE_FRAME_3',
    severity: 'error',
    fault: 'A RoutePoint has no projections.',
    fix: 'Project it on its ScheduledStopPoint.',
    find: each('ServiceFrame/routePoints/RoutePoint', lacks('projections')),
  },
  {
    code: 'SERVICE_FRAME_IN_COMMON_FILE_1',
    severity: 'error',
    only: 'shared',
    fault: 'A shared file has a Line.',
    fix: 'Give the line a file of its own, whose name does not start with _.',
    find: each('ServiceFrame/lines/Line'),
  },
  {
    code: 'SERVICE_FRAME_IN_COMMON_FILE_2',
    severity: 'error',
    only: 'shared',
    fault: 'A shared file has a Route.',
    fix: "Move it to its line's file.",
    find: each(ROUTE),
  },
  {
    code: 'SERVICE_FRAME_IN_COMMON_FILE_3',
    severity: 'error',
    only: 'shared',
    fault: 'A shared file has a journey pattern.',
    fix: "Move it to its line's file.",
    find: each(`${PATTERN}|ServiceJourneyPattern`),
  },
  {
    code: 'PASSENGER_STOP_ASSIGNMENT_1',
    severity: 'error',
    fault: 'A PassengerStopAssignment has no ScheduledStopPointRef.',
    fix: 'Name the stop point that it places.',
    find: each(ASSIGNMENT, lacks('ScheduledStopPointRef')),
  },
  {
    code: 'PASSENGER_STOP_ASSIGNMENT_2',
    severity: 'error',
    fault: 'A PassengerStopAssignment has no QuayRef.',
    fix: 'Name a quay of the stop register.',
    find: each(ASSIGNMENT, lacks('QuayRef')),
  },
  {
    code: 'PASSENGER_STOP_ASSIGNMENT_3',
    severity: 'warning',
    fault: 'Two stop assignments name the same quay.',
    fix: 'Use one ScheduledStopPoint for each quay.',
    find: repeatedInList(ASSIGNMENT, (node) => node.targetOf('QuayRef')),
  },
  {
    code: 'DESTINATION_DISPLAY_1',
    severity: 'error',
    fault: 'A DestinationDisplay has no FrontText.',
    fix: 'Add the text of the sign.',
    find: each(SIGN, blank('FrontText')),
  },
  {
    code: 'DESTINATION_DISPLAY_2',
    severity: 'error',
    fault: 'A Via has no DestinationDisplayRef.',
    fix: 'Refer to a DestinationDisplay that names the place.',
    find: each(`${SIGN}/vias/Via`, lacks('DestinationDisplayRef')),
  },
  {
    code: 'SERVICE_LINK_1',
    severity: 'error',
    fault: 'A ServiceLink has no FromPointRef.',
    fix: 'Name the stop point where it starts.',
    find: each(LINK, lacks('FromPointRef')),
  },
  {
    code: 'SERVICE_LINK_2',
    severity: 'error',
    fault: 'A ServiceLink has no ToPointRef.',
    fix: 'Name the stop point where it ends.',
    find: each(LINK, lacks('ToPointRef')),
  },
  {
    code: 'SERVICE_LINK_3',
    severity: 'warning',
    fault: 'A ServiceLink has no projections.',
    fix: 'Add its geometry, or leave the link out.',
    find: each(LINK, lacks('projections')),
  },
  {
    code: 'SERVICE_LINK_4',
    severity: 'error',
    fault: "A ServiceLink's posList is empty.",
    fix: 'Add the coordinates, or remove the projection.',
    find: each(`${LINE_STRING}/gml:posList`, ({ text }) => text === ''),
  },
  {
    code: 'SERVICE_LINK_5',
    severity: 'warning',
    fault: "A ServiceLink's line string has only one position.",
    fix: 'Give at least both ends.',
    find: each(LINE_STRING, (line) => line.all('gml:pos').length === 1),
  },
];
