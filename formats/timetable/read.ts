import type { Database } from '../../pipeline/database.js';
import type { Journey, Line, Timetable } from './model.js';

const datasetQuery = (store: string): string => `
  select dataset.* replace (strftime(published_at, '%Y-%m-%dT%H:%M:%SZ') as published_at), span.*
  from ${store}.dataset, (select min(date) as first_date, max(date) as last_date from ${store}.day_type_dates) as span`;

const linesQuery = (store: string): string => `
  with stops_in_order as (
    select pattern_id as id, list({stop_id: stop_id, can_board: can_board, can_alight: can_alight, destination_id: destination_id} order by position) as stops
    from ${store}.pattern_stops group by all
  ), patterns_of_line as (
    select line_id as id, list({id: id, name: name, direction: direction, stops: stops} order by id) as patterns
    from ${store}.patterns join stops_in_order using (id) group by all
  )
  select * from ${store}.lines join patterns_of_line using (id) order by id`;

const journeysQuery = (store: string): string => `
  with times as (
    select journey_id as id, list({arrival: arrival, departure: departure} order by position) as passing_times
    from ${store}.passing_times group by all
  ), first_dates as (
    select day_type_id, min(date) as first_date from ${store}.day_type_dates group by all
  ), days as (
    select journey_id as id, list(day_type_id order by first_date, day_type_id) as day_type_ids
    from ${store}.journey_day_types join first_dates using (day_type_id) group by all
  )
  select journeys.*, patterns.line_id, passing_times, day_type_ids
  from ${store}.journeys join times using (id) join days using (id) join ${store}.patterns on patterns.id = pattern_id
  order by line_id, journeys.id`;

/** Reads the timetable tables of an attached store, in an order that depends on their content alone. */
export async function readTimetable(database: Database, store = 'target'): Promise<Timetable> {
  const table = <Row>(name: string): Promise<Row[]> => database.rows<Row>(`from ${store}.${name} order by id`);
  const lines = await database.rows<Line>(linesQuery(store));
  const linesById = new Map(lines.map((line) => [line.id, line]));

  async function* journeysByLine(): AsyncGenerator<[Line, Journey[]]> {
    let batch: [Line, Journey[]] | undefined;
    for await (const journey of database.stream<Journey>(journeysQuery(store))) {
      if (batch?.[0].id !== journey.line_id) {
        if (batch) yield batch;
        batch = [linesById.get(journey.line_id) as Line, []];
      }
      batch[1].push(journey);
    }
    if (batch) yield batch;
  }

  return {
    dataset: await database.row(datasetQuery(store)),
    authorities: await table('authorities'),
    operators: await table('operators'),
    networks: await table('networks'),
    stops: await table('stops'),
    destinations: await table('destinations'),
    dayTypes: await database.rows(`
      select day_type_id as id, list(date order by date) as dates
      from ${store}.day_type_dates group by all order by min(date), id`),
    lines,
    journeysByLine,
  };
}
