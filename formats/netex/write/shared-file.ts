// The file of a Nordic delivery that has what the lines have in common.
// `timetable.list(ALL.stops)` streams all the stops, and so on. `has` tells whether the timetable has any of a kind.
import { field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import { ALL } from '../../../timetable/listings.js';
import type { Destination, Network, Organisation, Stop } from '../../../timetable/model.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { vehicleScheduleFrame } from './blocks.js';
import { calendarFrame } from './calendar.js';
import { notice, tariffZone } from './details.js';
import { nordicStopPoint, organisation } from './elements.js';
import { nordicFile } from './envelope.js';
import { serviceLink } from './links.js';
import { derivedId, localRef, object, ordered, sharedRef } from './objects.js';
import { siteConnection, transfersAs } from './transfers.js';

const branding = ({ id, name }: Organisation): XmlElement => object(derivedId('Branding', id), field('Name', name));

function resourceFrame(timetable: Timetable): XmlElement {
  const authorities = streamed(timetable.list(ALL.authorities), (row) => organisation('nordic', 'authority', row));
  const operators = streamed(timetable.list(ALL.operators), (row) => organisation('nordic', 'operator', row));
  return object(
    `${timetable.dataset.codespace}:ResourceFrame:shared`,
    group('typesOfValue', streamed(timetable.list(ALL.operators), branding)),
    group('organisations', authorities, operators),
  );
}

const network = ({ id, name, authority_id }: Network): XmlElement =>
  object(id, field('Name', name), localRef('AuthorityRef', authority_id));

const routePoint = ({ id }: Stop): XmlElement =>
  object(
    derivedId('RoutePoint', id),
    group('projections', object(derivedId('PointProjection', id), localRef('ProjectedPointRef', id))),
  );

function destinationDisplay({ id, front_text, via_ids }: Destination): XmlElement {
  const vias = via_ids.map((via) => group('Via', localRef('DestinationDisplayRef', via)));
  return object(id, field('FrontText', front_text), group('vias', vias));
}

const stopAssignment = ({ id, quay_id }: Stop, index: number): XmlElement =>
  ordered(
    derivedId('PassengerStopAssignment', id),
    index + 1,
    localRef('ScheduledStopPointRef', id),
    quay_id !== null && sharedRef('QuayRef', quay_id),
  );

function serviceFrame(timetable: Timetable): XmlElement {
  const { dataset } = timetable;
  const { codespace, has } = dataset;
  const firstNetwork = streamed(timetable.list(ALL.networks), (row, index) => index === 0 && network(row));
  const otherNetworks = streamed(timetable.list(ALL.networks), (row, index) => index > 0 && network(row));
  const stopPoints = streamed(timetable.list(ALL.stops), (stop) => nordicStopPoint(stop, dataset));
  const links = streamed(timetable.list(ALL.links), (link) => serviceLink('nordic', link));
  const connections = streamed(timetable.list(transfersAs('connection')), (transfer) =>
    siteConnection(codespace, transfer, localRef),
  );
  return object(
    `${codespace}:ServiceFrame:shared`,
    firstNetwork,
    group('additionalNetworks', otherNetworks),
    group('routePoints', streamed(timetable.list(ALL.stops), routePoint)),
    group('destinationDisplays', streamed(timetable.list(ALL.destinations), destinationDisplay)),
    group('scheduledStopPoints', stopPoints),
    has.links && group('serviceLinks', links),
    has.transfers && group('connections', connections),
    // A delivery that has a file of stops has the zones there.
    has.zones && !dataset.has_own_stops && group('tariffZones', streamed(timetable.list(ALL.zones), tariffZone)),
    group('stopAssignments', streamed(timetable.list(ALL.stops), stopAssignment)),
    has.notices && group('notices', streamed(timetable.list(ALL.notices), notice)),
  );
}

/** It has the organisations, stops, signs, links and notices, the calendar, and the blocks. */
export const sharedFile = (timetable: Timetable): AsyncIterable<Buffer> =>
  nordicFile(
    timetable.dataset,
    'shared',
    resourceFrame(timetable),
    serviceFrame(timetable),
    calendarFrame(timetable),
    vehicleScheduleFrame(timetable),
  );
