import { sqlFile } from '../../support/sql.js';

/** The tests of the migration of a table, which is given the columns of format 1 that matter. */
const migration = (table, columns, cases) =>
  sqlFile(
    `schemas/migrations/2/${table}.sql`,
    { setup: `create table ${table} (${columns})`, query: `from ${table}` },
    cases,
  );

migration('chains', 'stops varchar, timing varchar', {
  'stops and times joined by dashes become lists': {
    given: { 'main.chains': { stops: 'BOO-RET-LKN', timing: '0-1500-2400-3900' } },
    query: 'select *, typeof(timing) as type from chains',
    rows: { stops: '[BOO, RET, LKN]', timing: '[0, 1500, 2400, 3900]', type: 'INTEGER[]' },
  },
});

migration('flight_routes', 'stops varchar, airports varchar[]', {
  'the stops as text go, and the list stays': {
    given: { 'main.flight_routes': { stops: 'BOO-RET', airports: '[BOO, RET]' } },
    query: 'select route from flight_routes as route',
    rows: { route: '{airports: [BOO, RET]}' },
  },
});

migration('netex_day_types', 'days_of_week varchar', {
  'days parted by any white space become a list': {
    given: { 'main.netex_day_types': [{ days_of_week: ' Monday\n Weekend' }, { days_of_week: '' }] },
    rows: [{ days_of_week: '[Monday, Weekend]' }, { days_of_week: '[]' }],
  },
});

migration('netex_destinations', 'via_ids varchar', {
  'vias on lines of their own become a list, and none an empty one': {
    given: { 'main.netex_destinations': [{ via_ids: 'a b\nc' }, { via_ids: null }] },
    rows: [{ via_ids: '[a b, c]' }, { via_ids: '[]' }],
  },
});

migration('netex_journeys', 'day_type_ids varchar', {
  'day types on lines of their own become a list, and none an empty one': {
    given: { 'main.netex_journeys': [{ day_type_ids: 'a b\nc' }, { day_type_ids: null }] },
    rows: [{ day_type_ids: '[a b, c]' }, { day_type_ids: '[]' }],
  },
});

for (const table of ['netex_passing_times', 'row_fixes'])
  migration(table, 'turn integer', {
    'the turn becomes the position': { given: { [`main.${table}`]: { turn: 2 } }, rows: { position: 2 } },
  });

sqlFile(
  'schemas/migrations/2/journey_day_types.sql',
  {
    setup: `
      create table journey_day_types as from target.journey_day_types;
      create table day_type_dates as from target.day_type_dates;
      create view dated_journeys as select 'stale' as journey_id`,
  },
  {
    'journeys with the same day types share a calendar, and have each of its dates once': {
      given: {
        'main.day_type_dates': `
          day_type_id | date
          mon         | 2026-01-12
          both        | 2026-01-12
          both        | 2026-01-13`,
        'main.journey_day_types': `
          journey_id | day_type_id
          a          | mon
          a          | both
          b          | both
          b          | mon
          c          | mon`,
      },
      query: `
        select journey_id, date, min(journey_id) over (partition by calendar_key) as first_of_calendar
        from dated_journeys join journey_calendars using (journey_id)`,
      rows: `
        journey_id | date       | first_of_calendar
        a          | 2026-01-12 | a
        a          | 2026-01-13 | a
        b          | 2026-01-12 | a
        b          | 2026-01-13 | a
        c          | 2026-01-12 | c`,
    },
  },
);

sqlFile(
  'schemas/migrations/2/leg_links.sql',
  {
    setup: ['legs', 'leg_links', 'chain_settings']
      .map((table) => `create table ${table} as from target.${table}`)
      .join(';'),
    defaults: { 'main.legs': { airline: 'WF', flight_number: '1', suffix: '' } },
  },
  {
    'the breaks between chains are worked out from the stored links': {
      given: {
        'main.chain_settings': { max_layover_seconds: 3 * 3600 },
        'main.legs': `
          leg_id | origin | destination | departs_at | arrives_at
          1      | BOO    | RET         | 07:00      | 08:00
          2      | SVJ    | RET         | 07:30      | 08:10
          3      | RET    | LKN         | 08:30      | 09:00
          4      | LKN    | BOO         | 12:00      | 13:00`,
        'main.leg_links': { leg_id: 3, previous_leg_id: 2 },
      },
      query: 'from chain_breaks',
      rows: `
        leg_id | other_leg_id | reason
        1      | 3            | lost_to_other_arrival
        2      | 1            | other_airport
        4      | 3            | long_layover`,
    },
  },
);

migration('airports', 'iata varchar', {
  "only Avinor's own airports are covered": {
    given: { 'main.airports': ['OSL', 'TRF', 'CPH'].map((iata) => ({ iata })) },
    query: 'select iata, is_abroad from airports where is_covered and not exists (from extra_flights)',
    rows: { iata: 'OSL', is_abroad: false },
  },
});

migration('dump_files', 'file varchar', {
  'a dump has borrowed nothing': { query: 'from borrowed_airports, moved_rows', rows: [] },
});

migration('listings', 'row_id integer', { 'there are no extra legs': { query: 'from extra_legs', rows: [] } });

sqlFile(
  'schemas/migrations/4/dataset.sql',
  { setup: 'create table dataset (codespace varchar)', query: 'select is_flights from main.dataset' },
  {
    'a timetable without legs is not flights, whatever its codespace': {
      given: { 'main.dataset': { codespace: 'AVI' } },
      rows: { is_flights: false },
    },
  },
);

sqlFile(
  'schemas/migrations/4/merged_dataset.sql',
  {
    setup: 'create table merged_dataset (file varchar); create table merged_inputs (file varchar, format varchar)',
    query: 'select file, is_flights from main.merged_dataset order by file',
  },
  {
    "an input is flights if its format was Avinor's": {
      given: {
        'main.merged_dataset': [{ file: 'a' }, { file: 'b' }],
        'main.merged_inputs': [
          { file: 'a', format: 'gtfs' },
          { file: 'b', format: 'avinor' },
        ],
      },
      rows: [
        { file: 'a', is_flights: false },
        { file: 'b', is_flights: true },
      ],
    },
  },
);

sqlFile(
  'schemas/migrations/4/legs.sql',
  { query: 'from main.flight_dataset' },
  {
    'flights get the codespace and zone that their SQL used to name': {
      rows: { codespace: 'AVI', time_zone: 'Europe/Oslo' },
    },
  },
);

sqlFile(
  'schemas/migrations/4/store_format.sql',
  { setup: 'create table store_format as select 3 as version', query: 'from main.store_format' },
  { 'a store has no digest of its schemas until the migration ends': { rows: { version: 3, schemas_digest: null } } },
);
