import { createHash } from 'node:crypto';
import { sqlFile } from '../../support/sql.js';

const given = { dataset: { codespace: 'TST', participant: 'Sender' } };

const hash = (text, length) => createHash('md5').update(text).digest('hex').slice(0, length);

sqlFile(
  'stages/import/dataset.sql',
  { given: { import_settings: { codespace: null } } },
  {
    'the codespace is the first three letters of the hint, and the participant is made fit for an id': {
      given: {
        imported_dataset: {
          codespace_hint: '1 Å-lesund',
          participant: 'Ålesund Buss',
          time_zone: 'Europe/Oslo',
          language: 'nb-NO',
          published_at: '07:00',
        },
        imported_stops: [{ latitude: null }, { latitude: 62 }],
      },
      rows: `
      codespace | participant  | time_zone   | language | published_at | has_own_stops | is_synthetic
      ALE       | Alesund_Buss | Europe/Oslo | nb-NO    | 07:00        | true          | false`,
    },
    'the settings outrank the input': {
      given: {
        import_settings: { codespace: 'OWN', time_zone: 'Europe/Paris' },
        imported_dataset: { codespace_hint: 'ABC', time_zone: 'Europe/Oslo' },
      },
      rows: { codespace: 'OWN', participant: 'OWN', time_zone: 'Europe/Paris' },
    },
    'what the input lacks gets a stand-in, and its timestamp is its first date': {
      given: {
        imported_dataset: { codespace_hint: 'A1', language: 'Norwegian' },
        imported_dates: [{ date: '2026-02-01' }, { date: '2026-01-12' }],
        imported_stops: { id: 'a' },
      },
      rows: `
      codespace | participant | time_zone | language | published_at | has_own_stops
      XXX       | unknown     | ''        | und      | 00:00        | false`,
    },
    'the codespace of the stop register is never taken': {
      given: { imported_dataset: { codespace_hint: 'nsr' } },
      rows: { codespace: 'XXX', published_at: '2000-01-01 00:00' },
    },
  },
);

const soundCalls = (...keys) =>
  keys.flatMap((journey_key) => [
    { journey_key, position: 1, departure: '07:00' },
    { journey_key, position: 2, arrival: '08:00' },
  ]);

const journeys = (...keys) => keys.map((journey_key) => ({ journey_key }));

sqlFile(
  'stages/import/left_out_journeys.sql',
  {
    given: { imported_lines: { id: 'L' }, imported_stops: { id: 'a' }, imported_dates: { calendar_id: 'c' } },
    defaults: { imported_journeys: { line_id: 'L', calendar_id: 'c' }, imported_calls: { stop_id: 'a' } },
  },
  {
    'a fault of the input comes first, then an unknown line, then having no dates': {
      given: {
        imported_journeys: `
          journey_key | id | fault    | line_id | calendar_id
          1           | a  |          | L       | c
          2           | b  | flexible | other   | other
          3           | c  |          | other   | other
          4           | d  |          |         | c
          5           | e  |          | L       | other
          6           | f  |          | L       |`,
        imported_calls: soundCalls(1, 2, 3, 4, 5, 6),
      },
      rows: `
        id | reason
        b  | flexible
        c  | unknown_line
        d  | unknown_line
        e  | no_dates
        f  | no_dates`,
    },
    'a journey needs two stops, all known and all with a time': {
      given: {
        imported_journeys: journeys(1, 2, 3, 4, 5),
        imported_calls: `
          journey_key | position | stop_id | departure
          2           | 1        | other   | 07:00
          3           | 1        | a       | 07:00
          3           | 2        | other   |
          4           | 1        | a       | 07:00
          4           | 2        |         | 08:00
          5           | 1        | a       | 07:00
          5           | 2        | a       |`,
      },
      rows: `
        journey_key | reason
        1           | fewer_than_two_stops
        2           | fewer_than_two_stops
        3           | unknown_stop
        4           | unknown_stop
        5           | missing_time`,
    },
    'times may stand still, but not run backwards at a stop, between stops or to before the day': {
      given: {
        imported_journeys: journeys(1, 2, 3, 4),
        imported_calls: `
          journey_key | position | arrival | departure
          1           | 1        |         | 00:00
          1           | 2        | 00:00   |
          2           | 1        | 07:01   | 07:00
          2           | 2        | 08:00   |
          3           | 2        | 07:05   |
          3           | 1        | 07:00   | 07:10
          4           | 1        |         | -60
          4           | 2        | 08:00   |`,
      },
      rows: [2, 3, 4].map((journey_key) => ({ journey_key, reason: 'times_run_backwards' })),
    },
  },
);

const sharing = (column) =>
  `select list(journey_key order by journey_key) as journeys from target.kept_journeys group by ${column}`;

