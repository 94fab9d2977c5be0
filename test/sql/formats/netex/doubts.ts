import { sqlFile } from '../../../support/sql.js';
import { step } from './steps.js';

sqlFile(
  'formats/references/unknown_ids.sql',
  {
    setup: `
      create table missed_ids (referent varchar, id varchar, is_unused boolean default false);
      create table defined_ids (referent varchar, id varchar);
      create table unread_ids (id varchar, element varchar)`,
    defaults: { missed_ids: { referent: 't' }, defined_ids: { referent: 't' } },
  },
  {
    'a reference means the one id whose codespace or type it lacks, and is only similar to others': {
      given: {
        missed_ids: ['Daily', '1', '7', 'week', 'X:9', '5', 'other', 'unread'].map((id) => ({ id })),
        defined_ids: [
          ...['A:DayType:Daily', 'A:DayType:1', 'B:DayType:1', '007', 'Week', '9', 'de:12:5', 'A:DayType:unread'].map(
            (id) => ({ id }),
          ),
          { referent: 'another', id: 'A:Line:other' },
        ],
        unread_ids: { id: 'unread', element: 'DeadRun' },
      },
      rows: `
        id     | meant_id        | similar_ids                | defined_as
        Daily  | A:DayType:Daily | [A:DayType:Daily]          |
        1      |                 | [A:DayType:1, B:DayType:1] |
        7      |                 | [007]                      |
        week   |                 | [Week]                     |
        X:9    |                 | [9]                        |
        5      |                 | [de:12:5]                  |
        other  |                 |                            |
        unread |                 |                            | DeadRun`,
    },
  },
);

sqlFile(
  step('doubted_objects'),
  { defaults: { unknown_references: { referrer: 'column', referent: 'netex_day_types', is_change: false } } },
  {
    'an unknown object is in doubt, and so is what a change may mean, but not a day type whose dates are all named': {
      given: {
        unknown_references: [
          { id: 'lost' },
          { id: 'named' },
          { id: 'week', is_change: true, similar_ids: '[Week]' },
          { id: 'nobody', referent: 'netex_organisations' },
        ],
        assigned_spans: { day_type_id: 'named', kind: 'date' },
      },
      rows: `
        object               | reason
        netex_day_types lost | unknown_days
        netex_day_types Week | unknown_days`,
    },
    'a stop without a quay or a position is in doubt where an assignment names an unknown stop point': {
      given: {
        unknown_references: { id: 'x', referent: 'netex_stop_points', is_change: true },
        imported_stops: [{ id: 'bare' }, { id: 'placed', latitude: 60 }, { id: 'assigned', quay_id: 'Q' }].map(
          (stop) => ({
            ...stop,
            source_id: stop.id,
          }),
        ),
      },
      rows: { object: 'netex_stop_points bare', reason: 'unknown_stop' },
    },
  },
);

sqlFile(
  step('doubted_objects.unread'),
  {},
  {
    'an unread element puts its owner in doubt, and a line is withdrawn only if all its copies are': {
      given: {
        netex_day_assignments: { day_type_id: 'D', file: 'f', unread: 'TimebandRef' },
        netex_durations: { pattern_row_id: 9, file: 'f', unread: 'RunTime' },
        netex_lines: `
          id   | is_withdrawn
          gone | true
          kept | true
          kept | false`,
      },
      rows: `
        object            | reason                  | detail
        netex_day_types D | calendar_not_understood | f: TimebandRef is not understood
        run_times 9       | not_understood          | f: RunTime is not understood
        netex_lines gone  | cancelled               | gone is inactive or deleted`,
    },
  },
);

sqlFile(
  step('stop_closures'),
  {},
  {
    'a stop point is closed only if all its copies are deleted': {
      given: {
        netex_stop_points: `
          id   | is_withdrawn
          gone | true
          kept | true
          kept | false`,
      },
      rows: { object: 'stop point gone', why: 'is inactive or deleted' },
    },
  },
);

sqlFile(
  step('doubted_objects.closed'),
  {},
  {
    'only a call within a closure counts': {
      given: {
        stop_closures: {
          object: 'stop point a',
          starts_at: '2026-01-13 04:00:00',
          ends_at: '2026-01-13 06:00:00',
          last_valid_day: '0001-01-01',
        },
        netex_pattern_stops: { pattern_row_id: 9, position: 1, stop_point_id: 'a' },
        journey_sources: [0, 1, 2].map((row_id) => ({ row_id, stops_row_id: 9, calendar_id: 'C' })),
        journey_runs: [0, 1, 2].map((row_id) => ({ journey_key: row_id, row_id })),
        imported_calls: ['27:59', '28:00', '30:00'].map((departure, journey_key) => ({
          journey_key,
          position: 1,
          departure,
        })),
        netex_calendars: { calendar_id: 'C' },
        calendar_readings: { calendar_id: 'C', date: '2026-01-12', is_meant: true },
        imported_dates: { calendar_id: 'C', date: '2026-01-12' },
      },
      rows: { object: 'stops 1', detail: 'Its stop point a is not valid on 2026-01-13 at 04:00' },
    },
  },
);

sqlFile(
  step('journey_doubts'),
  {
    given: {
      netex_journeys: [1, 2].map((row_id) => ({ row_id, day_type_ids: `[D${row_id}]` })),
      journey_sources: [{ row_id: 1 }, { row_id: 2, timing_id: 'T' }].map((row) => ({ ...row, stops_row_id: 9 })),
    },
    defaults: { doubted_objects: { reason: 'why', detail: 'what' } },
  },
  {
    'a doubt reaches a journey through any number of objects, also where they name each other in a circle': {
      given: {
        doubted_objects: { object: 'netex_operating_days day' },
        netex_periods: { id: 'P', to_day_id: 'day' },
        netex_day_assignments: { day_type_id: 'E', period_id: 'P' },
        netex_conditions: { id: 'C', day_type_ids: '[E, D1]' },
        validity_conditions: { validity_id: 'V', condition_id: 'C' },
        netex_day_types: { id: 'D1', validity_ids: '[V]' },
      },
      rows: { row_id: 1, reason: 'why', detail: 'what' },
    },
    'run times matter only to a journey that has no passing times': {
      given: { doubted_objects: { object: 'run_times 9' } },
      rows: { row_id: 2 },
    },
  },
);
