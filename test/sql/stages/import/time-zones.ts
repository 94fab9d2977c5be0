import { sqlFile } from '../../../support/sql.js';
import { given } from './common.js';

// In 2026, New York puts its clocks forward on 8 March. Oslo and Helsinki do so on 29 March, and put them back on 25 October.

/** A journey in a zone, on some dates of 2026. The timetable is in Oslo's. */
const journeyIn = (time_zone, days, departure = '07:00') => ({
  ...given,
  imported_journeys: { journey_key: 1, id: 'J', line_id: 'L', calendar_id: 'c', time_zone },
  imported_calls: { journey_key: 1, position: 1, stop_id: 'a', departure },
  imported_dates: days.split(' ').map((day) => ({ calendar_id: 'c', date: `2026-${day}` })),
});

const steps = (...tables) => tables.map((table) => `stages/import/${table}.sql`);
const SHIFTING = steps('shifted_dates', 'imported_dates.shifted');

sqlFile(
  'stages/import/shifted_dates.sql',
  {},
  {
    'a calendar in the zone of the timetable does not move': { given: journeyIn('Europe/Oslo', '01-12'), rows: [] },
    'times from the west move forward, by an hour less while only one zone has changed its clocks': {
      given: journeyIn('America/New_York', '03-07 03-08 03-28 03-29'),
      rows: `
        own_date   | days_back | shift
        2026-03-07 | 0         | 06:00
        2026-03-08 | 0         | 05:00
        2026-03-28 | 0         | 05:00
        2026-03-29 | 0         | 06:00`,
    },
    'times from the east may go back a day, which is an hour shorter or longer where the clocks change': {
      given: journeyIn('Europe/Helsinki', '01-12 03-29 10-25'),
      rows: `
        own_date   | same_day_shift | days_back | shift
        2026-01-12 | -3600          | 0         | -3600
        2026-01-12 | -3600          | 1         | 23:00
        2026-03-29 | -3600          | 0         | -3600
        2026-03-29 | -3600          | 1         | 22:00
        2026-10-25 | -3600          | 0         | -3600
        2026-10-25 | -3600          | 1         | 24:00`,
    },
    'between zones that are 25 hours apart, times may go back two days': {
      given: { ...journeyIn('Pacific/Kiritimati', '01-12'), dataset: { time_zone: 'Pacific/Pago_Pago' } },
      rows: [-25, -1, 23].map((hours, days_back) => ({ days_back, shift: 3600 * hours })),
    },
  },
);

sqlFile(
  'stages/import/imported_dates.shifted.sql',
  { after: steps('shifted_dates') },
  {
    'dates that move alike make one calendar, beside the calendar that they come from': {
      given: journeyIn('Europe/Helsinki', '03-27 03-28 03-29'),
      query:
        "select calendar_id = 'c' as is_own, list(date order by date) as dates from target.imported_dates group by calendar_id",
      rows: `
        is_own | dates
        true   | [2026-03-27, 2026-03-28, 2026-03-29]
        false  | [2026-03-27, 2026-03-28, 2026-03-29]
        false  | [2026-03-26, 2026-03-27]
        false  | [2026-03-28]`,
    },
  },
);

const KEPT = `
  select id = 'TST:ServiceJourney:J' as keeps_id, shift, list(date order by date) as dates
  from target.kept_journeys join target.imported_dates using (calendar_id) group by id, shift`;

sqlFile(
  'stages/import/kept_journeys.sql',
  { after: SHIFTING, query: KEPT },
  {
    'a journey is split where the clocks change on different dates, and its most usual part keeps the id': {
      given: journeyIn('America/New_York', '03-07 03-08 03-29'),
      rows: `
        keeps_id | shift | dates
        true     | 06:00 | [2026-03-07, 2026-03-29]
        false    | 05:00 | [2026-03-08]`,
    },
    'a journey that moves to the very start of its day keeps its dates, also when the clocks change': {
      given: journeyIn('Europe/Helsinki', '03-28 03-29', '01:00'),
      rows: { keeps_id: true, shift: -3600, dates: '[2026-03-28, 2026-03-29]' },
    },
    'a journey that would leave before its day belongs to the day before': {
      given: journeyIn('Europe/Helsinki', '03-27 03-28 03-29', '00:59'),
      rows: `
        keeps_id | shift | dates
        true     | 23:00 | [2026-03-26, 2026-03-27]
        false    | 22:00 | [2026-03-28]`,
    },
    'a journey in the zone of the timetable stays, though it shares its calendar with one that moves': {
      given: {
        ...journeyIn('Europe/Helsinki', '01-12'),
        imported_journeys: `
        journey_key | id | line_id | calendar_id | time_zone
        1           | J  | L       | c           | Europe/Oslo
        2           | K  | L       | c           | Europe/Helsinki`,
        imported_calls: [1, 2].map((journey_key) => ({ journey_key, position: 1, stop_id: 'a', departure: '00:30' })),
      },
      rows: `
        keeps_id | shift | dates
        true     | 00:00 | [2026-01-12]
        false    | 23:00 | [2026-01-11]`,
    },
  },
);

sqlFile(
  'stages/import/dated_journey_ids.sql',
  { after: [...SHIFTING, ...steps('kept_journeys')] },
  {
    'an id follows its journey to the day before, and to the part of it that runs then': {
      given: {
        ...journeyIn('Europe/Helsinki', '03-27 03-28 03-29', '00:30'),
        imported_dated_ids: [28, 29].map((day) => ({ journey_key: 1, id: `d${day}`, date: `2026-03-${day}` })),
      },
      query:
        'select dated.id, date, shift from target.dated_journey_ids as dated join target.kept_journeys as kept on kept.id = journey_id',
      rows: `
        id                          | date       | shift
        TST:DatedServiceJourney:d28 | 2026-03-27 | 23:00
        TST:DatedServiceJourney:d29 | 2026-03-28 | 22:00`,
    },
  },
);
