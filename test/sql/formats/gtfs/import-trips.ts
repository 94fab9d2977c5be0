import { sqlFile } from '../../../support/sql.js';

sqlFile(
  'formats/gtfs/import/trip_runs.sql',
  {
    given: { gtfs_trips: { row_number: 1, trip_id: 't' }, gtfs_stop_times: { trip_id: 't' } },
    defaults: { gtfs_frequencies: { row_number: 1, trip_id: 't', start_time: '07:00:00', end_time: '08:00:00' } },
  },
  {
    'a trip without frequencies has one run, at its own times': {
      rows: { trip_id: 't', start: null },
    },
    'a trip leaves at each headway up to but not at the end, and once where periods overlap': {
      given: {
        gtfs_frequencies: `
          start_time | end_time | headway_secs
          23:00:00   | 24:00:00 | 1800
          23:30:00   | 24:30:01 | 3600`,
      },
      query: 'select start, count(*) over (partition by journey_key) as with_its_key from target.trip_runs',
      rows: ['23:00', '23:30', '24:30'].map((start) => ({ start, with_its_key: 1 })),
    },
    'a trip whose only period ends as it starts has one row, without a start': {
      given: { gtfs_frequencies: { end_time: '07:00:00', headway_secs: '600' } },
      rows: [{ trip_id: 't', start: null }],
    },
    'frequencies that would give too many stop times are refused': {
      given: {
        gtfs_frequencies: { start_time: '0:00:00', end_time: '999:00:00', headway_secs: '1' },
        gtfs_stop_times: Array(28).fill({ trip_id: 't' }),
      },
      fails: 'more than the limit of 100 million stop times',
    },
    'a run remembers its period in seconds, and whether its times are exact': {
      given: {
        gtfs_frequencies: `
          start_time | end_time | headway_secs | exact_times
          01:00:00   | 02:00:00 | 3600         | 1
          02:00:00   | 02:10:00 | 600          |`,
      },
      rows: `
        start | frequency
        01:00 | 3600 7200 3600 1
        02:00 | 7200 7800 600 0`,
    },
    'a flawed trip has one row without a start, even if it is listed twice and has a sound period': {
      after: ['formats/gtfs/import/flawed_trips.sql'],
      given: {
        gtfs_trips: [1, 2].map((row_number) => ({ row_number, trip_id: 't' })),
        gtfs_frequencies: [{ headway_secs: '0' }, { headway_secs: '600' }],
      },
      rows: { trip_id: 't', start: null },
    },
  },
);

const SHAPES = ['good', 'dot', 'far', 'unordered', 'missing'];

sqlFile(
  'formats/gtfs/import/trip_paths.sql',
  { defaults: { gtfs_shapes: { shape_pt_lat: 60, shape_pt_lon: 10, shape_pt_sequence: 1 } } },
  {
    'a shape needs two points, and all of them must be readable': {
      given: {
        gtfs_shapes: [
          ...['good', 'good', 'dot', 'far', 'far', 'unordered', 'unordered'].map((shape_id) => ({ shape_id })),
          { shape_id: 'far', shape_pt_lat: 91 },
          { shape_id: 'unordered', shape_pt_sequence: null },
        ],
        gtfs_trips: SHAPES.map((id, row_number) => ({ row_number, trip_id: id, shape_id: id })),
        gtfs_stop_times: SHAPES.map((trip_id) => ({ trip_id })),
      },
      rows: { trip_id: 'good', shape_id: 'good' },
    },
    'trips share a path if they have the same shape, and the same stops in the same order at the same distances': {
      given: {
        gtfs_shapes: ['S', 'S', 'T', 'T'].map((shape_id) => ({ shape_id })),
        gtfs_trips: ['one', 'same', 'back', 'further', 'other'].map((trip_id, row_number) => ({
          row_number,
          trip_id,
          shape_id: trip_id === 'other' ? 'T' : 'S',
        })),
        gtfs_stop_times: `
          trip_id | stop_sequence | stop_id | shape_dist_traveled
          one     | 1             | a       |
          one     | 2             | b       |
          same    | 2             | b       |
          same    | 1             | a       |
          back    | 1             | b       |
          back    | 2             | a       |
          further | 1             | a       |
          further | 2             | b       | 9
          other   | 1             | a       |
          other   | 2             | b       |`,
      },
      query: 'select list(trip_id order by trip_id) as trips from own_rows group by path_id',
      rows: ['[one, same]', '[back]', '[further]', '[other]'].map((trips) => ({ trips })),
    },
  },
);

