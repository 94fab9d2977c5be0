import { DAY, sqlFile } from '../../support/sql.js';
import { flight_dataset } from './flight-dataset.js';

const WF1 = { airline: 'WF', flight_number: '1', suffix: '' };

sqlFile(
  'stages/legs/listings.scheduled.sql',
  {
    defaults: {
      scheduled_rows: {
        airline: 'WF',
        flight_number: '1',
        date_of_operation: DAY,
        origin: 'BOO',
        std: '07:00',
        destination: 'TOS',
        sta: '08:00',
      },
    },
  },
  {
    'codes are put in upper case, leading zeros stay, and a missing suffix is empty': {
      given: {
        scheduled_rows: `
        row_id | airline | flight_number | suffix | origin | destination | service_type
        1      | wf      | 012           | a      | boo    | tos         | j
        2      | WF      | 12            |        | BOO    | TOS         |`,
      },
      rows: `
        row_id | side | airline | flight_number | suffix | origin | destination | service_type | unreadable
        1      | both | WF      | 012           | A      | BOO    | TOS         | J            |
        2      | both | WF      | 12            | ''     | BOO    | TOS         |              |`,
    },
    'times are UTC with or without a Z, unless they name an offset': {
      given: {
        scheduled_rows: `
        row_id | date_of_operation | std            | sta
        1      | 2026-01-12Z       | 07:05:00Z      | 08:00:30Z
        2      | 12.1.2026         | 7.05           | 8.00
        3      | 2026-01-12        | 08:05:00+01:00 | 03:30-0430
        4      | 2026-01-12+01:00  | 00:30:00+01:00 | 01:30:00+01:00
        5      | 2026-03-29        | 00:30          | 02:30`,
      },
      rows: `
        row_id | departs_at       | arrives_at       | unreadable
        1      | 07:05            | 08:00:30         |
        2      | 07:05            | 08:00            |
        3      | 07:05            | 08:00            |
        4      | 2026-01-11 23:30 | 00:30            |
        5      | 2026-03-29 00:30 | 2026-03-29 02:30 |`,
    },
    'variations move the days, and without one the arrival is the next time that the clock shows it': {
      given: {
        scheduled_rows: `
        row_id | std   | std_days | sta   | sta_days
        1      | 23:30 |          | 00:20 |
        2      | 23:30 | M1       | 00:20 | 0
        3      | 07:00 | 1        | 08:00 |
        4      | 23:30 | 0        | 00:20 | 0
        5      | 07:00 |          | 07:00 |`,
      },
      rows: `
        row_id | departs_at       | arrives_at
        1      | 23:30            | 2026-01-13 00:20
        2      | 2026-01-11 23:30 | 00:20
        3      | 2026-01-13 07:00 | 2026-01-13 08:00
        4      | 23:30            | 00:20
        5      | 07:00            | 07:00`,
    },
    'a cancellation is read in its usual spellings, and an unknown one is not guessed at': {
      given: {
        scheduled_rows: `
        row_id | cancelled
        1      | C
        2      | ja
        3      | N
        4      |
        5      | X`,
      },
      rows: `
        row_id | is_cancelled | unreadable
        1      | true         |
        2      | true         |
        3      | false        |
        4      | false        |
        5      | false        | cancelled "X" is neither C nor N`,
    },
    'a row names the first field that cannot be read': {
      given: {
        scheduled_rows: `
        row_id | airline | flight_number | origin | date_of_operation | std   | sta   | std_days | sta_days
        1      |         | x             | BOO    | 2026-01-12        | 07:00 | 08:00 |          |
        2      | WF      | 1             |        | 2026-01-12        | 07:00 | 08:00 |          |
        3      | WF      | 123456        | BOO    | 2026-01-12        | 07:00 | 08:00 |          |
        4      | WF      | 1             | BOO    | 2026-02-30        | 07:00 | 08:00 |          |
        5      | WF      | 1             | BOO    | 01/02/2026        | 07:00 | 08:00 |          |
        6      | WF      | 1             | BOO    | 2026-01-12        | 24:00 | 08:00 |          |
        7      | WF      | 1             | BOO    | 2026-01-12        | 07:00 |       |          |
        8      | WF      | 1             | BOO    | 2026-01-12        | 07:00 | 08:00 | x        |
        9      | WF      | 1             | BOO    | 2026-01-12        | 07:00 | 08:00 |          | 10
        10     | WF      | 1             | BOO    | 2026-01-12+01:00  | 23:30 | 23:50 |          |`,
      },
      rows: `
        row_id | unreadable
        1      | airline.designator is missing
        2      | departure.station is missing
        3      | flight.number "123456" is not a number
        4      | date.of.operation "2026-02-30" is not a date such as 2026-01-31
        5      | date.of.operation "01/02/2026" is not a date such as 2026-01-31
        6      | std "24:00" is not a time of day
        7      | sta "" is not a time of day
        8      | variation.std "x" is not a number of days
        9      | variation.sta "10" is not a number of days
        10     | std "23:30" is on another day in the zone of "2026-01-12+01:00": write both in UTC`,
    },
    'a fixed row stands in for its source row, and a deleted one is gone': {
      given: {
        scheduled_rows: [{ row_id: 1 }, { row_id: 2 }, { row_id: 3 }],
        row_fixes: `
          row_id | change
          1      | origin
          1      | destination
          2      | deleted`,
        fixed_rows: { row_id: 1, origin: 'OSL' },
      },
      rows: `
        row_id | origin
        1      | OSL
        3      | BOO`,
    },
  },
);

