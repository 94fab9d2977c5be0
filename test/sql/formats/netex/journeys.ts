import { sqlFile } from '../../../support/sql.js';
import { jan, step } from './steps.js';

const sharing = (column) =>
  `select list(row_id order by row_id) as journeys from target.journey_sources where ${column} is not null group by ${column}`;
const groups = (...lists) => lists.map((journeys) => ({ journeys }));

sqlFile(
  step('journey_sources'),
  {
    defaults: {
      netex_journeys: { id: 'J', file: 'f' },
      validity_conditions: { is_available: true },
    },
  },
  {
    'the line is that of the journey, its route or its pattern, or the one that lists its route': {
      given: {
        netex_lines: { id: 'lister', route_ids: '[listed]' },
        netex_directions: { id: 'back', direction: 'inbound' },
        netex_routes: `
          id     | line_id  | name  | direction | direction_id
          R      | of route | Route | inbound   |
          listed |          |       |           | back`,
        netex_patterns: `
          row_id | id   | route_id | line_id | name    | direction
          1      | P    | R        |         |         | outbound
          2      | view |          | of view | Pattern | outbound`,
        netex_journeys: `
          row_id | pattern_id | line_id | route_id
          1      | P          | own     |
          2      | P          |         |
          3      | view       |         |
          4      |            |         | listed`,
      },
      rows: `
        row_id | line_id  | pattern_name | direction
        1      | own      | Route        | inbound
        2      | of route | Route        | inbound
        3      | of view  | Pattern      | outbound
        4      | lister   |              | inbound`,
    },
    'the stops and sign are its own or those of the latest pattern, and all that it belongs to limit its validity': {
      given: {
        netex_lines: { id: 'L', validity_ids: '[line]' },
        netex_routes: { id: 'R', line_id: 'L', validity_ids: '[route]' },
        netex_patterns: `
          row_id | id | version | route_id | destination_id | validity_ids
          8      | P  | 9       |          | stale          |
          9      | P  | 10      | R        | town           | [pattern]`,
        netex_journeys: `
          row_id | pattern_id | calls_row_id | destination_id | validity_ids
          1      | P          |              |                |
          2      | P          | 5            | own            | [own]`,
      },
      rows: `
        row_id | pattern_row_id | stops_row_id | destination_id | validity_ids
        1      | 9              | 9            | town           | [line, pattern, route]
        2      | 9              | 5            | own            | [line, own, pattern, route]`,
    },
    'journeys with the same day types and validities share a calendar, unless they have dated journeys': {
      given: {
        netex_journeys: `
          row_id | id | day_type_ids | validity_ids
          1      | a  | [D]          |
          2      | b  | [D]          |
          3      | c  | [D, E]       |
          4      | d  | [D]          |
          5      | e  | [D]          | [V]`,
        netex_dated_journeys: { journey_id: 'd' },
      },
      query: sharing('calendar_id'),
      rows: groups('[1, 2]', '[3]', '[4]', '[5]'),
    },
    'journeys without passing times share a timing by their stops and type, unless they have run times of their own': {
      given: {
        netex_journeys: `
          row_id | calls_row_id | demand_type_id
          1      | 8            | rush
          2      | 8            | rush
          3      | 8            | night
          4      | 9            | rush
          5      | 8            | rush
          6      | 8            | rush`,
        netex_durations: { journey_row_id: 5 },
        netex_passing_times: { journey_row_id: 6 },
      },
      query: sharing('timing_id'),
      rows: groups('[1, 2]', '[3]', '[4]', '[5]'),
    },
    'a type whose id is a number is not taken for the journey with that row': {
      given: {
        netex_journeys: [
          { row_id: 1, calls_row_id: 8, demand_type_id: '2' },
          { row_id: 2, calls_row_id: 8 },
        ],
        netex_durations: { journey_row_id: 2 },
      },
      query: sharing('timing_id'),
      rows: groups('[1]', '[2]'),
    },
    'a higher version takes over from its first day, or always, but not if it has ended or is of another file and line':
      {
        given: {
          validity_conditions: `
          validity_id | first_date | last_date
          early       | 2026-01-01 | 2026-01-10
          late        | 2026-01-15 |`,
          netex_journeys: `
          row_id | id          | version | validity_ids | file | line_id
          1      | a           | 9       |              | f    | L
          2      | a           | 10      |              | f    | L
          3      | b           | 1       |              | f    | L
          4      | b-in-0a0a0a | 2       | [late]       | g    | L
          5      | c           | 1       | [late]       | f    | L
          6      | c           | 2       | [early]      | f    | L
          7      | d           | 1       |              | f    | L
          8      | d-in-0a0a0a | 2       |              | g    | M`,
        },
        query: 'from target.journey_sources where replaced_in is not null',
        rows: `
        row_id | is_replaced | replaced_in
        1      | true        | [[0001-01-01, 9999-12-31]]
        3      | false       | [[2026-01-15, 9999-12-31]]`,
      },
  },
);

