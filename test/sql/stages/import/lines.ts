import { sqlFile } from '../../../support/sql.js';
import { given } from './common.js';

sqlFile(
  'stages/import/dataset.sql',
  { given: { import_settings: { codespace: null }, import_zone: { time_zone: 'Europe/Oslo' } } },
  {
    'the codespace is the first three letters of the hint, and the participant is made fit for an id': {
      given: {
        imported_dataset: {
          codespace_hint: '1 Å-lesund',
          participant: 'Ålesund Buss',
          language: 'nb-NO',
          published_at: '07:00',
        },
        imported_stops: [{ latitude: null }, { latitude: 62 }],
      },
      rows: `
      codespace | participant  | time_zone   | language | published_at | has_own_stops | is_synthetic
      ALE       | Alesund_Buss | Europe/Oslo | nb-NO    | 07:00        | true          | false`,
    },
    'the settings and the zone that was settled outrank the input': {
      given: {
        import_settings: { codespace: 'OWN' },
        import_zone: { time_zone: 'Europe/Paris' },
        imported_dataset: { codespace_hint: 'ABC', time_zone: 'Europe/Oslo' },
      },
      rows: { codespace: 'OWN', participant: 'OWN', time_zone: 'Europe/Paris' },
    },
    'what the input lacks gets a stand-in, and its timestamp is its first date': {
      given: {
        imported_dataset: { codespace_hint: 'A1', language: 'Norwegian' },
        imported_dates: [{ date: '2026-02-01' }, { date: '2026-01-12' }],
        imported_stops: { id: 'a', quay_id: 'NSR:Quay:1' },
      },
      rows: `
      codespace | participant | language | published_at | has_own_stops
      XXX       | unknown     | und      | 00:00        | false`,
    },
    'the codespace of the stop register is never taken': {
      given: { imported_dataset: { codespace_hint: 'nsr' } },
      rows: { codespace: 'XXX', published_at: '2000-01-01 00:00' },
    },
    'stops that only the register places travel with the timetable': {
      given: {
        imported_dataset: { language: 'no' },
        imported_stops: { quay_id: 'NSR:Quay:1' },
        register_places: { id: 'NSR:Quay:1' },
      },
      rows: { has_own_stops: true },
    },
    'an input that says that its stops do not travel with it is believed, whatever their positions': {
      given: { imported_dataset: { has_own_stops: false, is_synthetic: true }, imported_stops: { latitude: 62 } },
      rows: { has_own_stops: false, is_synthetic: true },
    },
  },
);

const kept_journeys = ['a', 'b', 'c'].map((line) => ({ line_id: `TST:Line:${line}` }));

sqlFile(
  'stages/import/lines.sql',
  { given: { ...given, kept_journeys } },
  {
    'a line with a journey is named by its name, code or id, and keeps only colours of six digits': {
      given: {
        imported_lines: `
      id     | name  | public_code | mode | colour  | text_colour
      a      | Coast | 1           | bus  | #00ff00 | FFFFFF
      b      |       | 2           |      | red     | FFF
      c      |       |             |      |         |
      unused | Hill  | 3           | bus  |         |`,
      },
      rows: `
      id         | source_id | name  | mode    | colour | text_colour
      TST:Line:a | a         | Coast | bus     | 00ff00 | FFFFFF
      TST:Line:b | b         | 2     | unknown |        |
      TST:Line:c | c         | c     | unknown |        |`,
    },
    'operator and authority stand in for each other': {
      given: {
        imported_lines: `
      id | operator_id | authority_id | network_id
      a  | op          | au           | net
      b  |             | au           |
      c  | op          |              |`,
      },
      rows: `
      source_id | operator_id     | network_id
      a         | TST:Operator:op | TST:Network:net
      b         | TST:Operator:au | TST:Network:au
      c         | TST:Operator:op | TST:Network:op`,
    },
    'a line keeps its id for real-time data and its notices, and its address is made fit for the schema': {
      given: {
        imported_lines: { id: 'a', source_id: 'R 1', notice_ids: '[n]', url: 'https://a.test/[1] å%20/5%#x#y' },
      },
      rows: { source_id: 'R 1', notice_ids: '[TST:Notice:n]', url: 'https://a.test/%5B1%5D%20å%20/5%25#x%23y' },
    },
  },
);

sqlFile(
  'stages/import/networks.sql',
  { given },
  {
    'a network in use is named by itself, else by its authority or operator, else by the sender': {
      given: {
        imported_organisations: [
          { id: 'au', name: 'County' },
          { id: 'op', name: 'Buses' },
        ],
        imported_lines: `
        network_id | network_name | authority_id | operator_id
        net        | Coast        | au           | op
        net        | Coast        | au           | op
                   |              | au           | op
                   |              |              | op
                   |              |              |
        unused     | Hill         | au           | op`,
        lines: ['net', 'au', 'op', 'unknown'].map((id) => ({ network_id: `TST:Network:${id}` })),
      },
      rows: `
      id                  | name   | authority_id
      TST:Network:net     | Coast  | TST:Authority:au
      TST:Network:au      | County | TST:Authority:au
      TST:Network:op      | Buses  | TST:Authority:op
      TST:Network:unknown | Sender | TST:Authority:unknown`,
    },
  },
);

const imported_organisations = `
  id     | name   | url              | phone
  a      | County | https://own.test | 555
  unused | Other  |                  |`;

sqlFile(
  'stages/import/authorities.sql',
  { given: { ...given, imported_organisations } },
  {
    'an authority that is not defined is named after its first network, and the setting gives a missing address': {
      given: {
        import_settings: { authority_url: 'https://set.test' },
        networks: `
        name  | authority_id
        Coast | TST:Authority:a
        Hill  | TST:Authority:b
        Fjord | TST:Authority:b`,
      },
      rows: `
      id              | name   | url              | phone
      TST:Authority:a | County | https://own.test | 555
      TST:Authority:b | Fjord  | https://set.test |`,
    },
  },
);

sqlFile(
  'stages/import/operators.sql',
  { given: { ...given, imported_organisations } },
  {
    'the operators of lines and journeys are listed once, and one that is not defined is named by its id': {
      given: {
        lines: { operator_id: 'TST:Operator:a' },
        journeys: [{ operator_id: 'TST:Operator:a' }, { operator_id: 'TST:Operator:b' }, { operator_id: null }],
      },
      rows: `
      id             | name   | url              | phone
      TST:Operator:a | County | https://own.test | 555
      TST:Operator:b | b      |                  |`,
    },
  },
);

sqlFile(
  'stages/import/notices.sql',
  { given },
  {
    'a notice is kept once if a line, a call or a journey has it': {
      given: {
        imported_notices: ['a', 'b', 'c', 'unused'].map((id) => ({ id, text: `Text ${id}`, public_code: id })),
        lines: [{ notice_ids: '[TST:Notice:a]' }, { notice_ids: null }],
        pattern_stops: { notice_ids: '[TST:Notice:b]' },
        journeys: { notice_ids: '[TST:Notice:a, TST:Notice:c]' },
      },
      rows: ['a', 'b', 'c'].map((id) => ({ id: `TST:Notice:${id}`, text: `Text ${id}`, public_code: id })),
    },
  },
);