sqlFile(
  'stages/legs/status_events.sql',
  {
    given: { airlines: { code: 'WF' } },
    defaults: {
      status_rows: {
        root_airport: 'BOO',
        unique_id: 'u',
        airline: 'WF',
        flight_id: 'WF1',
        schedule_time: `${DAY}T07:00:00Z`,
        arr_dep: 'D',
        airport: 'TOS',
      },
    },
  },
  {
    'a row is parsed into its flight, side, instant and cancellation': {
      given: {
        status_rows: `
        row_id | airline | flight_id | arr_dep | schedule_time             | status_code
        1      | WF      | WF012     | D       | 2026-01-12T07:05:00Z      |
        2      | wf      | wf 12a    | a       | 2026-01-12T00:30:00+01:00 | c
        3      | D8      | D8123     | A       | 2026-01-12T07:05:00       | E`,
      },
      rows: `
        row_id | airline | flight_number | suffix | side      | scheduled_at     | is_cancelled | unreadable
        1      | WF      | 012           | ''     | departure | 07:05            | false        |
        2      | WF      | 12            | A      | arrival   | 2026-01-11 23:30 | true         |
        3      | D8      | 123           | ''     | arrival   | 07:05            | false        |`,
    },
    'the other end is the first via of a departure, the last of an arrival, or else the end of the flight': {
      given: {
        status_rows: `
        row_id | arr_dep | via_airport
        1      | D       | RET,LKN
        2      | A       | ret, lkn
        3      | D       |`,
      },
      rows: `
        row_id | airport | other_end
        1      | BOO     | RET
        2      | BOO     | LKN
        3      | BOO     | TOS`,
    },
    'a row names the field that cannot be read, and a call sign is a fault only in a listed airline': {
      given: {
        status_rows: `
        row_id | airline | flight_id | unique_id | arr_dep | schedule_time
        1      |         | WF1       | u         | D       | 2026-01-12T07:00:00Z
        2      | WF      | WF1       |           | D       | 2026-01-12T07:00:00Z
        3      | WF      | WF1       | u         | X       | 2026-01-12T07:00:00Z
        4      | WF      | WF1       | u         | D       | 2026-01-12
        5      | WF      | LNWIA     | u         | D       | 2026-01-12T07:00:00Z
        6      | ZZ      | LNWIA     | u         | D       | 2026-01-12T07:00:00Z`,
      },
      rows: `
        row_id | unreadable
        1      | airline is missing
        2      | uniqueID is missing
        3      | arr_dep is neither A nor D
        4      | schedule_time "2026-01-12" is not a date and time
        5      | flight_id "LNWIA" is not WF and a number
        6      |`,
    },
    'a fixed row stands in for its source row, and a deleted one is gone': {
      given: {
        status_rows: [{ row_id: 1 }, { row_id: 2 }],
        row_fixes: [{ row_id: 1 }, { row_id: 2, change: 'deleted' }],
        fixed_rows: { row_id: 1, root_airport: 'OSL' },
      },
      rows: { row_id: 1, airport: 'OSL' },
    },
  },
);

