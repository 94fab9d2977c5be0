import { readSql } from '../../../base/package.js';
import { readSchema } from '../../../base/table-definitions.js';
import { addDays } from '../../support/feeds.js';
import { DAY, sqlFile } from '../../support/sql.js';

// The rule itself is tested night by night, in test/stages/publish-rule.test.ts.
const check = (name) => `stages/publish/checks/${name}.sql`;
const TABLES = `create schema if not exists checks; ${readSchema('schemas/checks.sql')
  .tables.map(({ create }) => create)
  .join('')}`;

const day = (offset) => addDays(DAY, offset);
const TERMS = { now: `${DAY} 04:00`, asked_until: `${day(6)} 04:00`, min_reach: 0.8, handful: 5 };

/** Legs on a date, from "20 SK OSL BGO, 10 WF BOO LKN". They leave at 07:00, and the first of each lands at 23:50. */
const legs = (date, text, { hour = '07', ...more } = {}) =>
  text.split(', ').flatMap((group) => {
    const [count, airline, origin, destination] = group.split(' ');
    const departs_at = `${date} ${hour}:00`;
    const landing = (number) => `${date} ${number === 0 ? 23 : hour}:50`;
    return Array.from({ length: count }, (_, number) => ({
      airline,
      origin,
      destination,
      departs_at,
      arrives_at: landing(number),
      ...more,
    }));
  });

sqlFile(
  'stages/publish/take_offs.sql',
  {},
  {
    'a journey gives a leg for each hop and date, on the clocks of its day': {
      given: {
        lines: { id: 'L', operator_id: 'AVI:Operator:WF' },
        patterns: { id: 'P', line_id: 'L' },
        pattern_stops: ['BOO', 'RET', 'LKN'].map((code, at) => ({
          pattern_id: 'P',
          position: at + 1,
          stop_id: `AVI:Stop:${code}`,
        })),
        journeys: { id: 'J', pattern_id: 'P', public_code: 'WF1' },
        passing_times: `
          journey_id | position | arrival | departure
          J          | 1        |         | 23:00
          J          | 2        | 23:50   | 24:10
          J          | 3        | 24:40   |`,
        journey_day_types: { journey_id: 'J', day_type_id: 'D' },
        day_type_dates: { day_type_id: 'D', date: DAY },
      },
      rows: `
        flight | airline | origin | destination | departs_at       | arrives_at
        WF1    | WF      | BOO    | RET         | 23:00            | 23:50
        WF1    | WF      | RET    | LKN         | 2026-01-13 00:10 | 2026-01-13 00:40`,
    },
  },
);

sqlFile(
  'stages/publish/cancelled_take_offs.sql',
  { defaults: { listings: { airline: 'WF', flight_number: '1', origin: 'BOO', destination: 'RET' } } },
  {
    'a cancelled departure is one leg, however often it is listed': {
      given: {
        dataset: { time_zone: 'Europe/Oslo' },
        listings: `
          row_id | departs_at | arrives_at
          1      | 07:00      | 07:30
          2      | 07:00      | 07:30
          3      |            | 09:00
          4      | 10:00      | 10:30`,
        dropped_rows: [1, 2, 3, 4].map((row_id) => ({ row_id, reason: row_id < 4 ? 'cancelled' : 'too_fast' })),
      },
      rows: { flight: 'WF1', departs_at: '08:00', arrives_at: '08:30', is_cancelled: true },
    },
  },
);

const daysOf = (...dates) => ({ 'checks.offered': dates.map((date) => ({ departs_at: `${date} 07:00` })) });

sqlFile(
  check('days'),
  { setup: TABLES },
  {
    'Easter falls where the almanac has it, also in the years of the exceptions': {
      given: daysOf('1980-01-01', '2077-01-01'),
      query:
        "select date + 2 as day from own_rows where kind = 'closed' and month(date) < 12 and year(date) in (1981, 2008, 2017, 2025, 2038, 2049, 2076) order by all",
      rows: ['1981-04-19', '2008-03-23', '2017-04-16', '2025-04-20', '2038-04-25', '2049-04-18', '2076-04-19'].map(
        (day) => ({ day }),
      ),
    },
    'holidays, the days around them, the summer and the start of a season are quiet': {
      given: daysOf('2026-01-01', '2027-02-01'),
      query: `select date, kind from own_rows where kind != 'ordinary' and strftime(date, '%m-%d') in ('03-27', '03-28', '04-03', '04-08', '04-12', '05-02', '05-15', '05-25', '07-15', '12-19', '12-25', '01-06') and year(date) = 2026 order by all`,
      rows: `
      date       | kind
      2026-03-28 | holiday
      2026-04-03 | closed
      2026-04-08 | unsettled
      2026-05-02 | holiday
      2026-05-15 | holiday
      2026-05-25 | holiday
      2026-07-15 | summer
      2026-12-25 | closed`,
    },
    'a season starts with the clock change, and runs over New Year': {
      given: daysOf('2026-01-01', '2027-02-01'),
      query: 'select date from own_rows qualify season != lag(season) over (order by date)',
      rows: [{ date: '2026-03-29' }, { date: '2026-10-25' }],
    },
  },
);

const SOME = '6 SK OSL BGO';
const comparing = (date, published, more = []) => ({
  'checks.terms': { ...TERMS, now: `${date} 04:00`, asked_until: `${addDays(date, 1)} 04:00` },
  'checks.offered': legs(date, SOME),
  'checks.kept': [...published.flatMap((each) => legs(each, SOME, { publication: 1 })), ...more],
});
const WITH_DAYS = `${TABLES} drop table checks.days; create view checks.days as ${readSql(check('days'))};`;

