import { field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import type { Dataset, Destination, Network, Stop, Transfer } from '../../../timetable/model.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { vehicleScheduleFrame } from './blocks.js';
import { calendarFrame } from './calendar.js';
import { keyList, notice, tariffZone, zoneRefs } from './details.js';
import { nordicFile } from './envelope.js';
import { nordicLink } from './links.js';
import { derivedId, localRef, object, ordered, sharedRef } from './objects.js';
import { resourceFrame } from './organisations.js';
import { siteConnection, transfersAs } from './transfers.js';

const network = ({ id, name, authority_id }: Network): XmlElement =>
  object(id, field('Name', name), localRef('AuthorityRef', authority_id));

const routePoint = ({ id }: Stop): XmlElement =>
  object(
    derivedId('RoutePoint', id),
    group('projections', object(derivedId('PointProjection', id), localRef('ProjectedPointRef', id))),
  );

const destinationDisplay = ({ id, front_text, via_ids }: Destination): XmlElement =>
  object(
    id,
    field('FrontText', front_text),
    group(
      'vias',
      via_ids.map((via) => group('Via', localRef('DestinationDisplayRef', via))),
    ),
  );

const stopAssignment = ({ id, quay_id }: Stop, index: number): XmlElement =>
  ordered(
    derivedId('PassengerStopAssignment', id),
    index + 1,
    localRef('ScheduledStopPointRef', id),
    quay_id !== null && sharedRef('QuayRef', quay_id),
  );

/** It has what is known of the stop, unless its quay is written too. */
function stopPoint(stop: Stop, { has_own_stops }: Dataset): XmlElement {
  const own: Partial<Stop> = has_own_stops && stop.is_describable ? {} : stop;
  return object(
    stop.id,
    keyList({ key_values: own.key_values, gtfs: stop.gtfs }),
    field('Name', stop.name),
    zoneRefs(own.zone_ids, has_own_stops ? sharedRef : localRef),
    field('ShortName', stop.code),
    field('Description', own.description),
    field('PrivateCode', own.private_code),
    field('Url', own.url),
  );
}

function serviceFrame(timetable: Timetable): XmlElement {
  const { dataset } = timetable;
  const { codespace, has } = dataset;
  return object(
    `${codespace}:ServiceFrame:shared`,
    streamed(timetable.all('networks'), (each, index) => index === 0 && network(each)),
    group(
      'additionalNetworks',
      streamed(timetable.all('networks'), (each, index) => index > 0 && network(each)),
    ),
    group('routePoints', streamed(timetable.all('stops'), routePoint)),
    group('destinationDisplays', streamed(timetable.all('destinations'), destinationDisplay)),
    group(
      'scheduledStopPoints',
      streamed(timetable.all('stops'), (stop) => stopPoint(stop, dataset)),
    ),
    has.links && group('serviceLinks', streamed(timetable.all('links'), nordicLink)),
    has.transfers &&
      group(
        'connections',
        streamed(timetable.list<Transfer>(transfersAs('connection')), (each) =>
          siteConnection(codespace, each, localRef),
        ),
      ),
    has.zones && !dataset.has_own_stops && group('tariffZones', streamed(timetable.all('zones'), tariffZone)),
    group('stopAssignments', streamed(timetable.all('stops'), stopAssignment)),
    has.notices && group('notices', streamed(timetable.all('notices'), notice)),
  );
}

/** What the lines have in common: organisations, stops, signs, links, notices, the calendar and blocks. */
export const sharedFile = (timetable: Timetable): AsyncIterable<string> =>
  nordicFile(
    timetable.dataset,
    'shared',
    resourceFrame(timetable),
    serviceFrame(timetable),
    calendarFrame(timetable),
    vehicleScheduleFrame(timetable),
  );
