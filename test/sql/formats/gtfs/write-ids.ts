import { parseRows, sqlFile } from '../../../support/sql.js';
import { temporary, writing } from './write-setup.js';

sqlFile(
  'formats/gtfs/write/stop_ids.sql',
  { ...writing(), given: { dataset: { is_flights: false } } },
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
    'flights keep the codes of their airports': {
      given: { dataset: { is_flights: true }, stops: { id: 'AVI:Stop:BOO', quay_id: 'NSR:Quay:3' } },
      rows: { gtfs_id: 'BOO' },
    },
    'among other data an airport keeps its code too, and the codespace plays no part': {
      given: {
        lines: `
          id  | mode
          air | air
          bus | bus`,
        patterns: ['air', 'bus'].map((id) => ({ id, line_id: id })),
        pattern_stops: `
          pattern_id | stop_id
          air        | AVI:Stop:BOO
          air        | XYZ:Stop:LKN-in-0a1b2c
          air        | AVI:Stop:7
          bus        | AVI:Stop:SQ`,
        stops: `
          id                     | code | quay_id
          AVI:Stop:BOO           | BOO  | NSR:Quay:1
          XYZ:Stop:LKN-in-0a1b2c | LKN  | NSR:Quay:2
          AVI:Stop:7             | RET  | NSR:Quay:3
          AVI:Stop:SQ            | SQ   | NSR:Quay:4`,
      },
      rows: ['BOO', 'LKN-in-0a1b2c', 'NSR:Quay:3', 'NSR:Quay:4'].map((gtfs_id) => ({ gtfs_id })),
    },
    'an id from GTFS comes before a national one, also where the codespace is that of flights': {
      given: {
        stop_places: { id: 'A:Place:1', gtfs: '{"stop_id":"hall"}' },
        stops: `
          id           | quay_id    | stop_place_id   | stop_place_name | gtfs
          A:Stop:1     | NSR:Quay:1 | A:Place:1       | Hall            | {"stop_id":"own 1"}
          A:Stop:2     | NSR:Quay:2 | NSR:StopPlace:2 | Central         |
          AVI:Stop:BOO | NSR:Quay:3 |                 |                 |`,
      },
      rows: `
        id              | gtfs_id
        A:Stop:1        | own 1
        A:Place:1       | hall
        A:Stop:2        | NSR:Quay:2
        NSR:StopPlace:2 | NSR:StopPlace:2
        AVI:Stop:BOO    | NSR:Quay:3`,
    },
    'stop points at one quay are one stop, unless GTFS gave each an id': {
      given: {
        stops: `
          id       | quay_id  | gtfs
          A:Stop:2 | A:Quay:1 |
          A:Stop:1 | A:Quay:1 |
          A:Stop:3 | A:Quay:2 | {"stop_id":"x"}
          A:Stop:4 | A:Quay:2 | {"stop_id":"y"}`,
      },
      rows: `
        id       | gtfs_id | is_first
        A:Stop:1 | 1       | true
        A:Stop:2 | 1       | false
        A:Stop:3 | x       | true
        A:Stop:4 | y       | true`,
    },
    'those that would have the same id keep their whole ids, but for one that alone had it as its own': {
      given: {
        stops: `
          id       | stop_place_id | stop_place_name | gtfs
          A:Stop:1 | A:Place:1     | Central         |
          A:Stop:2 |               |                 |
          B:Stop:2 |               |                 | {"stop_id":"2"}
          A:Stop:3 |               |                 | {"stop_id":"3"}
          B:Stop:3 |               |                 | {"stop_id":"3"}
          A:Stop:4 |               |                 |`,
      },
      rows: `
        id        | gtfs_id
        A:Stop:1  | A:Stop:1
        A:Place:1 | A:Place:1
        A:Stop:2  | A:Stop:2
        B:Stop:2  | 2
        A:Stop:3  | A:Stop:3
        B:Stop:3  | B:Stop:3
        A:Stop:4  | 4`,
    },
  },
);

