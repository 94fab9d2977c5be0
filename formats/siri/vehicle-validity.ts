// Reads for how long SIRI Vehicle Monitoring stands by a position, and which positions it takes back.
import type { XmlNode } from '../../base/xml/tree.js';
import type { Validity, Withdrawal } from '../live/observation.js';

/** Servers write "for ever" as the year 9999, so no time is refused here. */
const timeIn = (node: XmlNode, name: string): number | undefined => Date.parse(node.value(name) ?? '') || undefined;

export function validityOf(activity: XmlNode): Validity {
  const until = timeIn(activity, 'ValidUntilTime');
  // The schema requires this time, so some servers just repeat the time of recording.
  const isMeant = until !== undefined && until > (timeIn(activity, 'RecordedAtTime') ?? 0);
  return {
    until: isMeant ? until : undefined,
    item: activity.value('ItemIdentifier'),
    monitored: activity.value('VehicleMonitoringRef'),
  };
}

/** Reads a VehicleActivityCancellation. It gives nothing if that names no activity, journey or vehicle. */
export function withdrawalIn(cancellation: XmlNode): Withdrawal | undefined {
  const item = cancellation.value('ItemRef');
  const monitored = cancellation.value('VehicleMonitoringRef');
  const journey = cancellation.value('VehicleJourneyRef', 'DatedVehicleJourneyRef');
  if (!(item || monitored || journey)) return undefined;
  return { item, monitored, journey, at: timeIn(cancellation, 'RecordedAtTime') };
}
