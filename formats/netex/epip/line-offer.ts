// A line offer is the file for one line in EPIP, the European profile of NeTEx.
// It has five frames, with all that the line refers to. `has` tells whether the timetable has any zones, and so on.
// `listByLine` gives a function that streams a query's rows for one line after another.
import type { RowOf } from '../../../base/sql-files.js';
import { type Child, element, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import { BY_LINE, passingTimesFile } from '../../../timetable/listings.js';
import type { Dataset, Journey } from '../../../timetable/model.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { NUMBER_KEY } from '../keys.js';
import { repeatedKey } from '../write/details.js';
import { organisation, serviceJourney } from '../write/elements.js';
import { defaultLocale, publicationDelivery, validity } from '../write/envelope.js';
import { derivedId, localRef, object } from '../write/objects.js';
import { sites } from '../write/site-frame.js';
import { epipInterchange } from '../write/transfers.js';
import { calendarWriter } from './calendar.js';
import { noticeAssignments } from './notices.js';
import { networkWriter } from './service-frame.js';

const EPIP_VERSION = 'ntx:1.1';

type EpipLine = RowOf<'formats/netex/epip/listings/lines.sql'>;

type EpipJourney = Journey & RowOf<'formats/netex/epip/listings/journeys.sql'>;

const typeOfFrame = (type: string): XmlElement =>
  element('TypeOfFrameRef', { ref: `epip:EU_PI_${type}`, versionRef: '1.0' });

/** A number that the input gave in the same key stands. */
function numberKey({ number, key_values }: EpipJourney): Child {
  if (number === null || key_values?.some(({ key }) => key === NUMBER_KEY)) return undefined;
  return repeatedKey(NUMBER_KEY, String(number));
}

const epipJourney = (codespace: string, journey: EpipJourney): XmlElement =>
  serviceJourney('epip', journey, {
    keys: numberKey(journey),
    notices: noticeAssignments(journey.id, journey.notice_ids),
    dayTypes: localRef('DayTypeRef', `${codespace}:DayType:${journey.service_id}`),
    pattern: localRef('ServiceJourneyPatternRef', derivedId('ServiceJourneyPattern', journey.pattern_id)),
    // OpenTripPlanner does not read a line's additionalOperators, so each journey names its operator.
    owners: localRef('OperatorRef', journey.run_by),
  });

function lineOffer(dataset: Dataset, line: EpipLine, frames: Child): AsyncIterable<Buffer> {
  const compositeFrame = object(
    derivedId('CompositeFrame', line.id),
    group('ValidBetween', validity(line)),
    typeOfFrame('LINE_OFFER'),
    group('FrameDefaults', defaultLocale(dataset), field('DefaultLocationSystem', 'urn:ogc:def:crs:EPSG::4326')),
    group('frames', frames),
  );
  return publicationDelivery(dataset, EPIP_VERSION, compositeFrame);
}

/** Gives the function that writes a line's file. It must be called for the lines in the order of their ids. */
export async function lineOfferWriter(timetable: Timetable): Promise<(line: EpipLine) => AsyncIterable<Buffer>> {
  const { codespace, has } = timetable.dataset;
  const calendarOf = calendarWriter(timetable);
  const networkOf = networkWriter(timetable);
  const authoritiesOf = timetable.listByLine(BY_LINE.authorities);
  const operatorsOf = timetable.listByLine(BY_LINE.operators);
  const stationsOf = timetable.listByLine(BY_LINE.stations);
  const zonesOf = timetable.listByLine(BY_LINE.zones);
  const interchangesOf = timetable.listByLine({ rows: 'formats/netex/epip/listings/interchanges.sql' });
  const journeysOf = await timetable.withProgress(
    timetable.listByLine({
      rows: 'formats/netex/epip/listings/journeys.sql',
      lists: { passing_times: passingTimesFile(has.sequences) },
    }),
  );
  return (line) => {
    const { id } = line;
    const authorities = streamed(authoritiesOf(id), (row) => organisation('epip', 'authority', row));
    const operators = streamed(operatorsOf(id), (row) => organisation('epip', 'operator', row));
    const journeys = streamed(journeysOf(id), (journey) => epipJourney(codespace, journey));
    const interchanges = streamed(interchangesOf(id), (transfer) => epipInterchange(codespace, transfer));
    const calendar = object(
      derivedId('ServiceCalendar', id),
      field('FromDate', line.first_date),
      field('ToDate', line.last_date),
      calendarOf(id),
    );
    return lineOffer(timetable.dataset, line, [
      object(derivedId('ResourceFrame', id), typeOfFrame('COMMON'), group('organisations', authorities, operators)),
      object(derivedId('ServiceCalendarFrame', id), typeOfFrame('CALENDAR'), calendar),
      object(derivedId('ServiceFrame', id), typeOfFrame('NETWORK'), networkOf(line)),
      object(derivedId('SiteFrame', id), typeOfFrame('STOP'), sites('epip', stationsOf(id), has.zones && zonesOf(id))),
      object(
        derivedId('TimetableFrame', id),
        typeOfFrame('TIMETABLE'),
        group('vehicleJourneys', journeys),
        has.transfers && group('journeyInterchanges', interchanges),
      ),
    ]);
  };
}
