import { field, group, type XmlElement } from '../../../base/xml/builder.js';
import type { Destination, Network, Stop, Timetable } from '../../../timetable/model.js';
import { calendarFrame } from './calendar.js';
import { nordicFile } from './envelope.js';
import { derivedId, localRef, object, ordered, sharedRef } from './objects.js';
import { resourceFrame } from './organisations.js';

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

const serviceFrame = ({ dataset, networks, stops, destinations }: Timetable): XmlElement =>
  object(
    `${dataset.codespace}:ServiceFrame:shared`,
    networks.slice(0, 1).map(network),
    group('additionalNetworks', networks.slice(1).map(network)),
    group('routePoints', stops.map(routePoint)),
    group('destinationDisplays', destinations.map(destinationDisplay)),
    group(
      'scheduledStopPoints',
      stops.map(({ id, name, code }) => object(id, field('Name', name), field('ShortName', code))),
    ),
    group('stopAssignments', stops.map(stopAssignment)),
  );

/** What the lines have in common: organisations, stops, destination displays and the calendar. */
export const sharedFile = (timetable: Timetable): Iterable<string> =>
  nordicFile(timetable.dataset, 'shared', resourceFrame(timetable), serviceFrame(timetable), calendarFrame(timetable));
