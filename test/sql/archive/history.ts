import { expect } from 'vitest';
import { readSql } from '../../../base/package.js';
import { daily } from '../../support/feeds.js';
import { askNights } from '../../support/history.js';
import { DAY, describeFile, sqlFile } from '../../support/sql.js';

const LEG = { airline: 'WF', flight_number: '1', suffix: '', origin: 'BOO', destination: 'TOS', arrives_at: '23:59' };

sqlFile(
  'archive/history/record/listing.sql',
  {
    parameters: { time_zone: 'Europe/Oslo' },
    given: {
      chain_legs: { leg_id: 1, chain_id: 1 },
      chain_journeys: { chain_id: 1, journey_id: 'J' },
      dropped_rows: [1, 2, 3].map((row_id) => ({ row_id, reason: 'cancelled' })),
    },
    defaults: { legs: LEG, listings: LEG },
  },
  {
    'a leg has the Oslo date of its departure': {
      given: { legs: { leg_id: 1, departs_at: '23:00' } },
      rows: { flight: 'WF1', date: '2026-01-13', is_cancelled: false, journey_id: 'J' },
    },
    ...Object.fromEntries(
      Object.entries({
        M39: 39,
        C12M168VV32N2: 180,
        Y186VVY186: 186,
        ' c036m064 ': 100,
        VV4T: null,
        Y0: null,
        C999M999: null,
        'Y12?': null,
        186: null,
        Y99999999999: null,
      }).map(([aircraft_configuration, seats]) => [
        `the seats of "${aircraft_configuration}" are ${seats ?? 'unknown'}`,
        {
          given: { listings: { row_id: 1, departs_at: '07:00', aircraft_configuration, aircraft_type: 'dh1' } },
          rows: { seats, aircraft_type: 'DH1' },
        },
      ]),
    ),
    'a cancelled leg is listed once, and only if both its times are known': {
      given: {
        listings: `
        row_id | departs_at | arrives_at
        1      | 07:00      | 08:00
        2      | 07:00      | 08:00
        3      | 09:00      |
        4      | 10:00      | 11:00`,
      },
      rows: { departs_at: '07:00', is_cancelled: true, journey_id: null },
    },
  },
);

/** Every ten minutes from 05:00 to 21:00, from the 10th to the 15th of January. */
const BUSY =
  "select range as departs_at from range(timestamp '2026-01-10', timestamp '2026-01-16', interval 10 minute) where hour(range) between 5 and 20";
const departing = (query, ...more) =>
  `create table facts as select timestamp '${DAY} 03:00' as dump_time;
  create table departures as select *, if(departs_at < '2026-01-09', 'BOO', 'A' || hour(departs_at)) as origin from (${query} ${more.map((time) => `union all select timestamp '${time}'`).join(' ')})`;
const thin = (date) => [6, 7, 8, 9, 10, 11, 12].map((hour) => `${date} ${hour}:00`);

sqlFile(
  'archive/history/record/dump_window.sql',
  {},
  {
    'strays on either side do not stretch the window, even on the next date': {
      setup: departing(BUSY, '2025-12-01 08:00', '2026-01-09 20:00', '2026-01-16 05:00', '2027-01-01 08:00'),
      rows: { first_departure: '2026-01-10 05:00', last_departure: '2026-01-15 20:50' },
    },
    'a thin date counts if many airports have it, as on a holiday': {
      setup: departing(BUSY, ...thin('2026-01-08'), ...thin('2026-01-09')),
      rows: { first_departure: '2026-01-09 06:00' },
    },
    'a stray does not stretch a window that opens in the afternoon': {
      setup: departing(`${BUSY} and range >= '2026-01-10 14:00'`, '2026-01-10 06:00'),
      rows: { first_departure: '2026-01-10 14:00' },
    },
    'in a small dump, a lone old date is a stray': {
      setup: departing(
        "select timestamp '2026-01-05 08:00' as departs_at",
        '2026-01-11 08:00',
        '2026-01-12 08:00',
        '2026-01-20 08:00',
      ),
      rows: { first_departure: '2026-01-11 08:00', last_departure: '2026-01-20 08:00' },
    },
    'a dump of only past dates covers them': {
      setup: departing("select timestamp '2026-01-01 08:00' as departs_at", '2026-01-08 08:00'),
      rows: { first_departure: '2026-01-01 08:00' },
    },
  },
);

