import { readSql } from '../../../base/package.js';
import { readSchema } from '../../../base/table-definitions.js';
import { addDays } from '../../support/feeds.js';
import { DAY, sqlFile } from '../../support/sql.js';

const check = (name) => `stages/publish/checks/${name}.sql`;
const LEGS = readSchema('schemas/published.sql').tables[0].create;
const TABLES = `${LEGS} ${readSql(check('tables'))} ${readSql(check('calendar'))}`;
const VIEWS =
  TABLES +
  ['spans', 'whole_dates', 'levels', 'samples']
    .map((name) => `create view ${name} as ${readSql(check(name))};`)
    .join('');

/** The night of a date, with the default settings. */
const termsOn = (date, days = 6) => ({
  now: `${date} 04:00`,
  asked_until: `${addDays(date, days)} 04:00`,
  min_reach: 0.8,
  handful: 5,
  max_loss: 0.3,
  max_network_loss: 0.1,
});
const checking = { setup: VIEWS, given: { 'main.terms': termsOn(DAY) } };

/** Legs on a date, from "20 SK OSL BGO, 10 WF BOO LKN". They leave from 07:00 on, and the first of each lands at 23:00. */
const legs = (date, text, more = {}) =>
  text.split(', ').flatMap((group) => {
    const [count, airline, origin, destination] = group.split(' ');
    return Array.from({ length: count }, (_, number) => ({
      flight: `${airline}${origin}${number}`,
      airline,
      origin,
      destination,
      departs_at: `${date} ${more.hour ?? '07'}:00`,
      arrives_at: `${date} ${number === 0 ? 23 : (more.hour ?? '07')}:50`,
      is_cancelled: more.isCancelled ?? false,
      ...(more.publication && { publication: more.publication }),
    }));
  });
const day = (offset) => addDays(DAY, offset);
const kept = (publication, date, text, more) => legs(date, text, { publication, ...more });
/** A file's rows, cut down to the subjects that it finds wanting. */
const LOW = 'select subject, date, flights, expected::integer as expected from own_rows where is_low';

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

sqlFile(
  check('tables'),
  { setup: LEGS },
  {
    'a leg is excused by its airline, either airport or its date': {
      query: `insert into excused values ('DY', null), ('BGO', null), ('network', '${day(1)}');
        select flight from (values ('a', 'DY', 'OSL', 0), ('b', 'SK', 'BGO', 0), ('c', 'SK', 'TRD', 1), ('d', 'SK', 'TRD', 0)) as given (flight, airline, destination, days)
        where not is_excused({airline: airline, origin: 'OSL', destination: destination, departs_at: date '${DAY}' + days})`,
      rows: { flight: 'd' },
    },
  },
);

sqlFile(
  check('calendar'),
  {},
  {
    'Easter falls where the almanac has it, also in the years of the exceptions': {
      query:
        "select day::date as day from range(date '1980-01-01', date '2077-01-01', interval 1 day) as days (day) where after_easter(day::date) = 0 and year(day) in (1981, 2008, 2017, 2025, 2038, 2049, 2076)",
      rows: ['1981-04-19', '2008-03-23', '2017-04-16', '2025-04-20', '2038-04-25', '2049-04-18', '2076-04-19'].map(
        (day) => ({ day }),
      ),
    },
    'holidays, the days around them and the summer are quiet': {
      query: `select day, day_kind(day) as kind from unnest(['2026-03-27', '2026-03-28', '2026-04-03', '2026-04-08', '2026-05-02', '2026-05-15', '2026-05-25', '2026-07-15', '2026-12-25', '2027-01-02', '2027-01-07']::date[]) as days (day) where kind != 'ordinary'`,
      rows: `
        day        | kind
        2026-03-28 | holiday
        2026-04-03 | closed
        2026-05-02 | holiday
        2026-05-15 | holiday
        2026-05-25 | holiday
        2026-07-15 | summer
        2026-12-25 | closed
        2027-01-02 | holiday`,
    },
    'a season starts with the clock change, and runs over New Year': {
      query:
        "select day::date as day from range(date '2026-01-01', date '2027-02-01', interval 1 day) as days (day) where season_of(day::date) != season_of(day::date - 1)",
      rows: [{ day: '2026-03-29' }, { day: '2026-10-25' }],
    },
  },
);

