import type { Listing } from '../../../base/batches.js';
import { type Child, element, field, group, streamed, type XmlElement, xmlPieces } from '../../../base/xml/builder.js';
import { passingTimesIn } from '../../../timetable/listings.js';
import type { Dataset, Journey, Line, Organisation, Transfer } from '../../../timetable/model.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { keyList } from '../write/details.js';
import { journeyKeys, modeFields, passingTimes } from '../write/line-parts.js';
import { derivedId, GML_NAMESPACE, localRef, NETEX_NAMESPACE, object } from '../write/objects.js';
import { sites } from '../write/site-frame.js';
import { duration, journeyRefs, kindKey, referFrom, transfersAs } from '../write/transfers.js';
import { calendars } from './calendar.js';
import { noticeAssignments } from './notices.js';
import { networks } from './service-frame.js';

export type SpannedLine = Line & Pick<Dataset, 'first_date' | 'last_date'>;

const journeysIn = (dataset: Dataset): Listing => ({
  rows: 'from line_journeys join journey_services on journey_id = id order by line_id, id',
  lists: { passing_times: passingTimesIn(dataset) },
});

const typed = (type: string): XmlElement => element('TypeOfFrameRef', { ref: `epip:EU_PI_${type}`, versionRef: '1.0' });

const organisation =
  (type: string) =>
  ({ id, name, legal_name, company_number, phone, url, gtfs }: Organisation): XmlElement =>
    object(
      id,
      keyList({ gtfs }),
      field('CompanyNumber', company_number),
      field('Name', name),
      field('LegalName', legal_name),
      element('ContactDetails', {}, field('Phone', phone), field('Url', url)),
      field('OrganisationType', type),
    );

/** EPIP has no PublicCode, so the Name carries the journey's number and nothing else. */
const serviceJourney = (journey: Journey, dayTypeId: string): XmlElement =>
  object(
    journey.id,
    journeyKeys(journey),
    field('Name', journey.public_code),
    modeFields(journey),
    noticeAssignments(journey.id, journey.notice_ids),
    group('dayTypes', localRef('DayTypeRef', dayTypeId)),
    localRef('ServiceJourneyPatternRef', derivedId('ServiceJourneyPattern', journey.pattern_id)),
    journey.operator_id !== null && localRef('OperatorRef', journey.operator_id),
    passingTimes(journey),
  );

const interchange = (codespace: string, transfer: Transfer): XmlElement =>
  object(
    `${codespace}:ServiceJourneyInterchange:${transfer.id}`,
    kindKey(transfer),
    transfer.kind === 'stay_seated' && field('StaySeated', true),
    duration('StandardTransferTime', transfer.minimum_seconds),
    referFrom(transfer, transfer.feeder.journey_line_id)('FromPointRef', transfer.feeder.stop_id ?? ''),
    localRef('ToPointRef', transfer.onward.stop_id ?? ''),
    journeyRefs(transfer),
  );

function offer(dataset: Dataset, line: SpannedLine, frames: Child): AsyncIterable<string> {
  const compositeFrame = object(
    derivedId('CompositeFrame', line.id),
    group(
      'ValidBetween',
      field('FromDate', `${line.first_date}T00:00:00`),
      field('ToDate', `${line.last_date}T23:59:59`),
    ),
    typed('LINE_OFFER'),
    group(
      'FrameDefaults',
      group('DefaultLocale', field('TimeZone', dataset.time_zone), field('DefaultLanguage', dataset.language)),
      field('DefaultLocationSystem', 'urn:ogc:def:crs:EPSG::4326'),
    ),
    group('frames', frames),
  );
  return xmlPieces(
    element(
      'PublicationDelivery',
      { xmlns: NETEX_NAMESPACE, 'xmlns:gml': dataset.has.links ? GML_NAMESPACE : null, version: 'ntx:1.1' },
      field('PublicationTimestamp', dataset.published_at),
      field('ParticipantRef', dataset.participant),
      group('dataObjects', compositeFrame),
    ),
  );
}

/** Gives the function that writes one line after another, each with all that it refers to. */
export async function lineOffers(timetable: Timetable): Promise<(line: SpannedLine) => AsyncIterable<string>> {
  const { dataset } = timetable;
  const [authoritiesOf, operatorsOf] = [timetable.byLine('authorities'), timetable.byLine('operators')];
  const [calendarOf, networkOf, stationsOf] = [calendars(timetable), networks(timetable), timetable.byLine('stations')];
  const journeysOf = await timetable.counting(
    timetable.listByLine<Journey & { service_id: string }>(journeysIn(dataset)),
  );
  const [zonesOf, interchangesOf] = [
    timetable.byLine('zones'),
    timetable.listByLine<Transfer>(transfersAs('interchange', "kind != 'forbidden'")),
  ];
  return (line) => {
    const { id, first_date, last_date } = line;
    const journeys = streamed(journeysOf(id), (journey) =>
      serviceJourney(journey, `${dataset.codespace}:DayType:${journey.service_id}`),
    );
    return offer(dataset, line, [
      object(
        derivedId('ResourceFrame', id),
        typed('COMMON'),
        group(
          'organisations',
          streamed(authoritiesOf(id), organisation('authority')),
          streamed(operatorsOf(id), organisation('operator')),
        ),
      ),
      object(
        derivedId('ServiceCalendarFrame', id),
        typed('CALENDAR'),
        object(
          derivedId('ServiceCalendar', id),
          field('FromDate', first_date),
          field('ToDate', last_date),
          calendarOf(id),
        ),
      ),
      object(derivedId('ServiceFrame', id), typed('NETWORK'), networkOf(line)),
      object(derivedId('SiteFrame', id), typed('STOP'), sites(stationsOf(id), dataset.has.zones && zonesOf(id), false)),
      object(
        derivedId('TimetableFrame', id),
        typed('TIMETABLE'),
        group('vehicleJourneys', journeys),
        dataset.has.transfers &&
          group(
            'journeyInterchanges',
            streamed(interchangesOf(id), (each) => interchange(dataset.codespace, each)),
          ),
      ),
    ]);
  };
}
