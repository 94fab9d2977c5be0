// The SQL that tells whether the inputs of a merge connect.
import { sqlFile } from '../../support/sql.js';

const at = (table) => `formats/merged/import/${table}.sql`;
const merged_inputs = ['a', 'b', 'c'].map((file, index) => ({ position: index + 1, file }));

/** The tables of three inputs, from journeys such as "b 07:00 12 13": its input, its departure and its days of January. */
function inputsWith(journeys, { stops = {}, zones = {}, codes = {}, lineCodes = {}, lasts = {} } = {}) {
  const rows = Object.entries(journeys).map(([id, text]) => {
    const [file, time, ...days] = text.split(' ');
    const [hours, minutes] = time.split(':').map(Number);
    return { id, file, departure: hours * 3600 + minutes * 60, days };
  });
  return {
    merged_inputs,
    merged_dataset: merged_inputs.map(({ file }) => ({ file, time_zone: zones[file] ?? 'Europe/Oslo' })),
    merged_journeys: rows.map(({ id, file }) => ({ id, file, pattern_id: file, public_code: codes[id] })),
    merged_patterns: merged_inputs.map(({ file }) => ({ id: file, line_id: file })),
    merged_lines: merged_inputs.map(({ file }) => ({ id: file, public_code: lineCodes[file] })),
    merged_pattern_stops: merged_inputs.flatMap(({ file }) => [
      { pattern_id: file, position: 1, stop_id: 'start' },
      { pattern_id: file, position: 2, stop_id: file },
    ]),
    merged_stops: [
      { id: 'start', name: 'Start', quay_id: 'S' },
      ...merged_inputs.map(({ file }) => ({
        id: file,
        name: 'End',
        quay_id: file,
        latitude: 60,
        longitude: 10,
        ...stops[file],
      })),
    ],
    merged_passing_times: rows.flatMap(({ id, departure }) => [
      { journey_id: id, position: 1, departure },
      { journey_id: id, position: 2, arrival: departure + (lasts[id] ?? 600) },
    ]),
    merged_journey_day_types: rows.map(({ id }) => ({ journey_id: id, day_type_id: id })),
    merged_day_type_dates: rows.flatMap(({ id, days }) =>
      days.map((day) => ({ day_type_id: id, date: `2026-01-${day}` })),
    ),
  };
}

const STEPS = ['input_journeys', 'input_days', 'twin_journeys', 'duplicate_journeys', 'duplicate_dates'];
const before = (table) => STEPS.slice(0, STEPS.indexOf(table)).map(at);
const TWICE = { J: 'a 07:00 12', K: 'b 07:00 12' };
const K_IS_J = { journey_id: 'K', twin_id: 'J' };

sqlFile(
  at('input_journeys'),
  {},
  {
    'journeys that take the same time have one timing, whenever they leave': {
      given: inputsWith({ J: 'a 07:00 12', K: 'b 08:00 12', L: 'b 08:00 12' }, { lasts: { L: 660 } }),
      query: 'select list(journey_id order by journey_id) as ids from target.input_journeys group by timing_key',
      rows: [{ ids: '[J, K]' }, { ids: '[L]' }],
    },
  },
);

sqlFile(
  at('input_days'),
  { after: before('input_days') },
  {
    'a date starts by the clocks of its own input': {
      given: inputsWith(TWICE, { zones: { b: 'Europe/Helsinki' } }),
      query: 'select input, to_timestamp(start) as start from target.input_days',
      rows: `
      input | start
      a     | 2026-01-11 23:00
      b     | 2026-01-11 22:00`,
    },
  },
);

