// Reads the times of a journey at its stops, which are either TimetabledPassingTimes or Calls.
// A `Clock` reads one journey's times in order, and so notices where they pass midnight.
// Reading a value "takes" its element, and so do `take` and `pass`. What stays untaken is reported as not carried.
import { SECONDS_PER_DAY } from '../../../base/dates.js';
import { SEQUENCES_KEY } from '../keys.js';
import { passingTimesOf } from '../values.js';
import { keyValue } from './details.js';
import { stopOf } from './patterns.js';
import type { ReadNode } from './read-node.js';
import type { Row, RowSink } from './sink.js';
import { quayOf } from './stop-assignments.js';
import { type CallTimes, type Clock, type Written, withWait } from './times.js';

export function addPassingTimes(journey: ReadNode, journey_row_id: number, clock: Clock, { add }: RowSink): void {
  const sequences = keyValue(journey, SEQUENCES_KEY)?.match(/\b\d{1,10}\b/g);
  let position = 0;
  for (const time of passingTimesOf(journey)) {
    position += 1;
    const given = clock.call(
      clock.read(time, 'ArrivalTime', 'ArrivalDayOffset'),
      clock.read(time, 'DepartureTime', 'DepartureDayOffset'),
    );
    const { arrival, departure } = withWait(given, time, 'WaitingTime');
    add('passing_times', {
      journey_row_id,
      id: time.attributes.id,
      pattern_stop_id: time.ref(
        'StopPointInJourneyPatternRef',
        'PointInJourneyPatternRef',
        'TimingPointInJourneyPatternRef',
      ),
      position,
      source_sequence: sequences?.[position - 1],
      arrival,
      departure,
    });
  }
}

type Side = 'Arrival' | 'Departure';

/** The ArrivalDate or DepartureDate of a DatedCall, in days since 1970. One that cannot be read stays untaken. */
function dayOf(call: ReadNode | undefined, side: Side): number | undefined {
  const day = Date.parse(call?.value(`${side}Date`)?.slice(0, 10) ?? '') / 1000 / SECONDS_PER_DAY;
  if (Number.isInteger(day)) return day;
  call?.leave(`${side}Date`);
  return undefined;
}

/** The times of each call. A DatedCall may give a date in place of a day offset, which is counted from the first call. */
function timesOf(calls: ReadNode[], clock: Clock): CallTimes[] {
  let dayZero: number | undefined;
  const read = (call: ReadNode, side: Side): Written => {
    const written = clock.read(call.child(side), 'Time', 'DayOffset');
    const day = dayOf(call, side);
    if (day === undefined || written.clock === undefined) return written;
    dayZero ??= day - (written.days ?? clock.days);
    return { clock: written.clock, days: written.days ?? day - dayZero };
  };
  return calls.map((call) =>
    withWait(clock.call(read(call, 'Arrival'), read(call, 'Departure')), call.child('Departure'), 'WaitTime'),
  );
}

const quaysOf = (call: ReadNode): (Row | undefined)[] => [
  quayOf(call.child('Arrival')),
  quayOf(call.child('Departure')),
];

/** Whether a call says anything of its quay. It takes nothing. */
export const namesQuay = (call: ReadNode): boolean =>
  call
    .all('*', '*')
    .some(({ name }) => /^(QuayAssignmentView|DynamicStopAssignment|PassengerStopAssignmentRef)$/.test(name));

/**
 * The stop of a Call, with its times. A vehicle that arrives at one quay and leaves from another makes two calls in the
 * timetable: one to alight, and one to board.
 */
function visitsOf(call: ReadNode, times: CallTimes, sink: RowSink): [Row, CallTimes][] {
  const stop = stopOf(call, sink);
  const [arrivalQuay, departureQuay] = quaysOf(call);
  const { arrival, departure } = times;
  if (arrival === undefined) return [[{ ...stop, ...(departureQuay ?? arrivalQuay) }, times]];
  const isMoved = arrivalQuay && departureQuay && JSON.stringify(arrivalQuay) !== JSON.stringify(departureQuay);
  if (!isMoved || departure === undefined) return [[{ ...stop, ...(arrivalQuay ?? departureQuay) }, times]];
  return [
    [{ ...stop, ...arrivalQuay, can_board: false }, { arrival }],
    [{ ...stop, ...departureQuay, can_alight: false, continues_visit: true }, { departure }],
  ];
}

/**
 * Splits a journey's Calls into passing times and a pattern, and gives the pattern's row_id. Journeys with the same
 * stops share one. `parent_id` is the pattern that the journey names, if it names one as well.
 */
export function addCalls(
  calls: ReadNode[],
  journey_row_id: number,
  parent_id: string | undefined,
  clock: Clock,
  sink: RowSink,
): number {
  const times = timesOf(calls, clock);
  const stops: Row[] = [];
  for (const [index, call] of calls.entries()) {
    for (const [stop, { arrival, departure }] of visitsOf(call, times[index] ?? {}, sink)) {
      stops.push(stop);
      sink.add('passing_times', { arrival, departure, journey_row_id, id: call.attributes.id, position: stops.length });
    }
  }
  return sink.once(JSON.stringify([parent_id, stops]), () => {
    const row_id = sink.nextRowId();
    sink.add('patterns', { row_id, parent_id });
    for (const [index, stop] of stops.entries())
      sink.add('pattern_stops', { ...stop, pattern_row_id: row_id, position: index + 1, point_position: index + 1 });
    return row_id;
  });
}
