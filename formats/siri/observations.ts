// Turns the journeys and stop visits of a SIRI response into observations. An observation is what the source says of
// one arrival, departure, journey or position, and its `subject` is a text that names that thing in every response.
// Do not reorder an observation's fields. Changes are detected by a digest of its JSON, so everything would be recorded
// once more.
import { isDate, SECONDS_PER_DAY } from '../../base/dates.js';
import type { XmlNode } from '../../base/xml/tree.js';
import { KINDS } from '../live/live-journey.js';
import { atCall, instantOf, type Observation, positionOf, withParts } from '../live/observation.js';
import { secondsIn } from '../netex/values.js';
import { changesOf, isTrue } from './call-changes.js';
import { DATED_CODE, type Way } from './parts.js';
import { vehicleDetails } from './vehicle-details.js';

/** A journey is monitored unless it says otherwise. The times of one that is not are guesses. */
const isMonitored = (journey: XmlNode): boolean => !/^(false|0)$/.test(journey.value('Monitored') ?? '');

/** A duration such as -PT90S, in seconds. */
const delayIn = (text = ''): number => Math.round(text.startsWith('-') ? -secondsIn(text.slice(1)) : secondsIn(text));

/** How late a monitored journey says that it is, in seconds. */
function delayOf(journey: XmlNode): number | undefined {
  const delay = delayIn(journey.value('Delay'));
  return Math.abs(delay) <= SECONDS_PER_DAY && isMonitored(journey) ? delay : undefined;
}

interface Trip {
  /** The journey's subject, with which those of its calls start. */
  subject: string;
  /** The fields that name the journey. */
  reference: Partial<Observation>;
}

/** `item` tells apart journeys that have no id. */
function tripOf(journey: XmlNode, item?: string): Trip {
  const code = journey.value('EstimatedVehicleJourneyCode');
  const named =
    journey.value('FramedVehicleJourneyRef', 'DatedVehicleJourneyRef') ??
    journey.value('DatedVehicleJourneyRef') ??
    code;
  const [, id = named, dateInCode] = DATED_CODE.exec(named ?? '') ?? [];
  const date = journey.value('FramedVehicleJourneyRef', 'DataFrameRef')?.slice(0, 10) ?? dateInCode ?? '';
  const reference: Partial<Observation> = {
    journey_ref: id,
    service_date: isDate(date) ? date : undefined,
    line_ref: journey.value('LineRef'),
    origin_at: instantOf(
      journey.value('OriginAimedDepartureTime') ??
        journey.value('DatedVehicleJourneyIndirectRef', 'AimedDepartureTime'),
    ),
    vehicle: journey.value('VehicleRef'),
    relationship: code || isTrue(journey.value('ExtraJourney')) ? 'added' : undefined,
  };
  return {
    subject: [reference.journey_ref ?? item, date, reference.line_ref, reference.origin_at].join(' '),
    reference,
  };
}

function placeOf(call: XmlNode | undefined, stop?: string): Partial<Observation> {
  const order = call?.value('Order');
  if (order && !/^\d{1,9}$/.test(order)) throw new Error('an order cannot be read');
  // 1 is SIRI's default, which a source may write for any visit.
  const visit = Number(/^\d{1,9}$/.exec(call?.value('VisitNumber') ?? ''));
  return {
    stop_ref: call?.value('StopPointRef') ?? stop,
    stop_sequence: order ? Number(order) : undefined,
    visit_number: visit > 1 ? visit : undefined,
  };
}

/** What a call says of its arrival or its departure (`way`): the times, the platform, and whether it is cancelled. */
function newsOf(call: XmlNode, way: Way, journey: XmlNode): Partial<Observation> {
  const [aimed_at, expected_at, actual] = ['Aimed', 'Expected', 'Actual'].map((tense) =>
    instantOf(call.value(`${tense}${way}Time`)),
  );
  const status = call.value(`${way}Status`);
  const isRecorded = /^(Recorded|Previous)/.test(call.name);
  // An estimated call has no field for an actual time, so its status says when the expected one is that.
  const actual_at = actual ?? (status === 'arrived' || status === 'departed' ? expected_at : undefined);
  // A recorded call has no field for the quality of a time.
  const isUnconfirmed =
    isRecorded || call.value(`Expected${way}PredictionQuality`, 'PredictionLevel') === 'unconfirmed';
  const isGuess =
    status === 'noReport' || !isMonitored(journey) || (isUnconfirmed && isTrue(call.value('PredictionInaccurate')));
  const passed = isRecorded && expected_at ? 'passed' : undefined;
  const withoutActual = isGuess ? 'no_data' : passed;
  return {
    aimed_at,
    expected_at,
    actual_at,
    is_cancelled: status === 'cancelled' || [call, journey].some((node) => isTrue(node.value('Cancellation'))),
    platform: call.value(`${way}PlatformName`),
    status: actual_at ? undefined : withoutActual,
  };
}

const hasTime = ({ expected_at, actual_at }: Partial<Observation>): boolean => Boolean(expected_at ?? actual_at);

const isMentioned = (news: Partial<Observation>): boolean =>
  Boolean(news.aimed_at || news.is_cancelled || hasTime(news));

/**
 * A call's arrival and departure. An Estimated Timetable lists all calls, so one without an estimate is unknown there.
 * A monitored call may just have left its estimate out.
 */