/** Journeys with one run and sound times at both stops of their pattern. Each may have other `sources` and `calls`. */
function journeys(...list) {
  const rows = list.map(
    (
      {
        sources,
        calls = [
          [1, '07:00'],
          [2, '08:00'],
        ],
        ...journey
      },
      at,
    ) => {
      const row_id = at + 1;
      return {
        netex_journeys: { row_id, id: `j${row_id}`, ...journey },
        journey_sources: { row_id, stops_row_id: 9, calendar_id: 'C', line_id: 'L', ...sources },
        journey_runs: { row_id, journey_key: row_id },
        imported_calls: calls.map(([position, arrival]) => ({ journey_key: row_id, position, arrival })),
        netex_passing_times: sources?.timing_id ? [] : calls.map(() => ({ journey_row_id: row_id })),
      };
    },
  );
  return Object.fromEntries(Object.keys(rows[0]).map((table) => [table, rows.flatMap((row) => row[table])]));
}

const on = (calendar_id) => ({ sources: { calendar_id } });

sqlFile(
  step('journey_verdicts'),
  {
    given: {
      netex_pattern_stops: [1, 2].map((position) => ({ pattern_row_id: 9, position })),
      netex_calendars: `
        calendar_id | fault                   | detail
        C           |                         |
        same        |                         |
        empty       |                         |
        odd         | calendar_not_understood | Tides
        partly      |                         |
        open        |                         |`,
      unassigned_spans: { key: 'k', calendar_id: 'open', not_understood: 'No end' },
      imported_dates: [
        ...['C', 'same'].map((calendar_id) => ({ calendar_id, date: jan(12) })),
        ...['partly', 'open'].map((calendar_id) => ({ calendar_id, date: jan(13) })),
      ],
    },
  },
  {
    'a journey is ruled out without an id or a pattern, in an older version, or when cancelled, flexible or unreadable':
      {
        given: {
          netex_lines: { id: 'flex', is_flexible: true },
          journey_doubts: { row_id: 6, reason: 'unknown_pattern', detail: 'The pattern P is not defined' },
          ...journeys(
            { id: null },
            { sources: { is_replaced: true } },
            { alteration: 'replaced' },
            { sources: { line_id: 'flex' } },
            { flaw: 'noon is no time' },
            { pattern_id: 'P', sources: { stops_row_id: null } },
            { sources: { stops_row_id: null } },
            { alteration: 'extraJourney', sources: { is_replaced: false } },
          ),
        },
        rows: `
        row_id | fault           | detail
        1      | no_id           |
        2      | other_version   |
        3      | cancelled       |
        4      | flexible        |
        5      | unreadable      | noon is no time
        6      | unknown_pattern | The pattern P is not defined
        7      | unknown_pattern | It has no pattern and no calls`,
      },
    'dated journeys cancel a journey only if all are cancelled and it has no date left': {
      given: {
        ...journeys(on('empty'), on('empty'), on('C')),
        netex_dated_journeys: `
          journey_id | alteration
          j1         | cancellation
          j2         | cancellation
          j2         |
          j3         | cancellation`,
      },
      rows: { row_id: 1, fault: 'cancelled' },
    },
    'a calendar that is not understood rules it out': {
      given: journeys(on('odd'), on('open'), on('partly')),
      rows: `
        row_id | fault                   | detail
        1      | calendar_not_understood | Tides
        2      | calendar_not_understood | No end`,
    },
    'a journey without passing times is told which of a headway, a departure and a run time it lacks': {
      given: journeys(
        { is_template: true },
        { sources: { timing_id: 'T' } },
        { sources: { timing_id: 'T' }, departure: '07:00', calls: [[1, '07:00'], [2]] },
        { sources: { timing_id: 'T' }, departure: '07:00' },
      ),
      rows: `
        row_id | fault
        1      | no_headway
        2      | missing_time
        3      | missing_run_time`,
    },
    'passing times that are missing, repeated or too many do not match the pattern': {
      given: {
        ...journeys({ calls: [[1]] }, { calls: [[1], [1]] }, {}, { calls: [] }),
        netex_passing_times: [1, 2, 2, 3, 3, 3, 4].map((journey_row_id) => ({ journey_row_id })),
      },
      rows: `
        row_id | fault                      | detail
        1      | times_do_not_match_pattern | It has 1 passing time, at 1 of the 2 stops of its pattern
        2      | times_do_not_match_pattern | It has 2 passing times, at 1 of the 2 stops of its pattern
        3      | times_do_not_match_pattern | It has 3 passing times, at 2 of the 2 stops of its pattern
        4      | times_do_not_match_pattern | It has 1 passing time, at 0 of the 2 stops of its pattern`,
    },
    'of namesakes the first sound one keeps the id, a copy is left out, and other times, dates or lines get a new id': {
      given: journeys(
        { id: 'J', alteration: 'cancellation' },
        { id: 'J' },
        { id: 'J-in-0a0a0a', ...on('same') },
        {
          id: 'J-in-0b0b0b',
          calls: [
            [1, '07:00'],
            [2, '08:01'],
          ],
        },
        { id: 'J', ...on('partly') },
        { id: 'J', sources: { line_id: 'M' } },
      ),
      query: `select row_id, regexp_replace(id, '-in-[0-9a-f]{6}$', ' apart') as id, fault,
        count(*) filter (fault is null) over (partition by journey_verdicts.id) as kept_with_id from target.journey_verdicts`,
      rows: `
        row_id | id      | fault     | kept_with_id
        1      | J       | cancelled | 1
        2      | J       |           | 1
        3      | J       | repeated  | 1
        4      | J apart |           | 1
        5      | J apart |           | 1
        6      | J apart |           | 1`,
    },
  },
);

