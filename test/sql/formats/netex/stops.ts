import { sqlFile } from '../../../support/sql.js';
import { step } from './steps.js';

sqlFile(
  step('imported_stops'),
  { after: [step('stop_placings')] },
  {
    'a stop is placed by its quay, else by itself, else by its stop place, but its own name comes first': {
      given: {
        netex_stop_points: `
        id | name  | latitude | longitude
        a  | Own   | 1        | 1
        a  | Later | 9        | 9
        b  |       | 2        | 2
        c  |       |          |`,
        netex_stop_assignments: `
        stop_point_id | quay_id | stop_place_id
        a             | Q       | other
        a             | later   |
        b             |         | S
        c             |         | S`,
        places: `
        id | version | stop_place_id | name    | latitude | longitude
        Q  | 10      | S             | Quay    | 3        | 3
        Q  | 9       | S             | Stale   | 8        | 8
        S  | 1       |               | Central | 4        | 4`,
      },
      rows: `
      id | name    | quay_id | stop_place_id | stop_place_name | latitude | longitude
      a  | Own     | Q       | S             | Central         | 3        | 3
      b  | Central |         | S             | Central         | 2        | 2
      c  | Central |         | S             | Central         | 4        | 4`,
    },
    'a stop that is not defined is listed once if it is called at and assigned, but a timing point is not': {
      given: {
        netex_stop_points: { id: 'a', name: 'Own' },
        netex_stop_assignments: ['b-in-0a0a0a', 'timing'].map((stop_point_id) => ({ stop_point_id, quay_id: 'Q' })),
        netex_pattern_stops: [
          ...['a', 'b-in-0a0a0a', 'b-in-0a0a0a', 'unknown', null].map((stop_point_id) => ({
            stop_point_id,
            position: 1,
          })),
          { stop_point_id: 'timing' },
        ],
      },
      rows: `
      id          | source_id | name
      a           | a         | Own
      b-in-0a0a0a | b         |`,
    },
    'a stop place may list its quay by reference, and one that was made for a lone stop is no station': {
      given: {
        netex_stop_points: [{ id: 'a' }, { id: 'b' }],
        netex_stop_assignments: ['a', 'b'].map((id) => ({ stop_point_id: id, quay_id: `Q${id}` })),
        places: `
        id                 | name    | quay_ids | zone_ids
        Qa                 |         |          |
        Qb                 |         |          |
        S                  | Central | [Qa]     | [Z]
        AAA:StopPlace:at-b | Lone    | [Qb]     |`,
      },
      rows: `
      id | name    | stop_place_id | stop_place_name | zone_ids
      a  | Central | S             | Central         | [Z]
      b  | Lone    |               |                 |`,
    },
    "the quay's details outrank the stop point's, and the key values of both are kept": {
      given: {
        netex_stop_points: `
        id | description | url | zone_ids | key_values
        a  | Own         | own | [own]    | [{"key":"p"}]
        b  |             |     |          | [{"key":"q"}]`,
        netex_stop_assignments: ['a', 'b'].map((stop_point_id) => ({ stop_point_id, quay_id: 'Q' })),
        places: `
        id | public_code | description | wheelchair_access | zone_ids | key_values
        Q  | 4           | Of quay     | partial           | [Z]      | [{"key":"q"}]`,
      },
      rows: `
      id | platform_code | description | url | wheelchair_access | zone_ids | key_values
      a  | 4             | Of quay     | own | partial           | [Z]      | [{"key":"q"},{"key":"p"}]
      b  | 4             | Of quay     |     | partial           | [Z]      | [{"key":"q"}]`,
    },
  },
);

sqlFile(
  step('imported_stop_places'),
  {},
  {
    'only the stop place of a stop is listed, in its highest version': {
      given: {
        imported_stops: ['a', 'b'].map((id) => ({ id, stop_place_id: 'S', quay_id: 'Q' })),
        places: `
        id     | version | public_code | latitude
        S      | 10      | new         | 60
        S      | 9       | old         | 59
        Q      | 1       |             |
        unused | 1       |             |`,
      },
      rows: { id: 'S', code: 'new', latitude: 60 },
    },
  },
);

sqlFile(
  step('imported_zones'),
  {},
  {
    'the first definition of a zone holds': {
      given: { netex_zones: ['West', 'East'].map((name) => ({ id: 'Z', name })) },
      rows: { id: 'Z', name: 'West' },
    },
  },
);

sqlFile(
  step('imported_links'),
  {},
  {
    'a link has the first of its definitions that draws a line': {
      given: {
        netex_links: `
        id   | points
        a    |
        a    | [[60, 10], [61, 11]]
        a    | [[50, 10], [51, 11]]
        dot  | [[60, 10]]
        bare |`,
      },
      rows: { id: 'a', points: '[[60, 10], [61, 11]]' },
    },
  },
);

