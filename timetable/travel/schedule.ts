// Reads from the store `target` what a search for a trip needs: the stops, the transfers, and the journeys of some days.
// Instants and times are in seconds here.
import { inBatches } from '../../base/batches.js';
import type { Database } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import type { RowOf, TableRow } from '../../base/sql-files.js';
import type { Stop } from './walks.js';

export type Transfer = TableRow<'target.transfers'>;

export interface Call {
  stop: Stop;
  canBoard: boolean;
  canAlight: boolean;
}

/** A journey, with a time for each call of its course. A time counts from the `start` of each of its days. */
export type Journey = Omit<RowOf<'timetable/travel/timed_journeys.sql'>, 'course_id'>;

/** The journeys of a pattern that have the same rules for changing. */
export interface Course {
  calls: Call[];
  lineId: string;
  isFlight: boolean;
  /** Set if transfers name the journey, which is then the course's only one. */
  namedJourneyId: string | null;
  journeys: Journey[];
}

export interface Schedule {
  stops: Stop[];
  transfers: Transfer[];
  courses: Course[];
  /** Whether all times are 0 and changes take no time, so that a search tells only whether there is a way. */
  isTimeless: boolean;
}

/** The instants between which a trip must be made. */
export interface Period {
  earliest: number;
  latest: number;
}

async function callsByPattern(database: Database, stops: Stop[]): Promise<Map<string, Call[]>> {
  const patterns = await database.rowsOf('timetable/travel/patterns.sql');
  return new Map(
    patterns.map(({ id, stop_indexes, can_board, can_alight }) => [
      id,
      stop_indexes.map((stopIndex, index) => ({
        stop: stops[stopIndex] as Stop,
        canBoard: can_board[index] === true,
        canAlight: can_alight[index] === true,
      })),
    ]),
  );
}

/**
 * Every course of the timetable, each with one journey that stands for all its journeys on all their dates.
 * It leaves the temporary table that `readTimedSchedule` reads.
 */
export async function readTimelessSchedule(database: Database): Promise<Schedule> {
  await database.fillTemporary('timetable/travel/journey_courses.sql');
  const stops = await database.rowsOf('timetable/travel/stops.sql');
  const callsOf = await callsByPattern(database, stops);
  const courses = (await database.rowsOf('timetable/travel/courses.sql')).map((course): Course => {
    const calls = callsOf.get(course.pattern_id) ?? [];
    const times = calls.map(() => 0);
    return {
      calls,
      lineId: course.line_id,
      isFlight: course.is_flight,
      namedJourneyId: course.named_journey_id,
      journeys: [
        { id: course.named_journey_id ?? '', days: [{ day: 0, start: 0 }], arrivals: times, departures: times },
      ],
    };
  });
  return { stops, transfers: await database.tableRows('target.transfers', 'order by id'), courses, isTimeless: true };
}

/** The journeys that are under way in a period. `timeless` must have been read on the same connection. */
export async function readTimedSchedule(database: Database, timeless: Schedule, period: Period): Promise<Schedule> {
  const courses = timeless.courses.map((course): Course => ({ ...course, journeys: [] }));
  for await (const batch of inBatches(database, readSql('timetable/travel/timed_journeys.sql'), { ...period })) {
    for (const json of batch) {
      const journey: RowOf<'timetable/travel/timed_journeys.sql'> = JSON.parse(json);
      // Courses are numbered from 1, in the order that they were read.
      courses[journey.course_id - 1]?.journeys.push(journey);
    }
  }
  return { ...timeless, courses: courses.filter(({ journeys }) => journeys.length > 0), isTimeless: false };
}

/** Only the journeys and days that are under way in a period. */
export function within(schedule: Schedule, { earliest, latest }: Period): Schedule {
  const journeysOf = (course: Course): Journey[] =>
    course.journeys.flatMap((journey) => {
      const departure = journey.departures[0] ?? 0;
      const arrival = journey.arrivals.at(-1) ?? 0;
      const days = journey.days.filter(({ start }) => start + departure <= latest && start + arrival >= earliest);
      return days.length > 0 ? [{ ...journey, days }] : [];
    });
  const courses = schedule.courses.map((course) => ({ ...course, journeys: journeysOf(course) }));
  return { ...schedule, courses: courses.filter(({ journeys }) => journeys.length > 0) };
}

const backwards = (times: number[]): number[] => times.map((time) => 0 - time).reverse();

const reversedJourney = ({ id, days, arrivals, departures }: Journey): Journey => ({
  id,
  days: days.map(({ day, start }) => ({ day: 0 - day, start: 0 - start })),
  arrivals: backwards(departures),
  departures: backwards(arrivals),
});

const reversedCourse = (course: Course): Course => ({
  ...course,
  calls: course.calls
    .map(({ stop, canBoard, canAlight }) => ({ stop, canBoard: canAlight, canAlight: canBoard }))
    .reverse(),
  journeys: course.journeys.map(reversedJourney),
});

const reversedTransfer = (transfer: Transfer): Transfer => ({
  ...transfer,
  from_quay_id: transfer.to_quay_id,
  from_stop_place_id: transfer.to_stop_place_id,
  from_line_id: transfer.to_line_id,
  from_journey_id: transfer.to_journey_id,
  to_quay_id: transfer.from_quay_id,
  to_stop_place_id: transfer.from_stop_place_id,
  to_line_id: transfer.from_line_id,
  to_journey_id: transfer.from_journey_id,
});

/**
 * The schedule with time running backwards. A search in it from a stop finds where one can come from, and its earliest
 * arrival is the latest departure, with the sign changed.
 */
export const reversed = (schedule: Schedule): Schedule => ({
  ...schedule,
  transfers: schedule.transfers.map(reversedTransfer),
  courses: schedule.courses.map(reversedCourse),
});
