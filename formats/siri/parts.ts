import { MINUTE, withOffset } from '../../base/dates.js';
import { type Child, element, field, group, xmlDocument } from '../../base/xml/builder.js';
import { knownTime, type LiveEvent, type LiveJourney } from '../live/live-journey.js';

/** Who speaks, and when. */
export interface Producer {
  codespace: string;
  timeZone: string;
  now: number;
  /** The network of each line. */
  networks: ReadonlyMap<string, string>;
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

export const lineIdentity = (journey: LiveJourney): Child => [
  field('LineRef', journey.lineId),
  field('DirectionRef', 0),
];

export const framedReference = ({ id, date }: LiveJourney): Child =>
  group('FramedVehicleJourneyRef', field('DataFrameRef', date), field('DatedVehicleJourneyRef', id));

export const vehicleMode = ({ mode }: LiveJourney): Child => field('VehicleMode', MODES[mode]);

/** Nothing where no time is known, or there is no schedule to hold it to. */
export function statusOf(
  event: LiveEvent,
  way: 'Arrival' | 'Departure',
  { hasSchedule }: LiveJourney,
): string | undefined {
  if (event.isCancelled) return 'cancelled';
  if (event.actual !== null) return way === 'Arrival' ? 'arrived' : 'departed';
  const time = knownTime(event);
  if (time === null || !hasSchedule) return undefined;
  return time - event.aimed >= MINUTE ? 'delayed' : event.aimed - time >= MINUTE ? 'early' : 'onTime';
}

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
