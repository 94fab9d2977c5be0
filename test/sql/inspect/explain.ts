import { DAY, sqlFile } from '../../support/sql.js';

const dataset = { time_zone: 'Europe/Oslo' };

const flights = `
  row_id | airline | flight_number | suffix
  1      | WF      | 1             | ''
  2      | WF      | 1             | A
  3      | WF      | 12            | ''`;

sqlFile(
  'inspect/explain/flight_rows.sql',
  { given: { dataset }, parameters: { flight: 'WF1' }, isOrdered: true },
  {
    'a flight without a suffix finds the rows with any suffix, and no longer number': {
      given: { scheduled_rows: flights, listings: flights },
      rows: [
        { rowId: 1, flight: 'WF1' },
        { rowId: 2, flight: 'WF1A' },
      ],
    },
    'a flight with a suffix finds only its own rows': {
      given: { scheduled_rows: flights, listings: flights },
      parameters: { flight: 'WF1A' },
      rows: { rowId: 2 },
    },
    'rows come in order of time, with their place, their date in Oslo, and their leg or why they have none': {
      given: {
        status_rows: [1, 2, 3].map((row_id) => ({ row_id, file: 'BOO.xml', line: 10 * row_id })),
        listings: `
        row_id | airline | flight_number | departs_at | arrives_at
        1      | WF      | 1             | 23:00      | 23:50
        2      | WF      | 1             | 23:00      | 23:50
        3      | WF      | 1             |            | 08:00`,
        legs: { leg_id: 2, arrival_row_id: 1 },
        dropped_rows: { row_id: 3, reason: 'no_partner', detail: 'TOS' },
      },
      rows: `
      rowId | file    | line | date       | legId | reason     | detail | fixes
      3     | BOO.xml | 30   | 2026-01-12 |       | no_partner | TOS    | []
      1     | BOO.xml | 10   | 2026-01-13 | 2     |            |        | []
      2     | BOO.xml | 20   | 2026-01-13 | 2     |            |        | []`,
    },
    'a row that fixes have renamed and deleted is found by its old name, with the fixes in order': {
      given: {
        scheduled_rows: { row_id: 1, airline: 'wf', flight_number: '1', suffix: 'A', date_of_operation: `${DAY}Z` },
        row_fixes: `
        row_id | position | fix | change
        1      | 2        | a   | deleted
        1      | 1        | b   | renamed`,
      },
      rows: { rowId: 1, date: DAY, fixes: '[{fix: b, change: renamed}, {fix: a, change: deleted}]' },
    },
  },
);

const given = {
  dataset,
  chain_settings: { max_layover_seconds: 600 },
  legs: `
    leg_id | suffix | origin | destination | departs_at       | arrives_at
    1      | ''     | RET    | LKN         | 2026-03-29 00:30 | 2026-03-29 01:30
    2      | A      | BOO    | RET         | 2026-03-28 22:00 | 2026-03-28 23:00
    3      | ''     | OSL    | TOS         | 07:00            | 09:00`,
};

sqlFile(
  'inspect/explain/flight_legs.sql',
  { given, parameters: { legs: '[1, 2]' }, isOrdered: true },
  {
    'the legs that are asked for come in order, on the clocks of Oslo, with their journey as far as there is one': {
      given: {
        chain_legs: { leg_id: 1, chain_id: 1 },
        chain_journeys: { chain_id: 1, journey_id: 'J', date: '2026-03-28' },
        journeys: { id: 'J', pattern_id: 'P' },
        patterns: { id: 'P', line_id: 'L' },
      },
      rows: `
      legId | departs          | arrives          | chainId | date       | journeyId | lineId | breaks | maxLayover
      2     | 2026-03-28 23:00 | 2026-03-29 00:00 |         |            |           |        | []     | 600000
      1     | 2026-03-29 01:30 | 2026-03-29 03:30 | 1       | 2026-03-28 | J         | L      | []     | 600000`,
    },
    'a break describes the other leg, even if that is not asked for': {
      given: { chain_breaks: { leg_id: 1, other_leg_id: 2, reason: 'other_suffix' } },
      parameters: { legs: '[1]' },
      rows: {
        departsAt: Date.parse('2026-03-29T00:30Z'),
        breaks: `[{reason: other_suffix, origin: BOO, destination: RET, suffix: A, arrivesAt: ${Date.parse('2026-03-28T23:00Z')}}]`,
      },
    },
  },
);
