import { sqlFile } from '../../../support/sql.js';
import { step } from './steps.js';

const BY_JOURNEY = `select row_id, list(arrival order by position) as arrivals, list(departure order by position) as departures
  from target.run_timings join target.journey_sources using (timing_id) group by all`;

sqlFile(
  step('run_timings'),
  {
    after: [step('journey_sources')],
    given: {
      netex_journeys: { row_id: 1 },
      netex_patterns: { row_id: 9, id: 'P' },
      netex_pattern_stops: `
        id | position | stop_point_id | timing_link_id
        p1 | 1        | a             | ab
        p2 | 2        | b             | bc
        p3 | 3        | c             |`,
    },
    defaults: { netex_journeys: { pattern_id: 'P' }, netex_pattern_stops: { pattern_row_id: 9 } },
    query: BY_JOURNEY,
  },
  {
    'run and wait times add up, without a wait at either end': {
      given: {
        netex_durations: `
          pattern_row_id | link_id | point_id | seconds
          9              | ab      |          | 100
          9              | bc      |          | 200
          9              |         | a        | 10
          9              |         | p2       | 20
          9              |         | c        | 30`,
      },
      rows: { arrivals: '[0, 100, 320]', departures: '[0, 120, 320]' },
    },
    "a journey's own time outranks its pattern's for its type, then the type's, then the pattern's for any": {
      given: {
        netex_journeys: ['rush', 'rush', 'night', 'other'].map((demand_type_id, at) => ({
          row_id: at + 1,
          demand_type_id,
        })),
        netex_durations: `
          journey_row_id | pattern_row_id | demand_type_id | link_id | seconds
          1              |                |                | ab      | 400
                         | 9              | rush           | ab      | 300
                         |                | rush           | ab      | 250
                         |                | night          | ab      | 200
                         | 9              |                | ab      | 100
                         | 9              |                | bc      | 1`,
      },
      rows: `
        row_id | arrivals
        1      | [0, 400, 401]
        2      | [0, 300, 301]
        3      | [0, 200, 201]
        4      | [0, 100, 101]`,
    },
    'links that the pattern does not name are known by their ends, and a timing point takes time but is no stop': {
      given: {
        netex_pattern_stops: `
          position | point_position | stop_point_id | wait
          1        | 1              | a             |
                   | 2              | t             | 5
          2        | 3              | b             |`,
        netex_links: ['at', 'tb', 'ab'].map((id) => ({ id, from_id: id[0], to_id: id[1] })),
        netex_durations: `
          journey_row_id | link_id | seconds
          1              | at      | 100
          1              | tb      | 200
          1              | ab      | 999`,
      },
      rows: { arrivals: '[0, 305]', departures: '[0, 305]' },
    },
    'no stop after a missing run time has a time, and a journey with passing times has no timing': {
      given: {
        netex_journeys: [{ row_id: 1 }, { row_id: 2 }],
        netex_passing_times: { journey_row_id: 2 },
        netex_durations: { pattern_row_id: 9, link_id: 'bc', seconds: 200 },
      },
      rows: { row_id: 1, arrivals: '[0, null, null]', departures: '[0, null, null]' },
    },
  },
);

sqlFile(
  step('journey_starts'),
  {
    after: [step('journey_sources')],
    given: {
      netex_headways: `
        id      | first_departure | last_departure | seconds
        morning | 07:00           | 08:00          | 00:30
        later   | 08:00           | 09:10          | 01:00
        night   | 23:30           | 00:30          | 01:00
        zero    | 07:00           | 08:00          | 0
        endless | 07:00           |                | 00:30
        huge    | 0               | 20000:00       | 1`,
    },
    defaults: { netex_journeys: { row_id: 1, is_template: true } },
  },
  {
    'a plain journey is one run, which its departure moves only if it has no passing times': {
      given: {
        netex_journeys: [1, 2].map((row_id) => ({
          row_id,
          is_template: false,
          departure: '06:00',
          headway_ids: '[morning]',
        })),
        netex_passing_times: { journey_row_id: 1, position: 1, departure: '06:00' },
      },
      rows: `
        row_id | start | shift
        1      |       | 0
        2      |       | 06:00`,
    },
    'a template leaves at each headway up to and at its last departure, and once where groups meet': {
      given: {
        netex_journeys: { headway_ids: '[morning, later]' },
        netex_passing_times: `
          journey_row_id | position | arrival | departure
          1              | 1        | 05:55   | 06:00
          1              | 2        | 06:10   |`,
      },
      rows: `
        start | shift
        07:00 | 01:00
        07:30 | 01:30
        08:00 | 02:00
        09:00 | 03:00`,
    },
    'a last departure before the first is on the next day': {
      given: { netex_journeys: { headway_ids: '[night]' } },
      rows: ['23:30', '24:30'].map((start) => ({ start, shift: start })),
    },
    'a template with any group that gives no departures has one row without a start': {
      given: {
        netex_journeys: ['[morning, zero]', '[endless]', '[morning, missing]', '[]'].map((headway_ids, row_id) => ({
          row_id,
          headway_ids,
        })),
      },
      rows: [0, 1, 2, 3].map((row_id) => ({ row_id, start: null })),
    },
    'headways that give too many stop times are refused': {
      given: {
        netex_journeys: { headway_ids: '[huge]', calls_row_id: 9 },
        netex_pattern_stops: [1, 2].map((position) => ({ pattern_row_id: 9, position })),
      },
      fails: 'more than the limit of 100 million stop times',
    },
  },
);

