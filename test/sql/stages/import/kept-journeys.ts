import { sqlFile } from '../../../support/sql.js';
import { given, hash } from './common.js';

const soundCalls = (...keys) =>
  keys.flatMap((journey_key) => [
    { journey_key, position: 1, departure: '07:00' },
    { journey_key, position: 2, arrival: '08:00' },
  ]);

const journeys = (...keys) => keys.map((journey_key) => ({ journey_key }));

sqlFile(
  'stages/import/left_out_journeys.sql',
  {
    given: { imported_lines: { id: 'L' }, imported_stops: { id: 'a' }, imported_dates: { calendar_id: 'c' } },
    defaults: { imported_journeys: { line_id: 'L', calendar_id: 'c' }, imported_calls: { stop_id: 'a' } },
  },
  {
    'a fault of the input comes first, then an unknown line, then having no dates': {
      given: {
        imported_journeys: `
          journey_key | id | fault    | line_id | calendar_id
          1           | a  |          | L       | c
          2           | b  | flexible | other   | other
          3           | c  |          | other   | other
          4           | d  |          |         | c
          5           | e  |          | L       | other
          6           | f  |          | L       |`,
        imported_calls: soundCalls(1, 2, 3, 4, 5, 6),
      },
      rows: `
        id | reason
        b  | flexible
        c  | unknown_line
        d  | unknown_line
        e  | no_dates
        f  | no_dates`,
    },
    'a journey needs two stops, all known and all with a time': {
      given: {
        imported_journeys: journeys(1, 2, 3, 4, 5),
        imported_calls: `
          journey_key | position | stop_id | departure
          2           | 1        | other   | 07:00
          3           | 1        | a       | 07:00
          3           | 2        | other   |
          4           | 1        | a       | 07:00
          4           | 2        |         | 08:00
          5           | 1        | a       | 07:00
          5           | 2        | a       |`,
      },
      rows: `
        journey_key | reason
        1           | fewer_than_two_stops
        2           | fewer_than_two_stops
        3           | unknown_stop
        4           | unknown_stop
        5           | missing_time`,
    },
    'times may stand still, but not run backwards at a stop, between stops or to before the day': {
      given: {
        imported_journeys: journeys(1, 2, 3, 4),
        imported_calls: `
          journey_key | position | arrival | departure
          1           | 1        |         | 00:00
          1           | 2        | 00:00   |
          2           | 1        | 07:01   | 07:00
          2           | 2        | 08:00   |
          3           | 2        | 07:05   |
          3           | 1        | 07:00   | 07:10
          4           | 1        |         | -60
          4           | 2        | 08:00   |`,
      },
      rows: [2, 3, 4].map((journey_key) => ({ journey_key, reason: 'times_run_backwards' })),
    },
    'a journey that is left out has its place, and says what exactly is at fault': {
      given: {
        imported_journeys: `
          journey_key | place | line_id | fault      | detail
          1           | row 1 | L       | unreadable | Bad time
          2           | row 2 | M       |            |
          3           | row 3 | L       |            |
          4           | row 4 | L       |            |`,
        imported_calls: `
          journey_key | position | source_sequence | stop_id | departure
          3           | 1        | 5               | a       | 07:00
          3           | 2        | 5               | a       | 08:00
          4           | 1        | 5               | a       | 07:00
          4           | 2        | 6               | x       | 08:00`,
      },
      rows: `
        place | reason                 | detail
        row 1 | unreadable             | Bad time
        row 2 | unknown_line           | The line M is not defined
        row 3 | repeated_stop_sequence | Two of its stop times have the stop_sequence 5
        row 4 | unknown_stop           | The stop "x" is not defined`,
    },
  },
);

const sharing = (column) =>
  `select list(journey_key order by journey_key) as journeys from target.kept_journeys group by ${column}`;

