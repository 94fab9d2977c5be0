import { sqlFile } from '../../../support/sql.js';
import { temporary, writing } from './write-setup.js';

const IDS = ['a', 'b', 'c', 'd'];

sqlFile(
  'formats/gtfs/write/trip_details.sql',
  {
    ...writing(
      temporary('trip_ids', 'journey_id, line_id, pattern_id, is_written boolean'),
      temporary('journey_services', 'journey_id, service_id'),
      temporary('shape_hops', 'pattern_id, position integer, link_id'),
    ),
    given: {
      'temp.trip_ids': IDS.map((id) => ({ journey_id: id, pattern_id: id })),
      'temp.journey_services': IDS.map((journey_id) => ({
        journey_id,
        service_id: journey_id === 'd' ? 'Sundays' : 'Mondays',
      })),
    },
    defaults: { 'temp.trip_ids': { line_id: 'L', is_written: true } },
  },
  {
    'the trips that are written are numbered by line and then by id': {
      given: {
        journeys: IDS.map((id) => ({ id })),
        'temp.trip_ids': [
          { journey_id: 'a', line_id: 'M' },
          { journey_id: 'd' },
          { journey_id: 'c', is_written: false },
          { journey_id: 'b' },
        ],
      },
      rows: ['b', 'd', 'a'].map((journey_id, at) => ({ journey_id, trip_number: at + 1 })),
    },
    'a service has its own id, unless that would stand for several sets of dates': {
      given: {
        journeys: `
          id | gtfs
          a  | {"service_id":"1"}
          b  |
          c  | {"service_id":"2"}
          d  | {"service_id":"2"}`,
      },
      rows: `
        journey_id | service_id
        a          | 1
        b          | Mondays
        c          | Mondays
        d          | Sundays`,
    },
    'the headsign is the first sign, unless GTFS gave the trip another or none': {
      given: {
        destinations: [{ id: 'town', front_text: 'Town' }],
        pattern_stops: IDS.map((pattern_id) => ({
          pattern_id,
          position: pattern_id === 'd' ? 2 : 1,
          destination_id: 'town',
        })),
        journeys: `
          id | gtfs
          a  |
          b  | {"trip_headsign":"Port"}
          c  | {"has_headsign":"false"}
          d  |`,
      },
      rows: ['Town', 'Port', null, null].map((headsign, at) => ({ journey_id: IDS[at], headsign })),
    },
    'the longest use of a shape keeps its id, others go by a hash of their links, and a trip without links has none': {
      given: {
        journeys: IDS.map((id) => ({ id, gtfs: id === 'c' ? null : '{"shape_id":"S"}' })),
        'temp.shape_hops': `
          pattern_id | position | link_id
          a          | 1        | x
          b          | 1        | x
          b          | 2        | y
          c          | 1        | y`,
      },
      query: "select journey_id, regexp_replace(shape_id, '[0-9a-f]{16}$', 'hash') as shape_id from own_rows",
      rows: ['S-hash', 'S', 'hash', null].map((shape_id, at) => ({ journey_id: IDS[at], shape_id })),
    },
  },
);

sqlFile(
  'formats/gtfs/write/trips.sql',
  {
    ...writing(
      temporary(
        'trip_details',
        'trip_number integer, journey_id, route_id, service_id, trip_id, pattern_id, headsign, shape_id',
      ),
    ),
    isOrdered: true,
    given: {
      patterns: `
        id | direction
        P  | outbound
        Q  | anticlockwise
        R  |`,
    },
    defaults: { 'temp.trip_details': { pattern_id: 'P', route_id: 'L', service_id: 's' } },
  },
  {
    'trips come in the order of their numbers, with their details and the direction of their pattern': {
      given: {
        'temp.trip_details': `
          trip_number | journey_id | trip_id | pattern_id | headsign | shape_id
          3           | A          | a       | P          | Town     | S
          1           | B          | b       | Q          |          |
          2           | C          | c       | R          |          |`,
        journeys: `
          id | public_code | wheelchair_access | gtfs
          A  | 101         | true              | {"bikes_allowed":"2"}
          B  |             | false             |
          C  |             | partial           |`,
      },
      rows: `
        route_id | service_id | trip_id | trip_headsign | trip_short_name | direction_id | shape_id | wheelchair_accessible | bikes_allowed
        L        | s          | b       |               |                 | 1            |          | 2                     |
        L        | s          | c       |               |                 |              |          |                       |
        L        | s          | a       | Town          | 101             | 0            | S        | 1                     | 2`,
    },
    'a block goes by its code, unless it has none or two have that': {
      given: {
        blocks: ['1', '2', '2', null].map((private_code, at) => ({ id: IDS[at], private_code })),
        journeys: IDS.map((id) => ({ id, block_id: id })),
        'temp.trip_details': IDS.map((journey_id, trip_number) => ({ trip_number, journey_id })),
      },
      rows: ['1', 'b', 'c', 'd'].map((block_id) => ({ block_id })),
    },
  },
);