// The files of a fold work together, so each is tested by nights that turn on it.
const nightsTest = (path, cases) =>
  describeFile(
    path,
    cases,
    async ({ nights, query = CHANGES, rows, set }) => expect(await askNights(nights, query, set)).toEqual(rows),
    { tags: 'slow' },
  );

const CHANGES =
  "select dump[9:], turn, change, clock(departs_at) from history.changes where flight = 'WF1' order by dump, date, turn";
/** These keep the window open from the 10th to the 20th. */
const EDGES = ['SK9 2026-02-10 OSL 05:00 BGO 06:00', 'SK9 2026-02-20 OSL 21:00 BGO 22:00'];
const at = (time, more = '', to = 'TOS') => `WF1 2026-02-15 BOO ${time} ${to} 23:00${more}`;
const night = (...legs) => [...EDGES, ...legs];
const [MORNING, EVENING] = [at('06:00'), at('16:00')];

nightsTest('archive/history/history_dumps.sql', {
  'a dump with the time and the legs of another is counted once': {
    nights: [
      night(MORNING),
      { date: '2026-02-01', name: 'copy', legs: night(MORNING) },
      { date: '2026-02-01', name: 'other', legs: night(EVENING) },
    ],
    query: 'select dump from history.dumps order by all',
    rows: ['2026-02-01', 'other'],
  },
});

nightsTest('archive/history/fold/tables.sql', {
  'a leg stands if its origin has no file, or if the status feed has one of its ends': {
    nights: [
      night(MORNING),
      { legs: night(), unseen: ['BOO'] },
      { legs: night(), unseen: ['WF1 BOO 2026-02-15'], feed: 'status' },
      { legs: night(), unseen: ['WF1 TOS 2026-02-15'], feed: 'status' },
      { legs: night(), unseen: ['WF1 BOO 2026-02-16'], feed: 'status' },
    ],
    rows: ['01 1 added 06:00', '05 1 withdrawn 06:00'],
  },
  'a missing destination stops a withdrawal only in the status feed, and a missing origin in both': {
    nights: [
      night(MORNING),
      { legs: night(), missing: ['BOO'] },
      { legs: night(), missing: ['TOS'], feed: 'status' },
      { legs: night(), missing: ['TOS'] },
    ],
    rows: ['01 1 added 06:00', '04 1 withdrawn 06:00'],
  },
});

nightsTest('archive/history/fold/unsettled.sql', {
  'a cancelled leg leaves its place to the one that replaces it': {
    nights: [night(MORNING), night(at('06:00', ' C'), at('06:30'))],
    rows: ['01 1 added 06:00', '02 1 retimed 06:30', '02 2 cancelled 06:00'],
  },
  'a stray row says nothing new': {
    nights: [
      night(MORNING),
      {
        date: '2026-02-18',
        legs: [at('07:00'), ...daily(3, (date) => `SK9 ${date} OSL 21:00 BGO 22:00`, '2026-02-18')],
      },
    ],
    query:
      "select status, clock(departs_at), dump from history.latest where flight = 'WF1' union all select 'listed', clock(departs_at), dump from history.legs where turn is null order by all",
    rows: ['listed 07:00 2026-02-18', 'scheduled 06:00 2026-02-01'],
  },
});

nightsTest('archive/history/fold/pairs.sql', {
  'the first of two turns is withdrawn, and comes back as itself': {
    nights: [night(MORNING, EVENING), night(at('16:10')), night(at('06:05'))],
    rows: [
      '01 1 added 06:00',
      '01 2 added 16:00',
      '02 1 withdrawn 06:00',
      '02 2 retimed 16:10',
      '03 1 reinstated 06:05',
      '03 2 withdrawn 16:10',
    ],
  },
  'a leg that has left before the window is not the one that is added later that day': {
    nights: [night(MORNING), [EVENING, EDGES[1]]],
    rows: ['01 1 added 06:00', '02 2 added 16:00'],
  },
});