sqlFile(
  'stages/import/kept_journeys.sql',
  {
    given: { ...given, imported_dates: { calendar_id: 'c', date: '2026-01-12' } },
    defaults: {
      imported_journeys: { line_id: 'L', calendar_id: 'c' },
      imported_calls: { stop_id: 'a', can_board: true, can_alight: true },
    },
  },
  {
    'an id in the Nordic form is kept, a plain one gets a prefix, and one that is respelt gets a hash too': {
      given: {
        imported_journeys: `
          journey_key | id
          1           | ABC:ServiceJourney:7
          2           | trip-7
          3           | tur 7/å
          4           | left-out`,
        imported_calls: soundCalls(1, 2, 3, 4),
        left_out_journeys: { journey_key: 4 },
      },
      rows: [
        'ABC:ServiceJourney:7',
        'TST:ServiceJourney:trip-7',
        `TST:ServiceJourney:tur_7_a-${hash('tur 7/å', 8)}`,
      ].map((id) => ({ id, line_id: 'TST:Line:L', day_type_id: `TST:DayType:2026-01-12-${hash('2026-01-12', 16)}` })),
    },
    'journeys share a pattern whatever their times, unless line, direction, order, boarding or sign differ': {
      given: {
        imported_journeys: `
          journey_key | line_id | direction
          1           | L       |
          2           | L       |
          3           | M       |
          4           | L       | inbound
          5           | L       |
          6           | L       |
          7           | L       |`,
        imported_calls: `
          journey_key | position | stop_id | departure | can_board | sign
          1           | 1        | a       | 07:00     | true      |
          1           | 2        | b       |           | true      |
          2           | 2        | b       |           | true      |
          2           | 1        | a       | 09:00     | true      |
          3           | 1        | a       | 07:00     | true      |
          3           | 2        | b       |           | true      |
          4           | 1        | a       | 07:00     | true      |
          4           | 2        | b       |           | true      |
          5           | 1        | b       | 07:00     | true      |
          5           | 2        | a       |           | true      |
          6           | 1        | a       | 07:00     | false     |
          6           | 2        | b       |           | true      |
          7           | 1        | a       | 07:00     | true      | [Town]
          7           | 2        | b       |           | true      |`,
      },
      query: sharing('pattern_id'),
      rows: ['[1, 2]', '[3]', '[4]', '[5]', '[6]', '[7]'].map((journeys) => ({ journeys })),
    },
    'calendars with the same dates are one day type': {
      given: {
        imported_journeys: ['c', 'd', 'e'].map((calendar_id, index) => ({ journey_key: index + 1, calendar_id })),
        imported_calls: soundCalls(1, 2, 3),
        imported_dates: `
          calendar_id | date
          c           | 2026-01-12
          c           | 2026-01-13
          d           | 2026-01-13
          d           | 2026-01-12
          e           | 2026-01-12`,
      },
      query: sharing('day_type_id'),
      rows: [{ journeys: '[1, 2]' }, { journeys: '[3]' }],
    },
    'a request to board, one to alight, a notice or another drawing makes another pattern': {
      given: {
        imported_journeys: [null, null, null, null, 'p', 'same', 'other'].map((path_id, at) => ({
          journey_key: at + 1,
          path_id,
        })),
        imported_calls: [
          ...soundCalls(1, 5, 6, 7),
          ...soundCalls(2).map((call) => ({ ...call, boarding_request: 'phoneCall' })),
          ...soundCalls(3).map((call) => ({ ...call, alighting_request: 'phoneCall' })),
          ...soundCalls(4).map((call) => ({ ...call, notice_ids: '[n]' })),
        ],
        imported_paths: ['p', 'same', 'other'].map((id) => ({ path_id: id, position: 1, link_id: id })),
        imported_links: `
          id    | points
          p     | [[60, 10], [61, 11]]
          same  | [[60, 10], [61, 11]]
          other | [[60, 10], [61, 12]]`,
      },
      query: sharing('pattern_id'),
      rows: ['[1]', '[2]', '[3]', '[4]', '[5, 6]', '[7]'].map((journeys) => ({ journeys })),
    },
  },
);
