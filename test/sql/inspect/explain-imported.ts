import { DAY, sqlFile } from '../../support/sql.js';

const dataset = { codespace: 'TST' };

/** One case for each name, all of which find the same. */
const foundBy = (thing, names, rows) =>
  Object.fromEntries(
    Object.entries(names).map(([what, name]) => [`${thing} is found by ${what}`, { parameters: { name }, rows }]),
  );

sqlFile(
  'inspect/explain/named_journeys.sql',
  {
    parameters: { name: 'x1' },
    isOrdered: true,
    given: {
      imported_journeys: [
        {
          journey_key: 1,
          id: 'own',
          source_id: 'Trip',
          public_code: 'X1',
          private_code: '801',
          place: 'row 1',
          line_id: 'L',
          calendar_id: 'c',
        },
        { journey_key: 2, id: 'Trip2', public_code: 'X12' },
      ],
      kept_journeys: { journey_key: 1, id: 'TST:ServiceJourney:new' },
      dated_journey_ids: { journey_id: 'TST:ServiceJourney:new', id: 'TST:DatedServiceJourney:d' },
    },
  },
  {
    ...foundBy(
      'a journey',
      {
        'its id in the input, in any letter case': 'tRIP',
        'its private code': '801',
        'the last part of its new id': 'new',
        'the id of a dated journey': 'TST:DatedServiceJourney:d',
      },
      { id: 'Trip', place: 'row 1', line: 'L', calendar: 'c', reason: null, journeyIds: '[TST:ServiceJourney:new]' },
    ),
    'the runs of a trip are one row, and a journey with the same code that is left out has its reason': {
      given: {
        imported_journeys: `
        journey_key | id  | place | public_code | gtfs
        3           | a   | row 2 | X1          |
        2           | t-2 | row 1 | X1          | {"trip_id": "t"}
        1           | t-1 | row 1 | X1          | {"trip_id": "t"}`,
        kept_journeys: [
          { journey_key: 2, id: 'J2' },
          { journey_key: 1, id: 'J1' },
        ],
        left_out_journeys: { journey_key: 3, reason: 'missing_time', detail: 'Call 2' },
      },
      rows: `
        id | key | reason       | detail | journeyIds
        t  | 1   |              |        | [J1, J2]
        a  | 3   | missing_time | Call 2 | []`,
    },
  },
);

sqlFile(
  'inspect/explain/named_lines.sql',
  {
    parameters: { name: 'a' },
    given: {
      dataset,
      imported_lines: `
      id | source_id | name  | public_code | place
      a  | R1        | Coast | 10          | row 1
      b  |           | Hill  | 100         | row 2`,
      imported_journeys: ['a', 'a', 'a', 'a', 'a'].map((line_id, at) => ({
        journey_key: at + 1,
        id: `t${at + 1}`,
        line_id,
      })),
      kept_journeys: [1, 1, 2].map((journey_key) => ({ journey_key, line_id: 'TST:Line:new' })),
      left_out_journeys: `
      journey_key | reason
      3           | cancelled
      4           | no_dates
      5           | no_dates`,
    },
  },
  {
    ...foundBy(
      'a line',
      {
        'its name, in any letter case': 'COAST',
        'its whole number': '10',
        'the last part of its new id': 'new',
      },
      { id: 'R1', name: 'Coast', place: 'row 1', lineId: 'TST:Line:new', codespace: 'TST' },
    ),
    'a journey that is split counts once, and those that are left out by reason, the most usual first': {
      rows: {
        journeys: 2,
        leftOut: '[{reason: no_dates, total: 2, example: t4}, {reason: cancelled, total: 1, example: t3}]',
      },
    },
    'a line without journeys has no new id': {
      parameters: { name: 'b' },
      rows: { id: 'b', lineId: null, journeys: 0, leftOut: '[]' },
    },
  },
);

