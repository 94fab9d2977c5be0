// Reads what gives a journey other departures than its own: the frequency groups of a template, and flexible services.
// A template is a TemplateServiceJourney. It leaves once per headway, or at the same minutes past each hour.
// Reading a value "takes" its element, and so do `take` and `pass`. What stays untaken is reported as not carried.
import { orNothing } from './details.js';
import type { ReadNode } from './read-node.js';
import type { Extractor, Extractors, Row } from './sink.js';
import { durationOf, secondsAt } from './times.js';
import { described, unreadOrWithdrawn, withdrawn } from './unread.js';
import { validityOf } from './validity.js';

const GROUP_REFS = ['HeadwayJourneyGroupRef', 'RhythmicalJourneyGroupRef', 'JourneyFrequencyGroupRef'];

/** The types of flexible service whose passing times are not promised. Any other runs as its times say. */
const WITHOUT_FIXED_TIMES = ['dynamicPassingTimes', 'fixedHeadwayFrequency'];

const hasNoFixedTimes = (properties?: ReadNode): boolean =>
  WITHOUT_FIXED_TIMES.includes(properties?.child('FlexibleServiceType')?.text ?? '');

/** Whether a passing time gives only the hours within which the vehicle may come. */
const isWindow = (time: ReadNode): boolean =>
  (time.child('EarliestDepartureTime') ?? time.child('LatestArrivalTime')) !== undefined &&
  (time.child('DepartureTime') ?? time.child('ArrivalTime')) === undefined;

/** A journey's columns about whether it is a template or a flexible service. */
export const repetitionOf = (journey: ReadNode): Row => ({
  is_template: journey.name === 'TemplateServiceJourney',
  headway_ids: orNothing([
    ...journey.refs('frequencyGroups', '*'),
    ...GROUP_REFS.flatMap((name) => journey.refs(name)),
  ]),
  is_flexible:
    hasNoFixedTimes(journey.child('FlexibleServiceProperties')) ||
    journey.child('passingTimes')?.children.some(isWindow),
  flexible_id: journey.ref('FlexibleServicePropertiesRef'),
});

const group: Extractor = (node, sink) => {
  sink.add('headways', {
    validity_ids: validityOf(node, sink),
    id: node.key,
    first_departure: secondsAt(node, 'FirstDepartureTime', 'FirstDayOffset'),
    last_departure: secondsAt(node, 'LastDepartureTime', 'LastDayOffset'),
    seconds: durationOf(node, 'ScheduledHeadwayInterval'),
    timeband_ids: node.name === 'RhythmicalJourneyGroup' ? orNothing(node.refs('timebands', '*')) : undefined,
    journey_ids: orNothing(node.refs('journeys', '*')),
    unread: unreadOrWithdrawn(node),
  });
};

/** A timeband that holds on only some dates would give a template other departures on those. */
function limitOf(timeband: ReadNode): string | undefined {
  const validity = timeband.child('ValidBetween') ?? timeband.child('validityConditions')?.children[0];
  return validity ? described(validity) : withdrawn(timeband);
}

export const TEMPLATES: Extractors = {
  HeadwayJourneyGroup: group,
  RhythmicalJourneyGroup: group,
  // Only a RhythmicalJourneyGroup can use a timeband, so one inside another object is left to that object.
  Timeband: (node, { add }) =>
    (node.isFrameItem || node.parent?.parent?.name === 'RhythmicalJourneyGroup') &&
    add('timebands', {
      id: node.key,
      start_time: secondsAt(node, 'StartTime'),
      end_time: secondsAt(node, 'EndTime', 'DayOffset'),
      unread: limitOf(node),
    }),
  FlexibleServiceProperties: (node, { add }) =>
    node.isFrameItem &&
    add('flexible_properties', {
      id: node.key,
      journey_id: node.ref('ServiceJourneyRef', 'TemplateServiceJourneyRef', 'VehicleJourneyRef', 'JourneyRef'),
      is_flexible: hasNoFixedTimes(node),
    }),
};
