// Brings a journey's list of calls in line with an update, which is the rows that one response has of that journey.
// For example, the plan has A-B-C and a replacement trip lists A-D-C. The call at D is then added, and B is left out.
import { DAY } from '../../base/dates.js';
import { eventAt, eventsOf, type LiveCall, type LiveJourney } from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';
import type { Catalog } from '../plan/catalog.js';
import { extraCall } from './extra.js';
import { aimedFor, callsAt, dueAt, type FoundCall, numberedVisit, possibleCallsOf } from './find-call.js';
import { pastAt, SKIPPED_BY_JOURNEY, scheduleIn, timeIn, type Update } from './trip-updates.js';

/** One update adds no more calls than this to a journey. The rest are counted as unmatched. */
const MOST_ADDED = 1000;

/** A call as an update lists it: the rows of its arrival and its departure, and the journey's call that it is. */
export interface Listed extends FoundCall {
  rows: [LogRow, ...LogRow[]];
}

/** Whether two rows in a row are the arrival and the departure of one call. */
function areOneCall(first: LogRow, second: LogRow): boolean {
  if (first.kind !== 'arrival' || second.kind !== 'departure') return false;
  // Stop Monitoring may list the arrival at a loop's end before the departure from its start.
  if (first.is_monitored && (first.aimed_at ?? 0) > (second.aimed_at ?? Infinity)) return false;
  return (['stop_ref', 'stop_sequence', 'visit_number'] as const).every((field) => first[field] === second[field]);
}

/** The calls that an update lists, in its order, and not yet found. */
export function listedIn(update: Update): Listed[] {
  const listed: Listed[] = [];
  for (const row of update.filter(({ kind }) => kind !== 'journey')) {
    const rows = listed.at(-1)?.rows;
    const last = rows?.at(-1);
    if (last && areOneCall(last, row)) rows?.push(row);
    else listed.push({ rows: [row], isContradictory: false });
  }
  return listed;
}

/**
 * Narrows down the possible visits of each listed call to those that keep the order of the list. `direction` is 1 for a
 * list in the order of travel, and -1 for one that is reversed.
 */
function keepingOrder(possible: LiveCall[][], direction: 1 | -1): LiveCall[][] {
  let reached = -Infinity;
  return possible.map((visits) => {
    const kept = visits.length > 1 ? visits.filter(({ position }) => direction * position > reached) : visits;
    if (kept.length > 0) reached = Math.min(...kept.map(({ position }) => direction * position));
    return kept;
  });
}

/** Finds each listed call by its own rows, or else by its neighbours. One that could be either of two is not found. */
export function findEach(journey: LiveJourney, listed: Listed[], catalog: Catalog): void {
  let possible = listed.map((each) => {
    const { rows } = each;
    const row = rows.findLast((other) => dueAt(other) !== undefined) ?? (rows.at(-1) as LogRow);
    const { calls, isContradictory } = possibleCallsOf(journey, row, catalog);
    each.isContradictory = isContradictory;
    return calls;
  });
  // Monitored calls come in no order of travel.
  if (possible.some((calls) => calls.length > 1) && !listed[0]?.rows[0].is_monitored)
    possible = keepingOrder(keepingOrder(possible, 1).reverse(), -1).reverse();
  for (const [index, calls] of possible.entries()) {
    const each = listed[index] as Listed;
    if (calls.length > 1) each.visits = calls;
    else each.call = calls[0];
  }
}

/** A replacement trip has its own sequence numbers, so there a stop that the timetable lacks cannot be told by one. */
function candidatesFor({ rows: [row] }: Listed, journey: LiveJourney, catalog: Catalog): LiveCall[] {
  if (row.source === 'gtfs-rt' && row.stop_ref && !catalog.stop(row.stop_ref)) return [];
  if (!row.is_extra_call) return callsAt(journey, row, catalog);
  return callsAt({ ...journey, calls: journey.calls.filter(({ isAdded }) => isAdded) }, row, catalog);
}

/** A way to pair listed calls with a journey's, as its last pair and those before it. */
interface Pairing {
  listed: Listed;
  call: LiveCall;
  before?: Pairing;
  /** The number of pairs, less a fraction for how far apart their times are. */
  score: number;
}

/** Pairs as many calls of a complete list as can keep their order, and among those the nearest in time. */
function findInOrder(journey: LiveJourney, listed: Listed[], catalog: Catalog): void {
  /** At each index, the best pairing so far that uses only that many of the journey's first calls. */
  const best: (Pairing | undefined)[] = [];
  for (const each of listed) {
    const [row] = each.rows;
    const candidates = candidatesFor(each, journey, catalog);
    // An estimate is the weakest sign of which visit to a stop is meant.
    const numbered = numberedVisit(journey, candidates, row);
    const due = dueAt(row) ?? (numbered && aimedFor(numbered, row)) ?? timeIn(row) ?? row.observed_at;
    const pairings = candidates.map((call): Pairing => {
      const before = best[call.position - 1];
      const gap = Math.abs(due - aimedFor(call, row));
      const cost = Math.min(gap, DAY) / DAY / (listed.length + 1);
      return { listed: each, call, before, score: (before?.score ?? 0) + 1 - cost };
    });
    for (const pairing of pairings)
      for (let index = pairing.call.position; index <= journey.calls.length; index++)
        if (pairing.score > (best[index]?.score ?? 0)) best[index] = pairing;
  }
  for (let pair = best[journey.calls.length]; pair; pair = pair.before) pair.listed.call = pair.call;
}

