import bindings, { type transit_realtime } from 'gtfs-realtime-bindings';
import protobuf from 'protobufjs/minimal.js';
import { HOUR, isDate } from '../../base/dates.js';
import { messageOf } from '../../base/failure.js';
import {
  addEntity,
  checkedInstant,
  type Observation,
  positionOf,
  type RealTimeResponse,
  withParts,
} from '../live/observation.js';
import { RESUMED } from './realtime-write.js';

const { FeedEntity, FeedHeader, TripDescriptor, TripUpdate } = bindings.transit_realtime;
const { ADDED, UNSCHEDULED, CANCELED, DUPLICATED } = TripDescriptor.ScheduleRelationship;
/** These are newer than the bindings. */
const [DELETED, NEW] = [7, 8];
const RELATIONSHIPS: Record<number, Observation['relationship']> = {
  [ADDED]: 'added',
  [NEW]: 'added',
  [DUPLICATED]: 'duplicated',
  [UNSCHEDULED]: 'unscheduled',
};
const { SKIPPED, NO_DATA } = TripUpdate.StopTimeUpdate.ScheduleRelationship;

type Update = transit_realtime.ITripUpdate;
type Cuts = Map<transit_realtime.TripUpdate.IStopTimeUpdate, 'arrival' | 'departure'>;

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

/** The times of the feed, and of one update in it. */
interface Clocks {
  feed: number;
  update: number;
}

/** The format has one field for both. A time that has passed is what happened, unless it is uncertain. */
function timesOf(
  event: transit_realtime.TripUpdate.IStopTimeEvent | null | undefined,
  clocks: Clocks,
): Partial<Observation> {
  const [time, uncertainty] = [instant(event?.time), sent(event, 'uncertainty')];
  const hasHappened = time && !uncertainty && time <= (uncertainty === 0 ? clocks.feed : clocks.update);
  return { [hasHappened ? 'actual_at' : 'expected_at']: time, delay: sent(event, 'delay') };
}

function tripObservations(update: Update, feed: number, cuts: Cuts): Observation[] {
  const clocks = { feed, update: Math.min(feed, instant(update.timestamp) ?? feed) };
  const reference = tripReference(update);
  const { journey_ref, line_ref, direction, service_date, start_time } = reference;
  const subject = [journey_ref ?? `${line_ref} ${direction}`, service_date, start_time].join(' ');
  const events = (update.stopTimeUpdate ?? []).flatMap((stop) => {
    const place = { stop_ref: stop.stopId || undefined, stop_sequence: sent(stop, 'stopSequence') };
    const hasNoData = stop.scheduleRelationship === NO_DATA;
    return (['arrival', 'departure'] as const).flatMap((kind): Observation[] => {
      const is_cancelled = stop.scheduleRelationship === SKIPPED || cuts.get(stop) === kind;
      // Where there is no data or no stop, a time can only be an added trip's schedule.
      const schedule = { aimed_at: reference.relationship === 'added' ? instant(stop[kind]?.time) : undefined };
      const times = hasNoData || stop.scheduleRelationship === SKIPPED ? schedule : timesOf(stop[kind], clocks);
      if (!stop[kind] && !is_cancelled && !hasNoData) return [];
      // An event that gives neither a time nor a delay is unknown too.
      const status = hasNoData || Object.values(times).every((value) => value === undefined) ? 'no_data' : undefined;
      const own = `${subject} ${place.stop_sequence} ${place.stop_ref} ${kind}`;
      return [
        {
          subject: own,
          kind,
          ...reference,
          ...place,
          ...times,
          is_cancelled,
          status: is_cancelled ? undefined : status,
        },
      ];
    });
  });
  const is_cancelled = [CANCELED, DELETED].includes(update.trip.scheduleRelationship ?? 0);
  // Without a date, the same words may be about the next day's run, so they are news every hour.
  const revision = service_date ?? Math.floor(clocks.feed / HOUR);
  return withParts(
    { subject, kind: 'journey', ...reference, delay: sent(update, 'delay'), is_cancelled },
    events,
    revision,
  );
}

/** Puts together again the trips that our own feed has cut at a cancelled leg, and gives the two ends of each such leg. */
function rejoin(updates: Set<Update>): Cuts {
  const cuts: Cuts = new Map();
  const byTrip = new Map([...updates].map((update) => [`${update.trip.tripId} ${update.trip.startDate}`, update]));
  for (const added of updates) {
    const [, id] = RESUMED.exec(added.trip.tripId ?? '') ?? [];
    const [whole, rest] = [id ? byTrip.get(`${id} ${added.trip.startDate}`) : undefined, added.stopTimeUpdate ?? []];
    const last = whole?.stopTimeUpdate?.findLast((stop) => stop.scheduleRelationship !== SKIPPED);
    if (!whole || !last || !rest[0]) continue;
    cuts.set(last, 'departure').set(rest[0], 'arrival');
    const others = whole.stopTimeUpdate?.filter((stop) => !rest.some((own) => own.stopSequence === stop.stopSequence));
    whole.stopTimeUpdate = [...(others ?? []), ...rest].sort((a, b) => (a.stopSequence ?? 0) - (b.stopSequence ?? 0));
    updates.delete(added);
  }
  return cuts;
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

/** GTFS-realtime trip updates and vehicle positions, as observations. Alerts are only counted. */
export function readGtfsRealtime(bytes: Uint8Array, receivedAt = Infinity): RealTimeResponse {
  let fields: [number, Uint8Array][];
  let header: transit_realtime.FeedHeader;
  try {
    fields = [...parts(bytes)];
    header = FeedHeader.decode(fields.find(([field]) => field === 1)?.[1] ?? new Uint8Array());
  } catch (error) {
    throw new Error(`this is not whole XML, JSON or GTFS-realtime (${messageOf(error)})`);
  }
  const isWhole = header.incrementality === FeedHeader.Incrementality.FULL_DATASET;
  const response: RealTimeResponse = {
    source: 'gtfs-rt',
    at: instant(header.timestamp),
    observations: [],
    bad: 0,
    unread: 0,
    isWhole,
  };
  const feed = Math.min(response.at ?? Infinity, receivedAt);
  const updates = new Set<Update>();
  for (const [, content] of fields.filter(([field]) => field === 2)) {
    addEntity(response, () => {
      const { id, tripUpdate, vehicle, isDeleted } = FeedEntity.decode(content);
      if (isDeleted) {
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
