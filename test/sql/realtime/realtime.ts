import { expect } from 'vitest';
import { FEED } from '../../support/gtfs.js';
import { gtfsRealtime, observed } from '../../support/realtime.js';
import { describeFile, sqlFile } from '../../support/sql.js';
import { after, dumpAt, saidAt } from '../../support/stories.js';

// The files of a plan work together, so each is tested by a story that turns on it.
const storyTest = (path, cases) =>
  describeFile(path, cases, async ({ steps, query = PLAN, rows }) =>
    expect(await observed(await after(...steps), query)).toEqual(rows),
  );

/** Each journey's stops, with a mark at each cancelled departure. */
const PLAN = `
  select any_value(public_code), strftime(min(departs_at), '%d %H:%M'), string_agg(concat(stop_code, if(is_departure_cancelled, '!', '')), ' ' order by position) as stops
  from observations.plan group by journey_id, date order by all`;

const QUIET = (time) => saidAt(time, 'OSL', '9 KL1 D 20:00 AMS');
const [OUT, ON, BACK] = ['WF1 BOO 14:00 LKN 14:25', 'WF1 LKN 14:45 SVJ 15:05', 'WF1 SVJ 15:25 BOO 15:55'];
const OTHER = 'SK2 OSL 18:00 BOO 19:30';
const trips = (time, ...updates) => ({
  'a.pb': gtfsRealtime(
    time,
    updates.map((tripUpdate) => ({ tripUpdate })),
  ),
});
const late = (trip, stopId = 'C') => ({ trip, stopTimeUpdate: [{ stopId, arrival: { delay: 60 } }] });
const MATCHES =
  "select split_part(journey_id, ':', -1), date, is_matched from observations.matched where kind = 'journey' order by number";

storyTest('realtime/plan/plan.sql', {
  'a call has instants, counted from noon also when the clocks change, and no arrival at the first stop': {
    steps: [
      { ...FEED, 'calendar_dates.txt': 'service_id,date,exception_type\nweek,20260329,1\n' },
      trips('2026-03-29T05:00', late({ tripId: 'back' })),
    ],
    query:
      "select strftime(arrives_at, '%H:%M') as a, strftime(departs_at, '%H:%M') as b, sign, line_code, gtfs_sequence from observations.plan where gtfs_trip = 'back' order by position",
    rows: ['05:00 Sentrum 1 10', '05:15 Sentrum 1 20'],
  },
});

storyTest('realtime/plan/journeys.sql', {
  'a flight that the dump has cancelled is in the state, though no source has spoken of it': {
    steps: [dumpAt('03:00', `${OUT} C`, OTHER), QUIET('04:00')],
    query:
      "select code, strftime(make_timestamptz(1000 * recordedAt), '%H:%M'), calls[1].departure.isCancelled from state_rows, (from observations.log limit 1) where code = 'WF1'",
    rows: ['WF1 03:00 true'],
  },
});

storyTest('realtime/plan/cancelled_legs.sql', {
  'a cancelled leg is planned, unless a published one replaces it': {
    steps: [dumpAt('03:00', `${OUT} C`, `${OTHER} C`, 'SK2 OSL 18:30 BOO 20:00'), QUIET('04:00')],
    rows: ['SK2 12 18:30 OSL BOO', 'WF1 12 14:00 BOO! LKN'],
  },
});

storyTest('realtime/plan/whole_flights.sql', {
  'a flight with a cancelled leg in the middle is one journey, and its next day is as published': {
    steps: [dumpAt('03:00', OUT, `${ON} C`, BACK, 'WF1 2026-01-13 BOO 14:00 LKN 14:25'), QUIET('04:00')],
    rows: ['WF1 12 14:00 BOO LKN! SVJ BOO', 'WF1 13 14:00 BOO LKN'],
  },
});

const tomorrow = (flight, time) => `${flight} 2026-01-13 BOO ${time}:00 LKN ${time}:25`;