nightsTest('archive/history/fold/events.sql', {
  'a leg is added, retimed, rerouted, cancelled, reinstated and withdrawn once': {
    nights: [
      night(MORNING),
      night(MORNING),
      night(EVENING),
      night(at('16:00', '', 'ALF')),
      night(at('16:00', ' C', 'ALF')),
      night(EVENING),
      night(),
      night(),
    ],
    rows: [
      '01 1 added 06:00',
      '03 1 retimed 16:00',
      '04 1 rerouted 16:00',
      '05 1 cancelled 16:00',
      '06 1 reinstated 16:00',
      '07 1 withdrawn 16:00',
    ],
  },
});

const fleet = (airline, count, mark = '') =>
  Array.from({ length: count }, (_, number) => `${airline}${number + 10} 2026-02-15 OSL 12:00 TRD 13:00${mark}`);
const busy = (norwegian, ...more) => [
  ...fleet('SK', 100),
  ...fleet('DY', norwegian),
  'SK9 2026-02-15 OSL 05:00 BGO 06:00',
  ...more,
];
const LOSSES = `
  select dump[9:], count(change), refused_for from history.dumps left join (from history.changes where change = 'withdrawn') using (dump)
  group by all having count(change) > 0 or refused_for is not null order by all`;
const LOST_DY = 'The airline DY has 0 flights on 2026-02-15, where 10 were known.';

nightsTest('archive/history/fold/compared.sql', {
  'a dump that has lost an airline withdraws nothing, not even of others': {
    nights: [busy(10, MORNING), busy(0), busy(10)],
    query: LOSSES,
    rows: [`02 0 ${LOST_DY}`, '03 1'],
  },
  'flights that were cancelled, or have new numbers, are no loss': {
    nights: [busy(10), busy(0, ...fleet('DY', 10, ' C')), busy(0).map((leg) => leg.replace(/^SK(?=\d\d)/, 'SK9'))],
    query: LOSSES,
    rows: ['03 110'],
  },
  'a loss that has stood for a week is taken to be real': {
    nights: [busy(10), ...Array(9).fill(busy(0))],
    query: LOSSES,
    rows: [...[2, 3, 4, 5, 6, 7, 8].map((day) => `0${day} 0 ${LOST_DY}`), '09 10'],
  },
});

const week = (airline, from) =>
  daily(
    12,
    (date) => fleet(airline, airline === 'SK' ? 100 : 10).map((leg) => leg.replace('2026-02-15', date)),
    '2026-02-01',
  ).filter((leg) => leg.split(' ')[1] >= `2026-02-${String(from).padStart(2, '0')}`);

nightsTest('archive/history/fold/believed.sql', {
  'a loss is believed only when it has stood itself, and then back to its first day': {
    nights: Array.from({ length: 10 }, (_, at) => [
      ...week('SK', at + 1),
      ...(at === 0 ? week('DY', 1) : []),
      ...(at === 8 ? [] : week('WF', at + 1)),
    ]),
    query:
      "select dump[9:], flight[1:2], min(date), count(*) from history.changes where change = 'withdrawn' group by all",
    rows: ['10 DY 2026-02-02 110'],
  },
});

sqlFile(
  'archive/history/record/unseen.sql',
  { given: { airports: ['BOO', 'TOS', 'HAU', 'VRY'].map((iata) => ({ iata })) } },
  {
    'an airport without a file or a row is unseen, and so is the end of a leg that lacks its other': {
      given: {
        dump_files: [{ airport: 'BOO' }, { airport: 'TOS' }],
        listings: [
          { row_id: 1, origin: 'VRY' },
          { row_id: 2, side: 'departure', airline: 'WF', flight_number: '1', origin: 'BOO', departs_at: '07:00' },
        ],
        dropped_rows: { row_id: 2, reason: 'no_partner' },
      },
      rows: [{ unseen: 'HAU' }, { unseen: `WF1 BOO ${DAY}` }],
    },
    'a merged file says nothing of files': { given: { dump_files: { airport: 'BOO' } }, rows: [] },
  },
);