sqlFile(
  step('imported_paths'),
  {},
  {
    'a drawn link is for the hop that its ends name, or where it stands if they are not the stops of the pattern': {
      given: {
        imported_links: ['BC', 'other'].map((id) => ({ id })),
        netex_links: `
        id    | from_id | to_id
        BC    | B       | C
        other | X       | Y
        bare  | B       | C`,
        netex_pattern_stops: `
        pattern_row_id | position | stop_point_id | link_id
        9              | 1        | A             | BC
        9              | 2        | B             | bare
        9              | 3        | C             | other
        9              | 4        | D             |`,
      },
      rows: `
        path_id | position | link_id
        9       | 2        | BC
        9       | 3        | other`,
    },
  },
);

sqlFile(
  step('imported_transfers'),
  {},
  {
    'an end is a stop point, the stop at a quay, or a stop place, and a way back comes after what is given': {
      given: {
        imported_stops: { id: 'b', quay_id: 'Q' },
        netex_transfers: `
        is_return | from_point_id | from_place_id | to_point_id | to_place_id | to_line_id | minimum_seconds
        true      |               | Q             |             | S           |            | 60
        false     | a             | S             |             | Q           | L          | 120
        false     |               | S             | a           |             |            | 180`,
      },
      rows: `
      position | from_stop_id | from_stop_place_id | to_stop_id | to_stop_place_id | to_line_id | minimum_seconds
      1        | a            |                    | b          |                  | L          | 120
      2        |              | S                  | a          |                  |            | 180
      3        | b            |                    |            | S                |            | 60`,
    },
    'a journey is its version or copy that is kept, and one that is not known has a key that none has': {
      given: {
        netex_journeys: ['a', 'a', 'b', 'b-in-0a0a0a'].map((id, at) => ({ row_id: at + 1, id })),
        journey_verdicts: `
        row_id | id | fault
        1      | a  | other_version
        3      | b  |
        4      | b  | repeated`,
        netex_transfers: `
        from_journey_id | to_journey_id | kind
        a               | b-in-0a0a0a   | stay_seated
        missing         |               | recommended`,
      },
      rows: `
      from_journey_key | to_journey_key | kind
      2                | 3              | stay_seated
      -1               |                | recommended`,
    },
  },
);

const OSLO = { id: 'named', latitude: 60, longitude: 11 };
const POSITIONS = `select id, [latitude, longitude] as position from source.places
  union all select id, [latitude, longitude] from source.netex_stop_points
  union all select id, flatten(points) from source.netex_links
  union all select what, [total] from source.not_carried`;

/** A place, a stop point and a link that all start at this position. */
const allAt = (latitude, longitude, axis_order, ...places) => ({
  places: [{ id: 'place', latitude, longitude, axis_order }, ...places],
  netex_stop_points: { id: 'point', latitude, longitude, axis_order },
  netex_links: { id: 'link', points: `[[${latitude}, ${longitude}], [${latitude + 1}, ${longitude}]]`, axis_order },
});

sqlFile(
  'formats/netex/read/axis_order.sql',
  { query: POSITIONS },
  {
    'positions are turned round if that puts them by those that name their latitude': {
      given: allAt(10, 59, 'unknown', OSLO),
      rows: `
      id    | position
      named | [60, 11]
      place | [59, 10]
      point | [59, 10]
      link  | [59, 10, 59, 11]`,
    },
    'one is left as it is if it names its latitude, or if turning it gains little': {
      given: {
        places: `
        id    | latitude | longitude | axis_order
        a     | 41       | 40        |
        b     | 41       | 40        |
        named | 10       | 60        |
        near  | 40       | 41        | assumed`,
      },
      rows: `
      id    | position
      a     | [41, 40]
      b     | [41, 40]
      named | [10, 60]
      near  | [40, 41]`,
    },
    'far from the network, a position in an unknown system is dropped and counted, and one in a known system kept': {
      given: allAt(1, 2, 'unknown', OSLO, { id: 'known', latitude: 1, longitude: 2, axis_order: 'assumed' }),
      rows: `
      id                             | position
      named                          | [60, 11]
      known                          | [1, 2]
      place                          | [null, null]
      point                          | [null, null]
      link                           |
      positions in an unknown system | [3]`,
    },
    'without any that names its latitude, only those in a known system are placed': {
      given: { places: ['assumed', 'unknown'].map((id) => ({ ...OSLO, id, axis_order: id })) },
      rows: `
      id                             | position
      assumed                        | [60, 11]
      unknown                        | [null, null]
      positions in an unknown system | [1]`,
    },
  },
);
