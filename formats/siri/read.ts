import { isDate } from '../../base/dates.js';
import { readTree, type XmlNode } from '../../base/xml/tree.js';
import { addEntity, instantOf, type Observation, positionOf, type RealTimeResponse } from '../live/observation.js';

function observationsOf(visit: XmlNode): Observation[] {
  const journey = visit.child('MonitoredVehicleJourney');
  if (!journey) throw new Error('a visit has no journey');
  const date = journey.value('FramedVehicleJourneyRef', 'DataFrameRef')?.slice(0, 10) ?? '';
  const reference = {
    journey_ref: journey.value('FramedVehicleJourneyRef', 'DatedVehicleJourneyRef'),
    service_date: isDate(date) ? date : undefined,
    line_ref: journey.value('LineRef'),
    origin_at: instantOf(journey.value('OriginAimedDepartureTime')),
    vehicle: journey.value('VehicleRef'),
  };
  const trip = [
    reference.journey_ref ?? visit.value('ItemIdentifier'),
    date,
    reference.line_ref,
    reference.origin_at,
  ].join(' ');
  const call = journey.child('MonitoredCall');
  const order = call?.value('Order');
  if (order && !/^\d{1,9}$/.test(order)) throw new Error('an order cannot be read');
  const place = {
    stop_ref: call?.value('StopPointRef') ?? visit.value('MonitoringRef'),
    stop_sequence: order ? Number(order) : undefined,
  };

  const events = (['Arrival', 'Departure'] as const).flatMap((way): Observation[] => {
    const [aimed_at, expected_at, actual_at] = ['Aimed', 'Expected', 'Actual'].map((tense) =>
      instantOf(call?.value(`${tense}${way}Time`)),
    );
    const is_cancelled = call?.value(`${way}Status`) === 'cancelled';
    if (!(aimed_at || expected_at || actual_at || is_cancelled)) return [];
    const kind = way === 'Arrival' ? 'arrival' : 'departure';
    const subject = `${trip} ${place.stop_ref} ${order ?? call?.value('VisitNumber') ?? ''} ${kind}`;
    return [
      {
        subject,
        kind,
        ...reference,
        ...place,
        aimed_at,
        expected_at,
        actual_at,
        is_cancelled,
        platform: call?.value(`${way}PlatformName`),
      },
    ];
  });
  const location = journey.child('VehicleLocation');
  const position = location && positionOf(Number(location.value('Latitude')), Number(location.value('Longitude')));
  return position ? [...events, { subject: `${trip} position`, kind: 'position', ...reference, ...position }] : events;
}

/** Servers report a stop where nothing is coming as an error, each in its own way. */
const isNothingExpected = (error: XmlNode): boolean =>
  error
    .descendants()
    .some(({ name, text }) => name === 'NoInfoForTopicError' || /\bno\w* .{0,30}(expected|visits|info)/i.test(text));

/** A SIRI Stop Monitoring response, in any envelope, as observations. */
export async function readStopMonitoring(bytes: Iterable<Uint8Array>): Promise<RealTimeResponse> {
  const response: RealTimeResponse = { source: 'siri', observations: [], bad: 0 };
  const errors: string[] = [];
  let [deliveries, visits] = [0, 0];
  await readTree('', bytes, (node) => {
    if (node.name === 'ResponseTimestamp') response.at ??= instantOf(node.text);
    if (node.name === 'StopMonitoringDelivery') deliveries += 1;
    if (node.name === 'ErrorCondition' && !isNothingExpected(node))
      errors.push(node.value('Description') ?? node.value('*', 'ErrorText') ?? 'no cause given');
    if (node.name !== 'MonitoredStopVisit') return false;
    visits += 1;
    addEntity(response, () => observationsOf(node));
    return true;
  });
  if (visits === 0 && errors.length >= Math.max(1, deliveries))
    throw new Error(`the server reports an error (${errors[0]?.slice(0, 200)})`);
  if (deliveries === 0) throw new Error("this is neither Avinor's status feed nor SIRI Stop Monitoring");
  return { ...response, bad: response.bad + errors.length };
}
