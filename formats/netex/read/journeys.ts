// Reads journeys with their times, and dated journeys. Each extractor turns one kind of element into rows of the source
// tables. A `Clock` reads one journey's times in order, and so notices where they pass midnight.
// Reading a value "takes" its element, and so do `take` and `pass`. What stays untaken is reported as not carried.
import { SEQUENCES_KEY } from '../keys.js';
import { frameDefault, passingTimesOf, submodeOf, wheelchairAccessOf } from '../values.js';
import { versionOf } from '../version-number.js';
import { codesOf, gtfsOf, keyValue, noticesOf, signOf, signOfText } from './details.js';
import { namedLine, namedRoute } from './network.js';
import { addDurations, inOrder, stopOf } from './patterns.js';
import type { ReadNode } from './read-node.js';
import type { Extractor, Extractors, Row, RowSink } from './sink.js';
import { repetitionOf } from './templates.js';
import { Clock, secondsAt, secondsOf } from './times.js';
import { fullValidityOf } from './validity.js';

export const JOURNEY_REFS = ['ServiceJourneyRef', 'VehicleJourneyRef', 'JourneyRef'];
const PATTERN_REFS = ['JourneyPatternRef', 'ServiceJourneyPatternRef', 'ServicePatternRef'];

function addPassingTimes(journey: ReadNode, journey_row_id: number, clock: Clock, { add }: RowSink): void {
  const sequences = keyValue(journey, SEQUENCES_KEY)?.match(/\b\d{1,10}\b/g);
  for (const [index, time] of passingTimesOf(journey).entries()) {
    const { arrival, departure } = clock.call(
      clock.read(time, 'ArrivalTime', 'ArrivalDayOffset'),
      clock.read(time, 'DepartureTime', 'DepartureDayOffset'),
    );
    add('passing_times', {
      journey_row_id,
      id: time.attributes.id,
      pattern_stop_id: time.ref(
        'StopPointInJourneyPatternRef',
        'PointInJourneyPatternRef',
        'TimingPointInJourneyPatternRef',
      ),
      position: index + 1,
      source_sequence: sequences?.[index],
      arrival,
      departure,
    });
  }
}

/**
 * Splits a journey's Calls into passing times and a pattern, and gives the pattern's row_id. Journeys with the same
 * stops share one. `parent_id` is the pattern that the journey names, if it names one as well.
 */
function addCalls(
  calls: ReadNode[],
  journey_row_id: number,
  parent_id: string | undefined,
  clock: Clock,
  sink: RowSink,
): number {
  for (const [index, call] of calls.entries()) {
    const arrival = clock.read(call.child('Arrival'), 'Time', 'DayOffset');
    const departure = clock.read(call.child('Departure'), 'Time', 'DayOffset');
    sink.add('passing_times', {
      ...clock.call(arrival, departure),
      journey_row_id,
      id: call.attributes.id,
      position: index + 1,
    });
  }
  const stops = calls.map((call) => stopOf(call, sink));
  return sink.once(JSON.stringify([parent_id, stops]), () => {
    const row_id = sink.nextRowId();
    sink.add('patterns', { row_id, parent_id });
    for (const [index, stop] of stops.entries())
      sink.add('pattern_stops', { ...stop, pattern_row_id: row_id, position: index + 1, point_position: index + 1 });
    return row_id;
  });
}

/** Adds a journey's passing times, calls and run times, and gives the journey's own columns about time. */
function addTimes(node: ReadNode, row_id: number, pattern_id: string | undefined, sink: RowSink): Row {
  const start = new Clock();
  const departure = start.read(node, 'DepartureTime', 'DepartureDayOffset');
  const clock = new Clock(departure.days ?? (Number(node.value('DepartureDayOffset')) || 0));
  const calls = inOrder([...node.all('calls', '*'), ...node.all('datedCalls', '*')]);
  // A journey that has both calls and passing times on a pattern is read by its passing times.
  const byCalls = calls.length > 0 && !(pattern_id && node.child('passingTimes'));
  if (!byCalls) addPassingTimes(node, row_id, clock, sink);
  addDurations(node, { journey_row_id: row_id }, sink);
  node.pass('JourneyDuration', 'TemplateVehicleJourneyType');
  return {
    calls_row_id: byCalls ? addCalls(calls, row_id, pattern_id, clock, sink) : undefined,
    departure: secondsOf(departure),
    demand_type_id: node.ref('TimeDemandTypeRef'),
    lacks_day_offset: clock.lacksDayOffset,
    has_zoned_time: start.hasZone || clock.hasZone,
    flaw: start.flaw ?? clock.flaw,
    time_zone: frameDefault(node, 'DefaultLocale', 'TimeZone'),
  };
}

