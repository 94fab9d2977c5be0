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
  signAt,
  streamedSequence,
  stretchesOf,
  timesInOrder,
} from '../live/live-journey.js';
import { resumedAt } from '../live/resumed.js';
import { messages, NEWER_RELATIONSHIPS, type StopEvent, type TripProperties } from './realtime-bindings.js';
import { writtenProperties } from './stop-properties.js';

const { FeedMessage, FeedHeader, TripDescriptor, TripUpdate } = messages;
const TRIP = TripDescriptor.ScheduleRelationship;
const { NEW } = NEWER_RELATIONSHIPS;
const STOP = TripUpdate.StopTimeUpdate.ScheduleRelationship;

export const seconds = (milliseconds: number): number => Math.floor(milliseconds / 1000);

function stopEvent(event: LiveEvent, time: number, hasDelay: boolean, now: number): StopEvent {
  const written: StopEvent = { time: seconds(time) };
  if (hasDelay) written.delay = seconds(time) - seconds(event.aimed);
  // A reader takes a time that has passed for the actual one, unless it is uncertain.
  if (event.actual !== null) written.uncertainty = 0;
  else if (time <= now) written.uncertainty = Math.max(60, seconds(now - time));
  return written;
}

/** Writes the stop updates of one journey. */
class StopWriter {
  private readonly times: Map<LiveEvent, number>;

  /** A new or replacement trip `hasOwnStops`: it has no schedule but these updates. */
  constructor(
    private readonly journey: LiveJourney,
    private readonly hasOwnStops: boolean,
    private readonly now: number,
  ) {
    this.times = timesInOrder(journey);
  }

  /** An event of which no time is known must have no `time`, so in a trip with its own stops it has only its schedule. */
  private event(event: LiveEvent | null | undefined, call: LiveCall): StopEvent | undefined {
    if (!event) return undefined;
    const time = this.times.get(event) ?? event.aimed;
    const hasSchedule = isScheduled(this.journey, call) && !this.journey.isHeadway;
    const news = knownTime(event) === null ? undefined : stopEvent(event, time, hasSchedule, this.now);
    if (!this.hasOwnStops || (news && !hasSchedule)) return news;
    return { ...news, scheduledTime: seconds(hasSchedule ? event.aimed : time) };
  }

  update(call: LiveCall, isServed: boolean): transit_realtime.TripUpdate.IStopTimeUpdate {
    const { journey, hasOwnStops } = this;
    const [arrives, departs] = [call.arrival, call.departure].map((event) => {
      if (isServed) return event?.isCancelled ? null : event;
      return event && { ...event, actual: null, expected: null };
    });
    // A trip with its own stops needs both events at each, also at its two ends.
    const arrival = this.event(arrives ?? (hasOwnStops ? departs : null), call);
    const departure = this.event(departs ?? (hasOwnStops ? arrives : null), call);
    const usual = journey.isHeadway && !hasOwnStops ? STOP.UNSCHEDULED : undefined;
    const served = (arrival?.time ?? departure?.time) ? usual : STOP.NO_DATA;
    return {
      stopSequence: streamedSequence(journey, call),
      stopId: servedStop(call).gtfsStop,
      stopTimeProperties: writtenProperties(call, hasOwnStops),
      arrival,
      departure,
      scheduleRelationship: isServed ? served : STOP.SKIPPED,
    };
  }
}

/** The updates of a trip that runs one stretch of a journey. Its other calls are skipped. */
function stopUpdates(
  journey: LiveJourney,
  stretch: LiveCall[],
  isNew: boolean,
  now: number,
): transit_realtime.TripUpdate.IStopTimeUpdate[] {
  const writer = new StopWriter(journey, isNew || hasExtraCall(journey), now);
  const own = journey.calls.slice((stretch[0]?.position ?? 1) - 1, stretch.at(-1)?.position);
  return (isNew ? own : journey.calls).map((call) => writer.update(call, stretch.includes(call)));
}

/** What travellers are shown of a new trip, which the timetable cannot tell them. */
const newTripProperties = (journey: LiveJourney, [start]: LiveCall[]): TripProperties => ({
  tripHeadsign: start && signAt(journey, start),
  tripShortName: journey.code ?? undefined,
});

function relationshipOf(journey: LiveJourney): number {
  const { isHeadway, isExtra } = journey;
  // An update of a scheduled trip has no way to add a stop.
  if (hasExtraCall(journey) && (isHeadway || !isExtra)) return TRIP.REPLACEMENT;
  if (isHeadway) return TRIP.UNSCHEDULED;
  return isExtra ? NEW : TRIP.SCHEDULED;
}

/** The suffix of the trip that stands for a stretch after a cancelled leg. */
const suffixOf = (stretch: LiveCall[]): string => resumedAt(stretch[0]?.gtfsSequence ?? 0);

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
  return resumed ? namedTrip(journey, suffixOf(resumed), NEW) : namedTrip(journey, '', relationshipOf(journey));
}

/** A trip cannot have a break. So the calls after a cancelled leg are skipped, and go out again as a new trip. */
function entities(journey: LiveJourney, now: number): transit_realtime.IFeedEntity[] {
  const entity = (
    suffix: string,
    scheduleRelationship: number,
    stretch?: LiveCall[],
  ): transit_realtime.IFeedEntity => ({
    id: `${journey.id}${suffix}:${journey.date}`,
    tripUpdate: {
      trip: namedTrip(journey, suffix, scheduleRelationship),
      stopTimeUpdate: stretch ? stopUpdates(journey, stretch, scheduleRelationship === NEW, now) : [],
      tripProperties: stretch && scheduleRelationship === NEW ? newTripProperties(journey, stretch) : undefined,
      timestamp: seconds(Math.min(journey.recordedAt ?? now, now)),
    },
  });
  const [first, ...others] = stretchesOf(journey);
  return [
    entity('', first ? relationshipOf(journey) : TRIP.CANCELED, first),
    ...others.map((stretch) => entity(suffixOf(stretch), NEW, stretch)),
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
