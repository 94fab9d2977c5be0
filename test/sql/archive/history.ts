import { DAY, sqlFile } from '../../support/sql.js';

sqlFile(
  'archive/history/dumps.sql',
  { parameters: { dump: 'd', time: `${DAY} 03:00`, least: 5 } },
  {
    'a dump covers the departures of its whole and readable rows, and lacks the airports with enough rows in vain': {
      given: {
        listings: `
        departs_at | arrives_at | unreadable
        05:00      | 06:00      | bad
        07:00      | 08:00      |
        09:00      | 10:00      |
        11:00      |            |`,
        airport_gaps: `
        airport | row_count
        TOS     | 5
        BOO     | 4
        ALF     | 6`,
      },
      rows: {
        dump: 'd',
        dump_time: '03:00',
        first_departure: '07:00',
        last_departure: '09:00',
        missing_airports: '[ALF, TOS]',
      },
    },
    'an empty dump covers nothing': {
      rows: { first_departure: null, last_departure: null, missing_airports: '[]' },
    },
  },
);

const LEG = { airline: 'WF', flight_number: '1', suffix: '', origin: 'BOO', destination: 'TOS', arrives_at: '23:59' };

sqlFile(
  'archive/history/legs.sql',
  {
    parameters: { dump: 'd', time: `${DAY} 03:00` },
    given: {
      chain_legs: [1, 2, 3, 4].map((leg_id) => ({ leg_id, chain_id: 1 })),
      chain_journeys: { chain_id: 1, journey_id: 'J' },
      dropped_rows: [1, 2, 3].map((row_id) => ({ row_id, reason: 'cancelled' })),
    },
    defaults: { legs: LEG, listings: LEG },
  },
  {
    'turns count the departures of a flight from one airport on one date in Oslo, whatever their suffix': {
      given: {
        legs: `
        leg_id | suffix | origin | departs_at
        1      | ''     | BOO    | 12:00
        2      | A      | BOO    | 07:00
        3      | ''     | RET    | 13:00
        4      | ''     | BOO    | 23:00`,
      },
      rows: `
        dump | flight | date       | origin | turn | departs_at | is_cancelled | journey_id
        d    | WF1    | 2026-01-12 | BOO    | 1    | 07:00      | false        | J
        d    | WF1    | 2026-01-12 | BOO    | 2    | 12:00      | false        | J
        d    | WF1    | 2026-01-12 | RET    | 1    | 13:00      | false        | J
        d    | WF1    | 2026-01-13 | BOO    | 1    | 23:00      | false        | J`,
    },
    'a cancelled leg is listed once, and only if both its times are known': {
      given: {
        listings: `
        row_id | departs_at | arrives_at
        1      | 07:00      | 08:00
        2      | 07:00      | 08:00
        3      | 09:00      |
        4      | 10:00      | 11:00`,
      },
      rows: { departs_at: '07:00', turn: 1, is_cancelled: true, journey_id: null },
    },
    'a cancelled leg gives up its turn to a published one within three hours': {
      given: {
        legs: { leg_id: 1, departs_at: '10:00' },
        listings: [
          { row_id: 1, departs_at: '06:59' },
          { row_id: 2, departs_at: '07:00' },
        ],
      },
      rows: `
        turn | departs_at | is_cancelled
        1    | 06:59      | true
        2    | 10:00      | false
        3    | 07:00      | true`,
    },
  },
);

const hourOf = (dump) => ({ dump, dump_time: `0${dump}:00` });
const legsIn = (...dumps) => dumps.map(hourOf);
const CHANGES = 'from history.changes';

sqlFile(
  'archive/history/views.sql',
  {
    setup: `
      create schema history;
      create table history.dump_rows (
        dump varchar, dump_time timestamptz, first_departure timestamptz, last_departure timestamptz, missing_airports varchar[]);
      create table history.leg_rows (
        dump varchar, dump_time timestamptz, flight varchar, date date, origin varchar, turn integer, destination varchar,
        departs_at timestamptz, arrives_at timestamptz, is_cancelled boolean, journey_id varchar);
      create view history.dumps as from history.dump_rows;
      create view history.legs as from history.leg_rows`,
    given: { 'history.dump_rows': [1, 2, 3, 4, 5, 6].map(hourOf) },
    defaults: {
      'history.dump_rows': { first_departure: '00:00', last_departure: '23:00', missing_airports: '[]' },
      'history.leg_rows': {
        flight: 'WF1',
        date: DAY,
        origin: 'BOO',
        turn: 1,
        destination: 'TOS',
        departs_at: '12:00',
        arrives_at: '13:00',
        is_cancelled: false,
      },
    },
  },
  {
    'a leg is added, retimed, rerouted, cancelled and reinstated, and an unchanged sighting is no change': {
      given: {
        'history.leg_rows': `
        dump | dump_time | destination | arrives_at | is_cancelled
        1    | 01:00     | TOS         | 13:00      | false
        2    | 02:00     | TOS         | 13:00      | false
        3    | 03:00     | TOS         | 13:10      | false
        4    | 04:00     | ALF         | 13:30      | false
        5    | 05:00     | ALF         | 13:30      | true
        6    | 06:00     | ALF         | 13:30      | false`,
      },
      query: CHANGES,
      rows: `
        dump | change     | old_arrives_at | arrives_at
        1    | added      |                | 13:00
        3    | retimed    | 13:00          | 13:10
        4    | rerouted   | 13:10          | 13:30
        5    | cancelled  | 13:30          | 13:30
        6    | reinstated | 13:30          | 13:30`,
    },
    'a leg is withdrawn by the first dump that lacks it, each time that it goes': {
      given: { 'history.leg_rows': legsIn(1, 4) },
      query: CHANGES,
      rows: `
        dump | change
        1    | added
        2    | withdrawn
        4    | reinstated
        5    | withdrawn`,
    },
    'a dump withdraws nothing outside its times, or at an airport that it lacks': {
      given: {
        'history.leg_rows': legsIn(1),
        'history.dump_rows': `
          dump | dump_time | first_departure | last_departure | missing_airports
          1    | 01:00     | 00:00           | 23:00          | []
          2    | 02:00     | 12:01           | 23:00          | []
          3    | 03:00     | 00:00           | 11:59          | []
          4    | 04:00     | 00:00           | 23:00          | [TOS]
          5    | 05:00     | 00:00           | 23:00          | [BOO]
          6    | 06:00     | 12:00           | 12:00          | [ALF]`,
      },
      query: 'from history.versions',
      rows: [
        { dump: 1, status: 'scheduled' },
        { dump: 6, status: 'withdrawn' },
      ],
    },
    'the latest version of each turn is that of the last dump by time, and then by name': {
      given: {
        'history.dump_rows': `
          dump | dump_time
          z    | 01:00
          a    | 02:00
          b    | 02:00`,
        'history.leg_rows': `
          dump | dump_time | turn | is_cancelled
          z    | 01:00     | 1    | false
          a    | 02:00     | 1    | false
          b    | 02:00     | 1    | true
          z    | 01:00     | 2    | false`,
      },
      query: 'from history.latest',
      rows: `
        turn | dump | status
        1    | b    | cancelled
        2    | a    | withdrawn`,
    },
  },
);
