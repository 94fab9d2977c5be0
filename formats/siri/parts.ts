// The pieces of XML that our SIRI deliveries share: Estimated Timetable, Stop Monitoring and Vehicle Monitoring.

import { MINUTE, withOffset } from '../../base/dates.js';
import { type Child, element, field, group } from '../../base/xml/builder.js';
import { xmlDocument } from '../../base/xml/writer.js';
import {
  isScheduled,
  knownTime,
  type LiveCall,
  type LiveEvent,
  type LiveJourney,
  type LiveStop,
  servedStop,
} from '../live/live-journey.js';
import { SIRI_NAMESPACE } from './namespace.js';
import { reference } from './text.js';

/** Who makes a delivery, and when. */
export interface Producer {
  codespace: string;
  timeZone: string;
  now: number;
  /** The network of each line. */
  networks: ReadonlyMap<string, string>;
}

/** The word by which SIRI's elements tell a call's two events apart, as in AimedArrivalTime. */
export type Way = 'Arrival' | 'Departure';

/** SIRI's name for each NeTEx mode that it has. */
const MODES: Record<string, string> = {
  air: 'air',
  bus: 'bus',
  trolleyBus: 'bus',
  coach: 'coach',
  metro: 'metro',
  rail: 'rail',
  tram: 'tram',
  water: 'ferry',
};

export const instant = (name: string, time: number | null | undefined, { timeZone }: Producer): Child =>
  field(name, time ? withOffset(time, timeZone) : null);

export const lineIdentity = (journey: LiveJourney): Child => [
  reference('LineRef', journey.lineId),
  field('DirectionRef', 0),
];

/**
 * A journey's id in SIRI. OpenTripPlanner and Entur's hub know an extra journey by this alone, and would take one with
 * the same id on another date for an update. So that of an extra journey always ends in its own date.
 */
export const journeyCode = ({ id, date, isExtra }: LiveJourney): string =>
  isExtra && !id.endsWith(date) ? `${id}-on-${date}` : id;

/** Gives the id and the date that `journeyCode` has put together. */
export const DATED_CODE = /^(\w+:ServiceJourney:.*)-on-(\d{4}-\d\d-\d\d)$/;

export const framedReference = (journey: LiveJourney): Child =>
  group(
    'FramedVehicleJourneyRef',
    field('DataFrameRef', journey.date),
    reference('DatedVehicleJourneyRef', journeyCode(journey)),
  );

/** A stop is referred to by its quay, if it has one. */
export const quayReference = ({ quayId, stopId }: LiveStop): string => quayId ?? stopId;

/** The stop at which the vehicle really calls. */
export const stopReference = (call?: LiveCall): string | undefined => call && quayReference(servedStop(call));

export const vehicleMode = ({ mode }: Pick<LiveJourney, 'mode'>): Child => field('VehicleMode', MODES[mode]);

/** SIRI's status of an event. It has none if no time is known, or there is no schedule to compare that with. */
export function statusOf(event: LiveEvent, way: Way, journey: LiveJourney, call: LiveCall): string | undefined {
  if (event.isCancelled) return 'cancelled';
  if (event.actual !== null) return way === 'Arrival' ? 'arrived' : 'departed';
  const time = knownTime(event);
  if (time === null || !isScheduled(journey, call)) return undefined;
  if (time - event.aimed >= MINUTE) return 'delayed';
  return event.aimed - time >= MINUTE ? 'early' : 'onTime';
}

export function siriDocument(kind: string, producer: Producer, ...content: Child[]): string {
  const stamp = instant('ResponseTimestamp', producer.now, producer);
  const delivery = group(
    'ServiceDelivery',
    stamp,
    field('ProducerRef', producer.codespace),
    element(kind, { version: '2.0' }, stamp, content),
  );
  return xmlDocument(element('Siri', { xmlns: SIRI_NAMESPACE, version: '2.0' }, delivery));
}
