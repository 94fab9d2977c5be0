import { between, calendarStep, jan, january, validities } from './steps.js';

calendarStep('validity_conditions', {
  'a condition has its own ends, or else those of its bits or operating days': {
    given: validities({
      frame: between(12, 18),
      open: { from_date: jan(12), is_available: false },
      bits: { from_date: jan(12), day_bits: '101' },
      days: { operating_day_ids: '[day15, day13]' },
    }),
    rows: `
      validity_id | is_own | is_available | is_listed | first_date | last_date  | not_understood
      frame       | false  | true         | false     | 2026-01-12 | 2026-01-18 |
      open        | true   | false        | false     | 2026-01-12 |            |
      bits        | true   | true         | true      | 2026-01-12 | 2026-01-14 |
      days        | true   | true         | true      | 2026-01-13 | 2026-01-15 |`,
  },
  'an end that is a moment falls on its date in the zone of its file, or else of the timetable': {
    given: {
      netex_files: [{ file: 'f' }, { file: 'west', time_zone: 'America/New_York' }],
      ...validities({
        oslo: { ...between(11, 18), from_instant: '2026-01-11 23:00', to_instant: '2026-01-18 22:59:59' },
        west: { ...between(11, 19), from_instant: '2026-01-11 23:00', to_instant: '2026-01-19 04:59:59', file: 'west' },
      }),
    },
    rows: `
      validity_id | first_date | last_date
      oslo        | 2026-01-12 | 2026-01-18
      west        | 2026-01-11 | 2026-01-18`,
  },
  'a condition whose dates cannot be worked out says why, but bits need nothing of its day types': {
    given: {
      netex_day_types: { not_understood: 'Tides' },
      netex_validities: [...'abcdefg'].map((condition_id) => ({ condition_id })),
      netex_conditions: `
        id | from_date  | to_date    | day_bits | day_type_ids | operating_day_ids | not_understood
        b  |            |            |          |              |                   | timebands
        c  |            |            |          |              | [day12, missing]  |
        d  |            |            | 101      |              |                   |
        e  | 2026-01-12 | 2026-01-18 |          | [missing]    |                   |
        f  | 2026-01-12 | 2026-01-18 |          | [D]          |                   |
        g  | 2026-01-12 | 2026-01-18 | 1010000  | [D, missing] |                   |`,
    },
    rows: `
      condition_id | not_understood
      a            |
      b            | f: timebands
      c            |
      d            | f: a condition picks days, and has no start or no end
      e            |
      f            | Tides
      g            |`,
  },
});

calendarStep('assigned_spans', {
  'a date, an operating day, a period and bits are each a span, and bits end a period that has no end': {
    given: {
      netex_periods: `
        id    | from_date  | to_date    | from_day_id | to_day_id | day_bits
        week  | 2026-01-12 | 2026-01-18 |             |           |
        week  | 2026-02-01 | 2026-02-02 |             |           |
        short |            |            | day13       | day15     |
        bits  | 2026-01-20 |            |             |           | 011`,
      netex_day_assignments: [
        { date: jan(5) },
        { operating_day_id: 'day14', is_available: false },
        ...['week', 'short', 'bits'].map((period_id) => ({ period_id })),
      ],
    },
    rows: `
      kind          | is_available | first_date | last_date  | not_understood
      date          | true         | 2026-01-05 | 2026-01-05 |
      operating_day | false        | 2026-01-14 | 2026-01-14 |
      period        | true         | 2026-01-12 | 2026-01-18 |
      period        | true         | 2026-01-13 | 2026-01-15 |
      bits          | true         | 2026-01-20 | 2026-01-22 |`,
  },
  'a period in UTC has local dates, and those that are written are kept beside them': {
    given: {
      netex_periods: { id: 'P', ...between(11, 17), from_instant: '2026-01-11 23:00', to_instant: '2026-01-17 23:00' },
      netex_day_assignments: { period_id: 'P' },
    },
    rows: { first_date: jan(12), last_date: jan(18), written_first: jan(11), written_last: jan(17) },
  },
  'an open period ends with the validity of the assignment and its day type, and is not understood without one': {
    given: {
      ...validities({ frame: between(1, 20), own: between(5, 31) }),
      netex_periods: { id: 'open', from_date: jan(12) },
      netex_day_types: { validity_ids: '[own]' },
      netex_day_assignments: [
        { period_id: 'open', validity_ids: '[frame]' },
        { period_id: 'open', day_type_id: 'E' },
      ],
    },
    rows: `
      day_type_id | first_date | last_date  | valid_from | valid_until | not_understood
      D           | 2026-01-12 | 2026-01-20 | 2026-01-05 | 2026-01-20  |
      E           | 2026-01-12 |            |            |             | The period open has no start or no end`,
  },
  'a period that ends on an operating day that is not defined does not run on to the end of its validity': {
    given: {
      ...validities({ frame: between(1, 31) }),
      netex_periods: { id: 'P', from_day_id: 'day12', to_day_id: 'missing' },
      netex_day_assignments: { period_id: 'P', validity_ids: '[frame]' },
    },
    query: 'select kind is not null and not_understood is null as gives_dates from target.assigned_spans',
    rows: { gives_dates: false },
  },
  'an assignment of something unknown covers no date, and one that cannot be read says why': {
    given: {
      netex_periods: { id: 'bad', not_understood: 'no date' },
      netex_day_assignments: `
        period_id | date       | is_available | not_understood
        missing   |            | true         |
        missing   |            | false        |
        bad       |            | true         |
                  | 2026-01-12 | true         | TimebandRef`,
    },
    rows: `
      kind | is_available | not_understood
           | true         |
           | false        |
           | true         | f: no date
      date | true         | f: TimebandRef`,
  },
  'a property such as holidays matters only where no date or bit has settled the day': {
    given: {
      netex_day_types: { not_understood: 'HolidayTypes' },
      netex_periods: [null, '111', '11'].map((day_bits, id) => ({ id, ...between(12, 14), day_bits })),
      netex_day_assignments: [{ date: jan(12) }, ...[0, 1, 2].map((period_id) => ({ period_id }))],
    },
    rows: `
      kind   | day_bits | not_understood
      date   |          |
      bits   | 111      |
      bits   | 11       | f: HolidayTypes
      period |          | f: HolidayTypes`,
  },
});

