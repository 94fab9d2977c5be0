import type { Database } from '../../base/database.js';
import { checkFailed } from '../../base/failure.js';

export interface JourneysFacts {
  datedJourneys: number;
  dates: number;
  firstDate: string;
  lastDate: string;
}

/** Sums up the timetable tables, after making sure that no two journeys share an id. */
export async function journeysFacts(database: Database): Promise<JourneysFacts> {
  const [collision] = await database.rows<{ id: string }>(
    'select id from target.journeys group by id having count(*) > 1',
  );
  if (collision) throw checkFailed(`Two different journeys would both get the id ${collision.id}.`);
  return database.row(`
    select count(*) as datedJourneys, count(distinct date) as dates, min(date) as firstDate, max(date) as lastDate
    from target.dated_journeys`);
}