sqlFile(
  'formats/gtfs/write/frequencies.sql',
  { ...writing(temporary('trip_ids', 'trip_id, start integer, frequency integer[]')), isOrdered: true },
  {
    'a period is written once, and moves with its runs if they are now in another time zone': {
      given: {
        'temp.trip_ids': `
          trip_id | start | frequency
          t       | 24:00 | [86400, 87000, 600, 0]
          t       | 01:30 | [3600, 7000, 1800, 1]
          t       | 01:00 | [3600, 7000, 1800, 1]
          moved   | 02:00 | [3600, 4200, 600, 0]
          plain   | 07:00 |`,
      },
      rows: `
        trip_id | start_time | end_time | headway_secs | exact_times
        moved   | 02:00:00   | 02:10:00 | 600          | 0
        t       | 01:00:00   | 01:56:40 | 1800         | 1
        t       | 24:00:00   | 24:10:00 | 600          | 0`,
    },
  },
);

sqlFile(
  'formats/gtfs/write/trip_times.sql',
  writing(
    temporary(
      'trip_details',
      'journey_id, trip_number integer, trip_id, pattern_id, headsign, last_headsign, has_own_id boolean',
    ),
  ),
  {
    'a call with one time has it for both, and keeps its sequence number only if its trip keeps its id': {
      given: {
        'temp.trip_details': [
          { journey_id: 'J', trip_id: 'own', has_own_id: true },
          { journey_id: 'K', trip_id: 'K', has_own_id: false },
        ],
        passing_times: `
          journey_id | position | source_sequence | arrival | departure
          J          | 1        | 0               |         | 07:00
          J          | 2        | 20              | 07:10   | 07:11
          K          | 1        | 10              | 08:00   |
          unwritten  | 1        |                 |         | 09:00`,
      },
      rows: `
        trip_id | stop_sequence | arrives | departs
        own     | 0             | 07:00   | 07:00
        own     | 20            | 07:10   | 07:11
        K       | 1             | 08:00   | 08:00`,
    },
  },
);

sqlFile(
  'formats/gtfs/write/stop_times.sql',
  {
    ...writing(
      temporary(
        'trip_times',
        'trip_number integer, trip_id, pattern_id, position integer, headsign, last_headsign, stop_sequence integer, arrives integer, departs integer',
      ),
      temporary(
        'pattern_calls',
        'pattern_id, position integer, stop_id, sign, is_last boolean, last_stop_name, pickup_type integer, drop_off_type integer, shape_dist_traveled double',
      ),
    ),
    isOrdered: true,
    given: {
      'temp.pattern_calls': `
        position | stop_id | sign | pickup_type | drop_off_type | shape_dist_traveled
        1        | A       | Town | 0           | 1             | 0
        2        | B       | Port | 1           | 3             | 12.5`,
    },
    defaults: {
      'temp.pattern_calls': { pattern_id: 'P', last_stop_name: 'Port' },
      'temp.trip_times': { pattern_id: 'P' },
    },
  },
  {
    'calls come in the order of their trips, with a sign wherever that is not the headsign, or else the last stop': {
      given: {
        'temp.trip_times': `
          trip_number | trip_id | headsign | position | stop_sequence | arrives  | departs
          2           | a       |          | 2        | 2             | 100:00   | 100:00
          2           | a       |          | 1        | 1             | 23:59    | 24:01
          1           | b       | Town     | 2        | 20            | 08:00    | 08:00
          1           | b       | Town     | 1        | 10            | 07:05:09 | 07:05:09`,
      },
      rows: `
        trip_id | stop_sequence | stop_id | arrival_time | departure_time | stop_headsign | pickup_type | drop_off_type | shape_dist_traveled
        b       | 10            | A       | 07:05:09     | 07:05:09       |               | 0           | 1             | 0
        b       | 20            | B       | 08:00:00     | 08:00:00       | Port          | 1           | 3             | 12.5
        a       | 1             | A       | 23:59:00     | 24:01:00       | Town          | 0           | 1             | 0
        a       | 2             | B       | 100:00:00    | 100:00:00      |               | 1           | 3             | 12.5`,
    },
  },
);
