// Checks that a timetable has what is needed to write it in an output format.
import type { Database } from '../base/database.js';
import { badInput } from '../base/failure.js';
import { counted, listed } from '../base/wording.js';

/** The tests that a stage runs on the timetable that it has made, besides those of keys and references. */
export const TIMETABLE_TESTS = ['timetable/whole_journeys.sql'];

/** Refuses a timetable in which a stop has no position. `neededBy` names the format or option in the message. */
export async function requireCoordinates(database: Database, neededBy: string): Promise<void> {
  const quays = await database.texts(
    'select coalesce(quay_id, id) from stops where latitude is null or longitude is null order by id',
  );
  if (quays.length === 0) return;
  throw badInput(
    `${neededBy} needs coordinates, and the input has none for ${counted(quays.length, 'stop')} (${listed(quays, 3)}).\n` +
      'Give a stop register that has these quays, with --stops REGISTER.',
  );
}