sqlFile(
  step('journey_runs'),
  {},
  {
    'a journey has a run for each set of quays, and its first has its own key': {
      given: {
        journey_starts: [{ row_id: 1 }, { row_id: 2 }],
        quay_variants: [0, 1].map((variant) => ({ row_id: 2, variant })),
      },
      rows: `
        journey_key | row_id | variant
        1           | 1      |
        2           | 2      | 0
        4294967298  | 2      | 1`,
    },
    'a departure of a template has only the sets of quays that name it': {
      given: {
        journey_starts: [10, 20].map((start) => ({ row_id: 1, start })),
        quay_variants: ['[10]', '[10, 20]'].map((starts, variant) => ({ row_id: 1, variant, starts })),
      },
      rows: `
        start | variant
        10    | 0
        10    | 1
        20    | 1`,
    },
  },
);

sqlFile(
  step('imported_calls'),
  {
    given: {
      journey_runs: { journey_key: 70, shift: 0 },
      journey_sources: { row_id: 7 },
      netex_pattern_stops: `
        id | position | stop_point_id
        p1 | 1        | a
        p2 | 2        | b`,
      netex_passing_times: [{ position: 1 }, { position: 2 }],
    },
    defaults: {
      journey_runs: { row_id: 7 },
      journey_sources: { stops_row_id: 2 },
      netex_pattern_stops: { pattern_row_id: 2 },
      netex_passing_times: { journey_row_id: 7 },
    },
  },
  {
    'a passing time is at the stop that it names': {
      given: {
        netex_passing_times: `
          position | pattern_stop_id | arrival | departure | source_sequence
          1        | p2              | 08:00   |           | 20
          2        | p1              |         | 07:00     | 10
          3        | missing         | 09:00   |           | 30`,
      },
      rows: `
        journey_key | position | stop_id | arrival | departure | source_sequence
        70          | 1        | a       |         | 07:00     | 10
        70          | 2        | b       | 08:00   |           | 20`,
    },
    'a passing time that names no stop is at the one in its own place': {
      given: { netex_passing_times: { position: 2, arrival: '08:00' } },
      rows: { position: 2, stop_id: 'b', arrival: '08:00' },
    },
    'so are all in a pattern whose stops share an id': {
      given: {
        netex_pattern_stops: ['a', 'b'].map((stop_point_id, at) => ({ id: 'p', position: at + 1, stop_point_id })),
        netex_passing_times: [1, 2].map((position) => ({ position, pattern_stop_id: 'p', arrival: `0${position}:00` })),
      },
      rows: `
        stop_id | arrival
        a       | 01:00
        b       | 02:00`,
    },
    'the time at a timing point is not taken for that of the next stop': {
      given: {
        netex_pattern_stops: `
          id | position | point_position | stop_point_id
          p1 | 1        | 1              | a
          pt |          | 2              | t
          p2 | 2        | 3              | b`,
        netex_passing_times: [1, 2, 3].map((position) => ({ position, arrival: `0${position}:00` })),
      },
      rows: `
        stop_id | arrival
        a       | 01:00
        b       | 03:00`,
    },
    'each run moves the passing times, or the run and wait times, by its shift': {
      given: {
        journey_sources: [{ row_id: 7 }, { row_id: 8, timing_id: 'T' }],
        journey_runs: `
          journey_key | row_id | shift
          70          | 7      | 00:00
          71          | 7      | 00:30
          80          | 8      | 23:55`,
        netex_passing_times: { position: 2, arrival: '07:00', departure: '07:01' },
        run_timings: { timing_id: 'T', position: 2, arrival: '00:10', departure: '00:12' },
      },
      rows: `
        journey_key | stop_id | arrival | departure
        70          | b       | 07:00   | 07:01
        71          | b       | 07:30   | 07:31
        80          | b       | 24:05   | 24:07`,
    },
    "the journey's sign is at its first stop, and a stop's own has its vias in order": {
      given: {
        journey_sources: { row_id: 7, destination_id: 'hill' },
        netex_pattern_stops: [null, null, 'town'].map((destination_id, at) => ({
          id: at,
          position: at + 1,
          destination_id,
        })),
        netex_passing_times: [1, 2, 3].map((position) => ({ position })),
        netex_destinations: `
          id   | front_text | via_ids
          town | Town       | [port, missing, hill]
          hill | Hill       | []
          port | Port       | []`,
      },
      rows: `
        position | sign
        1        | [Hill]
        2        |
        3        | [Town, Port, Hill]`,
    },
    'boarding and requests are as the pattern says, or else as the stop point does, or else allowed': {
      given: {
        netex_stop_points: ['a', 'b'].map((id) => ({ id, can_board: false, request_method: 'phoneCall' })),
        netex_pattern_stops: `
          id | position | stop_point_id | can_board | can_alight | request_method | boarding_request | alighting_request
          p1 | 1        | a             | true      | false      | handSignal     | sms              |
          p2 | 2        | b             |           |            |                |                  | stopButton`,
      },
      rows: `
        position | can_board | can_alight | request_method | boarding_request | alighting_request
        1        | true      | false      | handSignal     | sms              |
        2        | false     | true       | phoneCall      |                  | stopButton`,
    },
    'a call has the notices of its stop in the pattern and of its passing time, each once': {
      given: {
        noticed_objects: `
          kind         | object_id | position | notice_ids
          pattern_stop | 2         | 1        | [m, n]
          passing_time | 7         | 1        | [k, n]
          pattern_stop | 7         | 2        | [other]`,
      },
      rows: `
        position | notice_ids
        1        | [k, m, n]
        2        |`,
    },
  },
);
