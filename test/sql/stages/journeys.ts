import { createHash } from 'node:crypto';
import { sqlFile } from '../../support/sql.js';
import { flight_dataset } from './flight-dataset.js';

const defaults = {
  chains: { airline: 'WF', flight_number: '1', suffix: '', stops: '[BOO, TOS]', timing: '[0, 3600]' },
};

/** An id ends in the first 60 bits of a hash of the journey's stops, start and timing. */
const idOf = (prefix, content) =>
  `AVI:ServiceJourney:${prefix}-${BigInt(`0x${createHash('sha256').update(content).digest('hex').slice(0, 15)}`)}`;

sqlFile(
  'stages/journeys/chain_journeys.sql',
  { defaults, given: { flight_dataset } },
  {
    'the date and start are those of the first departure in Oslo, in winter and in summer': {
      given: {
        chains: `
      chain_id | departs_at
      1        | 2026-01-12 22:59
      2        | 2026-01-12 23:00
      3        | 2026-07-01 21:59
      4        | 2026-07-01 22:00`,
      },
      rows: `
      chain_id | date       | start
      1        | 2026-01-12 | 23:59
      2        | 2026-01-13 | 00:00
      3        | 2026-07-01 | 23:59
      4        | 2026-07-02 | 00:00`,
    },
    'a departure between midnight and the spring clock change belongs to the day before': {
      given: {
        chains: `
      chain_id | departs_at
      1        | 2026-03-28 22:59
      2        | 2026-03-28 23:00
      3        | 2026-03-29 00:59
      4        | 2026-03-29 01:00`,
      },
      rows: `
      chain_id | date       | start
      1        | 2026-03-28 | 23:59
      2        | 2026-03-28 | 24:00
      3        | 2026-03-28 | 25:59
      4        | 2026-03-29 | 03:00`,
    },
    'of the two 02:30s in autumn, the first belongs to the day before': {
      given: {
        chains: `
      chain_id | departs_at
      1        | 2026-10-24 22:00
      2        | 2026-10-25 00:30
      3        | 2026-10-25 01:00
      4        | 2026-10-25 01:30`,
      },
      rows: `
      chain_id | date       | start
      1        | 2026-10-24 | 24:00
      2        | 2026-10-24 | 26:30
      3        | 2026-10-25 | 02:00
      4        | 2026-10-25 | 02:30`,
    },
    'flights with the same number, stops and local times share an id, whatever their season or suffix': {
      given: {
        chains: `
      chain_id | flight_number | suffix | departs_at       | stops      | timing
      1        | 1             | ''     | 2026-01-12 06:00 | [BOO, TOS] | [0, 3600]
      2        | 1             | A      | 2026-07-01 05:00 | [BOO, TOS] | [0, 3600]
      3        | 2             | ''     | 2026-01-12 06:00 | [BOO, TOS] | [0, 3600]
      4        | 1             | ''     | 2026-01-13 06:00 | [BOO, ALF] | [0, 3600]
      5        | 1             | ''     | 2026-01-14 06:00 | [BOO, TOS] | [0, 3900]
      6        | 1             | ''     | 2026-03-29 00:00 | [BOO, TOS] | [0, 3600]`,
      },
      rows: [
        { chain_id: 1, journey_id: idOf('WF1-07', 'BOO-TOS 25200 0-3600') },
        { chain_id: 2, journey_id: idOf('WF1-07', 'BOO-TOS 25200 0-3600') },
        { chain_id: 3, journey_id: idOf('WF2-07', 'BOO-TOS 25200 0-3600') },
        { chain_id: 4, journey_id: idOf('WF1-07', 'BOO-ALF 25200 0-3600') },
        { chain_id: 5, journey_id: idOf('WF1-07', 'BOO-TOS 25200 0-3900') },
        { chain_id: 6, journey_id: idOf('WF1-01', 'BOO-TOS 90000 0-3600') },
      ],
    },
  },
);

sqlFile(
  'stages/journeys/dataset.sql',
  {
    given: {
      flight_dataset,
      authority: { code: 'Avinor' },
      chains: [{ departs_at: '09:00' }, { departs_at: '08:00' }],
    },
  },
  {
    'the timestamp is the latest instant of the feed, and one synthetic file marks the whole': {
      given: {
        dump_files: `
        feed_time                 | is_synthetic
        2026-01-12T03:00:00Z      | false
        2026-01-12T03:30:00+01:00 | true
        yesterday                 | false`,
      },
      rows: `
        codespace | participant | time_zone   | language | published_at | has_own_stops | is_synthetic
        AVI       | Avinor      | Europe/Oslo | no       | 03:00        | false         | true`,
    },
    'without a time in the feed, the timestamp is the first departure': {
      given: { dump_files: { is_synthetic: false } },
      rows: { published_at: '08:00', is_synthetic: false },
    },
  },
);

sqlFile(
  'stages/journeys/day_type_dates.sql',
  { given: { flight_dataset } },
  {
    'each date has one day type, named by its year, month, weekday and day': {
      given: { chain_journeys: [{ date: '2026-01-12' }, { date: '2026-01-12' }, { date: '2027-05-02' }] },
      rows: `
      day_type_id                 | date
      AVI:DayType:2026-Jan_Mon_12 | 2026-01-12
      AVI:DayType:2027-May_Sun_02 | 2027-05-02`,
    },
  },
);

sqlFile(
  'stages/journeys/journey_day_types.sql',
  {},
  {
    'a journey has each of its dates once, even if two chains run on it': {
      given: {
        day_type_dates: `
        day_type_id | date
        mon         | 2026-01-12
        tue         | 2026-01-13`,
        chain_journeys: `
        chain_id | journey_id | date
        1        | a          | 2026-01-12
        2        | a          | 2026-01-12
        3        | a          | 2026-01-13
        4        | b          | 2026-01-13`,
      },
      rows: `
      journey_id | day_type_id
      a          | mon
      a          | tue
      b          | tue`,
    },
  },
);

const chain_journeys = `
  chain_id | journey_id | start
  1        | a          | 23:00
  2        | a          | 23:00`;

sqlFile(
  'stages/journeys/journeys.sql',
  {
    defaults,
    given: {
      chain_journeys,
      flight_routes: `
        airline | airports   | pattern_id
        WF      | [BOO, TOS] | wf
        SK      | [BOO, TOS] | sk`,
      patterns: [
        { id: 'wf', name: 'Bodø-Tromsø' },
        { id: 'sk', name: 'Bodø-Tromsø' },
      ],
    },
  },
  {
    'chains with one id are one journey on the pattern of their airline, and its code has no suffix': {
      given: { chains: [{ chain_id: 1 }, { chain_id: 2, suffix: 'A' }] },
      rows: { id: 'a', pattern_id: 'wf', name: 'WF1 Bodø-Tromsø', public_code: 'WF1' },
    },
    'different times under one id stay two rows, so that the key shows the collision': {
      given: { chains: [{ chain_id: 1 }, { chain_id: 2, timing: '[0, 60]' }] },
      rows: [{ id: 'a' }, { id: 'a' }],
    },
  },
);

sqlFile(
  'stages/journeys/passing_times.sql',
  {},
  {
    'times count on past midnight, with no arrival at the first stop and no departure from the last': {
      given: { chain_journeys, chains: [1, 2].map((chain_id) => ({ chain_id, timing: '[0, 1500, 2400, 4500]' })) },
      rows: `
      journey_id | position | arrival | departure
      a          | 1        |         | 23:00
      a          | 2        | 23:25   | 23:40
      a          | 3        | 24:15   |`,
    },
  },
);
