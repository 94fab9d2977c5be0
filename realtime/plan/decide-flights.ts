// Decides which version of a flight real time follows, when the kept plan (our copy on disk of earlier timetables) and
// a new timetable differ. A flight's id stands for its stops and times, so a new timetable has another id for a flight
// that is retimed or has lost a leg. Below, `whole` is the kept flight, and its `parts` are what the new timetable has
// of it. A part's `places` are the indexes of its calls among the whole's.
//
// The kept flight stays if its day has begun or any of it is cancelled: it keeps its id, and its delay is measured from
// its first time. Otherwise, or if it has gained a stop, the new flight replaces it.
import type { Database } from '../../base/database.js';
import { groupBy } from '../../base/grouping.js';
import { eventsOf, KINDS, keyOf, type LiveEvent, type LiveJourney } from '../../formats/live/live-journey.js';
import { plannedFlights } from './files.js';
import { hasNoNewStop, type Part, partsOf } from './parts.js';

/** The events of a kept flight that its parts in the new timetable have as cancelled, or fly past. */
function cancelledIn(whole: LiveJourney, parts: Part[]): Set<LiveEvent> {
  const running = new Set<LiveEvent>();
  const notRunning = new Set<LiveEvent>();
  for (const { part, places } of parts) {
    const betweenItsEnds = whole.calls.slice((places[0] ?? 0) + 1, places.at(-1));
    for (const event of eventsOf({ calls: betweenItsEnds })) notRunning.add(event);
    for (const [index, call] of part.calls.entries())
      for (const kind of KINDS) {
        const kept = whole.calls[places[index] ?? -1]?.[kind];
        if (!kept || !call[kind]) continue;
        if (call[kind].isCancelled) notRunning.add(kept);
        else running.add(kept);
      }
  }
  return new Set(
    eventsOf(whole).filter((event) => !running.has(event) && (notRunning.has(event) || event.isCancelled)),
  );
}

/** Adds to `cancelled` both ends of each leg that the new timetable lacks, unless it had left when that was made. */
function cancelLostLegs(whole: LiveJourney, parts: Part[], publishedAt: number, cancelled: Set<LiveEvent>): void {
  const stillDeparting = parts.flatMap(({ places }) => places.slice(0, -1));
  for (const [index, { departure }] of whole.calls.entries()) {
    const arrival = whole.calls[index + 1]?.arrival;
    if (!departure || !arrival || stillDeparting.includes(index) || cancelled.has(departure)) continue;
    if (departure.aimed > publishedAt) cancelled.add(departure).add(arrival);
  }
}

/**
 * Compares `kept_calls` (the plan on disk) with `fresh_calls` (the new timetable). Fills the table `decided` with which
 * flights stay, and `marks` with what is cancelled at each call of those.
 */
export async function decideFlights(database: Database, publishedAt: string, today: string): Promise<void> {
  const allParts = partsOf(await plannedFlights(database, 'kept_calls'), await plannedFlights(database, 'fresh_calls'));
  // The journeys of which a real-time source has cancelled any part.
  const troubled = new Set((await database.rowsOf('realtime/plan/troubled.sql')).map(keyOf));
  const decided: object[] = [];
  const marks: object[] = [];
  for (const [whole, parts] of groupBy(allParts, (part) => part.whole)) {
    const cancelled = cancelledIn(whole, parts.filter(hasNoNewStop));
    const stays =
      parts.every(hasNoNewStop) && (whole.date <= today || cancelled.size > 0 || troubled.has(keyOf(whole)));
    const journey = { journey_id: whole.id, date: whole.date };
    decided.push({ ...journey, is_new: false, stays });
    if (!stays) continue;
    for (const { part } of parts) decided.push({ journey_id: part.id, date: part.date, is_new: true });
    cancelLostLegs(whole, parts, Date.parse(`${publishedAt}Z`), cancelled);
    for (const { position, arrival, departure } of whole.calls)
      marks.push({
        ...journey,
        position,
        is_arrival_cancelled: arrival !== null && cancelled.has(arrival),
        is_departure_cancelled: departure !== null && cancelled.has(departure),
        cancelled_at: cancelled.size > 0 ? publishedAt : null,
      });
  }
  await database.insert('memory.decided', decided);
  await database.insert('memory.marks', marks);
}