sqlFile(
  at('twin_journeys'),
  { after: before('twin_journeys') },
  {
    'the same journey in a later input has a twin': { given: inputsWith(TWICE), rows: K_IS_J },
    'one within an input has none': {
      given: inputsWith({ J: 'a 07:00 12', K: 'a 07:00 12', L: 'b 09:00 12' }),
      rows: [],
    },
    'nor has one on other dates': { given: inputsWith({ J: 'a 07:00 12', K: 'b 07:00 13' }), rows: [] },
    'nor one that arrives later': { given: inputsWith(TWICE, { lasts: { K: 660 } }), rows: [] },
    'nor one to a stop 111 m away': { given: inputsWith(TWICE, { stops: { b: { latitude: 60.001 } } }), rows: [] },
    'nor one with another number': { given: inputsWith(TWICE, { codes: { J: 'SK1', K: 'DY1' } }), rows: [] },
    'nor one on a line with another number': { given: inputsWith(TWICE, { lineCodes: { a: '1', b: '2' } }), rows: [] },
    'its own number outranks its line’s': {
      given: inputsWith(TWICE, { codes: { J: 'SK 1', K: 'sk1' }, lineCodes: { a: '1', b: '2' } }),
      rows: K_IS_J,
    },
    'a stop without a position is known by its name': {
      given: inputsWith(
        { ...TWICE, L: 'c 07:00 12' },
        { stops: { b: { latitude: null }, c: { latitude: null, name: 'Other' } } },
      ),
      rows: K_IS_J,
    },
    'the instants count, and not the zone or the operating date': {
      given: inputsWith(
        { J: 'a 23:30 12', K: 'b 00:30 13', L: 'b 23:30 12', M: 'a 24:10 14', N: 'c 00:10 15' },
        { zones: { b: 'Europe/Helsinki' } },
      ),
      rows: [K_IS_J, { journey_id: 'N', twin_id: 'M' }],
    },
  },
);

const THRICE = inputsWith({ J: 'a 07:00 12', K: 'b 07:00 12 13', L: 'c 07:00 12 13 14', M: 'c 07:00 13' });

sqlFile(
  at('duplicate_journeys'),
  { after: before('duplicate_journeys') },
  {
    'a journey counts for the first input that has it': {
      given: THRICE,
      rows: `
      journey_id | twin_id | twin_input
      K          | J       | a
      L          | J       | a
      M          | K       | b`,
    },
  },
);

sqlFile(
  at('duplicate_dates'),
  { after: before('duplicate_dates') },
  {
    'a journey is a duplicate on the dates of any of its twins': {
      given: THRICE,
      query: `
      select journey_id, list(day(date) order by date) filter (has_twin) as twice, count(*) as dates
      from target.duplicate_dates join target.duplicate_journeys using (dates_key) group by all`,
      rows: `
      journey_id | twice    | dates
      K          | [12]     | 2
      L          | [12, 13] | 3
      M          | [13]     | 1`,
    },
  },
);

sqlFile(
  at('imported_dates'),
  {
    after: [...STEPS, 'imported_journeys'].map(at),
    query: `
      select id, fault, list(day(date) order by date) filter (fault is null) as days
      from target.imported_journeys left join target.imported_dates using (calendar_id) group by all`,
  },
  {
    'to drop duplicates takes only the dates that an earlier input has': {
      given: { ...THRICE, import_settings: { drops_duplicates: true } },
      rows: `
        id | fault     | days
        J  |           | [12]
        K  |           | [13]
        L  |           | [14]
        M  | duplicate |`,
    },
  },
);

sqlFile(
  at('stop_inputs'),
  {},
  {
    'a quay has each input whose journeys call at any of its stops': {
      setup: `
      insert into source.merged_journeys (id, file) values ('J', 'a'), ('K', 'b'), ('dropped', 'c');
      insert into target.kept_journeys by name
      select rowid as journey_key, if(id = 'J', 'P', 'R') as pattern_id, if(id = 'J', 'air', 'bus') as line_id
      from source.merged_journeys where id != 'dropped'`,
      given: {
        lines: [
          { id: 'air', mode: 'air' },
          { id: 'bus', mode: 'bus' },
        ],
        pattern_stops: [
          { pattern_id: 'P', stop_id: 'x' },
          { pattern_id: 'R', stop_id: 'y' },
        ],
        stops: [
          { id: 'x', quay_id: 'Q' },
          { id: 'y', quay_id: 'Q' },
        ],
      },
      rows: `
      quay_id | stop_id | input | has_flights
      Q       | x       | a     | true
      Q       | x       | b     | false`,
    },
  },
);

const stops = `
  id | name    | quay_id | stop_place_id | latitude | longitude
  x  | Airport | X       |               | 60       | 10
  y  | Track 1 | Y       | S             | 60.001   | 10
  y2 | Track 1 | Y       | S             | 60.001   | 10
  z  | Track 2 | Z       | S             | 60.002   | 10`;
