// Reads journeys. Each extractor turns one kind of element into rows of the source tables.
// Reading a value "takes" its element, and so do `take` and `pass`. What stays untaken is reported as not carried.
import { SEQUENCES_KEY } from '../keys.js';
import { frameDefault, submodeOf, wheelchairAccessOf } from '../values.js';
import { versionOf } from '../version-number.js';
import { addCalls, addPassingTimes, namesQuay } from './calls.js';
import { codesOf, gtfsOf, noticesOf, signOf, signOfText } from './details.js';
import { namedLine, namedRoute } from './network.js';
import { addDurations, inOrder } from './patterns.js';
import type { ReadNode } from './read-node.js';
import type { Extractors, Row, RowSink } from './sink.js';
import { repetitionOf } from './templates.js';
import { Clock, secondsOf } from './times.js';
import { described, unreadIn } from './unread.js';
import { fullValidityOf, partValiditiesOf } from './validity.js';

export const JOURNEY_REFS = ['ServiceJourneyRef', 'TemplateServiceJourneyRef', 'VehicleJourneyRef', 'JourneyRef'];
export const PATTERN_REFS = [
  'DatedJourneyPatternRef',
  'JourneyPatternRef',
  'ServiceJourneyPatternRef',
  'ServicePatternRef',
];

/** Adds a journey's passing times, calls and run times, and gives the journey's own columns about time. */
function addTimes(node: ReadNode, row_id: number, pattern_id: string | undefined, sink: RowSink): Row {
  const start = new Clock();
  const departure = start.read(node, 'DepartureTime', 'DepartureDayOffset');
  const clock = new Clock(departure.days ?? (Number(node.value('DepartureDayOffset')) || 0));
  const calls = inOrder([...node.all('calls', '*'), ...node.all('datedCalls', '*')]);
  // A journey that has both calls and passing times on a pattern is read by its passing times, unless the calls know
  // more: which quays it uses.
  const byCalls = calls.length > 0 && (!(pattern_id && node.child('passingTimes')) || calls.some(namesQuay));
  if (!byCalls) addPassingTimes(node, row_id, clock, sink);
  addDurations(node, { journey_row_id: row_id }, sink);
  node.pass('JourneyDuration', 'TemplateVehicleJourneyType');
  return {
    calls_row_id: byCalls ? addCalls(calls, row_id, pattern_id, clock, sink) : undefined,
    departure: secondsOf(departure),
    demand_type_id: demandTypeOf(node, row_id, sink),
    lacks_day_offset: clock.lacksDayOffset,
    has_zoned_time: start.hasZone || clock.hasZone,
    flaw: start.flaw ?? clock.flaw,
    time_zone: frameDefault(node, 'DefaultLocale', 'TimeZone'),
  };
}

const ALTERATIONS = ['planned', 'provisional', 'cancellation', 'replaced'];

/** A journey's ServiceAlteration. The timetable cannot mark an `extraJourney`, so that counts as not carried. */
export function alterationOf(node: ReadNode): string | undefined {
  const given = node.child('ServiceAlteration') ?? node.child('ServiceAlterationType');
  if (ALTERATIONS.includes(given?.text ?? '')) given?.take();
  return node.isWithdrawn ? 'cancellation' : given?.text || undefined;
}

/** A journey's TimeDemandType. If it lists several, nothing says which holds where. */
function demandTypeOf(node: ReadNode, journey_row_id: number, sink: RowSink): string | undefined {
  const own = node.ref('TimeDemandTypeRef');
  const list = node.child('timeDemandTypes');
  if (own !== undefined || !list) return own;
  const [first, second] = list.refs('*');
  if (second !== undefined) sink.add('durations', { journey_row_id, unread: described(list) });
  return first;
}

export function addJourney(node: ReadNode, sink: RowSink, parent_id?: string): void {
  const row_id = sink.nextRowId();
  // A view spells out what the journey would otherwise take from its pattern.
  const view = node.child('JourneyPatternView');
  const routeView = view?.child('RouteView');
  const pattern_id = node.ref(...PATTERN_REFS) ?? view?.ref(...PATTERN_REFS);
  const destination = node.child('Destination');
  const row: Row = {
    row_id,
    id: node.attributes.id,
    version: versionOf(node),
    line: node.line,
    pattern_id,
    frame_line_id: namedLine(node.closest(({ isFrame }) => isFrame)?.child('LineView')).line_id,
    operator_id: node.ref('OperatorRef') ?? node.child('OperatorView')?.ref('OperatorRef'),
    name: node.value('Name'),
    description: node.value('Description'),
    public_code: node.value('PublicCode'),
    train_number_id: node.child('trainNumbers')?.ref('TrainNumberRef'),
    mode: node.value('TransportMode'),
    submode: submodeOf(node),
    alteration: alterationOf(node),
    parent_id,
    direction: node.value('DirectionType') ?? view?.value('DirectionType'),
    destination_id: signOf(destination, sink) ?? signOfText(destination?.value('Name'), sink) ?? signOf(view, sink),
    day_type_ids: [...node.refs('dayTypes', '*'), ...node.refs('DayTypeRef')],
    validity_ids: fullValidityOf(node, sink),
    block_id: node.ref('BlockRef', 'TrainBlockRef'),
    wheelchair_access: wheelchairAccessOf(node),
    notice_ids: noticesOf(node),
    gtfs: gtfsOf(node, SEQUENCES_KEY),
  };
  // Spreading these into the literal above would make V8 build each row several times as slowly.
  Object.assign(
    row,
    addTimes(node, row_id, pattern_id, sink),
    repetitionOf(node),
    codesOf(node),
    namedRoute(node, view, routeView),
    namedLine(node, node.child('LineView'), node.child('FlexibleLineView'), routeView),
  );
  row.part_validity_ids = partValiditiesOf(node, sink);
  // Only a template is repeated by its groups, so on another journey nothing says what they mean.
  const groups = row.is_template ? undefined : node.child('frequencyGroups');
  row.unread = groups?.children.length ? described(groups) : unreadIn(node);
  sink.add('journeys', row);
}

export const JOURNEYS: Extractors = {
  ServiceJourney: (node, sink) => addJourney(node, sink),
  TemplateServiceJourney: (node, sink) => addJourney(node, sink),
  TrainNumber: (node, { add }) => add('train_numbers', { id: node.key, number: node.value('ForAdvertisement') }),
};
