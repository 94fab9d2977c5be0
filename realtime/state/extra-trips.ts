import { localDate, offsetOn } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { FLIGHT_TIME_ZONE } from '../../formats/avinor/flights.js';
import {
  eventAt,
  eventsOf,
  type LiveCall,
  type LiveEvent,
  type LiveJourney,
  type LiveLine,
} from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';
import type { Catalog } from '../plan/catalog.js';
import { extraCall, extraId, extraJourney } from './extra.js';
import type { Named } from './names.js';

const secondsOf = (clock = ''): number => clock.split(':').reduce((total, part) => 60 * total + Number(part), 0);

/** Times on a date are counted from its noon. */
const noonOf = (date: string, timeZone: string): number =>
  Date.parse(`${date}T12:00:00${offsetOn(`${date}T12:00:00`, timeZone)}`);

/** A planned journey again, at the start that a row names: a duplicated trip, or a run of one that has only headways. */
export function copyOf(
  original: LiveJourney,
  named: Named,
  name: string,
  row: LogRow,
  catalog: Catalog,
): LiveJourney | undefined {
  const days = noonOf(row.service_date ?? named.date, original.timeZone) - noonOf(named.date, original.timeZone);
  const shift = days + 1000 * (secondsOf(row.start_time) - secondsOf(named.startTime));
  if (!Number.isFinite(shift)) return undefined;
  const moved = (event: LiveEvent | null): LiveEvent | null => event && eventAt(event.aimed + shift);
  const isRun = named.isHeadway && row.relationship !== 'duplicated';
  return {
    ...original,
    ...{
      id: extraId(name, catalog),
      date: row.service_date ?? named.date,
      isExtra: true,
      hasSchedule: !isRun,
      recordedAt: null,
    },
    ...(isRun && original.isHeadway
      ? { gtfsStart: row.start_time ?? null }
      : { gtfsTrip: name, gtfsStart: null, isHeadway: false }),
    calls: original.calls.map((call) => ({ ...call, arrival: moved(call.arrival), departure: moved(call.departure) })),
  };
}

/** One that names no line of the timetable is on a line of its own, with the operator and mode of its first stop. */
function lineOf({ line_ref }: LogRow, first: LiveCall | undefined, catalog: Catalog): LiveLine | undefined {
  const near = catalog.line(catalog.stop(first?.stopId)?.lineId);
  const lineId = `${catalog.dataset?.codespace}:Line:extra`;
  return (
    catalog.line(line_ref) ??
    (near && { ...near, lineId, lineName: 'Extra', lineCode: null, gtfsRoute: line_ref ?? '' })
  );
}

const scheduleIn = (row?: LogRow): number | undefined => {
  const time = row?.actual_at ?? row?.expected_at;
  return row?.aimed_at ?? (time && time - 1000 * (row?.delay ?? 0));
};

/** An added journey with the calls that an update lists, after those of its last update that it has since dropped. */
export function addedTrip(
  rows: readonly LogRow[],
  last: LiveJourney | undefined,
  catalog: Catalog,
): LiveJourney | undefined {
  const [whole] = rows as [LogRow];
  const unused = new Set(last?.calls);
  const listed = [
    ...groupBy(
      rows.filter(({ stop_ref }) => stop_ref),
      (row) => `${row.stop_sequence} ${row.stop_ref}`,
    ).values(),
  ].flatMap((own) => {
    const [stop, number] = [catalog.stop(own[0]?.stop_ref), own[0]?.stop_sequence];
    const same = [...unused].filter(({ stopId }) => stopId === stop?.stopId);
    const old = same.find(({ sourceSequence }) => sourceSequence === number) ?? same[0];
    const [arrives, departs] = ['arrival', 'departure'].map((kind) => scheduleIn(own.find((row) => row.kind === kind)));
    const aimed = arrives ?? departs ?? (old?.arrival ?? old?.departure)?.aimed;
    if (!stop || !aimed) return [];
    if (old) unused.delete(old);
    const call = extraCall(stop, 0, old?.arrival ?? eventAt(aimed), old?.departure ?? eventAt(departs ?? aimed));
    return [{ old, call: { ...call, sourceSequence: number ?? 0 } }];
  });
  if (listed.length === 0) return last;
  const resumesAt = listed.find(({ old }) => old)?.old?.position ?? Infinity;
  const all = [...[...unused].filter(({ position }) => position < resumesAt), ...listed.map(({ call }) => call)];
  const calls = all.map((call, index) => ({
    ...call,
    ...{ position: index + 1, gtfsSequence: index + 1 },
    arrival: index === 0 && all.length > 1 ? null : call.arrival,
    departure: index === all.length - 1 ? null : (call.departure ?? eventAt(call.arrival?.aimed ?? 0)),
  }));
  const [name, line] = [whole.journey_ref ?? '', lineOf(whole, calls[0], catalog)];
  if (last || !line) return last && { ...last, calls };
  const date =
    whole.service_date ?? localDate(eventsOf({ calls })[0]?.aimed ?? 0, catalog.dataset?.timeZone ?? FLIGHT_TIME_ZONE);
  const hasSchedule = rows.some((row) => (row.aimed_at ?? row.delay) !== undefined);
  return { ...extraJourney(name, date, line, calls, catalog), gtfsTrip: name, hasSchedule };
}