/** A journey's ServiceAlteration. The timetable cannot mark an `extraJourney`, so that counts as not carried. */
function alterationOf(node: ReadNode): string | undefined {
  const given = node.child('ServiceAlteration');
  if (given?.text !== 'extraJourney') given?.take();
  return node.isWithdrawn ? 'cancellation' : given?.text || undefined;
}

function addJourney(node: ReadNode, sink: RowSink, parent_id?: string): void {
  const row_id = sink.nextRowId();
  // A view spells out what the journey would otherwise take from its pattern.
  const view = node.child('JourneyPatternView');
  const routeView = view?.child('RouteView');
  const pattern_id = node.ref(...PATTERN_REFS) ?? view?.ref(...PATTERN_REFS);
  const destination = node.child('Destination');
  sink.add('journeys', {
    ...addTimes(node, row_id, pattern_id, sink),
    ...repetitionOf(node),
    ...codesOf(node),
    row_id,
    id: node.attributes.id,
    version: versionOf(node),
    line: node.line,
    pattern_id,
    ...namedRoute(node, view, routeView),
    ...namedLine(node, node.child('LineView'), node.child('FlexibleLineView'), routeView),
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
    day_type_ids: node.refs('dayTypes', '*'),
    validity_ids: fullValidityOf(node, sink),
    block_id: node.ref('BlockRef', 'TrainBlockRef'),
    wheelchair_access: wheelchairAccessOf(node),
    notice_ids: noticesOf(node),
    gtfs: gtfsOf(node, SEQUENCES_KEY),
  });
}

/** A DatedServiceJourney with times of its own is also a journey, which replaces the one that it names on that day. */
function addDatedJourney(node: ReadNode, sink: RowSink): void {
  const journey_id = node.ref(...JOURNEY_REFS);
  const operating_day_id = node.ref('OperatingDayRef');
  const dated = { id: node.attributes.id, operating_day_id, alteration: alterationOf(node) };
  const hasTimes = ['passingTimes', 'calls', 'datedCalls'].some((name) => node.child(name)?.children.length);
  if (hasTimes) {
    addJourney(node, sink, journey_id);
    sink.add('dated_journeys', { ...dated, journey_id: dated.id });
    if (journey_id) sink.add('dated_journeys', { journey_id, operating_day_id, alteration: 'replaced' });
  } else {
    const departure = secondsAt(node, 'DepartureTime', 'DepartureDayOffset');
    sink.add('dated_journeys', { ...dated, ...codesOf(node), journey_id, departure });
  }
}

/** A DatedVehicleJourney is for those who run the service. A timetable needs it only if it calls a journey off. */
const cancellation: Extractor = (node, sink) => {
  const alteration = (node.child('ServiceAlteration') ?? node.child('ServiceAlterationType'))?.text ?? '';
  if (!['cancellation', 'replaced'].includes(alteration)) return false;
  node.pass('ServiceAlteration', 'ServiceAlterationType');
  const journey_id = node.ref(...JOURNEY_REFS);
  return sink.add('dated_journeys', { journey_id, operating_day_id: node.ref('OperatingDayRef'), alteration });
};

export const JOURNEYS: Extractors = {
  ServiceJourney: (node, sink) => addJourney(node, sink),
  TemplateServiceJourney: (node, sink) => addJourney(node, sink),
  DatedVehicleJourney: cancellation,
  NormalDatedVehicleJourney: cancellation,
  DatedServiceJourney: addDatedJourney,
  TrainNumber: (node, { add }) => add('train_numbers', { id: node.key, number: node.value('ForAdvertisement') }),
};
