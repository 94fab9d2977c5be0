import { sqlFile } from '../../../support/sql.js';

sqlFile(
  'formats/netex/import/imported_dataset.sql',
  {},
  {
    'the usual codespace, zone and language win, and the latest timestamp, which is UTC unless it says otherwise': {
      given: {
        netex_journeys: ['AAA:J:1', 'BBB:J:1', 'BBB:J:2', 'plain1', 'plain2', 'plain3'].map((id) => ({ id })),
        netex_files: `
        file | participant | time_zone    | language | published_at
        a    | Sender      | Europe/Paris | no       | 2026-01-12T07:30:00+01:00
        b    | Sender      | Europe/Oslo  |          | 2026-01-12T07:00:00
        c    |             | Europe/Oslo  |          | soon`,
      },
      rows: {
        codespace_hint: 'BBB',
        participant: 'Sender',
        time_zone: 'Europe/Oslo',
        language: 'no',
        published_at: '07:00',
      },
    },
    'without Nordic ids, the codespace comes from the participant': {
      given: { netex_journeys: { id: 'plain' }, netex_files: { participant: 'Sender' } },
      rows: { codespace_hint: 'Sender', time_zone: null },
    },
  },
);

sqlFile(
  'formats/netex/import/imported_organisations.sql',
  {},
  {
    'the first definition holds, and the legal name stands in for the name': {
      given: {
        netex_organisations: `
      id | name  | legal_name
      a  | Zebra |
      a  | Ant   | Ant AS
      b  |       | Boats AS`,
      },
      rows: `
      id | name     | legal_name
      a  | Zebra    |
      b  | Boats AS | Boats AS`,
    },
  },
);

sqlFile(
  'formats/netex/import/imported_stops.sql',
  {},
  {
    'a stop is placed by its quay, else by itself, else by its stop place, and the register outranks the delivery': {
      given: {
        netex_stop_points: `
        id | name  | latitude | longitude
        a  | Own   | 1        | 1
        a  | Later | 9        | 9
        b  |       | 2        | 2
        c  |       |          |`,
        netex_stop_assignments: `
        stop_point_id | quay_id | stop_place_id
        a             | Q       | other
        a             | later   |
        b             |         | S
        c             |         | S`,
        register_places: { id: 'Q', stop_place_id: 'S', name: 'Quay', latitude: 3, longitude: 3 },
        places: `
        id | name    | latitude | longitude
        Q  | Stale   | 8        | 8
        S  | Central | 4        | 4`,
      },
      rows: `
      id | name    | quay_id | stop_place_id | stop_place_name | latitude | longitude
      a  | Own     | Q       | S             | Central         | 3        | 3
      b  | Central |         | S             | Central         | 2        | 2
      c  | Central |         | S             | Central         | 4        | 4`,
    },
    'a stop that is called at is listed once, even if it is not defined': {
      given: {
        netex_stop_points: { id: 'a', name: 'Own' },
        netex_pattern_stops: ['a', 'b', 'b', null].map((stop_point_id) => ({ stop_point_id })),
      },
      rows: [
        { id: 'a', name: 'Own' },
        { id: 'b', name: null },
      ],
    },
  },
);

sqlFile(
  'formats/netex/import/imported_lines.sql',
  {},
  {
    'a line without an operator takes the usual one of its journeys, and without an authority the only one': {
      given: {
        netex_organisations: ['Authority', 'Authority', 'Operator'].map((type) => ({ id: `the ${type}`, type })),
        netex_groups: { id: 'G', network_id: 'N', name: 'Coast', authority_id: 'county' },
        netex_lines: `
        id | name   | operator_id | authority_id | group_id
        a  | First  | own         | town         | G
        a  | Second | other       |              |
        b  |        |             | town         |
        c  |        |             |              | missing`,
        imported_journeys: `
        line_id | operator_id
        a       | x
        b       | x
        b       | y
        b       | y
        c       | y
        c       | x`,
      },
      rows: `
      id | name  | operator_id | authority_id  | network_id | network_name
      a  | First | own         | county        | N          | Coast
      b  |       | y           | town          |            |
      c  |       | x           | the Authority |            |`,
    },
    'of several authorities, none is guessed at': {
      given: { netex_organisations: ['a', 'b'].map((id) => ({ id, type: 'Authority' })), netex_lines: { id: 'L' } },
      rows: { id: 'L', authority_id: null },
    },
  },
);