sqlFile(
  'formats/gtfs/write/route_ids.sql',
  {
    ...writing(temporary('route_types', 'mode, submode, route_type integer')),
    given: {
      'temp.route_types': `
        mode | submode            | route_type
        rail |                    | 2
        rail | regionalRail       | 106
        bus  |                    | 3
        bus  | railReplacementBus | 714`,
      patterns: ['L', 'M', 'N'].map((id) => ({ id, line_id: id })),
    },
    defaults: { lines: { mode: 'rail' }, journeys: { pattern_id: 'L' } },
  },
  {
    'replacement buses are a route apart from their rail line, even if they outnumber its trains': {
      given: {
        lines: { id: 'L', submode: 'regionalRail' },
        journeys: `
          id | mode | submode
          1  |      |
          2  | bus  | railReplacementBus
          3  | bus  | railReplacementBus`,
      },
      rows: `
        line_id | mode | submode            | route_type | route_id
        L       |      |                    | 106        | L
        L       | bus  | railReplacementBus | 714        | L-714`,
    },
    'if every journey has a mode of its own, those with the mode of the line keep its id': {
      given: {
        lines: { id: 'L' },
        journeys: [
          { id: 1, mode: 'rail', submode: 'regionalRail' },
          { id: 2, mode: 'bus' },
          { id: 3, mode: 'bus' },
        ],
      },
      rows: [
        { route_type: 106, route_id: 'L' },
        { route_type: 3, route_id: 'L-3' },
      ],
    },
    'a line has the type that GTFS gave it, and the id unless two had that': {
      given: {
        lines: `
          id | gtfs
          L  | {"route_id":"1","route_type":"117"}
          M  | {"route_id":"2"}
          N  | {"route_id":"2"}`,
        journeys: [...['L', 'M', 'N'].map((id) => ({ id, pattern_id: id })), { id: 'bus', mode: 'bus' }],
      },
      rows: `
        line_id | route_type | route_id
        L       | 117        | 1
        L       | 3          | 1-3
        M       | 2          | M
        N       | 2          | N`,
    },
    'a line does not take as its own the id that another goes by': {
      given: {
        lines: [{ id: 'L' }, { id: 'M', gtfs: '{"route_id":"L"}' }],
        journeys: ['L', 'M'].map((id) => ({ id, pattern_id: id })),
      },
      query: 'select count(distinct route_id) as ids from own_rows',
      rows: { ids: 2 },
    },
  },
);

/** The rows of some journeys on one line, each with two calls. Their times are in seconds. */
function journeysOf(table: string) {
  const rows = parseRows(table);
  return {
    lines: { id: 'L' },
    patterns: ['P', 'Q'].map((id) => ({ id, line_id: 'L' })),
    'temp.route_ids': { line_id: 'L', route_id: 'R' },
    journeys: rows.map(({ id, pattern = 'P', trip_id, frequency }) => ({
      id,
      pattern_id: pattern,
      gtfs: JSON.stringify({ trip_id, frequency }),
    })),
    journey_day_types: rows.map(({ id, days = 'D' }) => ({ journey_id: id, day_type_id: days })),
    passing_times: rows.flatMap(({ id, start = 0, takes = 60 }) => [
      { journey_id: id, position: 1, departure: start },
      { journey_id: id, position: 2, arrival: Number(start) + Number(takes) },
    ]),
  };
}

sqlFile('formats/gtfs/write/trip_ids.sql', writing(temporary('route_ids', 'line_id, mode, submode, route_id')), {
  'a journey has the id that GTFS gave it, unless two had that': {
    given: journeysOf(`
      id | trip_id
      A  | 1
      B  | 2
      C  | 2
      D  |`),
    rows: `
      journey_id | trip_id | route_id | has_own_id | is_written
      A          | 1       | R        | true       | true
      B          | B       | R        | false      | true
      C          | C       | R        | false      | true
      D          | D       | R        | false      | true`,
  },
  'a journey does not take as its own the id that another goes by': {
    given: journeysOf(`
      id | trip_id
      A  |
      B  | A`),
    query: 'select count(distinct trip_id) as ids from own_rows',
    rows: { ids: 2 },
  },
  'all the runs of its frequencies are one trip, and only the earliest is written': {
    given: journeysOf(`
      id | trip_id | start | frequency
      A  | t       | 600   | 0 900 600 1
      B  | t       | 0     | 0 900 600 1
      C  | t       | 900   | 900 1200 300 0`),
    rows: `
      journey_id | trip_id | frequency           | is_written
      A          | t       | [0, 900, 600, 1]    | false
      B          | t       | [0, 900, 600, 1]    | true
      C          | t       | [900, 1200, 300, 0] | false`,
  },
  'runs are trips of their own if one is missing, is out of step, or has other stops or days': {
    given: journeysOf(`
      id | trip_id | start | frequency    | pattern | days
      A  | missing | 0     | 0 1800 600 1 | P       | D
      B  | missing | 600   | 0 1800 600 1 | P       | D
      C  | late    | 0     | 0 1200 600 1 | P       | D
      D  | late    | 660   | 0 1200 600 1 | P       | D
      E  | stops   | 0     | 0 1200 600 1 | P       | D
      F  | stops   | 600   | 0 1200 600 1 | Q       | D
      G  | days    | 0     | 0 1200 600 1 | P       | D
      H  | days    | 600   | 0 1200 600 1 | P       | E`),
    rows: [...'ABCDEFGH'].map((trip_id) => ({ trip_id, frequency: null, is_written: true })),
  },
  'runs are trips of their own if one takes longer': {
    given: journeysOf(`
      id | trip_id | start | takes | frequency
      A  | t       | 0     | 60    | 0 1200 600 1
      B  | t       | 600   | 120   | 0 1200 600 1`),
    rows: [...'AB'].map((trip_id) => ({ trip_id, frequency: null, is_written: true })),
  },
});
