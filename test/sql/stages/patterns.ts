import { sqlFile } from '../../support/sql.js';
import { flight_dataset } from './flight-dataset.js';

const given = {
  flight_dataset,
  airports: `
  iata | short_name | name            | kind     | hub_rank | quay       | stop_place      | latitude | longitude
  OSL  | Oslo       | Oslo lufthavn   | airport  | 2        | NSR:Quay:1 | NSR:StopPlace:1 | 60.2     | 11.1
  BOO  | Bodø       | Bodø lufthavn   | airport  | 1        | NSR:Quay:2 | NSR:StopPlace:2 | 67.3     | 14.4
  LKN  | Leknes     | Leknes lufthavn | airport  | 0        |            |                 | 68.2     | 13.6
  RET  | Røst       | Røst lufthavn   | airport  | 0        |            |                 | 67.5     | 12.1
  VRY  | Værøy      | Værøy heliport  | heliport | 0        |            |                 | 67.7     | 12.7`,
};

const CONTACT = { legal_name: 'Legal AS', company_number: '123', url: 'https://example.org', phone: '555' };

sqlFile(
  'stages/patterns/chain_sites.sql',
  {
    defaults: { chains: { airline: 'WF', flight_number: '1' } },
    given: {
      flight_dataset,
      airport_periods: `
      iata | site  | starts_at        | ends_at
      BOO  | BOO   | 2026-01-01 00:00 | 23:00
      BOO  | BOO-9 | 23:00            | 2026-02-01 00:00`,
    },
  },
  {
    'a call is at the site of its departure, and the last call at that of its arrival': {
      given: {
        chains: `
      chain_id | departs_at | stops           | timing
      1        | 22:00      | [BOO, RET, BOO] | [0, 1200, 2400, 3600]
      2        | 22:00      | [RET, BOO]      | [0, 3599]
      3        | 22:00      | [RET, BOO, LKN] | [0, 3000, 4000, 6000]
      4        | 22:00      | [RET, LKN]      | [0, 3600]`,
      },
      rows: `
      chain_id | sites
      1        | [BOO, RET, BOO-9]
      2        | [RET, BOO]
      3        | [RET, BOO-9, LKN]`,
    },
    'a call on a date that has no site is refused': {
      given: { chains: { chain_id: 1, departs_at: '2026-02-02 07:00', stops: '[BOO, RET]', timing: '[0, 3600]' } },
      fails: 'WF1 calls at BOO on 2026-02-02, when the airport has no valid quay',
    },
  },
);

sqlFile(
  'stages/patterns/flight_routes.sql',
  { given },
  {
    'both directions and all vias share a line, which starts at the higher hub rank': {
      given: {
        chains: `
      airline | stops
      WF      | [BOO, OSL]
      WF      | [BOO, OSL]
      WF      | [OSL, RET, BOO]
      SK      | [BOO, OSL]`,
      },
      rows: `
      airports        | first_end | second_end | pattern_id                        | line_id
      [BOO, OSL]      | OSL       | BOO        | AVI:JourneyPattern:WF_BOO-OSL     | AVI:Line:WF_OSL-BOO
      [OSL, RET, BOO] | OSL       | BOO        | AVI:JourneyPattern:WF_OSL-RET-BOO | AVI:Line:WF_OSL-BOO
      [BOO, OSL]      | OSL       | BOO        | AVI:JourneyPattern:SK_BOO-OSL     | AVI:Line:SK_OSL-BOO`,
    },
    'at equal rank the code that sorts first comes first, and a round trip has one airport at both ends': {
      given: {
        chains: `
      airline | stops
      WF      | [RET, LKN]
      WF      | [RET, OSL, RET]`,
      },
      rows: [{ line_id: 'AVI:Line:WF_LKN-RET' }, { line_id: 'AVI:Line:WF_RET-RET' }],
    },
  },
);

sqlFile(
  'stages/patterns/authorities.sql',
  { given: { flight_dataset } },
  {
    'the authority gets an id from its code, and keeps its details': {
      given: { authority: { code: 'Avinor', name: 'Avinor', ...CONTACT } },
      rows: { id: 'AVI:Authority:Avinor', name: 'Avinor', ...CONTACT },
    },
  },
);

sqlFile(
  'stages/patterns/operators.sql',
  { given: { flight_dataset } },
  {
    'only an airline that has a flight is an operator, and once': {
      given: {
        airlines: [
          { code: 'WF', name: 'Widerøe', ...CONTACT },
          { code: 'SK', name: 'SAS' },
        ],
        flight_routes: [{ airline: 'WF' }, { airline: 'WF' }],
      },
      rows: { id: 'AVI:Operator:WF', name: 'Widerøe', ...CONTACT },
    },
  },
);

