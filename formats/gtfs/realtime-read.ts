// Reads GTFS-realtime as observations. An observation is what a feed says of one thing: a journey, an arrival, a
// departure or a vehicle. Its `subject` names that thing in the same way in every response.
// The recorder stores an observation when its digest changes. The order of its fields is part of that digest, so to
// change the order would record everything once more.
import type { transit_realtime } from 'gtfs-realtime-bindings';
import protobuf from 'protobufjs/minimal.js';
import { HOUR, isDate } from '../../base/dates.js';
import { messageOf } from '../../base/failure.js';
import { KINDS } from '../live/live-journey.js';
import {
  addEntity,
  checkedInstant,
  type Observation,
  positionOf,
  type RealTimeResponse,
  withParts,
} from '../live/observation.js';
import { RESUMED } from '../live/resumed.js';
import { messages, NEWER_RELATIONSHIPS, type StopEvent } from './realtime-bindings.js';
import { sent } from './sent.js';
import { readProperties } from './stop-properties.js';
import { vehicleDetails } from './vehicle-details.js';

const { FeedEntity, FeedHeader, TripDescriptor, TripUpdate } = messages;
const { ADDED, UNSCHEDULED, CANCELED, DUPLICATED, REPLACEMENT } = TripDescriptor.ScheduleRelationship;
const { DELETED, NEW } = NEWER_RELATIONSHIPS;
const RELATIONSHIPS: Record<number, Observation['relationship']> = {
  [ADDED]: 'added',
  [NEW]: 'added',
  [DUPLICATED]: 'duplicated',
  [UNSCHEDULED]: 'unscheduled',
};
const { SKIPPED, NO_DATA } = TripUpdate.StopTimeUpdate.ScheduleRelationship;

type Update = transit_realtime.ITripUpdate;
type StopUpdate = transit_realtime.TripUpdate.IStopTimeUpdate;

/** The stops at either end of a cancelled leg, each with which of its two events is cancelled. */
type Cuts = Map<StopUpdate, 'arrival' | 'departure'>;

/** A timestamp in seconds as milliseconds. A missing one, or 0, gives undefined. */
const instant = (seconds?: unknown): number | undefined =>
  Number(seconds) ? checkedInstant(Number(seconds) * 1000) : undefined;

function referenceOf(trip?: transit_realtime.ITripDescriptor | null): Partial<Observation> {
  const date = trip?.startDate?.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3') || undefined;
  if (date && !isDate(date)) throw new Error('a date cannot be read');
  return {
    journey_ref: trip?.tripId || undefined,
    line_ref: trip?.routeId || undefined,
    service_date: date,
    start_time: trip?.startTime ? trip.startTime.padStart(8, '0') : undefined,
    direction: sent(trip, 'directionId'),
  };
}

function tripReference({ trip, tripProperties: copy, vehicle }: Update): Partial<Observation> {
  const relationship = RELATIONSHIPS[trip.scheduleRelationship ?? 0];
  const isCopy = relationship === 'duplicated';
  if (isCopy && !(copy?.tripId && copy.startTime)) throw new Error('a duplicated trip has no id or start');
  const reference = referenceOf(
    isCopy
      ? { routeId: trip.routeId, tripId: copy?.tripId, startDate: copy?.startDate, startTime: copy?.startTime }
      : trip,
  );
  if (!reference.journey_ref && !reference.line_ref) throw new Error('an update names no trip');
  return {
    ...reference,
    vehicle: vehicle?.id || undefined,
    relationship,
    original_ref: (isCopy && trip.tripId) || undefined,
  };
}

/** The timestamps of the feed, and of one update in it. */
interface Timestamps {
  feed: number;
  update: number;
}

/**
 * The format has one field for estimates and actual times. A time that had passed when its update was made is taken for
 * the actual one, unless it has an uncertainty. With an uncertainty of 0, it need only be before the feed's timestamp.
 */
function timesOf(
  event: transit_realtime.TripUpdate.IStopTimeEvent | null | undefined,
  stamps: Timestamps,
): Partial<Observation> {
  const time = instant(event?.time);
  const uncertainty = sent(event, 'uncertainty');
  const hasHappened = time && !uncertainty && time <= (uncertainty === 0 ? stamps.feed : stamps.update);
  return { [hasHappened ? 'actual_at' : 'expected_at']: time, delay: sent(event, 'delay') };
}

