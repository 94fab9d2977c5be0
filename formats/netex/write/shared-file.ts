import { field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import type { Destination, Network, Stop } from '../../../timetable/model.js';
import type { Timetable } from '../../../timetable/timetable.js';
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

const stopPoint = ({ id, name, code }: Stop): XmlElement => object(id, field('Name', name), field('ShortName', code));

const serviceFrame = (timetable: Timetable): XmlElement =>
  object(
    `${timetable.dataset.codespace}:ServiceFrame:shared`,
    streamed(timetable.all('networks'), (each, index) => index === 0 && network(each)),
    group(
      'additionalNetworks',
      streamed(timetable.all('networks'), (each, index) => index > 0 && network(each)),
    ),
    group('routePoints', streamed(timetable.all('stops'), routePoint)),
    group('destinationDisplays', streamed(timetable.all('destinations'), destinationDisplay)),
    group('scheduledStopPoints', streamed(timetable.all('stops'), stopPoint)),
    group('stopAssignments', streamed(timetable.all('stops'), stopAssignment)),
  );

/** What the lines have in common: organisations, stops, destination displays and the calendar. */
export const sharedFile = (timetable: Timetable): AsyncIterable<string> =>
  nordicFile(timetable.dataset, 'shared', resourceFrame(timetable), serviceFrame(timetable), calendarFrame(timetable));
