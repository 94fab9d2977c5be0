import type { Database } from '../base/database.js';
import { badInput, checkFailed } from '../base/failure.js';
import { readSql } from '../base/package.js';
import { counted, listed } from '../base/wording.js';

/** Refuses a timetable in the target store with a journey that no writer could write. Keys and references are checked apart. */
export async function requireWholeJourneys(database: Database): Promise<void> {
  const [fault] = await database.texts(readSql('timetable/broken_journeys.sql'));
  if (fault) throw checkFailed(fault);
}

export async function requireCoordinates(database: Database, what: string): Promise<void> {
  const quays = await database.texts(
    'select coalesce(quay_id, id) from stops where latitude is null or longitude is null order by id',
  );
  if (quays.length === 0) return;
  throw badInput(
    `${what} needs coordinates, and the input has none for ${counted(quays.length, 'stop')} (${listed(quays, 3)}).\nGive a stop register that has these quays, with --stops REGISTER.`,
  );
}
