import { sqlFile } from '../../../support/sql.js';

sqlFile(
  'formats/gtfs/import/imported_dataset.sql',
  {},
  {
    'the first agency speaks for the feed, and an id of three letters is its codespace': {
      given: {
        gtfs_agency: `
      row_number | agency_id | agency_name | agency_timezone | agency_lang
      2          | AAA       | Boats       | Europe/Oslo     | en
      1          | kol       | Buses       | Europe/Oslo     | NO`,
      },
      rows: { codespace_hint: 'kol', participant: 'Buses', time_zone: 'Europe/Oslo', language: 'no' },
    },
    'with any other id, the codespace comes from the name': {
      given: { gtfs_agency: { agency_id: '40', agency_name: 'Buses' } },
      rows: { codespace_hint: 'Buses' },
    },
    'agencies in different time zones are refused': {
      given: { gtfs_agency: [{ agency_timezone: 'Europe/Oslo' }, { agency_timezone: 'Europe/London' }] },
      fails: 'agency.txt has several time zones',
    },
  },
);

sqlFile(
  'formats/gtfs/import/imported_organisations.sql',
  {},
  {
    'an agency without an id gets one, and an address without a scheme gets https': {
      given: {
        gtfs_agency: `
      agency_id | agency_name | agency_url        | agency_phone
                | Buses       | buses.test        | 555
      b         | Boats       | http://boats.test |
      c         | Cabs        |                   |`,
      },
      rows: `
      id     | name  | url                | phone
      agency | Buses | https://buses.test | 555
      b      | Boats | http://boats.test  |
      c      | Cabs  |                    |`,
    },
    'an address whose scheme is in capitals does not get a second one': {
      given: { gtfs_agency: { agency_url: 'HTTP://BUSES.TEST' } },
      query: 'select lower(url) as url from target.imported_organisations',
      rows: { url: 'http://buses.test' },
    },
  },
);

sqlFile(
  'formats/gtfs/import/imported_stops.sql',
  {},
  {
    'a platform has its station, and other kinds of location are stops only if they are called at': {
      given: {
        gtfs_stops: `
        stop_id | stop_name | location_type | parent_station | stop_lat      | stop_lon
        S       | Central   | 1             |                | 60            | 10
        p1      |           | 0             | S              | 6.7272453E+01 | 14,5
        door    | Entrance  | 2             | S              | 60            | 10
        lone    | Church    |               | missing        | -90           | 180
        T       | Halt      | 1             |                |               |
                | No id     |               |                |               |`,
        gtfs_stop_times: { stop_id: 'T' },
      },
      rows: `
      id   | name    | stop_place_id | stop_place_name | latitude  | longitude
      p1   | Central | S             | Central         | 67.272453 | 14.5
      lone | Church  |               |                 | -90       | 180
      T    | Halt    |               |                 |           |`,
    },
    'a latitude off the globe is refused, with its row': {
      given: { gtfs_stops: { row_number: 7, stop_id: 'a', stop_lat: '90.1' } },
      fails: 'stops.txt, row 7: stop_lat must be a number from -90 to 90, not "90.1".',
    },
  },
);

sqlFile(
  'formats/gtfs/import/imported_lines.sql',
  {},
  {
    'a route has the mode of the narrowest range of types, and without an agency the first': {
      given: {
        gtfs_agency: [
          { row_number: 2, agency_id: 'a' },
          { row_number: 1, agency_id: 'first' },
        ],
        gtfs_route_types: `
        first_type | last_type | mode | submode
        700        | 799       | bus  |
        705        | 705       | bus  | nightBus`,
        gtfs_routes: `
        route_id | agency_id | route_short_name | route_long_name | route_type
        r        | a         | 1                | Coast           | 705
        s        |           | 2                |                 | 799
        t        | a         |                  | Hill            | 800`,
      },
      rows: `
      id | name  | public_code | mode | submode  | operator_id | authority_id
      r  | Coast | 1           | bus  | nightBus | a           | a
      s  | 2     | 2           | bus  |          | first       | first
      t  | Hill  |             |      |          | a           | a`,
    },
    'a route without a type is refused': {
      given: { gtfs_routes: { row_number: 3, route_id: 'r' }, gtfs_route_types: { first_type: 3, last_type: 3 } },
      fails: 'routes.txt, row 3: route_type must be a number',
    },
  },
);

