// The `trip` command: the earliest arrival at one stop from another, as a check that a timetable can be travelled on.
import type { Database } from '../../base/database.js';
import { addDays, firstInstantAt, localDate, SECONDS_PER_DAY, withOffset } from '../../base/dates.js';
import { badInput } from '../../base/failure.js';
import { parseClockTime } from '../../formats/reference/clock-times.js';
import { optionalDate } from '../../formats/reference/typed-dates.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { attachStore, withWorkDatabase } from '../../pipeline/stores.js';
import { FILES } from '../../pipeline/workspace.js';
import { attachedDataset } from '../../realtime/plan/stores.js';
import { idsCalled } from '../../timetable/filter.js';
import { bestTrip } from '../../timetable/travel/best-trip.js';
import { readTimedSchedule, readTimelessSchedule } from '../../timetable/travel/schedule.js';
import { termsOf } from '../../timetable/travel/terms.js';
import { type Stop, Walks } from '../../timetable/travel/walks.js';
import { refuseStale } from '../freshness.js';
import { isFromHistory } from '../past.js';
import { NO_TRIP, type Trip } from './answer.js';
import { itineraryOf, tripStop } from './itinerary.js';
import { whyNoTrip } from './why-none.js';

export interface TripChoices {
  /** A stop, named as in the filters. If the name fits several, the trip may start at any of them. */
  from: string;
  to: string;
  /** Without it, today on the timetable's clocks. */
  date?: string;
  /** The earliest departure, on the timetable's clocks. Without it, midnight, or now if there is no date either. */
  time?: string;
}

/** The search goes on for this many days after its date, since some places have no flight on a weekend. */
const DAYS_AHEAD = 3;

/** When the traveller can leave, as far as the user has said. `seconds` is what the clocks show. */
interface Start {
  date?: string;
  seconds?: number;
}

/** The dates and the instants, in seconds, that a search covers. */
function spanOf(start: Start, timeZone: string): { date: string; lastDate: string; earliest: number; latest: number } {
  const now = Date.now();
  const date = start.date ?? localDate(now, timeZone);
  const isNow = start.date === undefined && start.seconds === undefined;
  const lastDate = addDays(date, DAYS_AHEAD);
  return {
    date,
    lastDate,
    earliest: Math.floor((isNow ? now : firstInstantAt(date, start.seconds ?? 0, timeZone)) / 1000),
    latest: firstInstantAt(lastDate, SECONDS_PER_DAY, timeZone) / 1000,
  };
}

async function stopsCalled(database: Database, stops: Stop[], name: string): Promise<Stop[]> {
  const ids = new Set(await idsCalled(database, 'stops', name, ['target']));
  return stops.filter(({ id }) => ids.has(id));
}

/**
 * Attaches as `target` the latest timetable that a backfill's history has for the dates of a search, and tells what the
 * history lacks on them.
 */
async function attachFromHistory(database: Database, invocation: Invocation, { date }: Start): Promise<string[]> {
  const { attachHistory } = await import('../../archive/history/views.js');
  const { attachKnownTimetable } = await import('../../archive/history/timetable.js');
  const { uncoveredLines } = await import('../../archive/history/coverage.js');
  if (!date) throw badInput(`${invocation.workspace.folder} has a backfill's history, so name a day with --date.`);
  await attachHistory(database, invocation);
  const dates = { from: addDays(date, -1), to: addDays(date, DAYS_AHEAD) };
  return uncoveredLines((await attachKnownTimetable(database, invocation, { dates, withDoubted: true })).uncovered);
}

async function answer(database: Database, invocation: Invocation, choices: TripChoices, start: Start): Promise<Trip> {
  const historyNotes = isFromHistory(invocation.workspace) && (await attachFromHistory(database, invocation, start));
  if (!historyNotes) await attachStore(database, 'target', invocation.workspace.path(FILES.target));
  const timeZone = (await attachedDataset(database))?.time_zone;
  if (!timeZone) throw badInput(`${invocation.workspace.folder} has no timetable yet.\nMake it with: rutefly run`);
  const timeless = await readTimelessSchedule(database);
  const origins = await stopsCalled(database, timeless.stops, choices.from);
  const destinations = await stopsCalled(database, timeless.stops, choices.to);
  const inBoth = origins.find((stop) => destinations.includes(stop));
  if (inBoth)
    throw badInput(
      `"${choices.from}" and "${choices.to}" both name ${inBoth.name} (${inBoth.id}). Give two different stops.`,
    );

  const { date, lastDate, ...period } = spanOf(start, timeZone);
  const { maxWalkMetres, changeTimes } = termsOf(invocation.given.settings);
  const walks = new Walks(timeless.stops, maxWalkMetres);
  const schedule = await readTimedSchedule(database, timeless, period);
  const best = bestTrip(schedule, walks, changeTimes, { origins, destinations, ...period });
  const question = {
    origins: origins.map(tripStop),
    destinations: destinations.map(tripStop),
    timeZone,
    searched: { from: withOffset(period.earliest * 1000, timeZone), until: withOffset(period.latest * 1000, timeZone) },
  };
  if (best) return { ...(await itineraryOf(database, best, timeZone)), ...question, notes: historyNotes || [] };
  // Of a history, only a few days have been read, which cannot tell what holds on other dates.
  const notes =
    historyNotes ||
    (await whyNoTrip(database, { timeless, walks, changeTimes, origins, destinations, date, lastDate }));
  return { ...NO_TRIP, rides: [], ...question, notes };
}

/** The trip that arrives first. If there is none, `found` is false. */
export async function trip(invocation: Invocation, choices: TripChoices): Promise<Trip> {
  const start = {
    date: optionalDate(choices.date, '--date'),
    seconds: choices.time === undefined ? undefined : parseClockTime(choices.time, '--time'),
  };
  if (!isFromHistory(invocation.workspace)) await refuseStale(invocation);
  return withWorkDatabase(invocation, (database) => answer(database, invocation, choices, start));
}
