import type { Listing } from '../base/batches.js';
import { readSql } from '../base/package.js';
import type { Dataset } from './model.js';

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
  ) using (id)
  where is_describable`;

/** Of stops at one quay, the first says where it is. */
const PLACED_LINKS = `
  with quays as (select id, arg_min_null([latitude, longitude], id) over (partition by coalesce(quay_id, id)) as position from stops)
  select links.*, here.position as start, there.position as finish
  from links join quays as here on here.id = from_stop_id join quays as there on there.id = to_stop_id`;

/** A link may have thousands of points. */
const LINKS_PER_BATCH = 200;

export const TRANSFERS = `(${readSql('timetable/transfers.sql')})`;

/** What the lines have in common. */
export const SHARED = {
  authorities: { rows: 'from authorities order by id' },
  operators: { rows: 'from operators order by id' },
  networks: { rows: 'from networks order by id' },
  stops: { rows: 'from placed_stops order by id' },
  stations: { rows: `from (${stationsOf(WITH_MODES)}) order by first_stop_id` },
  destinations: { rows: 'from destinations order by id' },
  lines: { rows: 'from lines where id in (select line_id from line_journeys) order by id' },
  zones: { rows: 'from zones order by id' },
  notices: { rows: 'from notices order by id' },
  links: { rows: `${PLACED_LINKS} order by links.id`, batch: LINKS_PER_BATCH },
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

/** Most timetables have no use for the sequence numbers, which are a third of the work. */
export const passingTimesIn = ({ has }: Dataset): string =>
  has.sequences
    ? JOURNEY_LISTS.passing_times.replace('departure', 'departure, source_sequence')
    : JOURNEY_LISTS.passing_times;

/** One row per line and notice of the line itself, of a call or of a journey. */
export const NOTICED = `
  select id as line_id, id as object_id, null::integer as position, unnest(notice_ids) as notice_id from lines
  union all select line_id, pattern_id, position, unnest(notice_ids) from pattern_stops join patterns on id = pattern_id
  union all select line_id, id, null, unnest(notice_ids) from line_journeys`;

/** What each line has or uses, in the order of the lines. */
export const BY_LINE = {
  patterns: {
    rows: 'from patterns order by line_id, id',
    lists: {
      stops: `
        select pattern_id as id, position, struct_pack(*columns(* exclude (pattern_id, position))) as item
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
  zones: usedBy('zones', 'select line_id, unnest(zone_ids) as id from line_stops join stops on stops.id = stop_id'),
  notices: usedBy('notices', `select line_id, notice_id as id from (${NOTICED})`),
  links: {
    ...usedBy(
      `(${PLACED_LINKS})`,
      'select line_id, link_id as id from pattern_stops join patterns on patterns.id = pattern_id',
    ),
    batch: LINKS_PER_BATCH,
  },
  stations: {
    rows: `select *, group_id as line_id from (${stationsOf(`
      select placed_stops.*, line_id as group_id, [mode] as modes
      from line_stops join placed_stops on placed_stops.id = stop_id join lines on lines.id = line_id`)})
      order by line_id, first_stop_id`,
  },
} satisfies Record<string, Listing>;
