import { sqlFile } from '../../../support/sql.js';
import { between, calendarStep, jan, january, OPERATING_DAYS, step, validities } from './steps.js';

/** Journeys by their ids, with their day types and validities. */
const journeys = (byId) =>
  Object.entries(byId).map(([id, [day_type_ids, validity_ids]], row_id) => ({
    row_id,
    id,
    day_type_ids,
    validity_ids,
  }));

calendarStep('netex_calendars', {
  'journeys with the same day types and validities have one calendar': {
    given: {
      ...validities({ V: between(12, 18) }),
      netex_day_types: { id: 'D' },
      netex_journeys: journeys({ a: ['[D]'], b: ['[D]'], c: ['[D]', '[V]'] }),
    },
    rows: `
      journey_id | day_type_ids | fault | detail
      a          | [D]          |       |
      c          | [D]          |       |`,
  },
  'a validity or an assignment that is not understood makes the calendar so': {
    given: {
      ...validities({ V: { not_understood: 'ValidityTrigger' } }),
      netex_day_assignments: { date: jan(12), not_understood: 'TimebandRef' },
      netex_journeys: journeys({ a: ['[missing]', '[V]'], b: ['[D, missing]'] }),
    },
    rows: `
      journey_id | fault                   | detail
      a          | calendar_not_understood | f: ValidityTrigger
      b          | calendar_not_understood | f: TimebandRef`,
  },
  'an exclusion that is not understood counts also when a condition names its day type': {
    given: {
      ...validities({ V: { ...between(12, 18), day_type_ids: '[D]' } }),
      netex_day_types: { days_of_week: '[Weekdays]' },
      netex_day_assignments: [{ period_id: 'week' }, { not_understood: 'no date', is_available: false }],
      netex_journeys: { validity_ids: '[V]' },
    },
    rows: { fault: 'calendar_not_understood' },
  },
});

const inFrame = {
  ...validities({ frame: between(12, 18), own: between(14, 31) }),
  netex_day_types: `
    id   | days_of_week | validity_ids
    D    | [Monday]     | [frame]
    own  | [Friday]     | [frame, own]
    bare | []           | [frame]`,
  netex_journeys: { day_type_ids: '[D, own, bare]' },
};

calendarStep('unassigned_spans', {
  'in a delivery without assignments, a day type with properties spans what its validities have in common': {
    given: inFrame,
    rows: `
      day_type_id | first_date | last_date  | not_understood
      D           | 2026-01-12 | 2026-01-18 |
      own         | 2026-01-14 | 2026-01-18 |`,
  },
  'in a delivery with assignments, the validity of a frame is not enough': {
    given: { ...inFrame, netex_day_assignments: { day_type_id: 'other', date: jan(12) } },
    rows: { day_type_id: 'own' },
  },
  'a day type that has an assignment has no such span': {
    given: { ...inFrame, netex_day_assignments: { day_type_id: 'own', date: jan(16) } },
    rows: [],
  },
  'a journey without day types has the span of its own bits, unless dated journeys give its days': {
    given: {
      ...validities({ bits: { from_date: jan(12), day_bits: '101' }, plain: between(1, 31) }),
      netex_journeys: journeys({ a: ['[]', '[bits]'], b: ['[]', '[plain]'], J: ['[]', '[bits]'] }),
      netex_dated_journeys: { operating_day_id: 'day12' },
    },
    rows: { day_type_id: null, first_date: jan(12), last_date: jan(14), not_understood: null },
  },
  'an open validity is not understood, and nor are holidays unless bits pick the days': {
    given: {
      ...validities({
        open: { from_date: jan(12) },
        week: between(12, 18),
        bits: { ...between(13, 14), day_bits: '11' },
      }),
      netex_day_types: [{ days_of_week: '[Monday]' }, { id: 'H', not_understood: 'HolidayTypes' }],
      netex_journeys: journeys({ a: ['[D]', '[open]'], b: ['[H]', '[week]'], c: ['[H]', '[bits]'] }),
    },
    rows: `
      validity_ids | not_understood
      [open]       | The day type D has no assignment, and its validity has no start or no end
      [week]       | f: HolidayTypes
      [bits]       |`,
  },
});

const MEANT = 'from target.calendar_readings where is_meant';
const WEEK = { period_id: 'week' };

