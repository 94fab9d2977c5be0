import { field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import { localPart } from '../../../timetable/ids.js';
import type { Journey, Line, Pattern } from '../../../timetable/model.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { nordicFile } from './envelope.js';
import { modeFields, passingTimes, patternStops, presentation } from './line-parts.js';
import { derivedId, localRef, object, ordered, sharedRef } from './objects.js';

const route = ({ id, line_id, name, direction, stops }: Pattern): XmlElement =>
  object(
    derivedId('Route', id),
    field('Name', name),
    localRef('LineRef', line_id),
    field('DirectionType', direction),
    group(
      'pointsInSequence',
      stops.map(({ stop_id }, index) =>
        ordered(
          derivedId('PointOnRoute', id, index + 1),
          index + 1,
          sharedRef('RoutePointRef', derivedId('RoutePoint', stop_id)),
        ),
      ),
    ),
  );

const journeyPattern = ({ id, name, stops }: Pattern): XmlElement =>
  object(id, field('Name', name), localRef('RouteRef', derivedId('Route', id)), patternStops(id, stops, sharedRef));

const lineElement = (line: Line): XmlElement =>
  object(
    line.id,
    field('Name', line.name),
    modeFields(line),
    field('PublicCode', line.public_code),
    sharedRef('OperatorRef', line.operator_id),
    sharedRef('RepresentedByGroupRef', line.network_id),
    presentation(line),
  );

const serviceJourney = (journey: Journey): XmlElement =>
  object(
    journey.id,
    field('Name', journey.name),
    modeFields(journey),
    group(
      'dayTypes',
      journey.day_type_ids.map((id) => sharedRef('DayTypeRef', id)),
    ),
    localRef('JourneyPatternRef', journey.pattern_id),
    field('PublicCode', journey.public_code),
    journey.operator_id !== null && sharedRef('OperatorRef', journey.operator_id),
    localRef('LineRef', journey.line_id),
    passingTimes(journey),
  );

/** Gives the function that writes one line after another, each with its routes, patterns and journeys. */
export async function lineFiles(timetable: Timetable): Promise<(line: Line) => AsyncIterable<string>> {
  const [routesOf, patternsOf] = [timetable.byLine('patterns'), timetable.byLine('patterns')];
  const journeysOf = await timetable.counting(timetable.byLine('journeys'));
  return (line) =>
    nordicFile(
      timetable.dataset,
      localPart(line.id),
      object(
        derivedId('ServiceFrame', line.id),
        group('routes', streamed(routesOf(line.id), route)),
        group('lines', lineElement(line)),
        group('journeyPatterns', streamed(patternsOf(line.id), journeyPattern)),
      ),
      object(
        derivedId('TimetableFrame', line.id),
        group('vehicleJourneys', streamed(journeysOf(line.id), serviceJourney)),
      ),
    );
}
