import type { Listing } from '../../../base/batches.js';
import { type Child, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import type { Line, Pattern, Stop } from '../../../timetable/model.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { modeFields, patternStops, presentation } from '../write/line-parts.js';
import { derivedId, localRef, object, ordered } from '../write/objects.js';
import { location } from '../write/site-frame.js';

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
  object(stop.id, field('Name', stop.name), location(stop), field('PublicCode', stop.code));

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
    field('Name', name),
    localRef('RouteRef', derivedId('Route', id)),
    patternStops(id, stops, localRef),
  );

const lineElement = (line: Line, authority: Child): XmlElement =>
  object(
    line.id,
    field('Name', line.name),
    modeFields(line),
    field('PublicCode', line.public_code),
    // A Line may name its authority or its operator, but not both, except in this way.
    authority,
    group('additionalOperators', localRef('OperatorRef', line.operator_id)),
    presentation(line),
  );

/** Gives the function that writes the content of the ServiceFrame of one line after another. */
export function networks(timetable: Timetable): (line: Line) => Child {
  const [routesOf, patternsOf] = [timetable.byLine('patterns'), timetable.byLine('patterns')];
  const [stopsOf, assignedStopsOf] = [timetable.byLine('stops'), timetable.byLine('stops')];
  const [authoritiesOf, signsOf] = [timetable.byLine('authorities'), timetable.listByLine<Sign>(SIGNS)];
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
    group('stopAssignments', streamed(assignedStopsOf(line.id), stopAssignment)),
    group('journeyPatterns', streamed(patternsOf(line.id), pattern)),
  ];
}
