// Reads what ties journeys and stops to each other: transfers, blocks and notices.
// Each extractor turns one kind of element into rows of the source tables. It returns false for an element that it
// cannot use, which is then reported as not carried.
import { KIND_KEY, kindTold } from '../keys.js';
import { flagOf } from '../values.js';
import { keyValue, noticeOf, privateCodeOf } from './details.js';
import { JOURNEY_REFS } from './journeys.js';
import type { ReadNode } from './read-node.js';
import type { Extractor, Extractors, Row, RowSink } from './sink.js';
import { durationOf } from './times.js';

/** One end of a transfer: the ids of what one changes from, or to. */
interface End {
  point?: string;
  place?: string;
  line?: string;
  journey?: string;
}

function priorityOf(node: ReadNode): number | undefined {
  const priority = Number(node.value('Priority'));
  return Number.isInteger(priority) && Math.abs(priority) < 1e6 ? priority : undefined;
}

/** All the columns of a transfer but its ends. */
function termsOf(node: ReadNode): Row {
  const priority = priorityOf(node);
  const walk = node.child('WalkTransferDuration') ?? node.child('TransferDuration');
  const seconds =
    durationOf(node, 'MinimumTransferTime') ??
    durationOf(node, 'StandardTransferTime') ??
    durationOf(walk, 'DefaultDuration');
  const bans = [flagOf(node, 'Exclude'), node.value('RestrictionType') === 'cannotTransfer', (priority ?? 0) < 0];
  const ownKind = kindTold(flagOf(node, 'StaySeated') === true, bans.includes(true), seconds !== undefined);
  return {
    // Our own writer puts the kind in a key where the elements alone would suggest another.
    kind: keyValue(node, KIND_KEY) ?? ownKind,
    is_guaranteed: flagOf(node, 'Guaranteed') ?? false,
    minimum_seconds: seconds,
    longest_wait: durationOf(node, 'MaximumWaitTime'),
    priority: ownKind === 'forbidden' ? undefined : priority,
  };
}

/** Adds a transfer, and the way back if it goes both ways. It returns false if the timetable cannot hold it. */
function addTransfer(node: ReadNode, [from, to]: [End, End], { add }: RowSink, goesBothWays = false): boolean {
  const terms = termsOf(node);
  // The timetable's transfers hold on all dates. A ban for some dates may be widened to all, but a promise may not.
  const isForSomeDates = node.children.some(({ name }) => /^(ValidBetween|validityConditions|dayTypes)$/.test(name));
  if (isForSomeDates && terms.kind !== 'forbidden') return false;
  const columns = (side: string, { point, place, line, journey }: End): Row => ({
    [`${side}_point_id`]: point,
    [`${side}_place_id`]: place,
    [`${side}_line_id`]: line,
    [`${side}_journey_id`]: journey,
  });
  add('transfers', { ...terms, ...columns('from', from), ...columns('to', to), is_return: false });
  if (goesBothWays) add('transfers', { ...terms, ...columns('from', to), ...columns('to', from), is_return: true });
  return true;
}

/** Undefined for an end that the timetable cannot hold, such as one entrance, one direction or several lines. */
function endOf(node?: ReadNode): End | undefined {
  const [line, secondLine] = [
    ...(node?.all('LineInDirectionRef') ?? []),
    ...(node?.all('linesInDirectionRefs', '*') ?? []),
  ];
  const isNarrower = node?.children.some(({ name }) =>
    /Entrance|Space|Adjacent|EndStop|Designator|Demand|^Operator|^Parking|^PointOfI/.test(name),
  );
  if (!node || secondLine || isNarrower || line?.child('DirectionRef')) return undefined;
  const quay = node.ref('QuayRef');
  const stopPlace = node.ref('StopPlaceRef');
  return {
    point: node.ref('ScheduledStopPointRef'),
    place: quay ?? stopPlace,
    line: line?.ref('LineRef'),
    journey: node.ref('ServiceJourneyRef'),
  };
}

/** Reads a transfer whose ends are two child elements. `isTwoWay` holds where it has no BothWays. */
function between(fromName: string, toName: string, isTwoWay: boolean): Extractor {
  return (node, sink) => {
    const from = endOf(node.child(fromName));
    const to = endOf(node.child(toName));
    if (!from || !to) return false;
    return addTransfer(node, [from, to], sink, flagOf(node, 'BothWays') ?? isTwoWay);
  };
}

/** Reads a transfer that names its stop points and journeys itself, as in FromPointRef. */
const byPoints: Extractor = (node, sink) => {
  const end = (side: string): End => ({ point: node.ref(`${side}PointRef`), journey: node.ref(`${side}JourneyRef`) });
  return addTransfer(node, [end('From'), end('To')], sink, flagOf(node, 'BothWays'));
};

const block: Extractor = (node, { add }) =>
  add('blocks', {
    id: node.key,
    private_code: privateCodeOf(node),
    journey_ids: JOURNEY_REFS.flatMap((name) => node.refs('journeys', name)),
    day_type_ids: node.refs('dayTypes', '*'),
  });

const NOTICED_REFS = [
  'NoticedObjectRef',
  'ServiceJourneyRef',
  'LinkSequenceRef',
  'JourneyPatternRef',
  'ServiceJourneyPatternRef',
];

/** Reads a NoticeAssignment in one of a frame's lists. One inside an object is read with that object. */
const noticeAssignment: Extractor = (node, { add }) => {
  const notice_id = node.isFrameItem ? noticeOf(node) : undefined;
  if (!notice_id) return false;
  const object_id = node.ref(...NOTICED_REFS);
  if (!object_id) return false;
  return add('notice_assignments', { notice_id, object_id });
};

export const RELATIONS: Extractors = {
  ServiceJourneyInterchange: byPoints,
  TransferRestriction: byPoints,
  InterchangeRule: between('FeederFilter', 'DistributorFilter', false),
  Connection: between('From', 'To', true),
  SiteConnection: between('From', 'To', true),
  Block: block,
  TrainBlock: block,
  Notice: (node, { add }) =>
    add('notices', {
      id: node.key,
      text: node.value('Text') ?? node.value('Name'),
      public_code: node.value('PublicCode'),
    }),
  NoticeAssignment: noticeAssignment,
};
