import { readSql } from '../../../base/package.js';
import { DAY, sqlFile } from '../../support/sql.js';

sqlFile(
  'realtime/plan.sql',
  {
    setup: 'create temp table plan_dates (date date)',
    given: {
      dataset: { time_zone: 'Europe/Oslo' },
      operators: [
        { id: 'usual', name: 'Usual' },
        { id: 'own', name: 'Own' },
      ],
      lines: { id: 'L', source_id: 'route', name: 'Coast', mode: 'bus', operator_id: 'usual' },
      patterns: { id: 'P', line_id: 'L' },
      stops: { id: 'S', source_id: 'stop', code: 'BOO' },
      pattern_stops: [1, 2, 3].map((position) => ({ pattern_id: 'P', position, stop_id: 'S' })),
      journeys: { id: 'J', source_id: 'trip', pattern_id: 'P' },
      journey_day_types: { journey_id: 'J', day_type_id: 'D' },
      day_type_dates: [DAY, '2026-03-29', '2026-10-25'].map((date) => ({ day_type_id: 'D', date })),
      passing_times: { journey_id: 'J', position: 2, departure: '08:00' },
      'temp.plan_dates': [{ date: DAY }, { date: '2026-01-13' }],
    },
  },
  {
    'a call on a planned date has instants, but no arrival at the first stop or departure from the last': {
      given: {
        passing_times: `
        journey_id | position | arrival | departure
        J          | 1        | 22:50   | 23:00
        J          | 2        |         | 24:00
        J          | 3        | 25:30   | 25:40`,
      },
      rows: `
        date       | position | arrives_at       | departs_at | start | mode | operator_name | source_journey | source_line
        2026-01-12 | 1        |                  | 22:00      | 23:00 | bus  | Usual         | trip           | route
        2026-01-12 | 2        | 23:00            | 23:00      | 23:00 | bus  | Usual         | trip           | route
        2026-01-12 | 3        | 2026-01-13 00:30 |            | 23:00 | bus  | Usual         | trip           | route`,
    },
    'on the days that the clocks change, times count from noon minus 12 hours': {
      given: { 'temp.plan_dates': [{ date: '2026-03-29' }, { date: '2026-10-25' }] },
      rows: [{ arrives_at: '2026-03-29 06:00' }, { arrives_at: '2026-10-25 07:00' }],
    },
    'the mode and operator of a journey outrank those of its line': {
      given: { journeys: { id: 'J', pattern_id: 'P', mode: 'water', operator_id: 'own' } },
      rows: { mode: 'water', operator_id: 'own', operator_name: 'Own' },
    },
  },
);

const texts = (names) => names.replace(/\w+/g, '$& varchar,');

const CALL = `
  ${texts('journey_id time_zone public_code mode line_id line_name operator_id operator_name stop_id stop_code stop_name quay_id')}
  date date, position integer`;

const EVENT = `
  ${CALL}, kind varchar, platform varchar, is_cancelled boolean,
  planned_at timestamptz, expected_at timestamptz, actual_at timestamptz, observed_at timestamptz`;

const LOG = `create schema observations; ${readSql('schemas/observations.sql')}`;

const plan = `
  position | stop_id  | stop_code | source_sequence | arrives_at | departs_at
  1        | T:Stop:a | BOO       | 10              |            | 07:00
  2        | T:Stop:b | RET       | 20              | 07:30      | 07:40
  3        | T:Stop:a | BOO       | 30              | 08:10      |`;

const MATCHED = 'from observations.matched';
const EVENTS = 'from observations.events';

