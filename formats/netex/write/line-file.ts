import type { Dataset, Journey, Line, PassingTime, Pattern } from '../../timetable/model.js';
import { type Child, field, group, type XmlElement } from '../../xml/builder.js';
import { nordicFile } from './envelope.js';
import { derivedId, localPart, localRef, object, ordered, sharedRef } from './objects.js';

const DAY = 86_400;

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

const lineElement = (line: Line): XmlElement =>
  object(
    line.id,
    field('Name', line.name),
    field('TransportMode', line.mode),
    group('TransportSubmode', field('AirSubmode', line.submode)),
    field('PublicCode', line.public_code),
    sharedRef('OperatorRef', line.operator_id),
    sharedRef('RepresentedByGroupRef', line.network_id),
  );

const journeyPattern = ({ id, name, stops }: Pattern): XmlElement =>
  object(
    id,
    field('Name', name),
    localRef('RouteRef', derivedId('Route', id)),
    group(
      'pointsInSequence',
      stops.map((stop, index) =>
        ordered(
          derivedId('StopPointInJourneyPattern', id, index + 1),
          index + 1,
          sharedRef('ScheduledStopPointRef', stop.stop_id),
          !stop.can_alight && field('ForAlighting', false),
          !stop.can_board && field('ForBoarding', false),
          stop.destination_id !== null && sharedRef('DestinationDisplayRef', stop.destination_id),
        ),
      ),
    ),
  );

const time = (kind: 'Arrival' | 'Departure', seconds: number | null): Child =>
  seconds !== null && [
    field(`${kind}Time`, new Date((seconds % DAY) * 1000).toISOString().slice(11, 19)),
    seconds >= DAY && field(`${kind}DayOffset`, Math.floor(seconds / DAY)),
  ];

const passingTime = (journey: Journey, { arrival, departure }: PassingTime, position: number): XmlElement =>
  object(
    derivedId('TimetabledPassingTime', journey.id, position),
    localRef('StopPointInJourneyPatternRef', derivedId('StopPointInJourneyPattern', journey.pattern_id, position)),
    time('Arrival', arrival),
    time('Departure', departure),
  );

const serviceJourney = (journey: Journey): XmlElement =>
  object(
    journey.id,
    field('Name', journey.name),
    group(
      'dayTypes',
      journey.day_type_ids.map((id) => sharedRef('DayTypeRef', id)),
    ),
    localRef('JourneyPatternRef', journey.pattern_id),
    field('PublicCode', journey.public_code),
    localRef('LineRef', journey.line_id),
    group(
      'passingTimes',
      journey.passing_times.map((call, index) => passingTime(journey, call, index + 1)),
    ),
  );

/** One line with its routes, patterns and journeys. */
export const lineFile = (dataset: Dataset, line: Line, journeys: Journey[]): string =>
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
    object(derivedId('TimetableFrame', line.id), group('vehicleJourneys', journeys.map(serviceJourney))),
  );
