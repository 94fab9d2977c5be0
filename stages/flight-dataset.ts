import type { Database } from '../base/database.js';
import { FLIGHT_CODESPACE, FLIGHT_TIME_ZONE } from '../formats/avinor/flights.js';

/**
 * Fills `target.flight_dataset`, from which the SQL of the flight stages reads the codespace and the time zone.
 * The timetable's own `dataset` row takes them from there, but needs the chains, and so comes too late for those
 * stages.
 */
export const storeFlightDataset = (database: Database): Promise<void> =>
  database.run('insert into target.flight_dataset values ($codespace, $time_zone)', {
    codespace: FLIGHT_CODESPACE,
    time_zone: FLIGHT_TIME_ZONE,
  });
