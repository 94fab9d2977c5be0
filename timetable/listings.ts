import type { Listing } from '../base/batches.js';
import { readSql } from '../base/package.js';

// What writers list, in an order that depends on the content alone.

/** A query of the stations of some stops, given as a query of `placed_stops` with `group_id` and `modes`. */
export const stationsOf = (stops: string): string =>
  `with grouped_stops as (${stops}) from (${readSql('timetable/stations.sql')})`;

const WITH_MODES = `
  select placed_stops.*, '' as group_id, modes from placed_stops
  join (
    select stop_id as id, list(distinct mode) as modes from pattern_stops
    join (
      select distinct patterns.id as pattern_id, coalesce(journeys.mode, lines.mode) as mode
      from patterns join lines on lines.id = line_id left join journeys on pattern_id = patterns.id
    ) using (pattern_id)
    group by all
  ) using (id)`;

/** What the lines have in common. */
export const SHARED = {
  authorities: { rows: 'from authorities order by id' },
  operators: { rows: 'from operators order by id' },
  networks: { rows: 'from networks order by id' },
  stops: { rows: 'from placed_stops order by id' },
  stations: { rows: `from (${stationsOf(WITH_MODES)}) order by first_stop_id` },
  destinations: { rows: 'from destinations order by id' },
  lines: { rows: 'from lines where id in (select line_id from line_journeys) order by id' },
} satisfies Record<string, Listing>;

const usedBy = (table: string, uses: string): Listing => ({
  rows: `from ${table} join (select distinct * from (${uses})) using (id) order by line_id, id`,
});

const JOURNEY_LISTS = {
  passing_times: 'select journey_id as id, position, struct_pack(arrival, departure) as item from passing_times',
  day_type_ids: `
    select journey_id as id, struct_pack(first_date, day_type_id) as position, day_type_id as item from journey_day_types
    join (select day_type_id, min(date) as first_date from day_type_dates group by all) using (day_type_id)`,
};

/** What each line has or uses, in the order of the lines. */
export const BY_LINE = {
  patterns: {
    rows: 'from patterns order by line_id, id',
    lists: {
      stops: `
        select pattern_id as id, position, struct_pack(stop_id, can_board, can_alight, request_method, destination_id) as item
        from pattern_stops`,
    },
  },
  journeys: { rows: 'from line_journeys order by line_id, id', lists: JOURNEY_LISTS },
  authorities: usedBy(
    'authorities',
    'select lines.id as line_id, authority_id as id from lines join networks on networks.id = network_id',
  ),
  operators: usedBy(
    'operators',
    'select id as line_id, operator_id as id from lines union select line_id, run_by from line_journeys',
  ),
  stops: usedBy('placed_stops', 'select line_id, stop_id as id from line_stops'),
  stations: {
    rows: `select *, group_id as line_id from (${stationsOf(`
      select placed_stops.*, line_id as group_id, [mode] as modes
      from line_stops join placed_stops on placed_stops.id = stop_id join lines on lines.id = line_id`)})
      order by line_id, first_stop_id`,
  },
} satisfies Record<string, Listing>;
