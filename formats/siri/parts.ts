import { MINUTE, withOffset } from '../../base/dates.js';
import { type Child, element, field, group, xmlDocument } from '../../base/xml/builder.js';
import { type LiveEvent, type LiveJourney, timeOf } from '../live/live-journey.js';

/** Who speaks, and when. */
export interface Producer {
  codespace: string;
  timeZone: string;
  now: number;
}

/** SIRI's names for the modes that it has. */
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

export const identity = (journey: LiveJourney): Child => [
  field('LineRef', journey.lineId),
  field('DirectionRef', 0),
  group('FramedVehicleJourneyRef', field('DataFrameRef', journey.date), field('DatedVehicleJourneyRef', journey.id)),
];

export const vehicleMode = ({ mode }: LiveJourney): Child => field('VehicleMode', MODES[mode]);

export const statusOf = (event: LiveEvent): string =>
  event.isCancelled ? 'cancelled' : timeOf(event) - event.aimed >= MINUTE ? 'delayed' : 'onTime';

export function siriDocument(kind: string, producer: Producer, ...content: Child[]): string {
  const stamp = instant('ResponseTimestamp', producer.now, producer);
  const delivery = group(
    'ServiceDelivery',
    stamp,
    field('ProducerRef', producer.codespace),
    element(kind, { version: '2.0' }, stamp, content),
  );
  return xmlDocument(element('Siri', { xmlns: 'http://www.siri.org.uk/siri', version: '2.0' }, delivery));
}