sqlFile(
  'stages/legs/listings.status.sql',
  { defaults: { status_events: { ...WF1, unique_id: 'u', is_cancelled: false } } },
  {
    'a departure and an arrival with one id make a leg, which either of them cancels': {
      given: {
        status_events: `
        row_id | side      | airport | other_end | scheduled_at | is_cancelled
        1      | departure | BOO     | ALF       | 07:00        | false
        2      | arrival   | TOS     | OSL       | 08:00        | true`,
      },
      rows: `
        row_id | side      | origin | destination | departs_at | arrives_at | service_type | is_cancelled
        1      | departure | BOO    | TOS         | 07:00      | 08:00      | J            | true
        2      | arrival   | BOO    | TOS         | 07:00      | 08:00      | J            | true`,
    },
    'a row has one time only, if the other has another id or number or is unreadable': {
      given: {
        status_events: `
        row_id | unique_id | flight_number | side      | airport | other_end | scheduled_at | unreadable
        1      | u         | 1             | departure | BOO     | TOS       | 07:00        |
        2      | v         | 1             | arrival   | TOS     | BOO       | 08:00        |
        3      | u         | 2             | arrival   | TOS     | BOO       | 08:00        |
        4      | u         | 1             | arrival   | TOS     | BOO       | 08:00        | bad`,
      },
      rows: `
        row_id | origin | destination | departs_at | arrives_at | unreadable
        1      | BOO    | TOS         | 07:00      |            |
        2      | BOO    | TOS         |            | 08:00      |
        3      | BOO    | TOS         |            | 08:00      |
        4      | BOO    | TOS         |            | 08:00      | bad`,
    },
    'as many departures as arrivals are paired in order, even where they overlap': {
      given: {
        status_events: `
        row_id | side      | airport | scheduled_at
        1      | departure | BOO     | 07:30
        2      | departure | BOO     | 07:00
        3      | arrival   | TOS     | 08:00
        4      | arrival   | ALF     | 09:00`,
      },
      rows: `
        row_id | destination | departs_at | arrives_at
        1      | ALF         | 07:30      | 09:00
        2      | TOS         | 07:00      | 08:00
        3      | TOS         | 07:00      | 08:00
        4      | ALF         | 07:30      | 09:00`,
    },
    'where the order would run backwards or the counts differ, only those that are nearest to each other are paired': {
      given: {
        status_events: `
        row_id | unique_id | side      | scheduled_at
        1      | u         | arrival   | 06:00
        2      | u         | departure | 07:00
        3      | u         | arrival   | 08:00
        4      | u         | departure | 09:00
        5      | v         | departure | 07:00
        6      | v         | departure | 12:00
        7      | v         | arrival   | 13:00`,
      },
      rows: `
        row_id | departs_at | arrives_at
        1      |            | 06:00
        2      | 07:00      | 08:00
        3      | 07:00      | 08:00
        4      | 09:00      |
        5      | 07:00      |
        6      | 12:00      | 13:00
        7      | 12:00      | 13:00`,
    },
    'the only two rows of an id are paired even if the arrival is first, and a repeat goes with them': {
      given: {
        status_events: `
        row_id | side      | scheduled_at | is_cancelled
        1      | departure | 08:00        | false
        2      | arrival   | 07:00        | false
        3      | arrival   | 07:00        | true`,
      },
      rows: `
        row_id | departs_at | arrives_at | is_cancelled
        1      | 08:00      | 07:00      | true
        2      | 08:00      | 07:00      | true
        3      | 08:00      | 07:00      | true`,
    },
    'legs that differ at one end only take one each of the identical rows at the other': {
      given: {
        status_events: `
        row_id | unique_id | side      | scheduled_at
        1      | u         | departure | 07:00
        2      | u         | departure | 07:00
        3      | u         | arrival   | 08:00
        4      | u         | arrival   | 08:10
        5      | v         | departure | 11:00
        6      | v         | departure | 11:10
        7      | v         | arrival   | 12:00
        8      | v         | arrival   | 12:00`,
      },
      rows: `
        row_id | departs_at | arrives_at
        1      | 07:00      | 08:00
        2      | 07:00      | 08:10
        3      | 07:00      | 08:00
        4      | 07:00      | 08:10
        5      | 11:00      | 12:00
        6      | 11:10      | 12:00
        7      | 11:00      | 12:00
        8      | 11:10      | 12:00`,
    },
  },
);

