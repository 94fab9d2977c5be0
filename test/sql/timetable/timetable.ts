import { createHash } from 'node:crypto';
import { sqlFile } from '../../support/sql.js';

const SOUND = {
  dataset: { codespace: 'TST' },
  journeys: { id: 'J', pattern_id: 'P' },
  journey_day_types: { journey_id: 'J', day_type_id: 'D' },
  pattern_stops: [{ position: 1 }, { position: 2 }],
  passing_times: [
    { position: 1, departure: '07:00' },
    { position: 2, arrival: '08:00' },
  ],
};

const BAD_STOPS = {
  message: 'The journey J has a pattern whose stops in target.pattern_stops are not two or more, counted from 1.',
};
const BAD_TIMES = {
  message: 'The journey J does not have a time in target.passing_times for each stop of its pattern.',
};

sqlFile(
  'timetable/whole_journeys.sql',
  { given: SOUND, defaults: { pattern_stops: { pattern_id: 'P' }, passing_times: { journey_id: 'J' } } },
  {
    'a journey with a day type and a time at each of two stops is sound': { rows: [] },
    'each journey without a day type is named': {
      given: { journeys: [{ id: 'L' }, { id: 'K' }] },
      rows: ['K', 'L'].map((id) => ({ message: `The journey ${id} has no day type in target.journey_day_types.` })),
    },
    'a pattern needs two stops': { given: { pattern_stops: { position: 1 } }, rows: BAD_STOPS },
    'the stops of a pattern may not skip a number': {
      given: { pattern_stops: [{ position: 1 }, { position: 3 }] },
      rows: BAD_STOPS,
    },
    'a journey needs passing times': { given: { passing_times: [] }, rows: BAD_TIMES },
    'a passing time needs a time': {
      given: { passing_times: [{ position: 1, departure: '07:00' }, { position: 2 }] },
      rows: BAD_TIMES,
    },
    'a timetable needs a journey': {
      given: { journeys: [] },
      rows: { message: 'target.journeys has no row, and a timetable cannot be empty.' },
    },
    'a timetable needs its one dataset row': {
      given: { dataset: [] },
      rows: { message: 'target.dataset has 0 rows, and must have one.' },
    },
  },
);

const serviceOf = (...dates) => `${dates[0]}-${createHash('sha256').update(dates.join()).digest('hex').slice(0, 16)}`;

sqlFile(
  'timetable/services.sql',
  { store: 'target' },
  {
    'journeys with the same dates share one service, whatever day types give them': {
      given: {
        day_type_dates: `
        day_type_id | date
        mon         | 2026-01-12
        both        | 2026-01-13
        both        | 2026-01-12`,
        journey_day_types: `
        journey_id | day_type_id
        a          | both
        b          | mon
        b          | both
        c          | mon`,
      },
      query: 'from journey_services join services on id = service_id',
      rows: [
        { journey_id: 'a', id: serviceOf('2026-01-12', '2026-01-13'), dates: '[2026-01-12, 2026-01-13]' },
        { journey_id: 'b', id: serviceOf('2026-01-12', '2026-01-13'), dates: '[2026-01-12, 2026-01-13]' },
        { journey_id: 'c', id: serviceOf('2026-01-12'), dates: '[2026-01-12]' },
      ],
    },
  },
);

sqlFile(
  'timetable/stations.sql',
  {
    store: 'target',
    setup: `create temp table grouped_stops as
      select *, '' as group_id, '' as station_id, true as is_describable, ['bus'] as modes from target.stops`,
    query: 'from stations_of(grouped_stops)',
    defaults: { 'temp.grouped_stops': { group_id: 'G', station_id: 'S' } },
  },
  {
    'a station lies in the middle of its stops, takes after the first, and lists each quay once with all its modes': {
      given: {
        'temp.grouped_stops': `
        id | name | stop_place_name | modes  | quay_id | latitude | longitude
        c  | C    |                 | [tram] | Q       | 61       | 12
        b  | B    |                 | [rail] | Q       | 61       | 11
        a  | A    | Central         | [bus]  |         | 60       | 10`,
      },
      query:
        'select * replace ([{id: q.id, name: q.name, modes: q.modes, place: [q.latitude, q.longitude]} for q in quays] as quays) from stations_of(grouped_stops)',
      rows: `
        id | first_stop_id | name    | modes | latitude   | longitude | quays
        S  | a             | Central | [bus] | 60.6666667 | 11        | [{id: Q, name: B, modes: [rail, tram], place: [61, 11]}]`,
    },
    'a station that is described has its own position and details, and its quay has those of the stop': {
      given: {
        stop_places: { id: 'S', latitude: 59, longitude: 9, wheelchair_access: 'partial' },
        'temp.grouped_stops': {
          id: 'a',
          quay_id: 'Q',
          latitude: 60,
          longitude: 10,
          platform_code: '2',
          wheelchair_access: 'true',
        },
      },
      query:
        'select *, quays[1].platform_code as platform, quays[1].wheelchair_access as quay_access from stations_of(grouped_stops)',
      rows: { latitude: 59, longitude: 9, wheelchair_access: 'partial', platform: '2', quay_access: 'true' },
    },
    'each group has a station of its own, which without a name takes that of its stop': {
      given: {
        'temp.grouped_stops': `
        group_id | id | name
        G        | a  | A
        H        | b  | B`,
      },
      rows: `
        group_id | id | name | latitude | quays
        G        | S  | A    |          | []
        H        | S  | B    |          | []`,
    },
  },
);