sqlFile(
  'formats/netex/import/imported_calls.sql',
  {
    given: {
      netex_journeys: { row_id: 7, pattern_id: 'P' },
      netex_patterns: `
        row_id | id | version
        1      | P  | 9
        2      | P  | 10`,
      netex_pattern_stops: `
        pattern_row_id | id | position | stop_point_id | destination_id
        1              | p1 | 1        | stale         |
        2              | p1 | 1        | a             | town
        2              | p2 | 2        | b             |`,
      netex_destinations: `
        id   | front_text | via_ids
        town | Town       | [port, missing, hill]
        hill | Hill       | []
        port | Port       | []`,
    },
    defaults: { netex_passing_times: { journey_row_id: 7 } },
  },
  {
    'a passing time is at the stop that it names in the latest version of the pattern, with its sign and vias': {
      given: {
        netex_passing_times: `
        position | pattern_stop_id | arrival | departure
        1        | p2              | 08:00   |
        2        | p1              |         | 07:00
        3        | missing         | 09:00   |`,
      },
      rows: `
        journey_key | position | stop_id | arrival | departure | sign
        7           | 1        | a       |         | 07:00     | [Town, Port, Hill]
        7           | 2        | b       | 08:00   |           |`,
    },
    'a passing time that names no stop is at the one in its own place': {
      given: { netex_passing_times: { position: 2, arrival: '08:00' } },
      rows: { position: 2, stop_id: 'b', arrival: '08:00' },
    },
  },
);

/** Passing times and calls at both stops of the pattern. */
function timesOf(...keys) {
  const calls = keys.flatMap((journey_key) => [1, 2].map((position) => ({ journey_key, position })));
  return { imported_calls: calls, netex_passing_times: calls.map((call) => ({ journey_row_id: call.journey_key })) };
}

sqlFile(
  'formats/netex/import/imported_journeys.sql',
  {
    given: {
      netex_files: [
        { file: 'nordic', is_epip: false },
        { file: 'epip', is_epip: true },
      ],
      netex_routes: { id: 'R', line_id: 'of route', name: 'Route', direction: 'inbound' },
      netex_patterns: `
        row_id | id   | route_id | line_id | name    | direction
        1      | P    | R        |         |         | outbound
        2      | view |          | of view | Pattern | outbound`,
      netex_pattern_stops: [1, 1, 2, 2].map((pattern_row_id) => ({ pattern_row_id })),
    },
    defaults: { netex_journeys: { file: 'nordic', pattern_id: 'P', day_type_ids: '[D]' } },
  },
  {
    'the line is that of the journey, its route or its pattern, and in EPIP the name is the code': {
      given: {
        ...timesOf(1, 2, 3),
        netex_journeys: `
          row_id | id | file   | pattern_id | line_id | name | public_code
          1      | a  | nordic | P          | own     | 101  | 7
          2      | b  | nordic | P          |         | 102  |
          3      | c  | epip   | view       |         | 103  |`,
      },
      rows: `
        id | line_id  | public_code | pattern_name | direction | fault
        a  | own      | 7           | Route        | inbound   |
        b  | of route |             | Route        | inbound   |
        c  | of view  | 103         | Pattern      | outbound  |`,
    },
    'a journey is ruled out without an id or a pattern, in an older version, or when cancelled or flexible': {
      given: {
        ...timesOf(1, 2, 3, 4, 5, 6, 7, 8, 9),
        netex_lines: { id: 'flex', is_flexible: true },
        netex_journeys: `
          row_id | id | version | alteration | line_id | pattern_id | day_type_ids
          1      |    |         |            |         | P          | [D]
          2      | a  | 9       |            |         | P          | [D]
          3      | a  | 10      |            |         | P          | [D]
          4      | b  |         | replaced   |         | P          | [D]
          5      | c  |         |            | flex    | P          | [D]
          6      | d  |         |            |         | missing    | [D]
          7      | e  |         |            |         | P          | []
          8      | f  |         |            |         | P          | []
          9      | g  |         |            |         | P          | [D]`,
        netex_dated_journeys: `
          journey_id | alteration
          e          | cancellation
          f          | cancellation
          f          |
          g          | cancellation`,
      },
      rows: `
        journey_key | fault
        1           | no_id
        2           | other_version
        3           |
        4           | cancelled
        5           | flexible
        6           | unknown_pattern
        7           | cancelled
        8           |
        9           |`,
    },
    'a journey is flexible also when only its pattern names the flexible line': {
      given: {
        ...timesOf(1),
        netex_lines: { id: 'of view', is_flexible: true },
        netex_journeys: { row_id: 1, id: 'a', pattern_id: 'view' },
      },
      rows: { line_id: 'of view', fault: 'flexible' },
    },
    'passing times that are missing, repeated or too many do not match the pattern': {
      given: {
        netex_journeys: [1, 2, 3].map((row_id) => ({ row_id, id: row_id })),
        netex_passing_times: [2, 2, 3, 3, 3].map((journey_row_id) => ({ journey_row_id })),
        imported_calls: `
          journey_key | position
          2           | 1
          2           | 1
          3           | 1
          3           | 2`,
      },
      rows: Array(3).fill({ fault: 'times_do_not_match_pattern' }),
    },
    'journeys with the same day types share a calendar, unless they have dated journeys': {
      given: {
        netex_journeys: `
          row_id | id | day_type_ids
          1      | a  | [D]
          2      | b  | [D]
          3      | c  | [D, E]
          4      | d  | [D]`,
        netex_dated_journeys: { journey_id: 'd' },
      },
      query: 'select list(id order by id) as journeys from target.imported_journeys group by calendar_id',
      rows: ['[a, b]', '[c]', '[d]'].map((journeys) => ({ journeys })),
    },
  },
);

