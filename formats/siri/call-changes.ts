// Reads and writes what SIRI says of a call besides its times: its quay, and who may get on and off.
import { type Child, field, group } from '../../base/xml/builder.js';
import type { XmlNode } from '../../base/xml/tree.js';
import type { LiveCall, LiveEvent, LiveJourney } from '../live/live-journey.js';
import type { Access, Observation } from '../live/observation.js';
import { quayReference, type Way } from './parts.js';
import { reference, text } from './text.js';

export const isTrue = (value?: string): boolean => value === 'true' || value === '1';

const OPEN = { Arrival: 'alighting', Departure: 'boarding' };
const CLOSED = { Arrival: 'noAlighting', Departure: 'noBoarding' };

function accessAt(call: XmlNode, way: Way): Access | undefined {
  const activity = call.value(`${way}BoardingActivity`);
  if (activity === CLOSED[way] || activity === 'passThru') return 'closed';
  if (isTrue(call.value('RequestStop'))) return 'on_request';
  return activity === OPEN[way] ? 'open' : undefined;
}

/** What a call says has changed, for the row of its arrival or its departure (`way`). */
export function changesOf(call: XmlNode, way: Way): Partial<Observation> {
  const assignment =
    call.child(`${way}StopAssignment`) ?? call.child('ArrivalStopAssignment') ?? call.child('DepartureStopAssignment');
  const aimed = assignment?.value('AimedQuayRef');
  const assigned = assignment?.value('ActualQuayRef') ?? assignment?.value('ExpectedQuayRef');
  const isMoved = assigned !== undefined && assigned !== aimed;
  return {
    // The planned call is found by the quay that it was aimed at.
    ...(isMoved && aimed && call.value('StopPointRef') === assigned && { stop_ref: aimed }),
    assigned_ref: isMoved ? assigned : undefined,
    boarding: accessAt(call, 'Departure'),
    alighting: accessAt(call, 'Arrival'),
    is_extra_call: isTrue(call.value('ExtraCall')) || undefined,
  };
}

/** SIRI does not say whom a traveller must ask. */
export const requestStop = ({ boarding, alighting }: LiveCall): Child =>
  [boarding, alighting].some((access) => access === 'on_request' || access === 'by_phone') &&
  field('RequestStop', true);

/** What is stored as the platform of a flight's arrival is its baggage belt. */
export const platformName = (way: Way, { platform }: LiveEvent, call: LiveCall, { mode }: LiveJourney): Child =>
  (way === 'Departure' || mode !== 'air') && text(`${way}PlatformName`, platform ?? call.assignedStop?.platformCode);

export function boardingActivity(way: Way, call: LiveCall, isCancelled = false): Child {
  const access = way === 'Arrival' ? call.alighting : call.boarding;
  if (isCancelled || access === 'closed') return field(`${way}BoardingActivity`, CLOSED[way]);
  return access !== null && field(`${way}BoardingActivity`, OPEN[way]);
}

/** A call has one quay, so its assignment is written once: with its departure, if it has one. */
export const stopAssignment = (way: Way, call: LiveCall): Child =>
  call.assignedStop &&
  (way === 'Departure' || !call.departure) &&
  quayReference(call.assignedStop) !== quayReference(call) &&
  group(
    `${way}StopAssignment`,
    reference('AimedQuayRef', quayReference(call)),
    reference('ExpectedQuayRef', quayReference(call.assignedStop)),
  );
