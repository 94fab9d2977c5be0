import { parseRows, sqlFile } from '../../../support/sql.js';
import { given } from './common.js';

const stops = `
  id | quay_id | stop_place_id | stop_place_name
  a  | Qa      |               |
  b  | Qb      |               |
  c  | Qc      | Hub           | Central
  d  | Qd      | Hub           | Central`;

/** J calls at a, b and c, and K at d and a. The station of c and d has another id in the input. */
const NETWORK = {
  ...given,
  imported_stops: ['c', 'd'].map((id) => ({ id, stop_place_id: 'hub' })),
  stop_quays: [...parseRows(stops), { id: 'unused', quay_id: 'Qx' }],
  stops,
  lines: { id: 'TST:Line:L' },
  kept_journeys: [
    { journey_key: 1, id: 'J', pattern_id: 'P' },
    { journey_key: 2, id: 'K', pattern_id: 'R' },
  ],
  pattern_stops: `
    pattern_id | position | stop_id
    P          | 1        | a
    P          | 2        | b
    P          | 3        | c
    R          | 1        | d
    R          | 2        | a`,
};

sqlFile(
  'stages/import/possible_ends.sql',
  { given: NETWORK, defaults: { imported_transfers: { position: 1 } } },
  {
    'a ban at a station holds at each quay where the journey can be left, and a promise only at the last': {
      given: {
        pattern_stops: ['a', 'd', 'b', 'c'].map((stop_id, at) => ({
          pattern_id: 'P',
          position: at + 1,
          stop_id,
          can_alight: at > 0,
        })),
        imported_transfers: `
          position | kind        | from_stop_place_id | from_journey_key
          1        | forbidden   | hub                | 1
          2        | stay_seated | hub                | 1`,
      },
      rows: `
        position | quay_id | call_position
        1        | Qd      | 2
        1        | Qc      | 4
        2        | Qc      | 4`,
    },
    'an end is the quay of its stop or its station, with its line': {
      given: { imported_transfers: { from_stop_id: 'a', from_line_id: 'L', to_stop_place_id: 'hub' } },
      rows: `
        position | side | quay_id | stop_place_id | line_id    | journey_id
        1        | from | Qa      |               | TST:Line:L |
        1        | to   |         | Hub           |            |`,
    },
    'there is no end at a stop, station, line or journey that is not in the timetable, or where the journey does not call':
      {
        given: {
          imported_transfers: [
            { from_stop_id: 'unused', to_stop_id: 'undefined' },
            { from_stop_place_id: 'undefined', to_stop_id: 'a', to_line_id: 'unused' },
            { from_stop_id: 'a', from_journey_key: 9, to_stop_id: 'd', to_journey_key: 1 },
            { from_stop_id: 'undefined', from_journey_key: 1 },
          ],
        },
        rows: [],
      },
    'without a stop, one stays seated where the feeder ends and the other starts': {
      given: { imported_transfers: { kind: 'stay_seated', from_journey_key: 1, to_journey_key: 2 } },
      rows: `
        side | quay_id | journey_id
        from | Qc      | J
        to   | Qd      | K`,
    },
    'a journey has the quay that is named or its own at the station, and needs no line': {
      given: {
        imported_transfers: {
          from_stop_id: 'b',
          from_journey_key: 1,
          from_line_id: 'L',
          to_stop_place_id: 'hub',
          to_journey_key: 2,
        },
      },
      rows: `
        side | quay_id | stop_place_id | line_id | journey_id
        from | Qb      |               |         | J
        to   | Qd      |               |         | K`,
    },
    'each part of a journey that its time zone splits has the end': {
      given: {
        kept_journeys: ['J', 'J2'].map((id) => ({ journey_key: 1, id, pattern_id: 'P' })),
        imported_transfers: { kind: 'reboard', from_journey_key: 1 },
      },
      rows: ['J', 'J2'].map((journey_id) => ({ side: 'from', quay_id: 'Qc', journey_id })),
    },
  },
);

const meetingsAt = (...meetings: string[]) =>
  meetings.flatMap((meeting) =>
    meeting.split(' ').map((quay_id, at) => ({ side: at === 0 ? 'from' : 'to', quay_id, meeting })),
  );

