// Brings a journey's list of calls in line with an update, which is the rows that one response has of that journey.
// For example, the plan has A-B-C and a replacement trip lists A-D-C. The call at D is then added, and B is left out.
import { DAY } from '../../base/dates.js';
import { eventAt, eventsOf, type LiveCall, type LiveJourney } from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';
import type { Catalog } from '../plan/catalog.js';
import { extraCall } from './extra.js';
import { callOf, callsAt, type FoundCall, gapTo, isTimed } from './find-call.js';
import { pastAt, SKIPPED_BY_JOURNEY, scheduleIn, type Update } from './trip-updates.js';

/** One update adds no more calls than this to a journey. The rest are counted as unmatched. */
const MOST_ADDED = 1000;

/** A call as an update lists it: the rows of its arrival and its departure, and the journey's call that it is. */
export interface Listed extends FoundCall {
  rows: [LogRow, ...LogRow[]];
}

/** The calls that an update lists, in its order, and not yet found. */
export function listedIn(update: Update): Listed[] {
  const listed: Listed[] = [];
  for (const row of update.filter(({ kind }) => kind !== 'journey')) {
    const rows = listed.at(-1)?.rows;
    const last = rows?.at(-1);
    const isSameStop = last?.stop_ref === row.stop_ref && last?.stop_sequence === row.stop_sequence;
    if (isSameStop && last?.kind === 'arrival' && row.kind === 'departure') rows?.push(row);
    else listed.push({ rows: [row], isContradictory: false });
  }
  return listed;
}

/** Finds each listed call on its own, by the row that says best when it is. Without a time, it goes by its departure. */
export function findEach(journey: LiveJourney, listed: Listed[], catalog: Catalog): void {
  for (const each of listed) {
    const { rows } = each;
    const row = rows.findLast(({ aimed_at }) => aimed_at !== undefined) ?? rows.find(isTimed) ?? rows.at(-1);
    Object.assign(each, callOf(journey, row as LogRow, catalog, rows.length > 1));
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
    const pairings = candidatesFor(each, journey, catalog).map((call): Pairing => {
      const before = best[call.position - 1];
      const cost = Math.min(gapTo(call, each.rows[0]), DAY) / DAY / (listed.length + 1);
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