/** The dates that day types with these properties get from January and February. */
const withProperties = (netex_day_types, ...dates) => ({
  given: {
    netex_day_types,
    netex_periods: { id: 'P', from_date: jan(1), to_date: '2026-02-28' },
    netex_day_assignments: { period_id: 'P' },
  },
  query: 'from target.assigned_dates where is_meant',
  rows: dates.map((date) => ({ date: `2026-${date}` })),
});

calendarStep('assigned_dates', {
  'a period gives the days of the week that its day type names': {
    given: { netex_day_types: { days_of_week: '[Monday, Weekend]' }, netex_day_assignments: { period_id: 'week' } },
    rows: january(12, 17, 18).map((row) => ({ ...row, is_meant: true, is_named: false, for_planner: true })),
  },
  'a period is every day if its day type names none, though OpenTripPlanner reads no day': {
    given: { netex_day_types: { days_of_week: '[]' }, netex_day_assignments: { period_id: 'week' } },
    rows: january(12, 13, 14, 15, 16, 17, 18).map((row) => ({ ...row, is_meant: true, for_planner: null })),
  },
  'weeks of the month count in sevens from the 1st': withProperties(
    { days_of_week: '[Wednesday, Thursday]', weeks_of_month: '[1, 5]' },
    ...['01-01', '01-07', '01-29', '02-04', '02-05'],
  ),
  'days of the week are alternatives, and a month limits them all': withProperties(
    [{ days_of_week: '[Monday]' }, { days_of_week: '[Friday]', weeks_of_month: '[2]' }, { month: 2 }],
    ...['02-02', '02-09', '02-13', '02-16', '02-23'],
  ),
  'a day of the month or of the year is picked': withProperties(
    [{ day_of_month: 15 }, { month: 2, day_of_month: 1 }],
    ...['01-15', '02-01', '02-15'],
  ),
  'a date counts whatever its weekday, and OpenTripPlanner adds an operating day that is excluded': {
    given: {
      netex_day_types: { days_of_week: '[Monday]' },
      netex_day_assignments: `
        date       | operating_day_id | period_id | is_available
        2026-01-12 |                  |           | false
        2026-01-13 |                  |           | true
                   | day14            |           | false
                   |                  | missing   | true`,
    },
    rows: `
      date       | is_meant | is_named | is_usual_day | for_planner
      2026-01-12 | true     | true     | true         | false
      2026-01-13 | true     | true     | false        | true
      2026-01-14 | true     | true     | false        | true`,
  },
  'where bits run out the days of the week hold, though OpenTripPlanner reads every day': {
    given: {
      netex_day_types: { days_of_week: '[Tuesday, Thursday]' },
      netex_periods: { id: 'P', ...between(12, 15), day_bits: '10' },
      netex_day_assignments: { period_id: 'P' },
    },
    rows: `
      date       | is_meant | is_named | for_planner
      2026-01-12 | true     | true     | true
      2026-01-14 | false    | false    | true
      2026-01-15 | true     | false    | true`,
  },
  'short bits give no more dates without days of the week, and long bits none after their period': {
    given: {
      netex_periods: [
        { id: 'short', ...between(12, 15), day_bits: '01' },
        { id: 'long', ...between(20, 21), day_bits: '1011' },
      ],
      netex_day_assignments: [{ period_id: 'short' }, { period_id: 'long' }],
    },
    query: 'from target.assigned_dates where is_meant',
    rows: january(13, 20),
  },
  'bits start on the local date, where OpenTripPlanner starts on the one that is written': {
    given: {
      netex_periods: { id: 'P', from_date: jan(11), from_instant: '2026-01-11 23:00', day_bits: '100' },
      netex_day_assignments: { period_id: 'P' },
    },
    rows: `
      date       | is_meant | for_planner
      2026-01-11 | false    | true
      2026-01-12 | true     |`,
  },
  'a period without a real end is followed for a year past its validity': {
    given: {
      ...validities({ frame: between(1, 31) }),
      netex_periods: { id: 'P', from_date: jan(12), to_date: '9999-12-31' },
      netex_day_assignments: { period_id: 'P', validity_ids: '[frame]' },
    },
    query: "select min(date) as first, strftime(max(date) - 7, '%Y-%m') as near_last from target.assigned_dates",
    rows: { first: jan(12), near_last: '2027-01' },
  },
  'such a period gives no dates if nothing limits it': {
    given: {
      netex_periods: { id: 'P', from_date: jan(12), to_date: '9999-12-31' },
      netex_day_assignments: { period_id: 'P' },
    },
    rows: [],
  },
});

