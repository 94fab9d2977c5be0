import type { Listing } from '../../../base/batches.js';
import { type Child, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import { localPart } from '../../../timetable/ids.js';
import { BY_LINE, NOTICED, passingTimesIn } from '../../../timetable/listings.js';
import type { Dataset, Journey, Line, Pattern, Transfer } from '../../../timetable/model.js';
import type { ByLine, Timetable } from '../../../timetable/timetable.js';
import { DATED_JOURNEYS, type DatedJourney, datedJourney, IS_DATED } from './dated-journeys.js';
import { accessibility } from './details.js';
import { nordicFile } from './envelope.js';
import {
  journeyKeys,
  lineFields,
  modeFields,
  passingTimes,
  patternKeys,
  patternStops,
  presentation,
} from './line-parts.js';
import { derivedId, localRef, object, ordered, ownedId, sharedRef } from './objects.js';
import { interchange, interchangeRule, transfersAs } from './transfers.js';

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

const linksInSequence = ({ id, stops }: Pattern): Child =>
  group(
    'linksInSequence',
    stops.map(
      ({ link_id }, index) =>
        link_id !== null &&
        ordered(
          derivedId('ServiceLinkInJourneyPattern', id, index + 1),
          index + 1,
          sharedRef('ServiceLinkRef', link_id),
        ),
    ),
  );

const journeyPattern = (pattern: Pattern): XmlElement =>
  object(
    pattern.id,
    patternKeys(pattern.stops),
    field('Name', pattern.name),
    localRef('RouteRef', derivedId('Route', pattern.id)),
    patternStops(pattern.id, pattern.stops, sharedRef),
    linksInSequence(pattern),
  );

const lineElement = (line: Line): XmlElement =>
  object(
    line.id,
    lineFields(line),
    sharedRef('OperatorRef', line.operator_id),
    sharedRef('RepresentedByGroupRef', line.network_id),
    presentation(line),
  );

const serviceJourney = (journey: Journey): XmlElement =>
  object(
    journey.id,
    journeyKeys(journey),
    field('Name', journey.name),
    field('Description', journey.description),
    field('PrivateCode', journey.private_code),
    modeFields(journey),
    accessibility(journey.id, journey.wheelchair_access),
    !journey.is_dated &&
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

interface Noticed {
  object_id: string;
  position: number | null;
  notice_id: string;
}

const noticesOf = (test: string): Listing => ({
  rows: `from (${NOTICED}) where object_id ${test} '%:ServiceJourney:%' order by all`,
});

const noticeAssignment = (frameId: string, { object_id, position, notice_id }: Noticed, index: number): XmlElement =>
  ordered(
    ownedId('NoticeAssignment', frameId, index + 1),
    index + 1,
    sharedRef('NoticeRef', notice_id),
    localRef(
      'NoticedObjectRef',
      position === null ? object_id : derivedId('StopPointInJourneyPattern', object_id, position),
    ),
  );

const journeysIn = (dataset: Dataset): Listing => ({
  rows: `select *, ${dataset.has.dated_journey_ids ? `id ${IS_DATED}` : 'false'} as is_dated from line_journeys order by line_id, id`,
  lists: { ...BY_LINE.journeys.lists, passing_times: passingTimesIn(dataset) },
});

/** Gives the function that writes one line after another, each with its routes, patterns and journeys. */
export async function lineFiles(timetable: Timetable): Promise<(line: Line) => AsyncIterable<string>> {
  const { codespace, has } = timetable.dataset;
  const [routesOf, patternsOf] = [timetable.byLine('patterns'), timetable.byLine('patterns')];
  const journeysOf = await timetable.counting(timetable.listByLine<Journey>(journeysIn(timetable.dataset)));
  const datedOf = timetable.listByLine<DatedJourney>(DATED_JOURNEYS);
  const [ofNetwork, ofJourneys] = [
    timetable.listByLine<Noticed>(noticesOf('not like')),
    timetable.listByLine<Noticed>(noticesOf('like')),
  ];
  const [interchangesOf, rulesOf] = [
    timetable.listByLine<Transfer>(transfersAs('interchange')),
    timetable.listByLine<Transfer>(transfersAs('rule')),
  ];
  return (line) => {
    const [serviceFrame, timetableFrame] = [derivedId('ServiceFrame', line.id), derivedId('TimetableFrame', line.id)];
    const notices = (frameId: string, of: ByLine<Noticed>): Child =>
      has.notices &&
      group(
        'noticeAssignments',
        streamed(of(line.id), (each, index) => noticeAssignment(frameId, each, index)),
      );
    return nordicFile(
      timetable.dataset,
      line.id.startsWith(codespace) ? localPart(line.id) : `${line.id.slice(0, 3)}-${localPart(line.id)}`,
      object(
        serviceFrame,
        group('routes', streamed(routesOf(line.id), route)),
        group('lines', lineElement(line)),
        group('journeyPatterns', streamed(patternsOf(line.id), journeyPattern)),
        notices(serviceFrame, ofNetwork),
      ),
      object(
        timetableFrame,
        group(
          'vehicleJourneys',
          streamed(journeysOf(line.id), serviceJourney),
          has.dated_journey_ids && streamed(datedOf(line.id), (each) => datedJourney(codespace, each)),
        ),
        notices(timetableFrame, ofJourneys),
        has.transfers && [
          group(
            'journeyInterchanges',
            streamed(interchangesOf(line.id), (each) => interchange(codespace, each)),
          ),
          group(
            'interchangeRules',
            streamed(rulesOf(line.id), (each) => interchangeRule(codespace, each)),
          ),
        ],
      ),
    );
  };
}
