import { sqlFile } from '../../../support/sql.js';
import { given } from './common.js';

const register_places = `
  id              | stop_place_id   | name     | latitude | longitude | public_code | wheelchair_access
  NSR:Quay:1      | NSR:StopPlace:1 | Platform | 60       | 10        | A           | true
  NSR:StopPlace:1 |                 | Central  | 61       | 11        |             | partial
  NSR:Quay:2      | NSR:StopPlace:2 |          | 62       | 12        |             |`;

sqlFile(
  'stages/import/stop_quays.sql',
  { given },
  {
    'the table of quays outranks the input, by the id that the input gave, and a stop without a quay is its own': {
      given: {
        imported_stops: `
          id | source_id | quay_id
          a  |           | NSR:Quay:1
          b  | 22        | NSR:Quay:1
          c  |           | NSR:Quay:1
          d  |           |`,
        given_quays: ['a', 'a', '22'].map((stop_id) => ({ stop_id, quay_id: 'NSR:Quay:2' })),
      },
      rows: `
        stop_id                  | quay_id    | is_given
        TST:ScheduledStopPoint:a | NSR:Quay:2 | true
        TST:ScheduledStopPoint:b | NSR:Quay:2 | true
        TST:ScheduledStopPoint:c | NSR:Quay:1 | false
        TST:ScheduledStopPoint:d | TST:Quay:d | false`,
    },
    'two stops without a quay do not share one, though their ids differ only in codespace': {
      given: { imported_stops: [{ id: 'AAA:ScheduledStopPoint:1' }, { id: 'BBB:ScheduledStopPoint:1' }] },
      query: 'select count(distinct quay_id) as quays from target.stop_quays',
      rows: { quays: 2 },
    },
    'the register places a quay that it has and gives it its station, but a stop keeps its own name': {
      given: {
        register_places,
        given_quays: { stop_id: 'a', quay_id: 'NSR:Quay:1' },
        imported_stops: `
          id | name | quay_id    | stop_place_id | stop_place_name | latitude | longitude
          a  | Own  |            | old           | Old             | 50       | 5
          b  |      | NSR:Quay:1 |               |                 |          |
          c  | Own  | NSR:Quay:9 | old           | Old             | 50       | 5`,
      },
      rows: `
        id | name     | stop_place_id     | stop_place_name | latitude | longitude
        a  | Own      | NSR:StopPlace:1   | Central         | 60       | 10
        b  | Platform | NSR:StopPlace:1   | Central         | 60       | 10
        c  | Own      | TST:StopPlace:old | Old             | 50       | 5`,
    },
    'a stop without a position lies at its station, and one that moves to another station loses the name of the first':
      {
        given: {
          register_places,
          imported_stops: `
          id | quay_id    | stop_place_id   | stop_place_name
          a  |            | NSR:StopPlace:1 |
          b  | NSR:Quay:2 | old             | Old
          c  | NSR:Quay:2 | NSR:StopPlace:2 | Old`,
        },
        rows: `
        id | stop_place_id   | stop_place_name | latitude
        a  | NSR:StopPlace:1 | Central         | 61
        b  | NSR:StopPlace:2 |                 | 62
        c  | NSR:StopPlace:2 | Old             | 62`,
      },
  },
);

sqlFile(
  'stages/import/stops.sql',
  { given, after: ['stages/import/stop_quays.sql'] },
  {
    'a stop that is called at keeps its quay or is its own, and is named by its name, quay or id': {
      given: {
        imported_stops: `
        id     | name   | quay_id    | stop_place_id
        a      | Church |            | centre
        b      |        | NSR:Quay:7 | NSR:StopPlace:8
        c      |        |            |
        unused | Depot  |            |`,
        pattern_stops: ['a', 'a', 'b', 'c'].map((id) => ({ stop_id: `TST:ScheduledStopPoint:${id}` })),
      },
      rows: `
      id                       | source_id | name       | quay_id    | stop_place_id
      TST:ScheduledStopPoint:a | a         | Church     | TST:Quay:a | TST:StopPlace:centre
      TST:ScheduledStopPoint:b | b         | NSR:Quay:7 | NSR:Quay:7 | NSR:StopPlace:8
      TST:ScheduledStopPoint:c | c         | c          | TST:Quay:c |`,
    },
    'the register gives the platform code and wheelchair access that the input lacks': {
      given: {
        register_places,
        imported_stops: `
          id | source_id | quay_id    | platform_code | wheelchair_access | zone_ids
          a  | 11        | NSR:Quay:1 |               |                   | [z]
          b  |           | NSR:Quay:1 | B             | false             |`,
        pattern_stops: ['a', 'b'].map((id) => ({ stop_id: `TST:ScheduledStopPoint:${id}` })),
      },
      rows: `
        source_id | platform_code | wheelchair_access | zone_ids
        11        | A             | true              | [TST:TariffZone:z]
        b         | B             | false             |`,
    },
  },
);

