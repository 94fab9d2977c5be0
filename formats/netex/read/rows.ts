import type { Field } from '../../../base/database.js';
import { isDate } from '../../../base/dates.js';
import type { XmlNode } from '../../../base/xml/tree.js';
import { flagOf, orderedStopsOf, passingTimesOf, secondsOf, submodeOf } from '../values.js';

/** Where the rows of one file go. */
export interface RowSink {
  file: string;
  /** The values are in the order of the table's columns in schemas/netex.sql. */
  add(table: string, ...values: (Field | undefined)[]): void;
  nextRowId(): number;
  refuse(node: XmlNode, problem: string): never;
}

type Extract = (node: XmlNode, sink: RowSink) => void;

const idOf = (node: XmlNode): string | undefined => node.attributes.id;
const versionOf = (node: XmlNode): number => Number(node.attributes.version) || 0;
const refs = (nodes: readonly XmlNode[]): string[] => nodes.flatMap(({ attributes }) => attributes.ref ?? []);
const isNot = (node: XmlNode, flag: string): boolean => flagOf(node, flag) === false;
const degrees = (node: XmlNode, axis: string): number | undefined =>
  [Number(node.value('Location', axis))].find(Number.isFinite);
const contact = (node: XmlNode, way: string): string | undefined =>
  node.value('ContactDetails', way) ?? node.value('CustomerServiceContactDetails', way);
const lineRef = (node?: XmlNode): string | undefined => node?.ref('LineRef') ?? node?.ref('FlexibleLineRef');

function date(node: XmlNode, name: string, sink: RowSink): string | undefined {
  const day = node.value(name)?.slice(0, 10);
  return day === undefined || isDate(day) ? day : sink.refuse(node, `${name} "${node.value(name)}" is not a date`);
}

function time(node: XmlNode, kind: string, sink: RowSink): number | undefined {
  const seconds = secondsOf(node, kind);
  const isTime = seconds === undefined ? node.value(`${kind}Time`) === undefined : Math.abs(seconds) < 1e8;
  return isTime
    ? seconds
    : sink.refuse(node, `${kind}Time "${node.value(`${kind}Time`)}" with its day offset is not a time`);
}

const organisation: Extract = (node, { add }) =>
  add(
    'organisations',
    idOf(node),
    node.name,
    node.value('Name'),
    node.value('LegalName'),
    node.value('CompanyNumber'),
    contact(node, 'Url'),
    contact(node, 'Phone'),
  );

const line: Extract = (node, { add }) => {
  const operator = node.ref('OperatorRef') ?? node.child('additionalOperators')?.ref('OperatorRef');
  const [authority, group] = [node.ref('AuthorityRef'), node.ref('RepresentedByGroupRef')];
  const [colour, textColour] = ['Colour', 'TextColour'].map((name) => node.value('Presentation', name));
  const [name, code, mode] = ['Name', 'PublicCode', 'TransportMode'].map((child) => node.value(child));
  add(
    'lines',
    idOf(node),
    name,
    code,
    mode,
    submodeOf(node),
    operator,
    authority,
    group,
    colour,
    textColour,
    node.name === 'FlexibleLine',
  );
};

/** A via that is only a name, as in EPIP, is stored as a display with that name for its id. */
const destination: Extract = (node, { add }) => {
  const vias = node.all('vias', 'Via').flatMap((via) => {
    const name = via.value('Name');
    if (name) add('destinations', name, name, []);
    return via.ref('DestinationDisplayRef') ?? name ?? [];
  });
  add('destinations', idOf(node), node.value('FrontText'), vias);
};

const pattern: Extract = (node, { add, nextRowId }) => {
  const rowId = nextRowId();
  add(
    'patterns',
    rowId,
    idOf(node),
    versionOf(node),
    node.ref('RouteRef'),
    lineRef(node.child('RouteView')),
    node.value('Name'),
    node.value('DirectionType'),
  );
  for (const [index, stop] of orderedStopsOf(node).entries()) {
    const request = flagOf(stop, 'RequestStop') ? (stop.value('RequestMethod') ?? 'handSignal') : null;
    const [canBoard, canAlight] = [!isNot(stop, 'ForBoarding'), !isNot(stop, 'ForAlighting')];
    add(
      'pattern_stops',
      rowId,
      idOf(stop),
      index + 1,
      stop.ref('ScheduledStopPointRef'),
      canBoard,
      canAlight,
      request,
      stop.ref('DestinationDisplayRef'),
    );
  }
};

