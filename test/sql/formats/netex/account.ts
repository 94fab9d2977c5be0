import { sqlFile } from '../../../support/sql.js';
import { jan, step } from './steps.js';

const ids = (...list) => list.map((id) => ({ id }));

sqlFile(
  step('import_losses.netex'),
  {
    given: {
      kept_journeys: { id: 'J', journey_key: 1 },
      journey_runs: [1, 2].map((row_id) => ({ row_id, journey_key: row_id })),
      journey_sources: [1, 2].map((row_id) => ({ row_id, pattern_row_id: row_id })),
      imported_stops: `
        id     | name | description | quay_id | stop_place_id
        a      | Own  | Of quay     | Q       | S
        unused | Idle |             | idle    |`,
      stop_quays: ['a', 'unused'].map((id) => ({ id, stop_id: `new ${id}` })),
      stops: { id: 'new a' },
      stop_placings: { stop_point_id: 'a', quay_id: 'Q' },
    },
    query: 'from target.import_losses where total != 0',
  },
  {
    'nothing is lost when all is in use': {
      given: {
        netex_patterns: { row_id: 1, id: 'P' },
        netex_stop_points: { id: 'a', description: 'Of quay' },
        netex_stop_assignments: Array(2).fill({ stop_point_id: 'a', quay_id: 'Q' }),
        places: [{ id: 'Q', name: 'Own' }, ...ids('S', 'AAA:StopPlace:at-b')],
        journey_blocks: { row_id: 1, block_id: 'B', is_kept: true },
      },
      rows: [],
    },
    'patterns, places and signs that no kept journey uses are counted once each': {
      given: {
        netex_patterns: ['P', 'left out', 'P', 'idle', 'idle'].map((id, at) => ({ row_id: at + 1, id })),
        places: ids('Q', 'S', 'idle', 'idle'),
        netex_destinations: ['Town', 'Port', 'Port', null].map((front_text) => ({ front_text })),
        destinations: { id: 'D', front_text: 'Town' },
      },
      rows: `
        what                                           | total
        patterns that no journey follows               | 2
        quays and stop places that no journey calls at | 1
        signs that no journey shows                    | 1`,
    },
    'what a stop in use has two of is counted': {
      given: {
        netex_stop_points: ['a', 'unused'].map((id) => ({ id, description: 'Of point' })),
        places: { id: 'Q', name: 'Quay' },
        netex_stop_assignments: ['a', 'unused'].flatMap((stop_point_id) =>
          ['Q', 'R'].map((quay_id) => ({ stop_point_id, quay_id })),
        ),
      },
      rows: `
        what                                          | total
        second names, codes and descriptions of stops | 2
        second assignments of stops                   | 1`,
    },
    'dated ids, blocks and notices that found no place are counted': {
      given: {
        netex_dated_journeys: ids('runs', 'cancelled', null),
        dated_journey_ids: { id: 'runs' },
        journey_blocks: [1, 2].map((row_id) => ({ row_id, block_id: row_id, is_kept: false })),
        netex_lines: { id: 'L-in-0a0a0a' },
        netex_passing_times: { id: 'time' },
        netex_notice_assignments: ['L', 'time', 'S'].map((object_id) => ({ object_id })),
      },
      rows: `
        what                                                             | total
        ids of dated journeys that do not run, or are of a template                            | 1
        blocks of templates, or that hold on only some dates of a journey                 | 1
        notices of other things than lines, patterns, calls and journeys | 1`,
    },
  },
);

sqlFile(
  step('import_notes.netex'),
  {
    given: {
      netex_journeys: ['c', 'b', 'a'].map((id, at) => ({ row_id: at + 1, id })),
      journey_sources: [1, 2, 3].map((row_id) => ({ row_id, calendar_id: 'C' })),
      journey_verdicts: { row_id: 1, fault: 'cancelled' },
      netex_calendars: { calendar_id: 'C', day_type_ids: '[D]' },
    },
    defaults: {
      calendar_readings: { calendar_id: 'C', is_meant: true },
      assigned_spans: { day_type_id: 'D', kind: 'bits', is_available: true, first_date: jan(12), last_date: jan(14) },
    },
  },
  {
    'there is no note when every reader agrees': {
      given: {
        calendar_readings: { date: jan(12), runs_for_planner: true },
        assigned_spans: { assignment: 1, day_bits: '100' },
        assigned_dates: { assignment: 1, is_named: true, is_usual_day: true },
      },
      rows: [],
    },
    'the journeys that OpenTripPlanner would read otherwise are counted, but not those that are left out': {
      given: { calendar_readings: [12, 13, 14].map((day) => ({ date: jan(day), runs_for_planner: day === 12 })) },
      rows: {
        kind: 'planner_dates',
        message:
          'OpenTripPlanner would read other dates from the input for 2 journeys. b has 3 dates, where it would read 1; ' +
          'they first differ on 2026-01-13. The output is written so that it reads the same dates.',
      },
    },
    'short bits and bits on other days are told of, for the day types in use': {
      given: {
        assigned_spans: [
          { assignment: 1, day_bits: '11' },
          { assignment: 3, day_bits: '1', day_type_id: 'A' },
        ],
        assigned_dates: [1, 1, 3].map((assignment) => ({ assignment, is_named: true, is_usual_day: false })),
      },
      query:
        "select kind, regexp_extract(message, '\\d+ (assignment|day type)[^.]*') as example from target.import_notes",
      rows: `
        kind           | example
        short_day_bits | 1 assignment, such as that of D
        odd_day_bits   | 1 day type, such as D`,
    },
    'missing day offsets name their first journey': {
      given: {
        netex_journeys: ['c', 'b', 'a'].map((id, at) => ({ row_id: at + 1, id, lacks_day_offset: id !== 'b' })),
      },
      rows: `
        kind          | message
        past_midnight | A time after midnight lacks its day offset in 1 journey, such as a. It is read as the next day's.`,
    },
    'the lines, stops and journeys that got a new id are counted': {
      given: {
        lines: ids('L', 'L-in-0a0a0a'),
        stops: ids('S-in-0a0a0a'),
        imported_journeys: [null, 'cancelled'].map((fault, journey_key) => ({ journey_key, id: 'T-in-0a0a0a', fault })),
      },
      query: "select kind, split_part(message, ': ', 2) as example from target.import_notes",
      rows: { kind: 'repeated_id', example: '3 of the lines, stops and journeys, such as L-in-0a0a0a.' },
    },
  },
);