sqlFile(
  'formats/gtfs/import/imported_journeys.sql',
  {
    after: ['formats/gtfs/import/trip_runs.sql', 'formats/gtfs/import/trip_signs.sql'],
    given: { import_zone: { time_zone: 'Europe/Oslo', replaces_own: false }, gtfs_calendar: { service_id: 's' } },
    defaults: { gtfs_trips: { route_id: 'r', service_id: 's' } },
  },
  {
    'a trip has its line, direction, block, path and access, and a run by frequency has its start in its id': {
      given: {
        gtfs_trips: `
          row_number | trip_id | trip_short_name | direction_id | block_id | wheelchair_accessible
          1          | a       | 101             | 0            | B        | 1
          2          | b       |                 | 1            |          | 2
          3          | c       |                 |              |          | 0`,
        gtfs_frequencies: { trip_id: 'b', start_time: '25:05:09', end_time: '25:10:00', headway_secs: '600' },
        trip_paths: { trip_id: 'a', path_id: 'P' },
      },
      rows: `
        id       | place            | line_id | calendar_id | public_code | direction | block_id | path_id | wheelchair_access | fault
        a        | trips.txt, data row 1 | r       | s           | 101         | outbound  | B        | P       | true              |
        b-250509 | trips.txt, data row 2 | r       | s           |             | inbound   |          |         | false             |
        c        | trips.txt, data row 3 | r       | s           |             |           |          |         |                   |`,
    },
    'a trip that cannot be used has its true reason': {
      given: {
        gtfs_trips: `
          row_number | trip_id | service_id
          1          |         | s
          2          | window  | s
          3          | flawed  | s
          4          | never   | s
          5          | lost    | missing
          6          | dated   | d`,
        gtfs_calendar_dates: { service_id: 'd' },
        gtfs_stop_times: { trip_id: 'window', start_pickup_drop_off_window: '07:00:00' },
        gtfs_frequencies: ['flawed', 'never'].map((trip_id) => ({
          trip_id,
          start_time: '7:00',
          end_time: '7:00',
          headway_secs: '600',
        })),
        flawed_trips: { trip_id: 'flawed', reason: 'unreadable', detail: 'A bad time' },
      },
      rows: `
        id     | fault           | detail
        ''     | no_id           |
        window | flexible        |
        flawed | unreadable      | A bad time
        never  | empty_frequency |
        lost   | unknown_days    | No calendar has the service_id "missing"
        dated  |                 |`,
    },
    'a trip is in the time zone of its agency, and else in that of the timetable': {
      given: {
        gtfs_agency: { row_number: 1, agency_id: 'uk', agency_timezone: 'Europe/London' },
        gtfs_routes: [{ route_id: 'abroad', agency_id: 'uk' }, { route_id: 'r' }],
        gtfs_trips: [
          { row_number: 1, trip_id: 'a', route_id: 'abroad' },
          { row_number: 2, trip_id: 'b' },
        ],
      },
      rows: [
        { id: 'a', time_zone: 'Europe/London' },
        { id: 'b', time_zone: 'Europe/Oslo' },
      ],
    },
    'a trip remembers its ids, and a headsign that is missing or is not shown at its first stop': {
      given: {
        gtfs_trips: `
          row_number | trip_id | trip_headsign | bikes_allowed
          1          | a       | Town          | 2
          2          | b       | Town          | 0
          3          | c       |               |`,
        gtfs_stop_times: `
          trip_id | stop_sequence | stop_headsign
          a       | 10            | Port
          a       | 9             |
          b       | 1             | Port`,
        trip_paths: { trip_id: 'a', shape_id: 'S' },
      },
      rows: [
        { trip_id: 'a', service_id: 's', shape_id: 'S', bikes_allowed: '2', last_headsign: 'Port' },
        { trip_id: 'b', service_id: 's', trip_headsign: 'Town' },
        { trip_id: 'c', service_id: 's', has_headsign: 'false' },
      ].map((gtfs) => ({ gtfs: JSON.stringify(gtfs) })),
    },
  },
);

