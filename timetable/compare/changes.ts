// Reads the changes to journeys that `compareTimetables` found, a batch at a time.
import { type ListedRow, type Listing, listed } from '../../base/batches.js';
import type { Database } from '../../base/database.js';
import { clockTime, foldDates } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import type { Call, ChangedLine, DetailChange, JourneyChange } from './difference.js';

const CHANGES = {
  rows: 'timetable/compare/results/changed_journeys.sql',
  lists: {
    calls: 'timetable/compare/results/changed_calls.sql',
    dates: 'timetable/compare/results/changed_dates.sql',
  },
} satisfies Listing;

type StoredChange = ListedRow<typeof CHANGES>;

type StoredCall = StoredChange['calls'][number];

/** The calls of the old or the new journey. An added journey has no old one, and a removed journey no new one. */
function callsOf(change: StoredChange, side: 'old' | 'new'): StoredCall[] | null {
  const calls = change.calls.filter((call) => call.side === side);
  return calls.length > 0 ? calls : null;
}

/** "07:05", or "07:05:30" if it has seconds. */
const shortTime = (seconds: number): string => clockTime(seconds).replace(/:00$/, '');

/** The first call has no arrival, and the last no departure. */
const shownCalls = (calls: StoredCall[] | null): Call[] | undefined =>
  calls?.map(({ stop, arrives, departs }, index) => ({
    stop,
    arrival: index > 0 ? shortTime(arrives) : undefined,
    departure: index < calls.length - 1 ? shortTime(departs) : undefined,
  }));

/** The values of a journey's or a call's fields, by the name of their column. */
type Values = StoredCall['call_fields'];

const asText = (value: unknown): string | null =>
  value === null || typeof value === 'string' ? value : JSON.stringify(value);

/** Gives nothing if either side lacks the journey or the call. */
function differingFields(oldValues: Values | null, newValues: Values | null, stop?: string): DetailChange[] {
  if (!oldValues || !newValues) return [];
  const changes: DetailChange[] = [];
  for (const column of Object.keys(oldValues)) {
    const before = asText(oldValues[column]);
    const after = asText(newValues[column]);
    if (before !== after) changes.push({ field: column.replaceAll('_', ' '), stop, before, after });
  }
  return changes;
}

/** A journey's second call at a stop is compared with the other side's second call at that stop. */
function detailsOf(change: StoredChange): DetailChange[] {
  const details = differingFields(change.old_fields, change.new_fields);
  const oldCallsByStop = groupBy(callsOf(change, 'old') ?? [], ({ stop }) => stop);
  for (const { stop, call_fields } of callsOf(change, 'new') ?? []) {
    const oldCall = oldCallsByStop.get(stop)?.shift();
    details.push(...differingFields(oldCall?.call_fields ?? null, call_fields, stop));
  }
  return details;
}

/** The changes come line by line. */
export async function* changesOf(database: Database): AsyncGenerator<[ChangedLine, JourneyChange]> {
  for await (const stored of await listed(database, CHANGES)) {
    const change: JourneyChange = {
      kind: stored.kind,
      code: stored.code,
      before: shownCalls(callsOf(stored, 'old')),
      after: shownCalls(callsOf(stored, 'new')),
      details: detailsOf(stored),
      days: stored.days,
      dates: foldDates(stored.dates),
    };
    yield [stored.line, change];
  }
}
