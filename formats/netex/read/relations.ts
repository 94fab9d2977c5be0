import { KIND_KEY, kindTold } from '../keys.js';
import { flagOf } from '../values.js';
import { keyValue, noticeOf, privateCodeOf } from './details.js';
import type { ReadNode } from './read-node.js';
import type { Extractors, Row, RowSink } from './sink.js';
import { durationOf } from './times.js';

// What ties journeys and stops to each other: transfers, blocks and notices.

interface End {
  point?: string;
  place?: string;
  line?: string;
  journey?: string;
}

function termsOf(node: ReadNode): Row {
  const priority = [Number(node.value('Priority'))].find(
    (number) => Number.isInteger(number) && Math.abs(number) < 1e6,
  );
  const walk = node.child('WalkTransferDuration') ?? node.child('TransferDuration');
  const seconds =
    durationOf(node, 'MinimumTransferTime') ??
    durationOf(node, 'StandardTransferTime') ??
    durationOf(walk, 'DefaultDuration');
  const bans = [flagOf(node, 'Exclude'), node.value('RestrictionType') === 'cannotTransfer', (priority ?? 0) < 0];
  const told = kindTold(flagOf(node, 'StaySeated') === true, bans.includes(true), seconds !== undefined);
  return {
    kind: keyValue(node, KIND_KEY) ?? told,
    is_guaranteed: flagOf(node, 'Guaranteed') ?? false,
    minimum_seconds: seconds,
    longest_wait: durationOf(node, 'MaximumWaitTime'),
    priority: told === 'forbidden' ? undefined : priority,
  };
}

function addTransfer(node: ReadNode, ends: [End, End], { add }: RowSink, goesBothWays = false): boolean {
  const terms = termsOf(node);
  // A promise for some dates must not be given for all.
  if (
    terms.kind !== 'forbidden' &&
    node.children.some(({ name }) => /^(ValidBetween|validityConditions|dayTypes)$/.test(name))
  )
    return false;
  const columns = (side: string, { point, place, line, journey }: End): Row => ({
    [`${side}_point_id`]: point,
    [`${side}_place_id`]: place,
    [`${side}_line_id`]: line,
    [`${side}_journey_id`]: journey,
  });
  add('transfers', { ...terms, ...columns('from', ends[0]), ...columns('to', ends[1]), is_return: false });
  if (goesBothWays)
    add('transfers', { ...terms, ...columns('from', ends[1]), ...columns('to', ends[0]), is_return: true });
  return true;
}

/** Nothing for an end that is narrower than a timetable can say, such as an entrance or a direction. */
function endOf(node?: ReadNode): End | undefined {
  const [line, other] = [...(node?.all('LineInDirectionRef') ?? []), ...(node?.all('linesInDirectionRefs', '*') ?? [])];
  const isNarrower = node?.children.some(({ name }) =>
    /Entrance|Space|Adjacent|EndStop|Designator|Demand|^Operator|^Parking|^PointOfI/.test(name),
  );
  if (!node || other || isNarrower || line?.child('DirectionRef')) return undefined;
  const [quay, stopPlace] = [node.ref('QuayRef'), node.ref('StopPlaceRef')];
  return {
    point: node.ref('ScheduledStopPointRef'),
    place: quay ?? stopPlace,
    line: line?.ref('LineRef'),
    journey: node.ref('ServiceJourneyRef'),
  };
}

const between =
  (fromName: string, toName: string, isTwoWay: boolean): Extractors[string] =>
  (node, sink) => {
    const [from, to] = [endOf(node.child(fromName)), endOf(node.child(toName))];
    return (
      from !== undefined &&
      to !== undefined &&
      addTransfer(node, [from, to], sink, flagOf(node, 'BothWays') ?? isTwoWay)
    );
  };

const byPoints: Extractors[string] = (node, sink) => {
  const end = (side: string): End => ({ point: node.ref(`${side}PointRef`), journey: node.ref(`${side}JourneyRef`) });
  return addTransfer(node, [end('From'), end('To')], sink, flagOf(node, 'BothWays'));
};

const block: Extractors[string] = (node, { add }) =>
  add('blocks', {
    id: node.key,
    private_code: privateCodeOf(node),
    journey_ids: ['ServiceJourneyRef', 'VehicleJourneyRef', 'JourneyRef'].flatMap((name) =>
      node.refs('journeys', name),
    ),
    day_type_ids: node.refs('dayTypes', '*'),
  });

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
  NoticeAssignment(node, { add }): unknown {
    const notice_id = node.isFrameItem && noticeOf(node);
    const object_id =
      notice_id &&
      node.ref(
        'NoticedObjectRef',
        'ServiceJourneyRef',
        'LinkSequenceRef',
        'JourneyPatternRef',
        'ServiceJourneyPatternRef',
      );
    return notice_id && object_id ? add('notice_assignments', { notice_id, object_id }) : false;
  },
};