sqlFile(
  'timetable/views.sql',
  { store: 'target' },
  {
    'a stop without a stop place has a station named after its quay or itself': {
      given: {
        stops: `
      id       | quay_id  | stop_place_id
      A:Stop:1 | B:Quay:7 | B:StopPlace:9
      A:Stop:2 | B:Quay:8 |
      A:Stop:3 |          |`,
      },
      query: 'select local_part(id) as stop, station_id from placed_stops',
      rows: `
      stop | station_id
      1    | B:StopPlace:9
      2    | B:StopPlace:at-8
      3    | A:StopPlace:at-3`,
    },
    'a national quay has a station in the codespace of its stop, and can be described only if it has a position': {
      given: {
        stops: `
      id         | quay_id    | latitude
      ABC:Stop:1 | NSR:Quay:7 | 60
      ABC:Stop:2 | NSR:Quay:8 |
      ABC:Stop:3 | ABC:Quay:8 |
      ABC:Stop:4 |            |`,
      },
      query: 'from placed_stops',
      rows: `
      station_id             | is_describable
      ABC:StopPlace:at-NSR-7 | true
      ABC:StopPlace:at-NSR-8 | false
      ABC:StopPlace:at-8     | true
      ABC:StopPlace:at-4     | true`,
    },
    'a line has each stop of its patterns once': {
      given: {
        patterns: [
          { id: 'P', line_id: 'L' },
          { id: 'Q', line_id: 'L' },
        ],
        pattern_stops: `
        pattern_id | stop_id
        P          | a
        Q          | a
        Q          | b`,
      },
      query: 'from line_stops',
      rows: ['a', 'b'].map((stop_id) => ({ line_id: 'L', stop_id })),
    },
    'a journey is run by the operator of its line, unless it has its own': {
      given: {
        lines: { id: 'L', operator_id: 'usual' },
        patterns: { id: 'P', line_id: 'L' },
        journeys: [
          { id: 'a', pattern_id: 'P' },
          { id: 'b', pattern_id: 'P', operator_id: 'own' },
        ],
      },
      query: 'from line_journeys',
      rows: `
      id | line_id | run_by
      a  | L       | usual
      b  | L       | own`,
    },
    'a sign holds until another is named, within its pattern': {
      given: {
        pattern_stops: `
      pattern_id | position | destination_id
      P          | 1        | town
      P          | 2        |
      P          | 3        | port
      Q          | 4        |`,
      },
      query: 'from pattern_signs',
      rows: `
      position | shown_id
      1        | town
      2        | town
      3        | port
      4        |`,
    },
  },
);

/** The 5th, 12th, 19th and 26th are Mondays. */
const january = (id, ...days) => days.map((day) => ({ id, date: `2026-01-${String(day).padStart(2, '0')}` }));

sqlFile(
  'timetable/weekly_calendars.sql',
  { setup: 'create temp table dates (id varchar, date date)', query: 'from weekly_calendars(dates)' },
  {
    'a weekday is in the pattern if most of its dates run, and the rest are exceptions': {
      given: { 'temp.dates': january('a', 5, 11, 14, 18, 19, 25, 26) },
      rows: `
      first_date | last_date  | weekdays | added        | removed
      2026-01-05 | 2026-01-26 | [1, 7]   | [2026-01-14] | [2026-01-12]`,
    },
    'a weekday that runs on just half of its dates is not in the pattern': {
      given: { 'temp.dates': january('a', 26, 5) },
      rows: { weekdays: '[]', added: '[2026-01-05, 2026-01-26]', removed: '[]' },
    },
    'each calendar has its own span, even of one day': {
      given: { 'temp.dates': [...january('a', 6), ...january('b', 5, 6, 7, 8, 9, 10, 11)] },
      rows: `
      id | first_date | last_date  | weekdays              | added | removed
      a  | 2026-01-06 | 2026-01-06 | [2]                   | []    | []
      b  | 2026-01-05 | 2026-01-11 | [1, 2, 3, 4, 5, 6, 7] | []    | []`,
    },
  },
);
