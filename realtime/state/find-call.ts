// Finds the call of a journey that a row of the real-time log is about, and the quay that the row has it at.
import type { LiveCall, LiveEvent, LiveJourney, LiveStop } from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';
import { type Catalog, stopOf } from '../plan/catalog.js';
import { scheduleIn } from './trip-updates.js';

export interface FoundCall {
  call?: LiveCall;
  /** Set in place of `call` if the row could be about any of these visits to a stop. */
  visits?: LiveCall[];
  isContradictory: boolean;
}

/** Gives a test of whether a row has a call's number. A feed may use the trip ids of our GTFS, or the input's. */
function numberTest(journey: LiveJourney, { source, journey_ref, stop_sequence }: LogRow): (call: LiveCall) => boolean {
  if (source === 'siri') return (call) => stop_sequence === call.position;
  const sequence = journey_ref === journey.gtfsTrip ? 'gtfsSequence' : 'sourceSequence';
  return (call) => !call.isAdded && stop_sequence === call[sequence];
}

/** The arrival or the departure that a row is about. */
export const eventOf = (call: LiveCall, { kind }: LogRow): LiveEvent | null =>
  kind === 'arrival' ? call.arrival : call.departure;

export const aimedFor = (call: LiveCall, row: LogRow): number =>
  (eventOf(call, row) ?? call.arrival ?? call.departure)?.aimed ?? Infinity;

/**
 * When a row's call was due, if the row says so. An estimate alone does not, since a late first visit to a stop has the
 * same estimate as a second one that is on time.
 */
export function dueAt(row: LogRow): number | undefined {
  if (row.delay === undefined) return row.aimed_at;
  // SIRI gives a vehicle's delay with the call that it is near. That call was due about that long ago.
  return scheduleIn(row) ?? (row.source === 'siri' ? row.observed_at - 1000 * row.delay : undefined);
}

/** SIRI's number may count the visits at a stop, and not the journey's calls. Its aimed time is the surer sign. */
const hasItsAimedTime = (call: LiveCall, row: LogRow): boolean =>
  row.source === 'siri' && aimedFor(call, row) === row.aimed_at;

const isCalled = (stop: LiveStop, name: string, place?: LiveStop): boolean =>
  [stop.stopId, stop.quayId, stop.sourceStop, stop.gtfsStop, stop.code].includes(name) || stop.stopId === place?.stopId;

/** The calls that a row may be about, going by its stop. Another quay of the same station counts as the same stop. */
export function callsAt(journey: LiveJourney, row: LogRow, catalog: Catalog): LiveCall[] {
  const { stop_ref, stop_sequence, assigned_ref } = row;
  const isNumbered = numberTest(journey, row);
  // GTFS-realtime names a moved call by its new stop, which may be anywhere.
  const isMoved = row.source === 'gtfs-rt' && stop_ref === assigned_ref && stop_sequence !== undefined;
  if (stop_ref === undefined || isMoved) return journey.calls.filter(isNumbered);

  const isMarked = (call: LiveCall): boolean => (row.source === 'siri' ? hasItsAimedTime(call, row) : isNumbered(call));
  const place = catalog.stop(stop_ref);
  const isInStation = (call: LiveCall): boolean =>
    place !== undefined && catalog.stop(call.stopId)?.stationId === place.stationId;
  const there = journey.calls.filter(
    (call) => isCalled(call, stop_ref, place) || (isMarked(call) && isInStation(call)),
  );
  if (there.length > 0) return there;
  return journey.calls.filter(place ? isInStation : (call) => isNumbered(call) && isMarked(call));
}

/** Whether an instant of the timetable is between the call before a call and the one after it. */
function isBetweenNeighbours(at: number, { position }: LiveCall, { calls }: LiveJourney): boolean {
  const from = calls[position - 2]?.departure?.aimed ?? -Infinity;
  const to = calls[position]?.arrival?.aimed ?? Infinity;
  return from <= at && at <= to;
}