sqlFile(
  step('journey_blocks'),
  {
    given: {
      journey_sources: [1, 2, 3].map((row_id) => ({ row_id, calendar_id: 'C' })),
      imported_dates: [12, 13].map((day) => ({ calendar_id: 'C', date: jan(day) })),
    },
  },
  {
    'a journey is in the block that it names and those that list it, and the first is kept': {
      given: {
        netex_journeys: ['A', 'undefined', null].map((block_id, at) => ({
          row_id: at + 1,
          id: `j${at + 1}`,
          block_id,
        })),
        netex_blocks: `
          id | private_code | journey_ids
          B  | 20           | [j1]
          A  | 10           | [j1, missing]`,
      },
      rows: `
        row_id | block_id  | block_code | is_kept
        1      | A         | 10         | true
        1      | B         | 20         | false
        2      | undefined |            | true`,
    },
    'a block that holds on only some dates of the journey is not kept': {
      given: {
        netex_journeys: [1, 2].map((row_id) => ({ row_id, id: `j${row_id}` })),
        netex_blocks: `
          id | journey_ids | day_type_ids
          A  | [j1, j2]    | [D]
          B  | [j1]        | [D, E]`,
        day_type_readings: `
          day_type_id | date       | is_added
          D           | 2026-01-12 | true
          D           | 2026-01-13 | false
          E           | 2026-01-13 | true`,
      },
      rows: `
        row_id | block_id | is_kept
        1      | A        | false
        1      | B        | true
        2      | A        | false`,
    },
  },
);

