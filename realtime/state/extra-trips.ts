// Makes the journeys that SIRI or GTFS-realtime speaks of and the plan lacks: copies of planned ones, and added ones.
// The plan is real time's copy of the timetable. An update is the rows of the log that one response has of one journey.
import { serviceDayStart } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import {
  eventAt,
  eventsOf,
  type LiveCall,
  type LiveEvent,
  type LiveJourney,
  type LiveLine,
  UNCHANGED,
  withOwnEnds,
} from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';
import type { Catalog } from '../plan/catalog.js';
import { extraCall, extraId, extraJourney } from './extra.js';
import type { Named } from './names.js';
import { pastAt, replacesLastUpdate, scheduleIn, type Update } from './trip-updates.js';

/** HH:MM:SS as seconds. */
const secondsOf = (clock = ''): number => clock.split(':').reduce((total, part) => 60 * total + Number(part), 0);

/**
 * A copy of a planned journey, moved to the start that a row names. It is a duplicated trip, or one run of a trip that
 * has only headways. `named` has the original's date and start, and `name` is the copy's.
 */
export function copyOf(
  original: LiveJourney,
  named: Named,
  name: string,
  row: LogRow,
  catalog: Catalog,
): LiveJourney | undefined {
  const date = row.service_date ?? named.date;
  const startOf = (day: string, clock?: string): number =>
    serviceDayStart(day, original.timeZone) + 1000 * secondsOf(clock);
  const shift = startOf(date, row.start_time) - startOf(named.date, named.startTime);
  if (!Number.isFinite(shift)) return undefined;
  const moved = (event: LiveEvent | null): LiveEvent | null => event && eventAt(event.aimed + shift);
  const planned = original.calls.filter(({ isAdded }) => !isAdded);
  const isRun = named.isHeadway && row.relationship !== 'duplicated';
  // How our GTFS-realtime names the copy: a run keeps its trip's id and has its own start, and any other is a new trip.
  const inOurGtfs =
    isRun && original.isHeadway
      ? { gtfsStart: row.start_time ?? null }
      : { gtfsTrip: name, gtfsStart: null, isHeadway: false };
  return {
    ...original,
    ...inOurGtfs,
    id: extraId(name, catalog),
    date,
    isExtra: true,
    hasSchedule: !isRun,
    recordedAt: null,
    calls: withOwnEnds(planned).map((call) => ({
      ...call,
      ...UNCHANGED,
      arrival: moved(call.arrival),
      departure: moved(call.departure),
    })),
  };
}

/** An added journey's line. If the timetable lacks that, it gets the operator and mode of a line at its first stop. */
function lineOf({ line_ref }: LogRow, first: LiveCall | undefined, catalog: Catalog): LiveLine | undefined {
  const named = catalog.line(line_ref);
  if (named) return named;
  const near = catalog.line(catalog.stop(first?.stopId)?.lineId);
  const lineId = `${catalog.codespace}:Line:extra`;
  return near && { ...near, lineId, lineName: 'Extra', lineCode: null, gtfsRoute: line_ref ?? '' };
}

interface ListedCall {
  call: LiveCall;
  /** The same call as the last update had it. */
  earlier?: LiveCall;
}

/** The call that one stop's rows list, if its stop and time are known. `earlierCalls` are those it may continue. */
function listedCall(rows: LogRow[], earlierCalls: LiveCall[], catalog: Catalog): ListedCall | undefined {
  const stop = catalog.stop(rows[0]?.stop_ref);
  const sequence = rows[0]?.stop_sequence;
  const atSameStop = earlierCalls.filter(({ stopId }) => stopId === stop?.stopId);
  const earlier = atSameStop.find(({ sourceSequence }) => sourceSequence === sequence) ?? atSameStop[0];
  const arrives = scheduleIn(rows.find(({ kind }) => kind === 'arrival'));
  const departs = scheduleIn(rows.find(({ kind }) => kind === 'departure'));
  const aimed = arrives ?? departs ?? (earlier?.arrival ?? earlier?.departure)?.aimed;
  if (!stop || !aimed) return undefined;
  const call = extraCall(stop, 0, earlier?.arrival ?? eventAt(aimed), earlier?.departure ?? eventAt(departs ?? aimed));
  return { earlier, call: { ...call, sourceSequence: sequence ?? 0 } };
}

/** The calls that an update lists. A source drops the calls that are past, so those are put back in front. */
function callsIn(rows: Update, last: LiveJourney | undefined, catalog: Catalog): LiveCall[] {
  const atStops = rows.filter(({ stop_ref }) => stop_ref);
  const dropped = new Set(last?.calls);
  const listed: ListedCall[] = [];
  for (const rowsOfCall of groupBy(atStops, (row) => `${row.stop_sequence} ${row.stop_ref}`).values()) {
    const found = listedCall(rowsOfCall, [...dropped], catalog);
    if (found) listed.push(found);
    if (found?.earlier) dropped.delete(found.earlier);
  }
  if (listed.length === 0) return [];
  const resumesAt = listed.find(({ earlier }) => earlier)?.earlier?.position ?? Infinity;
  const isOver = last ? pastAt(last, rows[0].observed_at) : () => false;
  const past = [...dropped].filter((call) => call.position < resumesAt && eventsOf({ calls: [call] }).every(isOver));
  const all = [...past, ...listed.map(({ call }) => call)];
  return all.map((call, index) => ({
    ...call,
    position: index + 1,
    gtfsSequence: index + 1,
    arrival: index === 0 && all.length > 1 ? null : call.arrival,
    departure: index === all.length - 1 ? null : (call.departure ?? eventAt(call.arrival?.aimed ?? 0)),
  }));
}

/** An added journey as it is after an update, whose first row is about the whole. `last` is how it was before. */
export function addedTrip(rows: Update, last: LiveJourney | undefined, catalog: Catalog): LiveJourney | undefined {
  const [whole] = rows;
  if (last && !replacesLastUpdate(whole)) return last;
  const calls = callsIn(rows, last, catalog);
  if (calls.length === 0) return last;
  if (last) return { ...last, calls };
  const line = lineOf(whole, calls[0], catalog);
  if (!line) return undefined;
  const name = whole.journey_ref ?? '';
  const date = whole.service_date ?? catalog.dateAt(eventsOf({ calls })[0]?.aimed ?? 0);
  const hasSchedule = rows.some((row) => (row.aimed_at ?? row.delay) !== undefined);
  return { ...extraJourney(name, date, line, calls, catalog), gtfsTrip: name, hasSchedule };
}
