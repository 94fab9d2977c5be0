import { sqlFile } from '../../support/sql.js';

const at = (table) => `formats/merged/import/${table}.sql`;

const merged_inputs = ['a.zip', 'b.zip', 'c.zip'].map((file, index) => ({ position: index + 1, file }));

sqlFile(
  at('shared_stops'),
  { given: { merged_inputs, merged_dataset: merged_inputs.map(({ file }) => ({ file, is_flights: false })) } },
  {
    'at a quay, the stops of the first input stay and the others become one of them': {
      given: {
        merged_stops: `
        id | quay_id | file
        y  | Q       | a.zip
        x  | Q       | a.zip
        x  | Q       | b.zip
        b  | Q       | b.zip
        c  | R       | c.zip
        d  |         | a.zip
        e  |         | b.zip`,
      },
      rows: `
        id | shared_id
        x  | x
        y  | y
        b  | x
        c  | c
        d  | d
        e  | e`,
    },
    'an input that only has the codespace of flights keeps its place': {
      given: {
        merged_stops: [
          { id: 'ABC:Stop:1', quay_id: 'Q', file: 'a.zip' },
          { id: 'AVI:Stop:OSL', quay_id: 'Q', file: 'c.zip' },
        ],
      },
      rows: ['ABC:Stop:1', 'AVI:Stop:OSL'].map((id) => ({ id, shared_id: 'ABC:Stop:1' })),
    },
    'flights count as the first input': {
      given: {
        merged_dataset: merged_inputs.map(({ file }) => ({ file, is_flights: file === 'c.zip' })),
        merged_stops: [
          { id: 'ABC:Stop:1', quay_id: 'Q', file: 'a.zip' },
          { id: 'AVI:Stop:OSL', quay_id: 'Q', file: 'c.zip' },
        ],
      },
      rows: ['ABC:Stop:1', 'AVI:Stop:OSL'].map((id) => ({ id, shared_id: 'AVI:Stop:OSL' })),
    },
  },
);

sqlFile(
  at('imported_stops'),
  {},
  {
    'a stop that stays takes what it lacks from another at its quay, but never the ids of that': {
      given: {
        shared_stops: [
          { id: 'gone', shared_id: 'stays' },
          { id: 'stays', shared_id: 'stays' },
        ],
        merged_stops: `
        id    | name  | latitude | platform_code | source_id | gtfs
        gone  | Other | 60       | 1             | 11        | {"stop_id": "11"}
        stays | Own   |          |               |           |
        stays | Later |          | 2             | 22        |`,
      },
      rows: { id: 'stays', name: 'Own', latitude: 60, platform_code: '2', source_id: null, gtfs: null },
    },
  },
);

for (const [table, thing, column] of [
  ['stop_places', 'stop place', 'description'],
  ['zones', 'zone', 'name'],
  ['notices', 'notice', 'text'],
])
  sqlFile(
    at(`imported_${table}`),
    {},
    {
      [`a ${thing} that two inputs have is as the first describes it`]: {
        given: {
          [`merged_${table}`]: `
          id | ${column}
          a  | Old
          b  | Other
          a  | New`,
        },
        rows: [
          { id: 'a', [column]: 'Old' },
          { id: 'b', [column]: 'Other' },
        ],
      },
    },
  );

sqlFile(
  at('imported_organisations'),
  {},
  {
    'each authority and operator is there once, as the first input describes it': {
      given: {
        merged_authorities: [
          { id: 'A', phone: '9' },
          { id: 'A', phone: '1' },
        ],
        merged_operators: [
          { id: 'O', phone: '8' },
          { id: 'O', phone: '2' },
        ],
      },
      rows: [
        { id: 'A', phone: '9' },
        { id: 'O', phone: '8' },
      ],
    },
  },
);