const journey: Extract = (node, sink) => {
  const rowId = sink.nextRowId();
  const patternId = node.ref('JourneyPatternRef') ?? node.ref('ServiceJourneyPatternRef');
  const texts = [
    node.value('Name'),
    node.value('PublicCode'),
    node.value('TransportMode'),
    submodeOf(node),
    node.value('ServiceAlteration'),
  ];
  sink.add(
    'journeys',
    rowId,
    idOf(node),
    versionOf(node),
    sink.file,
    node.line,
    patternId,
    lineRef(node),
    node.ref('OperatorRef'),
    ...texts,
    refs(node.all('dayTypes', '*')),
  );
  for (const [index, call] of passingTimesOf(node).entries()) {
    const stop = call.ref('StopPointInJourneyPatternRef') ?? call.ref('PointInJourneyPatternRef');
    sink.add('passing_times', rowId, stop, index + 1, time(call, 'Arrival', sink), time(call, 'Departure', sink));
  }
};

const period: Extract = (node, sink) => {
  const bits = node.name === 'UicOperatingPeriod' ? (node.value('ValidDayBits') ?? '') : null;
  sink.add(
    'periods',
    idOf(node),
    date(node, 'FromDate', sink),
    date(node, 'ToDate', sink),
    node.ref('FromOperatingDayRef'),
    node.ref('ToOperatingDayRef'),
    bits,
  );
};

/** The rows that each kind of element gives. */
export const EXTRACTORS = new Map<string, Extract>(
  Object.entries({
    Authority: organisation,
    Operator: organisation,
    Network(node, { add }) {
      for (const group of [node, ...node.all('groupsOfLines', 'GroupOfLines')])
        add('groups', idOf(group), idOf(node), node.value('Name'), node.ref('AuthorityRef'));
    },
    Line: line,
    FlexibleLine: line,
    Route: (node, { add }) => add('routes', idOf(node), lineRef(node), node.value('Name'), node.value('DirectionType')),
    ScheduledStopPoint: (node, { add }) =>
      add(
        'stop_points',
        idOf(node),
        node.value('Name'),
        node.value('PublicCode') ?? node.value('ShortName'),
        degrees(node, 'Latitude'),
        degrees(node, 'Longitude'),
      ),
    PassengerStopAssignment: (node, { add }) =>
      add('stop_assignments', node.ref('ScheduledStopPointRef'), node.ref('QuayRef'), node.ref('StopPlaceRef')),
    DestinationDisplay: destination,
    JourneyPattern: pattern,
    ServiceJourneyPattern: pattern,
    ServiceJourney: journey,
    DatedServiceJourney: (node, { add }) =>
      add(
        'dated_journeys',
        node.ref('ServiceJourneyRef'),
        node.ref('OperatingDayRef'),
        node.value('ServiceAlteration'),
      ),
    DayType: (node, { add }) =>
      add(
        'day_types',
        idOf(node),
        node.all('properties', 'PropertyOfDay', 'DaysOfWeek').flatMap(({ text }) => text.match(/\S+/g) ?? []),
      ),
    OperatingDay: (node, sink) => sink.add('operating_days', idOf(node), date(node, 'CalendarDate', sink)),
    OperatingPeriod: period,
    UicOperatingPeriod: period,
    DayTypeAssignment(node, sink) {
      const periodId = node.ref('OperatingPeriodRef') ?? node.ref('UicOperatingPeriodRef');
      sink.add(
        'day_assignments',
        node.ref('DayTypeRef'),
        date(node, 'Date', sink),
        periodId,
        node.ref('OperatingDayRef'),
        !isNot(node, 'isAvailable'),
      );
    },
  } satisfies Record<string, Extract>),
);
