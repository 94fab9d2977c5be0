import { sqlFile } from '../../../support/sql.js';
import { madeBy, temporary, writing } from './write-setup.js';

// The stops lie on a meridian, a thousandth of a degree apart, which is 111.195 metres.
const map = {
  stops: [...'abcd'].map((id, at) => ({ id: `X:${id}`, name: id.toUpperCase(), latitude: at / 1000, longitude: 10 })),
  links: `
    id    | from_stop_id | to_stop_id | points
    ab    | X:a          | X:b        | [[0, 10], [0.0005, 10], [0.001, 10]]
    bc    | X:b          | X:c        | [[0.001, 10], [0.002, 10]]
    cd    | X:c          | X:d        | [[0.002, 10], [0.003, 10]]
    apart | X:b          | X:c        | [[0.0015, 10], [0.002, 10]]
    still | X:b          | X:b        | [[0.001, 10], [0.001, 10]]
    blank | X:b          | X:c        |`,
};

/** The calls of a pattern that follows these links. */
const following = (pattern_id: string, ...links: string[]) =>
  [...links, null].map((link_id, at) => ({ pattern_id, position: at + 1, stop_id: 'X:a', link_id }));

sqlFile(
  'formats/gtfs/write/shape_hops.sql',
  { store: 'target' },
  {
    'a shape goes from the first hop that is drawn to the last, and a pattern with none has no shape': {
      given: {
        ...map,
        pattern_stops: [...following('P', 'blank', 'ab', 'blank', 'cd', 'blank'), ...following('Q', 'blank')],
      },
      rows: `
        pattern_id | position | link_id
        P          | 2        | ab
        P          | 3        | blank
        P          | 4        | cd`,
    },
  },
);

sqlFile(
  'formats/gtfs/write/link_points.sql',
  { ...writing(), given: map },
  {
    'each point has the metres from the start of its link, which goes straight if it is not drawn': {
      query: "select * replace (round(metres, 1) as metres) from own_rows where link_id in ('ab', 'blank')",
      rows: `
        link_id | place | latitude | longitude | metres
        ab      | 1     | 0        | 10        | 0
        ab      | 2     | 0.0005   | 10        | 55.6
        ab      | 3     | 0.001    | 10        | 111.2
        blank   | 1     | 0.001    | 10        | 0
        blank   | 2     | 0.002    | 10        | 111.2`,
    },
  },
);

sqlFile(
  'formats/gtfs/write/pattern_calls.sql',
  {
    ...writing(madeBy('stop_ids', 'shape_hops', 'link_points')),
    given: map,
    defaults: { pattern_stops: { pattern_id: 'P' } },
  },
  {
    'a call has the sign that was last named, and its own ways to board and to alight': {
      given: {
        destinations: [
          { id: 'town', front_text: 'Town' },
          { id: 'port', front_text: 'Port' },
        ],
        pattern_stops: `
          position | stop_id | can_board | can_alight | request_method | boarding_request | alighting_request | destination_id
          1        | X:d     | true      | false      |                |                  |                   | town
          2        | X:c     | true      | true       | phoneCall      |                  | handSignal        |
          3        | X:a     | true      | true       | handSignal     | noneRequired     |                   | port
          4        | X:b     | false     | true       | phoneCall      |                  |                   |`,
      },
      rows: `
        position | stop_id | sign | last_stop_name | pickup_type | drop_off_type | shape_dist_traveled
        1        | d       | Town | B              | 0           | 1             |
        2        | c       | Town | B              | 2           | 3             |
        3        | a       | Port | B              | 0           | 3             |
        4        | b       | Port | B              | 1           | 2             |`,
    },
    'distances count from where the shape starts, across gaps between its links, and only while it lasts': {
      given: { pattern_stops: following('P', 'blank', 'ab', 'apart', 'blank') },
      query: 'select position, round(shape_dist_traveled) as metres from own_rows',
      rows: [null, 0, 167, 222, null].map((metres, at) => ({ position: at + 1, metres })),
    },
    'the distance grows even along a link without length': {
      given: { pattern_stops: following('P', 'ab', 'still', 'bc') },
      query:
        'select shape_dist_traveled - lag(shape_dist_traveled) over (order by position) between 0.01 and 0.05 as creeps from own_rows qualify position = 3',
      rows: { creeps: true },
    },
  },
);

sqlFile(
  'formats/gtfs/write/shapes.sql',
  {
    ...writing(
      madeBy('stop_ids', 'shape_hops', 'link_points', 'pattern_calls'),
      temporary('trip_details', 'shape_id, pattern_id'),
    ),
    given: { ...map, 'temp.trip_details': { shape_id: 'S', pattern_id: 'P' } },
    query: 'select * replace (round(shape_dist_traveled) as shape_dist_traveled) from own_rows',
    isOrdered: true,
  },
  {
    'a shape is written once, straight across a hop that is not drawn, with one point where two links meet': {
      given: {
        pattern_stops: ['P', 'Q'].flatMap((id) => following(id, 'ab', 'blank', 'cd')),
        'temp.trip_details': [
          ...['P', 'P', 'Q'].map((pattern_id) => ({ shape_id: 'S', pattern_id })),
          { pattern_id: 'R' },
        ],
      },
      rows: `
        shape_id | shape_pt_sequence | shape_pt_lat | shape_pt_lon | shape_dist_traveled
        S        | 1                 | 0            | 10           | 0
        S        | 2                 | 0.0005       | 10           | 56
        S        | 3                 | 0.001        | 10           | 111
        S        | 4                 | 0.002        | 10           | 222
        S        | 5                 | 0.003        | 10           | 334`,
    },
    'a link that starts away from the end of the one before keeps its first point': {
      given: { pattern_stops: following('P', 'ab', 'apart') },
      rows: `
        shape_pt_sequence | shape_pt_lat | shape_dist_traveled
        1                 | 0            | 0
        2                 | 0.0005       | 56
        3                 | 0.001        | 111
        4                 | 0.0015       | 167
        5                 | 0.002        | 222`,
    },
  },
);
