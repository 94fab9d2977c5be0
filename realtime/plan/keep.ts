// The plan is the timetable's calls on the days around a recording. It is kept on disk, since later timetables lack
// the past. This file merges each new timetable into it.

import { addDays, utcDate } from '../../base/dates.js';
import { readSql } from '../../base/package.js';
import { queryOver } from '../../base/query-over.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import { keepPaths } from '../inference/courses.js';
import type { LogFiles } from '../log-files.js';
import type { Span } from '../span.js';
import { Catalog, type Dataset } from './catalog.js';
import { Corrections } from './corrections.js';
import { decideFlights } from './decide-flights.js';
import { planFile, plannedCallsOn, plannedFlights } from './files.js';
import { hasNoNewStop, type Part, partsOf } from './parts.js';
import { attachTimetable } from './stores.js';
import { storeTimetableCalls } from './timetable.js';

export interface Plan {
  catalog: Catalog;
  corrections: Corrections;
  /** The flights that the timetable now has under other ids than the plan. */
  published: Part[];
}

/** A span that goes back to the last kept plan before it, so that the days of an outage are planned too. */
function withOutage(files: LogFiles, { first, last }: Span): Span {
  const lastKept = files.dayFiles('plan').findLast(({ day }) => day < first);
  return { first: lastKept ? addDays(lastKept.day, 1) : first, last };
}

/**
 * Brings the kept plans of some dates up to date with the timetable, as of the instant `now`. `state` is SQL for the
 * state's journeys on those dates. The stores are let go at once, so that a run can replace them.
 */
export function keepPlans(
  invocation: Invocation,
  files: LogFiles,
  span: Span,
  now: number,
  state: string,
): Promise<Plan> {
  return withWorkDatabase(invocation, async (database) => {
    const dataset = await attachTimetable(database, invocation);
    if (!dataset) return { catalog: new Catalog(), corrections: new Corrections(), published: [] };
    const corrections = dataset.is_flights ? await Corrections.of(database, invocation) : new Corrections();
    const dates = withOutage(files, span);
    await database.runFile('realtime/plan/macros.sql');
    await database.runFile('realtime/plan/work_tables.sql', dates);
    // `kept_calls` is the plan on disk, and `spoken` is the journeys that a real-time source has reported on.
    await database.run(`
      create view kept_calls as from ${plannedCallsOn(files, dates)};
      create table spoken as from ${queryOver('realtime/plan/spoken.sql', { state_rows: state })}`);
    // This makes `published_calls`, which is the timetable, and `fresh_calls`, which also has its cancelled flights.
    const catalog = await storeTimetableCalls(database, invocation);
    await keepPaths(database, files, utcDate(now));
    const { publishedAt, firstDate, lastDate } = catalog.dataset as Dataset;
    await decideFlights(database, publishedAt, catalog.dateAt(now));
    const merging = { now, first: firstDate, last: lastDate };
    await database.run(`create table plan as ${readSql('realtime/plan/merged.sql')}`, merging);
    const callsOfDate = 'from plan where date = $date::date order by journey_id, position';
    for (const { date } of await database.rowsOf('realtime/plan/changed_dates.sql'))
      await files.write(database, planFile(date), callsOfDate, { date });
    const parts = partsOf(await plannedFlights(database, 'plan'), await plannedFlights(database, 'published_calls'));
    return { catalog, corrections, published: parts.filter(hasNoNewStop) };
  });
}
