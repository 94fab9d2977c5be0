import { type Child, element, field, group, lazily, type XmlElement, xmlPieces } from '../../../base/xml/builder.js';
import { daysSpanned, type Service } from '../../../timetable/calendars.js';
import { localPart } from '../../../timetable/ids.js';
import type { Destination, Journey, Line, Organisation, Pattern, Stop, Timetable } from '../../../timetable/model.js';
import { stationIdOf } from '../../../timetable/stations.js';
import { modeFields, passingTimes, patternStops, presentation } from '../write/line-parts.js';
import { derivedId, localRef, NETEX_NAMESPACE, object, ordered } from '../write/objects.js';
import { location, siteFrame } from '../write/site-frame.js';

const typed = (type: string): XmlElement => element('TypeOfFrameRef', { ref: `epip:EU_PI_${type}`, versionRef: '1.0' });

const organisation =
  (type: string) =>
  ({ id, name, legal_name, company_number, phone, url }: Organisation): XmlElement =>
    object(
      id,
      field('CompanyNumber', company_number),
      field('Name', name),
      field('LegalName', legal_name),
      element('ContactDetails', {}, field('Phone', phone), field('Url', url)),
      field('OrganisationType', type),
    );

function calendar(id: string, codespace: string, services: Service[], validity: Child): XmlElement {
  const idOf = (type: string, { key }: Service): string => `${codespace}:${type}:${key}`;
  const period = (service: Service): XmlElement => {
    const running = new Set(service.dates);
    return object(
      idOf('UicOperatingPeriod', service),
      field('FromDate', `${service.dates[0]}T00:00:00`),
      field('ToDate', `${service.dates.at(-1)}T00:00:00`),
      field(
        'ValidDayBits',
        daysSpanned(service.dates)
          .map((date) => Number(running.has(date)))
          .join(''),
      ),
    );
  };
  const assignment = (service: Service, index: number): XmlElement =>
    ordered(
      idOf('DayTypeAssignment', service),
      index + 1,
      localRef('OperatingPeriodRef', idOf('UicOperatingPeriod', service)),
      localRef('DayTypeRef', idOf('DayType', service)),
    );
  return object(
    id,
    validity,
    group(
      'dayTypes',
      services.map((service) => object(idOf('DayType', service))),
    ),
    group('operatingPeriods', services.map(period)),
    group('dayTypeAssignments', services.map(assignment)),
  );
}

const stopAssignment = (stop: Stop, index: number): XmlElement =>
  ordered(
    derivedId('PassengerStopAssignment', stop.id),
    index + 1,
    localRef('ScheduledStopPointRef', stop.id),
    localRef('StopPlaceRef', stationIdOf(stop)),
    stop.quay_id !== null && localRef('QuayRef', stop.quay_id),
  );

const route = (line: Line, { id, name, direction }: Pattern): XmlElement =>
  object(derivedId('Route', id), field('Name', name), localRef('LineRef', line.id), field('DirectionType', direction));

const pattern = ({ id, name, stops }: Pattern): XmlElement =>
  object(
    derivedId('ServiceJourneyPattern', id),
    field('Name', name),
    localRef('RouteRef', derivedId('Route', id)),
    patternStops(id, stops, localRef),
  );

/** A via is a name here, and no reference to another display. */
function displays(destinations: Destination[], { patterns }: Line): XmlElement[] {
  const shown = new Set(patterns.flatMap(({ stops }) => stops.map(({ destination_id }) => destination_id)));
  const via = (id: string): Child =>
    group('Via', field('Name', destinations.find((other) => other.id === id)?.front_text));
  return destinations
    .filter(({ id }) => shown.has(id))
    .map(({ id, front_text, via_ids }) => object(id, field('FrontText', front_text), group('vias', via_ids.map(via))));
}

const serviceFrame = ({ authorities, destinations, stops }: Timetable, line: Line): XmlElement =>
  object(
    derivedId('ServiceFrame', line.id),
    typed('NETWORK'),
    group(
      'routes',
      line.patterns.map((each) => route(line, each)),
    ),
    group(
      'lines',
      object(
        line.id,
        field('Name', line.name),
        modeFields(line),
        field('PublicCode', line.public_code),
        // A Line may name its authority or its operator, but not both, except in this way.
        authorities.map(({ id }) => localRef('AuthorityRef', id)),
        group('additionalOperators', localRef('OperatorRef', line.operator_id)),
        presentation(line),
      ),
    ),
    group('destinationDisplays', displays(destinations, line)),
    group(
      'scheduledStopPoints',
      stops.map((stop) => object(stop.id, field('Name', stop.name), location(stop), field('PublicCode', stop.code))),
    ),
    group('stopAssignments', stops.map(stopAssignment)),
    group('journeyPatterns', line.patterns.map(pattern)),
  );

/** EPIP has no PublicCode, so the Name carries the journey's number and nothing else. */
const serviceJourney = (journey: Journey, dayTypeId: string): XmlElement =>
  object(
    journey.id,
    field('Name', journey.public_code),
    modeFields(journey),
    group('dayTypes', localRef('DayTypeRef', dayTypeId)),
    localRef('ServiceJourneyPatternRef', derivedId('ServiceJourneyPattern', journey.pattern_id)),
    journey.operator_id !== null && localRef('OperatorRef', journey.operator_id),
    passingTimes(journey),
  );

/** One line with all that it refers to. `timetable` holds that and no more. */
export function lineOffer(
  timetable: Timetable,
  journeys: Journey[],
  serviceOf: (journey: Journey) => Service,
): Iterable<string> {
  const { dataset, authorities, operators } = timetable;
  const [line] = timetable.lines as [Line];
  const services = [...new Map(journeys.map(serviceOf).map((service) => [service.key, service])).values()];
  const frames = [
    object(
      derivedId('ResourceFrame', line.id),
      typed('COMMON'),
      group('organisations', authorities.map(organisation('authority')), operators.map(organisation('operator'))),
    ),
    object(
      derivedId('ServiceCalendarFrame', line.id),
      typed('CALENDAR'),
      calendar(derivedId('ServiceCalendar', line.id), dataset.codespace, services, [
        field('FromDate', dataset.first_date),
        field('ToDate', dataset.last_date),
      ]),
    ),
    serviceFrame(timetable, line),
    siteFrame(timetable, localPart(line.id), typed('STOP')),
    object(
      derivedId('TimetableFrame', line.id),
      typed('TIMETABLE'),
      group(
        'vehicleJourneys',
        lazily(journeys, (journey) =>
          serviceJourney(journey, `${dataset.codespace}:DayType:${serviceOf(journey).key}`),
        ),
      ),
    ),
  ];
  const offer = object(
    derivedId('CompositeFrame', line.id),
    group(
      'ValidBetween',
      field('FromDate', `${dataset.first_date}T00:00:00`),
      field('ToDate', `${dataset.last_date}T23:59:59`),
    ),
    typed('LINE_OFFER'),
    group(
      'FrameDefaults',
      group('DefaultLocale', field('TimeZone', dataset.time_zone), field('DefaultLanguage', dataset.language)),
      field('DefaultLocationSystem', 'urn:ogc:def:crs:EPSG::4326'),
    ),
    group('frames', frames),
  );
  const root = { xmlns: NETEX_NAMESPACE, version: 'ntx:1.1' };
  return xmlPieces(
    element(
      'PublicationDelivery',
      root,
      field('PublicationTimestamp', dataset.published_at),
      field('ParticipantRef', dataset.participant),
      group('dataObjects', offer),
    ),
  );
}
