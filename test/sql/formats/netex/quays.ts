import { sqlFile } from '../../../support/sql.js';
import { between, jan, step, validities } from './steps.js';

sqlFile(
  step('stop_placings'),
  {},
  {
    'a further quay is the stop of its own stop point or a new stop, and one that is only an alternative is none': {
      given: {
        netex_stop_points: [{ id: 'a' }, { id: 'b' }],
        netex_stop_assignments: `
          stop_point_id | quay_id | journey_id
          a             | 1       |
          a             | spare   |
          b             | 2       |
          a             | 2       | J`,
        netex_pattern_stops: { stop_point_id: 'a', quay_id: '3' },
      },
      rows: `
        stop_id     | stop_point_id | quay_id | is_borrowed
        a           | a             | 1       | false
        b           | b             | 2       | false
        b           | a             | 2       | true
        a-at-eccbc8 | a             | 3       | false`,
    },
  },
);

const JOURNEY = { journey_sources: { row_id: 1, stops_row_id: 9, calendar_id: 'C' } };

sqlFile(
  step('quay_rules'),
  {},
  {
    'a dated journey outranks its journey, which outranks its pattern and what holds for all': {
      given: {
        ...JOURNEY,
        netex_journeys: { row_id: 1, id: 'J', pattern_id: 'P' },
        netex_dated_journeys: { id: 'D', journey_id: 'J', operating_day_id: 'day' },
        netex_operating_days: { id: 'day', date: jan(12) },
        netex_pattern_stops: { pattern_row_id: 9, position: 1, stop_point_id: 'a' },
        stop_placings: [...'1234'].map((id) => ({
          stop_id: id,
          stop_point_id: 'a',
          quay_id: id,
          varies_by_date: true,
        })),
        netex_stop_assignments: [{}, { pattern_id: 'P' }, { journey_id: 'J' }, { journey_id: 'D' }].map(
          (owner, at) => ({
            ...owner,
            stop_point_id: 'a',
            quay_id: 4 - at,
          }),
        ),
      },
      query: 'select stop_id, only_date from target.quay_rules order by rank',
      isOrdered: true,
      rows: [1, 2, 3, 4].map((stop_id) => ({ stop_id, only_date: stop_id === 1 ? jan(12) : null })),
    },
  },
);

sqlFile(
  step('quay_variants'),
  {
    given: {
      ...JOURNEY,
      journey_starts: { row_id: 1, shift: 0 },
      netex_calendars: { calendar_id: 'C' },
      calendar_readings: [12, 13, 14].map((day) => ({ calendar_id: 'C', date: jan(day), is_meant: true })),
    },
    defaults: { quay_rules: { row_id: 1, position: 2, stop_point_id: 'a', rank: 3 } },
  },
  {
    'a journey keeps its calendar if its quays are the same on all dates': {
      given: { quay_rules: { stop_id: 'x' } },
      rows: { variant: 0, calendar_id: null, positions: '[2]', stop_ids: '[x]', ambiguous_point_id: null },
    },
    'the set of quays that has the most dates comes first': {
      given: { quay_rules: { stop_id: 'x', only_date: jan(12) } },
      rows: `
        variant | dates                    | stop_ids
        0       | [2026-01-13, 2026-01-14] |
        1       | [2026-01-12]             | [x]`,
    },
    'two quays of one rank are ambiguous': {
      given: { quay_rules: [{ stop_id: 'x' }, { stop_id: 'y' }] },
      rows: { ambiguous_point_id: 'a' },
    },
  },
);

const at = (day, time) => `${jan(day)} ${time}:00`;
const [EVER, NEVER] = ['0001-01-01 00:00:00', '9999-12-31 00:00:00'];
const withValidity = (condition) => ({
  ...validities({ V: condition }),
  netex_stop_points: { id: 'a', validity_ids: '[V]' },
});

sqlFile(
  step('validity_gaps'),
  {
    after: [step('validity_conditions')],
    given: { import_zone: { time_zone: 'Europe/Oslo', replaces_own: false }, netex_files: { file: 'f' } },
  },
  {
    'a validity without times of day covers whole dates': {
      given: withValidity(between(12, 14)),
      rows: [
        { starts_at: EVER, ends_at: at(12, '00:00'), last_valid_day: '0001-01-01' },
        { starts_at: at(15, '00:00'), ends_at: NEVER, last_valid_day: jan(14) },
      ],
    },
    'a time of day is local, and an end includes its minute': {
      given: withValidity({ ...between(12, 14), from_time: `${jan(12)}T03:00:00Z`, to_time: `${jan(15)}T03:59:00` }),
      rows: [
        { starts_at: EVER, ends_at: at(12, '04:00') },
        { starts_at: at(15, '04:00'), ends_at: NEVER },
      ],
    },
    'an end at local midnight means the whole date': {
      given: withValidity({ to_date: jan(14), to_instant: `${jan(14)}T23:00:00Z`, to_time: `${jan(14)}T23:00:00Z` }),
      rows: { starts_at: at(16, '00:00'), ends_at: NEVER },
    },
  },
);