sqlFile(
  'formats/gtfs/import/imported_calls.sql',
  {
    after: ['formats/gtfs/import/clock_wraps.sql', 'formats/gtfs/import/trip_runs.sql'],
    given: { gtfs_trips: { row_number: 1, trip_id: 't', trip_headsign: 'Town' } },
    defaults: { gtfs_stop_times: { trip_id: 't' } },
  },
  {
    'calls are numbered by the value of their sequence, with their times, signs and ways to board': {
      given: {
        gtfs_stop_times: `
          stop_sequence | stop_id | arrival_time | departure_time | pickup_type | drop_off_type | stop_headsign
          10            | c       | 25:30:15     |                | 1           | 3             |
          0             | a       |              | 7:05           |             | 1             |
          9             | b       | 08:00:00     | 08:01:00       | 2           | 3             | Port`,
      },
      rows: `
        position | source_sequence | stop_id | arrival  | departure | can_board | can_alight | request_method | sign
        1        | 0               | a       |          | 07:05     | true      | false      |                | [Town]
        2        | 9               | b       | 08:00    | 08:01     | true      | true       | phoneCall      | [Port]
        3        | 10              | c       | 25:30:15 |           | false     | true       | handSignal     | [Town]`,
    },
    'a stop without times gets them by distance, evenly where that is missing or stands still, and not at an end': {
      given: {
        gtfs_stop_times: `
          stop_sequence | arrival_time | departure_time | shape_dist_traveled
          1             | 06:50:00     | 07:00:00       | 0
          2             |              |                | 1
          3             | 07:10:00     | 07:20:00       | 10
          4             |              |                | 11
          5             |              |                |
          6             | 07:50:00     | 07:50:00       | 20
          7             |              |                | 20
          8             | 08:00:00     | 08:00:00       | 30
          9             |              |                | 31`,
      },
      rows: `
        position | arrival
        1        | 06:50
        2        | 07:01
        3        | 07:10
        4        | 07:30
        5        | 07:40
        6        | 07:50
        7        | 07:55
        8        | 08:00
        9        |`,
    },
    'a run by frequency leaves at its start, and loses a first arrival that would be before the day': {
      given: {
        gtfs_frequencies: { trip_id: 't', start_time: '00:00:00', end_time: '13:00:00', headway_secs: '43200' },
        gtfs_stop_times: `
          stop_sequence | arrival_time | departure_time
          1             | 06:55:00     | 07:00:00
          2             | 07:30:00     | 07:30:00`,
      },
      query: 'from own_rows join target.trip_runs using (journey_key)',
      rows: `
        start | position | arrival | departure
        00:00 | 1        |         | 00:00
        00:00 | 2        | 00:30   | 00:30
        12:00 | 1        | 11:55   | 12:00
        12:00 | 2        | 12:30   | 12:30`,
    },
    'boarding and alighting each keep their own way to ask': {
      given: {
        gtfs_stop_times: `
          stop_sequence | pickup_type | drop_off_type
          1             | 0           | 0
          2             | 3           | 3
          3             |             | 3
          4             | 2           | 0
          5             | 3           | 2`,
      },
      rows: `
        position | request_method | boarding_request | alighting_request
        1        |                |                  |
        2        | handSignal     |                  |
        3        | handSignal     | noneRequired     |
        4        | phoneCall      |                  | noneRequired
        5        | phoneCall      | handSignal       |`,
    },
    'the sign of a stop ends after it, also on a trip without a headsign': {
      given: {
        gtfs_trips: { row_number: 1, trip_id: 't' },
        gtfs_stop_times: [null, 'Port', null, null].map((stop_headsign, stop_sequence) => ({
          stop_sequence,
          stop_headsign,
        })),
      },
      rows: [null, '[Port]', '[]', null].map((sign, at) => ({ position: at + 1, sign })),
    },
    'times that start again at midnight go on past 24 hours': {
      given: {
        gtfs_stop_times: `
          row_number | stop_sequence | arrival_time | departure_time
          1          | 1             | 23:55:00     | 00:05:00
          2          | 2             | 00:10:00     | 00:10:00`,
      },
      rows: [
        { arrival: '23:55', departure: '24:05' },
        { arrival: '24:10', departure: '24:10' },
      ],
    },
  },
);

sqlFile(
  'formats/gtfs/import/trip_signs.sql',
  {},
  {
    'only a trip with an odd sign at an end has a row': {
      given: {
        gtfs_trips: ['plain', 'first', 'last', 'none'].map((trip_id) => ({ trip_id, trip_headsign: 'Town' })),
        gtfs_stop_times: `
        trip_id | stop_sequence | stop_headsign
        plain   | 1             | Town
        plain   | 2             | Town
        first   | 10            | Pier
        first   | 9             | Pier
        last    | 10            | Depot
        last    | 9             |
        none    | 1             | Town
        none    | 2             |`,
      },
      rows: `
      trip_id | has_other_first_sign | own_last_sign | lacks_last_sign
      first   | true                 |               | false
      last    | false                | Depot         | false
      none    | false                |               | true`,
    },
  },
);
