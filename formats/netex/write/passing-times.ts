// A journey's calls as TimetabledPassingTimes, which are the same in the Nordic profile and the European one (EPIP).
import { clockTime, SECONDS_PER_DAY } from '../../../base/dates.js';
import { type Child, element, field, group, template } from '../../../base/xml/builder.js';
import type { Journey } from '../../../timetable/model.js';
import { SEQUENCES_KEY } from '../keys.js';
import { keyList } from './details.js';
import { derivedId, localRef, numberedId, VERSION } from './objects.js';

/** A journey's keys. One of them holds the `stop_sequence` of each call in GTFS input, unless those count from 1. */
export function journeyKeys(journey: Journey, more?: Child): Child {
  const isRenumbered = journey.passing_times.some(
    ({ source_sequence }, index) => (source_sequence ?? index + 1) !== index + 1,
  );
  if (!isRenumbered && !journey.gtfs && !journey.key_values && !more) return undefined;
  return keyList(
    journey,
    {
      [SEQUENCES_KEY]: isRenumbered && journey.passing_times.map(({ source_sequence }) => source_sequence).join(' '),
    },
    more,
  );
}

/** The clock time of each second of the day that has been asked for. */
const CLOCK_TIMES = new Array<string | undefined>(SECONDS_PER_DAY);

function timeOf(seconds: number | null): string {
  if (seconds === null) return '';
  const second = seconds % SECONDS_PER_DAY;
  CLOCK_TIMES[second] ??= clockTime(second);
  return CLOCK_TIMES[second];
}

const dayOffsetOf = (seconds: number | null): string =>
  seconds !== null && seconds >= SECONDS_PER_DAY ? String(Math.floor(seconds / SECONDS_PER_DAY)) : '';

const passingTime = template(
  (
    timeId: string,
    stopId: string,
    position: string,
    arrival: string,
    arrivalDays: string,
    departure: string,
    departureDays: string,
  ) =>
    element(
      'TimetabledPassingTime',
      { id: numberedId(timeId, position), version: VERSION },
      localRef('StopPointInJourneyPatternRef', numberedId(stopId, position)),
      field('ArrivalTime', arrival),
      field('ArrivalDayOffset', arrivalDays),
      field('DepartureTime', departure),
      field('DepartureDayOffset', departureDays),
    ),
);

export function passingTimes({ id, pattern_id, passing_times }: Journey): Child {
  const timeId = derivedId('TimetabledPassingTime', id);
  const stopId = derivedId('StopPointInJourneyPattern', pattern_id);
  return group(
    'passingTimes',
    passing_times.map(({ arrival, departure }, index) =>
      passingTime(
        timeId,
        stopId,
        String(index + 1),
        timeOf(arrival),
        dayOffsetOf(arrival),
        timeOf(departure),
        dayOffsetOf(departure),
      ),
    ),
  );
}