const january = (...days) => days.map((day) => ({ calendar_id: 'C', date: `2026-01-${day}` }));

sqlFile(
  'formats/netex/import/imported_dates.sql',
  {
    given: {
      imported_journeys: { journey_key: 1, calendar_id: 'C' },
      netex_journeys: { row_id: 1, id: 'J', day_type_ids: '[D, E]' },
      netex_operating_days: [12, 13, 14, 15].map((day) => ({ id: `day${day}`, date: `2026-01-${day}` })),
      netex_periods: { id: 'week', from_date: '2026-01-12', to_date: '2026-01-18' },
    },
    defaults: { netex_day_assignments: { day_type_id: 'D', is_available: true } },
  },
  {
    'a calendar has the dates and operating days of all its day types, each once': {
      given: {
        netex_day_assignments: `
        day_type_id | date       | operating_day_id
        D           | 2026-01-12 |
        E           |            | day12
        E           |            | day13
        E           |            | missing
        other       | 2026-01-14 |`,
      },
      rows: january(12, 13),
    },
    'a period gives the days of the week that its day type names, and none if it names none': {
      given: {
        netex_day_types: [
          { id: 'D', days_of_week: '[Monday, Weekend]' },
          { id: 'E', days_of_week: '[]' },
        ],
        netex_day_assignments: ['D', 'E'].map((day_type_id) => ({ day_type_id, period_id: 'week' })),
      },
      rows: january(12, 17, 18),
    },
    'a removal wins over a period, but only within its own day type': {
      given: {
        netex_day_types: { id: 'D', days_of_week: '[Weekdays]' },
        netex_day_assignments: `
          day_type_id | period_id | date       | is_available
          D           | week      |            | true
          D           |           | 2026-01-13 | false
          E           |           | 2026-01-14 | false`,
      },
      rows: january(12, 14, 15, 16),
    },
    'a period may be bounded by operating days, and may be removed': {
      given: {
        netex_day_types: { id: 'D', days_of_week: '[Everyday]' },
        netex_periods: `
          id   | from_day_id | to_day_id
          long | day12       | day15
          gap  | day13       | day14`,
        netex_day_assignments: [{ period_id: 'long' }, { period_id: 'gap', is_available: false }],
      },
      rows: january(12, 15),
    },
    'day bits need no weekdays, run on to the end of their period, and end one that has no end': {
      given: {
        netex_periods: `
          id    | from_date  | to_date    | day_bits
          short | 2026-01-12 | 2026-01-15 | 101
          open  | 2026-01-20 |            | 011`,
        netex_day_assignments: [{ period_id: 'short' }, { period_id: 'open' }],
      },
      rows: january(12, 14, 15, 21, 22),
    },
    'a dated journey adds its day, unless it is cancelled or replaced': {
      given: {
        netex_dated_journeys: `
        journey_id | operating_day_id | alteration
        J          | day12            |
        J          | day13            | extraJourney
        J          | day14            | cancellation
        J          | day15            | replaced
        other      | day15            |`,
      },
      rows: january(12, 13),
    },
  },
);