sqlFile(
  step('imported_journeys'),
  {
    given: {
      import_zone: { time_zone: 'Europe/Oslo', replaces_own: false },
      netex_files: `
        file   | is_epip | time_zone
        nordic | false   |
        epip   | true    | Europe/Paris`,
      journey_sources: [1, 2, 3, 4].map((row_id) => ({ row_id })),
      journey_runs: [1, 2, 3, 4].map((row_id) => ({ row_id, journey_key: row_id })),
    },
    defaults: {
      netex_journeys: { row_id: 1, id: 'J', file: 'nordic' },
      journey_sources: { line_id: 'L', pattern_row_id: 8, stops_row_id: 9, calendar_id: 'C' },
    },
  },
  {
    'the code is its own or its train number, and in EPIP else its name': {
      given: {
        netex_train_numbers: { id: 'T', number: '61' },
        netex_journeys: `
          row_id | file   | name | public_code | train_number_id
          1      | nordic | 101  | 7           | T
          2      | epip   | 102  |             | T
          3      | epip   | 103  |             |
          4      | nordic | 104  |             |`,
      },
      rows: `
        journey_key | public_code
        1           | 7
        2           | 61
        3           | 103
        4           |`,
    },
    'a run of a template has its start in its id, and a verdict gives the id and the fault': {
      given: {
        netex_journeys: [{ line: 40 }, { row_id: 2, id: 'K-in-0a0a0a', line: 50 }],
        journey_runs: `
          journey_key | row_id | start
          11          | 1      | 07:05
          12          | 1      | 25:00:30
          2           | 2      |`,
        journey_verdicts: { row_id: 2, id: 'K', fault: 'unreadable', detail: 'Why' },
      },
      rows: `
        journey_key | id       | source_id | place     | fault      | detail
        11          | J-070500 | J         | nordic:40 |            |
        12          | J-250030 | J         | nordic:40 |            |
        2           | K        | K         | nordic:50 | unreadable | Why`,
    },
    'the time zone is that of its frame, its file or the timetable, and access is its own or that of its line': {
      given: {
        netex_lines: { id: 'L', wheelchair_access: 'partial' },
        netex_journeys: `
          row_id | file   | time_zone     | wheelchair_access
          1      | epip   | Europe/Lisbon | false
          2      | epip   |               |
          3      | nordic |               |`,
      },
      rows: `
        journey_key | time_zone     | wheelchair_access
        1           | Europe/Lisbon | false
        2           | Europe/Paris  | partial
        3           | Europe/Oslo   | partial`,
    },
    'it has the block that is kept, the path of its stops, and the notices of itself and its pattern': {
      given: {
        netex_journeys: { mode: 'bus', submode: 'railReplacementBus', private_code: '5' },
        journey_blocks: ['A', 'B'].map((block_id) => ({
          row_id: 1,
          block_id,
          block_code: `${block_id}1`,
          is_kept: block_id === 'B',
        })),
        noticed_objects: `
          kind    | object_id | notice_ids
          journey | 1         | [m, n]
          pattern | 8         | [k, n]
          pattern | 1         | [other]`,
      },
      rows: `
        line_id | calendar_id | mode | submode            | private_code | block_id | block_code | path_id | notice_ids
        L       | C           | bus  | railReplacementBus | 5            | B        | B1         | 9       | [k, m, n]`,
    },
  },
);