sqlFile(
  'formats/gtfs/import/trip_runs.sql',
  {
    given: { gtfs_trips: { row_number: 1, trip_id: 't' }, gtfs_stop_times: { trip_id: 't' } },
    defaults: { gtfs_frequencies: { row_number: 1, trip_id: 't', start_time: '07:00:00', end_time: '08:00:00' } },
  },
  {
    'a trip without frequencies has one run, at its own times': {
      rows: { trip_id: 't', start: null },
    },
    'a trip leaves at each headway up to but not at the end, and once where periods overlap': {
      given: {
        gtfs_frequencies: `
        start_time | end_time | headway_secs
        23:00:00   | 24:00:00 | 1800
        23:30:00   | 24:30:01 | 3600`,
      },
      query: 'select start, count(*) over (partition by journey_key) as with_its_key from target.trip_runs',
      rows: ['23:00', '23:30', '24:30'].map((start) => ({ start, with_its_key: 1 })),
    },
    'a trip whose only period ends as it starts has one row, without a start': {
      given: { gtfs_frequencies: { end_time: '07:00:00', headway_secs: '600' } },
      rows: [{ trip_id: 't', start: null }],
    },
    'a headway of nothing is refused': {
      given: { gtfs_frequencies: { headway_secs: '0' } },
      fails: 'frequencies.txt, row 1: headway_secs must be a number from 1 to 86400, not "0".',
    },
    'frequencies that would give too many stop times are refused': {
      given: {
        gtfs_frequencies: { start_time: '0:00:00', end_time: '999:00:00', headway_secs: '1' },
        gtfs_stop_times: Array(28).fill({ trip_id: 't' }),
      },
      fails: 'more than the limit of 100 million stop times',
    },
  },
);

sqlFile(
  'formats/gtfs/import/imported_journeys.sql',
  {},
  {
    'a trip whose frequencies give no run is left out, and does not run at the times of its template': {
      given: { trip_runs: { journey_key: 1, trip_id: 'a' }, gtfs_frequencies: { trip_id: 'a' } },
      rows: [{ id: 'a', fault: 'empty_frequency' }],
    },
    'a run by frequency has its start in its id, and a trip with a pickup window is flexible': {
      given: {
        trip_runs: `
        journey_key | trip_id | start
        1           | a       |
        2           | b       | 25:05:09
        3           | c       |`,
        gtfs_trips: `
        trip_id | route_id | service_id | trip_short_name | direction_id
        a       | r        | s          | 101             | 0
        b       | r        | s          |                 | 1
        c       | r        | s          |                 |`,
        gtfs_stop_times: [{ trip_id: 'a' }, { trip_id: 'c', start_pickup_drop_off_window: '07:00:00' }],
      },
      rows: `
      journey_key | id       | line_id | calendar_id | public_code | direction | fault
      1           | a        | r       | s           | 101         | outbound  |
      2           | b-250509 | r       | s           |             | inbound   |
      3           | c        | r       | s           |             |           | flexible`,
    },
  },
);

