// Reads journey patterns with their stops, and the run times and wait times that some give in place of passing times.
// Each extractor turns one kind of element into rows of the source tables. `row_id` numbers the patterns, whose ids may
// repeat.
import { REQUESTS_KEY } from '../keys.js';
import { orderOf } from '../values.js';
import { versionOf } from '../version-number.js';
import { keyValue, noticesOf, orNothing, signOf } from './details.js';
import { namedLine, namedRoute } from './network.js';
import type { ReadNode } from './read-node.js';
import type { Extractor, Extractors, Row, RowSink } from './sink.js';
import { requestOf } from './stops.js';
import { durationOf } from './times.js';
import { described, unreadIn, unreadOrWithdrawn, withdrawn } from './unread.js';
import { fullValidityOf, partValiditiesOf, validityOf } from './validity.js';

export const inOrder = (nodes: readonly ReadNode[]): ReadNode[] => nodes.toSorted((a, b) => orderOf(a) - orderOf(b));

const POINT_REFS = ['ScheduledStopPointRef', 'TimingPointRef'];
const POINT_IN_PATTERN_REFS = ['PointInJourneyPatternRef', 'StopPointInJourneyPatternRef'];

/**
 * Adds the run and wait times that an element lists. `owner` has the column that says whose they are: a journey's, a
 * pattern's or a TimeDemandType's. `subject` is the link or point that they are for, if they stand inside one.
 */
export function addDurations(node: ReadNode, owner: Row, { add }: RowSink, subject: Row = {}): void {
  if (!node.child('runTimes') && !node.child('waitTimes')) return;
  for (const time of [...node.all('runTimes', '*'), ...node.all('waitTimes', '*')]) {
    time.pass('JourneyRef', 'VehicleJourneyRef', 'ServiceJourneyRef', 'JourneyPatternRef');
    const name = time.parent?.name === 'runTimes' ? 'RunTime' : 'WaitTime';
    const seconds = durationOf(time, name);
    const given = time.child(name);
    add('durations', {
      demand_type_id: time.ref('TimeDemandTypeRef'),
      ...owner,
      link_id: time.ref('TimingLinkRef') ?? subject.link_id,
      point_id: time.ref(...POINT_REFS, ...POINT_IN_PATTERN_REFS) ?? subject.point_id,
      seconds,
      unread: given && seconds === undefined ? described(given) : (withdrawn(time) ?? unreadIn(time)),
    });
  }
}

/** The columns that a stop of a pattern and a Call have alike. A Call has its flags in its Arrival and Departure. */
export function stopOf(node: ReadNode, sink: RowSink): Row {
  const isPassed = /^(passthrough|noBoarding)/.test(node.value('StopUse') ?? '');
  const isAllowed = (flag: string, childName: string): boolean | undefined => {
    const own = node.flag(flag);
    const inChild = node.child(childName)?.flag(flag);
    return isPassed ? false : (own ?? inChild);
  };
  return {
    stop_point_id: node.ref(...POINT_REFS) ?? node.child('ScheduledStopPointView')?.ref('ScheduledStopPointRef'),
    can_board: isAllowed('ForBoarding', 'Departure'),
    can_alight: isAllowed('ForAlighting', 'Arrival'),
    request_method: requestOf(node),
    destination_id: signOf(node, sink),
    link_id: node.ref('OnwardServiceLinkRef') ?? node.child('OnwardServiceLinkView')?.ref('ServiceLinkRef'),
    notice_ids: noticesOf(node),
  };
}

const linksOf = (pattern: ReadNode, kind: string): (string | undefined)[] =>
  inOrder(pattern.all('linksInSequence', `${kind}InJourneyPattern`)).map((link) => link.ref(`${kind}Ref`));

/** How to ask to board and to alight, by the stop's position. Only our own NeTEx has this key. */
function requestsOf(pattern: ReadNode): Map<number, string[]> {
  const entries = [...(keyValue(pattern, REQUESTS_KEY) ?? '').matchAll(/(\d+):(\w*)\/(\w*)/g)];
  return new Map(entries.map(([, position, ...methods]) => [Number(position), methods]));
}

const isStop = (point: ReadNode): boolean =>
  point.name === 'StopPointInJourneyPattern' ||
  (point.name === 'PointInJourneyPattern' && point.child('ScheduledStopPointRef') !== undefined);

/** Adds the wait times that stand inside a point of a pattern, and gives its plain WaitTime. */
function waitAt(point: ReadNode, pattern_row_id: number, sink: RowSink): number | undefined {
  addDurations(point, { pattern_row_id }, sink, { point_id: point.attributes.id ?? point.ref(...POINT_REFS) });
  const given = point.child('WaitTime');
  const seconds = durationOf(point, 'WaitTime');
  if (given?.text && seconds === undefined) sink.add('durations', { pattern_row_id, unread: described(given) });
  return seconds;
}

function addPoints(pattern: ReadNode, pattern_row_id: number, sink: RowSink): void {
  const points = inOrder(
    pattern.all('pointsInSequence', '*').filter(({ name }) => /^(Stop|Timing)?PointIn/.test(name)),
  );
  const links = linksOf(pattern, 'ServiceLink');
  const timingLinks = linksOf(pattern, 'TimingLink');
  const requests = requestsOf(pattern);
  let stops = 0;
  for (const [index, point] of points.entries()) {
    // A timing point has no position among the stops.
    const position = isStop(point) ? ++stops : undefined;
    const stop = stopOf(point, sink);
    const [boarding, alighting] = requests.get(position ?? 0) ?? [];
    sink.add('pattern_stops', {
      ...stop,
      pattern_row_id,
      id: point.attributes.id,
      position,
      point_position: index + 1,
      link_id: stop.link_id ?? links[(position ?? 0) - 1],
      timing_link_id: point.ref('OnwardTimingLinkRef') ?? timingLinks[index],
      wait: waitAt(point, pattern_row_id, sink),
      boarding_request: boarding || undefined,
      alighting_request: alighting || undefined,
    });
  }
}

const pattern: Extractor = (node, sink) => {
  const row_id = sink.nextRowId();
  addPoints(node, row_id, sink);
  addDurations(node, { pattern_row_id: row_id }, sink);
  for (const link of node.all('linksInSequence', '*').filter((each) => each.child('runTimes')))
    addDurations(link, { pattern_row_id: row_id }, sink, { link_id: link.ref('TimingLinkRef') });
  sink.add('patterns', {
    row_id,
    id: node.key,
    version: versionOf(node),
    ...namedRoute(node, node.child('RouteView')),
    ...namedLine(node.child('RouteView')),
    name: node.value('Name'),
    direction: node.value('DirectionType'),
    direction_id: node.ref('DirectionRef'),
    destination_id: signOf(node, sink),
    validity_ids: fullValidityOf(node, sink),
    notice_ids: noticesOf(node),
    is_withdrawn: node.isWithdrawn,
    part_validity_ids: partValiditiesOf(node, sink),
    unread: unreadIn(node),
  });
};

export const PATTERNS: Extractors = {
  JourneyPattern: pattern,
  ServiceJourneyPattern: pattern,
  ServicePattern: pattern,
  TimeDemandType(node, sink): void {
    addDurations(node, { demand_type_id: node.key }, sink);
    const validityIds = [...(validityOf(node, sink) ?? []), ...(partValiditiesOf(node, sink) ?? [])];
    sink.add('demand_types', { id: node.key, validity_ids: orNothing(validityIds) });
    const unread = unreadOrWithdrawn(node);
    if (unread) sink.add('durations', { demand_type_id: node.key, unread });
  },
};