/** The visits to a stop that a row may be about, going by when its call was due. */
function visitsFitting(journey: LiveJourney, visits: LiveCall[], row: LogRow): LiveCall[] {
  if (visits.length === 1) return visits;
  const due = dueAt(row);
  if (due === undefined) return visits;
  if (scheduleIn(row) === undefined) {
    // A vehicle's delay says only where the vehicle is, and Stop Monitoring also gives it for stops that are far ahead.
    const near = visits.filter((call) => isBetweenNeighbours(due, call, journey));
    return near.length > 0 ? near : visits;
  }
  const gaps = visits.map((call) => Math.abs(aimedFor(call, row) - due));
  const least = Math.min(...gaps);
  return visits.filter((_, index) => gaps[index] === least);
}

/** The visit that SIRI's VisitNumber names. A source may count all the journey's calls by it, so both ways must agree. */
function countedVisit(visits: LiveCall[], { visit_number = 0 }: LogRow): LiveCall | undefined {
  const atStop = visits[visit_number - 1];
  const inJourney = visits.find(({ position }) => position === visit_number);
  return atStop && inJourney && atStop !== inJourney ? undefined : (atStop ?? inJourney);
}

/** The visit that a row of SIRI names by its Order or its VisitNumber. */
export function numberedVisit(journey: LiveJourney, visits: LiveCall[], row: LogRow): LiveCall | undefined {
  return row.source === 'siri' ? (visits.find(numberTest(journey, row)) ?? countedVisit(visits, row)) : undefined;
}

/** The calls that a row may be about. There are several if the row does not say which visit to a stop it means. */
export interface PossibleCalls {
  calls: LiveCall[];
  isContradictory: boolean;
}

/** Where a row's stop and its sequence number disagree, the stop decides. */
export function possibleCallsOf(journey: LiveJourney, row: LogRow, catalog: Catalog): PossibleCalls {
  if (row.stop_ref === undefined && row.stop_sequence === undefined) return { calls: [], isContradictory: false };
  // Mostly the two agree, and then no other call's names need be compared.
  const usual = journey.calls.find(numberTest(journey, row));
  const fitsInTime = usual && (row.aimed_at === undefined || row.source !== 'siri' || hasItsAimedTime(usual, row));
  if (fitsInTime && row.stop_ref !== undefined && isCalled(usual, row.stop_ref))
    return { calls: [usual], isContradictory: false };

  const there = callsAt(journey, row, catalog);
  // The timetable may have this stop, although the journey does not go there.
  if (there.length === 0) return { calls: [], isContradictory: catalog.stop(row.stop_ref) !== undefined };
  const numbered = there.find(numberTest(journey, row));
  const onTime = there.filter((call) => hasItsAimedTime(call, row));
  const possible = onTime.length > 0 ? onTime : there;
  const named = numbered ?? countedVisit(there, row);
  const calls = named && possible.includes(named) ? [named] : visitsFitting(journey, possible, row);
  const hasPlannedNumbers = row.source === 'gtfs-rt' && !journey.isExtra && calls.some(({ isAdded }) => !isAdded);
  return { calls, isContradictory: hasPlannedNumbers && row.stop_sequence !== undefined && !numbered };
}

export interface Quay {
  /** Null if it is the planned one. */
  assignedStop: LiveStop | null;
  /** False if the timetable lacks it. */
  isKnown: boolean;
}

/**
 * Where a row has its call: at the quay that it assigns or names, or else at the platform that it names.
 * `hasOurIds` says that its source names stops as the timetable does, so that an unknown one is another quay.
 */
export function quayOf(call: LiveCall, row: LogRow, hasOurIds: boolean, catalog: Catalog): Quay {
  const name = row.assigned_ref ?? (hasOurIds ? row.stop_ref : undefined);
  const place = catalog.stop(name);
  const isPlanned = name === undefined || isCalled(call, name, place) || (call.quayId && call.quayId === place?.quayId);
  if (isPlanned) {
    const hasOtherPlatform = row.platform !== undefined && row.platform !== call.platformCode;
    const beside = hasOtherPlatform ? catalog.platformBeside(call.stopId, row.platform ?? '') : undefined;
    return { assignedStop: beside ? stopOf(beside) : null, isKnown: true };
  }
  if (place) return { assignedStop: stopOf(place), isKnown: true };
  // The planned platform must not be shown. SIRI's readers may know a quay that the timetable lacks.
  const quayId = /^\w+:Quay:[\w-]+$/.test(name) ? name : call.quayId;
  return { assignedStop: { ...stopOf(call), quayId, platformCode: null }, isKnown: false };
}