nightsTest('archive/history/fold/suspects.sql', {
  'small losses add up': {
    nights: [busy(100), busy(93), busy(86), busy(79)],
    query: LOSSES,
    rows: ['02 7', '03 7', '04 0 The airline DY has 79 flights on 2026-02-15, where 100 were known.'],
  },
});

nightsTest('archive/history/views.sql', {
  'a leg has a version in each dump that lists it, and in the first that fails to': {
    nights: [night(MORNING), night(MORNING), night(), night(), night(MORNING), { legs: night(), missing: ['BOO'] }],
    query:
      "select dump[9:], status from history.versions where flight = 'WF1' union all select dump[9:], 'latest' from history.latest where flight = 'WF1' order by all",
    rows: ['01 scheduled', '02 scheduled', '03 withdrawn', '05 latest', '05 scheduled'],
  },
});

nightsTest('archive/history/fold/changed_legs.sql', {
  'a leg that a doubted dump lacks is in doubt since that dump, until a trusted one lists or withdraws it': {
    nights: [busy(10, MORNING, at('11:00')), busy(0), busy(0), busy(10, MORNING)],
    rows: [
      '01 1 added 06:00',
      '01 2 added 11:00',
      '02 1 doubted 06:00',
      '02 2 doubted 11:00',
      '04 1 confirmed 06:00',
      '04 2 withdrawn 11:00',
    ],
  },
  'history.latest says so, but not of a leg that was cancelled': {
    nights: [busy(10, at('06:00', ' C')), busy(0), busy(0)],
    query: "select status, dump[9:], count(*) from history.latest where flight[1:2] != 'SK' group by all order by all",
    rows: ['cancelled 01 1', 'in_doubt 02 10'],
  },
  'new aircraft are changes, and no reason for doubt, and one that becomes known is no change': {
    nights: ['', ' DH1:39', ' DH3:50', ' DH3:48', ''].map((aircraft) => fleet('WF', 20, aircraft)),
    query: `select dump[9:], change, old_aircraft_type, old_seats, aircraft_type, seats, count(*), any_value(refused_for)
      from history.changes join history.dumps using (dump) group by all order by all`,
    rows: ['01 added 20', '03 aircraft_changed DH1 39 DH3 50 20', '04 aircraft_changed DH3 50 DH3 48 20'],
  },
});

/** A dump of 1 February or later that has one leg at each of two times, in UTC. */
const spanning = (from, to, more = {}) => ({
  legs: [from, to].map((time) => `SK9 2026-02-${time.replace(' ', ' OSL ')} BGO 23:59`),
  ...more,
});
const COVERAGE = `select day(date), starts, ends, if(has_gap, 'gap', null), nullif(missing::varchar, '[]'), doubted_dump, is_complete
  from history_coverage(history_length(), 'Europe/Oslo') order by date`;

const onFifteenthAfter = (...positions) =>
  `${positions
    .map(
      (at) =>
        `select ${at}, doubted_dump, is_complete from history_coverage(${at}, 'Europe/Oslo') where day(date) = 15`,
    )
    .join(' union all ')} order by all`;

