import type { Database } from '../base/database.js';
import { FLIGHT_CODESPACE, FLIGHT_TIME_ZONE } from '../formats/avinor/flights.js';

/**
 * Fills the one-row table `target.flight_dataset`, from which the SQL of the flight stages reads the time zone and the
 * codespace, which is the first part of every id. The timetable's own table `dataset` has both too, but it is filled
 * only by the last of those stages.
 */
export const storeFlightDataset = (database: Database): Promise<void> =>
  database.run('insert into target.flight_dataset values ($codespace, $time_zone)', {
    codespace: FLIGHT_CODESPACE,
    time_zone: FLIGHT_TIME_ZONE,
  });
