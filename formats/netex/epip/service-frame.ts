// The content of a line's ServiceFrame in EPIP: the line, and its directions, signs, stops, links, patterns and notices.
// EPIP is the European profile of NeTEx. A sign is a DestinationDisplay.
// `listByLine` gives a function that streams a query's rows for one line after another.
import type { ListedRow, Listing } from '../../../base/batches.js';
import { type Child, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import { BY_LINE } from '../../../timetable/listings.js';
import type { Line, Stop } from '../../../timetable/model.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { notice } from '../write/details.js';
import { epipStopPoint, lineElement } from '../write/elements.js';
import { serviceLink } from '../write/links.js';
import { derivedId, localRef, object, ordered, sharedRef } from '../write/objects.js';
import { siteConnection } from '../write/transfers.js';
import { noticeAssignments } from './notices.js';
import { directionElement, journeyPattern, PATTERNS } from './patterns.js';

const DESTINATIONS = {
  rows: 'formats/netex/epip/listings/destinations.sql',
  lists: { vias: 'formats/netex/epip/listings/vias.sql' },
} satisfies Listing;

/** In EPIP a via is a name, and not a reference to another display. */
function destinationDisplay({ id, front_text, vias }: ListedRow<typeof DESTINATIONS>): XmlElement {
  const named = vias.map((via) => group('Via', field('Name', via)));
  return object(id, field('FrontText', front_text), group('vias', named));
}

const stopAssignment = (stop: Stop, index: number): XmlElement =>
  ordered(
    derivedId('PassengerStopAssignment', stop.id),
    index + 1,
    localRef('ScheduledStopPointRef', stop.id),
    localRef('StopPlaceRef', stop.station_id),
    stop.quay_id !== null && localRef('QuayRef', stop.quay_id),
  );

const epipLine = (line: Line, authorityRef: Child): XmlElement =>
  lineElement(line, {
    // MOTIS shows a line by its ShortName, and does not read its PublicCode.
    shortName: field('ShortName', line.public_code),
    // A Line that has an AuthorityRef may not have an OperatorRef too, so the operator is an additional one.
    owners: [authorityRef, group('additionalOperators', localRef('OperatorRef', line.operator_id))],
    notices: noticeAssignments(line.id, line.notice_ids),
  });

/** Gives the function that writes that content. It must be called for the lines in the order of their ids. */
export function networkWriter(timetable: Timetable): (line: Line) => Child {
  const { codespace, has } = timetable.dataset;
  const directionsOf = timetable.listByLine({ rows: 'formats/netex/epip/listings/directions.sql' });
  const patternsOf = timetable.listByLine(PATTERNS);
  // The stops are gone through twice, so there are two readers of them.
  const stopsOf = timetable.listByLine(BY_LINE.stops);
  const assignedStopsOf = timetable.listByLine(BY_LINE.stops);
  const authoritiesOf = timetable.listByLine(BY_LINE.authorities);
  const destinationsOf = timetable.listByLine(DESTINATIONS);
  const linksOf = timetable.listByLine(BY_LINE.links);
  const noticesOf = timetable.listByLine(BY_LINE.notices);
  const connectionsOf = timetable.listByLine({ rows: 'formats/netex/epip/listings/connections.sql' });
  return (line) => {
    const directions = streamed(directionsOf(line.id), ({ direction }) => directionElement(codespace, direction));
    const patterns = streamed(patternsOf(line.id), (pattern) => journeyPattern(codespace, pattern));
    const authorityRef = streamed(authoritiesOf(line.id), ({ id }) => localRef('AuthorityRef', id));
    const links = streamed(linksOf(line.id), (link) => serviceLink('epip', link));
    const connections = streamed(connectionsOf(line.id), (transfer) => siteConnection(codespace, transfer, sharedRef));
    return [
      group('directions', directions),
      group('lines', epipLine(line, authorityRef)),
      group('destinationDisplays', streamed(destinationsOf(line.id), destinationDisplay)),
      group('scheduledStopPoints', streamed(stopsOf(line.id), epipStopPoint)),
      has.links && group('serviceLinks', links),
      has.transfers && group('connections', connections),
      group('stopAssignments', streamed(assignedStopsOf(line.id), stopAssignment)),
      group('journeyPatterns', patterns),
      has.notices && group('notices', streamed(noticesOf(line.id), notice)),
    ];
  };
}
