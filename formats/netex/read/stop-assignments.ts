// Reads which quay a stop point is at: as a rule, on some dates, for one journey or pattern, or for one call.
// Reading a value "takes" its element, and so do `take` and `pass`. What stays untaken is reported as not carried.
import { versionOf } from '../version-number.js';
import type { ReadNode } from './read-node.js';
import type { Extractor, Extractors, Row } from './sink.js';
import { dateOf, fullValidityOf, validityOf } from './validity.js';

const datesOf = (validity?: ReadNode): Row | undefined =>
  validity && { from_date: dateOf(validity, 'FromDate').date, to_date: dateOf(validity, 'ToDate').date };

const idOf = (node: ReadNode, name: string): string | undefined => node.ref(`${name}Ref`) ?? node.refs(name)[0];

const assignmentOf = (node: ReadNode): Row => ({
  id: node.attributes.id === undefined ? undefined : node.key,
  stop_point_id: idOf(node, 'ScheduledStopPoint'),
  quay_id: idOf(node, 'Quay'),
  stop_place_id: idOf(node, 'StopPlace'),
});

const forAll: Extractor = (node, sink) =>
  sink.add('stop_assignments', {
    ...datesOf(node.child('ValidBetween') ?? node.child('validityConditions')?.children[0]),
    ...assignmentOf(node),
    validity_ids: fullValidityOf(node, sink),
    lower_version: node.isLowerVersion ? versionOf(node) : undefined,
    is_flexible: node.name === 'FlexibleStopAssignment',
  });

/** An assignment names its journeys or its pattern, or stands inside its journey. */
const forSome: Extractor = (node, sink) => {
  const idsIn = (names: RegExp): string[] =>
    node.children.filter(({ name }) => names.test(name)).flatMap((child) => child.take().target ?? []);
  const outer = node.parent?.parent;
  const journeyIds = outer?.name.endsWith('Journey') ? [outer.key] : idsIn(/JourneyRef$/);
  const owners: Row[] =
    journeyIds.length > 0
      ? journeyIds.map((journey_id) => ({ journey_id }))
      : idsIn(/PatternRef$/).map((pattern_id) => ({ pattern_id }));
  if (owners.length === 0) return false;
  const assignment = {
    ...assignmentOf(node),
    assignment_id: node.ref('PassengerStopAssignmentRef'),
    validity_ids: validityOf(node, sink),
  };
  for (const owner of owners) sink.add('stop_assignments', { ...assignment, ...owner });
  return true;
};

/** The columns for the quay that the Arrival or the Departure of a Call names. Undefined if it names none. */
export function quayOf(side: ReadNode | undefined): Row | undefined {
  const view = side?.child('QuayAssignmentView') ?? side?.child('DynamicStopAssignment');
  const quay_id = view && idOf(view, 'Quay');
  const assignment_id = side?.ref('PassengerStopAssignmentRef') ?? view?.ref('PassengerStopAssignmentRef');
  if (quay_id !== undefined) return { quay_id };
  return assignment_id === undefined ? undefined : { assignment_id };
}

export const STOP_ASSIGNMENTS: Extractors = {
  PassengerStopAssignment: forAll,
  FlexibleStopAssignment: forAll,
  VehicleJourneyStopAssignment: forSome,
  DynamicStopAssignment: forSome,
};
