import { addDays, SECONDS_PER_DAY } from '../base/dates.js';
import { localPart } from './ids.js';
import type { Journey, Line, Timetable } from './model.js';

/** A journey as a traveller meets it, whatever its id and wording. */
export interface Trip {
  code: string | null;
  line: { id: string; name: string };
  /** The ids of its stop points, without codespace and type. */
  stops: string[];
  /** The first departure, then each arrival and departure, then the last arrival, in seconds. */
  times: number[];
  /** A journey of the day before that leaves after midnight is the same as one of this day, so it is moved by this many days. */
  daysLater: number;
  /** Equal for trips that agree on code, stops and times. */
  key: string;
}

export interface DatedTimetable {
  /** By the date of their first departure. */
  trips: Map<string, Trip[]>;
  /** The first and last operating date; absent if nothing runs. */
  span?: [string, string];
}

function tripOf({ id, name }: Line, stops: string[], journey: Journey): Trip {
  const moments = journey.passing_times
    .flatMap(({ arrival, departure }) => [arrival ?? departure ?? 0, departure ?? arrival ?? 0])
    .slice(1, -1);
  const daysLater = Math.floor((moments[0] ?? 0) / SECONDS_PER_DAY);
  const times = moments.map((seconds) => seconds - daysLater * SECONDS_PER_DAY);
  return {
    code: journey.public_code,
    line: { id, name },
    stops,
    times,
    daysLater,
    key: JSON.stringify([journey.public_code, stops, times]),
  };
}

/** Spreads a timetable's journeys over their dates. */
export async function datedTimetable(timetable: Timetable): Promise<DatedTimetable> {
  const datesOf = new Map(timetable.dayTypes.map(({ id, dates }) => [id, dates]));
  const trips = new Map<string, Trip[]>();
  for await (const [line, journeys] of timetable.journeysByLine()) {
    const stopsOf = new Map(line.patterns.map(({ id, stops }) => [id, stops.map(({ stop_id }) => localPart(stop_id))]));
    for (const journey of journeys) {
      const trip = tripOf(line, stopsOf.get(journey.pattern_id) ?? [], journey);
      for (const date of new Set(journey.day_type_ids.flatMap((id) => datesOf.get(id) ?? []))) {
        const day = addDays(date, trip.daysLater);
        if (!trips.get(day)?.push(trip)) trips.set(day, [trip]);
      }
    }
  }
  const { first_date, last_date } = timetable.dataset;
  return { trips, span: first_date ? [first_date, last_date] : undefined };
}