calendarStep('validity_dates', {
  'bits are the last word, whatever else the condition names, and a plain span picks nothing': {
    given: {
      netex_day_types: { days_of_week: '[Everyday]' },
      ...validities({
        bits: { ...between(12, 18), day_bits: '101', day_type_ids: '[D]', operating_day_ids: '[day13]' },
        plain: between(20, 22),
      }),
    },
    rows: january(12, 14),
  },
  'operating days count between the ends of the condition': {
    given: validities({ V: { ...between(13, 18), operating_day_ids: '[day12, day13, day15]' } }),
    rows: january(13, 15),
  },
  'a day type gives its assigned dates less its exclusions, or without assignments its days of the week': {
    given: {
      ...validities({ V: { ...between(13, 25), day_type_ids: '[D, E]' } }),
      netex_day_types: [{ days_of_week: '[Weekdays]' }, { id: 'E', days_of_week: '[Sunday]' }],
      netex_day_assignments: [{ period_id: 'week' }, { date: jan(14), is_available: false }],
    },
    rows: january(13, 15, 16, 18, 25),
  },
  'a day type gives no dates outside its own validity': {
    given: {
      ...validities({ V: { ...between(12, 18), day_type_ids: '[D]' }, short: between(12, 13) }),
      netex_day_types: { days_of_week: '[Weekdays]', validity_ids: '[short]' },
      netex_day_assignments: { period_id: 'week' },
    },
    rows: january(12, 13),
  },
  'a date that one condition takes away is not available, though another gives it': {
    given: {
      netex_validities: [{ condition_id: 'on' }, { condition_id: 'off' }],
      netex_conditions: [
        { id: 'on', from_date: jan(12), day_bits: '11' },
        { id: 'off', operating_day_ids: '[day13]', is_available: false },
      ],
    },
    rows: `
      validity_id | date       | is_available
      V           | 2026-01-12 | true
      V           | 2026-01-13 | false`,
  },
});

calendarStep('day_type_readings', {
  'an exclusion wins whatever its order and form, though OpenTripPlanner misses one by operating day': {
    given: {
      netex_day_types: { days_of_week: '[Weekdays]' },
      netex_periods: [
        { id: 'week', ...between(12, 18) },
        { id: 'gap', ...between(15, 15) },
      ],
      netex_day_assignments: `
        date       | operating_day_id | period_id | is_available
        2026-01-13 |                  |           | false
                   |                  | week      | true
                   | day14            |           | false
                   |                  | gap       | false
        2026-01-13 |                  |           | true
        2026-01-16 |                  |           | true`,
    },
    rows: `
      date       | is_added | is_named | is_removed | only_removes | runs_for_planner
      2026-01-12 | true     | false    | false      | false        | true
      2026-01-13 | false    | false    | true       | false        | false
      2026-01-14 | false    | false    | true       | false        | true
      2026-01-15 | false    | false    | true       | false        | false
      2026-01-16 | true     | true     | false      | false        | true`,
  },
  'a day type with nothing but exclusions adds no date': {
    given: { netex_day_assignments: { operating_day_id: 'day12', is_available: false } },
    rows: { date: jan(12), is_added: false, is_removed: true, only_removes: true, runs_for_planner: true },
  },
  'an assignment adds and removes only within its validity, which OpenTripPlanner does not know': {
    given: {
      ...validities({ V: between(13, 13) }),
      netex_day_assignments: `
        date       | is_available | validity_ids
        2026-01-12 | true         | [V]
        2026-01-13 | true         | [V]
        2026-01-14 | true         |
        2026-01-14 | false        | [V]`,
    },
    rows: `
      date       | is_added | is_removed | runs_for_planner
      2026-01-12 | false    | false      | true
      2026-01-13 | true     | false      | true
      2026-01-14 | true     | false      | false`,
  },
});