interface Trip {
  subject: string;
  reference: Partial<Observation>;
  /** Set for an added or replacement trip, whose stops and scheduled times are those of its update. */
  hasOwnSchedule: boolean;
}

/** What an update says of the arrival and the departure at one stop. */
function stopObservations(stop: StopUpdate, trip: Trip, stamps: Timestamps, cuts: Cuts): Observation[] {
  const place = { stop_ref: stop.stopId || undefined, stop_sequence: sent(stop, 'stopSequence') };
  const hasNoData = stop.scheduleRelationship === NO_DATA;
  const isSkipped = stop.scheduleRelationship === SKIPPED;
  const properties = readProperties(stop.stopTimeProperties);
  // A stop without times may still say something: its properties, or that the trip calls there.
  const isTimeless = !stop.arrival && !stop.departure && (trip.hasOwnSchedule || Boolean(stop.stopTimeProperties));
  return KINDS.flatMap((kind): Observation[] => {
    const event: StopEvent | null | undefined = stop[kind];
    const is_cancelled = isSkipped || cuts.get(stop) === kind;
    if (!event && !is_cancelled && !hasNoData && !isTimeless) return [];
    const times = hasNoData || isSkipped ? {} : timesOf(event, stamps);
    // Where there is no data or no stop, a time can only be the trip's own schedule.
    const scheduled = instant(event?.scheduledTime) ?? (hasNoData || isSkipped ? instant(event?.time) : undefined);
    const aimed_at = trip.hasOwnSchedule ? scheduled : undefined;
    // An event that gives neither a time nor a delay is unknown too.
    const isUnknown = hasNoData || (event && Object.values(times).every((value) => value === undefined));
    const status = isUnknown && !is_cancelled ? 'no_data' : undefined;
    const subject = `${trip.subject} ${place.stop_sequence} ${place.stop_ref} ${kind}`;
    return [{ subject, kind, ...trip.reference, ...place, aimed_at, ...times, is_cancelled, status, ...properties }];
  });
}

function tripObservations(update: Update, feed: number, cuts: Cuts): Observation[] {
  const stamps = { feed, update: Math.min(feed, instant(update.timestamp) ?? feed) };
  const reference = tripReference(update);
  const { journey_ref, line_ref, direction, service_date, start_time } = reference;
  const subject = [journey_ref ?? `${line_ref} ${direction}`, service_date, start_time].join(' ');
  const stops = update.stopTimeUpdate ?? [];
  const isReplacement = update.trip.scheduleRelationship === REPLACEMENT;
  const hasOwnSchedule = isReplacement || reference.relationship === 'added';
  const events = stops.flatMap((stop) => stopObservations(stop, { subject, reference, hasOwnSchedule }, stamps, cuts));
  const is_cancelled = [CANCELED, DELETED].includes(update.trip.scheduleRelationship ?? 0);
  // Without a date, an equal update may be about the next day's trip, so it counts as changed every hour.
  const revision = service_date ?? Math.floor(stamps.feed / HOUR);
  return withParts(
    {
      subject,
      kind: 'journey',
      ...reference,
      delay: sent(update, 'delay'),
      is_cancelled,
      is_complete: isReplacement || undefined,
    },
    events,
    revision,
  );
}

const hasOneTime = ({ arrival, departure }: StopUpdate): boolean => instant(arrival?.time) === instant(departure?.time);

/**
 * Our own feed writes what comes after a cancelled leg as an added trip (see realtime-write.ts). This puts such trips
 * back into the ones that they were cut from, and gives the two ends of each cancelled leg.
 */
function rejoin(updates: Set<Update>): Cuts {
  const cuts: Cuts = new Map();
  const byTrip = new Map([...updates].map((update) => [`${update.trip.tripId} ${update.trip.startDate}`, update]));
  for (const added of updates) {
    const [, id] = RESUMED.exec(added.trip.tripId ?? '') ?? [];
    const whole = id ? byTrip.get(`${id} ${added.trip.startDate}`) : undefined;
    const rest = added.stopTimeUpdate ?? [];
    const last = whole?.stopTimeUpdate?.findLast((stop) => stop.scheduleRelationship !== SKIPPED);
    if (!whole || !last || !rest[0]) continue;
    cuts.set(last, 'departure').set(rest[0], 'arrival');
    // A new trip repeats a stop's other event in place of the cancelled one. At its two ends, that event is the real one.
    if (last !== whole.stopTimeUpdate?.[0] && hasOneTime(last)) last.departure = null;
    if (rest.length > 1 && hasOneTime(rest[0])) rest[0].arrival = null;
    const others = whole.stopTimeUpdate?.filter((stop) => !rest.some((own) => own.stopSequence === stop.stopSequence));
    whole.stopTimeUpdate = [...(others ?? []), ...rest].sort((a, b) => (a.stopSequence ?? 0) - (b.stopSequence ?? 0));
    updates.delete(added);
  }
  return cuts;
}

