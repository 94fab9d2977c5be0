import type { Database } from '../base/database.js';
import type { Journey, Line, Timetable } from './model.js';

const DATASET = `
  select dataset.* replace (strftime(published_at, '%Y-%m-%dT%H:%M:%SZ') as published_at), span.*
  from target.dataset, (select min(date) as first_date, max(date) as last_date from target.day_type_dates) as span`;

const LINES = `
  with stops_in_order as (
    select pattern_id as id, list(struct_pack(stop_id, can_board, can_alight, request_method, destination_id) order by position) as stops
    from target.pattern_stops group by all
  ), patterns_of_line as (
    select line_id as id, list(struct_pack(id, name, direction, stops) order by id) as patterns
    from target.patterns join stops_in_order using (id) group by all
  )
  select * from target.lines join patterns_of_line using (id) order by id`;

const JOURNEYS = `
  with times as (
    select journey_id as id, list(struct_pack(arrival, departure) order by position) as passing_times
    from target.passing_times group by all
  ), first_dates as (
    select day_type_id, min(date) as first_date from target.day_type_dates group by all
  ), days as (
    select journey_id as id, list(day_type_id order by first_date, day_type_id) as day_type_ids
    from target.journey_day_types join first_dates using (day_type_id) group by all
  )
  select journeys.*, patterns.line_id, passing_times, day_type_ids
  from target.journeys join times using (id) join days using (id) join target.patterns on patterns.id = pattern_id
  order by line_id, journeys.id`;

/** Reads the timetable tables of the target store, in an order that depends on their content alone. */
export async function readTimetable(database: Database): Promise<Timetable> {
  const table = <Row>(name: string): Promise<Row[]> => database.rows<Row>(`from target.${name} order by id`);
  const lines = await database.rows<Line>(LINES);
  const linesById = new Map(lines.map((line) => [line.id, line]));

  async function* journeysByLine(): AsyncGenerator<[Line, Journey[]]> {
    let batch: [Line, Journey[]] | undefined;
    for await (const journey of database.stream<Journey>(JOURNEYS)) {
      if (batch?.[0].id !== journey.line_id) {
        if (batch) yield batch;
        batch = [linesById.get(journey.line_id) as Line, []];
      }
      batch[1].push(journey);
    }
    if (batch) yield batch;
  }

  return {
    dataset: await database.row(DATASET),
    authorities: await table('authorities'),
    operators: await table('operators'),
    networks: await table('networks'),
    stops: await table('stops'),
    destinations: await table('destinations'),
    dayTypes: await database.rows(`
      select day_type_id as id, list(date order by date) as dates
      from target.day_type_dates group by all order by min(date), id`),
    lines,
    journeysByLine,
  };
}
