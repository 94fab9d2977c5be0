import { readSql } from '../../../../base/package.js';
import { sqlFile } from '../../../support/sql.js';

const inTimetable = { store: 'target', isOrdered: true };

sqlFile(
  'formats/gtfs/write/agency.sql',
  {
    ...inTimetable,
    given: {
      dataset: { time_zone: 'Europe/Oslo', language: 'und' },
      operators: `
        id     | name  | url              | phone
        b      | Boats |                  |
        a      | Buses | https://own.test | 555
        unused | Cabs  |                  |`,
      lines: ['a', 'b'].map((id) => ({ id, operator_id: id, network_id: 'N' })),
      networks: { id: 'N', authority_id: 'A' },
    },
  },
  {
    'an operator of a line is an agency, with the address of its authority if it has none': {
      given: { authorities: { id: 'A', url: 'https://county.test' } },
      rows: `
        agency_id | agency_name | agency_url          | agency_timezone | agency_lang | agency_phone
        a         | Buses       | https://own.test    | Europe/Oslo     |             | 555
        b         | Boats       | https://county.test | Europe/Oslo     |             |`,
    },
    'an agency without any address is refused': {
      given: { authorities: { id: 'A' } },
      fails: 'GTFS needs a web address for Boats',
    },
  },
);

const weekly = {
  ...inTimetable,
  setup: `create temp table weekly_services (
    id varchar, first_trip integer, first_date date, last_date date, weekdays integer[], added date[], removed date[])`,
  given: {
    'temp.weekly_services': `
    id | first_trip | first_date | last_date  | weekdays        | added                    | removed
    a  | 3          | 2026-01-12 | 2026-02-01 | [1, 3, 5, 7]    | [2026-01-20]             | [2026-01-14]
    b  | 2          | 2026-01-12 | 2026-03-03 | []              | [2026-03-03, 2026-01-12] | []
    c  | 1          | 2026-01-05 | 2026-01-09 | [2, 3, 4, 6, 7] | []                       | []`,
  },
};

sqlFile('formats/gtfs/write/calendar.sql', weekly, {
  'only a service with a weekly pattern is listed, in the order of the trips': {
    rows: `
      service_id | monday | tuesday | wednesday | thursday | friday | saturday | sunday | start_date | end_date
      c          | 0      | 1       | 1         | 1        | 0      | 1        | 1      | 20260105   | 20260109
      a          | 1      | 0       | 1         | 0        | 1      | 0        | 1      | 20260112   | 20260201`,
  },
});

sqlFile('formats/gtfs/write/calendar_dates.sql', weekly, {
  'each service lists its added dates and then its removed ones, in the order of the trips': {
    rows: `
      service_id | date     | exception_type
      b          | 20260112 | 1
      b          | 20260303 | 1
      a          | 20260120 | 1
      a          | 20260114 | 2`,
  },
});

sqlFile(
  'formats/gtfs/write/routes.sql',
  { ...inTimetable, setup: 'create temp table route_types (mode varchar, submode varchar, route_type integer)' },
  {
    'a line has the type of its mode and submode, and no long name that only repeats its code': {
      given: {
        'temp.route_types': [
          { mode: 'bus', route_type: 3 },
          { mode: 'bus', submode: 'nightBus', route_type: 705 },
        ],
        lines: `
          id | operator_id | name  | public_code | mode | submode  | colour | text_colour
          b  | O           | Coast |             | bus  | nightBus |        |
          a  | O           | 1     | 1           | bus  |          | 00FF00 | 000000`,
      },
      rows: `
        route_id | agency_id | route_short_name | route_long_name | route_type | route_color | route_text_color
        a        | O         | 1                |                 | 3          | 00FF00      | 000000
        b        | O         |                  | Coast           | 705        |             |`,
    },
  },
);

sqlFile(
  'formats/gtfs/write/stop_ids.sql',
  { store: 'target' },
  {
    'stops and named stations go by the last part of their ids': {
      given: {
        stops: `
      id       | stop_place_id | stop_place_name
      A:Stop:1 | A:Place:9     | Central
      A:Stop:2 | A:Place:9     | Central
      A:Stop:3 | A:Place:3     |`,
      },
      rows: `
      id        | gtfs_id
      A:Stop:1  | 1
      A:Stop:2  | 2
      A:Stop:3  | 3
      A:Place:9 | 9`,
    },
    'if two would be the same, all keep their whole ids': {
      given: {
        stops: [{ id: 'A:Stop:1', stop_place_id: 'A:Place:1', stop_place_name: 'Central' }, { id: 'A:Stop:2' }],
      },
      rows: ['A:Stop:1', 'A:Stop:2', 'A:Place:1'].map((id) => ({ id, gtfs_id: id })),
    },
  },
);

