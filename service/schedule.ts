import { Cron } from 'croner';
import { FLIGHT_TIME_ZONE } from '../formats/avinor/flights.js';
import { CRON_OPTIONS } from '../settings/combinations.js';

/**
 * Runs `work` at the times of a cron pattern, in Norwegian time. A time that is skipped or repeated when daylight
 * saving starts or ends comes once.
 */
export const schedule = (pattern: string, work: () => void): Cron =>
  new Cron(pattern, { ...CRON_OPTIONS, timezone: FLIGHT_TIME_ZONE }, work);