sqlFile(
  'realtime/views.sql',
  {
    setup: `${LOG}
      create table observations.plan (
        ${texts('source_journey source_line source_stop')} ${CALL},
        arrives_at timestamptz, departs_at timestamptz, start integer, source_sequence bigint)`,
    given: { 'observations.plan': plan },
    defaults: {
      'observations.plan': {
        journey_id: 'J',
        date: DAY,
        public_code: 'WF1',
        line_id: 'L',
        source_journey: 'trip',
        source_line: 'route',
        start: '08:00',
      },
      'observations.log': { observed_at: '06:00', is_cancelled: false },
    },
  },
  {
    'a flight is matched by airport and side, to the nearest call within three hours that no later exact time claims': {
      given: {
        'observations.log': `
        number | flight | stop_ref | kind      | aimed_at | observed_at
        1      | WF1    | BOO      | departure | 07:00    | 06:00
        2      | WF1    | BOO      | departure | 07:20    | 06:00
        3      | WF1    | BOO      | departure | 07:20    | 06:05
        4      | WF1    | BOO      | arrival   | 11:10    | 06:00
        5      | WF1    | BOO      | arrival   | 11:11    | 06:00
        6      | WF2    | RET      | arrival   | 07:30    | 06:00`,
      },
      query: MATCHED,
      rows: `
        number | journey_id | position | is_matched
        1      | J          | 1        | true
        2      |            |          | false
        3      | J          | 1        | true
        4      | J          | 3        | true
        5      |            |          | false
        6      |            |          | false`,
    },
    'a journey is named by either id or by a line and start that fit only it, on its date or within 12 hours': {
      given: {
        'observations.plan': `
          journey_id | source_journey | date       | start | departs_at       | arrives_at
          J          | trip           | 2026-01-12 | 08:00 | 07:00            | 08:00
          J          | trip           | 2026-01-13 | 08:00 | 2026-01-13 07:00 | 2026-01-13 08:00
          K          | run-090000     | 2026-01-12 | 09:00 | 08:00            | 09:00
          M          | other          | 2026-01-12 | 09:00 | 08:00            | 09:00`,
        'observations.log': `
          number | kind    | journey_ref | line_ref | start_time | origin_at | service_date | observed_at
          1      | journey | J           |          |            |           | 2026-01-13   | 06:00
          2      | journey | trip        |          |            |           |              | 06:00
          3      | journey | run         |          | 09:00:00   |           |              | 06:00
          4      | journey | unknown     | L        |            | 07:00     |              | 06:00
          5      | journey |             | route    | 08:00:00   |           | 2026-01-12   | 06:00
          6      | journey |             | route    | 09:00:00   |           | 2026-01-12   | 06:00
          7      | journey | K           |          |            |           |              | 21:00`,
      },
      query: MATCHED,
      rows: `
        number | journey_id | date
        1      | J          | 2026-01-13
        2      | J          | 2026-01-12
        3      | K          | 2026-01-12
        4      | J          | 2026-01-12
        5      | J          | 2026-01-12
        6      |            |
        7      |            |`,
    },
    'a call is found by the numbering that goes with the id of its journey, or by its stop and the nearest time': {
      given: {
        'observations.log': `
        number | source  | kind    | journey_ref | stop_sequence | stop_ref | expected_at
        1      | gtfs-rt | arrival | trip        | 20            |          |
        2      | gtfs-rt | arrival | J           | 2             |          |
        3      | siri    | arrival | trip        |               | a        | 08:00
        4      | siri    | arrival | trip        | 1             | BOO      | 08:00
        5      | siri    | arrival | trip        | 2             | unknown  |`,
      },
      query: MATCHED,
      rows: `
        number | position | is_matched
        1      | 2        | true
        2      | 2        | true
        3      | 3        | true
        4      | 1        | true
        5      |          | false`,
    },
    'the latest news of a flight holds, an actual time is kept, and either row cancels its leg': {
      given: {
        'observations.log': `
        number | source | flight | stop_ref | kind      | aimed_at | observed_at | expected_at | actual_at | is_cancelled
        1      | avinor | WF1    | BOO      | departure | 07:00    | 07:06       | 07:04       | 07:05     | false
        2      | avinor | WF1    | BOO      | departure | 07:00    | 07:07       |             |           | false
        3      | avinor | WF1    | RET      | arrival   | 07:35    | 07:07       |             |           | false
        4      | avinor | WF1    | BOO      | arrival   | 08:10    | 07:07       |             |           | true`,
      },
      query: EVENTS,
      rows: `
        position | kind      | planned_at | expected_at | actual_at | is_cancelled
        1        | departure | 07:00      |             | 07:05     | false
        2        | arrival   | 07:30      | 07:35       |           | false
        2        | departure | 07:40      |             |           | true
        3        | arrival   | 08:10      |             |           | true`,
    },
    'a trip update takes away the estimates that it leaves out, and its own delay holds up to its first call': {
      given: {
        'observations.log': `
        number | source  | journey_ref | kind      | stop_sequence | observed_at | delay
        1      | gtfs-rt | J           | arrival   | 3             | 06:00       | 600
        2      | gtfs-rt | J           | journey   |               | 06:05       | 60
        3      | gtfs-rt | J           | arrival   | 2             | 06:05       | 120`,
      },
      query: EVENTS,
      rows: `
        position | kind      | expected_at
        1        | departure | 07:01
        2        | arrival   | 07:32
        2        | departure |
        3        | arrival   |`,
    },
    'a cancelled journey cancels all that has not happened': {
      given: {
        'observations.log': `
        number | source | journey_ref | kind      | stop_sequence | actual_at | is_cancelled
        1      | siri   | J           | departure | 1             | 07:00     | false
        2      | siri   | J           | journey   |               |           | true`,
      },
      query: EVENTS,
      rows: [1, 2, 2, 3].map((position) => ({ position, is_cancelled: position > 1 })),
    },
  },
);

const at = (time) => Date.parse(`${DAY}T${time}Z`);