function eventsOf(call: XmlNode, journey: XmlNode, trip: Trip, stop?: string): Observation[] {
  const place = placeOf(call, stop);
  const news = { arrival: newsOf(call, 'Arrival', journey), departure: newsOf(call, 'Departure', journey) };
  const listsAllCalls = journey.name === 'EstimatedVehicleJourney';
  const changes = { arrival: changesOf(call, 'Arrival'), departure: changesOf(call, 'Departure') };
  const isBare = !isMentioned(news.arrival) && !isMentioned(news.departure);
  const hasOtherNews = (kind: (typeof KINDS)[number]): boolean =>
    Boolean(news[kind].platform) || (isBare && Object.values(changes[kind]).some(Boolean));
  const number = place.stop_sequence ?? call.value('VisitNumber') ?? '';
  // Either event may name the call's quay, and the other alone would take that back. So both are then recorded together.
  const namesQuay = KINDS.some((kind) => news[kind].platform || changes[kind].assigned_ref);
  // So they are if the call has no order, since only one of them may have the aimed time that tells its visit.
  const isUnordered = !listsAllCalls && place.stop_sequence === undefined;
  const revision = namesQuay || isUnordered ? JSON.stringify([news, changes]) : undefined;
  return KINDS.flatMap((kind): Observation[] => {
    if (!isMentioned(news[kind]) && !(listsAllCalls && isBare) && !hasOtherNews(kind)) return [];
    // A departure without a time of its own takes the arrival's delay.
    const isUnknown = listsAllCalls && !hasTime(news.arrival) && !hasTime(news[kind]);
    // An Estimated Timetable and a monitored call may have the same event, and each is compared with its own last value.
    const subject = listsAllCalls
      ? `${trip.subject} ${place.stop_ref} ${number} ${kind}`
      : atCall(`${trip.subject} ${number} ${kind}`, place.stop_ref);
    const status = isUnknown ? 'no_data' : news[kind].status;
    return [{ subject, kind, ...trip.reference, ...place, ...news[kind], status, ...changes[kind], revision }];
  });
}

/** Where a visit or an activity (`item`) says that its vehicle was, and when. `call` is the one that it is at or near. */
function positionObservation(
  item: XmlNode,
  journey: XmlNode,
  { subject, reference }: Trip,
  call?: XmlNode,
): Observation {
  const location = journey.child('VehicleLocation');
  return {
    subject: `${subject} ${reference.vehicle} position`,
    kind: 'position',
    ...reference,
    ...placeOf(call),
    ...(location?.child('Latitude') &&
      positionOf(Number(location.value('Latitude')), Number(location.value('Longitude')))),
    recorded_at: instantOf(journey.value('LocationRecordedAtTime') ?? item.value('RecordedAtTime')),
    delay: delayOf(journey),
    ...vehicleDetails(journey, call),
  };
}

/** The observations in Stop Monitoring's MonitoredStopVisit, or Vehicle Monitoring's VehicleActivity. */
export function monitoredObservations(item: XmlNode): Observation[] {
  const journey = item.child('MonitoredVehicleJourney');
  if (!journey) throw new Error('a visit has no journey');
  const isVehicle = item.name === 'VehicleActivity';
  const trip = tripOf(journey, (isVehicle ? journey.value('VehicleRef') : undefined) ?? item.value('ItemIdentifier'));
  const call = journey.child('MonitoredCall');
  const stop = item.value('MonitoringRef');
  const delay = delayOf(journey);
  const place = placeOf(call, stop);
  let own = call ? eventsOf(call, journey, trip, stop) : [];
  const hasDelay = delay !== undefined && place.stop_ref;
  // The journey's delay holds for its monitored call, unless that has times of its own.
  if (hasDelay && !own.some(hasTime))
    own = KINDS.map((kind) => ({
      subject: atCall(`${trip.subject} ${kind}`, place.stop_ref),
      kind,
      ...trip.reference,
      ...place,
      ...own.find((event) => event.kind === kind),
      delay,
    }));
  const others = [...journey.all('PreviousCalls', '*'), ...journey.all('OnwardCalls', '*')];
  const events = [...own, ...others.flatMap((other) => eventsOf(other, journey, trip))];
  const observations = events.map((event) => Object.assign(event, { is_monitored: true }));
  if (!isVehicle && !journey.child('VehicleLocation')?.child('Latitude')) return observations;
  // A stop's visit with times is about that stop, wherever the vehicle is. One without, as in Open Bus, follows the vehicle.
  const isAtCall = isVehicle || own.length === 0;
  return [...observations, positionObservation(item, journey, trip, isAtCall ? call : undefined)];
}

/** The observations in an EstimatedVehicleJourney. */
export function estimatedObservations(journey: XmlNode): Observation[] {
  const trip = tripOf(journey);
  if (!trip.reference.journey_ref && !trip.reference.origin_at) throw new Error('a journey has no name');
  const calls = [...journey.all('RecordedCalls', '*'), ...journey.all('EstimatedCalls', '*')];
  const events = calls.flatMap((call) => eventsOf(call, journey, trip));
  const is_cancelled = isTrue(journey.value('Cancellation'));
  const is_complete = isTrue(journey.value('IsCompleteStopSequence')) || undefined;
  // Without a date, the aimed times tell one day's run from the next.
  const day = trip.reference.service_date ?? events[0]?.aimed_at;
  return withParts(
    { subject: trip.subject, kind: 'journey', ...trip.reference, is_cancelled, is_complete },
    events,
    day,
  );
}