sqlFile(
  at('imported_dataset'),
  { given: { merged_inputs } },
  {
    'the whole takes after the first input, with the first known language, the latest timestamp and all the zones': {
      given: {
        merged_dataset: `
        file  | codespace | participant | time_zone       | language | published_at | is_synthetic | has_own_stops
        c.zip | AAA       | Third       | Europe/Helsinki | fi       | 08:00        | true         | false
        b.zip | BBB       | Second      | Europe/Oslo     | no       | 09:00        | false        | true
        a.zip | CCC       | First       | Europe/Oslo     | und      | 07:00        | false        | false`,
      },
      query: 'select * replace (list_sort(time_zones) as time_zones) from target.imported_dataset',
      rows: {
        codespace_hint: 'CCC',
        participant: 'First',
        time_zone: 'Europe/Oslo',
        time_zones: '[Europe/Helsinki, Europe/Oslo]',
        language: 'no',
        published_at: '09:00',
        is_synthetic: true,
        has_own_stops: true,
      },
    },
  },
);

const JOURNEYS = {
  merged_dataset: [
    { file: 'a.zip', time_zone: 'Europe/Oslo' },
    { file: 'b.zip', time_zone: 'Europe/Helsinki' },
  ],
  merged_patterns: `
    id | line_id | name | direction
    P  | L       | Out  | outbound
    R  | M       | Home |`,
  merged_journeys: `
    id | file  | pattern_id | block_id
    J  | a.zip | P          | B
    K  | b.zip | R          |`,
  merged_journey_day_types: ['J', 'K'].map((journey_id) => ({ journey_id, day_type_id: 'D' })),
};

/** For a table that names journeys by their keys: its rows, with the id of each. */
const byJourney = (table) => ({
  given: JOURNEYS,
  after: ['input_journeys', 'imported_journeys'].map(at),
  query: `select own.*, journeys.id as journey from target.${table} as own join target.imported_journeys as journeys using (journey_key)`,
});

sqlFile(
  at('imported_journeys'),
  { given: JOURNEYS, after: [at('input_journeys')] },
  {
    'a journey has the zone of its input, its place there, and what its pattern and block say': {
      given: {
        merged_blocks: { id: 'B', private_code: '101' },
        merged_origins: { file: 'a.zip', journey_id: 'J', place: 'row 1' },
      },
      rows: `
        id | place        | time_zone       | line_id | pattern_name | direction | path_id | block_code
        J  | a.zip: row 1 | Europe/Oslo     | L       | Out          | outbound  | P       | 101
        K  | b.zip        | Europe/Helsinki | M       | Home         |           | R       |`,
    },
    'a journey that an input left out has its reason, and a key that no other has': {
      given: {
        merged_origins: { file: 'b.zip', source_id: 't', place: 'row 2', reason: 'missing_time', detail: 'Call 2' },
      },
      query:
        'select *, count(*) over (partition by journey_key) as with_key from target.imported_journeys qualify fault is not null',
      rows: { id: 't', place: 'b.zip: row 2', fault: 'missing_time', detail: 'Call 2', with_key: 1 },
    },
    'a journey that an input left out is on the line that its own has become': {
      given: {
        merged_lines: [
          { id: 'L', source_id: '10', file: 'a.zip' },
          { id: 'M', source_id: '10', file: 'b.zip' },
        ],
        merged_origins: { file: 'b.zip', source_id: 't', line_id: '10', reason: 'missing_time' },
      },
      query: 'from target.imported_journeys where fault is not null',
      rows: { id: 't', line_id: 'M' },
    },
  },
);

sqlFile(at('imported_calls'), byJourney('imported_calls'), {
  'a call has its times, its shared stop, its requests, and its sign with the vias in order': {
    given: {
      shared_stops: [
        { id: 'a', shared_id: 'a' },
        { id: 'b', shared_id: 'a' },
      ],
      merged_destinations: `
        id   | front_text | via_ids
        town | Town       | [port, hill]
        hill | Hill       | []
        port | Port       | []`,
      merged_pattern_stops: `
        pattern_id | position | stop_id | destination_id | boarding_request
        P          | 1        | a       | town           | phoneCall
        P          | 2        | b       |                |
        R          | 1        | b       | hill           |`,
      merged_passing_times: `
        journey_id | position | arrival | departure
        J          | 1        |         | 07:00
        J          | 2        | 08:00   |
        K          | 1        |         | 25:00`,
    },
    rows: `
        journey | position | stop_id | arrival | departure | sign               | boarding_request
        J       | 1        | a       |         | 07:00     | [Town, Port, Hill] | phoneCall
        J       | 2        | a       | 08:00   |           |                    |
        K       | 1        | a       |         | 25:00     | [Hill]             |`,
  },
});

