// Tells what in the data may explain that `trip` found no way.
import type { Database } from '../../base/database.js';
import { counted } from '../../base/wording.js';
import { dateFacts } from '../../timetable/facts.js';
import type { ChangeTimes } from '../../timetable/travel/changes.js';
import { reachedFrom } from '../../timetable/travel/cut-off.js';
import { Network } from '../../timetable/travel/network.js';
import type { Schedule } from '../../timetable/travel/schedule.js';
import type { Stop, Walks } from '../../timetable/travel/walks.js';

export interface FailedSearch {
  timeless: Schedule;
  walks: Walks;
  changeTimes: ChangeTimes;
  origins: Stop[];
  destinations: Stop[];
  /** The first and last date that were searched. */
  date: string;
  lastDate: string;
}

/** A note if no journey serves one end of the trip on the dates that were searched. */
async function unservedNotes(database: Database, search: FailedSearch, isBoarding: boolean): Promise<string[]> {
  const stops = isBoarding ? search.origins : search.destinations;
  const { before, after } = await database.rowOf('inspect/trip/stop_dates.sql', {
    ids: stops.map(({ id }) => id),
    is_boarding: isBoarding,
    date: search.date,
  });
  if (after !== null && after <= search.lastDate) return [];
  const nothing = `No journey ${isBoarding ? 'picks up travellers' : 'sets down travellers'} at ${stops[0]?.name}`;
  if (before === null && after === null) return [`${nothing}.`];
  const nearest = [before && `the previous one runs on ${before}`, after && `the next one runs on ${after}`].filter(
    Boolean,
  );
  return [`${nothing} on these dates; ${nearest.join(', and ')}.`];
}

function noWayNotes({ walks }: FailedSearch): string[] {
  const noWay = `No journeys, transfers and walks of up to ${walks.maxMetres} m (maxWalk) lead there, on any date.`;
  if (walks.stopsWithoutPosition === 0) return [noWay];
  return [
    noWay,
    `Walks are not known for ${counted(walks.stopsWithoutPosition, 'stop')} without a position. ` +
      'A stop register gives positions: rutefly run --stops REGISTER',
  ];
}

export async function whyNoTrip(database: Database, search: FailedSearch): Promise<string[]> {
  const { firstDate, lastDate } = await dateFacts(database, 'target.');
  if (lastDate < search.date || firstDate > search.lastDate)
    return [`The timetable runs from ${firstDate} to ${lastDate}. Choose one of those days with --date.`];
  const reached = reachedFrom(new Network(search.timeless, search.walks, search.changeTimes), search.origins);
  const unserved = [
    ...(await unservedNotes(database, search, true)),
    ...(await unservedNotes(database, search, false)),
  ];
  if (!search.destinations.some((stop) => reached.has(stop))) return [...noWayNotes(search), ...unserved];
  return unserved.length > 0
    ? unserved
    : ['There are routes that lead there, but their journeys do not connect in that time.'];
}