sqlFile(check('spans'), checking, {
  'a span ends with the last date that has more than a handful': {
    given: {
      'main.offered': [...legs(DAY, '6 SK OSL BGO'), ...legs(day(9), '5 SK OSL BGO')],
      'main.kept': kept(1, day(2), '1 SK OSL BGO'),
    },
    rows: `
      publication | last_date  | ends_at
                  | 2026-01-12 | 23:50
      1           | 2026-01-14 | 2026-01-14 23:50`,
  },
});

const NETWORK = '50 SK OSL BGO, 30 WF BOO LKN, 20 DY OSL TRD';

sqlFile(
  check('held_counts'),
  { ...checking, query: LOW },
  {
    'a date is held to the most that it has had, and may not lose a tenth': {
      given: {
        'main.kept': [DAY, day(1)].flatMap((date) => [
          ...kept(1, date, NETWORK),
          ...kept(2, date, '47 SK OSL BGO, 27 WF BOO LKN, 19 DY OSL TRD'),
        ]),
        'main.offered': [
          ...legs(DAY, '45 SK OSL BGO, 27 WF BOO LKN, 18 DY OSL TRD'),
          ...legs(day(1), '46 SK OSL BGO, 27 WF BOO LKN, 18 DY OSL TRD'),
        ],
      },
      rows: { subject: 'network', date: DAY, flights: 90, expected: 100 },
    },
    'flights that have left, or that the feed cancels or once did, are no loss; other cancellations make up for none': {
      given: {
        'main.kept': [
          ...kept(1, DAY, '20 SK OSL BGO', { hour: '03' }),
          ...kept(1, day(1), '20 SK OSL BGO, 20 DY OSL BGO'),
          ...kept(2, day(1), '20 DY OSL BGO', { isCancelled: true }),
          ...kept(2, day(2), '20 WF BOO LKN'),
        ],
        'main.offered': [
          ...legs(day(1), '20 SK OSL BGO', { isCancelled: true }),
          ...legs(day(2), '20 SK BOO LKN', { isCancelled: true }),
        ],
      },
      rows: ['network', 'WF', 'BOO'].map((subject) => ({ subject, date: day(2), flights: 0, expected: 20 })),
    },
    'a small airport is held to its total, and to more than a handful': {
      given: {
        'main.kept': [1, 2, 3].flatMap((offset) => kept(1, day(offset), '99 WF BOO LKN, 2 WF RET BOO, 1 WF VRY BOO')),
        'main.offered': [1, 2, 3].flatMap((offset) => legs(day(offset), '99 WF BOO LKN')),
      },
      rows: [1, 2, 3].map((offset) => ({ subject: 'RET', date: day(offset) })),
    },
    'what was allowed is the new most': {
      given: {
        'main.kept': [...kept(1, day(1), NETWORK), ...kept(2, day(1), '50 SK OSL BGO, 30 WF BOO LKN')],
        'main.allowances': { publication: 2, kind: 'shrunk', subject: 'DY', first_date: day(1), level: 0 },
        'main.offered': legs(day(1), '50 SK OSL BGO, 30 WF BOO LKN'),
      },
      rows: [],
    },
  },
);

const SOME = '6 SK OSL BGO';
const samplesFor = (date, published) => ({
  'main.terms': termsOn(date),
  'main.offered': legs(date, SOME),
  'main.kept': published.flatMap((each) => kept(1, each, SOME)),
});

sqlFile(check('whole_dates'), checking, {
  'a date is whole if the data starts in its morning and ends in its night, and counts where it had most': {
    given: {
      'main.kept': [
        ...kept(1, DAY, SOME, { hour: '15' }),
        ...kept(1, day(1), '7 SK OSL BGO'),
        ...kept(2, day(1), SOME),
        ...kept(2, day(2), '7 SK OSL BGO').slice(1),
      ],
    },
    rows: { date: day(1), publication: 1 },
  },
});

const lossOf = (subject) => ({
  publication: 1,
  kind: 'shrunk',
  subject,
  first_date: day(1),
  last_date: day(1),
  level: 0.1,
});

sqlFile(check('levels'), checking, {
  'an allowed loss is over, or less, once a later date shows it': {
    given: {
      'main.allowances': ['SK', 'WF', 'DY'].map(lossOf),
      'main.kept': [
        ...kept(1, DAY, NETWORK),
        ...kept(1, day(1), SOME),
        ...kept(2, day(2), '48 SK OSL BGO, 15 WF BOO LKN'),
      ],
    },
    rows: `
      subject | level
      SK      | 1
      WF      | 0.5
      DY      | 0.1`,
  },
});