storyTest('realtime/plan/merged.sql', {
  'what has left stays, and so does today’s first time; tomorrow is as the new timetable has it': {
    steps: [
      dumpAt('03:00', 'WF5 BOO 05:00 LKN 05:25', OUT, OTHER, tomorrow('WF6', '08'), tomorrow('WF7', '09')),
      QUIET('04:00'),
      dumpAt('09:00', 'WF1 BOO 14:30 LKN 14:55', tomorrow('WF6', '10')),
      saidAt('10:00', 'OSL', '9 KL1 D 20:00 AMS !C'),
    ],
    rows: ['WF1 12 14:00 BOO LKN', 'WF5 12 05:00 BOO LKN', 'WF6 13 10:00 BOO LKN'],
  },
  'a flight that gains a leg is replaced, and one that is reinstated is no longer cancelled': {
    steps: [dumpAt('03:00', OUT, `${OTHER} C`), QUIET('04:00'), dumpAt('09:00', OUT, ON, OTHER), QUIET('10:00')],
    rows: ['SK2 12 18:00 OSL BOO', 'WF1 12 14:00 BOO LKN SVJ'],
  },
  'a stop that a new timetable passes over is cancelled': {
    steps: [
      dumpAt('03:00', OUT, ON),
      QUIET('04:00'),
      dumpAt('09:00', `${OUT} C`, `${ON} C`, 'WF1 BOO 14:00 SVJ 14:30'),
      QUIET('10:00'),
    ],
    rows: ['WF1 12 14:00 BOO LKN! SVJ'],
  },
  'a feed with new ids does not double what has run': {
    steps: [
      FEED,
      trips('2026-01-12T05:00', late({ tripId: 'back' }, 'A')),
      Object.fromEntries(Object.entries(FEED).map(([name, text]) => [name, text.replace(/\b(out|back),/g, '$1-2,')])),
      trips('2026-01-12T12:00'),
    ],
    query: "select distinct gtfs_trip from observations.plan where date = '2026-01-12' order by all",
    rows: ['back', 'out-2'],
  },
});

storyTest('realtime/state/names.sql', {
  'a trip goes by its id, or by its line and start in the direction that it has': {
    steps: [
      FEED,
      trips(
        '2026-01-12T05:00',
        late({ tripId: 'TOW:ServiceJourney:out' }),
        late({ routeId: '1', startTime: '07:00:00', directionId: 1, startDate: '20260113' }),
        late({ routeId: '1', startTime: '07:00:00', directionId: 0, startDate: '20260113' }),
        late({ tripId: 'out', startDate: '20260114' }),
      ),
    ],
    query: MATCHES,
    rows: ['false', 'back 2026-01-13 true', 'false', 'false'],
  },
});

storyTest('realtime/views.sql', {
  'the events are those of the state, and of the plan where nothing is known': {
    steps: [dumpAt('03:00', OUT, OTHER), saidAt('04:00', 'BOO', '1 WF1 D 14:00 LKN !E@14:10', '2 KL1 D 20:00 AMS')],
    query:
      "select public_code, kind, strftime(expected_at, '%H:%M'), is_extra, is_abroad from observations.events order by planned_at",
    rows: [
      'WF1 departure 14:10 false false',
      'WF1 arrival 14:35 false false',
      'SK2 departure false false',
      'SK2 arrival false false',
      'KL1 departure true true',
    ],
  },
});

sqlFile(
  'realtime/plan/stops.sql',
  {
    store: 'target',
    setup: `create temp view placed_stops as select *, id as station_id from stops;
      create temp view stop_ids as select id, id as gtfs_id from stops;
      create temp view pattern_signs as select pattern_id, position, destination_id as shown_id from pattern_stops`,
  },
  {
    'a stop has its lines, and the signs that those who board there see': {
      given: {
        stops: [{ id: 'A' }, { id: 'B' }],
        lines: [
          { id: 'L', public_code: '5' },
          { id: 'M', public_code: '31' },
        ],
        patterns: [
          { id: 'P', line_id: 'L' },
          { id: 'Q', line_id: 'M' },
          { id: 'R', line_id: 'M' },
        ],
        destinations: [
          { id: 'a', front_text: 'Airport' },
          { id: 'z', front_text: 'Zoo' },
        ],
        pattern_stops: `
          pattern_id | position | stop_id | can_board | destination_id
          P          | 1        | A       | true      | a
          Q          | 1        | A       | true      | z
          R          | 1        | A       | true      | z
          P          | 2        | B       | false     | a`,
      },
      rows: [
        { stopId: 'A', lineCodes: '[31, 5]', towards: '[Airport, Zoo]' },
        { stopId: 'B', lineCodes: '[5]', towards: '[]' },
      ],
    },
  },
);

const texts = (names) => names.replace(/\w+/g, '$& varchar,');