sqlFile(
  'stages/legs/dropped_rows.sql',
  {
    given: {
      airlines: { code: 'WF' },
      // A degree of latitude is 111.195 km, so TOS is 111 km from BOO, and LYR 1,001 km.
      airports: `
        iata | latitude | longitude
        BOO  | 67       | 14
        TOS  | 68       | 14
        LYR  | 76       | 14`,
    },
    defaults: {
      listings: {
        ...WF1,
        side: 'both',
        origin: 'BOO',
        destination: 'TOS',
        departs_at: '07:00',
        arrives_at: '08:00',
        service_type: 'J',
        is_cancelled: false,
      },
    },
  },
  {
    'a scheduled flight of a listed airline between two listed airports is kept': {
      given: { listings: { row_id: 1 } },
      rows: [],
    },
    'a row is dropped for the first rule that it fails': {
      given: {
        listings: `
        row_id | unreadable | origin | destination | service_type | airline | is_cancelled
        1      | bad std    | CPH    | CPH         | C            | ZZ      | true
        2      |            | CPH    | ARN         | C            | ZZ      | true
        3      |            | BOO    | ARN         | C            | ZZ      | true
        4      |            | BOO    | BOO         | C            | ZZ      | true
        5      |            | BOO    | TOS         | C            | ZZ      | true
        6      |            | BOO    | TOS         |              | ZZ      | true
        7      |            | BOO    | TOS         | J            | ZZ      | true
        8      |            | BOO    | TOS         | J            | WF      | true`,
      },
      rows: `
        row_id | reason           | detail
        1      | unreadable       | bad std
        2      | unlisted_airport | CPH
        3      | unlisted_airport | ARN
        4      | same_airport     | BOO
        5      | not_scheduled    | C
        6      | not_scheduled    |
        7      | unlisted_airline | ZZ
        8      | cancelled        |`,
    },
    'a leg must take some time, and 12 hours at most': {
      given: {
        listings: `
        row_id | arrives_at
        1      | 06:50
        2      | 07:00
        3      | 19:00
        4      | 19:01`,
      },
      rows: `
        row_id | reason      | detail
        1      | no_duration | -10 min
        2      | no_duration | 0 min
        4      | too_long    | 721 min`,
    },
    'a leg may not exceed 1,000 km/h, with two minutes allowed': {
      given: {
        listings: `
        row_id | destination | arrives_at
        1      | LYR         | 07:58
        2      | LYR         | 07:59`,
      },
      rows: { row_id: 1, reason: 'too_fast', detail: '1001 km in 58 min' },
    },
    'of a leg listed twice the first stands, and another suffix, time or side is no repeat': {
      given: {
        listings: `
        row_id | suffix | arrives_at | side
        3      | ''     | 08:00      | departure
        1      | ''     | 08:00      | departure
        2      | ''     | 08:00      | departure
        4      | A      | 08:00      | departure
        5      | ''     | 08:05      | departure
        6      | ''     | 08:00      | arrival`,
      },
      rows: `
        row_id | reason    | detail
        2      | duplicate | row 1
        3      | duplicate | row 1`,
    },
    'a leg listed twice is cancelled if either listing says so': {
      given: {
        listings: `
        row_id | flight_number | is_cancelled
        1      | 1             | false
        2      | 1             | true
        3      | 2             | true
        4      | 2             | false
        5      | 3             | false`,
      },
      rows: [1, 2, 3, 4].map((row_id) => ({ row_id, reason: 'cancelled' })),
    },
    'a row that fails a rule does not make its sound twin a duplicate': {
      given: {
        listings: `
        row_id | service_type
        1      | C
        2      | J`,
      },
      rows: { row_id: 1, reason: 'not_scheduled' },
    },
    'a status row without a partner names the airport that lacks it, unless it is cancelled': {
      given: {
        listings: `
        row_id | side      | departs_at | arrives_at | is_cancelled
        1      | departure | 07:00      |            | false
        2      | arrival   |            | 08:00      | false
        3      | departure | 09:00      |            | true`,
      },
      rows: `
        row_id | reason     | detail
        1      | no_partner | TOS
        2      | no_partner | BOO
        3      | cancelled  |`,
    },
    'a row that a fix has deleted names the fix': {
      given: {
        row_fixes: `
        row_id | fix       | change
        1      | move.yaml | origin
        1      | drop.yaml | deleted
        2      | move.yaml | origin`,
      },
      rows: { row_id: 1, reason: 'deleted_by_fix', detail: 'drop.yaml' },
    },
  },
);

