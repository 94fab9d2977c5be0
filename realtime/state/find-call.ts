// Finds the call of a journey that a row of the real-time log is about, and the quay that the row has it at.
import type { LiveCall, LiveEvent, LiveJourney, LiveStop } from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';
import { type Catalog, stopOf } from '../plan/catalog.js';
import { timeIn } from './trip-updates.js';

export interface FoundCall {
  call?: LiveCall;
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

/** How far a row's time is from a call's aimed one. */
export function gapTo(call: LiveCall, row: LogRow): number {
  const event = eventOf(call, row) ?? call.arrival ?? call.departure;
  return Math.abs((event?.aimed ?? Infinity) - (timeIn(row) ?? row.observed_at));
}

const isCalled = (stop: LiveStop, name: string, place?: LiveStop): boolean =>
  [stop.stopId, stop.quayId, stop.sourceStop, stop.gtfsStop, stop.code].includes(name) || stop.stopId === place?.stopId;

/** The calls that a row may be about, going by its stop. Another quay of the same station counts as the same stop. */
export function callsAt(journey: LiveJourney, row: LogRow, catalog: Catalog): LiveCall[] {
  const { stop_ref, stop_sequence, assigned_ref } = row;
  const isNumbered = numberTest(journey, row);
  // GTFS-realtime names a moved call by its new stop, which may be anywhere.
  const isMoved = row.source === 'gtfs-rt' && stop_ref === assigned_ref && stop_sequence !== undefined;
  if (stop_ref === undefined || isMoved) return journey.calls.filter(isNumbered);

  // SIRI's number may count the visits at a stop, so it needs the aimed time beside it.
  const hasItsNumber = (call: LiveCall): boolean =>
    isNumbered(call) && (row.source !== 'siri' || eventOf(call, row)?.aimed === row.aimed_at);
  const place = catalog.stop(stop_ref);
  const isInStation = (call: LiveCall): boolean =>
    place !== undefined && catalog.stop(call.stopId)?.stationId === place.stationId;
  const there = journey.calls.filter(
    (call) => isCalled(call, stop_ref, place) || (hasItsNumber(call) && isInStation(call)),
  );
  if (there.length > 0) return there;
  return journey.calls.filter(place ? isInStation : hasItsNumber);
}

/** Finds the call that a row is about. Where its stop and its sequence number disagree, the stop decides. */
export function callOf(journey: LiveJourney, row: LogRow, catalog: Catalog): FoundCall {
  if (row.stop_ref === undefined && row.stop_sequence === undefined) return { isContradictory: false };
  // Mostly the two agree, and then no other call's names need be compared.
  const usual = journey.calls.find(numberTest(journey, row));
  if (usual && row.stop_ref !== undefined && isCalled(usual, row.stop_ref))
    return { call: usual, isContradictory: false };

  const there = callsAt(journey, row, catalog);
  // The timetable may have this stop, although the journey does not go there.
  if (there.length === 0) return { isContradictory: catalog.stop(row.stop_ref) !== undefined };
  const numbered = there.find(numberTest(journey, row));
  const withEvent = there.filter((call) => eventOf(call, row));
  const nearest = (withEvent.length > 0 ? withEvent : there).reduce((best, other) =>
    gapTo(other, row) < gapTo(best, row) ? other : best,
  );
  const call = numbered ?? nearest;
  const hasPlannedNumbers = row.source === 'gtfs-rt' && !journey.isExtra && !call.isAdded;
  return { call, isContradictory: hasPlannedNumbers && row.stop_sequence !== undefined && !numbered };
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
