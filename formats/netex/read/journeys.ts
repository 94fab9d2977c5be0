import { SEQUENCES_KEY } from '../keys.js';
import { frameDefault, passingTimesOf, submodeOf, wheelchairAccessOf } from '../values.js';
import { codesOf, gtfsOf, keyValue, noticesOf, orNothing, signOf, signOfText } from './details.js';
import { lineRef } from './network.js';
import { addDurations, inOrder, stopOf } from './patterns.js';
import type { ReadNode } from './read-node.js';
import type { Extractors, Row, RowSink } from './sink.js';
import { Clock, durationOf, secondsOf } from './times.js';
import { fullValidityOf, validityOf } from './validity.js';
import { versionOf } from './versions.js';

const PATTERN_REFS = ['JourneyPatternRef', 'ServiceJourneyPatternRef', 'ServicePatternRef'];
const GROUP_REFS = ['HeadwayJourneyGroupRef', 'RhythmicalJourneyGroupRef', 'JourneyFrequencyGroupRef'];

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

/** Gives the pattern that the calls make. */
function addCalls(
  calls: ReadNode[],
  journey_row_id: number,
  parent_id: string | undefined,
  clock: Clock,
  sink: RowSink,
): number {
  for (const [index, call] of calls.entries()) {
    const [arrival, departure] = ['Arrival', 'Departure'].map((part) =>
      clock.read(call.child(part), 'Time', 'DayOffset'),
    );
    sink.add('passing_times', {
      ...clock.call(arrival ?? {}, departure ?? {}),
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

function timesOf(node: ReadNode, row_id: number, pattern_id: string | undefined, sink: RowSink): Row {
  const start = new Clock();
  const departure = start.read(node, 'DepartureTime', 'DepartureDayOffset');
  const clock = new Clock(departure.days ?? (Number(node.value('DepartureDayOffset')) || 0));
  const calls = inOrder([...node.all('calls', '*'), ...node.all('datedCalls', '*')]);
  const byCalls = calls.length > 0 && !(pattern_id && node.child('passingTimes'));
  if (!byCalls) addPassingTimes(node, row_id, clock, sink);
  addDurations(node, { journey_row_id: row_id }, sink);
  node.pass('JourneyDuration', 'TemplateVehicleJourneyType');
  return {
    calls_row_id: byCalls ? addCalls(calls, row_id, pattern_id, clock, sink) : undefined,
    departure: secondsOf(departure),
    demand_type_id: node.ref('TimeDemandTypeRef'),
    is_template: node.name === 'TemplateServiceJourney',
    headway_ids: orNothing([...node.refs('frequencyGroups', '*'), ...GROUP_REFS.flatMap((name) => node.refs(name))]),
    lacks_day_offset: clock.lacksDayOffset,
    has_zoned_time: start.hasZone || clock.hasZone,
    flaw: start.flaw ?? clock.flaw,
    time_zone: frameDefault(node, 'DefaultLocale', 'TimeZone'),
  };
}

/** That a journey is an extra one has no place in the timetable, so it stays untaken. */
function alterationOf(node: ReadNode): string | undefined {
  const given = node.child('ServiceAlteration');
  if (given?.text !== 'extraJourney') given?.take();
  return node.isWithdrawn ? 'cancellation' : given?.text || undefined;
}

function addJourney(node: ReadNode, sink: RowSink, parent_id?: string): void {
  const [row_id, pattern_id, destination] = [sink.nextRowId(), node.ref(...PATTERN_REFS), node.child('Destination')];
  sink.add('journeys', {
    ...timesOf(node, row_id, pattern_id, sink),
    ...codesOf(node),
    row_id,
    id: node.attributes.id,
    version: versionOf(node),
    line: node.line,
    pattern_id,
    route_id: node.ref('RouteRef'),
    line_id: lineRef(node) ?? lineRef(node.child('LineView') ?? node.child('FlexibleLineView')),
    operator_id: node.ref('OperatorRef') ?? node.child('OperatorView')?.ref('OperatorRef'),
    name: node.value('Name'),
    description: node.value('Description'),
    public_code: node.value('PublicCode'),
    train_number_id: node.child('trainNumbers')?.ref('TrainNumberRef'),
    mode: node.value('TransportMode'),
    submode: submodeOf(node),
    alteration: alterationOf(node),
    parent_id,
    direction: node.value('DirectionType'),
    destination_id: signOf(destination, sink) ?? signOfText(destination?.value('Name'), sink),
    day_type_ids: node.refs('dayTypes', '*'),
    validity_ids: fullValidityOf(node, sink),
    block_id: node.ref('BlockRef', 'TrainBlockRef'),
    wheelchair_access: wheelchairAccessOf(node),
    notice_ids: noticesOf(node),
    gtfs: gtfsOf(node, SEQUENCES_KEY),
  });
}

/** One that has times of its own is a journey, which takes the place of the one that it names on that day. */
function addDatedJourney(node: ReadNode, sink: RowSink): void {
  const [journey_id, operating_day_id] = [
    node.ref('ServiceJourneyRef', 'VehicleJourneyRef', 'JourneyRef'),
    node.ref('OperatingDayRef'),
  ];
  const alteration = alterationOf(node);
  const hasTimes = ['passingTimes', 'calls', 'datedCalls'].some((name) => node.child(name)?.children.length);
  const dated = { id: node.attributes.id, operating_day_id, alteration };
  if (hasTimes) addJourney(node, sink, journey_id);
  const departure = secondsOf(new Clock().read(node, 'DepartureTime', 'DepartureDayOffset'));
  sink.add(
    'dated_journeys',
    hasTimes ? { ...dated, journey_id: dated.id } : { ...dated, ...codesOf(node), journey_id, departure },
  );
  if (hasTimes && journey_id) sink.add('dated_journeys', { journey_id, operating_day_id, alteration: 'replaced' });
}

/** These are for running the service, and all that a timetable must know of one is that it is off. */
const cancellation: Extractors[string] = (node, sink) => {
  const alteration = (node.child('ServiceAlteration') ?? node.child('ServiceAlterationType'))?.text ?? '';
  if (!['cancellation', 'replaced'].includes(alteration)) return false;
  node.pass('ServiceAlteration', 'ServiceAlterationType');
  const journey_id = node.ref('ServiceJourneyRef', 'VehicleJourneyRef', 'JourneyRef');
  return sink.add('dated_journeys', { journey_id, operating_day_id: node.ref('OperatingDayRef'), alteration });
};

const headway: Extractors[string] = (node, sink) => {
  const [first, last] = ['First', 'Last'].map((end) =>
    secondsOf(new Clock().read(node, `${end}DepartureTime`, `${end}DayOffset`)),
  );
  sink.add('headways', {
    validity_ids: validityOf(node, sink),
    id: node.key,
    first_departure: first,
    last_departure: last,
    seconds: durationOf(node, 'ScheduledHeadwayInterval'),
  });
};

export const JOURNEYS: Extractors = {
  ServiceJourney: (node, sink) => addJourney(node, sink),
  TemplateServiceJourney: (node, sink) => addJourney(node, sink),
  DatedVehicleJourney: cancellation,
  NormalDatedVehicleJourney: cancellation,
  DatedServiceJourney: addDatedJourney,
  HeadwayJourneyGroup: headway,
  RhythmicalJourneyGroup: headway,
  TrainNumber: (node, { add }) => add('train_numbers', { id: node.key, number: node.value('ForAdvertisement') }),
};