sqlFile(
  'stages/legs/legs.sql',
  { defaults: { listings: { ...WF1, origin: 'BOO', destination: 'TOS', arrives_at: '12:00' } } },
  {
    'a scheduled row that is not dropped is a leg by itself': {
      given: {
        listings: `
          row_id | side | departs_at
          1      | both | 07:00
          2      | both | 08:00`,
        dropped_rows: { row_id: 1 },
      },
      rows: {
        leg_id: 2,
        arrival_row_id: 2,
        ...WF1,
        origin: 'BOO',
        destination: 'TOS',
        departs_at: '08:00',
        arrives_at: '12:00',
      },
    },
    'a departure and its arrival are one leg, with the id of the departure': {
      given: {
        listings: `
        row_id | side      | departs_at
        1      | arrival   | 07:00
        2      | departure | 07:00
        3      | departure | 08:00
        4      | arrival   | 08:00`,
      },
      rows: `
        leg_id | arrival_row_id
        2      | 1
        3      | 4`,
    },
  },
);

sqlFile(
  'stages/legs/overlapping_legs.sql',
  { defaults: { legs: WF1 } },
  {
    'a leg overlaps the earlier one that lands last, also when another lies between': {
      given: {
        legs: `
      leg_id | departs_at | arrives_at
      1      | 07:00      | 10:00
      2      | 07:30      | 08:00
      3      | 09:00      | 09:30`,
      },
      rows: `
      leg_id | other_leg_id
      2      | 1
      3      | 1`,
    },
    'leaving at the moment of landing, or under another suffix, is no overlap': {
      given: {
        legs: `
      leg_id | suffix | departs_at | arrives_at
      1      | ''     | 07:00      | 08:00
      2      | ''     | 08:00      | 09:00
      3      | A      | 07:30      | 08:30`,
      },
      rows: [],
    },
    'of two legs with the same times, the later row is reported': {
      given: {
        legs: `
      leg_id | departs_at | arrives_at
      2      | 07:00      | 08:00
      1      | 07:00      | 08:00`,
      },
      rows: { leg_id: 2, other_leg_id: 1 },
    },
  },
);