sqlFile(
  'stages/import/kept_journeys.sql',
  {
    given: { ...given, imported_dates: { calendar_id: 'c', date: '2026-01-12' } },
    defaults: {
      imported_journeys: { line_id: 'L', calendar_id: 'c' },
      imported_calls: { stop_id: 'a', can_board: true, can_alight: true },
    },
  },
  {
    'an id in the Nordic form is kept, a plain one gets a prefix, and one that is respelt gets a hash too': {
      given: {
        imported_journeys: `
          journey_key | id
          1           | ABC:ServiceJourney:7
          2           | trip-7
          3           | tur 7/å
          4           | left-out`,
        imported_calls: soundCalls(1, 2, 3, 4),
        left_out_journeys: { journey_key: 4 },
      },
      rows: [
        'ABC:ServiceJourney:7',
        'TST:ServiceJourney:trip-7',
        `TST:ServiceJourney:tur_7_a-${hash('tur 7/å', 8)}`,
      ].map((id) => ({ id, line_id: 'TST:Line:L', day_type_id: `TST:DayType:2026-01-12-${hash('2026-01-12', 16)}` })),
    },
    'journeys share a pattern whatever their times, unless line, direction, order, boarding or sign differ': {
      given: {
        imported_journeys: `
          journey_key | line_id | direction
          1           | L       |
          2           | L       |
          3           | M       |
          4           | L       | inbound
          5           | L       |
          6           | L       |
          7           | L       |`,
        imported_calls: `
          journey_key | position | stop_id | departure | can_board | sign
          1           | 1        | a       | 07:00     | true      |
          1           | 2        | b       |           | true      |
          2           | 2        | b       |           | true      |
          2           | 1        | a       | 09:00     | true      |
          3           | 1        | a       | 07:00     | true      |
          3           | 2        | b       |           | true      |
          4           | 1        | a       | 07:00     | true      |
          4           | 2        | b       |           | true      |
          5           | 1        | b       | 07:00     | true      |
          5           | 2        | a       |           | true      |
          6           | 1        | a       | 07:00     | false     |
          6           | 2        | b       |           | true      |
          7           | 1        | a       | 07:00     | true      | [Town]
          7           | 2        | b       |           | true      |`,
      },
      query: sharing('pattern_id'),
      rows: ['[1, 2]', '[3]', '[4]', '[5]', '[6]', '[7]'].map((journeys) => ({ journeys })),
    },
    'calendars with the same dates are one day type': {
      given: {
        imported_journeys: ['c', 'd', 'e'].map((calendar_id, index) => ({ journey_key: index + 1, calendar_id })),
        imported_calls: soundCalls(1, 2, 3),
        imported_dates: `
          calendar_id | date
          c           | 2026-01-12
          c           | 2026-01-13
          d           | 2026-01-13
          d           | 2026-01-12
          e           | 2026-01-12`,
      },
      query: sharing('day_type_id'),
      rows: [{ journeys: '[1, 2]' }, { journeys: '[3]' }],
    },
  },
);

sqlFile(
  'stages/import/day_type_dates.sql',
  {},
  {
    'a day type has its dates once, and a calendar without a kept journey has none': {
      given: {
        kept_journeys: [1, 2].map((journey_key) => ({ journey_key, day_type_id: 'D' })),
        imported_journeys: ['c', 'd', 'e'].map((calendar_id, index) => ({ journey_key: index + 1, calendar_id })),
        imported_dates: `
        calendar_id | date
        c           | 2026-01-12
        c           | 2026-01-13
        d           | 2026-01-12
        d           | 2026-01-13
        e           | 2026-01-14`,
      },
      rows: `
      day_type_id | date
      D           | 2026-01-12
      D           | 2026-01-13`,
    },
  },
);