sqlFile(
  check('comparisons'),
  { setup: WITH_DAYS },
  {
    'a new date has the four nearest of its weekday, holidays apart': {
      given: comparing(
        '2026-06-04',
        ['04-09', '04-16', '04-23', '04-30', '05-07', '05-14', '05-21', '05-28', '06-03'].map((date) => `2026-${date}`),
      ),
      rows: ['04-23', '05-07', '05-21', '05-28'].map((date) => ({ expected_date: `2026-${date}`, day: 'ordinary' })),
    },
    'those of its own season come first': {
      given: comparing('2026-11-12', ['2026-10-15', '2026-10-22', '2026-10-29']),
      rows: { expected_date: '2026-10-29', day: 'ordinary' },
    },
    'one from another season says less': {
      given: comparing('2026-10-29', ['2026-10-22']),
      rows: { day: 'new_season' },
    },
    'and a weekday says little of a Saturday': {
      given: comparing('2026-01-17', ['2026-01-15']),
      rows: { day: 'holiday' },
    },
    'a date of the first delivery is held only to that': {
      given: comparing(DAY, [day(-7), DAY]),
      rows: { basis: 'published', expected_date: DAY },
    },
    'a date whose data starts in the afternoon is not the usual': {
      given: comparing(DAY, [], legs(day(-7), SOME, { publication: 1, hour: '15' })),
      rows: { basis: 'itself' },
    },
    'a date is held to its first and last versions, since the last that a person allowed': {
      given: {
        ...comparing(
          DAY,
          [],
          [1, 2, 3, 4].flatMap((publication) => legs(DAY, SOME, { publication })),
        ),
        'checks.terms': { ...comparing(DAY, [])['checks.terms'], last_allowed: 2 },
      },
      rows: [{ publication: 2 }, { publication: 4 }],
    },
  },
);

const BOTH_WAYS = '6 SK OSL BGO, 6 SK BGO OSL';
const AIRPORTS = ['OSL', 'BGO', 'TRD', 'BOO'].map((iata) => ({
  iata,
  is_covered: true,
  hub_rank: iata === 'BOO' ? 2 : 1,
}));

/** Busy days without the hub Bodø. The first ones are compared on these bases. */
const withoutBodo = (...bases) => ({
  'checks.offered': [1, 2, 3].flatMap((offset) => legs(day(offset), '90 SK OSL BGO, 90 SK BGO OSL')),
  'checks.comparisons': bases.map((basis, index) => ({
    comparison: index + 1,
    is_alike: true,
    expected_date: DAY,
    date: day(index + 1),
    basis,
  })),
});

sqlFile(
  check('tests/blank'),
  { setup: TABLES, given: { 'checks.terms': TERMS, airports: AIRPORTS } },
  {
    'a coming date is blank for all, or for an airport that more than a handful use one way; today and the last are not':
      {
        given: {
          'checks.offered': [
            ...legs(day(2), '6 SK OSL BGO, 5 SK OSL TRD'),
            ...legs(day(3), BOTH_WAYS, { is_cancelled: true }),
            ...legs(day(4), SOME),
          ],
        },
        rows: `
      subject | date
      BGO     | 2026-01-14
      OSL     | 2026-01-14
      network | 2026-01-13`,
      },
    'a stray flight is a promise only as far as the delivery needs it': {
      given: { 'checks.offered': [...legs(day(1), BOTH_WAYS), ...legs(day(30), '1 SK OSL BGO')] },
      rows: [{ date: day(2) }, { date: day(3) }],
    },
    'a hub must have flights on a busy date that has nothing to be compared with, and all its blank dates are named': {
      given: withoutBodo('itself', 'usual'),
      rows: [1, 2].map((offset) => ({ subject: 'BOO', date: day(offset) })),
    },
    'a hub without flights is left to the comparison on dates that have one': {
      given: withoutBodo('usual', 'usual'),
      rows: [],
    },
  },
);

sqlFile(
  check('tests/old_file'),
  {
    parameters: { time: `${DAY} 03:00:00`, seconds: 3 * 86_400 },
    defaults: { dump_files: { row_count: 1, feed_time: '2026-01-09T02:59:00Z' } },
  },
  {
    'a file is old unless it is empty, was fresh when it was first fetched, or is of an airport that is not covered': {
      given: {
        dump_files: [
          ...['OSL', 'BGO', 'TRF'].map((airport) => ({ file: airport, airport })),
          { file: 'RET', airport: 'RET', row_count: 0 },
          { file: 'BOO', airport: 'BOO', feed_time: '2026-01-09T03:00:00Z' },
        ],
        borrowed_airports: { airport: 'BGO', fetched_at: '2026-01-10 03:00' },
        airports: { iata: 'TRF', is_covered: false },
      },
      rows: { file: 'OSL', time: '2026-01-09 02:59' },
    },
    'a status file whose rows reach as far as the others has only been quiet': {
      given: {
        dump_files: ['OSL', 'RET'].map((airport) => ({ file: airport, airport })),
        status_rows: [
          { file: 'RET', schedule_time: '2026-01-17T10:00:00Z' },
          { file: 'OSL', schedule_time: '2026-01-14T09:00:00Z' },
        ],
      },
      rows: { file: 'OSL' },
    },
  },
);
