import type { Database } from '../base/database.js';
import { readSql } from '../base/package.js';

/** Makes the temporary tables `services` and `journey_services`, for the formats that give a journey one calendar. */
export const nameServices = (database: Database): Promise<void> => database.run(readSql('timetable/services.sql'));

/** A query of the weekly pattern and exceptions of some calendars, given as a query of `id` and `date`. */
export const weeklyCalendars = (dates: string): string =>
  `with dates as (${dates}) from (${readSql('timetable/weekly_calendars.sql')})`;