const aimedAt = ({ arrival, departure }: LiveCall): number => (arrival ?? departure)?.aimed ?? 0;

/** The call that some rows add. It needs a stop that the timetable has, and a time. */
function addedCall({ rows }: Listed, catalog: Catalog): LiveCall | undefined {
  const stop = catalog.stop(rows[0].stop_ref);
  const times = rows.map(scheduleIn).filter((time) => time !== undefined);
  const [arrives] = times;
  if (!stop || arrives === undefined) return undefined;
  return { ...extraCall(stop, 0, eventAt(arrives), eventAt(times.at(-1) ?? arrives)), isAdded: true };
}

/** Puts a listed call between its neighbours in the list. Among the unlisted calls there, it goes by its time. */
function insert(calls: LiveCall[], call: LiveCall, previous?: LiveCall, next?: LiveCall): void {
  let index = previous ? calls.indexOf(previous) + 1 : 0;
  while (index < calls.length && calls[index] !== next && aimedAt(calls[index] as LiveCall) <= aimedAt(call)) index++;
  calls.splice(index, 0, call);
}

/** Makes some calls a journey's own. Only the first has no arrival, and only the last no departure. */
function setCalls(journey: LiveJourney, calls: LiveCall[]): void {
  for (const [index, call] of calls.entries()) {
    const unplanned = { ...eventAt(aimedAt(call)), isSkipped: (call.arrival ?? call.departure)?.isSkipped ?? false };
    if (!call.isAdded) call.plannedPosition ??= call.position;
    call.position = index + 1;
    call.arrival = index === 0 ? null : (call.arrival ?? { ...unplanned });
    call.departure = index === calls.length - 1 ? null : (call.departure ?? { ...unplanned });
  }
  journey.calls = calls;
}

/** The calls that an update does not list, except those at the start that are past, which a source may drop. */
function unlisted(journey: LiveJourney, listed: Listed[], at: number): LiveCall[] {
  const found = new Set(listed.map(({ call }) => call));
  const first = journey.calls.find((call) => found.has(call))?.position ?? Infinity;
  const isOver = pastAt(journey, at);
  const isPast = (call: LiveCall): boolean => call.position < first && eventsOf({ calls: [call] }).every(isOver);
  return journey.calls.filter((call) => !found.has(call) && !isPast(call));
}

/**
 * Finds the listed calls of an update, adds those that are new, and takes back the added ones that it no longer has.
 * Gives the planned calls that a complete list leaves out. `whole` is the update's row about the journey.
 */
export function changeCalls(journey: LiveJourney, whole: LogRow, listed: Listed[], catalog: Catalog): LiveCall[] {
  const isComplete = whole.is_complete === true && listed.length > 0;
  // SIRI need not mark a new call of a journey that is itself extra.
  const isOpenList = isComplete || (journey.isExtra && whole.source === 'siri' && whole.relationship === 'added');
  const mayBeNew = ({ rows }: Listed): boolean => isOpenList || rows[0].is_extra_call === true;
  findInOrder(journey, listed.filter(mayBeNew), catalog);
  findEach(
    journey,
    listed.filter((each) => !mayBeNew(each)),
    catalog,
  );
  // Each update of GTFS-realtime replaces the last.
  const missing = isComplete || whole.source === 'gtfs-rt' ? unlisted(journey, listed, whole.observed_at) : [];
  const takenBack = missing.filter(({ isAdded }) => isAdded);
  const calls = journey.calls.filter((call) => !takenBack.includes(call));
  const kept = calls.length;
  let previous: LiveCall | undefined;
  for (const [index, each] of listed.entries()) {
    const added = !each.call && mayBeNew(each) && calls.length - kept < MOST_ADDED && addedCall(each, catalog);
    if (added) {
      insert(calls, added, previous, listed.find(({ call }, later) => later > index && call)?.call);
      each.call = added;
    }
    previous = each.call ?? previous;
  }
  if (takenBack.length > 0 || calls.length > kept) setCalls(journey, calls);
  return isComplete ? missing.filter(({ isAdded }) => !isAdded) : [];
}

/**
 * Marks the calls that a complete list leaves out as not served, and those that it has as served. In SIRI, a listed stop
 * that is not known may be one of the former by another name, so nothing is then known of them.
 */
export function markServed(listed: Listed[], leftOut: LiveCall[]): void {
  const isInDoubt = listed.some(({ call, rows: [row] }) => !call && row.source === 'siri' && !row.is_extra_call);
  const news = isInDoubt ? { hasNoData: true, predicted: null } : SKIPPED_BY_JOURNEY;
  for (const event of eventsOf({ calls: leftOut })) Object.assign(event, news);
  for (const { call, rows } of listed)
    for (const event of eventsOf({ calls: call ? [call] : [] }))
      event.isSkipped &&= rows.some((row) => row.is_cancelled);
}