sqlFile(
  'stages/import/journey_day_types.sql',
  {},
  {
    'each kept journey has its one day type': {
      given: {
        kept_journeys: [
          { id: 'a', day_type_id: 'D' },
          { id: 'b', day_type_id: 'D' },
        ],
      },
      rows: `
      journey_id | day_type_id
      a          | D
      b          | D`,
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
  'stages/import/journeys.sql',
  { given },
  {
    'a journey has its own mode or operator only where that is not that of its line': {
      given: {
        lines: { id: 'L', mode: 'bus', submode: 'localBus', operator_id: 'TST:Operator:op' },
        kept_journeys: [1, 2, 3, 4, 5].map((key) => ({
          journey_key: key,
          id: `J${key}`,
          line_id: 'L',
          pattern_id: 'P',
        })),
        imported_journeys: `
        journey_key | id | mode  | submode  | operator_id
        1           | a  |       |          |
        2           | b  | bus   | localBus | op
        3           | c  | bus   |          | other
        4           | d  |       | nightBus |
        5           | e  | water |          |
        6           | f  |       |          |`,
      },
      rows: `
      id | source_id | pattern_id | mode  | submode  | operator_id
      J1 | a         | P          |       |          |
      J2 | b         | P          |       |          |
      J3 | c         | P          |       |          | TST:Operator:other
      J4 | d         | P          | bus   | nightBus |
      J5 | e         | P          | water |          |`,
    },
  },
);

sqlFile(
  'stages/import/passing_times.sql',
  { given: { kept_journeys: { journey_key: 1, id: 'J' } }, defaults: { imported_calls: { journey_key: 1 } } },
  {
    'a call without a wait keeps its departure, and the last its arrival': {
      given: {
        imported_calls: `
        journey_key | position | source_sequence | arrival | departure
        1           | 1        | 10              | 07:00   | 07:00
        1           | 2        | 20              | 07:10   |
        1           | 3        | 30              |         | 07:20
        2           | 4        | 40              | 07:30   | 07:30`,
      },
      rows: `
        journey_id | position | source_sequence | arrival | departure
        J          | 1        | 10              |         | 07:00
        J          | 2        | 20              |         | 07:10
        J          | 3        | 30              | 07:20   |`,
    },
    'a wait keeps both times, also at the ends': {
      given: {
        imported_calls: `
        position | arrival | departure
        1        | 06:55   | 07:00
        2        | 25:00   | 25:05`,
      },
      rows: `
        position | arrival | departure
        1        | 06:55   | 07:00
        2        | 25:00   | 25:05`,
    },
  },
);

const imported_stops = [{ id: 'a', name: 'Quay' }, { id: 'b', name: 'Church' }, { id: 'c' }];

sqlFile(
  'stages/import/pattern_stops.sql',
  {
    given: { ...given, imported_stops, kept_journeys: [1, 2].map((key) => ({ journey_key: key, pattern_id: 'P' })) },
    defaults: { imported_calls: { journey_key: 1, stop_id: 'a' } },
  },
  {
    'nobody alights first or boards last, and without a sign the last stop is shown': {
      given: {
        imported_calls: `
        journey_key | position | stop_id | can_board | can_alight | request_method
        1           | 1        | a       | true      | true       |
        1           | 2        | c       | false     | true       | phoneCall
        1           | 3        | b       | true      | true       |
        2           | 1        | a       | true      | true       |`,
      },
      rows: `
        position | stop_id                  | can_board | can_alight | request_method | destination_id
        1        | TST:ScheduledStopPoint:a | true      | false      |                | TST:DestinationDisplay:Church
        2        | TST:ScheduledStopPoint:c | false     | true       | phoneCall      |
        3        | TST:ScheduledStopPoint:b | false     | true       |                |`,
    },
    'a sign holds until another is given, is named only where it changes, and never at the last stop': {
      given: {
        imported_calls: `
        position | sign
        1        | [Town]
        2        |
        3        | [Town]
        4        | [Port]
        5        | [Depot]`,
      },
      rows: `
        position | destination_id
        1        | TST:DestinationDisplay:Town
        2        |
        3        |
        4        | TST:DestinationDisplay:Port
        5        |`,
    },
  },
);

const VIA = `TST:DestinationDisplay:Town_via_Port-${hash('Town via Port', 8)}`;

sqlFile(
  'stages/import/destinations.sql',
  { given: { ...given, imported_stops } },
  {
    'the signs that are shown, their vias, and the stops that stand in for a sign are destinations': {
      given: {
        imported_calls: [{ sign: '[Town, Port]' }, { sign: '[Depot]' }, { sign: null }],
        pattern_stops: [VIA, 'TST:DestinationDisplay:Church', 'TST:DestinationDisplay:c', null].map((id) => ({
          destination_id: id,
        })),
      },
      rows: [
        { id: VIA, front_text: 'Town', via_ids: '[TST:DestinationDisplay:Port]' },
        { id: 'TST:DestinationDisplay:Port', front_text: 'Port', via_ids: '[]' },
        { id: 'TST:DestinationDisplay:Church', front_text: 'Church', via_ids: '[]' },
        { id: 'TST:DestinationDisplay:c', front_text: 'c', via_ids: '[]' },
      ],
    },
  },
);

sqlFile(
  'stages/import/stops.sql',
  { given },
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
  },
);

sqlFile(
  'stages/import/patterns.sql',
  {},
  {
    'a pattern takes the first name that its journeys give or else that of its ends, and only a known direction': {
      given: {
        stops: imported_stops,
        pattern_stops: `
        pattern_id | position | stop_id
        P          | 1        | a
        Q          | 3        | a
        Q          | 2        | c
        Q          | 1        | b`,
        kept_journeys: ['P', 'P', 'Q'].map((pattern_id, index) => ({
          journey_key: index + 1,
          pattern_id,
          line_id: 'L',
        })),
        imported_journeys: `
        journey_key | pattern_name | direction
        1           | Ring         | clockwise
        2           | Loop         | clockwise
        3           |              | north`,
      },
      rows: `
      id | line_id | name        | direction
      P  | L       | Loop        | clockwise
      Q  | L       | Church-Quay |`,
    },
  },
);
