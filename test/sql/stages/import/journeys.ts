import { sqlFile } from '../../../support/sql.js';
import { given } from './common.js';

sqlFile(
  'stages/import/day_type_dates.sql',
  {},
  {
    'a day type has its dates once, and a calendar without a kept journey has none': {
      given: {
        kept_journeys: ['c', 'd'].map((calendar_id) => ({ calendar_id, day_type_id: 'D' })),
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
    'a journey keeps its id for real-time data, its block, its notices and its codes': {
      given: {
        lines: { id: 'L', mode: 'bus', private_code: 'of the line' },
        kept_journeys: { journey_key: 1, id: 'J', line_id: 'L' },
        imported_journeys: {
          journey_key: 1,
          id: 'a',
          source_id: 'trip',
          block_id: 'b',
          notice_ids: '[n]',
          private_code: '7',
        },
      },
      rows: { source_id: 'trip', block_id: 'TST:Block:b', notice_ids: '[TST:Notice:n]', private_code: '7' },
    },
  },
);

sqlFile(
  'stages/import/passing_times.sql',
  { given: { kept_journeys: { journey_key: 1, id: 'J', shift: 0 } }, defaults: { imported_calls: { journey_key: 1 } } },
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
    'each journey that comes of one in another zone has the times moved by its own shift': {
      given: {
        kept_journeys: [
          { journey_key: 1, id: 'J', shift: -3600 },
          { journey_key: 1, id: 'K', shift: '23:00' },
        ],
        imported_calls: [
          { position: 1, departure: '07:00' },
          { position: 2, arrival: '08:00' },
        ],
      },
      rows: `
        journey_id | arrival | departure
        J          |         | 06:00
        J          | 07:00   |
        K          |         | 30:00
        K          | 31:00   |`,
    },
  },
);

sqlFile(
  'stages/import/blocks.sql',
  { given },
  {
    'a block is listed once with its code, if a journey of it is kept': {
      given: {
        imported_journeys: `
          journey_key | block_id | block_code
          1           | a        |
          2           | a        | 101
          3           |          |
          4           | b        | 102`,
        kept_journeys: [1, 2, 3].map((journey_key) => ({ journey_key })),
      },
      rows: { id: 'TST:Block:a', private_code: '101' },
    },
  },
);

sqlFile(
  'stages/import/dated_journey_ids.sql',
  {
    given: {
      ...given,
      kept_journeys: { journey_key: 1, id: 'J', calendar_id: 'c' },
      imported_dates: ['2026-01-12', '2026-01-13'].map((date) => ({ calendar_id: 'c', date })),
    },
    defaults: { imported_dated_ids: { journey_key: 1 } },
  },
  {
    'an id is kept with its code, if its journey is kept and runs on that date': {
      given: {
        imported_dated_ids: `
          journey_key | date       | id                        | private_code
          1           | 2026-01-12 | ABC:DatedServiceJourney:1 | 7
          1           | 2026-01-14 | off                       |
          2           | 2026-01-12 | left-out                  |`,
      },
      rows: { journey_id: 'J', date: '2026-01-12', id: 'ABC:DatedServiceJourney:1', private_code: '7' },
    },
    'an id that two dates have stays with the first, and the other is told apart': {
      given: { imported_dated_ids: ['2026-01-13', '2026-01-12'].map((date) => ({ id: 'd', date })) },
      query: 'select date, without_id_suffix(id) as given_id, id = given_id as is_same from target.dated_journey_ids',
      rows: `
        date       | given_id                  | is_same
        2026-01-12 | TST:DatedServiceJourney:d | true
        2026-01-13 | TST:DatedServiceJourney:d | false`,
    },
  },
);