sqlFile(
  'stages/patterns/networks.sql',
  {},
  {
    'each operator has a network under the one authority': {
      given: {
        authorities: { id: 'AVI:Authority:Avinor', name: 'Avinor' },
        operators: `
        id              | name
        AVI:Operator:WF | Widerøe
        AVI:Operator:SK | SAS`,
      },
      rows: `
      id             | name    | authority_id
      AVI:Network:WF | Widerøe | AVI:Authority:Avinor
      AVI:Network:SK | SAS     | AVI:Authority:Avinor`,
    },
  },
);

sqlFile(
  'stages/patterns/stops.sql',
  { given },
  {
    'only an airport that is called at is a stop, with or without a quay': {
      given: { flight_routes: { airports: '[BOO, RET, BOO]' } },
      rows: `
      id                         | code | name          | quay_id    | stop_place_id   | latitude | longitude
      AVI:ScheduledStopPoint:BOO | BOO  | Bodø lufthavn | NSR:Quay:2 | NSR:StopPlace:2 | 67.3     | 14.4
      AVI:ScheduledStopPoint:RET | RET  | Røst lufthavn |            |                 | 67.5     | 12.1`,
    },
  },
);

const flight_routes = `
  line_id | airline | airports        | first_end | second_end
  a       | WF      | [BOO, RET]      | BOO       | RET
  a       | WF      | [RET, VRY, BOO] | BOO       | RET
  b       | SK      | [BOO, OSL]      | OSL       | BOO`;

sqlFile(
  'stages/patterns/lines.sql',
  { given: { ...given, flight_routes } },
  {
    'a line is named by its ends, and is a helicopter service if any of its patterns calls at a heliport': {
      rows: `
      id | name      | mode | submode           | operator_id     | network_id
      a  | Bodø-Røst | air  | helicopterService | AVI:Operator:WF | AVI:Network:WF
      b  | Oslo-Bodø | air  | domesticFlight    | AVI:Operator:SK | AVI:Network:SK`,
    },
    'a line that calls abroad is an international flight': {
      given: { airports: [{ iata: 'OSL', is_abroad: true }, { iata: 'BOO' }] },
      rows: { id: 'b', submode: 'internationalFlight' },
    },
    'where no heliport is listed, a line is a domestic flight': {
      given: {
        airports: [
          { iata: 'OSL', kind: 'airport' },
          { iata: 'BOO', kind: 'airport' },
        ],
      },
      rows: { id: 'b', submode: 'domesticFlight' },
    },
  },
);

sqlFile(
  'stages/patterns/patterns.sql',
  { given },
  {
    'a pattern is named by all its stops, and is outbound if it starts at the first end of its line': {
      given: {
        flight_routes: `
      pattern_id | line_id | airports        | first_end
      out        | a       | [BOO, RET, LKN] | BOO
      back       | a       | [LKN, BOO]      | BOO
      round      | b       | [BOO, RET, BOO] | BOO`,
      },
      rows: `
      id    | line_id | name             | direction
      out   | a       | Bodø-Røst-Leknes | outbound
      back  | a       | Leknes-Bodø      | inbound
      round | b       | Bodø-Røst-Bodø   | outbound`,
    },
  },
);

sqlFile(
  'stages/patterns/pattern_stops.sql',
  { given: { flight_dataset } },
  {
    'nobody alights first or boards last, and a sign names the vias still to come, also on a round trip': {
      given: { flight_routes: { pattern_id: 'p', airports: '[BOO, RET, LKN, BOO]' } },
      rows: `
      position | stop_id                    | can_board | can_alight | destination_id
      1        | AVI:ScheduledStopPoint:BOO | true      | false      | AVI:DestinationDisplay:BOO-via-RET-LKN
      2        | AVI:ScheduledStopPoint:RET | true      | true       | AVI:DestinationDisplay:BOO-via-LKN
      3        | AVI:ScheduledStopPoint:LKN | true      | true       | AVI:DestinationDisplay:BOO
      4        | AVI:ScheduledStopPoint:BOO | false     | true       |`,
    },
  },
);

sqlFile(
  'stages/patterns/destinations.sql',
  { given },
  {
    'each sign and each via is one destination, even if an airport is both': {
      given: {
        flight_routes: `
        pattern_id | airports
        long       | [OSL, RET, LKN, BOO]
        short      | [BOO, RET]`,
        pattern_stops: `
        pattern_id | position | destination_id
        long       | 1        | AVI:DestinationDisplay:BOO-via-RET-LKN
        long       | 3        | AVI:DestinationDisplay:BOO
        long       | 4        |
        short      | 1        | AVI:DestinationDisplay:RET`,
      },
      rows: `
      id                                     | front_text | via_ids
      AVI:DestinationDisplay:BOO-via-RET-LKN | Bodø       | [AVI:DestinationDisplay:RET, AVI:DestinationDisplay:LKN]
      AVI:DestinationDisplay:BOO             | Bodø       | []
      AVI:DestinationDisplay:RET             | Røst       | []
      AVI:DestinationDisplay:LKN             | Leknes     | []`,
    },
  },
);
