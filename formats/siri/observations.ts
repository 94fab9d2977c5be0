import { isDate, SECONDS_PER_DAY } from '../../base/dates.js';
import type { XmlNode } from '../../base/xml/tree.js';
import { instantOf, type Observation, positionOf, withParts } from '../live/observation.js';
import { secondsIn } from '../netex/values.js';

const isTrue = (text?: string): boolean => text === 'true' || text === '1';

const delayIn = (text = ''): number => Math.round(text.startsWith('-') ? -secondsIn(text.slice(1)) : secondsIn(text));

/** How a journey is named, and the start of its subjects. */
function tripOf(journey: XmlNode, item?: string): { subject: string; reference: Partial<Observation> } {
  const date = journey.value('FramedVehicleJourneyRef', 'DataFrameRef')?.slice(0, 10) ?? '';
  const code = journey.value('EstimatedVehicleJourneyCode');
  const reference: Partial<Observation> = {
    journey_ref:
      journey.value('FramedVehicleJourneyRef', 'DatedVehicleJourneyRef') ??
      journey.value('DatedVehicleJourneyRef') ??
      code,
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
  return { stop_ref: call?.value('StopPointRef') ?? stop, stop_sequence: order ? Number(order) : undefined };
}

function newsOf(call: XmlNode, way: 'Arrival' | 'Departure', journey: XmlNode): Partial<Observation> {
  const [aimed_at, expected_at, actual] = ['Aimed', 'Expected', 'Actual'].map((tense) =>
    instantOf(call.value(`${tense}${way}Time`)),
  );
  const [status, isRecorded] = [call.value(`${way}Status`), /^(Recorded|Previous)/.test(call.name)];
  // An estimated call has no field for an actual time, so its status says when the expected one is that.
  const actual_at = actual ?? (status === 'arrived' || status === 'departed' ? expected_at : undefined);
  const isGuess =
    status === 'noReport' ||
    /^(false|0)$/.test(journey.value('Monitored') ?? '') ||
    (isRecorded && isTrue(call.value('PredictionInaccurate')));
  return {
    aimed_at,
    expected_at,
    actual_at,
    is_cancelled: status === 'cancelled' || [call, journey].some((node) => isTrue(node.value('Cancellation'))),
    platform: call.value(`${way}PlatformName`),
    status: actual_at ? undefined : isGuess ? 'no_data' : isRecorded && expected_at ? 'passed' : undefined,
  };
}

/** A call's arrival and departure. In a list of all calls, one without an estimate is unknown; a lone one may only leave it out. */
function eventsOf(
  call: XmlNode,
  journey: XmlNode,
  trip: ReturnType<typeof tripOf>,
  stop?: string,
  visit = '',
): Observation[] {
  const place = placeOf(call, stop);
  const news = [newsOf(call, 'Arrival', journey), newsOf(call, 'Departure', journey)];
  const isOfAll = journey.name === 'EstimatedVehicleJourney';
  const hasTime = news.map(({ expected_at, actual_at }) => Boolean(expected_at ?? actual_at));
  const isSaid = news.map(({ aimed_at, is_cancelled }, at) => Boolean(aimed_at || is_cancelled || hasTime[at]));
  return (['arrival', 'departure'] as const).flatMap((kind, at): Observation[] => {
    if (!isSaid[at] && !(isOfAll && !isSaid.includes(true))) return [];
    const isUnknown = isOfAll && !hasTime[0] && !hasTime[at];
    const subject = `${trip.subject} ${place.stop_ref} ${place.stop_sequence ?? call.value('VisitNumber') ?? visit} ${kind}`;
    return [{ subject, kind, ...trip.reference, ...place, ...news[at], ...(isUnknown && { status: 'no_data' }) }];
  });
}

/** Of Stop Monitoring's MonitoredStopVisit, or Vehicle Monitoring's VehicleActivity. */
export function monitoredObservations(item: XmlNode): Observation[] {
  const journey = item.child('MonitoredVehicleJourney');
  if (!journey) throw new Error('a visit has no journey');
  const isVehicle = item.name === 'VehicleActivity';
  const trip = tripOf(journey, (isVehicle ? journey.value('VehicleRef') : undefined) ?? item.value('ItemIdentifier'));
  const [call, stop] = [journey.child('MonitoredCall'), item.value('MonitoringRef')];
  const [delay, place] = [delayIn(journey.value('Delay')), placeOf(call, stop)];
  let own = call ? eventsOf(call, journey, trip, stop) : [];
  const hasDelay = Math.abs(delay) <= SECONDS_PER_DAY && place.stop_ref && journey.value('Monitored') !== 'false';
  if (hasDelay && own.every(({ expected_at, actual_at }) => !expected_at && !actual_at))
    own = (['arrival', 'departure'] as const).map((kind) => ({
      ...{ subject: `${trip.subject} ${place.stop_ref} ${kind}`, kind, ...trip.reference, ...place },
      ...own.find((event) => event.kind === kind),
      delay,
    }));
  const others = [...journey.all('PreviousCalls', '*'), ...journey.all('OnwardCalls', '*')];
  const observations = [...own, ...others.flatMap((other) => eventsOf(other, journey, trip))];
  const location = journey.child('VehicleLocation');
  if (location?.child('Latitude') || isVehicle)
    observations.push({
      subject: `${trip.subject} ${isVehicle ? `${trip.reference.vehicle} ` : ''}position`,
      kind: 'position',
      ...trip.reference,
      ...(location?.child('Latitude') &&
        positionOf(Number(location.value('Latitude')), Number(location.value('Longitude')))),
    });
  return observations;
}

/** Of an EstimatedVehicleJourney. */
export function estimatedObservations(journey: XmlNode): Observation[] {
  const trip = tripOf(journey);
  if (!trip.reference.journey_ref && !trip.reference.origin_at) throw new Error('a journey has no name');
  const visits = new Map<string | undefined, number>();
  const events = [...journey.all('RecordedCalls', '*'), ...journey.all('EstimatedCalls', '*')].flatMap((call) => {
    const stop = call.value('StopPointRef');
    visits.set(stop, (visits.get(stop) ?? 0) + 1);
    return eventsOf(call, journey, trip, undefined, String(visits.get(stop)));
  });
  const is_cancelled = isTrue(journey.value('Cancellation'));
  // Without a date, the aimed times tell one day's run from the next.
  const day = trip.reference.service_date ?? events[0]?.aimed_at;
  return withParts({ subject: trip.subject, kind: 'journey', ...trip.reference, is_cancelled }, events, day);
}