calendarStep(
  'calendar_readings',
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
      rows: january(12, 13).map((row) => ({ ...row, is_meant: true, runs_for_planner: true })),
    },
    'a day type that only excludes takes even a named date from another, which OpenTripPlanner keeps': {
      given: {
        netex_day_assignments: [
          { date: jan(12) },
          { date: jan(13) },
          ...[13, 14].map((day) => ({ day_type_id: 'E', date: jan(day), is_available: false })),
        ],
      },
      rows: `
        date       | is_meant | runs_for_planner
        2026-01-12 | true     | true
        2026-01-13 | false    | true`,
    },
    'an exclusion holds against the period of another day type, but a holiday moves to one that names it': {
      given: {
        netex_day_assignments: `
          day_type_id | period_id | date       | is_available
          D           | week      |            | true
          D           |           | 2026-01-13 | false
          D           |           | 2026-01-14 | false
          E           | week      |            | true
          E           |           | 2026-01-14 | true`,
      },
      query: MEANT,
      rows: january(12, 14, 15, 16, 17, 18),
    },
    'a dated journey adds its day, unless it is cancelled or replaced and no other runs then': {
      given: {
        netex_journeys: { day_type_ids: '[]' },
        netex_dated_journeys: `
          journey_id | operating_day_id | alteration
          J          | day12            |
          J          | day12            | replaced
          J          | day13            | extraJourney
          J          | day14            | cancellation
          J          | day15            | replaced
          other      | day15            |`,
      },
      rows: january(12, 13).map((row) => ({ ...row, is_meant: true, runs_for_planner: true })),
    },
    'a dated journey outranks both a date and an exclusion, though OpenTripPlanner misses the cancellation': {
      given: {
        netex_day_assignments: [{ date: jan(12) }, { date: jan(13), is_available: false }],
        netex_dated_journeys: [
          { operating_day_id: 'day12', alteration: 'cancellation' },
          { operating_day_id: 'day13' },
        ],
      },
      rows: `
        date       | is_meant | runs_for_planner
        2026-01-12 | false    | true
        2026-01-13 | true     | true`,
    },
    'every validity limits the dates, those of dated journeys too': {
      given: {
        ...validities({
          frame: between(13, 31),
          own: between(1, 15),
          gap: { ...between(14, 14), is_available: false },
        }),
        netex_journeys: { day_type_ids: '[D]', validity_ids: '[frame, own, gap]' },
        netex_dated_journeys: { operating_day_id: 'day12' },
      },
      query: MEANT,
      rows: january(13, 15),
    },
    'of the conditions of one validity, any may hold': {
      given: {
        netex_validities: [{ condition_id: 'a' }, { condition_id: 'b' }],
        netex_conditions: [
          { id: 'a', to_date: jan(12) },
          { id: 'b', from_date: jan(14), day_bits: '101' },
        ],
        netex_journeys: { day_type_ids: '[D]', validity_ids: '[V]' },
      },
      query: MEANT,
      rows: january(12, 14, 16),
    },
    'a day type without assignments runs on its days within the validity, which OpenTripPlanner does not read': {
      given: {
        ...validities({ V: between(16, 19) }),
        netex_day_assignments: [],
        netex_journeys: { day_type_ids: '[D]', validity_ids: '[V]' },
      },
      rows: january(16, 19).map((row) => ({ ...row, is_meant: true, runs_for_planner: false })),
    },
    'the bits of a condition are the dates of a journey without day types': {
      given: {
        ...validities({ V: { from_date: jan(12), day_bits: '1011' } }),
        netex_journeys: { validity_ids: '[V]' },
      },
      rows: january(12, 14, 15),
    },
    'a dated cancellation takes only its own day from such bits': {
      given: {
        ...validities({ V: { from_date: jan(12), day_bits: '1011' } }),
        netex_journeys: { validity_ids: '[V]' },
        netex_dated_journeys: { operating_day_id: 'day14', alteration: 'cancellation' },
      },
      query: MEANT,
      rows: january(12, 15),
    },
    'a version runs until the day that a higher one takes over': {
      given: {
        ...validities({ V: between(15, 31) }),
        netex_journeys: [
          { version: 1, day_type_ids: '[D]' },
          { version: 2, day_type_ids: '[D]', validity_ids: '[V]', row_id: 2 },
        ],
      },
      query: `select row_id, list(day(date) order by date) as days
        from target.calendar_readings join target.journey_sources using (calendar_id) where is_meant group by all`,
      rows: `
        row_id | days
        1      | [12, 13, 14]
        2      | [15, 16]`,
    },
    'a calendar that is not understood has no dates': {
      given: { netex_day_assignments: [WEEK, { not_understood: 'no date', is_available: false }] },
      rows: [],
    },
  },
  {
    netex_day_types: [{ days_of_week: '[Weekdays]' }, { id: 'E', days_of_week: '[Everyday]' }],
    netex_day_assignments: WEEK,
    netex_journeys: { day_type_ids: '[D, E]' },
  },
);

sqlFile(
  step('imported_dates'),
  {},
  {
    'the dates are those that the publisher meant, whatever OpenTripPlanner reads': {
      given: {
        calendar_readings: `
        calendar_id | date       | is_meant | runs_for_planner
        C           | 2026-01-12 | true     | false
        C           | 2026-01-13 | false    | true`,
      },
      rows: { calendar_id: 'C', date: jan(12) },
    },
  },
);

sqlFile(
  step('imported_dated_ids'),
  {
    given: { netex_operating_days: OPERATING_DAYS, netex_journeys: { row_id: 7, id: 'J' } },
    defaults: { netex_dated_journeys: { journey_id: 'J' } },
  },
  {
    'a date has the id, private code and key values of its first dated journey that runs': {
      given: {
        netex_dated_journeys: `
          id | operating_day_id | alteration   | private_code | key_values
          c  | day12            | replaced     | 1            |
          b  | day12            | extraJourney | 2            | [{"key":"k"}]
          a  | day12            |              | 3            |`,
      },
      rows: { journey_key: 7, date: jan(12), id: 'b', private_code: 2, key_values: '[{"key":"k"}]' },
    },
    'one that is cancelled, or lacks its id, day or journey, gives none': {
      given: {
        netex_dated_journeys: `
          id | journey_id | operating_day_id | alteration
          a  | J          | day12            | cancellation
             | J          | day13            |
          b  | J          | missing          |
          c  | missing    | day14            |`,
      },
      rows: [],
    },
  },
);
