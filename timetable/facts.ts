// Counts a timetable's dates and dated journeys. A journey that runs on five dates is five dated journeys.
import type { Database } from '../base/database.js';

export interface DateFacts {
  datedJourneys: number;
  dates: number;
  firstDate: string;
  lastDate: string;
}

/**
 * `store` is the attached database that has the timetable, with a dot, as in `target.`. Without it, the connection must
 * come from `inTimetable`, where the tables need no prefix.
 */
export const dateFacts = (database: Database, store = ''): Promise<DateFacts> =>
  database.rowOf('timetable/date_facts.sql', { store });