// J calls at Qa and Qb. K calls at Qa, at Qc which is 1 km from Qb, and at Qd which is far from all.
const UNPLACED = parseRows(`
  side | quay_id | journey_id | call_position
  from | Qa      | J          | 2
  from | Qb      | J          | 3
  to   | Qa      | K          | 1
  to   | Qc      | K          | 2
  to   | Qd      | K          | 3`);

const WALKS = { default_walk_metres: 400, longest_walk_metres: 2000 };

sqlFile(
  'stages/import/transfer_ends.sql',
  {
    given: {
      stops: [60, 61, 61.009, 62].map((latitude, at) => ({ quay_id: `Q${'abcd'[at]}`, latitude, longitude: 10 })),
      possible_ends: UNPLACED,
      import_settings: WALKS,
    },
    defaults: { possible_ends: { position: 1, needs_meeting: true }, imported_transfers: { position: 1 } },
  },
  {
    'a ban without stops holds wherever one could walk from the one journey to the other': {
      given: { imported_transfers: { kind: 'forbidden' } },
      rows: meetingsAt('Qa Qa', 'Qb Qc'),
    },
    'it also holds between far quays that another transfer joins': {
      given: {
        imported_transfers: [{ kind: 'forbidden' }, { position: 2 }],
        possible_ends: [
          ...UNPLACED,
          { position: 2, side: 'from', quay_id: 'Qb', needs_meeting: false },
          { position: 2, side: 'to', quay_id: 'Qd', needs_meeting: false },
        ],
      },
      rows: [
        ...meetingsAt('Qa Qa', 'Qb Qc', 'Qb Qd'),
        { side: 'from', quay_id: 'Qb', meeting: null },
        { side: 'to', quay_id: 'Qd', meeting: null },
      ],
    },
    'a minimum time without stops joins no quays that are far apart': {
      given: { imported_transfers: { kind: 'minimum_time' } },
      rows: meetingsAt('Qa Qa'),
    },
  },
);

sqlFile(
  'stages/import/run_changes.sql',
  {
    given: {
      kept_journeys: ['in1', 'in2', 'on1', 'on2'].map((id) => ({ id, shift: 0 })),
      passing_times: `
        journey_id | position | arrival | departure
        in1        | 1        | 23:00   |
        in2        | 1        | 24:20   |
        on1        | 1        |         | 00:30
        on2        | 1        |         | 23:02`,
      transfer_ends: `
        side | journey_id
        from | in1
        from | in2
        to   | on1
        to   | on2`,
    },
    defaults: { transfer_ends: { position: 1, call_position: 1, is_run: true }, imported_transfers: { position: 1 } },
  },
  {
    'a run is paired with those up to the first that can be caught, also over midnight': {
      given: { imported_transfers: { kind: 'minimum_time', minimum_seconds: 300 } },
      rows: `
        from_journey_id | to_journey_id
        in1             | on2
        in1             | on1
        in2             | on1`,
    },
    'a ban holds for every pair, once': {
      given: { imported_transfers: { kind: 'forbidden' } },
      rows: `
        from_journey_id | to_journey_id
        in1             | on1
        in1             | on2
        in2             | on1
        in2             | on2`,
    },
  },
);

const TERMS = { kind: 'stay_seated', is_guaranteed: true, minimum_seconds: 60, longest_wait: 300, priority: 2 };

sqlFile(
  'stages/import/transfers.sql',
  {
    given: { ...NETWORK, import_settings: WALKS },
    after: ['stages/import/possible_ends.sql', 'stages/import/transfer_ends.sql'],
  },
  {
    'a transfer needs both its ends, and several between the same get the strictest terms': {
      given: {
        imported_transfers: `
          position | from_stop_id | to_stop_id | to_line_id | minimum_seconds
          2        | a            | b          |            | 20
          1        | a            | b          |            | 10
          3        | b            | a          |            | 30
          4        | a            | b          | L          | 40
          5        | a            | unused     |            | 50`,
      },
      rows: `
        from_quay_id | to_quay_id | to_line_id | minimum_seconds
        Qa           | Qb         |            | 20
        Qb           | Qa         |            | 30
        Qa           | Qb         | TST:Line:L | 40`,
    },
    'a transfer between journeys keeps its terms': {
      given: { imported_transfers: { position: 1, from_journey_key: 1, to_journey_key: 2, ...TERMS } },
      rows: { from_journey_id: 'J', from_quay_id: 'Qc', to_journey_id: 'K', to_quay_id: 'Qd', ...TERMS },
    },
  },
);
