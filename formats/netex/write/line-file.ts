import { field, group, lazily, type XmlElement } from '../../../base/xml/builder.js';
import { localPart } from '../../../timetable/ids.js';
import type { Dataset, Journey, Line, Pattern } from '../../../timetable/model.js';
import { nordicFile } from './envelope.js';
import { modeFields, passingTimes, patternStops, presentation } from './line-parts.js';
import { derivedId, localRef, object, ordered, sharedRef } from './objects.js';

const route = (line: Line, { id, name, direction, stops }: Pattern): XmlElement =>
  object(
    derivedId('Route', id),
    field('Name', name),
    localRef('LineRef', line.id),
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

/** One line with its routes, patterns and journeys. */
export const lineFile = (dataset: Dataset, line: Line, journeys: Journey[]): Iterable<string> =>
  nordicFile(
    dataset,
    localPart(line.id),
    object(
      derivedId('ServiceFrame', line.id),
      group(
        'routes',
        line.patterns.map((pattern) => route(line, pattern)),
      ),
      group('lines', lineElement(line)),
      group('journeyPatterns', line.patterns.map(journeyPattern)),
    ),
    object(derivedId('TimetableFrame', line.id), group('vehicleJourneys', lazily(journeys, serviceJourney))),
  );