sqlFile(
  'stages/legs/airport_gaps.scheduled.sql',
  {},
  {
    'an airport with arrivals and no readable departure is absent, and a cancelled departure is one': {
      given: {
        listings: `
        origin | departs_at | is_cancelled | unreadable
        TOS    | 09:00      | false        | bad
        ALF    | 09:00      | true         |`,
        legs: `
        destination | arrives_at
        TOS         | 08:00
        TOS         | 10:00
        ALF         | 08:00`,
      },
      rows: { airport: 'TOS', row_count: 2, is_absent: true },
    },
    'only arrivals more than three days outside the departures count': {
      given: {
        listings: { origin: 'TOS', departs_at: '09:00' },
        legs: `
        destination | arrives_at
        TOS         | 2026-01-09 08:59
        TOS         | 2026-01-09 09:00
        TOS         | 2026-01-15 09:00
        TOS         | 2026-01-15 09:01`,
      },
      rows: { airport: 'TOS', row_count: 2, is_absent: false },
    },
  },
);

sqlFile(
  'stages/legs/airport_gaps.status.sql',
  {
    given: {
      status_events: `
      side      | airport | scheduled_at
      departure | BOO     | 00:00
      arrival   | TOS     | 23:00`,
    },
    defaults: { dropped_rows: { reason: 'no_partner', detail: 'BOO' } },
  },
  {
    'rows within three hours of the edge of the window are not held against an airport that has departures': {
      given: {
        listings: `
          row_id | side      | departs_at | arrives_at
          1      | arrival   |            | 02:59
          2      | arrival   |            | 03:00
          3      | departure | 20:00      |
          4      | departure | 20:01      |`,
        dropped_rows: [1, 2, 3, 4].map((row_id) => ({ row_id })),
      },
      rows: { airport: 'BOO', row_count: 2, is_absent: false },
    },
    'an airport without departures is absent even at the edge, and rows dropped for other reasons do not count': {
      given: {
        listings: `
          row_id | side    | arrives_at
          1      | arrival | 00:30
          2      | arrival | 12:00`,
        dropped_rows: `
          row_id | reason           | detail
          1      | no_partner       | TOS
          2      | unlisted_airport | CPH`,
      },
      rows: { airport: 'TOS', row_count: 1, is_absent: true },
    },
    'a departure that names no airport does not hide that another is absent': {
      given: {
        status_events: `
          side      | airport | scheduled_at
          departure | BOO     | 00:00
          departure |         | 23:00`,
        listings: { row_id: 1, side: 'departure', departs_at: '12:00' },
        dropped_rows: { row_id: 1, detail: 'TOS' },
      },
      rows: { airport: 'TOS', row_count: 1, is_absent: true },
    },
  },
);

const FROM_TORP = { ...WF1, origin: 'TRF', destination: 'BGO' };
const EXTRA = {
  ...FROM_TORP,
  file: 'extra.csv',
  line: 2,
  departs: '08:00',
  arrives: '08:50',
  first_date: '2026-01-01',
  last_date: '2026-12-31',
  weekdays: '[Monday, Tuesday]',
};
/** The dump is from Sunday to Wednesday, and has nine rows. */
const SPAN = ['2026-01-11 06:00', '2026-01-14 20:00'].map((departs_at, at) => ({
  row_id: at + 1,
  flight_number: '9',
  departs_at,
  arrives_at: departs_at,
}));