nightsTest('archive/history/coverage.sql', {
  'a date is complete if the dumps cover all of it between them': {
    nights: [spanning('10 05:00', '12 09:00'), spanning('12 09:00', '13 09:00'), spanning('13 12:00', '14 20:00')],
    query: COVERAGE,
    rows: ['10 06:00 false', '11 true', '12 true', '13 gap false', '14 21:00 false'],
  },
  'an airport is missing unless the dumps that have it cover as much as all do': {
    nights: [spanning('10 05:00', '12 09:00'), spanning('11 05:00', '14 09:00', { missing: ['TOS'] })],
    query: COVERAGE,
    rows: ['10 06:00 false', '11 true', '12 [TOS] false', '13 [TOS] false', '14 10:00 [TOS] false'],
  },
  'neither a date with legs in doubt is complete, nor one that only a doubted dump covers': {
    nights: [
      [...spanning('13 05:00', '17 09:00').legs, ...busy(10)],
      [...spanning('13 05:00', '19 09:00').legs, ...busy(0)],
    ],
    query: `select day(date), legs_in_doubt, is_complete from history_coverage(2, 'Europe/Oslo') where day(date) between 14 and 18 order by date`,
    rows: ['14 0 true', '15 10 false', '16 0 true', '17 1 false', '18 0 false'],
  },
  'a date to which a doubted dump adds legs is not complete until a trusted dump covers them': {
    nights: [10, 100, 100].map((norwegian) => night(...busy(norwegian))),
    query: onFifteenthAfter(1, 2, 3),
    rows: ['1 true', '2 2026-02-02 false', '3 true'],
  },
});

const DUMPS = `
  create table history_dumps (
    dump varchar, position integer, dump_time timestamptz, missing_airports varchar[], refused_for varchar)`;

sqlFile(
  'archive/overview/from_history.sql',
  {
    setup: `${DUMPS}; create schema backfill; create table backfill.dumps (dump varchar, date date, is_in_history boolean, refused_for varchar, missing_airports varchar[])`,
    parameters: { time_zone: 'Europe/Oslo' },
  },
  {
    'a dump in the history has the Oslo date of its feed, and one that has failed since keeps that of its path': {
      given: {
        'memory.history_dumps': ['a', 'b'].map((dump) => ({ dump, dump_time: '2026-01-11 23:30' })),
        'memory.backfill.dumps': [
          { dump: 'a', is_in_history: true },
          { dump: 'b', is_in_history: false },
        ],
      },
      query: 'from backfill.dumps',
      rows: [
        { dump: 'a', date: DAY },
        { dump: 'b', date: null },
      ],
    },
  },
);

sqlFile(
  'archive/history/record/from_format_1.sql',
  {
    setup: `${readSql('archive/history/record/facts_table.sql')};
      create table listing as select timestamp '${DAY} 07:00' as departs_at, 'BOO' as origin;
      create table old_record as select 'a' as dump, timestamptz '${DAY} 03:00' as dump_time, ['OSL'] as missing_airports,
        timestamptz '${DAY} 07:00' as first_departure, timestamptz '${DAY} 21:00' as last_departure`,
  },
  {
    'an old dump still covers the time that its record gave, though no leg leaves at its end': {
      query: 'from departures, facts',
      rows: `
        departs_at | origin | dump | missing_airports
        07:00      | BOO    | a    | [OSL]
        21:00      |        | a    | [OSL]`,
    },
  },
);

sqlFile(
  'timetable/routes.sql',
  { store: 'target' },
  {
    'a path follows the links that are drawn, and goes straight elsewhere': {
      given: {
        operators: { id: 'O' },
        lines: { id: 'L', operator_id: 'O' },
        patterns: { id: 'P', line_id: 'L' },
        journeys: { id: 'J', pattern_id: 'P' },
        journey_day_types: { journey_id: 'J', day_type_id: 'D' },
        day_type_dates: [DAY, '2026-01-13'].map((date) => ({ day_type_id: 'D', date })),
        stops: [1, 2, 3].map((id) => ({ id, latitude: 60 + id, longitude: 10 })),
        links: { id: 'drawn', points: '[[61, 11], [61.5, 12], [62, 11]]' },
        pattern_stops: [1, 2, 3].map((position) => ({
          pattern_id: 'P',
          position,
          stop_id: position,
          link_id: position === 1 ? 'drawn' : null,
        })),
      },
      rows: { dated_journeys: 2, path: '[[11, 61], [12, 61.5], [11, 62], [10, 63]]' },
    },
  },
);
