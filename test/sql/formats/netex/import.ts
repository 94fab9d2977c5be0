import { sqlFile } from '../../../support/sql.js';
import { step } from './steps.js';

sqlFile(
  step('imported_dataset'),
  {},
  {
    'the usual codespace, zone and language win, and the latest timestamp, which is UTC unless it says otherwise': {
      given: {
        netex_journeys: ['AAA:J:1', 'BBB:J:1', 'BBB:J:2', 'plain1', 'plain2', 'plain3'].map((id) => ({ id })),
        netex_files: `
        file | participant | time_zone    | language | published_at
        a    | Sender      | Europe/Paris | no       | 2026-01-12T07:30:00+01:00
        b    | Sender      | Europe/Oslo  |          | 2026-01-12T07:00:00
        c    |             | Europe/Oslo  |          | soon`,
      },
      rows: {
        codespace_hint: 'BBB',
        participant: 'Sender',
        time_zone: 'Europe/Oslo',
        language: 'no',
        published_at: '07:00',
      },
    },
    'without Nordic ids, the codespace comes from the participant': {
      given: { netex_journeys: { id: 'plain' }, netex_files: { participant: 'Sender' } },
      rows: { codespace_hint: 'Sender', time_zone: null },
    },
    'where no file names a zone, it is that of the organisations': {
      given: { netex_files: { file: 'a' }, netex_organisations: { id: 'A', time_zone: 'Europe/Rome' } },
      rows: { time_zone: 'Europe/Rome' },
    },
    'the zones of all files and journeys are listed once': {
      given: {
        netex_files: ['Europe/Oslo', null].map((time_zone) => ({ time_zone })),
        netex_journeys: ['Europe/Oslo', 'Europe/Helsinki', null].map((time_zone) => ({ time_zone })),
      },
      query: 'select list_sort(time_zones) as time_zones from target.imported_dataset',
      rows: { time_zones: '[Europe/Helsinki, Europe/Oslo]' },
    },
  },
);

sqlFile(
  step('imported_organisations'),
  {},
  {
    'the first definition holds, and the legal name stands in for the name': {
      given: {
        netex_organisations: `
      id | name  | legal_name
      a  | Zebra |
      a  | Ant   | Ant AS
      b  |       | Boats AS`,
      },
      rows: `
      id | name     | legal_name
      a  | Zebra    |
      b  | Boats AS | Boats AS`,
    },
  },
);

sqlFile(
  step('imported_lines'),
  {},
  {
    'a line without an operator takes the usual one of its journeys, and without an authority the only one': {
      given: {
        netex_organisations: ['Authority', 'Authority', 'Operator'].map((type) => ({ id: `the ${type}`, type })),
        netex_groups: { id: 'G', network_id: 'N', name: 'Coast', authority_id: 'county' },
        netex_lines: `
        id | name   | operator_id | authority_id | group_id
        a  | First  | own         | town         | G
        a  | Second | other       |              |
        b  |        |             | town         |
        c  |        |             |              | missing`,
        imported_journeys: `
        journey_key | line_id | operator_id
        1           | a       | x
        2           | b       | x
        3           | b       | y
        4           | b       | y
        5           | c       | y
        6           | c       | x`,
      },
      rows: `
      id | name  | operator_id | authority_id  | network_id | network_name
      a  | First | own         | county        | N          | Coast
      b  |       | y           | town          |            |
      c  |       | x           | the Authority |            |`,
    },
    'of several authorities, none is guessed at': {
      given: { netex_organisations: ['a', 'b'].map((id) => ({ id, type: 'Authority' })), netex_lines: { id: 'L' } },
      rows: { id: 'L', authority_id: null },
    },
    'the only authority of its own file is taken, and a group may list its lines': {
      given: {
        netex_organisations: ['a', 'b'].map((id) => ({ id, type: 'Authority', file: `${id}.xml` })),
        netex_groups: { id: 'G', network_id: 'N', authority_id: 'a', line_ids: '[M]' },
        netex_lines: ['L', 'M'].map((id) => ({ id, file: 'b.xml' })),
      },
      rows: `
      id | authority_id | network_id
      L  | b            |
      M  | a            | N`,
    },
    'a line has its notices, its place and the id that it was given': {
      given: {
        netex_lines: { id: 'L-in-0a0a0a', file: 'b.xml', line: 12 },
        noticed_objects: { kind: 'line', object_id: 'L-in-0a0a0a', notice_ids: '[n]' },
      },
      rows: { id: 'L-in-0a0a0a', source_id: 'L', place: 'b.xml:12', notice_ids: '[n]' },
    },
  },
);

sqlFile(
  step('imported_notices'),
  {},
  {
    'a notice has the first of its definitions with a text': {
      given: {
        netex_notices: `
        id | text       | public_code
        a  |            | x
        a  | Book ahead | y
        a  | Any time   | z
        b  |            |`,
      },
      rows: { id: 'a', text: 'Book ahead', public_code: 'y' },
    },
  },
);

sqlFile(
  step('noticed_objects'),
  {
    given: { imported_notices: [{ id: 'm' }, { id: 'n' }] },
    defaults: { netex_notice_assignments: { file: 'f', notice_id: 'm' } },
  },
  {
    'each kind of object has the known notices that are assigned inside it or by reference, each once': {
      given: {
        netex_lines: { id: 'L', file: 'f', notice_ids: '[n, m, missing]' },
        netex_patterns: { row_id: 9, id: 'P', file: 'f', notice_ids: '[n]' },
        netex_pattern_stops: { pattern_row_id: 9, position: 2, id: 'p2', file: 'f' },
        netex_journeys: [
          { row_id: 7, id: 'J', file: 'f' },
          { row_id: 8, id: 'K', file: 'f', notice_ids: '[missing]' },
        ],
        netex_passing_times: { journey_row_id: 7, position: 3, id: 't3' },
        netex_notice_assignments: ['L', 'p2', 'J', 't3', 'missing'].map((object_id) => ({ object_id })),
      },
      rows: `
        kind         | object_id | position | notice_ids
        line         | L         |          | [m, n]
        pattern      | 9         |          | [n]
        pattern_stop | 9         | 2        | [m]
        journey      | 7         |          | [m]
        passing_time | 7         | 3        | [m]`,
    },
    'an assignment is for the object in its own file, or for all with that id if its file has none': {
      given: {
        netex_journeys: `
          row_id | id          | file
          1      | J           | a
          2      | J-in-0a0a0a | b`,
        netex_notice_assignments: `
          file   | notice_id | object_id
          b      | m         | J
          shared | n         | J`,
      },
      rows: `
        object_id | notice_ids
        1         | [n]
        2         | [m, n]`,
    },
  },
);