sqlFile(
  'stages/legs/extra_legs.sql',
  {
    given: { flight_dataset, scheduled_rows: { row_id: 9 }, extra_flights: EXTRA },
    defaults: { listings: { ...FROM_TORP, service_type: 'J', is_cancelled: false } },
  },
  {
    "a flight has a leg on each of its weekdays within the dump, on Oslo's clocks, and may land after midnight": {
      given: { listings: SPAN, extra_flights: { ...EXTRA, departs: '23:30', arrives: '00:20' } },
      rows: `
        row_id | departs_at       | arrives_at       | repeated_row_id | completed_row_ids
        10     | 22:30            | 23:20            |                 | []
        11     | 2026-01-13 22:30 | 2026-01-13 23:20 |                 | []`,
    },
    'a whole listing of the leg stands for it, and one end gives it its time and its cancellation': {
      given: {
        listings: [
          ...SPAN,
          { row_id: 3, departs_at: '07:20', arrives_at: '08:10' },
          { row_id: 4, arrives_at: '2026-01-13 08:50', is_cancelled: true },
          { row_id: 5, arrives_at: '2026-01-13 12:50' },
        ],
      },
      rows: `
        departs_at       | is_cancelled | repeated_row_id | completed_row_ids
        07:20            | false        | 3               | []
        2026-01-13 08:00 | true         |                 | [4]`,
    },
  },
);

sqlFile(
  'stages/legs/listings.extra.sql',
  {},
  {
    'an extra leg is a whole scheduled listing': {
      given: {
        extra_flights: EXTRA,
        extra_legs: { row_id: 10, file: 'extra.csv', line: 2, departs_at: '07:00', is_cancelled: false },
      },
      rows: { row_id: 10, side: 'both', ...FROM_TORP, departs_at: '07:00', service_type: 'J', is_cancelled: false },
    },
  },
);

sqlFile(
  'stages/legs/listings.status.sql',
  { defaults: { status_events: { ...WF1, unique_id: 'u' } } },
  {
    'the hop that skips a stop flies, and the hop to that stop is cancelled': {
      given: {
        status_events: `
          row_id | side      | airport | other_end | scheduled_at | is_cancelled
          1      | departure | BJF     | TOS       | 18:35        | false
          2      | departure | BJF     | HFT       | 18:35        | true
          3      | arrival   | HFT     | BJF       | 19:25        | true
          4      | arrival   | TOS     | BJF       | 20:25        | false`,
      },
      query: 'select distinct destination, arrives_at, is_cancelled from target.listings',
      rows: `
        destination | arrives_at | is_cancelled
        TOS         | 20:25      | false
        HFT         | 19:25      | true`,
    },
    'so does one to an airport that has no rows': {
      given: {
        status_events: `
          row_id | side      | airport | other_end | scheduled_at | is_cancelled
          1      | departure | BOO     | TRF       | 18:35        | false
          2      | arrival   | TRD     | BOO       | 19:25        | true`,
      },
      query: 'select destination, is_cancelled from target.listings',
      rows: `
        destination | is_cancelled
        TRF         | false
        TRD         | true`,
    },
  },
);

sqlFile(
  'stages/legs/dropped_rows.sql',
  {
    given: {
      airlines: { code: 'WF' },
      airports: ['BGO', 'TRF', 'HAU'].map((iata) => ({
        iata,
        latitude: 60,
        longitude: 10,
        is_covered: iata === 'BGO',
      })),
    },
    defaults: { listings: { ...WF1, side: 'departure', origin: 'BGO', destination: 'TRF', service_type: 'J' } },
  },
  {
    'a leg lacks its end for a reason of its own if that airport is not covered and has not answered': {
      given: {
        status_events: { airport: 'HAU' },
        listings: ['TRF', 'HAU'].map((destination, at) => ({ row_id: at + 1, destination, departs_at: '07:00' })),
      },
      rows: `
        reason      | detail
        not_covered | TRF
        no_partner  | HAU`,
    },
    'with borrowed rows, only the time that all files cover is kept': {
      given: {
        borrowed_airports: ['12:00', '14:00'].map((ends_at) => ({ starts_at: '06:00', ends_at })),
        listings: `
          row_id | side      | departs_at | arrives_at
          1      | both      | 05:59      | 07:00
          2      | both      | 12:00      | 13:00
          3      | both      | 12:01      | 13:00
          4      | departure | 11:30      | 12:30`,
      },
      rows: [1, 3, 4].map((row_id) => ({ row_id, reason: 'beyond_borrowed' })),
    },
  },
);
