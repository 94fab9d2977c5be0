import { type Listing, listed } from '../../base/batches.js';
import type { Database } from '../../base/database.js';
import { clockTime, foldDates } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import type { Call, ChangedLine, DetailChange, JourneyChange } from './difference.js';

type Details = Record<string, string | null>;

interface StoredCall {
  stop: string;
  arrives: number;
  departs: number;
  details: Details;
}

interface StoredChange extends Pick<JourneyChange, 'kind' | 'code' | 'days' | 'dates'> {
  line: ChangedLine;
  old_details: Details | null;
  new_details: Details | null;
  old_calls: StoredCall[] | null;
  new_calls: StoredCall[] | null;
}

const callsOf = (side: string): string => `
  select changes.id, position, {
    stop: stop,
    arrives: coalesce(arrival, departure) - 86400 * days_later,
    departs: coalesce(departure, arrival) - 86400 * days_later,
    details: calls.details
  } as item
  from memory.changes
  join memory.journeys on journey = ${side}_journey
  join ${side}.passing_times on journey_id = journeys.id
  join memory.calls using (side, pattern_id, position)`;

const CHANGES: Listing = {
  rows: `
    select changes.id, kind, days, coalesce(after.code, before.code) as code, before.details as old_details, after.details as new_details,
      {id: coalesce(after.line_id, before.line_id), name: coalesce(after.line_name, before.line_name)} as line
    from memory.changes
    left join memory.journeys as before on before.journey = old_journey
    left join memory.journeys as after on after.journey = new_journey
    order by coalesce(after.line_id, before.line_id), first_date, coalesce(after.start, before.start), old_journey, new_journey`,
  lists: {
    old_calls: callsOf('old'),
    new_calls: callsOf('new'),
    dates:
      "select distinct hash(concat(old_journey, ' ', new_journey)) as id, date as position, date as item from memory.dated_changes",
  },
};

const time = (seconds: number): string => clockTime(seconds).replace(/:00$/, '');

const shown = (calls: StoredCall[] | null): Call[] | undefined =>
  calls?.map(({ stop, arrives, departs }, index) => ({
    stop,
    arrival: index > 0 ? time(arrives) : undefined,
    departure: index < calls.length - 1 ? time(departs) : undefined,
  }));

const differing = (before?: Details | null, after?: Details | null, stop?: string): DetailChange[] =>
  before && after
    ? Object.keys(before)
        .filter((field) => before[field] !== after[field])
        .map((field) => ({ field, stop, before: before[field], after: after[field] }) as DetailChange)
    : [];

/** Each call is held against the same visit to the same stop. */
function detailsOf({ old_details, new_details, old_calls, new_calls }: StoredChange): DetailChange[] {
  const visits = groupBy(old_calls ?? [], ({ stop }) => stop);
  const ofCalls = new_calls?.flatMap(({ stop, details }) =>
    differing(visits.get(stop)?.shift()?.details, details, stop),
  );
  return [...differing(old_details, new_details), ...(ofCalls ?? [])];
}

/** The changes that `compareTimetables` found, line by line. */
export async function* changesOf(database: Database): AsyncGenerator<[ChangedLine, JourneyChange]> {
  for await (const stored of (await listed<StoredChange>(database, CHANGES))()) {
    const { line, kind, code, days, dates, old_calls, new_calls } = stored;
    const calls = { before: shown(old_calls), after: shown(new_calls) };
    yield [line, { kind, code, ...calls, details: detailsOf(stored), days, dates: foldDates(dates) }];
  }
}