const stop_inputs = `
  quay_id | stop_id | input
  X       | x       | a
  Y       | y       | b
  Z       | z       | b
  Z       | z       | c`;
const bothWays = (from, to, more) => [
  { from_stop_id: from, to_stop_id: to, ...more },
  { from_stop_id: to, to_stop_id: from, ...more },
];

sqlFile(
  at('given_changes'),
  {},
  {
    'a row for a stop place joins each of its quays once': {
      given: {
        stops,
        stop_inputs,
        given_transfers: { line: 2, from_stop: 'S', to_stop: 'X', minimum_seconds: 60 },
        given_stops: [{ name: 'X', stop_id: 'x' }, ...['y', 'y2', 'z'].map((stop_id) => ({ name: 'S', stop_id }))],
      },
      rows: ['y', 'z'].map((from_stop_id) => ({ from_stop_id, to_stop_id: 'x', minimum_seconds: 60 })),
    },
  },
);

sqlFile(
  at('imported_transfers.given'),
  {},
  {
    'a row gives a minimum time or a ban, and one with neither gives nothing': {
      given: {
        stop_quays: ['x', 'y'].map((id) => ({ id: `imported ${id}`, stop_id: id })),
        given_changes: `
        line | from_stop_id | to_stop_id | is_forbidden | minimum_seconds
        2    | x            | y          | false        | 0
        3    | y            | x          | true         |
        4    | x            | x          | false        |`,
      },
      rows: `
      position | from_stop_id | kind         | minimum_seconds
      -1       | imported x   | minimum_time | 0
      -2       | imported y   | forbidden    |`,
    },
  },
);

sqlFile(
  at('meeting_places'),
  { given: { merged_inputs, stop_inputs } },
  {
    'inputs meet at a shared quay, by a walk, and by a transfer in either direction': {
      given: {
        nearby_stops: bothWays('x', 'y', { metres: 111 }),
        given_changes: { from_stop_id: 'z', to_stop_id: 'x', minimum_seconds: 60 },
      },
      rows: `
      input | stop_id | other_input | other_stop_id | kind     | metres
      b     | z       | c           | z             | shared   | 0
      a     | x       | b           | y             | walk     | 111
      a     | x       | b           | z             | transfer |
      a     | x       | c           | z             | transfer |`,
    },
    'a walk that is forbidden both ways joins nothing': {
      given: { nearby_stops: bothWays('x', 'y'), given_changes: bothWays('x', 'y', { is_forbidden: true }) },
      rows: { kind: 'shared' },
    },
  },
);

sqlFile(
  at('proposed_transfers'),
  { given: { stops }, isOrdered: true },
  {
    'the user’s rows come first, as they were typed, and then the walks that they lack': {
      given: {
        nearby_stops: bothWays('x', 'y', { minimum_seconds: 1920 }),
        given_transfers: `
        line | from_stop | to_stop | is_forbidden | minimum_seconds
        2    | Airport   | Y       | false        | 90
        3    | Gone      | Y       | true         |`,
        given_changes: { line: 2, from_stop_id: 'x', to_stop_id: 'y' },
      },
      rows: `
      from_stop | to_stop | minutes   | from_name | metres | remark
      Airport   | Y       | 1.5       | Airport   | 111    |
      Gone      | Y       | forbidden |           |        | The timetable lacks a stop
      y         | x       | 32        | Track 1   | 111    | Proposed`,
    },
    'nothing is proposed against an input’s own rule for a stop place': {
      given: {
        nearby_stops: bothWays('y', 'z', { minimum_seconds: 240 }),
        transfers: { from_stop_place_id: 'S', to_stop_place_id: 'S', kind: 'forbidden' },
      },
      rows: [],
    },
  },
);

sqlFile(
  at('import_notes.merged'),
  {},
  {
    'rows with unknown stops are counted, and the first is named': {
      given: {
        given_stops: { name: 'X', stop_id: 'x' },
        given_transfers: `
        line | place   | from_stop | to_stop | minimum_seconds
        2    | t.csv:2 | X         | X       | 60
        3    | t.csv:3 | X         | Gone    | 60
        4    | t.csv:4 | Lost      | Gone    | 60`,
      },
      rows: {
        message:
          'The table of transfers has 2 rows that cannot be used, since the timetable has no stop "Gone" (t.csv:3) or 1 other.',
      },
    },
  },
);
