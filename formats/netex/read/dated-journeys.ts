// Reads dated journeys, each of which says that a journey runs on one day, or does not, or runs otherwise then.
// Reading a value "takes" its element, and so do `take` and `pass`. What stays untaken is reported as not carried.
import { codesOf } from './details.js';
import { addJourney, alterationOf, JOURNEY_REFS, PATTERN_REFS } from './journeys.js';
import type { ReadNode } from './read-node.js';
import type { Extractor, Extractors, Row, RowSink } from './sink.js';
import { secondsAt } from './times.js';
import { unreadIn } from './unread.js';
import { validityOf } from './validity.js';

/** The columns that say on which day it holds. */
function dayOf(node: ReadNode): Row {
  const operating_day_id = node.ref('OperatingDayRef') ?? node.child('OperatingDayView')?.ref('OperatingDayRef');
  if (operating_day_id !== undefined) return { operating_day_id };
  return { unread: `the ${node.name} without an OperatingDayRef on line ${node.line}` };
}

/** Adds a dated journey that has the stops of the journey that it names, and at most another departure time. */
function addPlain(node: ReadNode, columns: Row, sink: RowSink): void {
  const day = dayOf(node);
  const departure = secondsAt(node, 'DepartureTime', 'DepartureDayOffset');
  sink.add('dated_journeys', {
    ...columns,
    ...day,
    // With another departure it becomes a journey of its own, which needs an id.
    id: columns.id ?? (departure === undefined ? undefined : node.key),
    alteration: alterationOf(node),
    departure,
    pattern_id: node.ref(...PATTERN_REFS),
    validity_ids: validityOf(node, sink),
    unread: day.unread ?? unreadIn(node),
  });
}

/** A DatedServiceJourney with times of its own is also a journey, which replaces the one that it names on that day. */
const datedServiceJourney: Extractor = (node, sink) => {
  const { id } = node.attributes;
  const journey_id = node.ref(...JOURNEY_REFS);
  const hasTimes = ['passingTimes', 'calls', 'datedCalls'].some((name) => node.child(name)?.children.length);
  if (!hasTimes) return addPlain(node, { ...codesOf(node), id, journey_id: journey_id ?? '' }, sink);
  const day = dayOf(node);
  addJourney(node, sink, journey_id);
  // One that names no day may have day types instead, as any journey may.
  if (day.operating_day_id !== undefined || !node.child('dayTypes'))
    sink.add('dated_journeys', { ...day, id, journey_id: id, alteration: alterationOf(node) });
  if (journey_id)
    sink.add('dated_journeys', { ...day, journey_id, alteration: 'replaced', validity_ids: validityOf(node, sink) });
};

/** A DatedVehicleJourney is for those who run the service. A timetable needs only what it says of a journey. */
const datedVehicleJourney: Extractor = (node, sink) =>
  JOURNEY_REFS.some((name) => node.child(name)) && addPlain(node, { journey_id: node.ref(...JOURNEY_REFS) }, sink);

export const DATED_JOURNEYS: Extractors = {
  DatedServiceJourney: datedServiceJourney,
  DatedVehicleJourney: datedVehicleJourney,
  NormalDatedVehicleJourney: datedVehicleJourney,
};