sqlFile(check('samples'), checking, {
  'a new date has the four nearest of its weekday, holidays apart': {
    given: samplesFor('2026-05-28', [
      '2026-04-09',
      '2026-04-16',
      '2026-04-23',
      '2026-04-30',
      '2026-05-07',
      '2026-05-14',
      '2026-05-21',
      '2026-05-27',
    ]),
    rows: ['2026-04-16', '2026-04-23', '2026-05-07', '2026-05-21'].map((sample_date) => ({
      sample_date,
      basis: 'ordinary',
    })),
  },
  'those of its own season come first': {
    given: samplesFor('2026-11-05', ['2026-10-15', '2026-10-22', '2026-10-29']),
    rows: { sample_date: '2026-10-29', basis: 'ordinary' },
  },
  'one from another season says less': {
    given: samplesFor('2026-10-29', ['2026-10-22']),
    rows: { sample_date: '2026-10-22', basis: 'season' },
  },
  'and a weekday says little of a Saturday': {
    given: samplesFor('2026-01-17', ['2026-01-15']),
    rows: { sample_date: '2026-01-15', basis: 'holiday' },
  },
  'a date that has gone out whole needs none': { given: samplesFor(DAY, [day(-7), DAY]), rows: [] },
  'Good Friday is judged if it was asked for, though nothing is listed on it': {
    given: samplesFor('2026-04-02', ['2026-03-20', '2026-04-02']),
    rows: { date: '2026-04-03', basis: 'closed', is_last: true },
  },
});

/** A date against the usual network of an ordinary day some weeks before. */
const newDate = (date, text, weeks = 1) => ({
  'main.terms': termsOn(date, 1),
  'main.kept': kept(1, addDays(date, -7 * weeks), NETWORK),
  'main.offered': legs(date, text),
});
const low = (...subjects) => subjects.map((subject) => ({ subject }));

sqlFile(
  check('usual_counts'),
  { ...checking, query: LOW },
  {
    'an ordinary day may be a little lighter': {
      given: newDate(day(7), '45 SK OSL BGO, 27 WF BOO LKN, 15 DY OSL TRD'),
      rows: [],
    },
    'but not by a seventh': {
      given: newDate(day(7), '42 SK OSL BGO, 26 WF BOO LKN, 17 DY OSL TRD'),
      rows: low('network'),
    },
    'nor by a third of one airline or airport': {
      given: newDate(day(7), '50 SK OSL BGO, 20 WF BOO LKN, 20 DY OSL TRD'),
      rows: low('WF', 'BOO'),
    },
    'July may be much lighter': {
      given: newDate('2026-07-15', '22 SK OSL BGO, 22 WF BOO LKN, 16 DY OSL TRD', 5),
      rows: [],
    },
    'and a holiday more so': { given: newDate('2026-12-24', '3 SK OSL BGO, 12 WF BOO LKN, 2 DY OSL TRD', 2), rows: [] },
    'but a large airline still flies on it': {
      given: newDate('2026-12-24', '12 WF BOO LKN, 4 DY OSL TRD', 2),
      rows: low('SK'),
    },
    'what was allowed is usual from then on': {
      given: {
        ...newDate(day(7), '50 SK OSL BGO, 30 WF BOO LKN, 4 DY OSL TRD'),
        'main.allowances': {
          publication: 2,
          kind: 'shrunk',
          subject: 'DY',
          first_date: day(3),
          last_date: day(3),
          level: 0.5,
        },
      },
      rows: { subject: 'DY', flights: 4, expected: 10 },
    },
    'a holiday is not judged until the window has all of it': {
      given: {
        ...newDate('2026-12-24', '12 WF BOO LKN', 2),
        'main.terms': { ...termsOn('2026-12-24'), asked_until: '2026-12-24 12:00' },
      },
      rows: [],
    },
    'cancelled flights count': {
      given: { ...newDate(day(7), SOME), 'main.offered': legs(day(7), NETWORK, { isCancelled: true }) },
      rows: [],
    },
  },
);

