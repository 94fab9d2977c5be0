import type { Database } from '../base/database.js';

export interface DateFacts {
  datedJourneys: number;
  dates: number;
  firstDate: string;
  lastDate: string;
}

/** `store` is such as `target.`, with its dot. Without it, the database must come from `inTimetable`. */
export const dateFacts = (database: Database, store = ''): Promise<DateFacts> =>
  database.rowOf('timetable/date_facts.sql', { store });