sqlFile(
  'inspect/explain/published_journeys.sql',
  { store: 'target', after: ['timetable/views.sql'], parameters: { ids: '["J", "K"]' }, isOrdered: true },
  {
    'the journeys that are asked for come in order of time, with their calls and each date once': {
      given: {
        dataset,
        lines: { id: 'L' },
        patterns: { id: 'P', line_id: 'L' },
        stops: [
          { id: 'a', name: 'Quay' },
          { id: 'b', name: 'Church' },
        ],
        pattern_stops: ['a', 'b'].map((stop_id, at) => ({ pattern_id: 'P', position: at + 1, stop_id })),
        journeys: ['J', 'K', 'other'].map((id) => ({ id, pattern_id: 'P' })),
        passing_times: `
        journey_id | position | arrival | departure
        J          | 2        | 400     |
        J          | 1        | 250     | 300
        K          | 1        |         | 100
        K          | 2        | 200     |
        other      | 1        |         | 0`,
        journey_day_types: `
        journey_id | day_type_id
        J          | both
        J          | mon
        K          | mon
        other      | mon`,
        day_type_dates: `
        day_type_id | date
        both        | 2026-01-13
        both        | 2026-01-12
        mon         | 2026-01-12`,
      },
      rows: `
        id | lineId | codespace | calls                                                | dates
        K  | L      | TST       | [{stop: Quay, time: 100}, {stop: Church, time: 200}] | [2026-01-12]
        J  | L      | TST       | [{stop: Quay, time: 300}, {stop: Church, time: 400}] | [2026-01-12, 2026-01-13]`,
    },
  },
);

sqlFile(
  'inspect/explain/no_date.gtfs.sql',
  {
    parameters: { calendar: 'c', date: DAY },
    given: {
      gtfs_calendar: { row_number: 4, service_id: 'c', start_date: '20260101', end_date: '20260113' },
      gtfs_calendar_dates: `
      row_number | service_id | date     | exception_type
      1          | c          | 20260112 | 2
      2          | d          | 20260113 | 2`,
    },
  },
  {
    'an exception that takes the date away comes first': {
      rows: { why: 'calendar_dates.txt, data row 1 removes that date from the service c' },
    },
    'within the period, to its last date, it is the day of the week': {
      parameters: { date: '2026-01-13' },
      rows: { why: 'calendar.txt, data row 4 gives the service c no Tuesdays' },
    },
    'outside the period, that is told': {
      parameters: { date: '2026-01-14' },
      rows: { why: 'calendar.txt, data row 4 gives the service c the dates from 20260101 to 20260113' },
    },
    'a service without a period has just not been given the date': {
      parameters: { calendar: 'd' },
      rows: { why: 'calendar_dates.txt does not give that date to the service d' },
    },
  },
);

const OUTSIDE = {
  why: 'that date is outside the validity of the journey, its line, pattern or day type, or a frame around them',
};

sqlFile(
  'inspect/explain/no_date.netex.sql',
  {
    parameters: { calendar: 'c', date: DAY },
    given: { netex_calendars: { replaced_in: null }, netex_operating_days: { id: 'day', date: DAY } },
    defaults: {
      netex_calendars: { calendar_id: 'c', journey_id: 'J', day_type_ids: '[D]' },
      day_type_readings: { day_type_id: 'D', date: DAY },
      netex_dated_journeys: { id: 'd1', file: 'line.xml', journey_id: 'J', operating_day_id: 'day' },
    },
  },
  {
    'a dated journey that is cancelled comes first': {
      given: { netex_dated_journeys: { alteration: 'cancellation' }, day_type_readings: { is_removed: true } },
      rows: { why: 'its dated journey d1 in line.xml is marked cancellation' },
    },
    'then comes a day type that takes the date away': {
      given: { netex_calendars: { replaced_in: `[[${DAY}, 9999-12-31]]` }, day_type_readings: { is_removed: true } },
      rows: { why: 'the day type D takes that date away' },
    },
    'a higher version counts from the day that it takes over': {
      given: { netex_calendars: { replaced_in: `[[${DAY}, 9999-12-31]]` }, day_type_readings: { is_added: true } },
      rows: { why: 'a higher version takes its place then' },
    },
    'a date that a day type gives must be outside a validity': {
      given: { netex_calendars: { replaced_in: '[[2026-01-13, 9999-12-31]]' }, day_type_readings: { is_added: true } },
      rows: OUTSIDE,
    },
    'a date that a dated journey gives must be outside a validity': {
      given: { netex_dated_journeys: { alteration: null } },
      rows: OUTSIDE,
    },
    'other journeys, day types and dates explain nothing': {
      given: {
        netex_dated_journeys: { journey_id: 'K', alteration: 'cancellation' },
        day_type_readings: [
          { day_type_id: 'E', is_removed: true },
          { date: '2026-01-13', is_added: true },
        ],
      },
      rows: { why: 'no day type, dated journey or validity gives it that date' },
    },
  },
);
