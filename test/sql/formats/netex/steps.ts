import { sqlFile } from '../../../support/sql.js';

export const step = (name) => `formats/netex/import/${name}.sql`;

const CALENDAR_STEPS =
  `validity_conditions assigned_spans assigned_dates validity_dates day_type_readings journey_sources
  netex_calendars unassigned_spans calendar_readings`.split(/\s+/);

/** A date in January 2026, when the Mondays are the 5th, 12th, 19th and 26th. */
export const jan = (day) => `2026-01-${String(day).padStart(2, '0')}`;

export const january = (...days) => days.map((day) => ({ date: jan(day) }));

/** Conditions by their ids, each of which is also a validity with that id: an object's own, unless it is `frame`. */
export const validities = (conditions) => ({
  netex_conditions: Object.entries(conditions).map(([id, condition]) => ({ id, file: 'f', ...condition })),
  netex_validities: Object.keys(conditions).map((id) => ({ id, condition_id: id, is_own: id !== 'frame' })),
});

export const between = (first, last) => ({ from_date: jan(first), to_date: jan(last) });

export const OPERATING_DAYS = [12, 13, 14, 15].map((day) => ({ id: `day${day}`, date: jan(day) }));

/** What the tests of the calendar steps start from. */
const CALENDAR = {
  given: {
    import_zone: { time_zone: 'Europe/Oslo', replaces_own: false },
    netex_files: { file: 'f' },
    netex_operating_days: OPERATING_DAYS,
    netex_periods: { id: 'week', ...between(12, 18) },
  },
  defaults: {
    netex_conditions: { file: 'f' },
    netex_validities: { id: 'V', is_own: true },
    netex_periods: { file: 'f' },
    netex_day_types: { id: 'D', file: 'f' },
    netex_day_assignments: { day_type_id: 'D', is_available: true, file: 'f' },
    netex_journeys: { row_id: 1, id: 'J', file: 'f' },
    netex_dated_journeys: { journey_id: 'J' },
  },
};

/** Tests a calendar step on source rows, after the steps before it. All its cases start from `given` too. */
export function calendarStep(name, cases, given = {}) {
  const after = CALENDAR_STEPS.slice(0, CALENDAR_STEPS.indexOf(name)).map(step);
  sqlFile(step(name), { after, given: { ...CALENDAR.given, ...given }, defaults: CALENDAR.defaults }, cases);
}