function vehicleObservation(id: string, report: transit_realtime.IVehiclePosition): Observation {
  const { trip, vehicle, position, stopId, timestamp } = report;
  const name = vehicle?.id || vehicle?.label || id;
  const place = { stop_ref: stopId || undefined, stop_sequence: sent(report, 'currentStopSequence') };
  return {
    subject: `vehicle ${name}`,
    kind: 'position',
    ...referenceOf(trip),
    ...place,
    vehicle: name,
    ...(position && positionOf(position.latitude, position.longitude)),
    recorded_at: instant(timestamp),
    relationship: RELATIONSHIPS[trip?.scheduleRelationship ?? 0],
    ...vehicleDetails(report),
  };
}

/** The numbers of a FeedMessage's fields. */
const HEADER_FIELD = 1;
const ENTITY_FIELD = 2;

/** The wire type of a field that holds a message. */
const LENGTH_DELIMITED = 2;

/**
 * A feed's header and entities, not yet decoded.
 * They are decoded one by one, so a bad entity does not spoil the rest.
 */
function* fieldsOf(bytes: Uint8Array): Generator<[field: number, content: Uint8Array]> {
  const reader = protobuf.Reader.create(bytes);
  while (reader.pos < reader.len) {
    const tag = reader.uint32();
    const wireType = tag & 7;
    if (wireType === LENGTH_DELIMITED) yield [tag >>> 3, reader.bytes()];
    else reader.skipType(wireType);
  }
}

/** GTFS-realtime trip updates and vehicle positions, as observations. Alerts are only counted. */
export function readGtfsRealtime(bytes: Uint8Array, receivedAt = Infinity): RealTimeResponse {
  let fields: [number, Uint8Array][];
  let header: transit_realtime.FeedHeader;
  try {
    fields = [...fieldsOf(bytes)];
    header = FeedHeader.decode(fields.find(([field]) => field === HEADER_FIELD)?.[1] ?? new Uint8Array());
  } catch (error) {
    throw new Error(`this is not complete XML, JSON or GTFS-realtime (${messageOf(error)})`);
  }
  const entities = fields.filter(([field]) => field === ENTITY_FIELD);
  return readEntities(header, entities, ([, content]) => content, receivedAt);
}

/** Reads a feed's entities. `bytesOf` gives one as protocol buffers, or throws if it is bad. */
export function readEntities<Entity>(
  header: transit_realtime.FeedHeader,
  entities: readonly Entity[],
  bytesOf: (entity: Entity) => Uint8Array,
  receivedAt: number,
): RealTimeResponse {
  const isWhole = header.incrementality === FeedHeader.Incrementality.FULL_DATASET;
  const response: RealTimeResponse = {
    source: 'gtfs-rt',
    at: instant(header.timestamp),
    observations: [],
    bad: 0,
    unread: 0,
    isWhole,
    hasAllVehicles: isWhole,
  };
  const feed = Math.min(response.at ?? Infinity, receivedAt);
  const updates = new Set<Update>();
  for (const entity of entities) {
    // addEntity adds the observations that the function gives. If the function throws, the entity is counted as bad.
    addEntity(response, () => {
      const { id, tripUpdate, vehicle, isDeleted } = FeedEntity.decode(bytesOf(entity));
      if (isDeleted) {
        // A vehicle without a position is no longer shown.
        if (vehicle) return [vehicleObservation(id, { vehicle: vehicle.vehicle })];
        const [trip] = tripUpdate ? tripObservations(tripUpdate, feed, new Map()) : [];
        return trip ? [{ ...trip, status: 'gone' }] : [];
      }
      if (tripUpdate) updates.add(tripUpdate);
      else if (!vehicle) response.unread += 1;
      return vehicle ? [vehicleObservation(id, vehicle)] : [];
    });
  }
  const cuts = rejoin(updates);
  for (const update of updates) addEntity(response, () => tripObservations(update, feed, cuts));
  return response;
}
