import { Cron } from 'croner';
import { FLIGHT_TIME_ZONE } from '../formats/avinor/flights.js';
import { CRON_OPTIONS } from '../settings/combinations.js';

/** Runs `work` by the clocks of the flights' zone. A time that those clocks skip or repeat comes once. */
export const schedule = (pattern: string, work: () => void): Cron =>
  new Cron(pattern, { ...CRON_OPTIONS, timezone: FLIGHT_TIME_ZONE }, work);
