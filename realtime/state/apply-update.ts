// Applies an update, which is the rows that one response of SIRI or GTFS-realtime has of one journey.
// Whatever a row says of a call reaches the state: its time, its quay, who may get on and off, and that it is added or
// removed. A row of which any of that does not is given back without a call, and is then counted as unmatched.
import type { LiveCall, LiveEvent, LiveJourney } from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';
import type { Catalog } from '../plan/catalog.js';
import { type FoundCall, quayOf } from './find-call.js';
import { changeCalls, findEach, type Listed, listedIn, markServed } from './listed-calls.js';
import { applyToEvent, applyToFirstStop, applyToJourney, isOnlyDelay, type Update } from './trip-updates.js';

export const eventOf = (call: LiveCall | undefined, { kind }: LogRow): LiveEvent | null | undefined =>
  call?.[kind === 'arrival' ? 'arrival' : 'departure'];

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

/** Gives a call its quay, which is the departure's if the two rows differ. Gives the rows whose quay it did not get. */
function applyQuay(call: LiveCall, rows: LogRow[], hasOurIds: boolean, catalog: Catalog): LogRow[] {
  const quays = rows.map((row) => quayOf(call, row, hasOurIds, catalog));
  const taken = quays.findLast(({ assignedStop }) => assignedStop)?.assignedStop ?? null;
  if (taken || !rows.every(isOnlyDelay)) call.assignedStop = taken;
  return rows.filter((_, index) => {
    const { assignedStop, isKnown } = quays[index] ?? {};
    return !isKnown || (assignedStop && assignedStop.stopId !== taken?.stopId);
  });
}

function applyRows(call: LiveCall, rows: LogRow[], isOfWholeJourney: boolean): void {
  for (const row of rows) {
    const event = eventOf(call, row);
    if (event) applyToEvent(event, row);
    else if (row.kind === 'arrival') applyToFirstStop(call, row);
    // A stop's or a vehicle's report need not repeat what has been said of the whole journey.
    call.boarding = row.boarding ?? (isOfWholeJourney ? null : call.boarding);
    call.alighting = row.alighting ?? (isOfWholeJourney ? null : call.alighting);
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
    applyToJourney(journey, first, firstListed);
    if (first.is_complete && !first.is_cancelled) markServed(listed, leftOut);
  }
  const findings = findingsOf(listed);
  const hasOurIds = update.some(({ stop_ref }) => catalog.stop(stop_ref));
  for (const { call, rows } of listed) {
    if (!call) continue;
    applyRows(call, rows, isOfWholeJourney);
    for (const row of applyQuay(call, rows, hasOurIds, catalog)) findings.delete(row);
    // SIRI-ET leaves such a call out.
    if (call.isAdded && !catalog.isQuayPublished(call)) for (const row of rows) findings.delete(row);
  }
  return findings;
}
