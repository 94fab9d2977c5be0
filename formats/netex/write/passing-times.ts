// A journey's calls as TimetabledPassingTimes, which are the same in the Nordic profile and the European one (EPIP).
import { clockTime, SECONDS_PER_DAY } from '../../../base/dates.js';
import { type Child, field, group } from '../../../base/xml/builder.js';
import type { Journey } from '../../../timetable/model.js';
import { SEQUENCES_KEY } from '../keys.js';
import { keyList } from './details.js';
import { derivedId, localRef, numberedId, object } from './objects.js';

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

const time = (name: string, offsetName: string, seconds: number | null): Child =>
  seconds !== null && [
    field(name, clockTime(seconds % SECONDS_PER_DAY)),
    seconds >= SECONDS_PER_DAY && field(offsetName, Math.floor(seconds / SECONDS_PER_DAY)),
  ];

export function passingTimes({ id, pattern_id, passing_times }: Journey): Child {
  const timeId = derivedId('TimetabledPassingTime', id);
  const stopId = derivedId('StopPointInJourneyPattern', pattern_id);
  return group(
    'passingTimes',
    passing_times.map(({ arrival, departure }, index) =>
      object(
        numberedId(timeId, index + 1),
        localRef('StopPointInJourneyPatternRef', numberedId(stopId, index + 1)),
        time('ArrivalTime', 'ArrivalDayOffset', arrival),
        time('DepartureTime', 'DepartureDayOffset', departure),
      ),
    ),
  );
}