const STOP_IDS = 'create temp table stop_ids (id varchar, gtfs_id varchar);';
const stopIds = { 'temp.stop_ids': ['a', 'b', 's'].map((id) => ({ id, gtfs_id: id.toUpperCase() })) };

sqlFile(
  'formats/gtfs/write/stops.sql',
  {
    ...inTimetable,
    setup: `${STOP_IDS}
      create temp table parent_stations (id varchar, first_stop_id varchar, name varchar, latitude double, longitude double)`,
    given: stopIds,
  },
  {
    'stations come first, and only a named one is a parent': {
      given: {
        'temp.parent_stations': { id: 's', first_stop_id: 'b', name: 'Central', latitude: 60.5, longitude: 10 },
        stops: `
          id | code | name   | latitude   | longitude | stop_place_id | stop_place_name
          b  | 2    | Track  | 60.5       | 10        | s             | Central
          a  |      | Church | 67.2724531 | -0.5      | s             |`,
      },
      rows: `
        stop_id | stop_code | stop_name | stop_lat   | stop_lon | location_type | parent_station
        S       |           | Central   | 60.5       | 10       | 1             |
        A       |           | Church    | 67.2724531 | -0.5     | 0             |
        B       | 2         | Track     | 60.5       | 10       | 0             | S`,
    },
    'a place beside the prime meridian is written in decimals, without an exponent': {
      given: { stops: { id: 'a', latitude: 51.5, longitude: -0.00005 } },
      rows: { stop_lat: '51.5', stop_lon: '-0.00005' },
    },
  },
);

const destinations = [
  { id: 'town', front_text: 'Town' },
  { id: 'port', front_text: 'Port' },
];

sqlFile(
  'formats/gtfs/write/trips.sql',
  { ...inTimetable, setup: 'create temp table journey_services (journey_id varchar, service_id varchar)' },
  {
    'a trip has the sign of its first stop and the direction of its pattern, in the order of the lines': {
      given: {
        destinations,
        journeys: ['a', 'b', 'c'].map((id) => ({ id, pattern_id: id, public_code: `${id}1` })),
        'temp.journey_services': ['a', 'b', 'c'].map((journey_id) => ({ journey_id, service_id: 's' })),
        patterns: `
          id | line_id | direction
          a  | M       | outbound
          b  | L       | anticlockwise
          c  | L       |`,
        pattern_stops: `
          pattern_id | position | destination_id
          a          | 1        | town
          a          | 2        | port`,
      },
      rows: `
        route_id | service_id | trip_id | trip_headsign | trip_short_name | direction_id
        L        | s          | b       |               | b1              | 1
        L        | s          | c       |               | c1              |
        M        | s          | a       | Town          | a1              | 0`,
    },
  },
);

const TRIP_ORDER = 'create temp table trip_order (trip_number integer, journey_id varchar, pattern_id varchar)';

sqlFile(
  'formats/gtfs/write/trip_times.sql',
  { ...inTimetable, setup: TRIP_ORDER },
  {
    'a call with one time has it for both': {
      given: {
        'temp.trip_order': { trip_number: 7, journey_id: 'J', pattern_id: 'P' },
        passing_times: { journey_id: 'J', position: 1, departure: '07:00' },
      },
      rows: { trip_number: 7, pattern_id: 'P', arrives: '07:00', departs: '07:00' },
    },
  },
);

sqlFile(
  'formats/gtfs/write/stop_times.sql',
  {
    ...inTimetable,
    setup: `${readSql('timetable/views.sql')} ${STOP_IDS}
      ${TRIP_ORDER};
      create temp view trip_times as ${readSql('formats/gtfs/write/trip_times.sql')}`,
  },
  {
    'a call has both times, its ways to board, and a sign wherever that is not the first': {
      given: {
        ...stopIds,
        destinations,
        'temp.trip_order': { trip_number: 1, journey_id: 'J', pattern_id: 'P' },
        pattern_stops: `
          pattern_id | position | stop_id | can_board | can_alight | request_method | destination_id
          P          | 1        | a       | true      | false      |                | town
          P          | 2        | b       | true      | true       | phoneCall      | port
          P          | 3        | a       | false     | true       | handSignal     |`,
        passing_times: `
          journey_id | position | arrival | departure
          J          | 3        | 100:00  |
          J          | 1        |         | 07:05:09
          J          | 2        | 23:59   | 24:01`,
      },
      rows: `
        trip_id | stop_sequence | stop_id | arrival_time | departure_time | pickup_type | drop_off_type | stop_headsign
        J       | 1             | A       | 07:05:09     | 07:05:09       | 0           | 1             |
        J       | 2             | B       | 23:59:00     | 24:01:00       | 2           | 2             | Port
        J       | 3             | A       | 100:00:00    | 100:00:00      | 1           | 3             | Port`,
    },
  },
);