sqlFile(
  'stages/import/stop_places.sql',
  { given: { ...given, register_places } },
  {
    'a stop place of a stop is described by the input or the register': {
      given: {
        imported_stop_places: [{ id: 'own', latitude: 50, code: 'X' }, { id: 'unused' }],
        stops: ['TST:StopPlace:own', 'TST:StopPlace:own', 'NSR:StopPlace:1', 'TST:StopPlace:bare', null].map(
          (stop_place_id) => ({ stop_place_id }),
        ),
      },
      rows: `
        id                | code | latitude | wheelchair_access
        TST:StopPlace:own | X    | 50       |
        NSR:StopPlace:1   |      | 61       | partial`,
    },
    'where both describe it, the position is that of the register and the access that of the input': {
      given: {
        imported_stop_places: { id: 'NSR:StopPlace:1', latitude: 50, longitude: 5, wheelchair_access: 'false' },
        stops: { stop_place_id: 'NSR:StopPlace:1' },
      },
      rows: { latitude: 61, longitude: 11, wheelchair_access: 'false' },
    },
  },
);

sqlFile(
  'stages/import/zones.sql',
  { given },
  {
    'the zones of the stops that are kept are listed once, and one that is not defined is named by its id': {
      given: {
        imported_zones: [
          { id: 'a', name: 'Town' },
          { id: 'c', name: 'Hill' },
        ],
        imported_stops: [{ zone_ids: '[a, b]' }, { zone_ids: '[a]' }, { zone_ids: '[c]' }],
        stops: [{ zone_ids: '[TST:TariffZone:a, TST:TariffZone:b]' }, { zone_ids: null }],
      },
      rows: [
        { id: 'TST:TariffZone:a', name: 'Town' },
        { id: 'TST:TariffZone:b', name: 'b' },
      ],
    },
  },
);

/** The latitude that is some metres north of 60 degrees. */
const north = (metres) => 60 + metres / 111_195;

sqlFile(
  'stages/import/proposed_quays.sql',
  {
    given: {
      lines: { id: 'L', mode: 'bus' },
      patterns: { id: 'P', line_id: 'L' },
      journeys: { pattern_id: 'P' },
      pattern_stops: { pattern_id: 'P', stop_id: 'a' },
      stops: { id: 'a' },
    },
    defaults: {
      stops: { source_id: '11', name: 'Church', quay_id: 'TST:Quay:a', latitude: 60, longitude: 10 },
      register_places: { stop_place_id: 'S', name: 'Church', mode: 'bus', latitude: 60, longitude: 10 },
    },
  },
  {
    'nothing is proposed without a register': { rows: [] },
    'nothing is proposed for a stop at a quay of the register': {
      given: { stops: { id: 'a', quay_id: 'Q' }, register_places: { id: 'Q' } },
      rows: [],
    },
    'a quay within 30 m suits whatever its name': {
      given: { register_places: { id: 'Q', name: 'Mill', latitude: north(29) } },
      rows: { stop_id: '11', quay_id: 'Q', stop_name: 'Church', quay_name: 'Mill', metres: 29, remark: null },
    },
    'a quay within 150 m suits if it is named like the stop or its station': {
      given: {
        stops: { id: 'a', name: 'Gate 4', stop_place_name: 'Åsen' },
        register_places: { id: 'Q', name: 'ASEN', latitude: north(149) },
      },
      rows: { quay_id: 'Q', metres: 149 },
    },
    'no quay suits that is further off or of another mode, and a stop place is no quay': {
      given: {
        register_places: [
          { id: 'unlike', name: 'Mill', latitude: north(31) },
          { id: 'far', latitude: north(151) },
          { id: 'rail', mode: 'rail' },
          { id: 'station', stop_place_id: null },
        ],
      },
      rows: { stop_id: '11', quay_id: null, metres: null, remark: 'No quay suits' },
    },
    'a journey has its own mode, and a coach calls at a quay for buses': {
      given: {
        lines: { id: 'L', mode: 'rail' },
        journeys: { pattern_id: 'P', mode: 'coach' },
        register_places: [
          { id: 'rail', mode: 'rail' },
          { id: 'bus', latitude: north(20) },
        ],
      },
      rows: { quay_id: 'bus' },
    },
    'of two quays across the street from each other, neither is proposed': {
      given: {
        register_places: [
          { id: 'P', latitude: north(-12) },
          { id: 'Q', latitude: north(8) },
        ],
      },
      rows: { quay_id: null, metres: 8, remark: 'Either Q or P' },
    },
    'the platform code tells two such quays apart': {
      given: {
        stops: { id: 'a', platform_code: 'A' },
        register_places: [
          { id: 'P', public_code: 'A', latitude: north(-12) },
          { id: 'Q', public_code: 'B', latitude: north(8) },
        ],
      },
      rows: { quay_id: 'P', metres: 12, remark: null },
    },
  },
);