sqlFile(
  'formats/gtfs/import/imported_calls.sql',
  {
    given: { gtfs_trips: { trip_id: 't', trip_headsign: 'Town' }, trip_runs: { journey_key: 1, trip_id: 't' } },
    defaults: { gtfs_stop_times: { row_number: 4, trip_id: 't', stop_sequence: '1' } },
  },
  {
    'calls are numbered by the value of their sequence, with their times, signs and ways to board': {
      given: {
        gtfs_stop_times: `
        stop_sequence | stop_id | arrival_time | departure_time | pickup_type | drop_off_type | stop_headsign
        10            | c       | 25:30:15     |                | 1           | 3             |
        0             | a       |              | 7:05           |             | 1             |
        9             | b       | 08:00:00     | 08:01:00       | 2           | 3             | Port`,
      },
      rows: `
        position | source_sequence | stop_id | arrival  | departure | can_board | can_alight | request_method | sign
        1        | 0               | a       |          | 07:05     | true      | false      |                | [Town]
        2        | 9               | b       | 08:00    | 08:01     | true      | true       | phoneCall      | [Port]
        3        | 10              | c       | 25:30:15 |           | false     | true       | handSignal     | [Town]`,
    },
    'a stop without times gets them by distance, evenly where that is missing or stands still, and not at an end': {
      given: {
        gtfs_stop_times: `
        stop_sequence | arrival_time | departure_time | shape_dist_traveled
        1             | 06:50:00     | 07:00:00       | 0
        2             |              |                | 1
        3             | 07:10:00     | 07:20:00       | 10
        4             |              |                | 11
        5             |              |                |
        6             | 07:50:00     | 07:50:00       | 20
        7             |              |                | 20
        8             | 08:00:00     | 08:00:00       | 30
        9             |              |                | 31`,
      },
      rows: `
        position | arrival
        1        | 06:50
        2        | 07:01
        3        | 07:10
        4        | 07:30
        5        | 07:40
        6        | 07:50
        7        | 07:55
        8        | 08:00
        9        |`,
    },
    'a run by frequency leaves at its start, and loses a first arrival that would be before the day': {
      given: {
        trip_runs: `
          journey_key | trip_id | start
          1           | t       | 00:00
          2           | t       | 12:00`,
        gtfs_stop_times: `
          stop_sequence | arrival_time | departure_time
          1             | 06:55:00     | 07:00:00
          2             | 07:30:00     | 07:30:00`,
      },
      rows: `
        journey_key | position | arrival | departure
        1           | 1        |         | 00:00
        1           | 2        | 00:30   | 00:30
        2           | 1        | 11:55   | 12:00
        2           | 2        | 12:30   | 12:30`,
    },
    'a time that cannot be read is refused, with its row': {
      given: { gtfs_stop_times: { arrival_time: '07:60:00' } },
      fails: 'stop_times.txt, row 4: arrival_time must be a time such as 25:30:00, not "07:60:00".',
    },
  },
);

const MONDAYS = { row_number: 2, service_id: 's', monday: '1', start_date: '20260112', end_date: '20260126' };

sqlFile(
  'formats/gtfs/import/imported_dates.sql',
  {},
  {
    'a service runs on its weekdays from its first date to its last, however they are spelt': {
      given: {
        gtfs_calendar: `
      service_id | monday | tuesday | sunday | start_date | end_date
      s          | 1      | 0       | 1      | 20260112   | 20260119
      spelt      |        | 1       |        | 2026-01-13 | 13.1.2026
      backwards  | 1      | 1       | 1      | 20260119   | 20260112`,
      },
      rows: `
      calendar_id | date
      s           | 2026-01-12
      s           | 2026-01-18
      s           | 2026-01-19
      spelt       | 2026-01-13`,
    },
    'exceptions remove and add dates of their own service, which needs no weekly pattern': {
      given: {
        gtfs_calendar: MONDAYS,
        gtfs_calendar_dates: `
        service_id | date     | exception_type
        s          | 20260119 | 2
        s          | 20260126 | 1
        s          | 20260301 | 1
        other      | 20260112 | 2
        other      | 20260113 | 1`,
      },
      rows: `
      calendar_id | date
      s           | 2026-01-12
      s           | 2026-01-26
      s           | 2026-03-01
      other       | 2026-01-13`,
    },
    'a date that does not exist is refused, with its row': {
      given: { gtfs_calendar: { ...MONDAYS, end_date: '20260230' } },
      fails: 'calendar.txt, row 2: end_date must be a date such as 20260131, not "20260230".',
    },
    'an unknown kind of exception is refused': {
      given: { gtfs_calendar_dates: { row_number: 5, service_id: 's', date: '20260112', exception_type: '3' } },
      fails: 'calendar_dates.txt, row 5: exception_type must be a number from 1 to 2',
    },
    'a period of more than 100 years is refused': {
      given: { gtfs_calendar: { ...MONDAYS, end_date: '99991231' } },
      fails: 'The period of s is longer than the limit of 100 years',
    },
  },
);
