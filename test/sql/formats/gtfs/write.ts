import { sqlFile } from '../../../support/sql.js';
import { madeBy, temporary, writing } from './write-setup.js';

sqlFile(
  'formats/gtfs/write/macros.sql',
  { store: 'target' },
  {
    'a time has two digits in each part, and its hours go on past the day': {
      query: 'select gtfs_clock(unnest([0, 25509, 360000])) as time',
      rows: ['00:00:00', '07:05:09', '100:00:00'].map((time) => ({ time })),
    },
    'degrees have no exponent and no zeros after their last decimal': {
      query: 'select gtfs_degrees(unnest([0, 100, -0.00005, 67.2724531]::double[])) as degrees',
      rows: ['0', '100', '-0.00005', '67.2724531'].map((degrees) => ({ degrees })),
    },
    'a request is to the agency or to the driver, and partial access is not known': {
      query: `select
        [request_type(way) for way in [null, 'noneRequired', 'phoneCall', 'sms', 'mobileApp', 'handSignal', 'stopButton']] as requests,
        [gtfs_wheelchair(each) for each in ['true', 'false', 'partial', null]] as access`,
      rows: { requests: '[0, 0, 2, 2, 2, 3, 3]', access: '[1, 2, null, null]' },
    },
    'distances are along a globe with a radius of 6,371.01 km, also to its far side': {
      query: `select unnest([metres_between(60, 10, 60, 10), metres_between(60, 10, 61, 10), metres_between(8, 0, -8, 180)])::integer // 10 * 10 as metres`,
      rows: [0, 111_190, 20_015_110].map((metres) => ({ metres })),
    },
    'an agency has its own id, unless two had that': {
      given: {
        operators: `
          id | gtfs
          A  | {"agency_id":"1"}
          B  | {"agency_id":"2"}
          C  | {"agency_id":"2"}
          D  |`,
      },
      query: 'from agency_ids',
      rows: Object.entries({ A: '1', B: 'B', C: 'C', D: 'D' }).map(([id, agency_id]) => ({ id, agency_id })),
    },
    'an agency does not take as its own the id that another goes by': {
      given: { operators: [{ id: 'A' }, { id: 'B', gtfs: '{"agency_id":"A"}' }] },
      query: 'select count(distinct agency_id) as ids from agency_ids',
      rows: { ids: 2 },
    },
  },
);

