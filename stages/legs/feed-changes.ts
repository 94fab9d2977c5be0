// Tells the run's summary where the legs differ from what Avinor's feed gave. There are three causes:
// - Borrowed rows: the fetch got no good file for an airport, and took one from an earlier dump.
// - Fixes: the user's SQL files, which correct the feed's rows.
// - Extra flights: the user's table of flights to add.
import type { Database } from '../../base/database.js';
import { counted } from '../../base/wording.js';
import { osloMinute } from '../../formats/avinor/flights.js';
import type { Warning } from '../../pipeline/stage.js';
import { flightFixNotes } from '../fixes/flights.js';
import { idleExtraFlights } from './idle-extra-flights.js';
import { explanationOf } from './reasons.js';
import type { LegsFacts } from './stage.js';

type Notes = Omit<LegsFacts, 'dropped'> & { warnings: Warning[] };

async function borrowedNotes(database: Database): Promise<Notes> {
  const airports = await database.rowsOf('stages/legs/notes/borrowed_airports.sql');
  if (airports.length === 0) return { warnings: [] };
  const warnings = airports.map(({ airport, cause, fetchedAt, endsAt, moved }) => {
    const origin = `${airport}'s rows are borrowed from the dump of ${osloMinute(fetchedAt)} Oslo time, because ${cause}.`;
    const moves = moved > 0 ? ` ${counted(moved, 'row')} moved with a new time at the leg's other end.` : '';
    const message = `${origin} So the delivery ends at ${osloMinute(endsAt)}.${moves}`;
    return { kind: 'borrowed', subject: airport, message };
  });
  return { warnings, borrowed: airports.map(({ moved: _, ...airport }) => airport) };
}

async function extraFlightNotes(database: Database): Promise<Notes> {
  const extraLegs = await database.count('target.legs semi join target.extra_legs on row_id = leg_id');
  const dropped = await database.rowsOf('stages/legs/notes/dropped_extra_flights.sql');
  const warnings = dropped.map(({ place, reason, detail }) => ({
    kind: 'dropped_extra_flight',
    subject: place,
    message: `The extra flight at ${place} is left out: ${explanationOf(reason)} (${detail}).`,
  }));
  return { extraLegs, warnings: [...warnings, ...(await idleExtraFlights(database, warnings))] };
}

export async function changesToFeed(database: Database, fixPaths: string[], hasExtraFlights: boolean): Promise<Notes> {
  const borrowed = await borrowedNotes(database);
  const fixed = await flightFixNotes(database, fixPaths);
  const extra = hasExtraFlights ? await extraFlightNotes(database) : { warnings: [] };
  return { ...borrowed, ...fixed, ...extra, warnings: [...borrowed.warnings, ...fixed.warnings, ...extra.warnings] };
}
