// Writes journeys as GTFS-realtime trip updates.
// A stretch is a series of calls that can be travelled without a break. The journey A-B-C-D with its leg B-C cancelled
// has the stretches A-B and C-D. An event is an arrival or a departure, and its `aimed` time is the scheduled one.
import type { transit_realtime } from 'gtfs-realtime-bindings';
import {
  hasExtraCall,
  isScheduled,
  knownTime,
  type LiveCall,
  type LiveEvent,
  type LiveJourney,
  servedStop,
  streamedSequence,
  stretchesOf,
  timesInOrder,
} from '../live/live-journey.js';
import { messages } from './realtime-bindings.js';
import { writtenProperties } from './stop-properties.js';

const { FeedMessage, FeedHeader, TripDescriptor, TripUpdate } = messages;
const TRIP = TripDescriptor.ScheduleRelationship;
const STOP = TripUpdate.StopTimeUpdate.ScheduleRelationship;

/**
 * The id of the added trip that stands for a journey after a cancelled leg: `ID-resumed-3` resumes at
 * stop_sequence 3.
 */
export const RESUMED = /^(.*)-resumed-\d+$/;

export const seconds = (milliseconds: number): number => Math.floor(milliseconds / 1000);

type StopEvent = transit_realtime.TripUpdate.IStopTimeEvent;

function stopEvent(event: LiveEvent, time: number, hasDelay: boolean, now: number): StopEvent {
  const written: StopEvent = { time: seconds(time) };
  if (hasDelay) written.delay = seconds(time) - seconds(event.aimed);
  // A reader takes a time that has passed for the actual one, unless it is uncertain.
  if (event.actual !== null) written.uncertainty = 0;
  else if (time <= now) written.uncertainty = Math.max(60, seconds(now - time));
  return written;
}

/**
 * The updates of a trip that runs one stretch of a journey. Its other calls are skipped.
 * An added or replacement trip has no schedule but these updates, so it gives its times also where there is no data.
 */
function stopUpdates(
  journey: LiveJourney,
  stretch: LiveCall[],
  isAdded: boolean,
  now: number,
): transit_realtime.TripUpdate.IStopTimeUpdate[] {
  const times = timesInOrder(journey);
  const own = journey.calls.slice((stretch[0]?.position ?? 1) - 1, stretch.at(-1)?.position);
  const hasOwnStops = isAdded || hasExtraCall(journey);
  return (isAdded ? own : journey.calls).map((call) => {
    const place = {
      stopSequence: streamedSequence(journey, call),
      stopId: servedStop(call).gtfsStop,
      stopTimeProperties: writtenProperties(call, hasOwnStops),
    };
    const hasDelay = isScheduled(journey, call) && !journey.isHeadway;
    const aimed = hasOwnStops && call.arrival ? { arrival: { time: seconds(call.arrival.aimed) } } : {};
    if (!stretch.includes(call)) return { ...place, ...aimed, scheduleRelationship: STOP.SKIPPED };
    const events = [call.arrival, call.departure].map((event) => (event?.isCancelled ? null : event));
    const hasData = events.some((event) => event && knownTime(event) !== null);
    const [arrival, departure] = events.map((event) => {
      if (event && knownTime(event) !== null) return stopEvent(event, times.get(event) ?? 0, hasDelay, now);
      return event && hasOwnStops && !hasData ? { time: seconds(times.get(event) ?? 0) } : undefined;
    });
    const usual = journey.isHeadway && !hasOwnStops ? STOP.UNSCHEDULED : undefined;
    return { ...place, arrival, departure, scheduleRelationship: hasData ? usual : STOP.NO_DATA };
  });
}

function relationshipOf(journey: LiveJourney): number {
  const { isHeadway, isExtra } = journey;
  // An update of a scheduled trip has no way to add a stop.
  if (hasExtraCall(journey) && (isHeadway || !isExtra)) return TRIP.REPLACEMENT;
  if (isHeadway) return TRIP.UNSCHEDULED;
  return isExtra ? TRIP.ADDED : TRIP.SCHEDULED;
}

/** The suffix of the trip that stands for a stretch after a cancelled leg. */
const resumedAt = (stretch: LiveCall[]): string => `-resumed-${stretch[0]?.gtfsSequence}`;

function namedTrip(
  journey: LiveJourney,
  suffix: string,
  scheduleRelationship: number,
): transit_realtime.ITripDescriptor {
  return {
    tripId: journey.gtfsTrip + suffix,
    routeId: journey.gtfsRoute,
    ...(journey.gtfsStart && { startTime: journey.gtfsStart }),
    startDate: journey.date.replaceAll('-', ''),
    scheduleRelationship,
  };
}

/** The trip, among those of the trip updates, that a vehicle is on at a call of its journey. */
export function tripDescriptor(journey: LiveJourney, call?: LiveCall): transit_realtime.ITripDescriptor {
  const resumed = stretchesOf(journey).find((stretch, index) => index > 0 && call && stretch.includes(call));
  return resumed ? namedTrip(journey, resumedAt(resumed), TRIP.ADDED) : namedTrip(journey, '', relationshipOf(journey));
}

/** A trip cannot have a break. So the calls after a cancelled leg are skipped, and go out again as an added trip. */
function entities(journey: LiveJourney, now: number): transit_realtime.IFeedEntity[] {
  const entity = (
    suffix: string,
    scheduleRelationship: number,
    stretch?: LiveCall[],
  ): transit_realtime.IFeedEntity => ({
    id: `${journey.id}${suffix}:${journey.date}`,
    tripUpdate: {
      trip: namedTrip(journey, suffix, scheduleRelationship),
      stopTimeUpdate: stretch ? stopUpdates(journey, stretch, scheduleRelationship === TRIP.ADDED, now) : [],
      timestamp: seconds(Math.min(journey.recordedAt ?? now, now)),
    },
  });
  const [first, ...others] = stretchesOf(journey);
  return [
    entity('', first ? relationshipOf(journey) : TRIP.CANCELED, first),
    ...others.map((stretch) => entity(resumedAt(stretch), TRIP.ADDED, stretch)),
  ];
}

/** A feed that has all there is at the instant `now`. */
export function fullDataset(entity: transit_realtime.IFeedEntity[], now: number): Uint8Array {
  const header = {
    gtfsRealtimeVersion: '2.0',
    incrementality: FeedHeader.Incrementality.FULL_DATASET,
    timestamp: seconds(now),
  };
  return FeedMessage.encode({ header, entity }).finish();
}

/** Trip updates with the ids of our GTFS export. */
export function tripUpdates(journeys: readonly LiveJourney[], now: number): Uint8Array {
  const updates = journeys.flatMap((journey) => entities(journey, now));
  return fullDataset(updates, now);
}
