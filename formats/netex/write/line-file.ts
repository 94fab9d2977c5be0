// The file that a Nordic delivery has for each line: a ServiceFrame with the line and its patterns, and a
// TimetableFrame with its journeys.
// A `localRef` is to an object in this file, and a `sharedRef` to one in the delivery's shared file.
// `listByLine` gives a function that streams a query's rows for one line after another.
import type { ItemOf } from '../../../base/batches.js';
import type { RowOf } from '../../../base/sql-files.js';
import { type Child, field, group, streamed, template, type XmlElement } from '../../../base/xml/builder.js';
import { localPart } from '../../../timetable/ids.js';
import { BY_LINE, passingTimesFile } from '../../../timetable/listings.js';
import type { Journey, Line, Pattern } from '../../../timetable/model.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { DATED_JOURNEYS, datedJourney } from './dated-journeys.js';
import { lineElement, serviceJourney } from './elements.js';
import { nordicFile } from './envelope.js';
import { derivedId, localRef, object, ordered, ownedId, sharedRef } from './objects.js';
import { patternFields } from './patterns.js';
import { interchangeRule, nordicInterchange, transfersAs } from './transfers.js';

function route(pattern: Pattern): XmlElement {
  const points = pattern.stops.map(({ stop_id }, index) =>
    ordered(
      derivedId('PointOnRoute', pattern.id, index + 1),
      index + 1,
      sharedRef('RoutePointRef', derivedId('RoutePoint', stop_id)),
    ),
  );
  return object(
    derivedId('Route', pattern.id),
    field('Name', pattern.name),
    localRef('LineRef', pattern.line_id),
    field('DirectionType', pattern.direction),
    group('pointsInSequence', points),
  );
}

function journeyPattern(pattern: Pattern): XmlElement {
  const links = pattern.stops.map(({ link_id }, index) => {
    if (link_id === null) return undefined;
    const id = derivedId('ServiceLinkInJourneyPattern', pattern.id, index + 1);
    return ordered(id, index + 1, sharedRef('ServiceLinkRef', link_id));
  });
  const routeRef = localRef('RouteRef', derivedId('Route', pattern.id));
  return object(
    pattern.id,
    patternFields(pattern, { route: routeRef, refer: sharedRef }),
    group('linksInSequence', links),
  );
}

const nordicLine = (line: Line): XmlElement =>
  lineElement(line, {
    owners: [sharedRef('OperatorRef', line.operator_id), sharedRef('RepresentedByGroupRef', line.network_id)],
  });

type NordicJourney = Journey &
  RowOf<'formats/netex/write/listings/journeys.sql'> & {
    day_type_ids: ItemOf<'formats/netex/write/listings/journey_day_types.sql'>[];
  };

/** A flight has a day type for each of its dates, so these are most of the elements in a delivery of flights. */
const dayTypeRef = template((id: string) => sharedRef('DayTypeRef', id));

const nordicJourney = (journey: NordicJourney): XmlElement =>
  serviceJourney('nordic', journey, {
    dayTypes: !journey.is_dated && journey.day_type_ids.map((id) => dayTypeRef(id)),
    pattern: localRef('JourneyPatternRef', journey.pattern_id),
    owners: [
      journey.operator_id !== null && sharedRef('OperatorRef', journey.operator_id),
      localRef('LineRef', journey.line_id),
    ],
  });

type NoticeAssignment = RowOf<'formats/netex/write/listings/notice_assignments.sql'>;

function noticeAssignment(frameId: string, assignment: NoticeAssignment, index: number): XmlElement {
  const { object_id, position, notice_id } = assignment;
  const noticedId = position === null ? object_id : derivedId('StopPointInJourneyPattern', object_id, position);
  return ordered(
    ownedId('NoticeAssignment', frameId, index + 1),
    index + 1,
    sharedRef('NoticeRef', notice_id),
    localRef('NoticedObjectRef', noticedId),
  );
}

/**
 * The notices of journeys are assigned in the TimetableFrame, and those of the line and its calls in the ServiceFrame.
 */
function noticeWriter(timetable: Timetable, areOfJourneys: boolean): (line: Line, frameId: string) => Child {
  const assignmentsOf = timetable.listByLine({
    rows: 'formats/netex/write/listings/notice_assignments.sql',
    parameters: { of_journeys: areOfJourneys },
  });
  return (line, frameId) =>
    timetable.dataset.has.notices &&
    group(
      'noticeAssignments',
      streamed(assignmentsOf(line.id), (assignment, index) => noticeAssignment(frameId, assignment, index)),
    );
}

function serviceFrameWriter(timetable: Timetable): (line: Line) => XmlElement {
  // The patterns are gone through twice, so there are two readers of them.
  const routesOf = timetable.listByLine(BY_LINE.patterns);
  const patternsOf = timetable.listByLine(BY_LINE.patterns);
  const notices = noticeWriter(timetable, false);
  return (line) => {
    const frameId = derivedId('ServiceFrame', line.id);
    return object(
      frameId,
      group('routes', streamed(routesOf(line.id), route)),
      group('lines', nordicLine(line)),
      group('journeyPatterns', streamed(patternsOf(line.id), journeyPattern)),
      notices(line, frameId),
    );
  };
}

async function timetableFrameWriter(timetable: Timetable): Promise<(line: Line) => XmlElement> {
  const { codespace, has } = timetable.dataset;
  const journeysOf = await timetable.withProgress(
    timetable.listByLine({
      rows: 'formats/netex/write/listings/journeys.sql',
      lists: {
        passing_times: passingTimesFile(has.sequences),
        day_type_ids: 'formats/netex/write/listings/journey_day_types.sql',
      },
      parameters: { has_dated_journeys: has.dated_journey_ids },
    }),
  );
  const datedJourneysOf = timetable.listByLine(DATED_JOURNEYS);
  const interchangesOf = timetable.listByLine(transfersAs('interchange'));
  const rulesOf = timetable.listByLine(transfersAs('rule'));
  const notices = noticeWriter(timetable, true);
  return (line) => {
    const frameId = derivedId('TimetableFrame', line.id);
    const datedJourneys = streamed(datedJourneysOf(line.id), (dated) => datedJourney(codespace, dated));
    const interchanges = streamed(interchangesOf(line.id), (transfer) => nordicInterchange(codespace, transfer));
    const rules = streamed(rulesOf(line.id), (transfer) => interchangeRule(codespace, transfer));
    return object(
      frameId,
      group('vehicleJourneys', streamed(journeysOf(line.id), nordicJourney), has.dated_journey_ids && datedJourneys),
      notices(line, frameId),
      has.transfers && group('journeyInterchanges', interchanges),
      has.transfers && group('interchangeRules', rules),
    );
  };
}

/** Gives the function that writes a line's file. It must be called for the lines in the order of their ids. */
export async function lineFileWriter(timetable: Timetable): Promise<(line: Line) => AsyncIterable<Buffer>> {
  const { dataset } = timetable;
  const serviceFrame = serviceFrameWriter(timetable);
  const timetableFrame = await timetableFrameWriter(timetable);
  return (line) => {
    const otherCodespace = line.id.startsWith(dataset.codespace) ? '' : `${line.id.slice(0, 3)}-`;
    return nordicFile(dataset, otherCodespace + localPart(line.id), serviceFrame(line), timetableFrame(line));
  };
}
