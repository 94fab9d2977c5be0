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
    'the codespace of most Nordic trip ids outranks the agency': {
      given: {
        gtfs_agency: { agency_id: 'fly', agency_name: 'Flytoget' },
        gtfs_trips: ['ABC:ServiceJourney:1', 'FLT:ServiceJourney:1', 'FLT:ServiceJourney:2', 'BUS:1', 'BUS:2'].map(
          (trip_id) => ({ trip_id }),
        ),
      },
      rows: { codespace_hint: 'FLT' },
    },
    'each time zone of the agencies is listed once': {
      given: {
        gtfs_agency: ['Europe/Oslo', 'Europe/London', null, 'Europe/Oslo'].map((agency_timezone, row_number) => ({
          row_number,
          agency_timezone,
        })),
      },
      query: 'select time_zone, list_sort(time_zones) as time_zones from own_rows',
      rows: { time_zone: 'Europe/Oslo', time_zones: '[Europe/London, Europe/Oslo]' },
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
    'the first of two rows with one id counts, and only an id that the feed gave is remembered': {
      given: {
        gtfs_agency: `
          row_number | agency_id | agency_name
          2          | a         | Second
          1          | a         | First
          3          |           | Buses`,
      },
      rows: `
        id     | name  | gtfs
        a      | First | {"agency_id":"a"}
        agency | Buses |`,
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
          lone    | Church    |               | missing        | -89           | 180
          T       | Halt      | 1             |                |               |
                  | No id     |               |                |               |`,
        gtfs_stop_times: { stop_id: 'T' },
      },
      rows: `
        id   | name    | stop_place_id | stop_place_name | latitude  | longitude
        p1   | Central | S             | Central         | 67.272453 | 14.5
        lone | Church  |               |                 | -89       | 180
        T    | Halt    |               |                 |           |`,
    },
    "a placeholder gives way to the station's position, unless that is one too": {
      given: {
        gtfs_stops: `
          stop_id | location_type | parent_station | stop_lat | stop_lon
          S       | 1             |                | 60       | 10
          T       | 1             |                | 0        | 0
          zero    |               | S              | 0.0      | 0,0
          pole    |               | S              | -90      | 360
          nowhere |               | T              |          |
          equator |               | S              | 0        | 32`,
      },
      rows: `
        id      | latitude | longitude
        zero    | 60       | 10
        pole    | 60       | 10
        nowhere |          |
        equator | 0        | 32`,
    },
    'a position off the globe is none, and the first of two rows with one id counts': {
      given: {
        gtfs_stops: `
          row_number | stop_id | stop_lat | stop_lon
          2          | a       | 60       | 10
          1          | a       | 90.1     | -180.1`,
      },
      rows: { id: 'a', latitude: null, longitude: null },
    },
    'a stop keeps its id, platform, zone and wheelchair access, and the id of a national quay is that quay': {
      given: {
        gtfs_stops: `
          stop_id     | platform_code | zone_id | wheelchair_boarding | stop_desc  | stop_url
          NSR:Quay:7  | 2b            | Z       | 1                   | By a kiosk | https://a.test
          NSR:Quay:7b |               |         | 2                   |            |
          c           |               |         | 0                   |            |`,
      },
      rows: `
        quay_id    | platform_code | zone_ids | wheelchair_access | description | url            | gtfs
        NSR:Quay:7 | 2b            | [Z]      | true              | By a kiosk  | https://a.test | {"stop_id":"NSR:Quay:7"}
                   |               |          | false             |             |                | {"stop_id":"NSR:Quay:7b"}
                   |               |          |                   |             |                | {"stop_id":"c"}`,
    },
  },
);

sqlFile(
  'formats/gtfs/import/imported_stop_places.sql',
  {},
  {
    'a station is listed once, as its first row has it, and only if it has a stop': {
      given: {
        imported_stops: [{ id: 'a', stop_place_id: 'S' }, { id: 'b', stop_place_id: 'S' }, { id: 'c' }],
        gtfs_stops: `
          row_number | stop_id | stop_code | stop_lat | stop_lon | stop_desc | stop_url       | wheelchair_boarding
          2          | S       | late      | 61       | 11       |           |                | 1
          1          | S       | CEN       | 60.5     | 10,5     | Main hall | https://s.test | 2
          3          | empty   |           | 60       | 10       |           |                |`,
      },
      rows: `
        id | code | latitude | longitude | description | url            | wheelchair_access | gtfs
        S  | CEN  | 60.5     | 10.5      | Main hall   | https://s.test | false             | {"stop_id":"S"}`,
    },
  },
);

