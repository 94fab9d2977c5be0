import bindings, { type transit_realtime } from 'gtfs-realtime-bindings';
import { isCancelled, isSkipped, type LiveEvent, type LiveJourney, timeOf } from '../live/live-journey.js';

const { FeedMessage, FeedHeader, TripDescriptor, TripUpdate } = bindings.transit_realtime;
const { SCHEDULED, CANCELED } = TripDescriptor.ScheduleRelationship;
const { SKIPPED } = TripUpdate.StopTimeUpdate.ScheduleRelationship;

/** How our GTFS export names a journey. */
export interface GtfsTrip {
  tripId: string;
  routeId: string;
  /** Set for a run of a trip with frequencies. */
  startTime?: string | null;
  /** By position from 1, unless they are the same. */
  sequences?: number[] | null;
}

export interface GtfsIds {
  stopId(id: string): string;
  trip(journey: LiveJourney): GtfsTrip;
}

const seconds = (milliseconds: number): number => Math.floor(milliseconds / 1000);

const stopEvent = (event: LiveEvent | null): transit_realtime.TripUpdate.IStopTimeEvent | undefined =>
  event && !event.isCancelled
    ? { time: seconds(timeOf(event)), delay: seconds(timeOf(event)) - seconds(event.aimed) }
    : undefined;

function entity(journey: LiveJourney, ids: GtfsIds, now: number): transit_realtime.IFeedEntity {
  const { tripId, routeId, startTime, sequences } = ids.trip(journey);
  const updates = journey.calls.map((call) => ({
    stopSequence: sequences?.[call.position - 1] ?? call.position,
    stopId: ids.stopId(call.stopId),
    ...(isSkipped(call)
      ? { scheduleRelationship: SKIPPED }
      : { arrival: stopEvent(call.arrival), departure: stopEvent(call.departure) }),
  }));
  const isOff = isCancelled(journey);
  const trip = {
    tripId,
    routeId,
    ...(startTime && { startTime }),
    startDate: journey.date.replaceAll('-', ''),
    scheduleRelationship: isOff ? CANCELED : SCHEDULED,
  };
  return {
    id: `${journey.id}:${journey.date}`,
    tripUpdate: {
      trip,
      stopTimeUpdate: isOff ? [] : updates,
      timestamp: seconds(Math.min(journey.recordedAt ?? now, now)),
    },
  };
}

/** Trip updates with the ids of our GTFS export. */
export function tripUpdates(journeys: readonly LiveJourney[], ids: GtfsIds | undefined, now: number): Uint8Array {
  const header = {
    gtfsRealtimeVersion: '2.0',
    incrementality: FeedHeader.Incrementality.FULL_DATASET,
    timestamp: seconds(now),
  };
  return FeedMessage.encode({
    header,
    entity: ids ? journeys.map((journey) => entity(journey, ids, now)) : [],
  }).finish();
}