sqlFile(
  check('retimed_counts'),
  { ...checking, query: `${LOW} and type = 'network'` },
  {
    'a date that has gone out may not have a tenth of its flights moved by half an hour, in any way': {
      given: {
        'main.kept': [DAY, day(1)].flatMap((date) => kept(1, date, '90 SK OSL BGO, 5 DY OSL BGO, 5 WF BOO LKN')),
        'main.offered': [DAY, day(1)].flatMap((date) => [
          ...legs(date, '90 SK OSL BGO'),
          ...legs(date, '5 DY OSL BGO', { hour: '09' }),
          ...legs(date, '5 WF BOO LKN', { hour: date === DAY ? '06' : '07' }),
        ]),
      },
      rows: { subject: 'network', date: DAY, flights: 90, expected: 100 },
    },
    'on a new date, only one shift of most flights counts': {
      given: {
        'main.kept': kept(1, day(-7), '10 SK OSL BGO, 10 DY OSL BGO'),
        'main.offered': [
          ...legs(DAY, '10 SK OSL BGO, 10 DY OSL BGO', { hour: '08' }),
          ...legs(day(1), '10 SK OSL BGO', { hour: '08' }),
          ...legs(day(1), '10 DY OSL BGO', { hour: '11' }),
        ],
      },
      rows: { date: DAY, flights: 0 },
    },
    'but once it has been refused, a tenth is enough there too': {
      given: {
        'main.doubted': { subject: 'network' },
        'main.kept': kept(1, day(-7), '40 SK OSL BGO, 10 DY OSL BGO'),
        'main.offered': [...legs(DAY, '40 SK OSL BGO'), ...legs(DAY, '10 DY OSL BGO', { hour: '08' })],
      },
      rows: { date: DAY, flights: 40 },
    },
    'a date is held to its times of a week ago, and not only to the last': {
      given: {
        'main.kept': [
          [1, '06'],
          [8 * 86_400, '07'],
          [9 * 86_400, '08'],
        ].flatMap(([second, hour]) => kept(second, DAY, '10 SK OSL BGO', { hour })),
        'main.offered': legs(DAY, '10 SK OSL BGO', { hour: '08' }),
      },
      query: "select shift from own_rows where is_low and type = 'network'",
      rows: { shift: 60 },
    },
    'a small airport counts over all its dates': {
      given: {
        'main.kept': [1, 2, 3].flatMap((offset) => kept(1, day(offset), '50 SK OSL BGO, 2 WF RET BOO')),
        'main.offered': [1, 2, 3].flatMap((offset) => [
          ...legs(day(offset), '50 SK OSL BGO'),
          ...legs(day(offset), '2 WF RET BOO', { hour: '09' }),
        ]),
      },
      query: 'select distinct subject from own_rows where is_low',
      rows: [{ subject: 'RET' }, { subject: 'WF' }],
    },
    'times that were allowed are not held against older ones': {
      given: {
        'main.kept': [
          ...kept(1, day(1), '10 SK OSL BGO'),
          ...kept(2, DAY, '10 SK OSL BGO'),
          ...kept(2, day(1), '10 SK OSL BGO', { hour: '08' }),
        ],
        'main.allowances': { publication: 2, kind: 'retimed', subject: 'network', first_date: DAY },
        'main.offered': [
          ...legs(DAY, '10 SK OSL BGO'),
          ...[1, 2].flatMap((offset) => legs(day(offset), '10 SK OSL BGO', { hour: '08' })),
        ],
      },
      rows: [],
    },
  },
);

const BOTH_WAYS = '6 SK OSL BGO, 6 SK BGO OSL';

sqlFile(check('blank_days'), checking, {
  'a coming date is blank for all, or for an airport that more than a handful go to; today and the last are not judged':
    {
      given: {
        'main.offered': [
          ...legs(day(2), '6 SK OSL BGO, 5 SK OSL TRD'),
          ...legs(day(3), BOTH_WAYS, { isCancelled: true }),
          ...legs(day(4), SOME),
        ],
      },
      rows: `
      airport | date
              | 2026-01-13
      BGO     | 2026-01-14`,
    },
  'a stray flight is a promise only as far as the delivery needs it': {
    given: { 'main.offered': [...legs(day(1), BOTH_WAYS), ...legs(day(30), '1 SK OSL BGO')] },
    rows: [{ date: day(2) }, { date: day(3) }],
  },
});

sqlFile(
  check('old_files'),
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

sqlFile(
  check('regained'),
  { ...checking, parameters: { subject: 'SK', date: day(1) } },
  {
    'only the subject counts, from its first refused date to where the refused delivery ended': {
      given: {
        'main.last_refused': [DAY, day(1)].flatMap((date) => legs(date, '3 SK OSL BGO, 2 WF BOO LKN')),
        'main.offered': [DAY, day(1), day(2)].flatMap((date) => legs(date, '5 SK OSL BGO, 2 WF BOO LKN')),
      },
      rows: { before: 3, after: 5 },
    },
  },
);
