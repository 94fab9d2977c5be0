import type { Database } from '../base/database.js';

export interface DateFacts {
  datedJourneys: number;
  dates: number;
  firstDate: string;
  lastDate: string;
}

/** Counts by calendar, since a country's dated journeys are hundreds of millions. `store` ends in a dot, or is empty. */
export const dateFacts = (database: Database, store = ''): Promise<DateFacts> =>
  database.row(`
    select coalesce(sum(journeys), 0) as datedJourneys, count(distinct date) as dates, min(date) as firstDate, max(date) as lastDate
    from ${store}calendar_dates
    join (select calendar_key, count(*) as journeys from ${store}journey_calendars group by all) using (calendar_key)`);