sqlFile(
  'realtime/punctuality/counted.sql',
  {
    setup: `
      create schema observations;
      create table answers (answered_at timestamptz);
      create table observations.gaps (from_time timestamptz, to_time timestamptz);
      create table observations.events (
        ${texts('journey_id date operator_id operator_name line_id line_name line_code stop_id stop_name stop_code quay_id public_code mode kind source time_zone')}
        is_cancelled boolean, is_passed boolean, is_abroad boolean, has_schedule boolean, planned_at timestamptz, expected_at timestamptz, actual_at timestamptz, inferred_at timestamptz, observed_at timestamptz)`,
    parameters: { kind: 'departure', first: '0001-01-01', last: '9999-12-31' },
    given: { answers: [{ answered_at: '2020-01-12 06:00' }, { answered_at: '2020-01-13 06:00' }] },
    defaults: {
      'observations.events': {
        kind: 'departure',
        time_zone: 'Europe/Oslo',
        planned_at: '2020-01-12 07:00',
        is_cancelled: false,
        is_passed: false,
        has_schedule: true,
      },
    },
  },
  {
    'an event counts from the first to the last watched day on the clocks of its own zone': {
      given: {
        'observations.events': `
          journey_id | time_zone        | planned_at
          a          | Europe/Oslo      | 2020-01-11 22:59
          b          | Europe/Oslo      | 2020-01-11 23:00
          c          | Europe/Oslo      | 2020-01-13 22:59
          d          | Europe/Oslo      | 2020-01-13 23:00
          e          | America/Winnipeg | 2020-01-11 23:00
          f          | America/Winnipeg | 2020-01-14 05:59
          g          | America/Denver   | 2020-01-11 07:00
          h          | America/Denver   | 2020-01-13 07:00`,
      },
      rows: [
        { journey_id: 'b', day: '2020-01-12' },
        { journey_id: 'c', day: '2020-01-13' },
        { journey_id: 'f', day: '2020-01-13' },
        { journey_id: 'g', day: '2020-01-11' },
      ],
    },
    'a last prediction counts once its time has come while polls were answered, but never Avinor’s': {
      given: {
        'observations.gaps': { from_time: '2020-01-12 08:00', to_time: '2020-01-12 10:00' },
        'observations.events': `
          public_code | source  | actual_at        | expected_at
          actual      | avinor  | 2020-01-12 06:58 |
          avinor      | avinor  |                  | 2020-01-12 07:10
          passed      | gtfs-rt |                  | 2020-01-12 07:10
          outage      | gtfs-rt |                  | 2020-01-12 09:00
          coming      | siri    |                  | 2020-01-13 07:00`,
      },
      rows: `
        public_code | is_estimated | delay
        actual      | false        | -120
        avinor      | false        |
        passed      | true         | 600
        outage      | false        |
        coming      | false        |`,
    },
    'only the local days from the first poll to the last count, and only what has a schedule': {
      given: {
        'observations.events': `
          planned_at       | has_schedule
          2020-01-11 22:59 | true
          2020-01-11 23:00 | true
          2020-01-12 12:00 | false
          2020-01-13 22:59 | true
          2020-01-13 23:00 | true`,
      },
      rows: [{ day: '2020-01-12' }, { day: '2020-01-13' }],
    },
    'an event is due if it passed while a source answered, or if a source has said what became of it': {
      given: {
        'observations.gaps': { from_time: '2020-01-12 08:00', to_time: '2020-01-12 10:00' },
        'observations.events': `
          public_code | planned_at       | actual_at        | expected_at      | observed_at      | is_cancelled
          before      | 2020-01-12 05:59 |                  |                  |                  | false
          listed      | 2020-01-12 05:59 |                  |                  | 2020-01-12 06:00 | false
          gap         | 2020-01-12 09:00 |                  |                  |                  | false
          watched     | 2020-01-13 06:00 |                  |                  |                  | false
          overdue     | 2020-01-13 05:55 |                  | 2020-01-13 06:05 |                  | false
          coming      | 2020-01-13 06:01 |                  |                  | 2020-01-13 06:00 | false
          upcoming    | 2020-01-13 06:01 |                  | 2020-01-13 06:05 |                  | false
          early       | 2020-01-13 06:02 | 2020-01-13 06:00 |                  |                  | false
          cancelled   | 2020-01-13 06:03 |                  |                  |                  | true`,
      },
      rows: `
        public_code | is_due | is_predicted
        before      | false  | false
        listed      | true   | false
        gap         | false  | false
        watched     | true   | false
        overdue     | true   | true
        coming      | false  | false
        upcoming    | false  | true
        early       | true   | false
        cancelled   | false  | false`,
    },
  },
);