sqlFile(
  'realtime/journeys.sql',
  {
    setup: `create temp table state (${EVENT})`,
    parameters: { stop: null, first: at('07:00'), last: at('09:00') },
    defaults: {
      'temp.state': { journey_id: 'J', date: DAY, position: 1, kind: 'departure', stop_id: 'a', is_cancelled: false },
    },
    isOrdered: true,
  },
  {
    'a journey has all its calls in order, each with its arrival and departure': {
      given: {
        'temp.state': `
        position | kind      | stop_id | planned_at | expected_at | observed_at | platform
        2        | arrival   | b       | 10:00      |             |             |
        1        | departure | a       | 07:00      | 07:05       | 06:00       | 3`,
      },
      rows: {
        id: 'J',
        recordedAt: at('06:00'),
        calls:
          '[{position: 1, stopId: a, quayId: null, code: null, name: null, arrival: null, ' +
          `departure: {aimed: ${at('07:00')}, expected: ${at('07:05')}, actual: null, isCancelled: false, platform: 3}}, ` +
          '{position: 2, stopId: b, quayId: null, code: null, name: null, ' +
          `arrival: {aimed: ${at('10:00')}, expected: null, actual: null, isCancelled: false, platform: null}, departure: null}]`,
      },
    },
    'without a stop, those that have been reported on are listed, from a day before the window': {
      given: {
        'temp.state': `
        journey_id | planned_at       | observed_at
        last       | 09:00            | 06:00
        too late   | 09:01            | 06:00
        unreported | 08:00            |
        yesterday  | 2026-01-11 07:00 | 06:00
        too old    | 2026-01-11 06:59 | 06:00`,
      },
      rows: [{ id: 'yesterday' }, { id: 'last' }],
    },
    'with a stop, all that call there in the window are listed, and those that are delayed into it': {
      given: {
        'temp.state': `
        journey_id | stop_id | planned_at | expected_at
        first      | a       | 07:00      |
        gone       | a       | 06:59      |
        delayed    | a       | 06:00      | 07:30
        elsewhere  | b       | 08:00      |`,
      },
      parameters: { stop: 'a' },
      rows: [{ id: 'delayed' }, { id: 'first' }],
    },
  },
);

const NAMED = {
  operator_id: 'O',
  operator_name: 'Buses',
  line_id: 'L',
  line_name: 'Coast',
  stop_id: 'S',
  stop_name: 'Church',
};

const forEachGrouping = (figures) => ['airline', 'airport', 'all', 'day', 'line'].map((by) => ({ by, ...figures }));

sqlFile(
  'realtime/punctuality.sql',
  {
    setup: `${LOG} create table observations.polls (polled_at timestamptz); create table observations.events (${EVENT})`,
    parameters: { kind: 'departure', first: '0001-01-01', last: '9999-12-31' },
    // What is due depends on the clock, so these dates are long past or far ahead.
    given: { 'observations.polls': [{ polled_at: '2020-01-12 06:00' }, { polled_at: '2020-01-13 06:00' }] },
    defaults: {
      'observations.events': {
        ...NAMED,
        kind: 'departure',
        time_zone: 'Europe/Oslo',
        planned_at: '2020-01-12 07:00',
        is_cancelled: false,
      },
    },
  },
  {
    'up to 15 minutes late is on time, and what is cancelled or only estimated is not measured': {
      given: {
        'observations.events': `
        kind      | actual_at           | expected_at      | is_cancelled
        departure | 2020-01-12 06:58    |                  | false
        departure | 2020-01-12 07:15    | 2020-01-12 07:10 | false
        departure | 2020-01-12 07:15:30 |                  | false
        departure |                     | 2020-01-12 07:10 | true
        departure |                     | 2020-01-12 07:10 | false
        departure |                     |                  | false
        arrival   | 2020-01-12 09:00    |                  | false`,
      },
      rows: forEachGrouping({
        planned: 6,
        measured: 3,
        within15: 2,
        within15Percent: 66.7,
        medianMinutes: 15,
        p90Minutes: 15.4,
        cancelled: 1,
        noData: 2,
        estimated: 1,
      }),
    },
    'only the local days from the first poll to the last count, and each group has its name': {
      given: {
        'observations.events': `
        planned_at       | line_id | line_name
        2020-01-11 22:59 | L       | Coast
        2020-01-11 23:00 | L       | Coast
        2020-01-13 22:59 | M       | Hill
        2020-01-13 23:00 | M       | Hill`,
      },
      rows: `
        by      | id         | name       | planned | within15Percent
        airline | O          | Buses      | 2       |
        airport | S          | Church     | 2       |
        all     | all        | all        | 2       |
        day     | 2020-01-12 | 2020-01-12 | 1       |
        day     | 2020-01-13 | 2020-01-13 | 1       |
        line    | L          | Coast      | 1       |
        line    | M          | Hill       | 1       |`,
    },
    'what is not yet due counts only if it has happened or is cancelled, and only on the dates asked for': {
      given: {
        'observations.log': { observed_at: '2200-01-12 07:00' },
        'observations.events': `
          planned_at       | actual_at        | is_cancelled
          2020-01-12 07:00 |                  | false
          2200-01-12 07:00 |                  | false
          2200-01-12 07:01 |                  | false
          2200-01-12 07:02 | 2200-01-12 07:00 | false
          2200-01-12 07:03 |                  | true`,
      },
      parameters: { first: '2200-01-12', last: '2200-01-12' },
      rows: forEachGrouping({ planned: 3, measured: 1, cancelled: 1, noData: 1 }),
    },
  },
);
