import type { Database } from '../../base/database.js';
import { addDays, localDate } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { tableOfObjects } from '../../base/json-rows.js';
import { readSql } from '../../base/package.js';
import { eventsOf, KINDS, keyOf, type LiveEvent, type LiveJourney } from '../../formats/live/live-journey.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import type { LogFiles } from '../log-files.js';
import { Catalog, type Dataset } from './catalog.js';
import { IS_FLIGHT, planFile, planIn, plannedJourneys } from './files.js';
import { isWithin, type Part, partsOf } from './parts.js';
import { attachTimetable } from './stores.js';
import { storeTimetableCalls } from './timetable.js';

export interface Span {
  first: string;
  last: string;
}

export interface Plan {
  catalog: Catalog;
  /** The flights that the timetable now has under other ids than the plan. */
  published: Part[];
}

/** The events that a new timetable has as cancelled, or passes over, of a flight that it has in parts. */
function cancelledIn(whole: LiveJourney, parts: Part[]): Set<LiveEvent> {
  const [running, off] = [new Set<LiveEvent | null | undefined>(), new Set<LiveEvent | null | undefined>()];
  for (const { part, places } of parts) {
    for (const event of eventsOf({ calls: whole.calls.slice((places[0] ?? 0) + 1, places.at(-1)) })) off.add(event);
    for (const [index, call] of part.calls.entries())
      for (const kind of KINDS)
        if (call[kind]) (call[kind].isCancelled ? off : running).add(whole.calls[places[index] ?? -1]?.[kind]);
  }
  return new Set(eventsOf(whole).filter((event) => !running.has(event) && (off.has(event) || event.isCancelled)));
}

/**
 * Makes the tables `decided` and `marks`. A flight that a new timetable has with other times or fewer stops stays as it was
 * if its day has begun or any of it is cancelled: it keeps its id, and is held to its first time.
 */
async function decideFlights(database: Database, { publishedAt }: Dataset, today: string): Promise<void> {
  const flightsIn = (table: string): Promise<LiveJourney[]> =>
    plannedJourneys(database, `from ${table} where ${IS_FLIGHT}`);
  const parts = partsOf(await flightsIn('kept_calls'), await flightsIn('fresh_calls'));
  const troubled = new Set(
    (await database.rows<LiveJourney>('select journey_id as id, date from spoken where has_cancellation')).map(keyOf),
  );
  const [decided, marks]: [object[], object[]] = [[], []];
  for (const [whole, own] of groupBy(parts, (part) => part.whole)) {
    const off = cancelledIn(whole, own.filter(isWithin));
    const stays = own.every(isWithin) && (whole.date <= today || off.size > 0 || troubled.has(keyOf(whole)));
    const journey = { journey_id: whole.id, date: whole.date };
    decided.push({ ...journey, is_new: false, stays });
    if (!stays) continue;
    decided.push(...own.map(({ part }) => ({ journey_id: part.id, date: part.date, is_new: true })));
    // A leg that it has lost, and that had not left, is cancelled too.
    const kept = own.flatMap(({ places }) => places.slice(0, -1));
    for (const [index, { departure }] of whole.calls.entries()) {
      const [arrival, isLost] = [
        whole.calls[index + 1]?.arrival,
        !kept.includes(index) && !off.has(departure as LiveEvent),
      ];
      if (isLost && arrival && departure && departure.aimed > Date.parse(`${publishedAt}Z`))
        off.add(departure).add(arrival);
    }
    for (const { position, arrival, departure } of whole.calls)
      marks.push({
        ...{ ...journey, position, cancelled_at: off.size > 0 ? publishedAt : null },
        is_arrival_cancelled: arrival !== null && off.has(arrival),
        is_departure_cancelled: departure !== null && off.has(departure),
      });
  }
  await tableOfObjects(database, 'decided', 'journey_id varchar, date date, is_new boolean, stays boolean', decided);
  const columns =
    'journey_id varchar, date date, position integer, is_arrival_cancelled boolean, is_departure_cancelled boolean, cancelled_at timestamptz';
  await tableOfObjects(database, 'marks', columns, marks);
}

const CHANGED_DATES = `
  with old as (select date, sum(hash(kept_calls)) as digest from kept_calls group by all), new as (select date, sum(hash(plan)) as digest from plan group by all)
  select date::varchar from old full join new using (date) where old.digest is distinct from new.digest`;

/**
 * Brings the kept plans of some dates up to date with the timetable, as of an instant. `state` is SQL for the journeys that sources have spoken of.
 * The stores are let go at once, so that a run can replace them.
 */
export function keepPlans(
  invocation: Invocation,
  files: LogFiles,
  span: Span,
  now: number,
  state: string,
): Promise<Plan> {
  return withWorkDatabase(invocation, async (database) => {
    if (!(await attachTimetable(database, invocation))) return { catalog: new Catalog(), published: [] };
    const kept = files.dayFiles('plan');
    // The days of an outage were planned too.
    const outage = kept.findLast(({ day }) => day < span.first)?.day;
    const first = outage ? addDays(outage, 1) : span.first;
    await database.run(`
      create table plan_dates as select range::date as date from range(date '${first}', date '${span.last}' + 1, interval 1 day);
      create view kept_calls as from ${planIn(
        files,
        kept.filter(({ day }) => day >= first && day <= span.last),
      )};
      create table spoken as
      select id as journey_id, date, list_bool_or([call.arrival.isCancelled or call.departure.isCancelled for call in calls]) as has_cancellation
      from ${state} where isListed or source != 'avinor'`);
    const catalog = await storeTimetableCalls(database, invocation);
    const dataset = catalog.dataset as Dataset;
    await decideFlights(database, dataset, localDate(now, dataset.timeZone));
    await database.run(`create table plan as ${readSql('realtime/plan/merged.sql')}`, {
      now,
      first: dataset.firstDate,
      last: dataset.lastDate,
    });
    for (const date of await database.texts(CHANGED_DATES))
      await files.write(database, planFile(date), `from plan where date = '${date}' order by journey_id, position`);
    const flightsIn = (table: string): Promise<LiveJourney[]> =>
      plannedJourneys(database, `from ${table} where ${IS_FLIGHT}`);
    const published = partsOf(
      await flightsIn('plan'),
      await flightsIn('((from plan limit 0) union all by name from published_calls)'),
    );
    return { catalog, published: published.filter(isWithin) };
  });
}
