import { sqlFile } from '../../support/sql.js';

// J, of the line L, goes round from the quay A and back to it, at another stop. K, of the line M, leaves from B.
const given = {
  stops: `
    id | quay_id | stop_place_id
    a1 | A       |
    a2 | A       |
    b  | B       | Hub
    c  | C       |`,
  lines: [{ id: 'L' }, { id: 'M' }],
  patterns: [
    { id: 'P', line_id: 'L' },
    { id: 'R', line_id: 'M' },
  ],
  pattern_stops: `
    pattern_id | position | stop_id
    P          | 1        | a1
    P          | 2        | c
    P          | 3        | a2
    R          | 1        | b`,
  journeys: [
    { id: 'J', pattern_id: 'P' },
    { id: 'K', pattern_id: 'R' },
  ],
};

sqlFile(
  'timetable/placed_transfers.sql',
  {
    given,
    store: 'target',
    after: ['timetable/views.sql'],
    defaults: { transfers: { from_quay_id: 'A', to_quay_id: 'B', kind: 'recommended' } },
  },
  {
    'a feeder has its last stop at the quay and an onward journey its first, and a stop place has no stop': {
      given: {
        transfers: `
        id | from_journey_id | to_journey_id | to_quay_id | to_stop_place_id
        1  | J               | J             | A          |
        2  |                 |               |            | Hub`,
      },
      query: 'select id, feeder.stop_id as off, onward.stop_id as onto, onward.stop_place_id as place from own_rows',
      rows: `
        id | off | onto | place
        1  | a2  | a1   |
        2  | a1  |      | Hub`,
    },
    'a transfer goes with the line of a journey, else with a line that it names, else with one that calls where it leads':
      {
        given: {
          transfers: `
        id | from_journey_id | to_journey_id | from_line_id | to_line_id
        1  | J               | K             |              |
        2  | J               |               |              | M
        3  |                 |               | L            |
        4  |                 |               |              |`,
        },
        rows: `
        id | line_id | form
        1  | M       | interchange
        2  | L       | rule
        3  | L       | rule
        4  | M       | connection`,
      },
    'between places, a transfer is a connection only if it says no more than how long it takes': {
      given: {
        transfers: [
          { id: 1, kind: 'minimum_time', minimum_seconds: 60, is_guaranteed: false },
          { id: 2, kind: 'forbidden' },
          { id: 3, is_guaranteed: true },
          { id: 4, longest_wait: 60 },
          { id: 5, priority: 0 },
        ],
      },
      rows: ['connection', 'rule', 'rule', 'rule', 'rule'].map((form, at) => ({ id: at + 1, form })),
    },
  },
);
