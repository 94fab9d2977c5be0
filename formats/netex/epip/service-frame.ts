import type { Listing } from '../../../base/batches.js';
import { type Child, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import { TRANSFERS } from '../../../timetable/listings.js';
import type { Line, Pattern, Stop, Transfer } from '../../../timetable/model.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { keyList, notice, zoneRefs } from '../write/details.js';
import { lineFields, patternKeys, patternStops, presentation } from '../write/line-parts.js';
import { serviceLink } from '../write/links.js';
import { location } from '../write/location.js';
import { derivedId, localRef, object, ordered, sharedRef } from '../write/objects.js';
import { siteConnection } from '../write/transfers.js';
import { noticeAssignments } from './notices.js';

interface Sign {
  id: string;
  front_text: string;
  vias: string[] | null;
}

const SIGNS: Listing = {
  rows: `
    select distinct line_id, destinations.id, front_text
    from pattern_stops join patterns on patterns.id = pattern_id join destinations on destinations.id = destination_id
    order by all`,
  lists: {
    vias: `
      select sign.id, position, via.front_text as item
      from destinations as sign, unnest(sign.via_ids) with ordinality as named (via_id, position)
      join destinations as via on via.id = via_id`,
  },
};

const CONNECTIONS: Listing = {
  rows: `
    from ${TRANSFERS}
    where kind != 'forbidden' and coalesce(feeder.line_id, onward.line_id, feeder.journey_id, onward.journey_id) is null order by line_id, id`,
};

/** A via is a name here, and no reference to another display. */
const display = ({ id, front_text, vias }: Sign): XmlElement =>
  object(
    id,
    field('FrontText', front_text),
    group(
      'vias',
      vias?.map((via) => group('Via', field('Name', via))),
    ),
  );

const stopPoint = (stop: Stop): XmlElement =>
  object(
    stop.id,
    keyList({ gtfs: stop.gtfs }),
    field('Name', stop.name),
    location(stop),
    zoneRefs(stop.zone_ids, localRef),
    field('PublicCode', stop.code),
  );

const stopAssignment = (stop: Stop, index: number): XmlElement =>
  ordered(
    derivedId('PassengerStopAssignment', stop.id),
    index + 1,
    localRef('ScheduledStopPointRef', stop.id),
    localRef('StopPlaceRef', stop.station_id),
    stop.quay_id !== null && localRef('QuayRef', stop.quay_id),
  );

const route = ({ id, line_id, name, direction }: Pattern): XmlElement =>
  object(derivedId('Route', id), field('Name', name), localRef('LineRef', line_id), field('DirectionType', direction));

const pattern = ({ id, name, stops }: Pattern): XmlElement =>
  object(
    derivedId('ServiceJourneyPattern', id),
    patternKeys(stops),
    field('Name', name),
    localRef('RouteRef', derivedId('Route', id)),
    patternStops(id, stops, localRef, ({ link_id, notice_ids }, stopId) => [
      link_id !== null && localRef('OnwardServiceLinkRef', link_id),
      noticeAssignments(stopId, notice_ids),
    ]),
  );

const lineElement = (line: Line, authority: Child): XmlElement =>
  object(
    line.id,
    lineFields(line),
    // A Line may name its authority or its operator, but not both, except in this way.
    authority,
    group('additionalOperators', localRef('OperatorRef', line.operator_id)),
    presentation(line),
    noticeAssignments(line.id, line.notice_ids),
  );

/** Gives the function that writes the content of the ServiceFrame of one line after another. */
export function networks(timetable: Timetable): (line: Line) => Child {
  const [routesOf, patternsOf] = [timetable.byLine('patterns'), timetable.byLine('patterns')];
  const [stopsOf, assignedStopsOf] = [timetable.byLine('stops'), timetable.byLine('stops')];
  const [authoritiesOf, signsOf] = [timetable.byLine('authorities'), timetable.listByLine<Sign>(SIGNS)];
  const { codespace, has } = timetable.dataset;
  const [linksOf, noticesOf, connectionsOf] = [
    timetable.byLine('links'),
    timetable.byLine('notices'),
    timetable.listByLine<Transfer>(CONNECTIONS),
  ];
  return (line) => [
    group('routes', streamed(routesOf(line.id), route)),
    group(
      'lines',
      lineElement(
        line,
        streamed(authoritiesOf(line.id), ({ id }) => localRef('AuthorityRef', id)),
      ),
    ),
    group('destinationDisplays', streamed(signsOf(line.id), display)),
    group('scheduledStopPoints', streamed(stopsOf(line.id), stopPoint)),
    has.links &&
      group(
        'serviceLinks',
        streamed(linksOf(line.id), (link) => serviceLink(link)),
      ),
    has.transfers &&
      group(
        'connections',
        streamed(connectionsOf(line.id), (each) => siteConnection(codespace, each, sharedRef)),
      ),
    group('stopAssignments', streamed(assignedStopsOf(line.id), stopAssignment)),
    group('journeyPatterns', streamed(patternsOf(line.id), pattern)),
    has.notices && group('notices', streamed(noticesOf(line.id), notice)),
  ];
}