sqlFile(
  'formats/gtfs/import/imported_zones.sql',
  {},
  {
    'a zone is listed once, and named by its id': {
      given: { imported_stops: [{ id: 'a', zone_ids: '[Z]' }, { id: 'b', zone_ids: '[Z]' }, { id: 'c' }] },
      rows: { id: 'Z', name: 'Z', gtfs: '{"zone_id":"Z"}' },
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
    'a route keeps its id, type and place, by the first of its rows, and one without a type has no mode': {
      given: {
        gtfs_route_types: { first_type: 700, last_type: 799, mode: 'bus' },
        gtfs_routes: `
          row_number | route_id | route_type | route_desc | route_url
          2          | r        | 700        | Later      |
          1          | r        | 717        | By the sea | https://r.test
          3          | s        |            |            |
          4          |          | 700        |            |`,
      },
      rows: `
        id | place             | mode | description | url            | gtfs
        r  | routes.txt, data row 1 | bus  | By the sea  | https://r.test | {"route_id":"r","route_type":"717"}
        s  | routes.txt, data row 3 |      |             |                | {"route_id":"s"}`,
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
    'a period of more than 100 years is not worked out': {
      given: { gtfs_calendar: { ...MONDAYS, end_date: '99991231' } },
      rows: [],
    },
    'a date that is both added and removed does not run': {
      given: {
        gtfs_calendar_dates: ['2', '1'].map((exception_type) => ({
          service_id: 's',
          date: '20260112',
          exception_type,
        })),
      },
      rows: [],
    },
    'a date that does not exist, or an unknown kind of exception, adds no dates': {
      given: {
        gtfs_calendar: { ...MONDAYS, end_date: '20260230' },
        gtfs_calendar_dates: `
          service_id | date     | exception_type
          s          | 20260112 | 3
          s          | 20261301 | 1`,
      },
      rows: [],
    },
  },
);

sqlFile(
  'formats/gtfs/import/imported_transfers.sql',
  {},
  {
    'each type of transfer has its kind, a timed one is guaranteed, and one that cannot be read is left out': {
      given: {
        gtfs_transfers: `
          row_number | transfer_type | min_transfer_time
          1          |               |
          2          | 0             |
          3          | 1             |
          4          | 2             | 180
          5          | 3             |
          6          | 4             |
          7          | 5             |
          8          | 6             |
          9          | 2             | -1`,
      },
      rows: `
        position | kind         | is_guaranteed | minimum_seconds
        1        | recommended  | false         |
        2        | recommended  | false         |
        3        | recommended  | true          |
        4        | minimum_time | false         | 180
        5        | forbidden    | false         |
        6        | stay_seated  | false         |
        7        | reboard      | false         |`,
    },
    'an end is a stop or a station, and a station that is called at is a stop': {
      given: {
        imported_stops: [{ id: 'a' }, { id: 'called' }],
        imported_stop_places: [{ id: 'S' }, { id: 'called' }],
        gtfs_transfers: `
          from_stop_id | to_stop_id | from_route_id | to_route_id
          a            | S          | r             |
          S            | called     |               | s`,
      },
      rows: `
        from_stop_id | from_stop_place_id | from_line_id | to_stop_id | to_stop_place_id | to_line_id
        a            |                    | r            |            | S                |
                     | S                  |              | called     |                  | s`,
    },
    'a trip that is unknown matches no journey, rather than all, and one with frequencies goes by its first run': {
      given: {
        trip_runs: `
          journey_key | trip_id  | start
          1           | t        |
          2           | frequent | 07:00
          3           | frequent | 08:00`,
        gtfs_transfers: `
          from_trip_id | to_trip_id
          t            | frequent
          unknown      | t
                       |`,
      },
      rows: `
        from_journey_key | to_journey_key
        1                | 2
        -1               | 1
                         |`,
    },
  },
);
