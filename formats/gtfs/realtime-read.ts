import bindings, { type transit_realtime } from 'gtfs-realtime-bindings';
import protobuf from 'protobufjs/minimal.js';
import { HOUR, isDate } from '../../base/dates.js';
import { digestText } from '../../base/digest.js';
import { messageOf } from '../../base/failure.js';
import { addEntity, checkedInstant, type Observation, positionOf, type RealTimeResponse } from '../live/observation.js';

const { FeedEntity, FeedHeader, TripDescriptor, TripUpdate } = bindings.transit_realtime;
const { CANCELED } = TripDescriptor.ScheduleRelationship;
const DELETED = 7;
const { SKIPPED, NO_DATA } = TripUpdate.StopTimeUpdate.ScheduleRelationship;

/** A field that was not sent still reads as 0 or "", from the prototype. */
const sent = <Message extends object, Key extends keyof Message>(
  message: Message | null | undefined,
  key: Key,
): NonNullable<Message[Key]> | undefined =>
  message && Object.hasOwn(message, key) ? (message[key] ?? undefined) : undefined;

const instant = (seconds?: unknown): number | undefined =>
  Number(seconds) ? checkedInstant(Number(seconds) * 1000) : undefined;

function referenceOf(trip?: transit_realtime.ITripDescriptor | null): Partial<Observation> {
  const date = trip?.startDate?.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3') || undefined;
  if (date && !isDate(date)) throw new Error('a date cannot be read');
  return {
    journey_ref: trip?.tripId || undefined,
    line_ref: trip?.routeId || undefined,
    service_date: date,
    start_time: trip?.startTime?.padStart(trip.startTime ? 8 : 0, '0') || undefined,
  };
}

function tripObservations(update: transit_realtime.ITripUpdate, at = 0): Observation[] {
  const reference = { ...referenceOf(update.trip), vehicle: update.vehicle?.id || undefined };
  if (!reference.journey_ref && !reference.line_ref) throw new Error('an update names no trip');
  const trip = [reference.journey_ref ?? reference.line_ref, reference.service_date, reference.start_time].join(' ');
  const events = (update.stopTimeUpdate ?? []).flatMap((stop) => {
    const place = { stop_ref: stop.stopId || undefined, stop_sequence: sent(stop, 'stopSequence') };
    const is_cancelled = stop.scheduleRelationship === SKIPPED;
    return (['arrival', 'departure'] as const).flatMap((kind): Observation[] => {
      if (!stop[kind] && !is_cancelled && stop.scheduleRelationship !== NO_DATA) return [];
      const time = instant(stop[kind]?.time);
      // The format has one field for both: a time that has passed is what happened.
      const times = time && time <= at ? { actual_at: time } : { expected_at: time };
      return [
        {
          subject: `${trip} ${place.stop_sequence ?? place.stop_ref} ${kind}`,
          kind,
          ...reference,
          ...place,
          ...times,
          // From a stop without data, an earlier delay is carried no further.
          delay: stop.scheduleRelationship === NO_DATA ? 0 : sent(stop[kind], 'delay'),
          is_cancelled,
        },
      ];
    });
  });
  const relationship: number = update.trip.scheduleRelationship ?? 0;
  const whole: Observation = {
    subject: trip,
    kind: 'journey',
    ...reference,
    delay: sent(update, 'delay'),
    is_cancelled: relationship === CANCELED || relationship === DELETED,
  };
  // An update replaces the trip's last, so when its stops change all are recorded anew, and those left out show by their age.
  // Without a date, the same words may be about the next day's run, so they are news every hour.
  const revision = digestText(
    JSON.stringify([whole, events.map(({ subject }) => subject), reference.service_date ?? Math.floor(at / HOUR)]),
  );
  return [whole, ...events].map((observation) => ({ ...observation, revision }));
}

function vehicleObservation(
  id: string,
  { trip, vehicle, position, stopId, ...rest }: transit_realtime.IVehiclePosition,
): Observation {
  const name = vehicle?.id || vehicle?.label || id;
  const place = { stop_ref: stopId || undefined, stop_sequence: rest.currentStopSequence ?? undefined };
  return {
    subject: `vehicle ${name}`,
    kind: 'position',
    ...referenceOf(trip),
    ...place,
    vehicle: name,
    ...(position && positionOf(position.latitude, position.longitude)),
  };
}

/** The entities of a feed one by one, so that one that lacks a required field does not spoil the rest. */
function* parts(bytes: Uint8Array): Generator<[field: number, content: Uint8Array]> {
  const reader = protobuf.Reader.create(bytes);
  while (reader.pos < reader.len) {
    const tag = reader.uint32();
    if ((tag & 7) === 2) yield [tag >>> 3, reader.bytes()];
    else reader.skipType(tag & 7);
  }
}

/** GTFS-realtime trip updates and vehicle positions, as observations. */
export function readGtfsRealtime(bytes: Uint8Array): RealTimeResponse {
  let fields: [number, Uint8Array][];
  let at: number | undefined;
  try {
    fields = [...parts(bytes)];
    at = instant(FeedHeader.decode(fields.find(([field]) => field === 1)?.[1] ?? new Uint8Array()).timestamp);
  } catch (error) {
    throw new Error(`this is not whole XML or GTFS-realtime (${messageOf(error)})`);
  }
  const response: RealTimeResponse = { source: 'gtfs-rt', at, observations: [], bad: 0 };
  for (const [, content] of fields.filter(([field]) => field === 2)) {
    addEntity(response, () => {
      const { id, tripUpdate, vehicle, isDeleted } = FeedEntity.decode(content);
      if (isDeleted) return [];
      return [
        ...(tripUpdate ? tripObservations(tripUpdate, instant(tripUpdate.timestamp) ?? at) : []),
        ...(vehicle ? [vehicleObservation(id, vehicle)] : []),
      ];
    });
  }
  return response;
}