sqlFile(
  at('imported_dates'),
  { given: JOURNEYS, after: ['input_journeys', 'input_days', 'imported_journeys'].map(at) },
  {
    'a journey has each date of its day types once': {
      given: {
        merged_journey_day_types: `
        journey_id | day_type_id
        J          | mon
        J          | both
        K          | mon`,
        merged_day_type_dates: `
        day_type_id | date
        mon         | 2026-01-12
        both        | 2026-01-12
        both        | 2026-01-13
        unused      | 2026-01-14`,
      },
      query: 'select id, date from target.imported_dates left join target.imported_journeys using (calendar_id)',
      rows: `
        id | date
        J  | 2026-01-12
        J  | 2026-01-13
        K  | 2026-01-12`,
    },
  },
);

sqlFile(at('imported_dated_ids'), byJourney('imported_dated_ids'), {
  'a dated journey keeps its journey, its id and its code': {
    given: { merged_dated_journey_ids: { journey_id: 'K', date: '2026-01-12', id: 'd', private_code: '7' } },
    rows: { journey: 'K', date: '2026-01-12', id: 'd', private_code: '7' },
  },
});

sqlFile(
  at('imported_lines'),
  {},
  {
    'a line has its input for its place, and its network once though two inputs have that': {
      given: {
        merged_lines: { id: 'L', name: 'Shore', network_id: 'N', file: 'b.zip' },
        merged_networks: ['a.zip', 'b.zip'].map((file) => ({ id: 'N', name: 'Coast', authority_id: 'A', file })),
      },
      rows: { id: 'L', name: 'Shore', place: 'b.zip', network_id: 'N', network_name: 'Coast', authority_id: 'A' },
    },
  },
);

const DRAWN = { id: 'drawn', points: '[[60, 10], [61, 11]]' };
const merged_links = [DRAWN, { id: 'bare' }];

sqlFile(
  at('imported_links'),
  { given: { merged_links } },
  {
    'only a link with points is taken': { rows: DRAWN },
  },
);

sqlFile(
  at('imported_paths'),
  { given: { merged_links }, after: [at('imported_links')] },
  {
    'a pattern is a path of its hops that are drawn': {
      given: {
        merged_pattern_stops: ['bare', 'drawn', null].map((link_id, index) => ({
          pattern_id: 'P',
          position: index + 1,
          link_id,
        })),
      },
      rows: { path_id: 'P', position: 2, link_id: 'drawn' },
    },
  },
);

sqlFile(
  at('imported_transfers'),
  { given: JOURNEYS, after: ['input_journeys', 'imported_journeys'].map(at), isOrdered: true },
  {
    'transfers keep their order, with one stop for each quay and the keys of their journeys': {
      given: {
        imported_stops: [
          { id: 'a1', quay_id: 'A' },
          { id: 'a2', quay_id: 'A' },
          { id: 'b', quay_id: 'B' },
          { id: 'c' },
        ],
        merged_transfers: `
        id | from_quay_id | from_journey_id | to_quay_id | to_stop_place_id | to_line_id | to_journey_id | kind
        z  | A            | J               | B          |                  |            | K             | stay_seated
        y  | B            |                 |            | S                | M          |               | forbidden`,
      },
      query: `
        select transfers.*, feeder.id as feeder, onward.id as onward from target.imported_transfers as transfers
        left join target.imported_journeys as feeder on feeder.journey_key = from_journey_key
        left join target.imported_journeys as onward on onward.journey_key = to_journey_key
        order by position`,
      rows: `
        from_stop_id | feeder | to_stop_id | to_stop_place_id | to_line_id | onward | kind
        a1           | J      | b          |                  |            | K      | stay_seated
        b            |        |            | S                | M          |        | forbidden`,
    },
  },
);
