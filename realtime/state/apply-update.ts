// Applies an update, which is the rows that one response of SIRI or GTFS-realtime has of one journey.
// Whatever a row says of a call reaches the state: its time, its quay, who may get on and off, and that it is added or
// removed. A row of which any of that does not is given back without a call, and is then counted as unmatched.
import { isDeepStrictEqual } from 'node:util';
import { type LiveCall, type LiveJourney, type LiveStop, servedStop } from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';
import type { Catalog } from '../plan/catalog.js';
import { eventOf, type FoundCall, quayOf } from './find-call.js';
import { changeCalls, findEach, type Listed, listedIn, markServed } from './listed-calls.js';
import { applyToEvent, applyToFirstStop, applyToJourney, isOnlyDelay, type Update } from './trip-updates.js';

/** The call that each row of an update is about. */
export type Findings = Map<LogRow, FoundCall>;

const findingsOf = (listed: Listed[]): Findings =>
  new Map(listed.flatMap((each) => each.rows.map((row) => [row, each])));

/** Finds the calls of an update, and changes nothing. */
export function lookUp(journey: LiveJourney, update: Update, catalog: Catalog): Findings {
  const listed = listedIn(update);
  findEach(journey, listed, catalog);
  return findingsOf(listed);
}

/**
 * Puts a call at the quay `taken`, which is null for the planned one, and at the platform that its rows name. A stop's or
 * a vehicle's report may move it anew, but does not take back a move that an update of the whole journey has made.
 */
function moveCall(call: LiveCall, rows: LogRow[], taken: LiveStop | null, speaksForJourney: boolean): void {
  const hasOtherPlatform = rows.some(({ platform }) => platform !== undefined && platform !== call.platformCode);
  if (speaksForJourney) {
    call.isMovedByJourney = taken !== null || hasOtherPlatform;
  } else if (taken) {
    call.isMovedByJourney &&= isDeepStrictEqual(taken, call.assignedStop);
  } else {
    const isHeld = call.isMovedByJourney && (call.assignedStop !== null || !hasOtherPlatform);
    if (isHeld || rows.every(isOnlyDelay)) return;
  }
  call.assignedStop = taken;
  for (const row of rows) {
    const event = eventOf(call, row);
    if (event && !isOnlyDelay(row)) event.platform = row.platform ?? null;
  }
}

/** Gives a call its quay, which is the departure's if the two rows differ. Gives the rows whose quay it did not get. */
function applyQuay(
  call: LiveCall,
  rows: LogRow[],
  speaksForJourney: boolean,
  hasOurIds: boolean,
  catalog: Catalog,
): LogRow[] {
  const quays = rows.map((row) => quayOf(call, row, hasOurIds, catalog));
  const taken = quays.findLast(({ assignedStop }) => assignedStop)?.assignedStop ?? null;
  moveCall(call, rows, taken, speaksForJourney);
  return rows.filter((_, index) => {
    const { assignedStop, isKnown } = quays[index] ?? {};
    return !isKnown || (assignedStop && assignedStop.stopId !== taken?.stopId);
  });
}

function applyRows(call: LiveCall, rows: LogRow[], speaksForJourney: boolean): void {
  for (const row of rows) {
    const event = eventOf(call, row);
    if (event) applyToEvent(event, row, speaksForJourney);
    else if (row.kind === 'arrival') applyToFirstStop(call, row);
    // A stop's or a vehicle's report need not repeat what has been said of the whole journey.
    call.boarding = row.boarding ?? (speaksForJourney ? null : call.boarding);
    call.alighting = row.alighting ?? (speaksForJourney ? null : call.alighting);
  }
}

/** `mayChangeCalls` is false for a journey whose list of calls is not the update's to change. */
export function applyUpdate(journey: LiveJourney, update: Update, mayChangeCalls: boolean, catalog: Catalog): Findings {
  const [first] = update;
  const isOfWholeJourney = first.kind === 'journey';
  const listed = listedIn(update);
  let leftOut: LiveCall[] = [];
  if (isOfWholeJourney && mayChangeCalls) leftOut = changeCalls(journey, first, listed, catalog);
  else findEach(journey, listed, catalog);
  if (isOfWholeJourney) {
    const firstListed = listed.reduce((least, { call }) => Math.min(least, call?.position ?? Infinity), Infinity);
    const inDoubt = listed.flatMap(({ visits }) => visits ?? []);
    applyToJourney(journey, first, firstListed, inDoubt);
    if (first.is_complete && !first.is_cancelled) markServed(listed, leftOut);
  }
  const findings = findingsOf(listed);
  const hasOurIds = update.some(({ stop_ref }) => catalog.stop(stop_ref));
  for (const { call, rows } of listed) {
    if (!call) continue;
    // A log of format 2 or before does not mark monitored calls. There, only a vehicle's delay can be told for one.
    const speaksForJourney = !rows.some((row) => row.is_monitored || isOnlyDelay(row));
    applyRows(call, rows, speaksForJourney);
    for (const row of applyQuay(call, rows, speaksForJourney, hasOurIds, catalog)) findings.delete(row);
    // The streams cannot name such a stop.
    const isUnplanned = journey.isExtra || call.isAdded || call.assignedStop;
    if (isUnplanned && !catalog.isExported(servedStop(call).stopId)) for (const row of rows) findings.delete(row);
  }
  return findings;
}
