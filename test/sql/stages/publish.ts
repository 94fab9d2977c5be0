import { sqlFile } from '../../support/sql.js';

/** Out and back at noon, on these days of January. */
const returnsOn = (...days) =>
  days.flatMap((day) => [
    { origin: 'BOO', destination: 'TOS', departs_at: `2026-01-${day} 11:00` },
    { origin: 'TOS', destination: 'BOO', departs_at: `2026-01-${day} 13:00` },
  ]);

const STRAY = { origin: 'BOO', destination: 'TOS', departs_at: '2026-01-18 11:00' };

sqlFile(
  'stages/publish/blank_days.sql',
  { parameters: { today: '2026-01-12', needed: '2026-01-13', handful: 1 } },
  {
    'a date without flights is blank if it is after today and before the last': {
      given: { legs: returnsOn(10, 14, 16) },
      rows: `
      airport | date
              | 2026-01-13
              | 2026-01-15`,
    },
    'a cancelled flight fills its date in Oslo, and one that is dropped for another reason does not': {
      given: {
        legs: returnsOn(12, 15),
        listings: `
        row_id | origin | destination | departs_at
        1      | BOO    | TOS         | 2026-01-13 23:00
        2      | BOO    | TOS         | 2026-01-13 12:00`,
        dropped_rows: `
        row_id | reason
        1      | cancelled
        2      | too_fast`,
      },
      rows: { airport: null, date: '2026-01-13' },
    },
    'a stray flight far ahead promises nothing': {
      given: { legs: [...returnsOn(13, 14), STRAY] },
      rows: [],
    },
    'a stray flight promises the dates up to the reach that the delivery needs': {
      given: { legs: [...returnsOn(13, 14), STRAY] },
      parameters: { needed: '2026-01-17' },
      rows: [{ date: '2026-01-15' }, { date: '2026-01-16' }],
    },
    'a timetable that never has more than a handful a day is not judged': {
      given: { legs: returnsOn(12, 16) },
      parameters: { handful: 2, needed: '2026-01-16' },
      rows: [],
    },
    'an airport is blank if more than a handful go to it and none leave, except on the last date': {
      given: {
        legs: `
      origin | destination | departs_at
      BOO    | TOS         | 2026-01-13 08:00
      BOO    | TOS         | 2026-01-13 09:00
      BOO    | ALF         | 2026-01-13 10:00
      OSL    | BOO         | 2026-01-13 10:00
      OSL    | BOO         | 2026-01-13 11:00
      TOS    | ALF         | 2026-01-14 08:00
      TOS    | ALF         | 2026-01-14 09:00`,
      },
      rows: { airport: 'TOS', date: '2026-01-13' },
    },
  },
);

/** A store's tables for flights such as 'WF1 BOO 13 08:00': the code, airport, day of January and time of a take-off. */
function timetable(store, flights) {
  const rows = flights.map((flight, id) => [id, ...flight.split(' ')]);
  const each = (make) => rows.flatMap(make);
  return {
    [`${store}.journeys`]: each(([id, public_code]) => ({ id, public_code, pattern_id: id })),
    [`${store}.pattern_stops`]: each(([pattern_id, , airport]) => [
      { pattern_id, position: 1, stop_id: `AVI:ScheduledStopPoint:${airport}`, can_board: true },
      { pattern_id, position: 2, stop_id: 'AVI:ScheduledStopPoint:OSL', can_board: false },
    ]),
    [`${store}.passing_times`]: each(([journey_id, , , , departure]) =>
      [1, 2].map((position) => ({ journey_id, position, departure })),
    ),
    [`${store}.journey_day_types`]: each(([id]) => ({ journey_id: id, day_type_id: id })),
    [`${store}.day_type_dates`]: each(([day_type_id, , , day]) => ({ day_type_id, date: `2026-01-${day}` })),
  };
}

const change = (before, after) => ({ ...timetable('published', before), ...timetable('target', after) });

const FOUR = ['WF1 BOO 13 08:00', 'WF2 BOO 13 09:00', 'WF3 TOS 13 10:00', 'WF4 TOS 13 11:00'];

sqlFile(
  'stages/publish/losses.sql',
  { parameters: { now: '2026-01-12 12:00', handful: 0, percent: 0 } },
  {
    'lost take-offs are counted by date and by airport, net of those gained': {
      given: change(FOUR, ['WF3 TOS 13 10:00', 'WF9 TOS 13 15:00']),
      rows: `
      date       | airport | before | lost
      2026-01-13 |         | 4      | 2
                 | BOO     | 2      | 2`,
    },
    'a loss of just a handful passes': {
      given: change(FOUR, FOUR.slice(3)),
      parameters: { handful: 2 },
      rows: { date: '2026-01-13', lost: 3 },
    },
    'a loss of just the percentage passes': {
      given: change(FOUR, FOUR.slice(2)),
      parameters: { percent: 50 },
      rows: { airport: 'BOO', lost: 2 },
    },
    'a flight is no loss if the feed cancels it on that date in Oslo': {
      given: {
        ...change(['WF1 BOO 13 00:30', 'WF1 BOO 14 00:30'], []),
        listings: `
        row_id | airline | flight_number | origin | departs_at
        1      | WF      | 1             | BOO    | 2026-01-12 23:30
        2      | WF      | 1             | BOO    | 2026-01-13 23:30`,
        dropped_rows: `
        row_id | reason
        1      | cancelled
        2      | too_fast`,
      },
      rows: `
      date       | airport | before | lost
      2026-01-14 |         | 1      | 1
                 | BOO     | 2      | 1`,
    },
    'only take-offs after now count, each on the date that it leaves': {
      given: change(['WF1 BOO 12 12:00', 'WF2 BOO 12 24:30'], []),
      rows: `
      date       | airport | before | lost
      2026-01-13 |         | 1      | 1
                 | BOO     | 1      | 1`,
    },
    'new dates at the far end do not make up for a loss': {
      given: change(['WF1 BOO 13 08:00'], ['WF1 BOO 14 08:00']),
      rows: `
      date       | airport | lost
      2026-01-13 |         | 1
                 | BOO     | 1`,
    },
  },
);
