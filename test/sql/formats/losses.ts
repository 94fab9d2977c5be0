import { readSql } from '../../../base/package.js';
import { sqlFile } from '../../support/sql.js';

const counted = { store: 'target', query: 'select * from own_rows where total > 0' };

const PAIR = '{"key":"k","value":"v"}';

sqlFile('formats/gtfs/write/losses.sql', counted, {
  'private codes and each key value are counted on every kind of object': {
    given: {
      lines: { id: 'L', private_code: '1', key_values: `[${PAIR}, ${PAIR}]` },
      stops: [{ id: 'a', private_code: '2', key_values: `[${PAIR}]` }, { id: 'b' }],
      stop_places: { id: 'S', private_code: '3', key_values: `[${PAIR}]` },
      journeys: { id: 'J', private_code: '4', key_values: `[${PAIR}]` },
    },
    rows: [
      { what: 'private codes', total: 4 },
      { what: 'key values', total: 5 },
    ],
  },
  'what GTFS has no column for is counted, and what it can hold is not': {
    given: {
      journeys: [
        { id: 'J', operator_id: 'O', description: 'Slow', wheelchair_access: 'partial' },
        { id: 'K', description: 'Fast', wheelchair_access: 'true' },
      ],
      stops: [
        { id: 'a', zone_ids: '[X, Y]', wheelchair_access: 'partial' },
        { id: 'b', zone_ids: '[X]', description: 'By a kiosk' },
      ],
      stop_places: { id: 'S', wheelchair_access: 'partial' },
      notices: { id: 'N' },
      dated_journey_ids: [{ id: 1 }, { id: 2 }],
      destinations: [
        { id: 'town', via_ids: '[port]' },
        { id: 'port', via_ids: '[]' },
      ],
      transfers: [
        { id: 1, longest_wait: 0 },
        { id: 2, priority: 1 },
        { id: 3, minimum_seconds: 60, is_guaranteed: true },
      ],
    },
    rows: `
      what                              | total
      own operators of journeys         | 1
      descriptions of journeys          | 2
      notices                           | 1
      ids of dated journeys             | 2
      signs with vias                   | 1
      second tariff zones of stops      | 1
      partial wheelchair access         | 3
      waits and priorities of transfers | 2`,
  },
});

sqlFile(
  'formats/netex/submode_losses.sql',
  { store: 'target', parameters: { submodes: 'localBus nightBus' } },
  {
    'a submode of a line or a journey that the profile lacks is counted': {
      given: { lines: { id: 'L', submode: 'postBus' }, journeys: { id: 'J', submode: 'night' } },
      rows: { what: 'submodes that the profile lacks', total: 2 },
    },
    'nothing is lost if the profile has it, if it says nothing, or if the line keeps its route type': {
      given: {
        lines: { id: 'L', submode: 'postBus', gtfs: '{"route_type":"706"}' },
        journeys: ['localBus', 'nightBus', 'unknown', 'undefined', null].map((submode, id) => ({ id, submode })),
      },
      rows: { total: 0 },
    },
  },
);

sqlFile(
  'formats/netex/write/losses.sql',
  {
    store: 'target',
    setup: readSql('timetable/views.sql'),
    given: {
      stops: `
        id | quay_id    | latitude | platform_code | wheelchair_access
        a  | NSR:Quay:1 |          | 1             | true
        b  | NSR:Quay:2 | 60       |               | false
        c  | ABC:Quay:3 |          | 3             |
        d  | NSR:Quay:4 |          |               |`,
    },
  },
  {
    'a delivery with its own stops loses the details only of national quays without a position': {
      given: { dataset: { has_own_stops: true } },
      rows: { what: 'platform codes and wheelchair access of quays that are left to the register', total: 1 },
    },
    'one that leaves its stops to the register loses those of every quay': {
      given: { dataset: { has_own_stops: false } },
      rows: { total: 3 },
    },
  },
);

sqlFile('formats/netex/epip/losses.sql', counted, {
  'blocks, dated ids and the details of journeys are counted': {
    given: {
      blocks: { id: 'B' },
      dated_journey_ids: [{ id: 1 }, { id: 2 }],
      journeys: `
        id | private_code | description | wheelchair_access
        J  | 1            | Slow        | true
        K  | 2            | Fast        |
        L  | 3            |             |`,
    },
    rows: `
      what                          | total
      blocks                        | 1
      ids of dated journeys         | 2
      private codes of journeys     | 3
      descriptions of journeys      | 2
      wheelchair access of journeys | 1`,
  },
  'a transfer is carried if it is allowed, and between two places or two journeys, but its terms are not': {
    given: {
      transfers: `
        id | kind        | from_line_id | from_journey_id | to_journey_id | is_guaranteed | longest_wait | priority
        1  | recommended |              |                 |               | false         |              |
        2  | stay_seated |              | J               | K             | true          |              |
        3  | recommended |              | K               | J             |               | 60           |
        4  | recommended |              |                 |               |               |              | 1
        5  | forbidden   |              | J               | K             |               |              |
        6  | recommended | L            |                 |               |               |              |
        7  | recommended |              | J               |               |               |              |
        8  | recommended | L            |                 | K             |               |              |`,
    },
    rows: `
      what                                                       | total
      transfers that are forbidden, or for a line or one journey | 4
      guarantees, waits and priorities of transfers              | 3`,
  },
});