sqlFile(
  'formats/gtfs/write/agency.sql',
  {
    ...writing(),
    isOrdered: true,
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
  store: 'target',
  isOrdered: true,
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
  { ...writing(temporary('route_ids', 'line_id, route_id, route_type integer')), isOrdered: true },
  {
    'a line is a route for each of its types, with no long name that only repeats its code': {
      given: {
        operators: { id: 'O', gtfs: '{"agency_id":"own"}' },
        lines: `
          id | operator_id | name  | public_code | colour | text_colour | description | url
          b  | O           | Coast |             |        |             | By the sea  | https://b.test
          a  | O           | 1     | 1           | 00FF00 | 000000      |             |`,
        'temp.route_ids': `
          line_id | route_id | route_type
          b       | B-714    | 714
          b       | B        | 2
          a       | A        | 3
          a       | A        | 3`,
      },
      rows: `
        route_id | agency_id | route_short_name | route_long_name | route_type | route_color | route_text_color | route_desc | route_url
        A        | own       | 1                |                 | 3          | 00FF00      | 000000           |            |
        B        | own       |                  | Coast           | 2          |             |                  | By the sea | https://b.test
        B-714    | own       |                  | Coast           | 714        |             |                  | By the sea | https://b.test`,
    },
  },
);

sqlFile(
  'formats/gtfs/write/stops.sql',
  {
    ...writing(madeBy('stop_ids')),
    isOrdered: true,
  },
  {
    'stations come first, and only a named one is a parent': {
      given: {
        stops: `
          id  | code | name   | latitude   | longitude | stop_place_id | stop_place_name
          X:B | 2    | Track  | 60.5       | 10        | X:S           | Central
          X:A |      | Church | 67.2724531 | -0.00005  | X:S           |`,
      },
      rows: `
        stop_id | stop_code | stop_name | stop_lat   | stop_lon | location_type | parent_station
        S       |           | Central   | 60.5       | 10       | 1             |
        A       |           | Church    | 67.2724531 | -0.00005 | 0             |
        B       | 2         | Track     | 60.5       | 10       | 0             | S`,
    },
    'the stop points at one quay are written once, with their details': {
      given: {
        stops: `
          id | quay_id    | platform_code | wheelchair_access | description | url
          a  | NSR:Quay:1 | 2b            | false             | By a kiosk  | https://a.test
          b  | NSR:Quay:1 |               |                   |             |`,
      },
      rows: `
        stop_id    | platform_code | wheelchair_boarding | stop_desc  | stop_url
        NSR:Quay:1 | 2b            | 2                   | By a kiosk | https://a.test`,
    },
    'a stop has its first zone, by the id that the zone came with unless two had that': {
      given: {
        zones: `
          id | gtfs
          X  | {"zone_id":"1"}
          Y  | {"zone_id":"2"}
          Z  | {"zone_id":"2"}`,
        stops: [{ id: 'a', zone_ids: '[X, Y]' }, { id: 'b', zone_ids: '[Z]' }, { id: 'c' }],
      },
      rows: ['1', 'Z', null].map((zone_id) => ({ zone_id })),
    },
  },
);

sqlFile(
  'formats/gtfs/write/transfers.sql',
  {
    ...writing(
      madeBy('stop_ids'),
      temporary('route_ids', 'line_id, route_id'),
      temporary('trip_ids', 'journey_id, trip_id, has_own_id boolean'),
    ),
    given: {
      stops: `
        id | quay_id | stop_place_id | stop_place_name | gtfs
        a  | A       | S             | Central         |
        b  | B       |               |                 |
        c  | C       |               |                 | {"stop_id":"c1"}
        d  | C       |               |                 | {"stop_id":"c2"}`,
      'temp.route_ids': ['R', 'R', 'R-714'].map((route_id) => ({ line_id: 'L', route_id })),
      'temp.trip_ids': [
        { journey_id: 'J', trip_id: 'j' },
        { journey_id: 'K', trip_id: 'k' },
      ],
      journeys: ['J', 'K'].map((id) => ({ id, pattern_id: 'P' })),
      pattern_stops: ['a', 'b'].map((stop_id, index) => ({ pattern_id: 'P', position: index + 1, stop_id })),
    },
    defaults: { transfers: { from_quay_id: 'A', to_quay_id: 'B' } },
  },
  {
    'each kind has its type, and staying seated or boarding again needs both trips': {
      given: {
        transfers: `
          id | kind         | is_guaranteed | minimum_seconds | from_journey_id | to_journey_id
          1  | recommended  | false         |                 |                 |
          2  | recommended  | true          |                 |                 |
          3  | minimum_time |               | 180             |                 |
          4  | forbidden    | true          |                 |                 |
          5  | stay_seated  | true          |                 | J               | K
          6  | reboard      |               |                 | K               | J
          7  | stay_seated  |               |                 | J               |`,
      },
      rows: `
        transfer_type | min_transfer_time | from_trip_id | to_trip_id
        0             |                   |              |
        1             |                   |              |
        2             | 180               |              |
        3             |                   |              |
        4             |                   | j            | k
        5             |                   | k            | j
        0             |                   | j            |`,
    },
    'an end may be a station, and a transfer is repeated for each stop at its quay and each route of its line': {
      given: { transfers: { id: 1, from_quay_id: null, from_stop_place_id: 'S', to_quay_id: 'C', to_line_id: 'L' } },
      rows: `
        from_stop_id | to_stop_id | from_route_id | to_route_id
        S            | c1         |               | R
        S            | c1         |               | R-714
        S            | c2         |               | R
        S            | c2         |               | R-714`,
    },
  },
);
